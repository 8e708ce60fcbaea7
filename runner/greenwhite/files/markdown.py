"""Markdown tables whose cells stay text."""

import re
from collections.abc import Iterable, Sequence

Cell = str | int | None


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    lines = [
        [*map(plain, headings)],
        ["---"] * len(headings),
        *([_cell(value) for value in row] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _cell(value: Cell) -> str:
    if value is None:
        return "-"
    if isinstance(value, int):
        return f"{value:,}"
    return plain(value)


def plain(text: str) -> str:
    # An underscore inside a word is not markup, and column names are full of them.
    return re.sub(r"[\\`*\[\]<>|&]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))
