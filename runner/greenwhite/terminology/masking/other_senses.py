"""Spares words that look like a mention but mean something else.

The sign may be the words around them ("98% RA"), an abbreviation's case ("as" is not AS), or a
site that is not the label's (a pericardial effusion is not a pleural one).
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from greenwhite.terminology.masking.passage import Passage
from greenwhite.terminology.names.clinical_names import Kind, Name
from greenwhite.terminology.names.rules import rule_table, split_cell
from greenwhite.terminology.names.words import MODIFIERS, SAYING_NOTHING, Role, role, stem, tokens

ANY_NAME = "<name>"
ANY_ABBREVIATION = "<abbreviation>"

_CONTEXT_CHARACTERS = 48
# A line that goes on in lower case was wrapped. Any other may be the next item of a list.
_WRAP = re.compile(r"(?:\n|\r\n)[ \t]*(?=[a-z])")
_SPACES = re.compile(r"  +")

_Patterns = tuple[re.Pattern[str] | None, re.Pattern[str] | None]

_NEARBY_CHARACTERS = 30
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LAB_VALUE = re.compile(r"-\d+\.\d|-\d\d+\b(?!/)")
_COURTESY_TITLE = re.compile(r"(?:Mr|Ms|Dr)\b|(?:MR|MS|DR|mr|ms|dr)\.? +(?:___|[A-Z]{2})")
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.:;!?]\s|\n|\bDEAR)\s*\Z")

Regions = frozenset[str]

ANYWHERE: Regions = frozenset({"anywhere"})

_SITE_WORDS = 6
_LOCATING = frozenset({"of", "in", "within", "involving"})
_PASSED_OVER = MODIFIERS | {Role.SITE, Role.CONJUNCTION}


class Contexts:
    def __init__(self, modes: set[str]) -> None:
        self._sources: dict[str, list[tuple[str, str]]] = {}
        self._compiled: dict[tuple[str, ...], _Patterns] = {}
        rows = rule_table("innocent_contexts", "words", "preceded_by", "followed_by", "mode")
        for words, before, after, mode in rows:
            if mode in modes:
                for word in split_cell(words):
                    self._sources.setdefault(word, []).append((before, after))

    def spare(self, passage: Passage, first: int, last: int, *classes: str) -> bool:
        """Whether these words, or any of the `classes` they belong to, mean something else here."""
        words = " ".join(passage.tokens[first : last + 1])
        subjects = (*classes, words) if words in self._sources else classes
        before, after = self._compiled.get(subjects) or self._compile(subjects)
        text = passage.text
        start, end = passage.edges[2 * first], passage.edges[2 * last + 1]
        if after and after.match(_unwrapped(text[end : end + _CONTEXT_CHARACTERS])):
            return True
        if not before:
            return False
        # The name's first letter is taken along, since it tells whether the line was wrapped.
        return (
            before.search(_unwrapped(text[max(0, start - _CONTEXT_CHARACTERS) : start + 1])[:-1])
            is not None
        )

    def _compile(self, subjects: tuple[str, ...]) -> _Patterns:
        rows = [row for subject in (ANY_NAME, *subjects) for row in self._sources.get(subject, ())]
        before = "|".join(f"(?:{pattern})" for pattern, _ in rows if pattern)
        after = "|".join(f"(?:{pattern})" for _, pattern in rows if pattern)
        patterns = self._compiled[subjects] = (
            re.compile(rf"(?:{before})\Z", re.IGNORECASE) if before else None,
            re.compile(after, re.IGNORECASE) if after else None,
        )
        return patterns


@cache
def innocent_contexts(is_blind: bool) -> Contexts:
    """Without a label to vouch for the disease, more contexts count as innocent."""
    return Contexts({"any", "blind"} if is_blind else {"any"})


def _unwrapped(text: str) -> str:
    if "\n" in text:
        text = _WRAP.sub(" ", text)
    return _SPACES.sub(" ", text) if "  " in text else text


def is_abbreviation_here(
    name: Name, passage: Passage, first: int, last: int, contexts: Contexts
) -> bool:
    written = passage.written(first, last)
    if first != last and passage.crosses_sentences(first, last):
        return False
    if not written.isalnum():
        written = _NOT_ALPHANUMERIC.sub("", written)
    listed = name.text if name.text.isalnum() else _NOT_ALPHANUMERIC.sub("", name.text)
    # Run together, "T-ALL" is "tall".
    run_together = first == last and listed != name.text and name.text.isupper()
    if (run_together or name.kind is Kind.CASED_ABBREVIATION) and not (
        written.startswith(listed) or (len(listed) > 3 and written.startswith(listed.upper()))
    ):
        return False
    # "PEs" is a plural; "pes" and "PES" are other words.
    if (
        len(listed) <= 2
        and written[len(listed) :].lower() == "s"
        and written != f"{listed.upper()}s"
    ):
        return False
    # "MDs" is the plural of MD, not MDS.
    if len(listed) == 3 and listed.isupper() and listed[2] == "S" and written == f"{listed[:2]}s":
        return False
    if contexts.spare(passage, first, last, ANY_ABBREVIATION):
        return False
    return first != last or len(written) > 3 or not _is_ordinary_short_word(passage, first)


def _is_ordinary_short_word(passage: Passage, position: int) -> bool:
    text = passage.text
    start, end = passage.span(position, position)
    if _LAB_VALUE.match(text, end):
        return True
    if _COURTESY_TITLE.match(text, start):
        opens = _OPENS_A_SENTENCE.search(text[max(0, start - _NEARBY_CHARACTERS) : start])
        return not text[start:end].isupper() or (bool(opens) and text[end] == ".")
    is_grammar = role(passage.keys[position]) in SAYING_NOTHING
    return is_grammar and _is_in_upper_case_prose(passage, position)


def _is_in_upper_case_prose(passage: Passage, position: int) -> bool:
    """True of "READ AS NORMAL", but not of "SEVERE AS SEEN ON ECHO" or "AS WITH SYNCOPE"."""
    if passage.ends_a_phrase(position):
        return False
    keys = passage.keys
    if position and role(keys[position - 1]) in MODIFIERS:
        return False
    start, _ = passage.span(position, position)
    if not passage.text[start : start + _NEARBY_CHARACTERS // 2].isupper():
        return False
    return keys[position + 1] not in {"and", "with", "s", "in", "is", "on"}


def regions_of(code: str, title: str, names: Iterable[str]) -> Regions:
    """Where a label's lesion may lie. Its other names can add to a site, but not supply one."""
    listed = {region for region, codes in _regions_by_code().items() if code.startswith(codes)}
    own = listed | _regions_in(title)
    return frozenset(own.union(*map(_regions_in, names))) if own else ANYWHERE


