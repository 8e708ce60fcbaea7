"""One case as its file gives it, and the reading of its cells."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import LONGEST_CELL

HISTORY, RESULTS = "history_of_present_illness", "pertinent_results"
TEXT, IMAGING, VITALS = "text", "imaging", "vitals"

# As R, pandas, databases and spreadsheets write an empty cell. "None" is an answer.
_EMPTY = {"NA", "<NA>", "NaN", "nan", "NULL", "null", "#N/A", "\\N"}
_DEEPEST = 30
_OLDEST = 130
_PER_YEAR = {"y": 1, "m": 12, "w": 52, "d": 365, "h": 8760}
_AGE = re.compile(
    r"[>≥~]?=?\s*(\d+(?:[.,]\d+)?)\+?[\s-]*(?:(y|mo|w|d|h)[a-z/.]*(?:[\s-]*old)?)?", re.I
)
_SEXES = {
    "M": ("m", "male", "man", "boy"),
    "F": ("f", "female", "woman", "girl"),
    "other": ("x", "other", "intersex", "non-binary", "nonbinary"),
}


class Part(NamedTuple):
    """`place` is a section of the note, or TEXT, IMAGING or VITALS. A test has a `name`."""

    place: str
    text: str
    name: str | None = None


class Diagnosis(NamedTuple):
    words: str | None
    code: str | None


@dataclass
class OwnCase:
    where: str
    parts: list[Part]
    diagnoses: list[Diagnosis] = field(default_factory=list)
    id: str = ""
    patient: str = ""
    age: int | None = None
    sex: str | None = None


def cell_text(value: Any, where: str) -> str:
    """Nested values become lines, as in "Abdomen: Palpation: tender"."""
    lines = (": ".join([*names, text]) for names, text in leaves(value, where))
    if len(text := "\n".join(lines)) > LONGEST_CELL:
        raise GreenwhiteError(f"{where}: a cell is longer than {LONGEST_CELL:,} characters.")
    return text


def leaves(value: Any, where: str, names: tuple[str, ...] = ()) -> Iterator[tuple[list[str], str]]:
    """Each text within a value, with the keys that lead to it."""
    if len(names) > _DEEPEST:
        raise GreenwhiteError(f"{where}: a value is nested more than {_DEEPEST} deep.")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, where, (*names, _plain(key).replace("_", " ")))
    elif isinstance(value, list) and any(isinstance(one, dict | list) for one in value):
        for inner in value:
            yield from leaves(inner, where, (*names, ""))
    elif text := "; ".join(
        filter(None, map(_plain, value if isinstance(value, list) else [value]))
    ):
        yield [name for name in names if name], text


def _plain(value: Any) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else unicodedata.normalize("NFC", str(value))
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").strip()
    # JSON can hold half of a surrogate pair, which no file can.
    return "" if text in _EMPTY else text.encode(errors="replace").decode()


def read_age(text: str) -> int | None:
    """Whole years, from "45", "45.5", "90+", "45-year-old" or "18 months"."""
    if not (found := _AGE.fullmatch(text)):
        return None
    years = float(found[1].replace(",", ".")) / _PER_YEAR[(found[2] or "y")[0].lower()]
    return int(years) if years <= _OLDEST else None


def read_sex(text: str) -> str | None:
    """One of three fixed words, since the first observation is not masked."""
    return next((sex for sex, words in _SEXES.items() if text.lower() in words), None)
