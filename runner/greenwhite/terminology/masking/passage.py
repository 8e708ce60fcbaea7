"""A text cut into words, with the key under which each word is looked up."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import compress, count
from string import ascii_letters

from greenwhite.terminology.names.codes import CATEGORY_LENGTH, is_code
from greenwhite.terminology.names.rules import rule_table
from greenwhite.terminology.names.words import NON_ASCII, fold, plain, stem

_MOST_KEYS = 500_000


@lru_cache(maxsize=1 << 17)
def key(token: str) -> str:
    """A word's stem or, for something shaped like a code, its category."""
    word = plain(token)
    return word[:CATEGORY_LENGTH] if is_code(word) else stem(word)


class Keys(dict[str, str]):
    """Remembers each token's key, so that a text is keyed without a loop in Python."""

    def __init__(
        self, respell: Callable[[str], str] = str, variants: dict[str, list[str]] | None = None
    ) -> None:
        self.respell = respell
        self.variants = variants or {}  # other keys that may stand for one in a name

    def __missing__(self, token: str) -> str:
        if len(self) > _MOST_KEYS:
            self.clear()
        self[token] = found = self.respell(key(token))
        return found


class Passage:
    """Word n is `tokens[n]`, keyed `keys[n]`, and runs from `edges[2n]` to `edges[2n + 1]`."""

    __slots__ = ("edges", "folded", "innocent", "keys", "located", "text", "tokens")

    def __init__(self, text: str, keys: Keys, folded: str | None = None) -> None:
        self.text = text
        self.folded = fold(text) if folded is None else folded
        self.tokens = self.folded.split()
        self.keys = list(map(keys.__getitem__, self.tokens))
        self.edges: Sequence[int] = ()
        if not self.folded.isascii():
            self.tokens = list(map(plain, self.tokens))

    def span(self, first: int, last: int) -> tuple[int, int]:
        edges = self.edges
        return edges[2 * first], edges[2 * last + 1]

    def written(self, first: int, last: int) -> str:
        edges = self.edges
        return self.text[edges[2 * first] : edges[2 * last + 1]]

    def gap_after(self, position: int) -> str:
        """What lies between a word and the next one, or the end of the text."""
        edges = self.edges
        is_last = position == len(self.keys) - 1
        return self.text[edges[2 * position + 1] : None if is_last else edges[2 * position + 2]]

    def crosses_sentences(self, first: int, last: int) -> bool:
        edges = self.edges
        return _sentence_end().search(self.text, edges[2 * first], edges[2 * last + 1]) is not None

    def ends_a_phrase(self, position: int) -> bool:
        return position == len(self.keys) - 1 or bool(self.gap_after(position).strip(" -"))

    def positions(self, wanted: set[str]) -> dict[str, list[int]]:
        """Where each of the wanted keys occurs. Offsets can be asked for only after this."""
        import numpy  # Scoring uses this package too, and should not wait for numpy.

        padded = f" {self.folded} ".encode("ascii", "replace")
        blank = numpy.frombuffer(padded, numpy.uint8) == ord(" ")
        self.edges = (blank[1:] != blank[:-1]).nonzero()[0].data
        # A label's own names and its family's overlap, and so ask the same questions.
        self.located: dict[tuple[tuple[str, ...], int], tuple[int, int] | None] = {}
        self.innocent: dict[tuple[int, int], bool] = {}
        found: dict[str, list[int]] = {}
        keys = self.keys
        for position in compress(count(), map(wanted.__contains__, keys)):
            found.setdefault(keys[position], []).append(position)
        return found


@cache
def _sentence_end() -> re.Pattern[str]:
    # A lone letter is an initial, as in "E. coli".
    clipped = ["[a-z]", *(re.escape(word) for (word,) in rule_table("clipped_words", "word"))]
    not_clipped = "".join(rf"(?<!\b{word}\.)" for word in clipped)
    blank_line = r"[^\S\r\n]*[\r\n]"
    list_item = r"\s*(?:[#*\u2022]|-\s|\d+[.)]\s)"
    # Every choice opens with a literal character, which the regex engine can scan for quickly.
    return re.compile(
        rf"!|\?|;|\u2029|\.(?!\d)(?i:{not_clipped})"
        rf"|\n(?:{blank_line}|{list_item})|\r(?!\n){blank_line}"
    )


Reading = tuple[int, Passage]  # with its offset in the text

# Each pattern opens with a literal character, which the regex engine can scan for quickly.
_HYPHEN = re.compile(r"-(?<=[A-Za-z]-)(?:[ \t]*\r?\n[ \t]*|\r| )?(?=([A-Za-z][A-Za-z0-9]*))")
_DOTTED = re.compile(r"\.(?<=\b[A-Za-z]\.)[A-Za-z]\b(?:\.[A-Za-z]\b)*")
_UNICODE_HYPHEN = re.compile(r"[\u2010-\u2013\u2212]|\xad(?=[ \t]*[\r\n])")
# `fold` keeps it inside a token, and `plain` then removes it.
_GLUE = "\u200d"
_MARGIN = 120
_LONGEST_START = 20


def readings(text: str, keys: Keys, matters: Callable[[str], bool]) -> list[Reading]:
    """The text as written, then excerpts in which "pneu-monia" or "C.O.P.D" is one word."""
    as_written = Passage(text, keys)
    found = [(0, as_written)]
    if not as_written.folded.isascii():
        found.append((0, Passage(text, keys, fold_to_ascii(text))))
    if not text.isascii():
        text = _UNICODE_HYPHEN.sub("-", text)
    if "-" in text:
        for hyphen in _HYPHEN.finditer(text):
            start, end = hyphen.span()
            before = text[max(0, start - _LONGEST_START) : start]
            joined = before[len(before.rstrip(ascii_letters)) :] + hyphen[1]
            if matters(keys[joined.lower()]):
                found.append(_excerpt(text, keys, start, end))
    if "." in text:
        for dotted in _DOTTED.finditer(text):
            start, end = dotted.span()
            if matters(keys[text[start - 1 : end].replace(".", "").lower()]):
                found.append(_excerpt(text, keys, start, end))
    return found


def _excerpt(text: str, keys: Keys, start: int, end: int) -> Reading:
    low, high = max(0, start - _MARGIN), end + _MARGIN
    before, after = fold(text[low:start]), fold(text[end:high])
    # A word cut by the excerpt's edge could pass for a shorter one.
    if low:
        before = before[before.find(" ") + 1 :].rjust(len(before))
    if high < len(text):
        after = after[: after.rfind(" ") + 1].ljust(len(after))
    glued = fold(text[start:end]).replace(" ", _GLUE)
    return low, Passage(text[low:high], keys, before + glued + after)


def fold_to_ascii(text: str) -> str:
    """Fold as the warehouse's leak gate does, for which any other letter ends a word."""
    return fold(NON_ASCII.sub(_ascii_or_blank, text))


def _ascii_or_blank(found: re.Match[str]) -> str:
    lower = found[0].lower()[0]
    return lower if lower.isascii() else " "
