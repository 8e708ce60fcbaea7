"""Finds where an answer names a disease filed beside the label, and not the label's own type.

Factor VIII deficiency and factor IX deficiency are both hemophilia, and neither answers the other.
"""

import re
from functools import cache, lru_cache

from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.hierarchy import roots
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import ParsedLabel
from greenwhite.scoring.matcher.terms import (
    Sort,
    Terms,
    cell_terms,
    generic_terms,
    related,
    terms,
    with_implied,
)
from greenwhite.scoring.matcher.verdict import Relation
from greenwhite.terminology import Role, role
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, lineage
from greenwhite.terminology.names.titles import numbered_words

_AKIN = (Relation.BROADER, Relation.NARROWER, Relation.SIBLING)

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii".split()  # noqa: SIM905
_NUMBER = re.compile(rf"(?:type)?([12]?\d|{'|'.join(_ROMAN)})([a-e]?)")


def names_another_type(
    claim: Claim, label: ParsedLabel, relation: Relation, knowledge: Knowledge
) -> bool:
    if relation is Relation.SAME:
        # The label's very name is overruled only by a number that is called a type.
        is_typed = any(word.startswith("type") for word in claim.words)
        return is_typed and _has_another_numeral(claim, label, knowledge)
    return relation in _AKIN and (
        _has_another_numeral(claim, label, knowledge)
        or _has_another_name(claim, label, knowledge)
        or _has_a_type_of_its_own(claim, label, knowledge)
        or _has_a_neighbours_type(claim, label, knowledge)
    )


