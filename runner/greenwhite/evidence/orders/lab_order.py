"""Reads a whole order, where one string may hold several names and remarks, and prices it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from greenwhite.evidence.kind import ToolError
from greenwhite.evidence.orders.lab_names import BLOOD, LabNames, Test
from greenwhite.evidence.orders.wording import MOST_NAMES, Words

DEFAULT, DEFAULT_PANEL = "default", "default_panel"

_PURPOSE = r"\b(?:to|for|given|if|r/o|rule out)\b"
_BREAK = re.compile(rf"({_PURPOSE}|\bw/|\b(?:and|with|plus|or)\b|\s-\s|[,;:/&+|\n()\[\]])", re.I)
# The most pieces of one name, as in "Cholesterol, LDL, Calculated".
_LONGEST_SPAN = 5


class _Piece(NamedTuple):
    start: int
    end: int
    is_bracketed: bool
    is_purpose: bool


@dataclass
class Order:
    """`unknown` has each name that no table knows, with the whole string that it came in."""

    written: Sequence[str]
    tests: list[Test] = field(default_factory=list)
    unknown: dict[str, str] = field(default_factory=dict)
    advice: dict[str, str] = field(default_factory=dict)


# Each step reads the earlier orders again, to know what has been paid for.
@lru_cache(maxsize=1024)
def read_order(written: tuple[str, ...], names: LabNames) -> Order:
    order = Order(written)
    for text in written:
        read = list(_read(text, names))
        advice = {n: names.tables.advice(n, "order_labs") for n, tests in read if not tests}
        order.tests += [test for _, tests in read for test in tests]
        order.advice |= {name: said for name, said in advice.items() if said}
        unknown = [name for name, said in advice.items() if not said]
        order.unknown |= dict.fromkeys([text] if len(unknown) == len(read) else unknown, text)
    order.tests = list(dict.fromkeys(order.tests))
    if len(order.tests) + len(order.unknown) + len(order.advice) > MOST_NAMES:
        raise ToolError(f'"tests" takes at most {MOST_NAMES} names.')
    return order


def unpaid(order: Order, earlier: Sequence[Order], names: LabNames) -> list[Test | None]:
    """What no earlier order, and no panel of this one, includes. None is an unknown name, which
    is charged since the chart may know it."""
    paid = {part for one in earlier for test in one.tests for part in test.parts}
    due: list[Test | None] = []
    for test in sorted(order.tests, key=lambda test: -len(test.parts)):
        if not paid.issuperset(test.parts):
            due.append(test)
            paid.update(test.parts)
    return due + [None] * len(_unknown([order], names) - _unknown(earlier, names))


def price_of(test: Test | None, prices: Mapping[str, int]) -> int:
    default = prices.get(DEFAULT, 1)
    if test is None:
        return default
    usual = prices.get(DEFAULT_PANEL, default) if test.entry.members else default
    return prices.get(test.entry.name, usual)


def _unknown(orders: Sequence[Order], names: LabNames) -> set[Words]:
    return {names.words(name) for order in orders for name in order.unknown}


def _read(text: str, names: LabNames) -> Iterator[tuple[str, list[Test]]]:
    """Each name in the text, with its tests if it is known."""
    if (tests := names.find(text)) and not _is_list(text, names):
        yield text, tests
        return
    spans, usual, shared = list(_spans(text, names)), None, list[str]()
    for at, (piece, name) in enumerate(spans):
        words = names.words(name)
        if at == 0:
            # "CSF glucose and protein", "urine: sodium, creatinine".
            usual = next((word for word in words if word in names.fluids - {BLOOD}), None)
        if names.fluids.issuperset(words) and at < len(spans) - 1:
            # "Serum and urine osmolality". And "urine and blood cultures" orders no urinalysis.
            shared += words
            continue
        tests = names.find(name, usual) or _word_by_word(name, names)
        tests += [test.entry.taken_in(fluid) for test in tests for fluid in shared]
        shared = []
        is_remark = at > 0 and (piece.is_purpose or (piece.is_bracketed and not tests))
        if not is_remark:
            yield name, tests


def _spans(text: str, names: LabNames) -> Iterator[tuple[_Piece, str]]:
    """The longest runs of pieces that are one name, each with its first piece."""
    pieces, at = _pieces(text, names), 0
    while at < len(pieces):
        for end in range(min(at + _LONGEST_SPAN, len(pieces)), at, -1):
            name = text[pieces[at].start : pieces[end - 1].end].strip()
            if (names.find(name) and not _is_list(name, names)) or name in names.tables.others:
                break
        yield pieces[at], name
        at = end


def _is_list(text: str, names: LabNames) -> bool:
    """As "UA, Cr" is, though together they spell UACR. "CMV, IgG" and "Sodium, Urine" are not."""
    parts = re.split(r"[,;\n]", text)
    modifiers = names.qualifiers | names.fluids
    return len(parts) > 1 and all(
        names.find(part) and not modifiers.issuperset(names.words(part)) for part in parts
    )


def _pieces(text: str, names: LabNames) -> list[_Piece]:
    pieces: list[_Piece] = []
    start, is_bracketed, is_purpose = 0, False, False
    parts = _BREAK.split(text)
    for part, mark in zip(parts[::2], [*parts[1::2], ""], strict=True):
        end, words = start + len(part), names.words(part)
        is_qualifier = all(word in names.qualifiers or word.isdigit() for word in words)
        if words and pieces and is_qualifier and (is_bracketed or not names.find(part)):
            pieces[-1] = pieces[-1]._replace(end=end + (mark == ")"))
        elif words:
            pieces.append(_Piece(start, end, is_bracketed, is_purpose))
        start = end + len(mark)
        is_bracketed = mark == "(" or (is_bracketed and mark != ")")
        goes_on = is_purpose and mark not in (",", ";", "\n", ")")
        is_purpose = goes_on or bool(re.fullmatch(_PURPOSE, mark, re.I))
    return pieces


def _word_by_word(name: str, names: LabNames) -> list[Test]:
    """As in "CBC BMP lipase"."""
    if not (names.qualifiers | names.fluids).isdisjoint(names.words(name)):
        return []
    found = [names.find(word) for word in name.split()]
    return [test for tests in found for test in tests] if all(found) else []
