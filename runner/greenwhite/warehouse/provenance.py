"""What a warehouse was made from, which every episode and report repeats."""

from contextlib import suppress
from pathlib import Path

import duckdb
from pydantic import Field

from greenwhite.episode import PUBLISHED, Masking, Record
from greenwhite.protocol import Task
from greenwhite.sources.open_demos import LICENCE
from greenwhite.sources.tables import table_specs
from greenwhite.warehouse.connection import Connection, Row, open_warehouse, rows


class Provenance(Record):
    masking: Masking
    synthetic: bool
    synthetic_notes: bool
    task: Task = "replay"
    cutoff_hours: int | None = None
    open_data: bool = False
    collection: str | None = None
    published: bool = False
    cohort: str | None = Field(default=None, exclude_if=lambda name: name is None)

    @property
    def unit(self) -> str:
        return "Cases" if self.collection else "Admissions"

    @property
    def sentence(self) -> str:
        only = f" Only the cohort {self.cohort} is built, and figures on cases cover it alone."
        return self._terms + only * bool(self.cohort)

    @property
    def _terms(self) -> str:
        if self.collection:
            terms = "declared open" if self.open_data else "restricted, as is all made from them"
            return f"The cases of {self.collection} are {terms}." + f" {PUBLISHED}" * self.published
        if self.synthetic:
            return "The data is synthetic: every patient is invented."
        terms = (
            f"The data is open: MIMIC-IV's demos, under the {LICENCE}."
            if self.open_data
            else "Files derived from the data are as restricted as their source."
        )
        return f"The notes are synthetic. {terms}" if self.synthetic_notes else terms


def provenance_of(database: Path) -> Provenance:
    with open_warehouse(database) as connection:
        return read_provenance(connection)


def read_provenance(connection: Connection) -> Provenance:
    query = """
        select
            bool_and(is_synthetic) as synthetic,
            count(*) filter (source_table = 'discharge' and is_synthetic) > 0 as synthetic_notes
        from audit.audit_source_tables
    """
    # Version 0.1.0 stored no task.
    settings = rows(
        connection, "select * exclude (terminology) from intermediate.int_masking_settings"
    )[0]
    with suppress(duckdb.CatalogException):  # Earlier versions built no cohort.
        candidates = "select any_value(cohort) as cohort from intermediate.int_candidates"
        settings |= rows(connection, candidates)[0]
    if settings.pop("staged_cases", None):
        return Provenance(**settings, synthetic=False, synthetic_notes=False)
    made = Provenance(**settings, **rows(connection, query)[0])
    audited = rows(connection, "select * from audit.audit_source_tables")
    sources = {row["source_table"]: row for row in audited}
    read = [name for name, spec in table_specs().items() if spec.task in (None, made.task)]
    all_open = all(name in sources and _is_open_or_absent(sources[name]) for name in read)
    return made.model_copy(update={"open_data": all_open and not made.synthetic})


def _is_open_or_absent(source: Row) -> bool:
    if "is_open_demo" not in source:  # Version 0.1.0 did not look.
        return False
    if source["is_synthetic"]:
        # Notes that were written for other admissions repeat the diagnoses of those.
        strays = source["unknown_patient_rows"] or source["unknown_admission_rows"]
        return not (source["is_derived"] and strays)
    return source["is_synthetic"] is None or bool(source["is_open_demo"])