def lies_elsewhere(passage: Passage, first: int, last: int, regions: Regions) -> bool:
    """Whether a name without a site stands beside sites, none of which could be the label's."""
    keys, known = passage.keys, _regions()
    if keys[last] not in _local_lesions() or regions >= ANYWHERE:
        return False
    if not known.keys().isdisjoint(keys[first : last + 1]):
        return False
    beside = [*_words_before(passage, first), *_words_after(passage, last)]
    sites = [known[word] for word in beside if word in known]
    return bool(sites) and all(map(regions.isdisjoint, sites))


def _words_before(passage: Passage, first: int) -> Iterator[str]:
    for at in range(first - 1, max(-1, first - 1 - _SITE_WORDS), -1):
        word, gap = passage.keys[at], passage.gap_after(at)
        # "Pain in the knee and fracture" does not say where the fracture is.
        if at == first - 1 and (role(word) is Role.CONJUNCTION or not _is_tight(passage, at)):
            return
        if gap.strip().strip("-/,") or not _describes(word):
            return
        yield word


def _words_after(passage: Passage, last: int) -> Iterator[str]:
    keys = passage.keys
    if passage.ends_a_phrase(last) or keys[last + 1] not in _LOCATING:
        return
    for at in range(last + 2, min(len(keys), last + 2 + _SITE_WORDS)):
        if passage.gap_after(at - 1).strip().strip("-/,"):
            return
        if not (_describes(keys[at]) or role(keys[at]) is Role.FILLER):
            return
        yield keys[at]


def _is_tight(passage: Passage, at: int) -> bool:
    gap = passage.gap_after(at)
    is_wrap = gap.isspace() and gap.count("\n") <= 1 and passage.written(at + 1, at + 1).islower()
    return gap in {" ", "-"} or is_wrap


def _describes(word: str) -> bool:
    return word in _regions() or role(word) in _PASSED_OVER


def _regions_in(text: str) -> set[str]:
    known = _regions()
    regions = {region for word in tokens(text) for region in known.get(stem(word), ())}
    return regions - _regions_by_code().keys()


@cache
def _regions() -> dict[str, set[str]]:
    regions: dict[str, set[str]] = {}
    for region, words in rule_table("body_regions", "region", "words"):
        for word in split_cell(words):
            regions.setdefault(stem(word), set()).add(region)
    return regions


@cache
def _regions_by_code() -> dict[str, tuple[str, ...]]:
    """The regions that a label has by its code, and never by its words."""
    rows = rule_table("body_regions", "region", "icd_codes")
    return {region: split_cell(codes) for region, codes in rows if codes}


@cache
def _local_lesions() -> frozenset[str]:
    return frozenset(stem(word) for (word,) in rule_table("local_lesions", "word"))
