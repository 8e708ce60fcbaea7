"""Imaging reports."""

from typing import Literal

from greenwhite.evidence.kind import Kind, Request, Result, as_items
from greenwhite.protocol import Stored


class RadiologyReport(Stored):
    note_id: str
    charttime: str
    exam_name: str | None
    linked_by: Literal["hadm_id", "patient_and_time"]
    text: str


class Reports(Stored):
    radiology: list[RadiologyReport] = []

    always_written = ("radiology",)


class Radiology(Kind):
    part = Reports
    name = "get_radiology"
    description = "imaging reports."
    title = "Radiology"
    price = 2
    other_names = (
        r"radiol|radiogr|imag(?:e|ing)|x_?ray|ultraso|sonogr|tomogra"
        r"|\b(?:ct|cta|mri|cxr|scans?|rads?)\b"
    )
    never_masked = ("note_id",)

    def serve(self, chart: Reports, request: Request) -> Result:
        reports = as_items(chart.radiology)
        return Result("note.radiology", reports, "No radiology reports are available.")
