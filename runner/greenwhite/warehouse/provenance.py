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
            (select masking from intermediate.int_masking_settings) as masking,
            bool_and(is_synthetic) as synthetic,
            bool_and(is_synthetic) filter (source_table = 'discharge') as synthetic_notes
        from audit.audit_source_tables
    """
    return Provenance(**rows(connection, query)[0])
