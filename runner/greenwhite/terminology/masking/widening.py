"""Widens a mention over the words that would betray it: "type 2 ___", "___ multiforme"."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from greenwhite.terminology.masking.passage import Passage, key
from greenwhite.terminology.names.catalogue import Terminology
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, GERM_CATEGORIES
from greenwhite.terminology.names.rules import rule_table, split_cell
from greenwhite.terminology.names.titles import numbered_words
from greenwhite.terminology.names.words import GRAMMAR, HEADS, Role, role, tokens

_SHORTEST_BORROWED = 6
_CONDITIONS = frozenset({Role.DISEASE, Role.LESION})

_NUMBER = re.compile(r"g?(?:[0-5]|i{1,3}|iv|v)[a-d]?|[a-d]|one|two")
_TIGHT = re.compile(r"[^\S\r\n]*+(?:[-/\u2010-\u2013'\u2019]|\r?\n)?[^\S\r\n]*+")
_ASIDE = re.compile(r"\)?[,:]?\s?\s?[(\[]?")
_BRIDGES = frozenset({"with", "due", "without"})
_LONGEST_STEP = 3  # a word to swallow may lie beyond two others


class Neighbours(NamedTuple):
    """Keys that go with a mention when they stand straight before it, or straight after it."""

    before: frozenset[str]
    after: frozenset[str]


def neighbours_of(
    terminology: Terminology, code: str, synonyms: list[str]
) -> frozenset[Neighbours]:
    """What a label's own names, and those of its category and family, put beside a disease."""
    words = {key(word) for name in synonyms for word in tokens(name)[:-1]}
    own = frozenset(w for w in words if len(w) > 2 and role(w) in {Role.OTHER, Role.SITE})
    kin = _of_kin(terminology, code[:CATEGORY_LENGTH], terminology.family(code))
    # Kept apart, since joining the large sets for each admission would be slow.
    return frozenset({Neighbours(own | kin.before, kin.after), *modifiers(code)})


def modifiers(code: str = "") -> list[Neighbours]:
    """The seed's modifiers for one code or, with none, those that hold for any disease."""
    return [words for starts, words in _modifier_rows() if code.startswith(starts)]


def _of_kin(terminology: Terminology, category: str, family: str | None) -> Neighbours:
    first, second = _of_category(terminology, category), _of_family(terminology, family)
    evidence = _organisms(terminology)
    return Neighbours(
        (first.before | second.before) - evidence, (first.after | second.after) - evidence
    )


@lru_cache(maxsize=1 << 12)
def _of_category(terminology: Terminology, category: str) -> Neighbours:
    codes = [category]
    for code in codes:
        # Further down, titles add only sides and sites.
        if len(code) <= CATEGORY_LENGTH + 1:
            codes += terminology.children(code)
    names = [terminology.title(code) or "" for code in codes]
    names += (term for code in codes for term in terminology.inclusion_terms(code))
    return _beside_diseases(names)


@lru_cache(maxsize=1 << 12)
def _of_family(terminology: Terminology, family: str | None) -> Neighbours:
    codes = terminology.family_codes(family) if family else ()
    return _beside_diseases(name for code in codes for name in terminology.synonyms(code))


@lru_cache(maxsize=4)
def _organisms(terminology: Terminology) -> frozenset[str]:
    codes = (code for code in terminology.codes() if code.startswith(GERM_CATEGORIES))
    return frozenset(key(word) for code in codes for word in tokens(terminology.title(code) or ""))


def _beside_diseases(names: Iterable[str]) -> Neighbours:
    before: set[str] = set()
    after: set[str] = set()
    for phrase in {phrase for name in names for phrase in name.split(",")}:
        keys = list(map(key, tokens(phrase)))
        for at, word in enumerate(keys):
            if role(word) in _CONDITIONS:
                before.update(takewhile(_is_distinctive, reversed(keys[:at])))
                # Only a name's last word: the rest, such as "following", leads to something else.
                if at == len(keys) - 2 and _is_distinctive(keys[-1]):
                    after.add(keys[-1])
    return Neighbours(frozenset(before), frozenset(after))


def _is_distinctive(word: str) -> bool:
    return len(word) >= _SHORTEST_BORROWED and role(word) is Role.OTHER


@cache
def _modifier_rows() -> list[tuple[tuple[str, ...], Neighbours]]:
    def keys(cell: str) -> frozenset[str]:
        return frozenset(map(key, split_cell(cell)))

    rows = rule_table("disease_modifiers", "icd_codes", "before_mask", "after_mask")
    return [
        (split_cell(codes) or ("",), Neighbours(keys(before), keys(after)))
        for codes, before, after in rows
    ]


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
        before = keys[first - _LONGEST_STEP - 1 if first > _LONGEST_STEP else 0 : first]
        if not (telltale.isdisjoint(before) and _staging().isdisjoint(before)):
            first = _furthest(first, _steps_left(passage, first, telltale), lefts)
        if (after := keys[last + 1 : last + 1 + _LONGEST_STEP]) and (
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
    while at >= 0 and first - at <= _LONGEST_STEP:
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
    while at < len(keys) and at - last <= _LONGEST_STEP:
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
