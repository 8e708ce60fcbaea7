"""What the warehouse leaves out: admissions set aside by a text gate, and evidence cut by time."""

from typing import NamedTuple

from pydantic import Field

from greenwhite.episode import EvidenceView, Record
from greenwhite.files.markdown import Cell
from greenwhite.warehouse.connection import Connection, Row, rows


class SetAside(Record):
    hadm_id: int
    case_id: str | None = Field(default=None, exclude_if=lambda id_: id_ is None)
    gate: str
    tool: str
    section: str
    reason: str

    @property
    def name(self) -> str:
        return self.case_id or str(self.hadm_id)


class TimeCut(Record):
    evidence_view: EvidenceView
    evidence: str
    reason: str
    items: int
    admissions: int


class Listing(NamedTuple):
    title: str
    summary: str
    headings: list[str]
    lines: list[list[Cell]]


class Omissions(Record):
    """None where the warehouse was built without the table."""

    set_aside: list[SetAside] | None = None
    time_cuts: list[TimeCut] | None = None

    def listings(self) -> list[Listing]:
        set_aside = self.set_aside or []
        cuts = "An item counts once for each case that it is cut from."
        if any(cut.evidence_view == "full" for cut in self.time_cuts or []):
            cuts += " What the full view lacks, the admission view lacks too."
        return [
            Listing(
                "Admissions set aside",
                _summary(self.set_aside, _set_aside_sentence(set_aside)),
                ["Admission", "Where", "Holds"],
                [[one.name, f"{one.tool}: {one.section}", one.reason] for one in set_aside],
            ),
            Listing(
                "Evidence cut by time",
                _summary(self.time_cuts, cuts),
                ["View", "Evidence", "Reason", "Items", "Cases"],
                [list(cut.model_dump().values()) for cut in self.time_cuts or []],
            ),
        ]


def read_omissions(connection: Connection) -> Omissions:
    return Omissions.model_validate(
        {
            "set_aside": _audit_rows(connection, "audit_set_aside", "all"),
            "time_cuts": _audit_rows(
                connection, "audit_time_cuts", "evidence_view desc, evidence, reason"
            ),
        }
    )


def set_aside_warnings(connection: Connection) -> list[str]:
    if not (set_aside := read_omissions(connection).set_aside):
        return []
    first = set_aside[0]
    return [
        f"{_set_aside_sentence(set_aside)} For example, {first.name} holds {first.reason} in "
        f"{first.section}. `greenwhite audit` lists them after a build without --strict."
    ]


def _set_aside_sentence(set_aside: list[SetAside]) -> str:
    count = len({one.hadm_id for one in set_aside})
    subject = "1 admission is" if count == 1 else f"{count:,} admissions are"
    return f"{subject} set aside and never served, as the masked chart would fail a text gate."


def _summary(found: list[SetAside] | list[TimeCut] | None, sentence: str) -> str:
    if found is None:
        return "This warehouse does not record it. Run `greenwhite build`."
    return sentence if found else "None."


def _audit_rows(connection: Connection, table: str, order: str) -> list[Row] | None:
    present = "from duckdb_tables() where schema_name = 'audit' and table_name = ?"
    if not rows(connection, present, table):
        return None
    return rows(connection, f"select * from audit.{table} order by {order}")
