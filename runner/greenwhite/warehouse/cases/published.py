"""Published collections, known by their fields. Whatever else their rows hold is never read."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.evidence.orders.exam_names import exam_names
from greenwhite.evidence.orders.wording import load_tables
from greenwhite.files.text import column_key, read_text
from greenwhite.protocol import Task
from greenwhite.warehouse.cases.case import (
    HISTORY,
    IMAGING,
    RESULTS,
    VITALS,
    OwnCase,
    Part,
    cell_text,
    leaves,
    read_age,
    read_sex,
)
from greenwhite.warehouse.cases.diagnoses import Coder
from greenwhite.warehouse.cases.rows import Row

Fields = dict[str, Any]

_ACTOR_SECTIONS = {
    r"^past|medical history": "past_medical_history",
    r"medication|drug": "medications_on_admission",
    r"social": "social_history",
    r"family": "family_history",
    r"allerg": "allergies",
    r"review of systems": "review_of_systems",
}
_SAYS_NOTHING = re.compile(r"(?i)findings?|results?|level|value")
_STATED_AGE = re.compile(r"\d+[- ](?:year|month|week|day|hour)s?[- ]old")


class Collection(NamedTuple):
    name: str
    fields: tuple[str, ...]
    read: Callable[[Fields, str, Coder], OwnCase]
    has_principal: bool = True
    task: Task = "replay"


def _codiesp(fields: Fields, where: str, coder: Coder) -> OwnCase:
    text, codes, id_ = (cell_text(fields.get(f), where) for f in ("text", "icd10_codes", "id"))
    return OwnCase(where, [Part(HISTORY, text)], coder.read([], codes, where), id_)


def _case_report(story: str, diagnosis: str) -> Callable[[Fields, str, Coder], OwnCase]:
    def read(fields: Fields, where: str, coder: Coder) -> OwnCase:
        text, words = (cell_text(fields.get(name), where) for name in (story, diagnosis))
        id_ = cell_text(fields.get("pmcid", fields.get("id")), where)
        return OwnCase(where, [Part(HISTORY, text)], coder.whole(words, where), id_)

    return read


def _agentclinic(fields: Fields, where: str, coder: Coder) -> OwnCase:
    """Objective_for_Doctor is left out: it was written with the answer in mind."""
    if not isinstance(case := fields.get("osce_examination"), dict):
        raise GreenwhiteError(f"{where}: OSCE_Examination is not an object.")
    actor = list(leaves(case.get("Patient_Actor"), where))
    parts = [_told(names, text) for names, text in actor]
    for names, text in leaves(case.get("Physical_Examination_Findings"), where):
        is_vital = any("vital" in name.lower() for name in names)
        parts.append(Part(VITALS if is_vital else "physical_exam", text, _name(names)))
    for names, text in leaves(case.get("Test_Results"), where):
        parts.append(Part(IMAGING if _is_imaging(names) else RESULTS, text, _name(names)))
    patient = " ".join(text for names, text in actor if names[:1] == ["Demographics"])
    age = _STATED_AGE.search(patient)
    return OwnCase(
        where,
        parts,
        coder.whole(cell_text(case.get("Correct_Diagnosis"), where), where),
        age=read_age(age[0]) if age else 0 if "newborn" in patient.lower() else None,
        sex=next(filter(None, map(read_sex, re.findall(r"[A-Za-z]{3,}", patient))), None),
    )


def _told(names: list[str], text: str) -> Part:
    if names[-1:] == ["Primary Symptom"]:
        return Part("chief_complaint", text)
    heading = " ".join(names[:1])
    sections = (s for pattern, s in _ACTOR_SECTIONS.items() if re.search(pattern, heading.lower()))
    section = next(sections, HISTORY)
    is_named_by_section = section != HISTORY or heading in ("History", "Symptoms", "Demographics")
    return Part(section, text, _name(names[1:] if is_named_by_section else names))


def _name(names: list[str]) -> str | None:
    return ": ".join(name for name in names if not _SAYS_NOTHING.fullmatch(name)) or None


def _is_imaging(names: list[str]) -> bool:
    exams = exam_names(load_tables())
    return any(
        re.search(r"(?i)imaging|radiolog", name) or any(e.modality for e in exams.ordered(name))
        for name in names[:2]
    )


COLLECTIONS = [
    Collection("AgentClinic", ("osce_examination",), _agentclinic, task="workup"),
    Collection("CodiEsp", ("id", "text", "icd10_codes"), _codiesp, has_principal=False),
    *(
        Collection(name, fields, _case_report(*fields))
        for name, fields in (
            ("MedCaseReasoning", ("case_prompt", "final_diagnosis")),
            ("CUPCase", ("clean_case_presentation", "correct_diagnosis")),
        )
    ),
]


def fields_of(row: Row) -> Fields:
    return {column_key(heading): cell for heading, cell in row.cells}


def collection_with(keys: list[str]) -> Collection | None:
    """A table with CodiEsp's plain names and others beside them is somebody's own."""
    for collection in COLLECTIONS:
        others = set(keys) - {*collection.fields, "split", ""}
        if set(keys).issuperset(collection.fields) and (collection.has_principal or not others):
            return collection
    return None


def codiesp_files(path: Path) -> list[Path]:
    """The code lists of CodiEsp as published: the one named, or a split's, or every split's."""
    named = [*path.glob("*D.tsv"), *path.glob("*/*D.tsv")] if path.is_dir() else [path]
    lists = (one for one in named if one.name.endswith("D.tsv") and not one.name.startswith("."))
    return sorted(one for one in lists if one.with_name("text_files_en").is_dir())


def codiesp_rows(code_list: Path) -> Iterator[Row]:
    codes: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(code_list).split("\n"), 1):
        if len(cells := line.split()) == 2 and Path(cells[0]).name == cells[0]:
            codes.setdefault(cells[0], []).append(cells[1])
        elif cells:
            raise GreenwhiteError(f"{code_list}, line {number} is not an id, a tab and a code.")
    for id_, own in codes.items():
        text = read_text(code_list.with_name("text_files_en") / f"{id_}.txt")
        yield Row(f"{code_list}, case {id_}", [("id", id_), ("text", text), ("icd10_codes", own)])
