"""Radiology reports: those of the stay, and outpatient ones in the time before it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from greenwhite.synthetic.case import Case
from greenwhite.synthetic.layout import radiology_report
from greenwhite.synthetic.library import load, rate
from greenwhite.synthetic.problems import Problem
from greenwhite.synthetic.tables import Row
from greenwhite.synthetic.template import capitalised

_OUTPATIENT_REPORTS = 5.5
_WARD_FILMS_PER_DAY = 0.15
# Wide enough that a reader who attaches reports to stays by time does not take these.
_CLEAR_OF_A_STAY = timedelta(days=2)
_LOOK_BACK = timedelta(days=700)


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    short: str
    exam_code: str
    cpt_code: str
    technique: str
    findings: dict[str, str]
    impression: str = ""
    organ_headers: bool = False
    dose: bool = False
    outpatient: dict[str, float] = field(default_factory=dict)
    indication: str = ""


class Report(NamedTuple):
    study: Study
    exam_name: str
    hadm_id: int | None
    time: datetime
    findings: str
    impression: str
    text: str


@cache
def studies() -> dict[str, Study]:
    return load("studies/*.yaml", dict[str, Study])


@cache
def _outpatient_weights(sex: str) -> dict[Study, float]:
    return {study: study.outpatient[sex] for study in studies().values() if sex in study.outpatient}


def stay_reports(case: Case, at_least: int = 0) -> list[Report]:
    dice, stay, imaging = case.dice, case.stay, case.presentation.imaging
    reports, time = [], stay.arrived
    end = max(stay.discharged, stay.arrived)
    for key, abnormal in imaging.items():
        time = min(time + dice.hours(0.5, 3.5), end)
        indication = case.phrase("indication", question=case.say(case.presentation.indication))
        reports.append(_report(case, studies()[key], abnormal, indication, time, in_stay=True))
    # A chest film that the presentation describes would have changed by a later day.
    if "chest_film" not in imaging:
        films = dice.about(_WARD_FILMS_PER_DAY * min(stay.days, 20) + 0.3)
        for _ in range(max(films, at_least - len(reports))):
            indication = case.phrase("indication", question=case.phrase("ward_question"))
            study, time = studies()["chest_film"], dice.moment(time, end)
            reports.append(_report(case, study, {}, indication, time, in_stay=True))
    return reports


def outpatient_reports(case: Case, last_discharge: datetime | None) -> list[Report]:
    dice, end = case.dice, case.stay.arrived - _CLEAR_OF_A_STAY
    start = end - _LOOK_BACK
    if last_discharge:
        start = max(start, last_discharge + _CLEAR_OF_A_STAY)
    reports = []
    for _ in range(dice.about(_OUTPATIENT_REPORTS) if start < end else 0):
        study = dice.weighted(_outpatient_weights(case.person.sex))
        indication = case.phrase("indication", question=case.say(study.indication))
        reports.append(_report(case, study, {}, indication, dice.moment(start, end), in_stay=False))
    return sorted(reports, key=lambda report: report.time)


def report_rows(case: Case, report: Report) -> Iterator[tuple[str, Row]]:
    """The report's rows, each with its table's name, and sometimes those of an addendum."""
    dice, study, subject_id = case.dice, report.study, case.person.subject_id

    def note(kind: str, stored: datetime, text: str) -> Row:
        case.person.radiology_reports += 1
        seq = case.person.radiology_reports
        note_id = f"{subject_id}-{kind}-{seq}"
        return note_id, subject_id, report.hadm_id, kind, seq, report.time, stored, text

    def detail(note: Row, name: str, value: object, ordinal: int = 1) -> tuple[str, Row]:
        return "radiology_detail", (note[0], subject_id, name, value, ordinal)

    stored = report.time + dice.hours(0.3, 5)
    original = note("RR", stored, report.text)
    yield "radiology", original
    yield detail(original, "exam_code", study.exam_code)
    yield detail(original, "exam_name", report.exam_name)
    if dice.chance(0.4):
        yield detail(original, "cpt_code", study.cpt_code)
    if study.dose and dice.chance(rate("second_exam_name")):
        yield detail(original, "exam_name", case.phrase("second_exam_name"), 2)
    if dice.chance(rate("addendum")):
        text = radiology_report(dice, {"addendum": case.phrase("addendum", said=report.impression)})
        addendum = note("AR", stored + dice.hours(2, 60), text)
        yield "radiology", addendum
        yield detail(original, "addendum_note_id", addendum[0])
        yield detail(addendum, "parent_note_id", original[0])


def _report(
    case: Case,
    study: Study,
    abnormal: dict[str, str],
    indication: str,
    time: datetime,
    in_stay: bool,
) -> Report:
    say, dice = case.say, case.dice
    background: list[Problem] = [*case.chronic, *(case.acute if in_stay else ())]
    incidental = {
        organ: text
        for problem in background
        for organ, text in problem.findings.items()
        if organ in study.findings and organ not in abnormal
    }
    findings = {
        organ: say(text)
        for organ, text in (study.findings | incidental | abnormal).items()
        if organ != "impression"
    }
    impression = say(abnormal.get("impression", study.impression))
    if incidental and dice.chance(0.5):
        impression = f"1. {impression}\n2. {findings[next(iter(incidental))]}"
    exam_name = say(study.name).upper()
    sections = {
        "exam": exam_name,
        "indication": capitalised(indication),
        "technique": say(study.technique),
        "dose": case.phrase("dose") if study.dose else "",
        "comparison": case.phrase("comparison"),
        "findings": "\n\n".join(f"{organ.upper()}: {text}" for organ, text in findings.items())
        if study.organ_headers
        else "  ".join(findings.values()),
        "impression": impression,
    }
    if "impression" in abnormal and dice.chance(0.25):
        sections["notification"] = case.phrase("notification")
    if abnormal and dice.chance(0.05):
        sections = {"wet_read": impression} | sections
    linked = in_stay and (time >= case.stay.admitted or not dice.chance(rate("ed_report_unlinked")))
    hadm_id = case.stay.hadm_id if linked else None
    text = radiology_report(dice, sections)
    return Report(study, exam_name, hadm_id, time, " ".join(findings.values()), impression, text)
