"""Stands between an agent and its model, logging what happens and replaying what has."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from greenwhite.engine.log import Log
from greenwhite.errors import GreenwhiteError
from greenwhite.files.loggable import loggable
from greenwhite.llm import ChatModel, Completion, Message, ModelFailure, ProviderRefused
from greenwhite.llm.conversation import AGENT, CallFailed, EventT, Interrupted, Logged, ModelCall
from greenwhite.llm.prompting import Schema
from greenwhite.reflex.rounds import Concluded


class Recorder:
    """All but the model is deterministic, so handing an agent the logged replies again leads to
    the logged events again, and then on from there.

    Another version may read a reply or word a refusal differently, so whoever is about to do
    either looks at `upcoming` first: what the log says happened, happened.
    """

    def __init__(
        self,
        model: ChatModel | None,
        log: Log[Any],
        on_event: Callable[[Any], None] | None = None,
        trial: int | None = None,
    ) -> None:
        self._model = model
        self._log = log
        self._trial = trial
        self._on_event = on_event or (lambda _event: None)
        # A person's stored log may hold their moves as a model's replies too.
        passed_over = Interrupted if model else Interrupted | ModelCall
        self._ahead = [event for event in log.events if not isinstance(event, passed_over)]

    def upcoming(self, caller: str = AGENT) -> Logged | None:
        # Concurrent callers are logged in whatever order they were answered.
        return next((event for event in self._ahead if _caller(event) == caller), None)

    def outcome(self, caller: str = AGENT) -> Logged | None:
        event = self.upcoming(caller)
        if isinstance(event, Concluded) and event.failure:
            raise ModelFailure(event.failure)
        return event

    async def call(
        self,
        caller: str,
        messages: Sequence[Message],
        schema: Schema | None,
        temperature: float | None,
        functions: Sequence[Schema] = (),
    ) -> Completion:
        # Nothing is asked for while the log has more to tell.
        event = self.upcoming(caller) or self.upcoming()
        if event is None and self._model:
            try:
                offered: dict[str, Any] = {"functions": functions} if functions else {}
                # One seed for a whole panel would make its members alike.
                offered |= {"trial": self._trial} if self._trial and caller == AGENT else {}
                completion = await self._model.complete(messages, schema, temperature, **offered)
                event = ModelCall(caller=caller, completion=completion)
            except ModelFailure as failure:
                event = CallFailed(caller=caller, status=failure.status, detail=str(failure))
            except ProviderRefused as refusal:
                # Whoever watches is told by the error itself.
                self._log.append(Interrupted(status=refusal.status, detail=str(refusal)))
                raise
        if not isinstance(event, ModelCall | CallFailed) or event.caller != caller:
            raise self._diverged()
        self.record(event)
        if isinstance(event, CallFailed):
            raise ModelFailure(event.detail, event.status)
        return event.completion

    async def once(self, kind: type[EventT], produce: Callable[[], Awaitable[EventT]]) -> EventT:
        if self.upcoming():
            while _caller(self._ahead[0]) != AGENT:  # the calls that went into the logged event
                self._on_event(self._ahead.pop(0))
        event = self.outcome() or await produce()
        if not isinstance(event, kind):
            raise self._diverged()
        self.record(event)
        return event

    def record(self, event: Logged) -> None:
        logged = self.upcoming(_caller(event))
        if logged is None or isinstance(event, Interrupted):
            self._log.append(event)
        elif _essence(logged) == _essence(event):
            self._ahead.remove(logged)
        else:
            raise self._diverged()
        self._on_event(event)

    def _diverged(self) -> GreenwhiteError:
        return GreenwhiteError(
            f"{self._log.path} does not replay as it was logged, so it cannot be continued. "
            "Move it away to start that case again, or use another tag."
        )


def _caller(event: Logged) -> str:
    return getattr(event, "caller", AGENT)


def _essence(event: Logged) -> Any:
    # Scores may have been corrected since, and White never saw them.
    return loggable(event.model_dump(exclude={"observation": {"scores"}}))
