"""Walks the code tree: which codes are one disease, and which words set each code apart."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.scoring.matcher.statements import essential_text
from greenwhite.scoring.matcher.terms import Lexicon, Sort, Terms, body_parts, terms, with_implied
from greenwhite.scoring.matcher.wordings import NameReader, Wording
from greenwhite.terminology import Kind, Terminology, normalise
from greenwhite.terminology.names.codes import lineage
from greenwhite.terminology.names.titles import is_a_list

_CACHED_CODES = 1 << 15
_SHELF = re.compile(
    r"^other\b|\b(?:disorders|diseases|conditions|syndromes)\b(?! classified)", re.I
)
_PLAIN = re.compile(r"\b(?:other|unspecified|not|without|uncomplicated|female)\b", re.IGNORECASE)
_NEVER_SAID = frozenset({""})
_ENDS_UNSPECIFIED = re.compile(r" unspecified (\w+)$")

INFECTIONS = "AB"

_UNSPECIFIED = re.compile(r"\b(?:unspecified|not specified)\b", re.IGNORECASE)
_RESIDUAL = re.compile(r"\b(?:other|elsewhere)\b", re.IGNORECASE)
# Solid tumors and injuries are divided by site, and obstetric codes by the phase of a pregnancy.
_UNTYPED = re.compile(r"C[0-7]|D[0-3]|[OST]")
_TUMORS = "CD"
_ROOT_LENGTH = 7


class Descent(NamedTuple):
    said: int  # how many of the answer's words chose a branch
    codes: tuple[str, ...]  # the deepest code chosen, then its unspecified descendants


class Hierarchy:
    def __init__(self, terminology: Terminology, lexicon: Lexicon, reader: NameReader) -> None:
        self._terminology = terminology
        self._lexicon = lexicon
        self._reader = reader
        self._listed = frozenset(terminology.codes())
        rows = rule_table("single_diseases", "icd_code")
        self.single_diseases = frozenset(terminology.family(code) for (code,) in rows) - {None}
        self.family = lru_cache(maxsize=_CACHED_CODES)(terminology.family)
        self.components = lru_cache(maxsize=_CACHED_CODES)(terminology.components)
        self.wording = lru_cache(maxsize=_CACHED_CODES)(self._wording)
        self.broadest = lru_cache(maxsize=_CACHED_CODES)(self._broadest)
        self.is_a_disease = lru_cache(maxsize=_CACHED_CODES)(self._is_a_disease)
        self._branches = lru_cache(maxsize=_CACHED_CODES)(self._read_branches)

    def listed(self, code: str) -> str | None:
        """The code without its seventh character, or the nearest relative of a retired one."""
        return next((level for level in lineage(code) if level in self._listed), None)

    def title(self, code: str) -> str:
        return self._terminology.title(code) or self.family(code) or code

    def is_residual(self, code: str) -> bool:
        """Whether the code holds whatever its siblings do not, as "Other hypotension" does."""
        title = self.title(code).lower()
        return "other" in title.split() and "unspecified" not in title

    def descend(self, code: str, words: Terms) -> Descent:
        """From "cellulitis", the words "left leg" lead down to L03.116."""
        open_branches = [(c, adds) for c, adds in self._branches(code).items() if adds <= words]
        found = [(child, len(adds), self.descend(child, words)) for child, adds in open_branches]
        most = max((said + below.said for _, said, below in found), default=0)
        best = [(child, below) for child, said, below in found if said + below.said == most]
        best = [pair for pair in best if not self.is_residual(pair[0])] or best
        if most:
            return Descent(most, tuple(c for _, below in best for c in below.codes))
        family = self.family(code)
        plain = (c for _, below in best for c in below.codes if family in (None, self.family(c)))
        return Descent(0, (code, *plain))

    def _wording(self, code: str) -> Wording:
        return self._reader.read(self.title(code), code, Kind.TITLE)

    def _read_branches(self, code: str) -> dict[str, Terms]:
        """The words that an answer needs to go on to each child."""
        children = {child: self.wording(child).words for child in self._terminology.children(code)}
        given = self.wording(code).words
        title = self.title(code)
        # Under "Atrial fibrillation and flutter", each child has to be asked for.
        if " and " in title:
            given = given.intersection(*children.values())
        # The conjunctiva is in the eye, so "right" is enough for "right eye".
        known = given | with_implied(given & body_parts())
        needed = {c: self._needed(c, words - known, title) for c, words in children.items()}
        unmarked = [child for child, words in needed.items() if not words]
        # "With complications" adds only a vague word, and is still not the plain disease.
        for child in self._not_plain(unmarked, title):
            rivals = [children[other] for other in unmarked if other != child] or [given]
            needed[child] = children[child].difference(*rivals) or _NEVER_SAID
        return needed

    def _not_plain(self, children: list[str], parent_title: str) -> list[str]:
        """Those that neither say they are plain, nor alone repeat their parent's title."""
        titled = {*normalise(parent_title)}
        rest = [child for child in children if not _PLAIN.search(self.title(child))]
        same = [c for c in rest if {*normalise(essential_text(self.title(c)))} <= titled]
        return [child for child in rest if [child] != same]

    def _needed(self, child: str, added: Terms, parent_title: str) -> Terms:
        title = self.title(child).lower()
        if title.count("unspecified") > parent_title.lower().count("unspecified"):
            if child.endswith("9"):
                return frozenset()
            if child.endswith("0") and (unsaid := _ENDS_UNSPECIFIED.search(title)):
                added -= frozenset(terms(unsaid[1]))
        return frozenset(word for word in added if self._lexicon.sort(word) is not Sort.VAGUE)

    def _broadest(self, code: str) -> str:
        """The highest code that says no less: I50 for I50.9, but K59.9 itself."""
        for parent in self._terminology.ancestors(code)[:1]:
            is_plain = not self._branches(parent).get(code, True) and not self.is_residual(code)
            # "Sickle-cell disease without crisis" does not stand for the trait beside it.
            is_same = self.wording(code).words == self.wording(parent).words
            is_unspecified = is_same and "unspecified" in self.title(code).lower()
            if self.family(code) != self.family(parent) and not is_unspecified:
                break
            if is_plain and self.is_a_disease(parent):
                return self.broadest(parent)
        return code

    def _is_a_disease(self, code: str) -> bool:
        """False of a grab-bag, whose members have only their shelf in common."""
        if self.family(code):
            return True
        title = self.title(code)
        lead = self.wording(code).lead
        if self.is_residual(code) or _SHELF.search(title) or self._lexicon.is_generic(lead.words):
            return False
        heads = [word for word in lead.words if self._lexicon.sort(word) is Sort.DISEASE]
        return " and " not in title or len(heads) < 2


