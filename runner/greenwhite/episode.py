"""A frozen admission: everything Green needs to play one case, with no warehouse at hand."""

import hashlib
from typing import Literal

from pydantic import Field

from greenwhite.evidence import KINDS
from greenwhite.protocol import Masking as Masking
from greenwhite.protocol import Record as Record
from greenwhite.protocol import Stored, Task

EvidenceView = Literal["full", "admission"]

DEFAULT_MAX_TURNS = 20
DEFAULT_MAX_COST = 30
PUBLISHED = "These cases are published, so a model may have seen them in training."


class Profile(Stored):
    age: int | None
    gender: str | None
    race: str | None
    admission_type: str | None
    admission_location: str | None
    complaint: str | None = None


class _Patient(Stored):
    profile: Profile


# pydantic takes fields from the last base first.
_PARTS = list(dict.fromkeys(kind.part for kind in KINDS))[::-1]


class Chart(*_PARTS, _Patient):  # type: ignore[misc]
    """What White may see, already masked and cut to the evidence view."""


# What a cohort calls each field of a chart that holds evidence.
EVIDENCE = {
    name: "notes" if name == "sections" else name
    for name, field in Chart.model_fields.items()
    if field.default in ([], {}) and name != "written_results"
}


class Outline(Record):
    """What a cohort may ask of a chart, besides its profile. Never for White."""

    complaint: str | None
    has: list[str]


class Label(Stored):
    """A label that `is_given` is part of the history. Naming it neither earns nor costs.

    One of the user's own cases may have words in `title` and an empty `icd_code`.
    """

    icd_code: str
    title: str | None
    seq_num: int
    is_scored: bool
    is_principal: bool
    is_given: bool = False

    @property
    def key(self) -> str:
        """What results know it by: its code, or its words where it has none."""
        return self.icd_code or self.title or ""


class Case(Stored):
    """Which admission this is and how it was prepared. It travels into logs and results."""

    hadm_id: int
    subject_id: int
    evidence: EvidenceView = "full"
    masking: Masking = "labels"
    synthetic: bool = Field(default=False, description="Every source table is invented.")
    synthetic_notes: bool = Field(
        default=False, description="The notes are, whatever the tables are."
    )
    evidence_score: int = 0
    principal_recognisable: bool | None = None
    task: Task = "replay"
    cutoff_hours: int | None = Field(default=None, description="From admission, in a work-up.")
    open_data: bool = Field(default=False, description="Every source is open or invented.")
    collection: str | None = Field(default=None, description="Of own cases. None is MIMIC.")
    case_id: str | None = Field(default=None, description="As written there. Never for White.")
    published: bool = Field(default=False, description="A model may have seen the collection.")

    always_written = (
        *("evidence", "masking", "synthetic", "synthetic_notes"),
        *("evidence_score", "principal_recognisable", "format_version", "max_turns", "max_cost"),
    )

    @property
    def name(self) -> str:
        return f"case {self.case_id}" if self.case_id else f"admission {self.hadm_id}"


class MimicEpisode(Case):
    format_version: Literal[1] = 1
    max_turns: int = Field(default=DEFAULT_MAX_TURNS, ge=1)
    max_cost: int = Field(default=DEFAULT_MAX_COST, ge=1)
    chart: Chart
    labels: list[Label] = Field(min_length=1)

    @property
    def case(self) -> Case:
        return Case(**{name: getattr(self, name) for name in Case.model_fields})

    @property
    def is_restricted(self) -> bool:
        return not (self.synthetic or self.open_data)

    @property
    def outline(self) -> Outline:
        chart = self.chart
        has = {kind for name, kind in EVIDENCE.items() if getattr(chart, name)}
        has |= {one.group.replace("imaging", "radiology") for one in chart.written_results}
        complaint = chart.profile.complaint or chart.sections.get("chief_complaint")
        return Outline(complaint=complaint, has=sorted(has))

    def content_hash(self) -> str:
        """Identifies the case whatever its budgets, which a run may override."""
        content = self.model_dump_json(exclude={"max_turns", "max_cost", "open_data"})
        return hashlib.sha256(content.encode()).hexdigest()
