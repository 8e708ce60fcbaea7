"""Cultures and other specimens."""

import re
from collections.abc import Sequence
from typing import Literal

from greenwhite.evidence.kind import Kind, Request, Result, as_items
from greenwhite.evidence.written import as_rows, written
from greenwhite.protocol import Observation, Stored

_MICROBIOLOGY = re.compile(r"(?i)cultur|gram.?stain|microbiol")


class Sensitivity(Stored):
    antibiotic: str
    dilution: str | None
    interpretation: str | None


class MicrobiologyResult(Stored):
    test: str | None
    organism: str | None
    comments: str | None
    sensitivities: list[Sensitivity]


class Specimen(Stored):
    specimen_id: int
    specimen: str | None
    collected: str
    linked_by: Literal["hadm_id", "patient_and_time"]
    results: list[MicrobiologyResult]


class Specimens(Stored):
    microbiology: list[Specimen] = []

    always_written = ("microbiology",)


class Microbiology(Kind):
    part = Specimens
    name = "get_microbiology"
    description = "cultures, organisms and sensitivities."
    title = "Microbiology"
    price = 2
    other_names = (
        r"microb|\bmicro\b|cultur|organism|sensitivit|susceptib|gram_?stain"
        r"|antibiogram|pathogen|serolog|\bcx\b"
    )
    never_masked = ("organism", "sensitivities")
    same_for_everybody = ("specimen", "test")

    def serve(self, chart: Specimens, request: Request) -> Result:
        specimens = as_items(chart.microbiology) or as_rows(
            one for one in written(chart, "labs") if _MICROBIOLOGY.search(f"{one.name} {one.text}")
        )
        return Result("hosp.microbiologyevents", specimens, "No microbiology is available.")

    def count(
        self, chart: Specimens, served: Sequence[tuple[Request, Observation]]
    ) -> dict[str, int]:
        if written(chart) or not served:
            return {}
        return {"orders": 1, "orders_done": int(bool(chart.microbiology))}
