"""Compares one claim with one label."""

from greenwhite.scoring.matcher.agents import names_the_agent
from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.conflicts import contradiction, sites_differ
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import Label
from greenwhite.scoring.matcher.lexicon import Sort
from greenwhite.scoring.matcher.other_types import names_another_type
from greenwhite.scoring.matcher.terms import (
    PAST,
    Terms,
    body_parts,
    generic_terms,
    related,
    terms,
    with_implied,
)
from greenwhite.scoring.matcher.verdict import Finding, Relation
from greenwhite.scoring.matcher.word_sets import by_words, is_a_name_of
from greenwhite.terminology import Role, role
from greenwhite.terminology.codes import CATEGORY_LENGTH, lineage

_INJURIES = "S"
_ACROSS_SITES = (Relation.COVERS, Relation.COVERED, Relation.PART, Relation.WHOLE)


def compare(claim: Claim, label: Label, knowledge: Knowledge) -> Finding:
    relation = _relation(claim, label, knowledge)
    if relation is None:
        return Finding(Relation.UNRELATED)
    if PAST in claim.words and PAST not in label.vocabulary and not label.is_lasting:
        return Finding(Relation.PAST)
    # A name listed under the label itself cannot contradict it.
    vouched = claim.name - label.words if relation is Relation.SAME else frozenset()
    said = claim.words - vouched
    if distinction := contradiction(said, claim.context - vouched, label.words):
        return Finding(Relation.CONTRADICTS, distinction)
    # A site in a known name need agree only with a site in the label's own title.
    located = claim.words if label.sites <= label.words else claim.words - claim.name
    is_vouched = relation in _ACROSS_SITES or not vouched.isdisjoint(body_parts())
    if not is_vouched and sites_differ(located, label.sites):
        return Finding(Relation.CONTRADICTS, "site")
    if names_another_type(claim, label, relation, knowledge):
        return Finding(Relation.CONTRADICTS, "type")
    if relation is Relation.SAME and claim.caveat:
        return Finding(Relation.QUALIFIED, claim.caveat)
    return Finding(relation)


def _relation(claim: Claim, label: Label, knowledge: Knowledge) -> Relation | None:
    if label.code in claim.codes:
        return Relation.SAME
    if label.was_divided and any(code.startswith(label.code) for code in claim.codes):
        return Relation.SAME
    if claim.rests_on_context:
        return Relation.BROADER if label.code.startswith(claim.codes) else None
    if is_a_name_of(claim, label, knowledge):
        return Relation.SAME
    if label.agents and names_the_agent(claim.words, claim.context, label.agents, label.words):
        return Relation.WHOLE
    return (
        _by_umbrella(claim, label, knowledge)
        or _by_code(claim, label, knowledge)
        or by_words(claim, label, knowledge)
    )


def _by_umbrella(claim: Claim, label: Label, knowledge: Knowledge) -> Relation | None:
    for umbrella in label.umbrellas:
        is_all_said = knowledge.lexicon.essential(claim.words) <= umbrella <= claim.words
        if is_all_said and claim.name <= umbrella:
            return Relation.COVERS
    return None


def _by_code(claim: Claim, label: Label, knowledge: Knowledge) -> Relation | None:
    for code in claim.codes:
        if relation := _by_kinship(code, claim, label, knowledge):
            return relation
    if any(_overlaps(code, part, knowledge) for code in claim.codes for part in label.components):
        return Relation.PART
    if any(code.startswith(label.covers) for code in claim.codes):
        return Relation.COVERED
    parts = (part for code in claim.codes for part in knowledge.hierarchy.components(code))
    if not claim.is_refined and any(_overlaps(label.code, part, knowledge) for part in parts):
        return Relation.WHOLE
    return None


def _overlaps(code: str, component: str, knowledge: Knowledge) -> bool:
    hierarchy = knowledge.hierarchy
    if code.startswith(component):
        return True
    family = hierarchy.family(code)
    if family is None or family != hierarchy.family(component):
        return False
    return family in hierarchy.single_diseases or knowledge.is_general([code])


def _by_kinship(code: str, claim: Claim, label: Label, knowledge: Knowledge) -> Relation | None:
    hierarchy = knowledge.hierarchy
    family = hierarchy.family(code)
    if code[:CATEGORY_LENGTH] != label.code[:CATEGORY_LENGTH] and (
        not family or family != label.family
    ):
        return None
    # Where the seed parts a code from its parent's family, the tree does not rejoin them.
    broadest = hierarchy.broadest(code)
    if label.code.startswith(broadest) and hierarchy.family(broadest) in (None, label.family):
        return Relation.BROADER if hierarchy.is_a_disease(broadest) else None
    if code.startswith(label.broadest) and hierarchy.family(label.broadest) in (None, family):
        return Relation.NARROWER if hierarchy.is_a_disease(label.broadest) else None
    if family and label.family and family != label.family:
        return None
    if family and family == label.family:
        if knowledge.is_general(claim.codes):
            return Relation.BROADER
        if label.is_general:
            return Relation.NARROWER
        if family in hierarchy.single_diseases or not _types_differ(code, claim, label, knowledge):
            return Relation.SIBLING
    parent = next(
        (c for c in lineage(code) if label.code.startswith(c) and hierarchy.listed(c) == c), None
    )
    if parent is None or not hierarchy.is_a_disease(parent):
        return None
    head = hierarchy.wording(parent).lead.head
    is_specific = head is not None and knowledge.lexicon.sort(head) is not Sort.VAGUE
    if not is_specific or head not in with_implied(claim.words) or head not in label.vocabulary:
        return None
    is_close = len(parent) > CATEGORY_LENGTH or (
        parent[0] == _INJURIES and claim.head in label.words
    )
    return (
        Relation.SIBLING if is_close or not _types_differ(code, claim, label, knowledge) else None
    )


def _types_differ(code: str, claim: Claim, label: Label, knowledge: Knowledge) -> bool:
    """Whether each says something of the disease's type that the other does not."""
    shared = frozenset(terms(label.family or ""))
    titled = knowledge.hierarchy.wording(code).words
    said = _typing(claim.name - shared - label.vocabulary, knowledge)
    labelled = _typing(label.words - shared - claim.words - claim.context - titled, knowledge)
    said -= related(said, label.words)
    return bool(said and (labelled or knowledge.hierarchy.is_residual(label.code)))


def _typing(words: Terms, knowledge: Knowledge) -> Terms:
    return frozenset(
        word
        for word in words - generic_terms("degree")
        if knowledge.lexicon.sort(word) is not Sort.VAGUE
        and role(word) is not Role.PLACE
        and not word[0].isdigit()
    )
