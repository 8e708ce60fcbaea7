"""Reads the admissions of an existing MIMIC-IV, and finds the case that their codes describe."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.sources.cells import cell_batches
from greenwhite.sources.finder import find_source
from greenwhite.sources.tables import SourceFile, table_specs
from greenwhite.synthetic.case import Case, Person, Stay
from greenwhite.synthetic.codes import Code, combinations, dictionary
from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import phrase
from greenwhite.synthetic.problems import (
    Condition,
    Presentation,
    Problem,
    conditions,
    neutral_presentation,
    presentations,
)

_ADMISSION_COLUMNS = (
    "subject_id", "hadm_id", "admittime", "dischtime", "edregtime", "hospital_expire_flag",
    "discharge_location",
)  # fmt: skip
_MAY_BE_EMPTY = {"gender", "edregtime", "hospital_expire_flag", "discharge_location", "long_title"}


def read_patients(mimic: Path) -> list[tuple[Person, list[Stay]]]:
    """Every admitted patient by id, with their stays in order of time."""
    patients, stays = _stays(mimic)
    for hadm_id, code in _coded(mimic, "diagnoses_icd", "d_icd_diagnoses"):
        if hadm_id in stays:
            stays[hadm_id].diagnoses.append(code)
    for hadm_id, code in _coded(mimic, "procedures_icd", "d_icd_procedures"):
        if hadm_id in stays and code.title != code.code:
            stays[hadm_id].procedures.append(code.title)
    return [
        (person, sorted(own, key=lambda stay: (stay.admitted, stay.hadm_id)))
        for _, (person, own) in sorted(patients.items())
    ]


def _stays(mimic: Path) -> tuple[dict[int, tuple[Person, list[Stay]]], dict[int, Stay]]:
    people = {
        int(subject): (sex.upper(), int(year) - int(age))
        for subject, sex, age, year in _rows(
            mimic, "patients", "subject_id", "gender", "anchor_age", "anchor_year"
        )
    }
    patients: dict[int, tuple[Person, list[Stay]]] = {}
    stays: dict[int, Stay] = {}
    for subject, hadm, start, end, ed, died, location in _rows(
        mimic, "admissions", *_ADMISSION_COLUMNS
    ):
        subject_id, hadm_id, admitted = int(subject), int(hadm), datetime.fromisoformat(start)
        sex, born = people.get(subject_id, ("", 0))
        if sex not in ("F", "M"):
            raise GreenwhiteError(
                f"Admission {hadm} in {mimic} belongs to patient {subject}, "
                "who is not in the patients table with a gender of F or M."
            )
        if hadm_id not in stays:
            stays[hadm_id] = Stay(
                hadm_id=hadm_id,
                age=admitted.year - born,
                admitted=admitted,
                discharged=datetime.fromisoformat(end),
                ed_arrival=datetime.fromisoformat(ed) if ed else None,
                died=died == "1",
                discharge_location=location,
            )
            patients.setdefault(subject_id, (Person(subject_id, sex), []))[1].append(stays[hadm_id])
    return patients, stays


def _coded(mimic: Path, table: str, dictionary: str) -> Iterator[tuple[int, Code]]:
    titles = {
        (_undotted(code), version): title
        for code, version, title in _rows(
            mimic, dictionary, "icd_code", "icd_version", "long_title"
        )
    }
    known: dict[tuple[str, str], Code] = {}
    by_priority: dict[int, list[tuple[int, Code]]] = {}
    for hadm, seq_num, written, version in _rows(
        mimic, table, "hadm_id", "seq_num", "icd_code", "icd_version"
    ):
        key = code, _ = _undotted(written), version
        if key not in known:
            known[key] = Code(code, int(version), titles.get(key) or code)
        by_priority.setdefault(int(seq_num), []).append((int(hadm), known[key]))
    for priority in sorted(by_priority):
        yield from by_priority[priority]


def _undotted(code: str) -> str:
    return code.replace(".", "").upper()


def _rows(mimic: Path, table: str, *columns: str) -> Iterator[list[str]]:
    import duckdb

    source = _find(mimic, table, *columns)
    if source.path is None:
        return
    needed = [(n, column) for n, column in enumerate(columns) if column not in _MAY_BE_EMPTY]
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        connection.register("written", cell_batches(source).read_all())
        patients = _find(mimic, "patients", "subject_id", "anchor_year")
        if source.times:
            connection.register("patients", cell_batches(patients).read_all())
        respelt = _macros().respelt(source, "written", _macros().respelt(patients, "patients", ""))
        query = f"select {', '.join(columns)} from {respelt} order by source_line"
        try:
            found = connection.sql(query).to_arrow_table()
        except duckdb.InvalidInputException as error:
            raise GreenwhiteError(str(error).removeprefix("Invalid Input Error: ")) from error
    for batch in found.to_batches(10_000):
        for row in zip(*batch.to_pydict().values(), strict=True):
            values = [(value or "").strip() for value in row]
            if empty := [column for n, column in needed if not values[n]]:
                raise GreenwhiteError(f"{source.path} has a row with no {empty[0]}.")
            yield values


def _find(mimic: Path, table: str, *columns: str) -> SourceFile:
    spec = table_specs()[table]
    integers = spec.integers | {"hospital_expire_flag"}
    spec = replace(spec, columns=list(columns), optional_columns=set(), integers=integers)
    source = find_source(spec, mimic)
    if problem := source.problem:
        raise GreenwhiteError(problem if source.path else problem.replace("--mimic", "--notes-for"))
    return source


@cache
def _macros() -> Any:
    """The warehouse's own, so that ids and dates are read as a build will read them."""
    from jinja2 import Template

    return Template((PROJECT_DIR / "warehouse/macros/respelling.sql").read_text("utf-8")).module


