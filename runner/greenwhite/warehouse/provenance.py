"""What a warehouse was made from, which every episode and report repeats."""

from greenwhite.episode import Masking, Record
from greenwhite.protocol import Task
from greenwhite.warehouse.connection import Connection, rows


class Provenance(Record):
    masking: Masking
    synthetic: bool
    synthetic_notes: bool
    task: Task = "replay"
    cutoff_hours: int | None = None
    open_data: bool = False

    @property
    def sentence(self) -> str:
        if self.synthetic:
            return "The data is synthetic: every patient is invented."
        restricted = "Files derived from the data are as restricted as their source."
        return f"The notes are synthetic. {restricted}" if self.synthetic_notes else restricted


def read_provenance(connection: Connection) -> Provenance:
    query = """
        select
            bool_and(is_synthetic) as synthetic,
            count(*) filter (source_table = 'discharge' and is_synthetic) > 0 as synthetic_notes
        from audit.audit_source_tables
    """
    # Version 0.1.0 stored no task.
    settings = "select * exclude (terminology) from intermediate.int_masking_settings"
    return Provenance(**rows(connection, settings)[0], **rows(connection, query)[0])
