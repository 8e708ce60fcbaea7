"""A frozen admission: everything Green needs to play one case, with no warehouse at hand."""

import hashlib
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

EvidenceView = Literal["full", "admission"]
Masking = Literal["labels", "blind"]
Link = Literal["hadm_id", "patient_and_time"]

DEFAULT_MAX_TURNS = 20
DEFAULT_MAX_COST = 30


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Profile(Record):
    age: int
    gender: str | None
    race: str | None
    admission_type: str | None
    admission_location: str | None


class RadiologyReport(Record):
    note_id: str
    charttime: str
    exam_name: str | None
    linked_by: Link
    text: str


class Sensitivity(Record):
    antibiotic: str
    dilution: str | None
    interpretation: str | None


class MicrobiologyResult(Record):
    test: str | None
    organism: str | None
    comments: str | None
    sensitivities: list[Sensitivity]


class Specimen(Record):
    specimen_id: int
    specimen: str | None
    collected: str
    linked_by: Link
    results: list[MicrobiologyResult]


class Measurement(Record):
    date: str
    days_from_admission: int
    name: str
    value: str


class Procedure(Record):
    date: str
    code_system: str
    title: str


class Chart(Record):
    """What White may see, already masked and cut to the evidence view."""

    profile: Profile
    note_id: str | None = None
    sections: dict[str, str] = {}
    radiology: list[RadiologyReport] = []
    microbiology: list[Specimen] = []
    measurements: list[Measurement] = []
    measurements_on_record: int = 0
    procedures: list[Procedure] = []


class Label(Record):
    icd_code: str
    title: str | None
    seq_num: int
    is_scored: bool
    is_principal: bool


class Case(Record):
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


class MimicEpisode(Case):
    format_version: Literal[1] = 1
    max_turns: int = Field(default=DEFAULT_MAX_TURNS, ge=1)
    max_cost: int = Field(default=DEFAULT_MAX_COST, ge=1)
    chart: Chart
    labels: list[Label] = Field(min_length=1)

    @property
    def case(self) -> Case:
        return Case(**{name: getattr(self, name) for name in Case.model_fields})

    def content_hash(self) -> str:
        """Identifies the case whatever its budgets, which a run may override."""
        content = self.model_dump_json(exclude={"max_turns", "max_cost"})
        return hashlib.sha256(content.encode()).hexdigest()
