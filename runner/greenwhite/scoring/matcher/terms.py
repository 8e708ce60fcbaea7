"""Turns the normaliser's stems into terms, which are equal when they earn the same credit."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.terminology import Role, normalise, role
from greenwhite.terminology.rules import split_cell
from greenwhite.terminology.words import stem

Terms = frozenset[str]
_Stems = tuple[str, ...]

_LATIN_NAME = re.compile(r"\b(\w+)\.? (\w+ae)\b")

PAST = "old"  # what "history of", "prior" and "remote" all become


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
