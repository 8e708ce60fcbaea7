"""What a tag stands for. The first run fixes it, so that a tag never mixes two experiments."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, JsonValue

from greenwhite.engine.tagged import TaggedFolder, differences
from greenwhite.episode import EvidenceView, Masking, MimicEpisode, Record
from greenwhite.files.selection import Sample
from greenwhite.files.workspace import Workspace
from greenwhite.green.memory import MemorySettings
from greenwhite.green.rules import ToolRules
from greenwhite.llm.providers import Prices


class Conditions(Record):
    """Everything that can change what White answers."""

    provider: str
    model: str
    temperature: float | None
    max_tokens: int | None
    parameters: dict[str, JsonValue]
    response_format: str
    baseline: bool
    memory: MemorySettings | None
    reflex: dict[str, JsonValue] | None = None
    max_turns: int
    max_cost: int
    tools: ToolRules
    prompts_hash: str
    evidence: EvidenceView
    masking: Masking
    synthetic: bool
    synthetic_notes: bool
    sample: Sample
    seed: int | None


def conditions_of(episode: MimicEpisode) -> dict[str, Any]:
    """The conditions that come with a pool, and not from the model or the flags."""
    return episode.model_dump(include=set(Conditions.model_fields))


class Manifest(Record):
    format_version: Literal[1] = 1
    tag: str
    conditions: Conditions
    base_url: str | None
    prices: Prices | None
    hadm_ids: list[int]
    labels_in_chart: list[int] | None = Field(
        default=None, description="Admissions whose chart names a label. None if never checked."
    )
    commonest_labels: JsonValue = Field(default=None, description="Only in stored manifests.")


class Experiment(TaggedFolder[Manifest]):
    def __init__(self, workspace: Workspace, tag: str) -> None:
        super().__init__(workspace.experiment(tag), Manifest, "hadm")
        self.memory = self.folder / "memory.jsonl"

    def log_path(self, hadm_id: int) -> Path:
        return self.logs / f"hadm_{hadm_id}.jsonl"

    def reconcile(self, wanted: Manifest) -> Manifest:
        """The manifest to run under, or an error that says how this tag's earlier run differs."""
        earlier = self.binding_manifest()
        if earlier is None:
            return wanted
        changes = differences(earlier.conditions.model_dump(), wanted.conditions.model_dump())
        if any(a != b for a, b in zip(earlier.hadm_ids, wanted.hadm_ids, strict=False)):
            changes.append("it selected other admissions")
        if changes:
            raise self.conflict("; ".join(changes))
        longer = max(wanted, earlier, key=lambda manifest: len(manifest.hadm_ids))
        leaks = longer.labels_in_chart or wanted.labels_in_chart
        return wanted.model_copy(update={"hadm_ids": longer.hadm_ids, "labels_in_chart": leaks})
