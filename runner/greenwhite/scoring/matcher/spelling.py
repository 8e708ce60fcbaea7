"""Spells abbreviations out and mends typing slips. Mending is the matcher's only fuzzy step."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse, zip_longest

from rapidfuzz import process
from rapidfuzz.distance import OSA

from greenwhite.scoring.matcher.conflicts import opposite_prefixes
from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.scoring.matcher.statements import essential_text, reword
from greenwhite.terminology import Kind, Role, Terminology, role
from greenwhite.terminology.names.clinical_names import ABBREVIATIONS
from greenwhite.terminology.names.words import sound, stem, tokens, uninflected

_WORD = re.compile(r"[^\W_]+(?:[-/][^\W_]+)?")
_PIECE = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"\b[A-Z](?:\.[A-Z]\b){2,}\.?")
_NUMBERED = re.compile(r"([a-z]{2,})([1-5][ab]?)")

_HYPHENATED = re.compile(r"\b[A-Za-z]{3,}-[A-Za-z]{4,}\b")
_SHORTEST_MENDED = 5
_LONGEST_SPLIT = 40
_LONG_ENOUGH_FOR_ANY_WORD = 7
_LONG_ENOUGH_FOR_TWO_SLIPS = 10


Meanings = dict[str, str]


def abbreviation_meanings(terminology: Terminology) -> tuple[Meanings, Meanings]:
    """Those that are read in any case, and those that are read only as written."""
    rows = rule_table("answer_abbreviations", "abbreviation", "stands_for")
    any_case = {row[0]: row[1] for row in rows}
    cased: Meanings = {}
    for code in terminology.seeded_codes():
        title = essential_text(terminology.title(code) or "")
        wordings = [*terminology.synonyms(code), *filter(None, [title])]
        for short, kind, _ in terminology.clinical_names(code):
            if kind not in ABBREVIATIONS or " " in short:
                continue
            letters = "".join(tokens(short))
            if not (others := [text for text in wordings if letters not in tokens(text)]):
                continue
            long = next((text for text in others if _initials(text) == letters), others[0])
            long = reword(long)  # an answer has been reworded by the time that this joins it
            # In an answer, "pad" can only be a diagnosis, but "all" and "as" are still English.
            is_a_word = role(stem(letters)) is not Role.OTHER
            # "CaP" is prostate cancer, though "CAP" is pneumonia.
            if kind is Kind.CASED_ABBREVIATION and (is_a_word or not short.isupper()):
                cased.setdefault(short, long)
            else:
                any_case.setdefault(short.lower(), long)
    return any_case, cased


class Abbreviations:
    """Gives "acute HFrEF" the words of the title that it stands for."""

    def __init__(self, any_case: Meanings, cased: Meanings) -> None:
        self._any_case = any_case
        self._cased = cased

    def spell_out(self, text: str) -> str:
        text = _DOTTED.sub(lambda found: found[0].replace(".", ""), text)
        # Twice, since "AECOPD" may stand for "COPD exacerbation".
        once = _WORD.sub(self._word, text)
        return once if once == text else _WORD.sub(self._word, once)

    def is_one(self, word: str) -> bool:
        return bool(self._long(word) or self._long(word.upper()))

    def _word(self, found: re.Match[str]) -> str:
        word = found[0]
        if word.isalnum():
            return self._long(word) or word
        return self._long(word) or _PIECE.sub(self._word, word)

    def _long(self, word: str) -> str | None:
        lower = word.lower()
        if long := self._cased.get(word) or self._any_case.get(lower):
            return long
        if word[-1] == "s" and word[:-1].isupper():
            return self._long(word[:-1])
        if (numbered := _NUMBERED.fullmatch(lower)) and numbered[1] in self._any_case:
            return f"{self._any_case[numbered[1]]} stage {numbered[2]}"
        return None


def _initials(text: str) -> str:
    return "".join(word[0] for word in tokens(text) if role(word) not in (Role.LINK, Role.FILLER))


class AnswerSpeller:
    """Leaves alone any word of the terminology, so "dysphasia" never becomes "dysphagia"."""

    def __init__(self, vocabulary: Iterable[str], abbreviations: Abbreviations) -> None:
        self._abbreviations = abbreviations
        words = self._sorted = sorted(word for word in vocabulary if word.isalpha())
        self._words = frozenset(words)
        self._by_initial: dict[str, list[str]] = {}
        for word in words:
            self._by_initial.setdefault(word[0], []).append(word)
        self.respell = lru_cache(maxsize=1 << 14)(self._respell)
        self._alike = lru_cache(maxsize=1 << 14)(self._find_alike)

    def knows(self, word: str) -> bool:
        return word in self._words or stem(word) in self._stems

    def unhyphenate(self, text: str) -> str:
        """Joins "angio-oedema", since the terminology has it as one word."""

        def join(found: re.Match[str]) -> str:
            joined = found[0].replace("-", "")
            return joined if self.knows(joined.lower()) else found[0]

        return _HYPHENATED.sub(join, text)

    def other_spellings(self, text: str, wanted: Callable[[str], bool]) -> Iterator[str]:
        """The text with one `wanted` word joined to the next, split, or spelt as a known word is.

        These are guesses, for a reader who can tell whether one makes a name.
        """
        words = [*_PIECE.finditer(text)]
        for found, after in zip_longest(words, words[1:]):
            word = "".join(tokens(found[0]))
            if after and (wanted(word) or wanted(after[0].lower())):
                gap, joined = text[found.end() : after.start()], word + after[0].lower()
                is_joinable = gap == "-" or (gap == " " and min(len(word), len(after[0])) > 2)
                if is_joinable and self.knows(joined):
                    yield text[: found.start()] + joined + text[after.end() :]
            for other in self._alike(word) if wanted(word) else ():
                yield text[: found.start()] + other + text[found.end() :]

    def _find_alike(self, word: str) -> list[str]:
        if not _SHORTEST_MENDED <= len(word) <= _LONGEST_SPLIT:
            return []
        halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
        near = process.extract(word, self._sorted, scorer=OSA.distance, score_cutoff=3, limit=None)
        split = [" ".join(pair) for pair in halves if self._words.issuperset(pair)]
        alike = [other for other, slips, _ in near if slips and _is_alike(word, other)]
        return [*split, *filterfalse(self._abbreviations.is_one, alike)]

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(map(stem, self._words))

    def _respell(self, word: str) -> str:
        if len(word) < _SHORTEST_MENDED or not word.isalpha() or self.knows(word):
            return word
        if role(stem(word)) not in (Role.OTHER, Role.DISEASE):
            return word
        slips = 2 if len(word) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1
        choices = self._by_initial.get(word[0], [])
        near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
        near = [found for found in near if _could_be_meant(word, found[0], found[1])]
        nearest = [meant for meant, distance, _ in near if distance == near[0][1]]
        # "Hyprkalemia" is as near to one opposite as to the other.
        return nearest[0] if len({*map(stem, nearest)}) == 1 else word


def _is_alike(word: str, other: str) -> bool:
    # The ending of a disease is no inflection: cellulite is not cellulitis.
    is_inflected = uninflected(word) == uninflected(other) and role(stem(other)) is not Role.DISEASE
    return is_inflected or sound(word) == sound(other)


def _could_be_meant(word: str, meant: str, slips: float) -> bool:
    if len(word) < _LONG_ENOUGH_FOR_ANY_WORD and role(stem(meant)) in (Role.OTHER, Role.BARRIER):
        return False
    if any(word.startswith(a) and not meant.startswith(a) for a, _ in opposite_prefixes()):
        return False
    if slips == 1:
        return True
    # Two letters part real diseases: tendinosis and tendinitis, myelopathy and myopathy.
    return sorted(word) == sorted(meant) or _consonants(word) == _consonants(meant)


def _consonants(word: str) -> list[str]:
    kept = [letter for letter in word if letter not in "aeiouyh"]
    return [letter for at, letter in enumerate(kept) if not at or letter != kept[at - 1]]
