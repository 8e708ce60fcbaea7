"""A note's log, from which its answer, resume and replay are all derived."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from greenwhite.engine.log import Log
from greenwhite.llm.conversation import Logged, ModelEvent
from greenwhite.medcorr.answer import Answer
from greenwhite.reflex.rounds import ReflexEvent
from greenwhite.warehouse.medcorr import AnswerKey, Note


class NoteStarted(Logged):
    """`examples` are the ids of the few-shot examples, in the order shown."""

    event: Literal["started"] = "started"
    note: Note
    examples: list[str] = []


class NoteFinished(Logged):
    """`status` is `answered`, or a name for the model's failure. No agent ever sees `key`."""

    event: Literal["finished"] = "finished"
    status: str
    detail: str | None = None
    answer: Answer | None = None
    key: AnswerKey | None = None


NoteEvent = Annotated[
    NoteStarted | NoteFinished | ModelEvent | ReflexEvent,
    Field(discriminator="event"),
]
_EVENT: TypeAdapter[NoteEvent] = TypeAdapter(NoteEvent)


class NoteLog(Log[NoteEvent]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _EVENT)
