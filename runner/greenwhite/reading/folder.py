"""One model's readings, of this build's charts and of earlier ones."""

import json
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from greenwhite.engine.folder import BaseManifest, TaggedFolder, default_tag
from greenwhite.engine.log import Log
from greenwhite.files.workspace import Workspace
from greenwhite.llm.conversation import Logged, ModelEvent

READ = "read"


class Finished(Logged):
    """`status` is READ, or names the failure. Each label has an entry in the lists."""

    event: Literal["finished"] = "finished"
    status: str
    detail: str | None = None
    quotes: list[list[str]] = []
    discarded: list[list[str]] = []


Event = Annotated[Finished | ModelEvent, Field(discriminator="event")]
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


class Manifest(BaseManifest):
    conditions: dict[str, JsonValue]
    chart_ids: list[str]

    @property
    def case_ids(self) -> list[str]:
        return self.chart_ids


class Readings(TaggedFolder[Manifest]):
    def __init__(self, workspace: Workspace, conditions: dict[str, JsonValue]) -> None:
        tag = default_tag(str(conditions["model"]), json.dumps(conditions, sort_keys=True))
        super().__init__(workspace.readings / tag, Manifest, "chart")

    def log(self, case_id: str, trial: int = 1) -> Log[Event]:
        return Log(self.log_path(case_id, trial), _EVENT)

    def _joined(self, earlier: Manifest, wanted: Manifest) -> Manifest:
        """Nothing can conflict: other conditions have another folder, and other text another id."""
        return wanted
