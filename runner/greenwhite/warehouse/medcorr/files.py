"""Finds a note file's columns and hands over its cells. What they mean is decided in SQL."""

import os
import re
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import column_key, parse_table

_NOTE = ("Text ID", "Text", "Sentences")
_LABEL = ("Error Flag", "Error Sentence ID", "Corrected Sentence")
_OPTIONAL = ("Error Sentence", "Error Type")


def named_files() -> list[Path]:
    """GREENWHITE_MEDCORR's files: one, a folder of them, or a list written like PATH."""
    named = os.environ.get("GREENWHITE_MEDCORR", "")
    entries = [named] if Path(named).exists() else named.split(os.pathsep)
    files = []
    for place in (Path(entry).expanduser() for entry in entries if entry):
        files += sorted(place.glob("*.csv")) if place.is_dir() else [place]
    if not files:
        raise GreenwhiteError("GREENWHITE_MEDCORR names no CSV file.")
    if len({file.name for file in files}) < len(files):
        raise GreenwhiteError("GREENWHITE_MEDCORR names two files of the same name.")
    return files


def read_cells(text: str, path: Path) -> list[dict[str, str | int]]:
    """Each row's known columns, and the line on which it ends."""
    # The header is found by this column, however it is spelled: R writes "Text.ID".
    id_heading = re.search(r"(?i)\btext[ _.-]*id\b", text)
    if not id_heading:
        raise GreenwhiteError(f"{path} has no column Text ID.")
    rows = parse_table(text, path, [column_key(id_heading[0])])
    if not rows:
        raise GreenwhiteError(f"{path} holds no notes.")
    known = {_letters(heading): heading for heading in (*_NOTE, *_LABEL, *_OPTIONAL)}
    headings = {key: known[_letters(key)] for key in rows[0][1] if _letters(key) in known}
    present = list(headings.values())
    needed = _NOTE if set(present) <= set(_NOTE) else _NOTE + _LABEL
    if missing := [heading for heading in needed if heading not in present]:
        raise GreenwhiteError(f"{path} has no column {', '.join(missing)}.")
    if twice := [heading for heading in present if present.count(heading) > 1]:
        raise GreenwhiteError(f"{path} has two columns named {twice[0]}.")
    names = {key: column_key(heading) for key, heading in headings.items()}
    # Asking for every column refuses two of the very same spelling as well.
    return [
        {"line": line, **{name: cells[key] for key, name in names.items()}}
        for line, cells in parse_table(text, path, list(names))
    ]


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())
