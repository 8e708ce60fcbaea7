"""What orders of labs and of imaging share: their arguments, their words and their tables."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import JsonValue

from greenwhite.errors import GreenwhiteError
from greenwhite.evidence.kind import ToolError
from greenwhite.files.bundle import rule_files
from greenwhite.files.text import read_table

MOST_NAMES = 40
LONGEST_ORDER = 2000
# Of a name that a message repeats.
LONGEST_ECHO = 60

Words = tuple[str, ...]
T = TypeVar("T")

_COLUMNS = {
    "lab_tests": ("name", "fluids", "items", "also", "note"),
    "lab_panels": ("name", "fluids", "tests", "also", "note"),
    "lab_words": ("role", "means", "written"),
    "imaging_words": ("name", "modality", "regions", "also"),
    "other_orders": ("tool", "written", "advice"),
}
_SIGNS = str.maketrans({"β": " beta ", "α": " alpha ", "γ": " gamma ", "&": " and "})  # noqa: RUF001
_NAME_KEYS = ("name", "test", "panel", "lab", "exam", "study")
_DETAIL_KEYS = ("fluid", "specimen", "modality", "region", "body_part")


def written_names(value: JsonValue, argument: str) -> list[str]:
    """From a list, a string, or objects such as {"name": "sodium", "fluid": "urine"}."""
    entries = value if isinstance(value, list) else [value]
    if len(entries) > MOST_NAMES:
        raise ToolError(f'"{argument}" takes at most {MOST_NAMES} names.')
    names = [_written_name(entry, argument) for entry in entries if entry is not None]
    if sum(map(len, names)) > LONGEST_ORDER:
        raise ToolError(f'"{argument}" takes at most {LONGEST_ORDER} characters. Give names only.')
    return [name for name in names if words_of(name)]


def _written_name(entry: JsonValue, argument: str) -> str:
    if isinstance(entry, dict):
        texts = {key.lower(): text for key, text in entry.items() if isinstance(text, str)}
        names = [texts[key] for part in _NAME_KEYS for key in texts if part in key][:1]
        entry = " ".join([*(texts[key] for key in _DETAIL_KEYS if key in texts), *names]) or None
    if not isinstance(entry, str):
        raise ToolError(f'Each name in "{argument}" must be a string.')
    return entry.strip()


def words_of(text: str) -> Words:
    """The same for "Haemoglobin A1C levels" and "hemoglobin a-1c level"."""
    plain = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)
    return tuple(map(_plain, re.findall(r"[^\W\d_]+|\d+", plain)))


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    # A short word is an abbreviation, and each of its letters counts: HBs is not Hb.
    if len(word) < 4:
        return word
    return re.sub(r"[ao]e(?=..)", "e", re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", word)))


def values(cell: str) -> list[str]:
    return [value for part in re.split(r"[|\n]", cell) if (value := part.strip())]


class Phrases(Generic[T]):
    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {words_of(phrase): meaning for phrase, meaning in meanings.items()}
        self._longest = max(map(len, self._meanings), default=0)

    def __contains__(self, text: str) -> bool:
        return words_of(text) in self._meanings

    def scan(self, words: Words) -> Iterator[tuple[Words, T | None]]:
        """Each longest phrase with its meaning, and each other word with None."""
        while words:
            starts = (words[:length] for length in range(self._longest, 1, -1))
            phrase = next((start for start in starts if start in self._meanings), words[:1])
            yield phrase, self._meanings.get(phrase)
            words = words[len(phrase) :]


class Tables:
    """The rule tables, read whole. `digest` is the same however their files were saved."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = files
        self._rows = {name: read_table(files[name], _COLUMNS[name]) for name in _COLUMNS}
        cells = [[values(cell) for cell in row] for name in _COLUMNS for _, row in self.rows(name)]
        self.digest = hashlib.sha256(json.dumps(cells).encode()).hexdigest()
        self.others = Phrases(
            {
                phrase: (tool, advice)
                for _, (tool, written, advice) in self.rows("other_orders")
                for phrase in values(written)
            }
        )

    def rows(self, table: str) -> Iterator[tuple[str, Sequence[str]]]:
        """Each with its place, for an error to name."""
        for line, row in self._rows[table]:
            place = f"{self._files[table]}, line {line}"
            if "name" in _COLUMNS[table] and not words_of(row["name"]):
                raise GreenwhiteError(f"{place}: the name is empty.")
            yield place, [row[column] for column in _COLUMNS[table]]

    def advice(self, name: str, asked_of: str) -> str | None:
        """If `name` is nothing for the tool that it was asked of."""
        found = (meaning for _, meaning in self.others.scan(words_of(name)) if meaning)
        return next((advice for tool, advice in found if tool != asked_of), None)


def load_tables() -> Tables:
    files = rule_files("orders").items()
    return _tables(tuple((name, path, path.stat().st_mtime_ns) for name, path in files))


@lru_cache(maxsize=4)
def _tables(files: tuple[tuple[str, Path, int], ...]) -> Tables:
    return Tables({name: path for name, path, _saved in files})
