"""Vital signs at triage and in the emergency department."""

from greenwhite.evidence.kind import Kind, Request, Result, as_items
from greenwhite.evidence.written import as_rows, written
from greenwhite.protocol import Stored


class VitalSigns(Stored):
    hours: float
    is_triage: bool
    temperature: float | None = None
    heartrate: float | None = None
    resprate: float | None = None
    o2sat: float | None = None
    sbp: float | None = None
    dbp: float | None = None
    rhythm: str | None = None
    pain: str | None = None


class Observations(Stored):
    vitals: list[VitalSigns] = []


class Vitals(Kind):
    part = Observations
    tasks = ("workup",)
    name = "get_vitals"
    description = "vital signs at triage and in the emergency department, by hours from arrival."
    title = "Vital signs"
    other_names = r"vital|triage|heart_?rate|pulse|temperature|saturation|\bspo2\b|blood_?pressure"

    def serve(self, chart: Observations, request: Request) -> Result:
        items = [
            {"taken": "triage" if item.pop("is_triage") else "later"} | item
            for item in as_items(chart.vitals)
        ] or as_rows(written(chart, "vitals"))
        return Result("ed.triage, ed.vitalsign", items, "No vital signs are recorded.")
