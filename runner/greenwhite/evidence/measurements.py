"""Weight, blood pressure and the like, from the outpatient record (OMR)."""

from greenwhite.evidence.kind import Kind, Request, Result, as_items
from greenwhite.protocol import Stored


class Measurement(Stored):
    date: str
    days_from_admission: int
    name: str
    value: str


class NearestMeasurements(Stored):
    measurements: list[Measurement] = []
    measurements_on_record: int = 0

    always_written = ("measurements", "measurements_on_record")


class Measurements(Kind):
    part = NearestMeasurements
    name = "get_omr"
    description = "measurements such as weight and blood pressure."
    title = "Measurements"
    other_names = r"\bo(?:mr|rm)\b|measurement|weight|height|\b(?:bmi|bp)\b|blood_?pressure|egfr"

    def serve(self, chart: NearestMeasurements, request: Request) -> Result:
        further = chart.measurements_on_record - len(chart.measurements)
        left_out = f"Left out: {further} measurements further from the admission."
        items, if_empty = as_items(chart.measurements), "No measurements are available."
        return Result("hosp.omr", items, if_empty, left_out if further > 0 else None)
