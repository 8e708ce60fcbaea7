"""The ways to write a name: joined, split, reworded, or with a stage glued on.

Each form has an anchor, its least ordinary word, by which the index looks it up.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from greenwhite.terminology.masking.passage import key
from greenwhite.terminology.names.codes import is_code
from greenwhite.terminology.names.rules import rule_table, split_cell
from greenwhite.terminology.names.words import (
    Role,
    content_stems,
    normalise,
    prefixes,
    role,
    tokens,
)

Stems = tuple[str, ...]
_Rewording = tuple[Stems, list[Stems], bool]

_LONGEST_NAME = 9
_GLUED = ("s", "1", "2", "3", "3a", "3b", "4", "5", "ii", "iii", "iv")

_AFTER_SURNAMES = ("disease", "syndrome")

_SHORT_WORD_IN_S = re.compile(r"[A-Za-z]{2,5}(?:'?s|s')")
_ANCHOR_ORDER = (Role.DISEASE, Role.LESION, Role.OTHER, Role.GENERIC, Role.SITE, Role.QUALIFIER)
_RANK = {kind: rank for rank, kind in enumerate(_ANCHOR_ORDER)}


def _name_forms(text: str) -> tuple[Stems, ...]:
    words = tokens(text)
    forms = [content_stems(words), content_stems(_split_prefixes(words))]
    if "-" in text or "." in text or not prefixes().isdisjoint(words):
        forms += [normalise(text), normalise(text.replace("-", ""))]
    if len(words) == 2 and len(forms[0]) == 2 and len("".join(words)) > 6:
        forms.append((key("".join(words)),))
    forms += [*_joined(words), *_shortened(forms[0])]
    forms = [form for form in dict.fromkeys(forms) if 0 < len(form) <= _LONGEST_NAME]
    # Twice, so that "malignant neoplasm" becomes "cancer" and then "carcinoma".
    reworded = [new for form in forms for new in _reworded(form)]
    again = [new for form in reworded if len(form) < len(forms[0]) for new in _reworded(form)]
    return tuple(dict.fromkeys(forms + reworded + again))


def _joined(words: list[str]) -> Iterator[Stems]:
    """ "Postpolio myelitic syndrome" may be written with its first two words as one."""
    for at, word in enumerate(words[:-1] if len(words) > 2 else ()):
        if len(word) > 3 and word.endswith("o"):
            yield content_stems([*words[:at], word + words[at + 1], *words[at + 2 :]])


def _shortened(form: Stems) -> Iterator[Stems]:
    """One surname of several, or an enzyme without its substrate, still names the disease."""
    if len(form) < 3:
        return
    *others, head = form
    if head in _AFTER_SURNAMES and all(role(word) is Role.OTHER for word in others):
        yield from ((word, head) for word in others if len(word) > 3)
    elif head == "deficiency":
        yield from ((word, head) for word in others if word.endswith("ase") and len(word) > 7)


def abbreviation_forms(text: str) -> list[list[str]]:
    words = tokens(text)
    joined = "".join(words)
    if not joined:
        return []
    forms = [words, [joined]]
    if joined[-1].isalpha():
        forms += ([joined + ending] for ending in _GLUED)
    return forms


def _split_prefixes(words: list[str]) -> list[str]:
    return [piece for word in words for piece in _split_prefix(word)]


@lru_cache(maxsize=1 << 16)
def _split_prefix(word: str) -> tuple[str, ...]:
    if word[0].isalpha() and word[1:].isdigit():
        return word[0], word[1:]
    for cut in range(len(word) - 4, 2, -1):
        if word[:cut] in prefixes():
            return word[:cut], word[cut:]
    return (word,)


def _reworded(form: Stems) -> Iterator[Stems]:
    for start, word in enumerate(form):
        for wording, others, alone in _related_wordings().get(word, ()):
            end = start + len(wording)
            if form[start:end] == wording and (alone or len(form) > len(wording)):
                yield from (form[:start] + other + form[end:] for other in others)


@cache
def _related_wordings() -> dict[str, list[_Rewording]]:
    related: dict[str, list[_Rewording]] = {}
    for wording, cell, alone in rule_table("related_wordings", "wording", "also_written", "alone"):
        stems, others = normalise(wording), [*map(normalise, split_cell(cell))]
        related.setdefault(stems[0], []).append((stems, others, alone == "yes"))
    return related


class AnchoredForms(NamedTuple):
    stemmed: tuple[tuple[str, Stems], ...]  # each form of the name, after its anchor
    unstemmed: tuple[tuple[str, ...], ...]  # tokens that must be matched as they are


@lru_cache(maxsize=1 << 16)
def anchored_forms(text: str, is_synonym: bool, respell: Callable[[str], str]) -> AnchoredForms:
    """Remembered, since related labels share most of their names."""
    if _needs_its_ending(text):
        return AnchoredForms((), (tuple(tokens(text)),))
    stemmed, unstemmed = [], []
    for written in _name_forms(text):
        # A retired title can hold a word that the speller would take for a slip.
        # In a passage, a word shaped like a code ("G20210A") is keyed by its category.
        stems = tuple(respell(key(word) if is_code(word) else word) for word in written)
        if len(stems) == 1 and stems != written:
            unstemmed.append(written)
        else:
            stemmed.append((min(stems, key=rarity), stems))
    # The first word of "nec fasc" would be dropped as a coder's "not elsewhere classified", and
    # "polyps and spots syndrome" would be taken for two names. A word said twice, as in
    # "pellagra sine pellagra", would be looked for once.
    if is_synonym and (words := tokens(text)):
        is_odd = role(words[0]) is Role.FILLER or Role.CONJUNCTION in map(role, words)
        repeats_a_word = len({*words}) < len(words)
        unstemmed += [tuple(words)] if is_odd or repeats_a_word or not stemmed else []
    return AnchoredForms(tuple(stemmed), tuple(unstemmed))


@lru_cache(maxsize=1 << 16)
def rarity(word: str) -> tuple[int, int, str]:
    return _RANK.get(role(word), len(_RANK)), -len(word), word


@lru_cache(maxsize=1 << 16)
def token_rarity(token: str) -> tuple[int, int, str]:
    return rarity(key(token))


def _needs_its_ending(text: str) -> bool:
    """True of "piles" and "Still's", which are ordinary words without their last letter."""
    return _SHORT_WORD_IN_S.fullmatch(text) is not None and role(key(tokens(text)[0])) is Role.OTHER
