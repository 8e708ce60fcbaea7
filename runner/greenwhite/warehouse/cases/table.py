"""A table with a row for each case: which column goes where."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import rule_files
from greenwhite.files.selection import listing
from greenwhite.files.settings import suggestion
from greenwhite.files.text import read_table
from greenwhite.terminology.names.rules import split_cell
from greenwhite.warehouse.cases.case import (
    IMAGING,
    TEXT,
    VITALS,
    OwnCase,
    Part,
    cell_text,
    read_age,
    read_sex,
)
from greenwhite.warehouse.cases.diagnoses import Coder
from greenwhite.warehouse.cases.rows import Row

IGNORE = "ignore"
_ANSWERS = ("diagnosis", "other_diagnoses", "icd_codes")
_SINGLE = ("id", "patient_id", "age", "sex", "diagnosis", "icd_codes")
_MAPPING = "case_columns in configs/paths.yaml"


class Columns:
    """By the user's mapping, or else the table of column names, or else a note's headers."""

    def __init__(self, mapping: Mapping[str, str | None]) -> None:
        sections = _rows("note_sections", "section", "exposure")
        served = [section for section, exposure in sections if exposure != "blocked"]
        self.evidence = [TEXT, IMAGING, VITALS, *served]
        known = list(dict.fromkeys([*_SINGLE, *_ANSWERS, *self.evidence, IGNORE]))
        self._places = {_key(place): place for place in known if place != IGNORE}
        for role, section, how, headers in _rows(
            "section_headers", "role", "section", "matching", "headers"
        ):
            if (role, how) == ("section", "exact") and section in served:
                self._places |= dict.fromkeys(map(_key, split_cell(headers)), section)
        for _, row in read_table(rule_files("cases")["case_columns"], ["place", "headings"]):
            if row["place"] in known:
                self._places |= dict.fromkeys(map(_key, split_cell(row["headings"])), row["place"])
        self._own: dict[str, str] = {}
        for heading, wanted in mapping.items():
            is_ignored = wanted in (None, IGNORE)
            if not (place := IGNORE if is_ignored else self._places.get(_key(wanted or ""))):
                advice = suggestion(wanted or "", known)
                raise GreenwhiteError(f"{_MAPPING}: '{wanted}' is no place; {advice}")
            self._own[_key(heading)] = place
        self._places |= self._own

    def place(self, heading: str) -> str | None:
        return self._places.get(_key(heading))

    def is_mapped(self, heading: str) -> bool:
        return _key(heading) in self._own

    def is_header(self, headings: list[str]) -> bool:
        """A title above the header could be one of these words, but not beside another cell."""
        return sum(map(bool, headings)) > 1 and any(self.place(h) in _ANSWERS for h in headings)


class Table:
    def __init__(self, path: Path, columns: Columns, coder: Coder) -> None:
        self._path, self._columns, self._coder = path, columns, coder
        self.places: dict[str, str | None] = {}
        self._filled: set[str] = set()
        self._unread: dict[str, list[str]] = {"age": [], "sex": []}

    def cases(self, rows: Iterable[Row], warn: Callable[[str], None]) -> Iterator[OwnCase]:
        for row in rows:
            for heading, _ in row.cells:
                if heading not in self.places:
                    self.places[heading] = self._columns.place(heading)
            self._filled.update(heading for heading, cell in row.cells if cell not in (None, ""))
            if case := self._case(row):
                yield case
        self._check(warn)

    def _case(self, row: Row) -> OwnCase | None:
        placed = [(self.places[h], h, cell) for h, cell in row.cells]
        read = [(p, h, cell) for p, h, cell in placed if p and p != IGNORE]
        sharing = Counter(place for place, _, _ in read)
        for place in (place for place in _SINGLE if sharing[place] > 1):
            headings = " and ".join(f"'{h}'" for p, h, _ in read if p == place)
            raise GreenwhiteError(
                f"{self._path}: the columns {headings} would each be the {place}. Rename one, or "
                f"set it to {IGNORE} under {_MAPPING}."
            )
        texts = [(p, h, text) for p, h, cell in read if (text := cell_text(cell, row.place))]
        if not texts:
            return None
        single = dict.fromkeys(_SINGLE, "") | {place: text for place, _, text in texts}
        worded = [single["diagnosis"], *(text for p, _, text in texts if p == "other_diagnoses")]
        age, sex = read_age(single["age"]), read_sex(single["sex"])
        for name, value in (("age", age), ("sex", sex)):
            self._unread[name] += [single[name]] * bool(single[name] and value is None)
        return OwnCase(
            where=row.place,
            parts=[
                Part(place, f"{heading}: {text}" if sharing[place] > 1 and place != TEXT else text)
                for wanted in self._columns.evidence
                for place, heading, text in texts
                if place == wanted
            ],
            diagnoses=self._coder.read(worded, single["icd_codes"], row.place),
            id=single["id"],
            patient=single["patient_id"],
            age=age,
            sex=sex,
        )

    def _check(self, warn: Callable[[str], None]) -> None:
        unplaced = [h for h, place in self.places.items() if not place and h in self._filled]
        named = ", ".join(f"'{heading[:60]}'" if heading else "one unnamed" for heading in unplaced)
        for wanted, what in (
            (_ANSWERS, "diagnosis or icd_codes"),
            (self._columns.evidence, "text, nor one named like a section, such as History"),
        ):
            if self.places and set(wanted).isdisjoint(self.places.values()):
                raise GreenwhiteError(
                    f"{self._path} has no column {what}. Rename a column, or place it under "
                    f"{_MAPPING}." + f" Not recognised: {named}." * bool(named)
                )
        if unplaced:
            warn(
                f"These columns are not recognised, and are never served: {named}. "
                f"To serve one, place it under {_MAPPING}."
            )
        for name, values in self._unread.items():
            if values:
                shown = listing([f"'{value[:20]}'" for value in dict.fromkeys(values)])
                warn(f"The {name} is left out of {len(values):,} of the cases, for {shown}.")


def _key(heading: str) -> str:
    """The same for "ICD-10 codes", "Icd10Codes" and "icd10_code(s)"."""
    return re.sub(r"[\W_]+", "", heading.lower())


def _rows(table: str, *columns: str) -> list[list[str]]:
    rows = (row for _, row in read_table(rule_files()[table], ["note_type", *columns]))
    return [[row[column] for column in columns] for row in rows if row["note_type"] == "discharge"]
