"""Reads the rule tables that a clinician can review."""

import hashlib
import json
from collections.abc import Collection

from greenwhite.files.bundle import SEED_DIR, rule_files
from greenwhite.files.text import parse_table, read_text


class RuleTables:
    """Reads a folder's tables now and parses each when asked, so that scoring never opens one.

    `notes` are the columns that only explain a row.
    """

    def __init__(self, group: str, notes: Collection[str]) -> None:
        self.files = rule_files(group)
        self._group = group
        self._notes = notes
        self.texts = {name: read_text(path) for name, path in self.files.items()}

    def table(self, name: str, *columns: str) -> list[tuple[str, ...]]:
        rows = parse_table(self.texts[name], self.files[name], columns)
        return [tuple(row[column] for column in columns) for _, row in rows]

    def contents(self) -> dict[str, list[dict[str, str]]]:
        """The filled cells of every table, which are the same however its file was saved."""
        return {name: self._cells(name) for name in self.files}

    def _cells(self, name: str) -> list[dict[str, str]]:
        bundled = read_text(SEED_DIR / self._group / f"{name}.csv").partition("\n")[0].split(",")
        first = next(column for column in bundled if column not in self._notes)
        return [
            {column: cell for column, cell in row.items() if cell and column not in self._notes}
            for _, row in parse_table(self.texts[name], self.files[name], [first])
        ]


RULES = RuleTables("terminology", notes={"diagnosis", "example", "kind", "meaning"})
rule_table = RULES.table


def split_cell(cell: str) -> tuple[str, ...]:
    """The values of a cell, between bars or on lines of their own."""
    return tuple(value for part in cell.replace("\n", "|").split("|") if (value := part.strip()))


def fingerprint_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
