"""Imaging reports."""

import re
from collections.abc import Sequence
from typing import ClassVar, Literal

from greenwhite.evidence.kind import Item, Kind, Request, Result, ToolError, as_items
from greenwhite.evidence.note import Note
from greenwhite.evidence.orders.exam_names import Exam, exam_names
from greenwhite.evidence.orders.wording import LONGEST_ECHO, load_tables, words_of, written_names
from greenwhite.evidence.written import SOURCE, answers_to, as_rows, written
from greenwhite.protocol import Observation, Stored, Task

_EXAMINATION = re.compile(
    r"^[ \t]*(?:(?:type of )?exam(?:ination)?|study|procedure|technique)[ \t]*:\s*(.{1,200})",
    re.I | re.M,
)
_EVERY_EXAM = set(words_of("all any every available imaging radiology reports studies exams none"))
_NO_REPORTS = (
    "This chart holds no imaging reports at all. That does not mean that a study was normal."
)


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
    tasks: ClassVar[tuple[Task, ...]] = ("replay",)
    name = "get_radiology"
    description = "imaging reports."
    title = "Radiology"
    price = 2
    other_names = (
        r"radiol|radiogr|imag(?:e|ing)|x_?ray|ultraso|sonogr|tomogra"
        r"|\b(?:ct|cta|mri|cxr|scans?|rads?)\b"
    )
    never_masked: ClassVar[tuple[str, ...]] = ("note_id",)
    same_for_everybody = ("exam_name",)

    def serve(self, chart: Reports, request: Request) -> Result:
        reports = as_items(chart.radiology) or as_rows(written(chart, "imaging"))
        return Result("note.radiology", reports, "No radiology reports are available.")


class WorkupRadiology(Radiology):
    tasks = ("workup",)
    description = (
        'the report of a study, by modality and region, such as "chest X-ray" or "CT abdomen". '
        'Without "exam", every report.'
    )
    arguments, optional = {"exam": {"type": "string"}}, ("exam",)
    never_masked = ("note_id", "exam_name")

    def __init__(self) -> None:
        self._names = exam_names(load_tables())

    def serve(self, chart: Reports, request: Request) -> Result:
        exams, remarks = self._order(request)
        if written(chart, "imaging") or any(one.name for one in written(chart)):
            return self._serve_written(chart, request, wants_all=Exam() in exams)
        if not exams:
            raise ToolError(" ".join(remarks))
        if not chart.radiology:
            return Result("note.radiology", [], " ".join([_NO_REPORTS, *remarks]))
        found = {exam: self._reports(chart, exam) for exam in exams}
        reports = [r for r in chart.radiology if any(r in some for some in found.values())]
        if missing := [exams[exam] for exam in exams if not found[exam]]:
            remarks.append(f"Not done, so neither normal nor abnormal: {'; '.join(missing)}.")
            rest = (report for report in chart.radiology if report not in reports)
            if any(not any(exam.regions for exam in self._exams(report)) for report in rest):
                remarks.append(
                    'But one or more reports do not say what they are of. Leave out "exam" to '
                    "read them."
                )
        message = " ".join(remarks)
        return Result("note.radiology", as_items(reports), message, message=message or None)

    def _serve_written(self, chart: Reports, request: Request, wants_all: bool) -> Result:
        if wants_all:
            return Result(SOURCE, as_rows(written(chart, "imaging")), _NO_REPORTS)
        asked = written_names(request.arguments.get("exam"), "exam")
        found = [one for name in asked for one in answers_to(name, chart, "imaging")]
        advice = 'No study by this name, so neither normal nor abnormal. Leave out "exam" for all.'
        return Result(SOURCE, as_rows(one for one in written(chart) if one in found), advice)

    def catalogue(self) -> list[Item]:
        return self._names.catalogue

    def count(
        self, chart: Reports, served: Sequence[tuple[Request, Observation]]
    ) -> dict[str, int]:
        # Reports come with the notes. Without either, what the real team ordered is not known.
        assert isinstance(chart, Note)
        if written(chart) or not (chart.radiology or chart.sections):
            return {}
        exams = {exam for request, _ in served for exam in self._order(request)[0]}
        done = sum(bool(self._reports(chart, exam)) for exam in exams)
        return {"orders": len(exams), "orders_done": done}

    def rules(self) -> str:
        return self._names.tables.digest

    def _order(self, request: Request) -> tuple[dict[Exam, str], list[str]]:
        """Each exam with what to call it, and remarks on the names that are no exam."""
        written = written_names(request.arguments.get("exam"), "exam")
        if all(_EVERY_EXAM.issuperset(words_of(name)) for name in written):
            return {Exam(): "imaging"}, []
        exams, remarks = {}, []
        for name in written:
            read, advice = self._names.ordered(name), self._names.tables.advice(name, self.name)
            # "Cardiac echo" names a region, but no study that a radiologist reports.
            read = [exam for exam in read if exam.modality or not advice]
            name = name[:LONGEST_ECHO]
            for exam in read:
                exams[exam] = name if len(read) == 1 else f'the {exam.modality} of "{name}"'
            if advice and not read:
                remarks.append(f'"{name}": {advice}.')
            elif not read:
                remarks.append(
                    f'Unknown exam "{name}". Name a modality and a region, such as '
                    '"CT abdomen", or leave out "exam" for every report.'
                )
        return exams, remarks

    def _reports(self, chart: Reports, exam: Exam) -> list[RadiologyReport]:
        return [r for r in chart.radiology if any(map(exam.is_answered_by, self._exams(r)))]

    def _exams(self, report: RadiologyReport) -> list[Exam]:
        """By its name, or else its examination lines, or else a first line that is a title."""
        title = report.text.lstrip()[:200].partition("\n")[0].partition(":")[0]
        for name in (report.exam_name, *_EXAMINATION.findall(report.text), title):
            exams = self._names.done(name or "")
            if any(exam.regions for exam in exams):
                return exams
        return self._names.done(report.exam_name or "") or [Exam()]