def _has_another_numeral(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """True of "group A strep sepsis" for group B. In "diabetes with 3 ulcers", 3 is no type."""
    said = claim.words | claim.context
    is_placed = any(label.code.startswith(code[:CATEGORY_LENGTH]) for code in claim.codes)
    is_settled = is_placed and bool(_marks(knowledge.hierarchy.wording(claim.codes[0]).words))
    said -= {word for word in (said if is_settled else claim.context) if word.isdigit()}
    # An eponym's number is in its code's title: Sipple syndrome is MEN type IIA.
    apart = (code for code in claim.codes if is_placed and not _is_in_line(code, label.code))
    titled = said.union(*(knowledge.hierarchy.wording(code).words for code in apart))
    if not numerals_differ(titled, label.words, label.vocabulary):
        return False
    return knowledge.lexicon.essential(_without_numerals(said)) <= label.vocabulary | claim.name


def _has_another_name(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """True of marasmus and kwashiorkor, where neither title calls itself malnutrition."""
    if not claim.codes or not label.family:
        return False
    code = claim.codes[0]
    title, head = knowledge.hierarchy.wording(code), label.names[0].lead.head
    return (
        code[:CATEGORY_LENGTH] != label.code[:CATEGORY_LENGTH]
        and all(h and knowledge.lexicon.sort(h) is Sort.DISEASE for h in (title.lead.head, head))
        and (title.words | label.words).isdisjoint(terms(label.family))
        and title.lead.head not in label.vocabulary
        and head not in with_implied(claim.words | title.words)
        and not (label.is_general or knowledge.is_general(claim.codes))
        and not any(map(knowledge.types.is_open_ended, (code, label.code)))
    )


def _has_a_type_of_its_own(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """True of glanders and melioidosis, where each title names something that the other lacks."""
    hierarchy, types = knowledge.hierarchy, knowledge.types
    if not claim.codes or any(_is_in_line(code, label.code) for code in claim.codes):
        return False
    family = frozenset(terms(label.family or ""))
    # "Hemophilia" is filed under hemophilia A, and stands for B too.
    if label.family in hierarchy.single_diseases or claim.name <= family | label.words:
        return False
    if label.is_general and family and family <= with_implied(claim.words):
        return False
    if any(map(types.is_open_ended, (claim.codes[0], label.code))):
        return False
    # "Factor VIII deficiency" is filed as hereditary, and is part of the acquired one's name too.
    if any(claim.words <= name.words for name in label.names):
        return False
    said, titled = (types.naming(code) for code in (claim.codes[0], label.code))
    stated = claim.words | claim.context | hierarchy.wording(claim.codes[0]).words
    return bool(_lacking(said, label.words)) and bool(_lacking(titled, stated))


def _lacking(words: Terms, others: Terms) -> Terms:
    return roots(words - related(words, others)) - roots(others)


def _has_a_neighbours_type(claim: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """Whether the claim leaves out the label's own type, and says something of a neighbour's."""
    types = knowledge.types
    stated = claim.words | claim.context
    said = (claim.words | (claim.name & stated)) - label.words
    if not said or not (typed := _typed_code(label, knowledge)):
        return False
    own = types.own(typed)
    is_own_type = roots(own - related(own, stated)) <= roots(stated)
    if is_own_type or any(code.startswith(typed) for code in claim.codes):
        return False
    fitting = _fitting_words(label, knowledge)
    fitting_roots = roots(fitting).union(types.under(label.code))
    said = frozenset(w for w in said - related(said, fitting) if not roots([w]) <= fitting_roots)
    return _is_filed_apart(claim, said, typed, label, knowledge) or _has_a_neighbours_word(
        claim, types.telling(said), typed, label, knowledge
    )


def _is_filed_apart(
    claim: Claim, said: Terms, typed: str, label: ParsedLabel, knowledge: Knowledge
) -> bool:
    """Whether the claim's name is one that the tabular list gives to a sibling of the label."""
    types = knowledge.types
    naming = (said & claim.name) - generic_terms("degree") - label.vocabulary
    return any(role(word) is not Role.PLACE for word in naming) and any(
        code[:CATEGORY_LENGTH] == typed[:CATEGORY_LENGTH]
        and not _is_in_line(code, typed)
        and not types.is_unspecified(code)
        and not knowledge.is_general([code])
        and (types.telling(naming) or knowledge.hierarchy.is_residual(code))
        for code in claim.codes
    )


def _has_a_neighbours_word(
    claim: Claim, said: Terms, typed: str, label: ParsedLabel, knowledge: Knowledge
) -> bool:
    types = knowledge.types
    # A name of the whole disease, as "eczema" is of dermatitis, may recur in a neighbour's names.
    # Such a word counts only where it is in the neighbour's title.
    loose = label.vocabulary
    if any(map(types.is_unspecified, claim.codes[:1])):
        said -= claim.name
    elif knowledge.is_general(claim.codes) or any(
        _is_in_line(code, typed) or types.is_open_ended(code) for code in claim.codes[:1]
    ):
        loose |= claim.name
    tops = {code[:CATEGORY_LENGTH] for code in (label.code, *claim.codes[:1])}
    tops.update(knowledge.terminology.family_codes(label.family or ""))
    return any(
        not _is_in_line(code, typed) and (word in types.own(code) or root not in roots(loose))
        for word in said
        for root in roots([word])
        for top in tops
        for code in types.under(top).get(root, ())
    )


def _typed_code(label: ParsedLabel, knowledge: Knowledge) -> str | None:
    """The label's code or the nearest above it that has a type: B51 for B51.9."""
    above = [] if label.is_general else lineage(label.code)[1:]
    codes = [label.code, *filter(knowledge.hierarchy.is_a_disease, above)]
    return next(filter(knowledge.types.own, codes), None)


def _fitting_words(label: ParsedLabel, knowledge: Knowledge) -> Terms:
    own = (name.words for name in label.names if name.code == label.code)
    return knowledge.types.inherited(label.code).union(*own)


def _is_in_line(code: str, other: str) -> bool:
    return code.startswith(other) or other.startswith(code)


def numerals_differ(said: Terms, titled: Terms, known: Terms) -> bool:
    """`titled` are the words of the label's title, and `known` those of all its names."""
    # "CKD stage 3" and "stage 4" are one disease, and the X of "X-linked" is no ten.
    if not _marks(titled) or not _not_naming().isdisjoint(said | titled):
        return False
    given, labelled = _marks(said), _marks(known)
    if any(_agree(mark, other) for mark in given for other in labelled):
        return False
    return any(mark.isalpha() == other.isalpha() for mark in given for other in labelled)


def _without_numerals(words: Terms) -> Terms:
    return frozenset(word for word in words if not _mark(word)) - _naming()


def _marks(words: Terms) -> set[str]:
    return set(filter(None, map(_mark, words)))


@lru_cache(maxsize=1 << 14)
def _mark(word: str) -> str:
    """The same for "IIa" and "2a", and empty for any other word."""
    if found := _NUMBER.fullmatch(word):
        number = _ROMAN.index(found[1]) + 1 if found[1] in _ROMAN else found[1]
        return f"{number}{found[2]}"
    return word if len(word) == 1 else ""


def _agree(mark: str, other: str) -> bool:
    """Type 2 takes in type 2a."""
    return mark == other or any(
        a == b[:-1] and b[-1].isalpha() for a, b in ((mark, other), (other, mark))
    )


@cache
def _naming() -> Terms:
    return cell_terms("type|group")


@cache
def _not_naming() -> Terms:
    return cell_terms("|".join([*numbered_words(), "degree", "linked"])) - _naming()
