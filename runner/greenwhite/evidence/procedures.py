"""The procedures that were billed."""

from greenwhite.evidence.kind import Kind, Request, Result, as_items
from greenwhite.protocol import Stored


class Procedure(Stored):
    date: str
    code_system: str
    title: str


class BilledProcedures(Stored):
    procedures: list[Procedure] = []

    always_written = ("procedures",)


class Procedures(Kind):
    part = BilledProcedures
    tasks = ("replay",)
    name = "get_procedures"
    description = "procedures done during the stay."
    title = "Procedures"
    other_names = r"procedur|surger|operat|hcpcs|\bcpt\b"

    def serve(self, chart: BilledProcedures, request: Request) -> Result:
        source = "hosp.procedures_icd, hosp.hcpcsevents"
        return Result(source, as_items(chart.procedures), "No procedures are available.")
