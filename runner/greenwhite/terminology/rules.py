"""Reads the rule tables that a clinician can review."""

from collections.abc import Callable
from pathlib import Path

from greenwhite.files.bundle import rule_files
from greenwhite.files.text import parse_table, read_text

RULE_FILES = rule_files("terminology")


def rule_reader(files: dict[str, Path]) -> Callable[..., list[tuple[str, ...]]]:
    """Reads the files now and parses each when asked, so that scoring never opens one."""
    texts = {name: read_text(path) for name, path in files.items()}

    def rule_table(name: str, *columns: str) -> list[tuple[str, ...]]:
        rows = parse_table(texts[name], files[name], columns)
        return [tuple(row[column] for column in columns) for _, row in rows]

    return rule_table


rule_table = rule_reader(RULE_FILES)


def split_cell(cell: str) -> tuple[str, ...]:
    """The values of a cell, between bars or on lines of their own."""
    return tuple(value for part in cell.replace("\n", "|").split("|") if (value := part.strip()))
