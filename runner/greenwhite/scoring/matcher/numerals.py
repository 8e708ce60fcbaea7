"""Reads the numeral or letter that says which disease is meant: factor VIII, type 2, group B."""

import re
from functools import cache, lru_cache

from greenwhite.scoring.matcher.terms import Terms, cell_terms
from greenwhite.terminology.titles import numbered_words

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii".split()  # noqa: SIM905
_NUMBER = re.compile(rf"(?:type)?([12]?\d|{'|'.join(_ROMAN)})([a-e]?)")


def numerals_differ(said: Terms, titled: Terms, known: Terms) -> bool:
    """`titled` are the words of the label's title, and `known` those of all its names."""
    # "CKD stage 3" and "stage 4" are one disease, and the X of "X-linked" is no ten.
    if not marks(titled) or not _not_naming().isdisjoint(said | titled):
        return False
    given, labelled = marks(said), marks(known)
    if any(_agree(mark, other) for mark in given for other in labelled):
        return False
    return any(mark.isalpha() == other.isalpha() for mark in given for other in labelled)


def without_numerals(words: Terms) -> Terms:
    return frozenset(word for word in words if not _mark(word)) - _naming()


def marks(words: Terms) -> set[str]:
    return set(filter(None, map(_mark, words)))


@lru_cache(maxsize=1 << 14)
def _mark(word: str) -> str:
    """The same for "IIa" and "2a", and empty for any other word."""
    if found := _NUMBER.fullmatch(word):
        number = _ROMAN.index(found[1]) + 1 if found[1] in _ROMAN else found[1]
        return f"{number}{found[2]}"
    return word if len(word) == 1 else ""


def _agree(mark: str, other: str) -> bool:
    """Type 2 takes in type 2a."""
    return mark == other or any(
        a == b[:-1] and b[-1].isalpha() for a, b in ((mark, other), (other, mark))
    )


@cache
def _naming() -> Terms:
    return cell_terms("type|group")


@cache
def _not_naming() -> Terms:
    return cell_terms("|".join([*numbered_words(), "degree", "linked"])) - _naming()
