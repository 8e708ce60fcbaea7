"""What an error-correction tag holds: its manifest, and a log for each note."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from greenwhite.engine.folder import BaseManifest, TaggedFolder, differences
from greenwhite.engine.log import Log
from greenwhite.files.workspace import Workspace
from greenwhite.llm.conversation import Logged, ModelEvent
from greenwhite.medcorr.answer import Answer
from greenwhite.medcorr.spec import Method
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


class Manifest(BaseManifest):
    """`conditions` is all that can change an answer. `synthetic` marks the invented sample."""

    method: Method
    conditions: dict[str, JsonValue]
    synthetic: bool
    note_ids: list[str]

    @property
    def case_ids(self) -> list[str]:
        return self.note_ids


class RunFolder(TaggedFolder[Manifest]):
    def __init__(self, workspace: Workspace, tag: str) -> None:
        super().__init__(workspace.medcorr_run(tag), Manifest, "note")
        self.summary = self.folder / "summary.json"
        self.submission = self.folder / "submission.txt"

    def log(self, case_id: str, trial: int = 1) -> NoteLog:
        return NoteLog(self.log_path(case_id, trial))

    def _joined(self, earlier: Manifest, wanted: Manifest) -> Manifest:
        """Any selection of notes may be added under a tag."""
        if earlier.method != wanted.method:
            raise self.conflict(f"method was {earlier.method}, now {wanted.method}")
        if changes := differences(earlier.conditions, wanted.conditions):
            raise self.conflict("; ".join(changes))
        return wanted.model_copy(
            update={
                "note_ids": list(dict.fromkeys([*earlier.note_ids, *wanted.note_ids])),
                "synthetic": earlier.synthetic and wanted.synthetic,
            }
        )
