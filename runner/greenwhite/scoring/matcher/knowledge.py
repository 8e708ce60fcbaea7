"""Everything that the matcher derives from the terminology, built once."""

from collections.abc import Iterable
from functools import lru_cache

from greenwhite.scoring.matcher.claims import Resolver
from greenwhite.scoring.matcher.hierarchy import DiseaseTypes, Hierarchy
from greenwhite.scoring.matcher.rules import rule_words
from greenwhite.scoring.matcher.spelling import Abbreviations, AnswerSpeller
from greenwhite.scoring.matcher.terms import Lexicon
from greenwhite.scoring.matcher.wordings import NameReader, WordingIndex
from greenwhite.terminology import Kind, Terminology


class Knowledge:
    def __init__(self, terminology: Terminology) -> None:
        self.terminology = terminology
        clinical = {
            c: names for c in terminology.codes() if (names := terminology.clinical_names(c))
        }
        self.lexicon = Lexicon(clinical)
        self.abbreviations = Abbreviations(terminology, clinical)
        self.speller = AnswerSpeller(terminology.vocabulary() | rule_words())
        self.reader = NameReader(self.lexicon, self.abbreviations)
        self.index = WordingIndex(terminology, self.reader, self.abbreviations)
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
