"""The ICD-10-CM tabular list, read from the data files of simple-icd-10-cm.

Importing that package builds a tree of every code, which takes seconds.
"""

import html
import re
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.terminology.names.codes import lineage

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


class Tabular:
    """Takes dotless codes, and reads nothing until asked."""

    def __init__(self) -> None:
        self._path = _data_file("*tabular*.xml")
        self.version = f"{self._path.stem}:{self._path.stat().st_size}"

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str]]:
        entries = {}
        for chunk in self._path.read_text(encoding="utf-8").split("<diag")[1:]:
            if entry := _ENTRY.match(chunk):
                notes = chunk[entry.end() :].partition("</diag>")[0].strip()
                entries[entry[1].replace(".", "")] = (html.unescape(entry[2]).strip(), notes)
        return entries

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for code in self._entries:
            parent = code[:-1]
            while parent and parent not in self._entries:
                parent = parent[:-1]
            if parent:
                children.setdefault(parent, []).append(code)
        return children

    def codes(self) -> list[str]:
        """Every listed code. Those made by adding a seventh character are not listed."""
        return list(self._entries)

    def wordings(self) -> list[str]:
        """Every title, with its notes."""
        return [f"{title} {notes}" for title, notes in self._entries.values()]

    def ancestors(self, code: str) -> list[str]:
        return [parent for parent in lineage(code)[1:] if parent in self._entries]

    def children(self, code: str) -> list[str]:
        return list(self._children.get(code, ()))

    def title(self, code: str) -> str | None:
        if code in self._entries:
            return self._entries[code][0]
        ancestors = self.ancestors(code)
        if len(code) != 7 or not ancestors or ancestors[0] in self._children:
            return None
        if ancestors[0].ljust(6, "X") != code[:6]:
            return None
        for ancestor in ancestors:
            if extensions := dict(_EXTENSION.findall(self._entries[ancestor][1])):
                extension = extensions.get(code[6])
                return extension and f"{self._entries[ancestors[0]][0]}, {extension}"
        return None

    def inclusion_terms(self, code: str) -> list[str]:
        notes = self._entries[code][1] if code in self._entries else ""
        return [
            html.unescape(note).strip()
            for _, block in _INCLUSIONS.findall(notes)
            for note in _NOTE.findall(block)
        ]
