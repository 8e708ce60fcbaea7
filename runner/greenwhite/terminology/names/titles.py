"""Finds the clinical names inside a coder's title.

"Acute embolism and thrombosis of left femoral vein, initial encounter" has the core "acute
embolism and thrombosis of left femoral vein", and fragments such as "femoral thrombosis".
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from greenwhite.terminology.names.rules import rule_table, split_cell
from greenwhite.terminology.names.words import GRAMMAR, HEADS, MODIFIERS, Role, role, stem, tokens

_PARENTHESES = re.compile(r"\([^()]*\)")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_ACRONYM = re.compile(r"[(\[]([A-Z][A-Za-z]?[A-Z][A-Z0-9-]*)[)\]]")
_CITES_A_CODE = re.compile(r"\b[A-Z]\d\d(\.|-[A-Z]\d\d)|\b(?:in|to|categor\w+) [A-Z]\d\d\b")
_LIST = re.compile(r",| and/or | and | or ")
_SIDE = re.compile(r"(?<=of|in) (?:left|right|unspecified)(?= )")
_EPONYM = re.compile(r"([A-Z]\w+'s?|[A-Z]\w+(?:-[A-Z]\w+)+) (?:disease|syndrome)")
# "Klinefelter syndrome karyotype 47, XXY"
_QUALIFIED_EPONYM = re.compile(r"[A-Z][\w'-]+ syndrome(?= )")
_SURNAMES = re.compile(r"[A-Z]\w{3,}(?:-[A-Z]\w{3,}){2,}(?= (?:disease|syndrome))")
_OF = re.compile(r" of ")

_LONGEST_PLAIN_TITLE = 5

Words = tuple[str, ...]


class TitleParts(NamedTuple):
    cores: tuple[str, ...]  # each means what the title means
    fragments: tuple[str, ...]  # each is broader than the title, or one side of it
    heads: tuple[str, ...]  # barer still: the "fracture" of "fracture of femur"
    companions: tuple[str, ...]  # the Y of "X with Y" and "X due to Y"
    acronyms: tuple[str, ...]


@lru_cache(maxsize=1 << 16)
def read_title(title: str) -> TitleParts:
    return _read(trim(title))


def trim(title: str) -> str:
    """A title without its side or a tail such as "initial encounter"."""
    return _SIDE.sub("", _coder_phrases("cut").sub("", title))


def is_coder_worded(title: str) -> bool:
    """True of "Chest pain, unspecified", but not of what a clinician writes, such as "Nausea"."""
    is_long = len(title.split()) > _LONGEST_PLAIN_TITLE
    return (
        is_long
        or any(mark in title for mark in ",([")
        or bool(_coder_phrases("mark").search(title))
    )


def is_a_list(title: str) -> bool:
    """Whether a title gathers several things, as "Cellulitis and acute lymphangitis" does."""
    return bool(_LIST.search(_without_coder_words(_PARENTHESES.sub("", title))))


@lru_cache(maxsize=1 << 16)
def _read(title: str) -> TitleParts:
    acronyms = tuple(found[1] for found in _ACRONYM.finditer(title) if _shortens_a_disease(found))
    title = _PARENTHESES.sub("", title)
    if _CITES_A_CODE.search(title):
        return TitleParts((), (), (), (), ())
    cores: list[str] = []
    fragments: list[str] = []
    heads: list[str] = []
    companions: list[str] = []
    for wording in map(_without_coder_words, _bracket_alternatives(title)):
        whole = _words(wording)
        if _can_be_whole_name(whole):
            cores.append(wording)
        lead, *rest = _coder_phrases("split").split(wording)
        for subjects, sites in map(_subjects_and_sites, _rewordings(lead)):
            fragments += _fragments(subjects, sites)
            heads += _heads(subjects, sites)
        for part in map(_subjects_and_sites, rest):
            # A cause that is no disease, such as a drug or an organism, is evidence.
            names = [*_fragments(*part), *_heads(*part)]
            companions += (name for name in names if _names_a_condition(_words(name)))
        if eponym := _EPONYM.fullmatch(wording):
            fragments.append(eponym[1])
        elif qualified := _QUALIFIED_EPONYM.match(wording):
            fragments.append(qualified[0])
        if surnames := _SURNAMES.match(wording):
            # Few people write all three names of "Rendu-Osler-Weber disease".
            fragments += map(" ".join, pairwise(surnames[0].split("-")))
        bare = _without_modifiers(whole)
        if _names_a_condition(bare) or [*map(_role, bare)] == [Role.LESION]:
            fragments.append(" ".join(bare))
    parts = (cores, fragments, heads, companions, acronyms)
    return TitleParts(*(tuple(dict.fromkeys(names)) for names in parts))


def _shortens_a_disease(acronym: re.Match[str]) -> bool:
    """True of "steatohepatitis (NASH)", but not of "intensive care (ICU) myopathy"."""
    before = tokens(acronym.string[: acronym.start()])[-len(acronym[1]) :]
    after = tokens(acronym.string[acronym.end() :])[:2]
    initials = {word[0].upper() for word in before if _role(word) in HEADS}
    last = {word[0].upper() for word in after if _role(word) in HEADS}
    return not initials.isdisjoint(acronym[1]) or (len(acronym[1]) > 3 and acronym[1][-1] in last)


def _bracket_alternatives(title: str) -> Iterator[str]:
    """Reads "mood [affective] disorder" as "mood disorder" and "affective disorder"."""
    yield _BRACKETS.sub("", title)
    for found in _BRACKETS.finditer(title):
        before = _BRACKETS.sub("", title[: found.start()]).split()
        after = _BRACKETS.sub("", title[found.end() :])
        inside = found[1]
        yield " ".join([*before[: -len(inside.split())], inside, after])
        if _names_a_condition(_words(inside)):
            yield inside
        elif inside.istitle() and not after.strip():
            yield from (f"{inside} disease", f"{inside}'s disease")


def _without_coder_words(title: str) -> str:
    title = _coder_phrases("drop").sub("", _coder_phrases("cut").sub("", title))
    segments = (
        " ".join(word for word in segment.split() if not _is_padding(word))
        for segment in title.split(",")
    )
    return ", ".join(filter(None, segments))


@lru_cache(maxsize=1 << 16)
def _is_padding(word: str) -> bool:
    return len(word) > 1 and _role(word.lower()) is Role.FILLER


def _rewordings(part: str) -> Iterator[str]:
    """Rewords "secondary malignant neoplasm" or "lower limb" before its first word is dropped."""
    yield part
    part = part.lower()
    for wording, others in _modified_wordings():
        if wording in part:
            yield from (part.replace(wording, other) for other in others)


@cache
def _modified_wordings() -> list[tuple[str, tuple[str, ...]]]:
    rows = rule_table("related_wordings", "wording", "also_written")
    return [
        (wording, split_cell(others))
        for wording, others in rows
        if " " in wording and _role(wording.split()[0]) in MODIFIERS
    ]


def _subjects_and_sites(part: str) -> tuple[list[Words], list[Words]]:
    subject, *places = _OF.split(part)
    subject, *afterthoughts = subject.split(",")
    # After a comma comes a site ("osteoarthritis, left knee") or another disease in a list.
    sites = [
        site
        for text in places + afterthoughts
        for listed in _LIST.split(text)
        if (site := _without_modifiers(_words(listed)))
    ]
    return _listed_subjects(subject), sites


def _fragments(subjects: list[Words], sites: list[Words]) -> Iterator[str]:
    candidates = [subject + site for subject, site in product(subjects, sites)] or [*subjects]
    candidates += (words for words in subjects if len(words) > 1)
    candidates += (site for site in sites if Role.DISEASE in map(_role, site))
    return (" ".join(words) for words in candidates if _names_a_condition(words))


def _heads(subjects: list[Words], sites: list[Words]) -> Iterator[str]:
    for words in subjects:
        head = next((word for word in reversed(words) if _role(word) in HEADS), None)
        if head is None:
            # "Female infertility" and "polycystic kidney" hold no word known to name a disease.
            is_distinctive = any(_role(word) is Role.OTHER and len(word) > 7 for word in words)
            if is_distinctive and not sites:
                yield " ".join(words)
        elif _role(head) is not Role.GENERIC:
            if _role(head) is Role.DISEASE:
                yield head
            nearby = [*words, *(word for site in sites for word in site)]
            yield from (f"{word} {head}" for word in nearby if _role(word) is Role.SITE)


def _listed_subjects(subject: str) -> list[Words]:
    """Reads "mitral and aortic stenosis" as "mitral stenosis" and "aortic stenosis"."""
    items = [words for item in _LIST.split(subject) if (words := _without_modifiers(_words(item)))]
    return [
        item if item is items[-1] or HEADS.intersection(map(_role, item)) else item + items[-1][-1:]
        for item in items
    ]


def _can_be_whole_name(words: Words) -> bool:
    roles = [*map(_role, words)]
    if len(words) == 1:
        return roles[0] in {Role.DISEASE, Role.LESION, Role.OTHER} and len(words[0]) > 2
    return not set(roles) <= {Role.PLACE, Role.SITE, Role.BARRIER}


def _names_a_condition(words: Words) -> bool:
    roles = set(map(_role, words))
    if Role.DISEASE in roles:
        return True
    return bool(roles & HEADS and roles & {Role.SITE, Role.OTHER}) or (
        len(words) > 1 and Role.LESION in roles and len(set(words)) > 1
    )


@lru_cache(maxsize=1 << 12)
def _words(text: str) -> Words:
    words = tokens(text)
    return tuple(
        word
        for index, word in enumerate(words)
        if _role(word) not in GRAMMAR or (word == "a" and index and " A" in text)
    )


@lru_cache(maxsize=1 << 12)
def _without_modifiers(words: Words) -> Words:
    """Also drops the number after a word such as "stage"."""
    return tuple(
        word
        for index, word in enumerate(words)
        if _role(word) not in MODIFIERS
        and not (len(word) <= 3 and index and words[index - 1] in numbered_words())
    )


@lru_cache(maxsize=1 << 16)
def _role(word: str) -> Role:
    return role(stem(word))


@cache
def numbered_words() -> frozenset[str]:
    """Words such as "stage", which a number follows."""
    rows = rule_table("coder_phrases", "phrase", "action")
    return frozenset(phrase for phrase, action in rows if action == "number")


@cache
def _coder_phrases(wanted: str) -> re.Pattern[str]:
    rows = rule_table("coder_phrases", "phrase", "action")
    phrases = sorted((phrase for phrase, action in rows if action == wanted), key=len, reverse=True)
    choice = "|".join(phrase.replace(" ", "[ -]") for phrase in phrases)
    shape = {"cut": r",? (?:{})\b.*", "split": r" (?:{}) "}.get(wanted, r"\b(?:{})\b")
    return re.compile(shape.format(choice), re.IGNORECASE)