def roots(words: Iterable[str]) -> Terms:
    """Equal for the English and Latin forms of a word: dystrophic, dystrophica."""
    return frozenset(word[:_ROOT_LENGTH] for word in words)


class DiseaseTypes:
    """The words that set a code apart from the diseases filed beside it: "vivax", "nemaline"."""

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

    def naming(self, code: str) -> Terms:
        """What a title names beside its companions: a type, or for a tumor its site."""
        title = self._hierarchy.wording(code)
        words = title.words.difference(*(companion.words for companion in title.companions))
        if not _UNTYPED.match(code):
            return self.telling(words) | (words & {"type1", "type2"})
        is_of_one_site = code[0] in _TUMORS and "overlapping" not in self._hierarchy.title(code)
        return self._lexicon.essential(words) if is_of_one_site else frozenset()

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
        """For each root, the codes from `top` down that name a type and hold the root in a name."""
        found: dict[str, list[str]] = {}
        for code in self._codes_under(top):
            own = self.own(code)
            if own or self._hierarchy.is_residual(code):
                texts = self._terminology.synonyms(code)
                texts += self._terminology.inclusion_terms(code)
                for root in roots(own.union(*map(terms, texts))):
                    found.setdefault(root, []).append(code)
        return found

    def _codes_under(self, code: str) -> Iterator[str]:
        yield code
        for child in self._terminology.children(code):
            yield from self._codes_under(child)
