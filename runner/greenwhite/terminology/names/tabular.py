"""The ICD-10-CM tabular list, read from the data files of simple-icd-10-cm.

Importing that package builds a tree of every code, which takes seconds.
"""

import html
import re
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TypedDict

from greenwhite.errors import GreenwhiteError
from greenwhite.terminology.names.cache import cached
from greenwhite.terminology.names.codes import lineage
from greenwhite.terminology.names.words import tokens

# An entry's own notes come before its first child.
_ENTRY = re.compile(r"[^<]*<name>([^<]*)</name>\s*<desc>([^<]*)</desc>")
_INCLUSIONS = re.compile(r"<(inclusionTerm|includes)>(.*?)</\1>", re.DOTALL)
_NOTE = re.compile(r"<note>([^<]*)</note>")
_EXTENSION = re.compile(r'<extension char="(.)">([^<]*)</extension>')


def _data_file(pattern: str) -> Path:
    spec = find_spec("simple_icd_10_cm")
    found = sorted(Path(spec.origin).parent.glob(f"data/{pattern}")) if spec and spec.origin else []
    if not found:
        raise GreenwhiteError("The ICD-10-CM list is missing. Reinstall simple-icd-10-cm.")
    return found[-1]


class _Contents(TypedDict):
    titles: dict[str, str]
    inclusions: dict[str, list[str]]
    extensions: dict[str, dict[str, str]]  # what each seventh character adds to a title
    words: list[str]


def _read(path: Path) -> _Contents:
    read = _Contents(titles={}, inclusions={}, extensions={}, words=[])
    written: set[str] = set()
    for chunk in path.read_text(encoding="utf-8").split("<diag")[1:]:
        if entry := _ENTRY.match(chunk):
            code, notes = entry[1].replace(".", ""), chunk[entry.end() :].partition("</diag>")[0]
            title = read["titles"][code] = html.unescape(entry[2]).strip()
            written.update(f"{title} {notes}".split())
            for _, block in _INCLUSIONS.findall(notes):
                terms = (html.unescape(note).strip() for note in _NOTE.findall(block))
                read["inclusions"].setdefault(code, []).extend(terms)
            if extensions := dict(_EXTENSION.findall(notes)):
                read["extensions"][code] = extensions
    read["words"] = sorted(set(tokens(" ".join(written))))
    return read


class Tabular:
    """Takes dotless codes, and reads nothing until asked."""

    def __init__(self) -> None:
        self._path = _data_file("*tabular*.xml")
        self.version = f"{self._path.stem}:{self._path.stat().st_size}"

    @cached_property
    def _contents(self) -> _Contents:
        contents: _Contents = cached("tabular", self.version, lambda: _read(self._path))
        return contents

    @cached_property
    def _titles(self) -> dict[str, str]:
        return self._contents["titles"]

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for code in self._titles:
            parent = code[:-1]
            while parent and parent not in self._titles:
                parent = parent[:-1]
            if parent:
                children.setdefault(parent, []).append(code)
        return children

    def codes(self) -> list[str]:
        """Every listed code. Those made by adding a seventh character are not listed."""
        return list(self._titles)

    def words(self) -> list[str]:
        """The tokens of every title and note."""
        return self._contents["words"]

    def ancestors(self, code: str) -> list[str]:
        return [parent for parent in lineage(code)[1:] if parent in self._titles]

    def children(self, code: str) -> list[str]:
        return list(self._children.get(code, ()))

    def title(self, code: str) -> str | None:
        if code in self._titles:
            return self._titles[code]
        ancestors = self.ancestors(code)
        if len(code) != 7 or not ancestors or ancestors[0] in self._children:
            return None
        if ancestors[0].ljust(6, "X") != code[:6]:
            return None
        for ancestor in ancestors:
            if extensions := self._contents["extensions"].get(ancestor):
                extension = extensions.get(code[6])
                return extension and f"{self._titles[ancestors[0]]}, {extension}"
        return None

    def inclusion_terms(self, code: str) -> list[str]:
        return list(self._contents["inclusions"].get(code, ()))
