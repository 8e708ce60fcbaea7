"""Compares a claim with a label's own names, for where no shared code or family links them."""

from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.disease_types import INFECTIONS
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import Label
from greenwhite.scoring.matcher.lexicon import Sort
from greenwhite.scoring.matcher.names import Wording
from greenwhite.scoring.matcher.terms import (
    body_parts,
    cell_terms,
    implied,
    related,
    term,
    terms,
    with_implied,
)
from greenwhite.scoring.matcher.verdict import Relation
from greenwhite.terminology import Kind
from greenwhite.terminology.codes import CATEGORY_LENGTH

_SYMPTOMS = "R"


def is_a_name_of(claim: Claim, label: Label, knowledge: Knowledge) -> bool:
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


def by_words(claim: Claim, label: Label, knowledge: Knowledge) -> Relation | None:
    readings = (
        [claim, *_in_title_words(claim, knowledge)] if claim.head and not claim.is_secondary else []
    )
    return next(filter(None, (_by_own_words(each, label, knowledge) for each in readings)), None)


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


def _by_own_words(claim: Claim, label: Label, knowledge: Knowledge) -> Relation | None:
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
    for companion in title.companions if code[:1] != _SYMPTOMS else ():
        words = frozenset(companion.words) | {w for w in title.lead.words if w != title.lead.head}
        if _is_less_detailed(claim, title._replace(words=words, lead=companion), label, knowledge):
            return Relation.PART
    return Relation.COVERED if _belongs_on_shelf(claim, label, knowledge) else None


def _belongs_on_shelf(claim: Claim, label: Label, knowledge: Knowledge) -> bool:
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


def _is_less_detailed(claim: Claim, name: Wording, label: Label, knowledge: Knowledge) -> bool:
    """Whether the claim names what the name does, and says nothing that points elsewhere."""
    lexicon = knowledge.lexicon
    head = name.lead.head
    if head is None or claim.head is None:
        return False
    if head not in implied(claim.head) and claim.head not in implied(head):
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


def _extends_title(claim: Claim, label: Label, knowledge: Knowledge) -> bool:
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
        and knowledge.lexicon.sort(claim.head or "") is not Sort.VAGUE
        and not knowledge.lexicon.is_generic(title.words)
        and not knowledge.hierarchy.is_residual(label.code)
    )
