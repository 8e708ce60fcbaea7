"""Reads the answer key from a labelled MEDIQA-CORR or MEDEC file."""

import re
from dataclasses import dataclass
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import column_key, read_table

_HEADINGS = ("Text ID", "Error Flag", "Error Sentence ID", "Corrected Sentence")
_COLUMNS = [column_key(heading) for heading in _HEADINGS]
# What pandas, which the official scorer reads with, takes for a missing value.
_MISSING = re.compile(
    r"|NA|N/A|n/a|<NA>|#NA|#N/A( N/A)?|NULL|null|None|-?(NaN|nan|1\.#IND|1\.#QNAN)"
)
# Blank rows make pandas save 1 as 1.0.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})([.,]0+)?")


@dataclass(frozen=True)
class Expected:
    """A note's right answer: flag "0" or "1", sentence "-1" if none, and the untrimmed text."""

    flag: str
    sentence_id: str
    correction: str | None


def read_reference(path: Path) -> dict[str, Expected]:
    reference: dict[str, Expected] = {}
    lines: dict[str, int] = {}
    for line, row in _labelled_rows(path):
        note_id = row["text_id"].strip()
        if not note_id:
            raise GreenwhiteError(f"{path}, line {line}: this row has labels but no Text ID.")
        if note_id in reference:
            raise GreenwhiteError(
                f"{path} holds the id {note_id} twice, in the rows that end on lines "
                f"{lines[note_id]} and {line}. Give each note one row and its own id."
            )
        reference[note_id] = _expected(row, f"{path}, line {line} ({note_id})")
        lines[note_id] = line
    return reference


def _labelled_rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    rows = [
        (line, row)
        for line, row in read_table(path, ["text_id"], verbatim=True, optional=_COLUMNS)
        # A blank row may have gained an index number when it was saved again.
        if not all(_is_missing(row.get(column, "")) for column in _COLUMNS)
    ]
    if not rows:
        raise GreenwhiteError(f"{path} holds no notes.")
    remedy = "Scoring needs the file with the ground truth."
    if absent := [heading for heading in _HEADINGS if column_key(heading) not in rows[0][1]]:
        raise GreenwhiteError(f"{path} lacks the labels {', '.join(absent)}. {remedy}")
    if all(_is_missing(row["error_flag"]) for _, row in rows):
        raise GreenwhiteError(f"{path} has no labels: Error Flag is empty throughout. {remedy}")
    return rows


def _expected(row: dict[str, str], place: str) -> Expected:
    flag, sentence = _whole_number(row["error_flag"]), _whole_number(row["error_sentence_id"])
    if flag not in ("0", "1"):
        raise GreenwhiteError(f"{place}: Error Flag must be 0 or 1, not {row['error_flag']!r}.")
    if flag == "0" and _is_missing(row["error_sentence_id"]):
        sentence = "-1"
    if sentence is None:
        raise GreenwhiteError(
            f"{place}: Error Sentence ID must be a whole number, not {row['error_sentence_id']!r}."
        )
    correction = row["corrected_sentence"]
    return Expected(flag, sentence, None if _is_missing(correction) else correction)


def _is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell.strip()) is not None


def _whole_number(cell: str) -> str | None:
    found = _WHOLE_NUMBER.fullmatch(cell.strip().replace("\N{MINUS SIGN}", "-"))
    return str(int(found[1])) if found else None
