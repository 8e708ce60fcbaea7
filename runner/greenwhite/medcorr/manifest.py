"""What an error-correction tag stands for. Any selection of notes may be added under it."""

import hashlib
import re
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from greenwhite.engine.tagged import TaggedFolder, differences
from greenwhite.episode import Record
from greenwhite.files.workspace import Workspace
from greenwhite.llm.providers import Prices
from greenwhite.medcorr.spec import Method


class Manifest(Record):
    """`conditions` is all that can change an answer. `synthetic` marks the invented sample."""

    format_version: Literal[1] = 1
    tag: str
    method: Method
    conditions: dict[str, JsonValue]
    synthetic: bool
    base_url: str | None
    prices: Prices | None
    note_ids: list[str]


class RunFolder(TaggedFolder[Manifest]):
    def __init__(self, workspace: Workspace, tag: str) -> None:
        super().__init__(workspace.medcorr_run(tag), Manifest, "note")
        self.summary = self.folder / "summary.json"
        self.submission = self.folder / "submission.txt"

    def log_path(self, note_id: str) -> Path:
        # An id is the user's text: it may hold a slash, or differ from another only in case.
        plain = re.fullmatch(r"[a-z0-9-]{1,80}", note_id)
        name = note_id if plain else f"_{hashlib.sha256(note_id.encode()).hexdigest()[:24]}"
        return self.logs / f"note_{name}.jsonl"

    def reconcile(self, wanted: Manifest) -> Manifest:
        earlier = self.binding_manifest()
        if earlier is None:
            return wanted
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
