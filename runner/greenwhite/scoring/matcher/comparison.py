"""Compares one claim with one label: by their codes or, where no code links them, by words."""

from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.conflicts import contradiction, sites_differ
from greenwhite.scoring.matcher.hierarchy import INFECTIONS
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import ParsedLabel, are_linked, names_the_agent
from greenwhite.scoring.matcher.other_types import names_another_type
from greenwhite.scoring.matcher.terms import (
    PAST,
    Sort,
    Terms,
    body_parts,
    cell_terms,
    generic_terms,
    implied,
    related,
    term,
    terms,
    with_implied,
)
from greenwhite.scoring.matcher.verdict import Finding, Relation
from greenwhite.scoring.matcher.wordings import Wording
from greenwhite.terminology import Kind, Role, role
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, SYMPTOM_CHAPTER, lineage

_INJURIES = "S"
_POISONINGS = ("T3", "T4", "T50")
_ACROSS_SITES = (Relation.COVERS, Relation.COVERED, Relation.PART, Relation.WHOLE)


def compare(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Finding:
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
    # "Richter syndrome" says "chronic" only through its code's title.
    is_specific = relation is Relation.SIBLING and not knowledge.types.is_unspecified(
        claim.codes[0]
    )
    for titled in _in_title_words(claim, knowledge) if is_specific else ():
        if distinction := contradiction(titled.words, claim.context, label.words):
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
    if relation is Relation.SAME and _has_what_is_denied(claim, label):
        return Finding(Relation.QUALIFIED, "it states what the label is without")
    return Finding(relation)


def _has_what_is_denied(claim: Claim, label: ParsedLabel) -> bool:
    """True of "hernia with gangrene" for a hernia "without obstruction or gangrene"."""
    stated = claim.words | claim.context
    return any(words <= stated and words - label.words for words in label.names[0].denied)


def _relation(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Relation | None:
    if label.code in claim.codes:
        return Relation.SAME
    if label.was_divided and any(code.startswith(label.code) for code in claim.codes):
        return Relation.SAME
    if claim.rests_on_context:
        return Relation.BROADER if label.code.startswith(claim.codes) else None
    if _is_a_name_of(claim, label, knowledge):
        return Relation.SAME
    if label.agents and names_the_agent(claim.words, claim.context, label.agents, label.words):
        # "Gout due to E. coli" is two guesses. A symptom or a poisoning is no guess of its own.
        is_alone = not claim.codes or claim.codes[0].startswith((SYMPTOM_CHAPTER, *_POISONINGS))
        if is_alone or are_linked(claim.codes, label.code):
            return Relation.WHOLE
    return (
        _by_umbrella(claim, label, knowledge)
        or _by_code(claim, label, knowledge)
        or _by_words(claim, label, knowledge)
        or _by_a_rare_word(claim, label, knowledge)
    )


def _by_umbrella(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Relation | None:
    for umbrella in label.umbrellas:
        is_all_said = knowledge.lexicon.essential(claim.words) <= umbrella <= claim.words
        if is_all_said and claim.name <= umbrella:
            return Relation.COVERS
    return None


def _by_code(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Relation | None:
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


def _by_kinship(
    code: str, claim: Claim, label: ParsedLabel, knowledge: Knowledge
) -> Relation | None:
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


def _types_differ(code: str, claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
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


def _is_a_name_of(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """Finds what the index lacks: a retired title, a code for one side, a title's core."""
    if claim.words.isdisjoint(label.vocabulary):
        return False
    for name in label.names:
        if name.code == label.code and name.words in (claim.words, claim.words | claim.context):
            if not claim.codes:
                return not knowledge.lexicon.is_generic(name.words)
            if (
                name.kind is not Kind.CORE
                and name.lead.head == claim.head
                and name.words > claim.name
            ):
                return True
    return False


def _by_words(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Relation | None:
    readings = (
        [claim, *_in_title_words(claim, knowledge)] if claim.head and not claim.is_secondary else []
    )
    return next(filter(None, (_by_own_words(each, label, knowledge) for each in readings)), None)


def _by_a_rare_word(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Relation | None:
    """ "Axenfeld syndrome" is Axenfeld's anomaly, and "Klinefelter syndrome" each of its forms."""
    said = frozenset(word for word in claim.words if knowledge.lexicon.sort(word) is not Sort.VAGUE)
    if label.code[0] in INFECTIONS:
        said -= {term("infection")}
    if claim.is_secondary or not (claim.head or len(said) > 1):
        return None
    is_its_plain_form = any(
        label.code.startswith(code[:CATEGORY_LENGTH]) and knowledge.types.is_unspecified(code)
        for code in claim.codes[:1]
    )
    unexplained = said if is_its_plain_form else said - claim.name
    rare = knowledge.types.telling(unexplained) - knowledge.index.common
    is_named = any(len(word) > 3 for word in rare) and any(said <= n.words for n in label.names)
    return Relation.BROADER if is_named else None


def _in_title_words(claim: Claim, knowledge: Knowledge) -> list[Claim]:
    """Lets "heart attack" be found in "Intraoperative myocardial infarction"."""
    if not claim.codes or knowledge.hierarchy.is_residual(claim.codes[0]):
        return []
    title = knowledge.hierarchy.wording(claim.codes[0])
    is_reworded = not title.words <= claim.words and not title.companions
    words = (claim.words - claim.name) | title.words
    return (
        [claim._replace(words=words, head=title.lead.head, name=title.words)] if is_reworded else []
    )


def _by_own_words(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> Relation | None:
    # "Peripheral vascular disease" has the words of "Other peripheral vascular diseases".
    if claim.words == label.names[0].words and knowledge.lexicon.essential(claim.words):
        return Relation.BROADER
    if knowledge.lexicon.is_generic(claim.words | (claim.context - body_parts())):
        return None
    code = claim.codes[0] if claim.codes else ""
    # The tree has already judged a code of the label's category against the titles above it.
    is_judged = code[:CATEGORY_LENGTH] == label.code[:CATEGORY_LENGTH]
    names = [name for name in label.names if name.code == label.code or not is_judged]
    if any(_is_less_detailed(claim, name, label, knowledge) for name in names):
        return Relation.BROADER
    if code[:1] == label.code[0] and _extends_title(claim, label, knowledge):
        return Relation.NARROWER
    title = label.names[0]
    for companion in title.companions if code[:1] != SYMPTOM_CHAPTER else ():
        words = frozenset(companion.words) | {w for w in title.lead.words if w != title.lead.head}
        if _is_less_detailed(claim, title._replace(words=words, lead=companion), label, knowledge):
            return Relation.PART
    return Relation.COVERED if _belongs_on_shelf(claim, label, knowledge) else None


def _belongs_on_shelf(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """A pancreatic disease with no code of its own is one of the "Other diseases of pancreas"."""
    lexicon = knowledge.lexicon
    title = label.names[0]
    if claim.codes or not claim.head or not knowledge.hierarchy.is_residual(label.code):
        return False
    # Tumors, injuries and infections have chapters of their own.
    if not cell_terms("neoplasm|malignant|injury|fracture|infection").isdisjoint(
        with_implied(claim.words)
    ):
        return False
    needed = lexicon.essential(title.words)
    is_shelf = title.lead.head == term("disease") and bool(needed) and needed <= body_parts()
    return (
        is_shelf
        and lexicon.sort(claim.head) is not Sort.VAGUE
        and not needed.isdisjoint(claim.words)
    )


def _is_less_detailed(
    claim: Claim, name: Wording, label: ParsedLabel, knowledge: Knowledge
) -> bool:
    """Whether the claim names what the name does, and says nothing that points elsewhere."""
    lexicon = knowledge.lexicon
    head = name.lead.head
    if head is None or claim.head is None:
        return False
    if head not in implied(claim.head) and claim.head not in implied(head):
        return False
    # In "UTI cellulitis", the infection is a name of its own.
    if claim.codes and head in claim.words - claim.name - {claim.head}:
        return False
    # The cause in "bleeding from a graft" counts where the name has a cause too.
    causes = name.words.difference(name.lead.words) - body_parts()
    shared = related(claim.words, name.words) | related(claim.context, causes)
    matched = related(name.words, shared)
    if lexicon.is_generic(shared) or lexicon.is_generic(matched):
        return False
    if lexicon.essential(causes) and lexicon.essential(claim.context) and shared.isdisjoint(causes):
        return False
    # A shared genus is not enough where each goes on to a species of its own.
    stated, telling = claim.words | claim.context, knowledge.types.telling
    if (
        label.code[0] in INFECTIONS
        and telling(causes - with_implied(stated))
        and telling(stated - related(stated, label.vocabulary))
    ):
        return False
    # A claim that is a whole name of something else must fit inside this one to its last word.
    if lexicon.essential(claim.words) <= claim.name and not claim.name <= with_implied(name.words):
        return False
    # "Depression" is not made an answer of bipolar disorder by the synonym "manic depression".
    if claim.codes and name.kind is not Kind.TITLE and lexicon.essential(shared) <= claim.name:
        return False
    stray = lexicon.essential(claim.words) - shared - label.vocabulary
    unsaid = lexicon.essential(name.lead.words) - body_parts() - matched
    if lexicon.sort(head) is Sort.VAGUE:
        return not stray and not unsaid
    # An unknown word is more detail, unless the name has a type of its own in that place.
    are_unknown = all(lexicon.sort(word) is Sort.OTHER and word not in claim.name for word in stray)
    return not stray or (are_unknown and Sort.OTHER not in map(lexicon.sort, unsaid))


def _extends_title(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """True of "acute kidney failure" for the label "Unspecified kidney failure"."""
    title = label.names[0]
    # German measles is rubella, whose own title and family say nothing of measles.
    family = knowledge.hierarchy.family(claim.codes[0])
    if family and label.family and family != label.family:
        own = knowledge.hierarchy.wording(claim.codes[0]).words.union(terms(family))
        is_apart = label.vocabulary.isdisjoint(knowledge.lexicon.essential(with_implied(own)))
        if is_apart and not knowledge.types.is_open_ended(claim.codes[0]):
            return False
    return (
        title.lead.head == claim.head
        and title.words < claim.words
        # "Colon breast cancer", read as colon cancer, is no kind of breast cancer.
        and title.words & body_parts() <= with_implied(claim.name)
        and knowledge.lexicon.sort(claim.head or "") is not Sort.VAGUE
        and not knowledge.lexicon.is_generic(title.words)
        and not knowledge.hierarchy.is_residual(label.code)
    )
