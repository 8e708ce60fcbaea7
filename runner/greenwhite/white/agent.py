"""What an agent is, and the plain White: observations go to the model, and its replies to Green."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from greenwhite.llm import ChatModel, UnreadableReply, last_object
from greenwhite.llm.conversation import Conversation, Journal, Logged
from greenwhite.protocol import SUBMIT, Environment, Observation, Reply, Tool
from greenwhite.reflex.rounds import Moved
from greenwhite.white import prompting


class Agent(Protocol):
    """Anything that plays a case. Models, people and programs share one loop, log and summary."""

    @property
    def model(self) -> ChatModel | None:
        """What `journal` calls, so that no reply is paid for twice."""

    @property
    def own_tools(self) -> Sequence[str]:
        """Tools that it has from elsewhere, for Green's refusals to name."""

    async def play(self, case: Environment, journal: Journal) -> None:
        """Returning before the case is done leaves it open. A ModelFailure ends it as a miss."""


@dataclass(frozen=True)
class White:
    model: ChatModel
    tight_schema: bool = False
    memory: bool = False

    is_baseline: ClassVar[bool] = False

    @property
    def own_tools(self) -> Sequence[str]:
        return ()

    async def play(self, case: Environment, journal: Journal) -> None:
        observation, turns = case.reset(), Turns(self, journal, case.tools)
        prompt = turns.opening(observation, prompting.instructions(case.task, self.memory))
        while not observation.done:
            observation = case.step(await turns.reply(prompt, observation.must_submit))
            prompt = observation.as_text()


class Baseline(White):
    """Is shown the whole chart at once, and can only submit."""

    is_baseline = True


class Turns:
    """A White's conversation about one case."""

    def __init__(self, white: White, journal: Journal, tools: Sequence[Tool]) -> None:
        self._conversation = Conversation(journal)
        self._tools = offered_tools(tools, white.is_baseline)
        self._white = white

    def opening(self, observation: Observation, task: str) -> str:
        return prompting.opening(observation, self._tools, task, self._white.is_baseline)

    async def reply(self, prompt: str, must_submit: bool) -> Reply:
        tools = offered_tools(self._tools, must_submit) if self._white.tight_schema else None
        schema = prompting.reply_schema(tools)
        return await self._conversation.ask_for_action(prompt, schema, self._accept, _as_logged)

    def _accept(self, candidate: dict[str, Any]) -> Reply:
        reply = Reply.model_validate(candidate)
        if self._white.is_baseline and not reply.action.submitted:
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


def offered_tools(tools: Sequence[Tool], submit_only: bool) -> list[Tool]:
    return [tool for tool in tools if tool.name == SUBMIT or not submit_only]
