"""One conversation with a model, and the events it logs. It only grows."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict

from greenwhite.llm.chat import Completion, Message, ModelFailure
from greenwhite.llm.prompting import Schema, object_schema, repair_request
from greenwhite.llm.replies import UnreadableReply, last_object, only_action, without_reasoning
from greenwhite.llm.transcript import Transcript, requested
from greenwhite.protocol import Reply, as_text

AGENT = "agent"


class Logged(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: Literal[1] = 1


class ModelCall(Logged):
    """Written before the reply is even parsed, so that it is never paid for twice."""

    event: Literal["model_call"] = "model_call"
    caller: str = AGENT
    completion: Completion


class CallFailed(Logged):
    """In place of a reply: the prompt was too long, filtered or refused."""

    event: Literal["call_failed"] = "call_failed"
    caller: str = AGENT
    status: str
    detail: str


class Repair(Logged):
    """The model was asked to say its last reply again, readably. This is not a turn."""

    event: Literal["repair"] = "repair"
    caller: str = AGENT
    problem: str


class Interrupted(Logged):
    """The provider failed. The case is not over: the same command takes it up again."""

    event: Literal["interrupted"] = "interrupted"
    status: str
    detail: str


ModelEvent = ModelCall | CallFailed | Repair | Interrupted


T = TypeVar("T")
EventT = TypeVar("EventT", bound=Logged)

MAX_REPAIRS = 2


class Journal(Protocol):
    """An agent's way to its model and its log. What is logged already is not done again."""

    async def call(
        self,
        caller: str,
        messages: Sequence[Message],
        schema: Schema | None,
        temperature: float | None,
        functions: Sequence[Schema] = (),
    ) -> Completion: ...

    def record(self, event: Logged) -> None: ...

    def outcome(self, caller: str = AGENT) -> Logged | None:
        """What the log says came of the caller's last reply. A logged failure is raised."""
        ...

    async def once(self, kind: type[EventT], produce: Callable[[], Awaitable[EventT]]) -> EventT:
        """The logged event, or else a new one: for work that might not turn out the same twice."""
        ...


class Conversation:
    def __init__(
        self, journal: Journal, caller: str = AGENT, temperature: float | None = None
    ) -> None:
        self._journal = journal
        self._caller = caller
        self._temperature = temperature
        self.messages = Transcript()

    async def ask(self, prompt: str, schema: Schema, accept: Callable[[dict[str, Any]], T]) -> T:
        """Raises ModelFailure if the model gives no usable reply; nothing ever stands in for it."""
        return await self._until_read(prompt, schema, lambda got: last_object(got.text, accept))

    async def ask_for_action(
        self,
        prompt: str,
        schema: Schema,
        accept: Callable[[dict[str, Any]], T],
        as_logged: Callable[[Logged, str], T | None],
    ) -> T:
        """As `ask`, for a reply with one action.

        `as_logged` gives the reply as it was acted on, from the event that followed and its text.
        """

        def read(reply: Completion) -> T:
            outcome = self._journal.outcome(self._caller)
            return (outcome and as_logged(outcome, reply.text)) or only_action(reply.text, accept)

        return await self._until_read(prompt, schema, read)

    async def ask_for_calls(
        self, prompt: str, functions: Sequence[Schema], accept: Callable[[Reply], T]
    ) -> list[T]:
        """What `accept` makes of each call that the model makes, in order."""
        return await self._until_read(
            prompt, None, lambda reply: [*map(accept, requested(reply))], functions
        )

    async def ask_for_text(self, prompt: str, key: str, schema: Schema) -> str:
        """A reply of the form {key: some text}, or the text alone."""

        def accept(candidate: dict[str, Any]) -> str:
            if text := as_text(candidate.get(key)).strip():
                return text
            raise ValueError(f'"{key}" must hold your text')

        def read(reply: Completion) -> str:
            prose = without_reasoning(reply.text)
            return prose if prose and "{" not in prose else last_object(reply.text, accept)

        return await self._until_read(prompt, object_schema(**{key: schema}), read)

    async def _until_read(
        self,
        prompt: str,
        schema: Schema | None,
        read: Callable[[Completion], T],
        functions: Sequence[Schema] = (),
    ) -> T:
        repairs = 0
        while True:
            self.messages.tell_all(prompt)
            completion = await self._journal.call(
                self._caller, self.messages, schema, self._temperature, functions
            )
            self.messages.add(completion)
            if completion.cut_off:
                raise ModelFailure("The reply reached the model's token limit.", "reply_cut_off")
            try:
                if isinstance(outcome := self._journal.outcome(self._caller), Repair):
                    raise UnreadableReply(outcome.problem)
                return read(completion)
            except UnreadableReply as problem:
                if repairs == MAX_REPAIRS:
                    raise ModelFailure(str(problem), "unparseable_reply") from None
                repairs += 1
                self._journal.record(Repair(caller=self._caller, problem=str(problem)))
                prompt = repair_request(str(problem), schema)
