"""Reads a gold label into what an answer is compared with."""

import re
from functools import cache
from typing import NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.scoring.matcher.conflicts import organisms
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.scoring.matcher.terms import (
    Terms,
    body_parts,
    cell_terms,
    related,
    term,
    terms,
    with_implied,
)
from greenwhite.scoring.matcher.wordings import Wording, is_legible, text_key
from greenwhite.terminology import Kind, dotted, is_code, normalise_code
from greenwhite.terminology.names.clinical_names import ABBREVIATIONS
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, lineage
from greenwhite.terminology.names.rules import split_cell

_ICD_9 = re.compile(r"E[089]\d{2,3}|V\d{2,4}")
_UNCREDITED = (Kind.CLUE, *ABBREVIATIONS)

_NAMES_A_GERM = "as the cause of diseases"


class ParsedLabel(NamedTuple):
    shown: str
    code: str  # without its seventh character, or the nearest relative of a retired code
    broadest: str  # the highest code that says no less
    family: str | None
    keys: frozenset[str]  # of its titles and synonyms, which may look like lists
    inherited_keys: frozenset[str]  # of the synonyms above it, up to the broadest code
    abbreviations: frozenset[str]  # their keys, since "MS" alone could be another disease's too
    words: Terms  # of its titles
    sites: Terms  # of its titles, or else of the nearest title above it that has one
    names: tuple[Wording, ...]  # its own, then those of the codes above it
    vocabulary: Terms  # of all its names, with the broader words they imply
    components: tuple[str, ...]
    umbrellas: frozenset[Terms]  # the broader diagnoses that cover it
    covers: tuple[str, ...]  # the beginnings of the codes that it covers
    agents: Terms  # for a code that names the germ or drug behind another
    is_general: bool
    is_lasting: bool
    was_divided: bool  # the code set has since given it children


def read_label(written: str, title: str | None, knowledge: Knowledge) -> ParsedLabel:
    terminology, hierarchy = knowledge.terminology, knowledge.hierarchy
    full = normalise_code(written)
    code = _listed_code(written, title, knowledge)
    titles = [text for text in (title, terminology.title(code)) if text]
    titles = [*dict.fromkeys(titles)] or [hierarchy.title(code)]
    titled = [name for text in titles for name in knowledge.reader.readings(text, code, Kind.TITLE)]
    names = tuple(dict.fromkeys([*titled, *_names(code, knowledge)]))
    words = frozenset().union(*(name.words for name in titled))
    broadest = hierarchy.broadest(code)
    own = {name.words for name in titled}
    above = (level for level in lineage(code)[1:] if level.startswith(broadest))
    return ParsedLabel(
        shown=f"{terminology.title(full) or titles[0]} ({dotted(full)})",
        code=code,
        broadest=broadest,
        family=hierarchy.family(code),
        keys=_keys([*titles, *terminology.synonyms(code)]),
        inherited_keys=_keys([name for level in above for name in terminology.synonyms(level)]),
        abbreviations=frozenset(
            text_key(name.text)
            for name in terminology.clinical_names(code)
            if name.kind in ABBREVIATIONS
        ),
        words=words,
        sites=words & body_parts() or _sites_above(code, knowledge),
        names=names,
        vocabulary=with_implied(word for name in names for word in name.words),
        components=tuple(terminology.components(code)),
        umbrellas=frozenset(name for name, starts in _umbrellas() if full.startswith(starts)),
        covers=tuple(start for name, starts in _umbrellas() if name in own for start in starts),
        agents=_agents_of(full, titles[0], words),
        is_general=knowledge.is_general([code]),
        is_lasting=any(first <= code[:CATEGORY_LENGTH] <= last for first, last in _lasting()),
        was_divided=code in (full, full[:6].rstrip("X"))
        and (len(code) > CATEGORY_LENGTH or hierarchy.is_a_disease(code)),
    )


def _keys(texts: list[str]) -> frozenset[str]:
    return frozenset(text_key(text) for text in texts if is_legible(text)) - {""}


