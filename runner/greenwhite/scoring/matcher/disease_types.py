"""The words that set a code apart from the diseases filed beside it: "vivax", "nemaline"."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from greenwhite.scoring.matcher.hierarchy import Hierarchy
from greenwhite.scoring.matcher.lexicon import Lexicon, Sort
from greenwhite.scoring.matcher.terms import Terms, terms
from greenwhite.terminology import Kind, Terminology
from greenwhite.terminology.titles import is_a_list

INFECTIONS = "AB"

_UNSPECIFIED = re.compile(r"\b(?:unspecified|not specified)\b", re.IGNORECASE)
_RESIDUAL = re.compile(r"\b(?:other|elsewhere)\b", re.IGNORECASE)
# Solid tumors and injuries are divided by site, and obstetric codes by the phase of a pregnancy.
_UNTYPED = re.compile(r"C[0-7]|D[0-3]|[OST]")
_ROOT_LENGTH = 7


def roots(words: Iterable[str]) -> Terms:
    """Equal for the English and Latin forms of a word: dystrophic, dystrophica."""
    return frozenset(word[:_ROOT_LENGTH] for word in words)


class DiseaseTypes:
    def __init__(self, terminology: Terminology, lexicon: Lexicon, hierarchy: Hierarchy) -> None:
        self._terminology = terminology
        self._lexicon = lexicon
        self._hierarchy = hierarchy
        self.own = lru_cache(maxsize=1 << 14)(self._own)
        self.inherited = lru_cache(maxsize=1 << 14)(self._inherited)
        self.under = lru_cache(maxsize=1 << 12)(self._under)

    def telling(self, words: Iterable[str]) -> Terms:
        """The words that are no site, lesion or degree."""
        return frozenset(w for w in words if self._lexicon.sort(w) in (Sort.OTHER, Sort.DISEASE))

    def is_unspecified(self, code: str) -> bool:
        return bool(_UNSPECIFIED.search(self._hierarchy.title(code)))

    def is_open_ended(self, code: str) -> bool:
        """Whether the code holds diseases that its title does not name."""
        return self.is_unspecified(code) or bool(_RESIDUAL.search(self._hierarchy.title(code)))

    def _own(self, code: str) -> Terms:
        """What the code's title adds to its disease."""
        text = self._terminology.title(code)
        if not text or _UNTYPED.match(code) or self.is_open_ended(code):
            return frozenset()
        title = self._hierarchy.wording(code)
        words = title.words.difference(*(companion.words for companion in title.companions))
        if self._hierarchy.family(code) in self._hierarchy.single_diseases:
            # Its forms are one disease, unless they differ in their germ.
            names_a_germ = code[0] in INFECTIONS and " due to " in text
            words = words.difference(title.lead.words) if names_a_germ else frozenset()
        return self.telling(words) - self.inherited(code)

    def _inherited(self, code: str) -> Terms:
        """The words of the code's family, and of the titles above it that name one thing."""
        hierarchy = self._hierarchy
        above = (c for c in self._terminology.ancestors(code) if not is_a_list(hierarchy.title(c)))
        family = frozenset(terms(hierarchy.family(code) or ""))
        return family.union(*(hierarchy.wording(c).words for c in above))

    def _under(self, top: str) -> dict[str, list[str]]:
        """For each root, the codes from `top` down that have a type and hold the root in a name."""
        found: dict[str, list[str]] = {}
        for code in self._codes_under(top):
            if own := self.own(code):
                names = self._terminology.clinical_names(code)
                texts = [name.text for name in names if name.kind is Kind.SYNONYM]
                texts += self._terminology.inclusion_terms(code)
                for root in roots(own.union(*map(terms, texts))):
                    found.setdefault(root, []).append(code)
        return found

    def _codes_under(self, code: str) -> Iterator[str]:
        yield code
        for child in self._terminology.children(code):
            yield from self._codes_under(child)
