"""What an agent is, and the plain White: observations go to the model, and its replies to Green."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from greenwhite.llm import ChatModel, UnreadableReply, last_object
from greenwhite.llm.conversation import Conversation, Journal, Logged
from greenwhite.protocol import SUBMIT, Environment, Reply, Tool
from greenwhite.reflex.rounds import Moved
from greenwhite.white.prompting import Briefing, reply_schema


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
    briefing: Briefing = field(default_factory=Briefing)

    @property
    def own_tools(self) -> Sequence[str]:
        return ()

    async def play(self, case: Environment, journal: Journal) -> None:
        observation, turns = case.reset(), Turns(self, journal, case.tools)
        prompt = self.briefing.opening(case.task, case.tools, observation)
        while not observation.done:
            observation = case.step(await turns.reply(prompt, observation.must_submit))
            prompt = observation.as_text()


class Turns:
    """A White's conversation about one case."""

    def __init__(self, white: White, journal: Journal, tools: Sequence[Tool]) -> None:
        self._conversation = Conversation(journal)
        self._tools = white.briefing.offered(tools)
        self._white = white
        self._called: deque[Reply] = deque()

    async def reply(self, prompt: str, must_submit: bool) -> Reply:
        if self._white.briefing.native:
            return await self._next_call(prompt, must_submit)
        allowed = [tool for tool in self._tools if tool.name == SUBMIT or not must_submit]
        schema = reply_schema(allowed if self._white.tight_schema else None)
        return await self._conversation.ask_for_action(prompt, schema, self._accept, _as_logged)

    async def _next_call(self, prompt: str, must_submit: bool) -> Reply:
        while self._called:
            self._conversation.messages.tell(prompt)
            reply = self._called.popleft()
            # A call made before the model was told to submit must not use up its last chance.
            if reply.action.submitted or not must_submit:
                return reply
        functions = [tool.as_function() for tool in self._tools]
        self._called += await self._conversation.ask_for_calls(prompt, functions, self._allowed)
        return self._called.popleft()

    def _accept(self, candidate: dict[str, Any]) -> Reply:
        return self._allowed(Reply.model_validate(candidate))

    def _allowed(self, reply: Reply) -> Reply:
        if self._white.briefing.baseline and not reply.action.submitted:
            raise UnreadableReply(f'the action must be {SUBMIT}, with a list of "diagnoses"')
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