def _listed_code(written: str, title: str | None, knowledge: Knowledge) -> str:
    full = normalise_code(written)
    if not is_code(full):
        hint = " ICD-9 codes cannot be scored." if full[:1].isdigit() else ""
        raise GreenwhiteError(f"{written!r} is not an ICD-10-CM code such as N17.9.{hint}")
    code = knowledge.hierarchy.listed(full)
    # ICD-9's E849.7, a place of injury, would otherwise pass for a kind of cystic fibrosis.
    if code != full and _ICD_9.fullmatch(full):
        if not title:
            raise GreenwhiteError(f"{written!r} looks like an ICD-9 code, which cannot be scored.")
        return full
    if not code and not title:
        raise GreenwhiteError(f"{written!r} is not in ICD-10-CM. Check it, or give its title.")
    return code or full


def _sites_above(code: str, knowledge: Knowledge) -> Terms:
    above = (knowledge.hierarchy.wording(c).words for c in knowledge.terminology.ancestors(code))
    return next(filter(None, (words & body_parts() for words in above)), frozenset())


def _names(code: str, knowledge: Knowledge) -> list[Wording]:
    terminology, hierarchy = knowledge.terminology, knowledge.hierarchy
    family = hierarchy.family(code)
    levels = [
        level
        for level in lineage(code)
        if hierarchy.listed(code) == code
        and (
            level == code
            or (hierarchy.is_a_disease(level) and hierarchy.family(level) in (None, family))
        )
    ]
    return [
        wording
        for level in levels
        for name in [*terminology.tabular_names(level), *terminology.clinical_names(level)]
        if name.kind not in _UNCREDITED and (level == code or name.kind is not Kind.CORE)
        for wording in knowledge.reader.readings(name.text, level, name.kind)
    ]


@cache
def _umbrellas() -> list[tuple[Terms, tuple[str, ...]]]:
    rows = rule_table("umbrella_diagnoses", "diagnosis", "covers")
    return [(frozenset(terms(name)), split_cell(covers)) for name, covers in rows]


def are_linked(codes: tuple[str, ...], other: str) -> bool:
    """Whether an answer of these codes may earn the other too, as AKI may earn the CKD beneath."""
    return any(
        code.startswith(firsts) and other.startswith(added)
        for code in codes[:1]
        for firsts, added in _links()
    )


@cache
def _links() -> list[tuple[tuple[str, ...], ...]]:
    rows = rule_table("linked_diagnoses", "diagnoses", "may_add")
    return [tuple(map(split_cell, row)) for row in rows]


@cache
def _lasting() -> list[tuple[str, ...]]:
    return rule_table("lasting_conditions", "first_code", "last_code")


def _agents_of(code: str, title: str, words: Terms) -> Terms:
    """The germs or drugs that the label stands for, as the cause of another diagnosis."""
    if _NAMES_A_GERM in title:
        return words & organisms()
    return next((drugs for start, drugs in _drugs() if code.startswith(start)), frozenset())


def names_the_agent(said: Terms, context: Terms, agents: Terms, label: Terms) -> bool:
    """The one case in which a cause earns credit, since no clinician would word it apart.

    "E. coli cystitis" states the germ's label, and "steroid-induced diabetes" the drug's.
    """
    named = (said | context) & _every_agent()
    # Naming several would be a guess at each.
    if agents.isdisjoint(named) or named - related(named, agents | label):
        return False
    events = {term("poisoning"), term("underdosing")}
    if label & events:
        return not (label & events).isdisjoint(with_implied(said | context))
    if agents <= organisms():
        return True
    # An adverse effect is neither an overdose nor the addiction of "opioid dependence".
    is_blamed = not agents.isdisjoint(context) or not said.isdisjoint(
        cell_terms("adverse|toxicity")
    )
    return is_blamed and events.isdisjoint(said | context)


@cache
def _every_agent() -> Terms:
    return organisms().union(*(drugs for _, drugs in _drugs()))


@cache
def _drugs() -> list[tuple[str, Terms]]:
    rows = rule_table("drug_classes", "icd_code", "drug_class", "drugs")
    return [(code, cell_terms(f"{kind}|{drugs}")) for code, kind, drugs in rows]
