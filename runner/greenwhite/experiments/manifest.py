"""What an experiment's tag stands for."""

from pathlib import Path
from typing import Any

from pydantic import Field, JsonValue

from greenwhite.engine.folder import BaseManifest, TaggedFolder, differences
from greenwhite.episode import EvidenceView, Masking, MimicEpisode
from greenwhite.events import EventLog
from greenwhite.files.selection import Sample
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.green.memory import MemorySettings
from greenwhite.green.tools import Toolbox, ToolRules
from greenwhite.protocol import Record, Stored, Task, ToolStyle
from greenwhite.warehouse.cohort import Flow
from greenwhite.white.prompting import Briefing, prompts_hash


class Conditions(Stored):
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
    task: Task = "replay"
    cutoff_hours: int | None = None
    collection: str | None = None
    published: bool = False
    prompt: str | None = Field(default=None, description="A hash of the user's own.")
    tool_style: ToolStyle = "json"
    agent: str | None = Field(default=None, description="None is greenwhite's own White.")

    always_written = ("reflex",)


def conditions_of(episode: MimicEpisode, native: bool = False) -> dict[str, Any]:
    """The conditions that come with a pool, and not from the model or the flags."""
    toolbox = Toolbox(task=episode.task)
    return episode.model_dump(include=set(Conditions.model_fields)) | {
        "tools": toolbox.rules,
        "prompts_hash": prompts_hash(episode.task, toolbox.tools, toolbox.rule_texts(), native),
    }


class OwnPrompt(Record):
    name: str
    text: str


class Manifest(BaseManifest):
    conditions: Conditions
    hadm_ids: list[int]
    labels_in_chart: list[int] | None = Field(
        default=None, description="Admissions whose chart names a label. None if never checked."
    )
    open_data: bool = False
    own_ids: dict[int, str] = Field(default={}, exclude_if=lambda ids: not ids)
    commonest_labels: JsonValue = Field(default=None, description="Only in stored manifests.")
    prompt: OwnPrompt | None = Field(default=None, exclude_if=lambda prompt: not prompt)
    cohort: Flow | None = Field(default=None, exclude_if=lambda flow: not flow)
    chosen_in: str | None = Field(default=None, exclude_if=lambda words: not words)
    agent_versions: list[str] = Field(default=[], exclude_if=lambda versions: not versions)

    @property
    def briefing(self) -> Briefing:
        asked = self.conditions
        return Briefing(
            own=self.prompt.text if self.prompt else None,
            native=asked.tool_style == "native",
            baseline=asked.baseline,
            memory=bool(asked.memory),
            reflex=bool(asked.reflex),
        )

    @property
    def is_restricted(self) -> bool:
        return not (self.conditions.synthetic or self.open_data)

    @property
    def case_ids(self) -> list[int]:
        return self.hadm_ids


class Experiment(TaggedFolder[Manifest]):
    def __init__(self, workspace: Workspace, tag: str, subfolder: Path | str = "") -> None:
        folder = workspace.experiment(tag)
        super().__init__(folder.parent / subfolder / folder.name, Manifest, "hadm")

    def memory(self, trial: int) -> Path:
        return self.folder / f"memory{f'.trial{trial}' * (trial > 1)}.jsonl"

    def log(self, case_id: int, trial: int = 1) -> EventLog:
        return EventLog(self.log_path(case_id, trial))

    def save(self, manifest: Manifest) -> None:
        super().save(manifest)
        copy = self.folder / "prompt.txt"
        if not manifest.prompt:
            return copy.unlink(missing_ok=True)
        with replacing(copy) as stream:
            stream.write(manifest.prompt.text + "\n")

    def _joined(self, earlier: Manifest, wanted: Manifest) -> Manifest:
        if (was := earlier.conditions.task) != wanted.conditions.task:
            raise self.conflict(f"task was {was}, now {wanted.conditions.task}")
        changes = differences(_as_compared(earlier.conditions), _as_compared(wanted.conditions))
        if any(a != b for a, b in zip(earlier.hadm_ids, wanted.hadm_ids, strict=False)):
            changes.append(f"it selected other {'cases' if wanted.own_ids else 'admissions'}")
        if changes:
            raise self.conflict("; ".join(changes))
        longer = max(wanted, earlier, key=lambda manifest: len(manifest.hadm_ids))
        leaks = longer.labels_in_chart or wanted.labels_in_chart
        joined = {name: getattr(longer, name) for name in ("hadm_ids", "own_ids", "cohort")}
        # Trials that were asked for and never begun can be given up.
        begun = (
            n for n in range(earlier.trials, 0, -1) if any(self.logs.glob(f"*.trial{n}.jsonl"))
        )
        joined |= {"labels_in_chart": leaks, "trials": max(next(begun, 1), wanted.trials)}
        # Mending an agent and then finishing its run is usual, so that is recorded and not refused.
        versions = list(dict.fromkeys([*earlier.agent_versions, *wanted.agent_versions]))
        is_open = wanted.open_data and longer.open_data
        return wanted.model_copy(update=joined | {"open_data": is_open, "agent_versions": versions})


def _as_compared(conditions: Conditions) -> dict[str, Any]:
    return conditions.model_dump() | {"tool_style": conditions.tool_style}
