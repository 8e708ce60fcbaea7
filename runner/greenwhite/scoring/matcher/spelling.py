"""Spells abbreviations out and mends typing slips. Mending is the matcher's only fuzzy step."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from greenwhite.scoring.matcher.conflicts import opposite_prefixes
from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.terminology import Kind, Name, Role, Terminology, role
from greenwhite.terminology.names.clinical_names import ABBREVIATIONS
from greenwhite.terminology.names.words import stem, tokens

_WORD = re.compile(r"[^\W_]+(?:[-/][^\W_]+)?")
_PIECE = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"\b[A-Z](?:\.[A-Z]\b){2,}\.?")
_NUMBERED = re.compile(r"([a-z]{2,})([1-5][ab]?)")

_HYPHENATED = re.compile(r"\b[A-Za-z]{3,}-[A-Za-z]{4,}\b")
_SHORTEST_MENDED = 5
_LONG_ENOUGH_FOR_ANY_WORD = 7
_LONG_ENOUGH_FOR_TWO_SLIPS = 10


class Abbreviations:
    """Gives "acute HFrEF" the words of the title that it stands for."""

    def __init__(self, terminology: Terminology, clinical: dict[str, list[Name]]) -> None:
        rows = rule_table("answer_abbreviations", "abbreviation", "stands_for")
        self._any_case = {row[0]: row[1] for row in rows}
        self._cased: dict[str, str] = {}
        for code, names in clinical.items():
            wordings = terminology.synonyms(code)
            wordings += filter(None, [terminology.title(code)])
            for name in names:
                if name.kind in ABBREVIATIONS and " " not in name.text:
                    self._add(name.text, name.kind, wordings)

    def spell_out(self, text: str) -> str:
        text = _DOTTED.sub(lambda found: found[0].replace(".", ""), text)
        # Twice, since "AECOPD" may stand for "COPD exacerbation".
        once = _WORD.sub(self._word, text)
        return once if once == text else _WORD.sub(self._word, once)

    def is_one(self, word: str) -> bool:
        return bool(self._long(word) or self._long(word.upper()))

    def _add(self, short: str, kind: Kind, wordings: list[str]) -> None:
        letters = "".join(tokens(short))
        others = [wording for wording in wordings if letters not in tokens(wording)]
        if not others:
            return
        long = next((text for text in others if _initials(text) == letters), others[0])
        # In an answer, "pad" can only be a diagnosis, but "all" and "as" are still English.
        is_a_word = kind is Kind.CASED_ABBREVIATION and role(stem(letters)) is not Role.OTHER
        # "CaP" is prostate cancer, though "CAP" is pneumonia.
        if is_a_word or (kind is Kind.CASED_ABBREVIATION and not short.isupper()):
            self._cased.setdefault(short, long)
        else:
            self._any_case.setdefault(short.lower(), long)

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

    def __init__(self, vocabulary: Iterable[str]) -> None:
        words = sorted(word for word in vocabulary if word.isalpha())
        self._words = frozenset(words)
        self._by_initial: dict[str, list[str]] = {}
        for word in words:
            self._by_initial.setdefault(word[0], []).append(word)
        self.respell = lru_cache(maxsize=1 << 14)(self._respell)

    def knows(self, word: str) -> bool:
        return word in self._words or stem(word) in self._stems

    def unhyphenate(self, text: str) -> str:
        """Joins "angio-oedema", since the terminology has it as one word."""

        def join(found: re.Match[str]) -> str:
            joined = found[0].replace("-", "")
            return joined if self.knows(joined.lower()) else found[0]

        return _HYPHENATED.sub(join, text)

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
