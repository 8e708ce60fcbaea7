"""The plain White: each observation goes to the model, and each reply to Green."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from greenwhite.llm import ModelSettings, UnreadableReply, last_object
from greenwhite.llm.conversation import Conversation, Journal, Logged
from greenwhite.protocol import SUBMIT, Observation, Reply, Tool
from greenwhite.reflex.choices import Reflex
from greenwhite.reflex.rounds import Moved
from greenwhite.white import prompting

Act = Callable[[Reply], Observation]


@dataclass(frozen=True)
class Policy:
    baseline: bool = False
    memory: bool = False
    reflex: Reflex | None = None
    tight_schema: bool = False

    @classmethod
    def for_model(
        cls,
        settings: ModelSettings,
        baseline: bool = False,
        memory: bool = False,
        reflex: Reflex | None = None,
    ) -> "Policy":
        return cls(baseline, memory, reflex, settings.needs_tight_schemas)


class White:
    def __init__(self, journal: Journal, tools: Sequence[Tool], policy: Policy) -> None:
        self._conversation = Conversation(journal)
        self._tools = offered_tools(tools, policy.baseline)
        self._policy = policy

    def opening(self, observation: Observation) -> str:
        policy = self._policy
        return prompting.opening(
            observation, self._tools, policy.baseline, policy.memory, bool(policy.reflex)
        )

    async def reply(self, prompt: str, must_submit: bool) -> Reply:
        tools = offered_tools(self._tools, must_submit) if self._policy.tight_schema else None
        schema = prompting.reply_schema(tools)
        return await self._conversation.ask_for_action(prompt, schema, self._accept, _as_logged)

    def _accept(self, candidate: dict[str, Any]) -> Reply:
        reply = Reply.model_validate(candidate)
        if self._policy.baseline and not reply.action.submitted:
            raise ValueError(f'the action must be {SUBMIT}, with a list of "diagnoses"')
        return reply


def _as_logged(event: Logged, text: str) -> Reply | None:
    if not isinstance(event, Moved):
        return getattr(event, "reply", None)  # Green's step, whose class White may not import

    def differential(candidate: dict[str, Any]) -> list[str]:
        reply = Reply.model_validate(candidate)
        if reply.action != event.action:
            raise ValueError("not the action that was taken")
        return reply.current_diagnosis_list

    suspected = []  # which a move does not log
    with suppress(UnreadableReply):
        suspected = last_object(text, differential)
    return Reply(
        case_summary=event.summary,
        current_diagnosis_list=suspected,
        reasoning_summary=event.thought,
        action=event.action,
    )


async def work_up(
    journal: Journal, tools: Sequence[Tool], policy: Policy, observation: Observation, act: Act
) -> None:
    white = White(journal, tools, policy)
    prompt = white.opening(observation)
    while not observation.done:
        observation = act(await white.reply(prompt, observation.must_submit))
        prompt = observation.as_text()


def offered_tools(tools: Sequence[Tool], submit_only: bool) -> list[Tool]:
    return [tool for tool in tools if tool.name == SUBMIT or not submit_only]
