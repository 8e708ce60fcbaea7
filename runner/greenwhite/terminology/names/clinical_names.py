"""What a name is, and the tables that list clinicians' names: the seed, or a user's own."""

from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import rule_files
from greenwhite.files.text import parse_table, read_text
from greenwhite.terminology.names.cache import cached
from greenwhite.terminology.names.codes import is_code, normalise_code
from greenwhite.terminology.names.ontology import is_an_ontology, ontology_rows, unpacked_text
from greenwhite.terminology.names.rules import fingerprint_of, split_cell
from greenwhite.terminology.names.tabular import Tabular
from greenwhite.terminology.names.words import tokens


class Kind(StrEnum):
    TITLE = "title"
    INCLUSION = "inclusion"  # an inclusion term of the tabular list
    CORE = "core"  # a title or inclusion term without its coder's wording
    SYNONYM = "synonym"
    ABBREVIATION = "abbreviation"  # a whole token, in any case
    CASED_ABBREVIATION = "cased_abbreviation"  # a whole token, in exactly this case
    CLUE = "clue"  # gives the diagnosis away, but earns no credit as an answer


ABBREVIATIONS = frozenset({Kind.ABBREVIATION, Kind.CASED_ABBREVIATION})


class Name(NamedTuple):
    text: str
    kind: Kind
    code: str  # where the name is listed, which may be an ancestor of the code asked about


SEED_PATH = rule_files()["clinical_names"]
_NAME_COLUMNS = {
    "names": Kind.SYNONYM,
    "abbreviations": Kind.ABBREVIATION,
    "cased_abbreviations": Kind.CASED_ABBREVIATION,
    "clues": Kind.CLUE,
}


@dataclass(frozen=True)
class Entry:
    """Without a `code`, its names are those of a `diagnosis` in words."""

    code: str
    disease: str
    names: tuple[Name, ...]
    combines: tuple[str, ...]
    diagnosis: str = ""


def name_rows(path: Path, text: str | None = None) -> list[tuple[int, dict[str, str]]]:
    """The numbered rows of a table of names, or those that an ontology amounts to."""
    text = text or unpacked_text(path)
    if not is_an_ontology(path, text):
        return parse_table(text, path, ["icd_code"], optional=list(_NAME_COLUMNS))
    seed, tabular = read_text(SEED_PATH), Tabular()
    rows = cached(
        "ontology",
        fingerprint_of(text, seed, tabular.version),
        lambda: ontology_rows(text, path, {*tokens(seed), *tabular.words()}),
    )
    return list(enumerate(rows, 1))


def read_entries(path: Path, text: str | None = None) -> list[Entry]:
    rows = name_rows(path, text)
    if not rows:
        raise GreenwhiteError(f"{path} has no rows under its header.")
    columns = rows[0][1].keys()
    expected = ", ".join(_NAME_COLUMNS)
    if columns.isdisjoint(_NAME_COLUMNS):
        raise GreenwhiteError(f"{path} needs at least one of the columns {expected}.")
    # Ignoring a misspelt column would leave its names unmasked without a word.
    for column in columns:
        meant = get_close_matches(column, _NAME_COLUMNS, n=1, cutoff=0.8)
        if meant and column not in _NAME_COLUMNS:
            raise GreenwhiteError(f"{path}: rename the column {column} to {meant[0]}.")
    return [_entry(row, f"{path}, line {line}") for line, row in rows]


def _entry(row: dict[str, str], where: str) -> Entry:
    diagnosis = "" if row["icd_code"] else row.get("diagnosis", "")
    code = "" if diagnosis else _code(row["icd_code"], where)
    names = tuple(
        Name(text, kind, code)
        for column, kind in _NAME_COLUMNS.items()
        for text in split_cell(row.get(column, ""))
    )
    for name in names:
        if not any(map(str.isalpha, name.text)):
            raise GreenwhiteError(f"{where}: the name {name.text!r} has no letters.")
    combines = tuple(_code(part, where) for part in split_cell(row.get("combines", "")))
    disease = row.get("disease", "").lower()
    if not (names or combines or disease):
        raise GreenwhiteError(f"{where}: no name is given for {row['icd_code'] or diagnosis}.")
    return Entry(code, disease, names, combines, diagnosis)


def _code(text: str, where: str) -> str:
    if not is_code(text):
        raise GreenwhiteError(f"{where}: {text!r} is not an ICD-10-CM code such as N17.9.")
    return normalise_code(text)
