"""Cuts a long result into pages without losing any of it."""

import json
from collections.abc import Iterator
from typing import Any

from greenwhite.evidence.kind import Item, Result, ToolError
from greenwhite.protocol import Observation

# The one field of an item that can outgrow a page.
_LONG_FIELDS = ("text", "results")


def page_of(result: Result, tool: str, number: int, size: int) -> Observation:
    pages: list[Any] = paginate(result.items, size)
    if not pages:
        return Observation(tool=tool, status="empty", source=result.source, message=result.if_empty)
    if number > len(pages):
        raise ToolError(f"There is no page {number}; the last one is {len(pages)}.")
    omissions = [result.left_out]
    if rest := [item for page in pages[number:] for item in page]:
        omissions.append(
            f"This is page {number} of {len(pages)}. Left out: {_describe(rest)}. "
            f'Repeat the action with the argument "page": {number + 1} for more.'
        )
    omitted = " ".join(filter(None, omissions)) or None
    message, data = result.message if number == 1 else None, pages[number - 1]
    return Observation(tool=tool, source=result.source, message=message, data=data, omitted=omitted)


def _describe(items: list[Item]) -> str:
    if "section" in items[0]:
        return f"text of {', '.join(dict.fromkeys(item['section'] for item in items))}"
    return f"{len(items)} later {'entry' if len(items) == 1 else 'entries'}"


def paginate(items: list[Item], size: int) -> list[list[Item]]:
    """Items stay whole and in order, unless one alone is longer than a page."""
    if _length(items) <= size:
        return [items] if items else []
    pages: list[list[Item]] = []
    for piece in (piece for item in items for piece in _pieces(item, size)):
        if not pages or _length([*pages[-1], piece]) > size:
            pages.append([])
        pages[-1].append(piece)
    return pages


def _length(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _pieces(item: Item, size: int) -> list[Item]:
    field = next((name for name in _LONG_FIELDS if name in item), None)
    if field is None or _length(item) <= size:
        return [item]
    room = max(size - _length({**item, field: "", "part": "00 of 00"}), size // 2)
    value = item[field]
    pieces = list(_cut_text(value, room)) if isinstance(value, str) else paginate(value, room)
    if len(pieces) == 1:
        return [item]
    return [
        {**item, field: piece, "part": f"{number} of {len(pieces)}"}
        for number, piece in enumerate(pieces, 1)
    ]


def _cut_text(text: str, size: int) -> Iterator[str]:
    while len(text) > size:
        breaks = (text.rfind(mark, size // 2, size) for mark in ("\n\n", "\n", " "))
        end = next((place + 1 for place in breaks if place > 0), size)
        yield text[:end]
        text = text[end:]
    yield text
