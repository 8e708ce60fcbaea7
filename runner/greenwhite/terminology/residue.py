"""Widens a mention over the qualifiers that would betray it, as in "type 2 ___"."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from greenwhite.terminology.neighbours import Neighbours
from greenwhite.terminology.passage import Passage, key
from greenwhite.terminology.titles import numbered_words
from greenwhite.terminology.words import GRAMMAR, HEADS, role

_NUMBER = re.compile(r"g?(?:[0-5]|i{1,3}|iv|v)[a-d]?|[a-d]|one|two")
_TIGHT = re.compile(r"[^\S\r\n]*+(?:[-/\u2010-\u2013'\u2019]|\r?\n)?[^\S\r\n]*+")
_ASIDE = re.compile(r"\)?[,:]?\s?\s?[(\[]?")
_BRIDGES = frozenset({"with", "due", "without"})
_REACH = 3  # a word to swallow may lie beyond two others


class _Step(NamedTuple):
    """A word that a widening has reached. What it swallows next depends on nothing else."""

    at: int
    is_sure: bool = True  # if not, the word goes only with a sure one beyond it
    in_doubt: bool = False


_Ends = dict[_Step, int | None]


def widen(
    passage: Passage,
    matches: Iterable[tuple[int, int]],
    telltale: frozenset[str],
    neighbours: Collection[Neighbours],
) -> Iterator[tuple[int, int]]:
    """`telltale` holds the keys to swallow. A stage or type goes whatever it holds.

    `neighbours` are swallowed only straight beside the mention, as in "lactic ___".
    """
    keys = passage.keys
    opened: _Ends = {}
    closed: _Ends = {}
    lefts: _Ends = {}
    rights: _Ends = {}
    for first, last in matches:
        # Most mentions have nothing to swallow within reach.
        if first and _opens(passage, first - 1, neighbours):
            opening = takewhile(lambda at: _opens(passage, at, neighbours), reversed(range(first)))
            first = _furthest(first, map(_Step, opening), opened)
        if last + 1 < len(keys) and _closes(passage, last + 1, neighbours):
            rest = range(last + 1, len(keys))
            closing = takewhile(lambda at: _closes(passage, at, neighbours), rest)
            last = _furthest(last, map(_Step, closing), closed)
        before = keys[first - _REACH - 1 if first > _REACH else 0 : first]
        if not (telltale.isdisjoint(before) and _staging().isdisjoint(before)):
            first = _furthest(first, _steps_left(passage, first, telltale), lefts)
        if (after := keys[last + 1 : last + 1 + _REACH]) and (
            _NUMBER.fullmatch(passage.tokens[last + 1])
            or "s" in after
            or not (telltale.isdisjoint(after) and _staging().isdisjoint(after))
        ):
            last = _furthest(last, _steps_right(passage, last, telltale), rights)
        yield first, last


def _furthest(start: int, steps: Iterable[_Step], ends: _Ends) -> int:
    """The last sure step. `ends` spares each mention in a long run from walking all of it."""
    path = []
    end = None
    for step in steps:
        if step in ends:
            end = ends[step]
            break
        path.append(step)
    for step in reversed(path):
        end = ends[step] = step.at if end is None and step.is_sure else end
    return start if end is None else end


def _opens(passage: Passage, at: int, neighbours: Collection[Neighbours]) -> bool:
    word = passage.keys[at]
    for before, _ in neighbours:
        if word in before:
            return _TIGHT.fullmatch(passage.gap_after(at)) is not None
    return False


def _closes(passage: Passage, at: int, neighbours: Collection[Neighbours]) -> bool:
    word = passage.keys[at]
    for _, after in neighbours:
        if word in after:
            gap = passage.gap_after(at - 1)
            # On a new line, a capital opens the next item of a list.
            is_wrap = gap.isspace() and passage.written(at, at).islower()
            return gap in {" ", "-"} or (is_wrap and _TIGHT.fullmatch(gap) is not None)
    return False


def _steps_left(passage: Passage, first: int, telltale: frozenset[str]) -> Iterator[_Step]:
    keys = passage.keys
    numbered = numbered_words()
    at = first - 1
    while at >= 0 and first - at <= _REACH:
        is_numbered = at > 0 and keys[at - 1] in numbered and _has_a_number(passage, at - 1)
        swallow = is_numbered or keys[at] in telltale or keys[at] in _glued_stages()
        if not swallow and (keys[at] == "to" or role(keys[at]) not in GRAMMAR):
            break
        gap = passage.gap_after(at)
        if gap != " " and (not _TIGHT.fullmatch(gap) or role(keys[at]) in HEADS):
            break
        if swallow:
            first = at = at - is_numbered
            yield _Step(first)
        at -= 1


def _steps_right(passage: Passage, last: int, telltale: frozenset[str]) -> Iterator[_Step]:
    keys = passage.keys
    # After a comma or a line break, a qualifier may belong to the next item of a list.
    in_doubt = False
    at = last + 1
    while at < len(keys) and at - last <= _REACH:
        word = keys[at]
        is_numbered = word in numbered_words() and _has_a_number(passage, at)
        is_bare_number = at == last + 1 and len(word) <= 3 and _is_bare_stage(passage, at)
        swallow = is_numbered or is_bare_number or word in telltale or word in _glued_stages()
        if not (swallow or word in _BRIDGES or role(word) in GRAMMAR):
            break
        if (gap := passage.gap_after(at - 1)) != " ":
            if word == "s" and gap in "'\u2019":
                swallow = True
            elif not (_TIGHT.fullmatch(gap) or _ASIDE.fullmatch(gap)) or gap.count("\n") > 1:
                break
            elif gap.strip(" -"):
                if role(word) in HEADS:
                    break
                in_doubt = True
        if swallow:
            last = at = at + is_numbered
            following = keys[at + 1] if at + 1 < len(keys) else ""
            # "Secondary to" opens a cause, and ", type 2 diabetes" is the next problem.
            leads_on = following == "to" if not is_numbered else role(following) in HEADS
            stays = (is_numbered or not in_doubt) and not leads_on
            yield _Step(last, stays or passage.ends_a_phrase(at), in_doubt)
        else:
            in_doubt = True
        at += 1


def _has_a_number(passage: Passage, at: int) -> bool:
    return (
        at + 1 < len(passage.keys)
        and _NUMBER.fullmatch(passage.tokens[at + 1]) is not None
        and _TIGHT.fullmatch(passage.gap_after(at)) is not None
    )


def _is_bare_stage(passage: Passage, at: int) -> bool:
    """True of "CKD 3," and "DM II", but not of "pneumonia 3 weeks ago" or "AKI 2/2 sepsis"."""
    token = passage.tokens[at]
    if not _NUMBER.fullmatch(token) or passage.gap_after(at - 1) not in {" ", "-"}:
        return False
    if token in {"ii", "iii", "3a", "3b"}:
        return True
    following = passage.gap_after(at)
    is_last = at == len(passage.keys) - 1
    return (len(token) > 1 or token.isdigit()) and (
        is_last or following.startswith((", ", ". ", ".\n", "\n", "\r", ";", ")", " ("))
    )


@cache
def _glued_stages() -> frozenset[str]:
    """Tokens such as "type2" and "stageIII"."""
    numbers = ("1", "2", "3", "3a", "3b", "4", "5", "i", "ii", "iii", "iv")
    return frozenset(key(word + number) for word in numbered_words() for number in numbers)


@cache
def _staging() -> frozenset[str]:
    return numbered_words() | _glued_stages()
