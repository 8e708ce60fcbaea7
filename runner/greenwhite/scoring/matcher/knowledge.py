"""Everything that the matcher derives from the terminology, built once."""

from collections.abc import Iterable
from functools import lru_cache

from greenwhite.scoring.matcher.claims import Resolver
from greenwhite.scoring.matcher.hierarchy import DiseaseTypes, Hierarchy
from greenwhite.scoring.matcher.rules import rule_words
from greenwhite.scoring.matcher.spelling import Abbreviations, AnswerSpeller, abbreviation_meanings
from greenwhite.scoring.matcher.terms import Lexicon, one_word_diseases
from greenwhite.scoring.matcher.wordings import NameReader, WordingIndex
from greenwhite.terminology import Kind, Terminology
from greenwhite.terminology.names.cache import cached


class Knowledge:
    def __init__(self, terminology: Terminology, fingerprint: str) -> None:
        self.terminology = terminology
        diseases, meanings, words = cached("words", fingerprint, lambda: _words_of(terminology))
        self.lexicon = Lexicon(diseases)
        self.abbreviations = Abbreviations(*meanings)
        self.speller = AnswerSpeller(words, self.abbreviations)
        self.reader = NameReader(self.lexicon, self.abbreviations)
        self.index = WordingIndex(terminology, self.reader, self.abbreviations, fingerprint)
        self.hierarchy = Hierarchy(terminology, self.lexicon, self.reader)
        self.resolver = Resolver(self.lexicon, self.index, self.hierarchy)
        self.types = DiseaseTypes(terminology, self.lexicon, self.hierarchy)
        self._general_codes = lru_cache(maxsize=1 << 12)(self._find_general_codes)

    def is_general(self, codes: Iterable[str]) -> bool:
        """Whether one of the codes stands for its whole family, as D64.9 does for anemia."""
        return any(code in self._general_codes(self.hierarchy.family(code)) for code in codes)

    def _find_general_codes(self, family: str | None) -> frozenset[str]:
        if not family:
            return frozenset()
        names = (
            name
            for reading in self.reader.readings(family, "", Kind.INCLUSION)
            for name in self.index.within(reading.words)
            if name.words == reading.words
            and self.hierarchy.family(name.code) == family
            and (name.kind is Kind.SYNONYM or not self.hierarchy.is_residual(name.code))
        )
        descents = (self.hierarchy.descend(name.code, frozenset()) for name in names)
        return frozenset(code for descent in descents for code in descent.codes)


def _words_of(terminology: Terminology) -> tuple[object, ...]:
    vocabulary = sorted(terminology.vocabulary() | rule_words())
    return one_word_diseases(terminology), abbreviation_meanings(terminology), vocabulary
