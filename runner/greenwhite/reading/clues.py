"""Turns quotes into a file for `build --names`."""

import csv
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from greenwhite.episode import Label
from greenwhite.files.text import as_cell
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.reading.question import folded
from greenwhite.terminology import Role, dotted, normalise, role
from greenwhite.terminology.names.clinical_names import name_rows
from greenwhite.terminology.names.rules import split_cell
from greenwhite.warehouse.build_settings import settings_of_last_build

# The masker finds no name across a mask or a sentence's end, and a bar would split the cell.
_BREAK = re.compile(r"_{3,}|[|;]|(?<=\w{3})[.!?] ")
# From a letter or digit to one, so that no cell starts as a formula does.
_WORDS = re.compile(r"[^\W_](?:.*[^\W_])?")
_LONGEST_CLUE = 200


class NamesFile:
    """A build takes one such file, so this one starts with the rows of the one `in_use`."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.readings
        self.in_use = settings_of_last_build(workspace, "labels").names
        self._kept = [row for _, row in name_rows(self.in_use)] if self.in_use else []
        self._known = {key for row in self._kept for key in _keys(row)}
        self.added: list[dict[str, str]] = []

    def add(self, label: Label, quotes: Sequence[str]) -> None:
        own = {"icd_code": dotted(label.icd_code), "diagnosis": as_cell(label.title or "")}
        pieces = (_WORDS.search(piece) for quote in quotes for piece in _BREAK.split(quote))
        for row in (own | {"clues": words[0]} for words in pieces if words and _can_name(words[0])):
            if not _keys(row) <= self._known:
                self._known |= _keys(row)
                self.added.append(row)

    def write(self) -> Path | None:
        """It is named for its rows, so that no file is replaced that is in use or was edited."""
        if not self.added:
            return None
        rows = [*self._kept, *self.added]
        digest = hashlib.sha256(repr((self.in_use, rows)).encode()).hexdigest()
        path = self._folder / f"names-{digest[:8]}.csv"
        if not path.exists():
            with replacing(path) as stream:
                stream.write("\ufeff")  # or Excel would garble accents
                writer = csv.DictWriter(stream, list(self.added[0] | rows[0]))
                writer.writeheader()
                writer.writerows(rows)
        return path


def _keys(row: dict[str, str]) -> set[tuple[str, str]]:
    label = dotted(row["icd_code"]) or folded(row.get("diagnosis", ""))
    return {(label, folded(clue)) for clue in split_cell(row.get("clues", ""))}


def _can_name(text: str) -> bool:
    """Of "acute ___ of the liver", the piece "acute" would be masked all over the chart."""
    words = (word for word in normalise(text) if any(map(str.isalpha, word)))
    is_telling = any(role(word) not in {Role.GENERIC, Role.QUALIFIER} for word in words)
    return is_telling and len(text) <= _LONGEST_CLUE
