"""Laboratory results, ordered by name."""

from greenwhite.evidence.kind import Item, Kind, Request, Result, as_items
from greenwhite.protocol import Stored


class Reading(Stored):
    """`hours` is from arrival to when the specimen was taken."""

    value: str
    flag: str | None = None
    hours: float


class Lab(Stored):
    """`before` is the last result from before this visit."""

    item_id: int
    test: str
    fluid: str | None = None
    category: str | None = None
    unit: str | None = None
    range: str | None = None
    first: Reading
    latest: Reading | None = None
    before: Reading | None = None


class LabResults(Stored):
    labs: list[Lab] = []


class Labs(Kind):
    part = LabResults
    tasks = ("workup",)
    name = "order_labs"
    description = "laboratory tests or panels by name."
    arguments = {"tests": {"type": "array", "items": {"type": "string"}, "minItems": 1}}
    title = "Labs"
    never_masked = ("test", "fluid", "category", "unit")

    def serve(self, chart: LabResults, request: Request) -> Result:
        return Result("hosp.labevents", as_items(chart.labs), "No laboratory test was done.")

    def catalogue(self) -> list[Item]:
        return [
            {"name": "CBC", "also": ["complete blood count"], "is_panel": True},
            {"name": "creatinine", "also": ["Cr"], "is_panel": False},
        ]