def case_for(dice: Dice, person: Person, stay: Stay) -> Case:
    codes = list(dict.fromkeys(stay.diagnoses))
    presentation, main = _reason(person, codes)
    present = [_condition(code) for code in codes if code != main]
    title = main.title.lower() if main else ""
    sides = [side for side in ("left", "right") if side in title] or ["left", "right"]
    return Case(dice, person, stay, presentation, list(dict.fromkeys(present)), dice.pick(sides))


def _reason(person: Person, codes: list[Code]) -> tuple[Presentation, Code | None]:
    # Heart failure as the reason for admission is coded second, after a code such as I11.0.
    combination_first = codes and any(rule.code == codes[0].code for rule in combinations())
    for code in codes[: 2 if combination_first else 1]:
        for presentation in presentations().values():
            if _matches(presentation, code) and presentation.sex in (None, person.sex):
                # Its own account of the operation could contradict the procedures on record.
                operation = neutral_presentation().operation
                names = (*presentation.names, _as_name(code))
                return replace(presentation, names=names, operation=operation), code
    if not codes:
        return neutral_presentation(), None
    return replace(neutral_presentation(), names=(_as_name(codes[0]),)), codes[0]


@cache
def _condition(code: Code) -> Condition:
    for condition in conditions().values():
        own = condition.codes[0]
        same = own if code.version == 10 else dictionary("diagnoses")[own].icd9
        if code.code == same or _matches(condition, code):
            return condition
    lasting = re.search(phrase("lasting_title"), code.title, re.IGNORECASE)
    return Condition(
        names=(_as_name(code),),
        acute=not lasting,
        course=phrase("unfamiliar_chronic" if lasting else "unfamiliar_acute"),
    )


def _matches(problem: Problem, code: Code) -> bool:
    return code.code.startswith(problem.matches if code.version == 10 else problem.matches_icd9)


def _as_name(code: Code) -> str:
    """The title as it reads inside a sentence."""
    title = code.title
    return title[:1].lower() + title[1:] if title[1:2].islower() else title
