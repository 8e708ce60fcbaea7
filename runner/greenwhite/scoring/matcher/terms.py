"""The matcher's words. Two stems are one term when they earn the same credit.

The lexicon says how much each term tells, and which term of a phrase is the thing that it names.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.terminology import Role, Terminology, normalise, role
from greenwhite.terminology.names.rules import split_cell
from greenwhite.terminology.names.words import stem

Terms = frozenset[str]
_Stems = tuple[str, ...]

_LATIN_NAME = re.compile(r"\b(\w+)\.? (\w+ae)\b")

PAST = "old"  # what "history of", "prior" and "remote" all become

_ADJECTIVE_ENDINGS = ("ic", "ive", "al", "ous", "ar", "ed", "id")
_SHORTEST_DISEASE = 4


def terms(text: str) -> _Stems:
    unneeded = generic_terms("unneeded")
    stems = normalise(text)
    words = [word for word in _reworded(stems) if word not in unneeded]
    # The species in "Plasmodium malariae" has the disease's stem, so it is kept as written too.
    for genus, species in _LATIN_NAME.findall(text.lower()) if "ae" in text else ():
        root = stem(species)
        is_species = role(stem(genus)) is Role.OTHER and role(root) is Role.DISEASE
        if is_species and 0 < words.count(root) == stems.count(root):
            words.insert(words.index(root), species)
    return tuple(words)


def term(word: str) -> str:
    """The term for one word of a rule table."""
    return _reworded((stem(word),))[0]


def cell_terms(cell: str) -> Terms:
    return frozenset(map(term, split_cell(cell)))


@cache
def generic_terms(kind: str) -> Terms:
    rows = rule_table("generic_words", "word", "kind")
    return frozenset(term(word) for word, listed in rows if listed == kind)


def compounded(words: _Stems) -> _Stems:
    """Makes the "hypertension" of "portal hypertension" a term of its own, with a space in it."""
    compounds = _compounds()
    if compounds.keys().isdisjoint(words):
        return words
    return tuple(
        f"{min(changers)} {word}"
        if word in compounds and (changers := compounds[word].intersection(words))
        else word
        for word in words
    )


@cache
def changeable_stems() -> Terms:
    """The stems whose term may depend on their neighbours."""
    lost = (
        stem
        for pairs in _same_meanings().values()
        for written, meant in pairs
        for stem in written
        if len(written) > 1 and _reworded((stem,))[0] not in meant
    )
    return frozenset([*lost, *_compounds()])


@cache
def body_parts() -> Terms:
    return frozenset(term(part) for (part,) in rule_table("body_parts", "part"))


@lru_cache(maxsize=1 << 14)
def implied(word: str) -> dict[str, int]:
    """The word and the broader ones it implies, each with its distance: toe, foot, leg, limb."""
    distances = {word: 0}
    for parent in sorted(_parents().get(word, ())):
        for broader, distance in implied(parent).items():
            distances.setdefault(broader, distance + 1)
    return distances


def with_implied(words: Iterable[str]) -> Terms:
    return frozenset(broader for word in words for broader in implied(word))


def related(words: Terms, others: Terms) -> Terms:
    """Those `words` that are among the `others`, imply one, or are implied by one."""
    broader = with_implied(others)
    return frozenset(w for w in words if w in broader or not others.isdisjoint(implied(w)))


def _reworded(stems: _Stems) -> _Stems:
    wordings = _same_meanings()
    if wordings.keys().isdisjoint(stems):
        return stems
    found: list[str] = []
    at = 0
    while at < len(stems):
        for written, meant in wordings.get(stems[at], ()):
            if stems[at : at + len(written)] == written:
                found += meant
                at += len(written)
                break
        else:
            found.append(stems[at])
            at += 1
    return tuple(found)


@cache
def _same_meanings() -> dict[str, list[tuple[_Stems, _Stems]]]:
    pairs = [
        (normalise(written), normalise(wording))
        for wording, cell in rule_table("same_meanings", "wording", "also_written")
        for written in split_cell(cell)
    ]
    by_first_stem: dict[str, list[tuple[_Stems, _Stems]]] = {}
    for written, meant in sorted(pairs, key=lambda pair: -len(pair[0])):
        by_first_stem.setdefault(written[0], []).append((written, meant))
    return by_first_stem


@cache
def _compounds() -> dict[str, Terms]:
    rows = rule_table("compound_names", "word", "changed_by")
    return {term(word): cell_terms(cell) for word, cell in rows}


@cache
def _parents() -> dict[str, Terms]:
    rows = rule_table("body_parts", "part", "within") + rule_table("word_kinds", "word", "kind_of")
    for kind, drugs in rule_table("drug_classes", "drug_class", "drugs"):
        rows += [(kind, "drug"), *((drug, kind) for drug in split_cell(drugs))]
    parents: dict[str, Terms] = {}
    for word, cell in rows:
        parents[term(word)] = cell_terms(cell).union(parents.get(term(word), ())) - {term(word)}
    return parents


class Sort(Enum):
    DISEASE = auto()  # pneumonia
    LESION = auto()  # fracture, which needs a site
    VAGUE = auto()  # disorder
    SITE = auto()
    FIELD = auto()  # metabolic
    DETAIL = auto()  # acute, left, 3
    OTHER = auto()  # Crohn, aspiration


_BY_ROLE = {
    Role.DISEASE: Sort.DISEASE,
    Role.LESION: Sort.LESION,
    Role.GENERIC: Sort.VAGUE,
    Role.SITE: Sort.SITE,
    Role.OTHER: Sort.OTHER,
}
HEAD_SORTS = (Sort.DISEASE, Sort.LESION, Sort.VAGUE)


class Phrase(NamedTuple):
    words: tuple[str, ...]
    head: str | None  # the "ulcer" of "bleeding gastric ulcer"
    adjectives: Terms  # the "sepsis" of "septic arthritis"

    @property
    def is_a_name(self) -> bool:
        """False of "hypoxic" and "left leg", which only describe a neighbouring phrase."""
        return self.head is not None and self.head not in self.adjectives


def one_word_diseases(terminology: Terminology) -> list[str]:
    synonyms = (text for code in terminology.seeded_codes() for text in terminology.synonyms(code))
    words = (terms(text) for text in synonyms if " " not in text)
    return [each[0] for each in words if each and len(each[0]) >= _SHORTEST_DISEASE]


class Lexicon:
    def __init__(self, diseases: Iterable[str]) -> None:
        self._listed = {
            **dict.fromkeys(diseases, Sort.DISEASE),
            **dict.fromkeys(body_parts(), Sort.SITE),
            **dict.fromkeys(generic_terms("vague") | generic_terms("wrapper"), Sort.VAGUE),
            **dict.fromkeys(generic_terms("needs_site"), Sort.LESION),
            **dict.fromkeys(generic_terms("field"), Sort.FIELD),
            **dict.fromkeys(generic_terms("degree"), Sort.DETAIL),
        }
        self.sort = lru_cache(maxsize=1 << 16)(self._sort)
        self.phrase = lru_cache(maxsize=1 << 16)(self._phrase)

    def essential(self, words: Iterable[str]) -> Terms:
        """The words that say which disease is meant."""
        return frozenset(w for w in words if self.sort(w) not in (Sort.DETAIL, Sort.VAGUE))

    def is_generic(self, words: Iterable[str]) -> bool:
        """True of "infection", "acute failure" and "heart disease"."""
        sorts = [*map(self.sort, words)]
        if Sort.DISEASE in sorts or Sort.OTHER in sorts:
            return False
        return not (Sort.LESION in sorts and Sort.SITE in sorts)

    def _sort(self, word: str) -> Sort:
        if " " in word:
            return Sort.DISEASE
        if word[:1].isdigit() or word.rstrip("12") == "type":
            return Sort.DETAIL
        return self._listed.get(word) or _BY_ROLE.get(role(word), Sort.DETAIL)

    def _phrase(self, tokens: tuple[str, ...]) -> Phrase:
        words = terms(" ".join(tokens))
        adjectives = frozenset(
            term(token)
            for token in tokens
            if token.endswith(_ADJECTIVE_ENDINGS) and not term(token).endswith(token[-2:])
        )
        if "of" in tokens[1:]:
            subject = self.phrase(tokens[: tokens.index("of", 1)])
            if subject.head in words and not self._is_a_wrapper(subject, words):
                return Phrase(words, subject.head, adjectives)
        return Phrase(words, self._head(words, adjectives), adjectives)

    def _is_a_wrapper(self, subject: Phrase, words: tuple[str, ...]) -> bool:
        """True of the "attack" in "attack of gout"."""
        return subject.head in generic_terms("wrapper") and Sort.DISEASE in map(self.sort, words)

    def _head(self, words: tuple[str, ...], adjectives: Terms) -> str | None:
        heads = [word for word in words if self.sort(word) in HEAD_SORTS]
        nouns = [word for word in heads if word not in adjectives] or heads
        # A seizure disorder is a matter of seizures, and an asthma attack one of asthma.
        if len(nouns) > 1 and nouns[-1] in generic_terms("wrapper"):
            return nouns[-2]
        return nouns[-1] if nouns else None
