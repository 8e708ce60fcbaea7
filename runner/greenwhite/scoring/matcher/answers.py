"""Reads a model's answer into the claims that may earn credit.

An answer is one diagnosis, the first. Were the others to count, a model would gain by packing
several into each place on its list.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.conflicts import contradiction
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.statements import (
    Clause,
    Joint,
    Mention,
    Scope,
    Statement,
    read_clauses,
    read_statement,
    reword,
)
from greenwhite.scoring.matcher.terms import PAST, Sort
from greenwhite.scoring.matcher.wordings import text_key
from greenwhite.terminology import normalise_code
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, GERM_CATEGORIES

LONGEST_ANSWER = 600

_NUMBERING = re.compile(r"\A[\W_]*(?:\d{1,2}[.):]|#\d{1,2}\b|\d{1,2} -)(?!\d)")
_EMPTY_BRACKETS = re.compile(r"(?!\(-\))[(\[][\W_]*[)\]]")
_STRUCK_OUT = re.compile(r"~~.*?~~")
_A_LIST_OF_CODES = 3
_A_LIST_OF_CODES_BESIDE_TEXT = 4

CODE = re.compile(r"(?<![^\W_])[A-Z]\d[\dAB](?:\.?[\dA-Z]{1,4})?(?![^\W_])(?:\.?-(?!\w))?", re.I)
CODE_SYSTEM = re.compile(r"\bICD[- ]?(?:10|9)?(?:[- ]?CM)?(?: codes?)?:?", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\.?X*\.?-?$")


class Answer(NamedTuple):
    key: str = ""  # for comparing the whole text with a title
    claims: tuple[Claim, ...] = ()
    codes: tuple[str, ...] = ()  # as written beside the text
    refusal: str = ""  # why it can earn nothing, whatever the label


def read_answer(text: str, knowledge: Knowledge) -> Answer:
    text = _NUMBERING.sub("", _STRUCK_OUT.sub("", unicodedata.normalize("NFKC", text)))
    codes: list[str] = []
    # Some titles cite codes, or hold words that look like them.
    if not knowledge.index.titled(text):
        text, codes = _take_codes(text, knowledge.hierarchy.listed)
        text = _EMPTY_BRACKETS.sub(" ", text)
    claims, refusal = _read_text(text, knowledge)
    # An official title is never a list or a denial, whatever its commas and its "without".
    if titled := knowledge.index.titled(text):
        is_heading = not any(knowledge.hierarchy.family(title.code) for title in titled)
        is_heading = is_heading and bool(knowledge.terminology.children(titled[0].code))
        claims, refusal = knowledge.resolver.titled(titled) + (claims if is_heading else []), ""
    diseases = {knowledge.hierarchy.family(code) or code[:CATEGORY_LENGTH] for code in codes}
    if len(diseases) >= _A_LIST_OF_CODES_BESIDE_TEXT or (
        not claims and len(codes) >= _A_LIST_OF_CODES
    ):
        refusal = f"The answer lists {len(codes)} codes, and a list earns no credit."
    elif not (claims or codes or refusal):
        refusal = "The answer names no diagnosis."
    return Answer(text_key(text), () if refusal else tuple(claims), tuple(codes), refusal)


def clauses_of(text: str, knowledge: Knowledge) -> list[Clause]:
    # In a shouted answer, "AS" and "ALL" are ordinary words.
    if text.isupper() and any(len(word) > 7 for word in text.split()):
        text = text.lower()
    text = knowledge.abbreviations.spell_out(knowledge.speller.unhyphenate(reword(text)))
    return read_clauses(text, knowledge.speller.respell)


def _read_text(text: str, knowledge: Knowledge) -> tuple[list[Claim], str]:
    clauses = clauses_of(text, knowledge)
    statement = read_statement(clauses, knowledge.lexicon, knowledge.resolver.headed)
    if not statement.lead.words:
        if statement.has_denial or statement.context:
            return [], "The answer denies the diagnosis, or does not say that the patient has it."
        return [], ""
    return _credited_claims(statement, knowledge)


def _take_codes(text: str, listed: Callable[[str], str | None]) -> tuple[str, list[str]]:
    """The text without its codes, and the codes. "B12" and "T12" are no codes, and stay."""
    codes: list[str] = []

    def take(found: re.Match[str]) -> str:
        code = normalise_code(_PLACEHOLDER.sub("", found[0].upper()))
        relative = listed(code)
        is_dotted = "." in found[0]
        if relative is None:
            return " " if is_dotted else found[0]
        # The mutation G20210A is no kind of G20.
        is_stray = len(relative) == CATEGORY_LENGTH < len(code) and "XX" not in code
        if is_stray and not is_dotted and found[0] != text.strip():
            return found[0]
        codes.append(code)
        return " "

    return CODE.sub(take, CODE_SYSTEM.sub(" ", text)), list(dict.fromkeys(codes))


# How many diseases make a list, counting those in this scope and the stronger ones.
_A_LIST = {Scope.STATED: 3, Scope.COMPANION: 5, Scope.CAUSE: 7}
_SYMPTOM_CHAPTERS = "RZ"

_Mentioned = list[tuple[Mention, list[Claim]]]


def _credited_claims(statement: Statement, knowledge: Knowledge) -> tuple[list[Claim], str]:
    """The claims, or else why there are none."""
    resolver = knowledge.resolver
    claims = resolver.resolve(statement.lead, statement.context)
    first = claims[0]
    mentioned = [(mention, resolver.resolve(mention.phrase)) for mention in statement.mentions]
    in_a_row = resolver.in_a_row(statement.lead)
    counts = _count(claims, in_a_row, mentioned, knowledge)
    if any(counts[scope] >= most for scope, most in _A_LIST.items()):
        return [], f"The answer lists {counts[Scope.CAUSE]} diseases, and a list earns no credit."
    if statement.joints & {Joint.AND, Joint.OR}:
        # "Lung or breast cancer" is an answer of lung cancer, at most.
        claims = [claim for claim in claims if resolver.disease(claim) == resolver.disease(first)]
    offered = [found[0] for m, found in mentioned if (m.joint, m.scope) == (Joint.OR, Scope.STATED)]
    if any(_are_opposites(other, first) for other in offered):
        return [], "The answer offers both sides of a pair, which earns no credit."
    if offered or Joint.OR in statement.joints:
        return _capped(claims, "it is only one of the alternatives offered"), ""
    claims = _without_general_readings(claims, knowledge) + _restated(first, mentioned, knowledge)
    if counts[Scope.COMPANION] < _A_LIST[Scope.STATED]:
        in_a_row = [] if PAST in first.words else in_a_row
        beside = [claim for claim in in_a_row if not claim.name <= first.name and claim.head]
        beside = [claim for claim in beside if resolver.disease(claim) != resolver.disease(first)]
        beside += (c for m, found in mentioned if m.scope is Scope.COMPANION for c in found)
        # "Viral hepatitis with ascites" does not answer alcoholic hepatitis with ascites.
        beside = [claim for claim in beside if not is_a_symptom(claim)]
        # In "type 2 diabetes with DKA", the main diagnosis says which type the DKA is.
        beside = [claim._replace(context=first.words, is_secondary=True) for claim in beside]
        claims += _capped(beside, "it is not the answer's main diagnosis")
    return claims, ""


def _count(
    lead: list[Claim], in_a_row: list[Claim], mentioned: _Mentioned, knowledge: Knowledge
) -> dict[Scope, int]:
    resolver = knowledge.resolver
    stated = [claim for claim in lead if not claim.rests_on_context]
    stated = max(stated, in_a_row, key=lambda claims: len({*map(resolver.disease, claims)}))
    named = [(Scope.STATED, claim) for claim in stated]
    # "Cirrhosis (varices, encephalopathy)" lists complications, not guesses.
    joints = [mention.joint for mention, _ in mentioned]
    is_named = bool(lead[0].codes) and not is_a_symptom(lead[0])
    is_an_aside = is_named and joints[:1] == [Joint.ASIDE]
    is_an_aside = is_an_aside and {Joint.OR, Joint.ASIDE}.isdisjoint(joints[1:])
    for mention, found in mentioned:
        scope = max(mention.scope, Scope.COMPANION) if is_an_aside else mention.scope
        named += ((scope, c) for c in max(found[:1], resolver.in_a_row(mention.phrase), key=len))
    diseases = [(scope, resolver.disease(c)) for scope, c in named if _is_an_item(c, knowledge)]
    return {last: len({name for scope, name in diseases if scope <= last}) for last in _A_LIST}


def _restated(first: Claim, mentioned: _Mentioned, knowledge: Knowledge) -> list[Claim]:
    """ "Stroke (MCA infarct)" and "Chest pain, likely NSTEMI" name one diagnosis twice."""
    disease = knowledge.resolver.disease
    for mention, found in mentioned:
        if mention.scope is not Scope.STATED or is_a_symptom(found[0]):
            continue
        is_same = disease(first) == disease(found[0])
        if is_same and not contradiction(found[0].words, frozenset(), first.words):
            return found
        is_seeded = bool(first.codes and knowledge.hierarchy.family(first.codes[0]))
        is_vague = not is_seeded and knowledge.lexicon.is_generic(first.words)
        is_explained = not first.codes and mention.joint is Joint.ASIDE
        return found if is_a_symptom(first) or is_vague or is_explained or not first.head else []
    return []


def _without_general_readings(claims: list[Claim], knowledge: Knowledge) -> list[Claim]:
    """ "Community-acquired MRSA pneumonia" is not also an answer of unspecified pneumonia."""
    disease = knowledge.resolver.disease
    typed = [claim for claim in claims if not knowledge.is_general(claim.codes)]
    return [c for c in claims if c in typed or disease(c) not in map(disease, typed)]


def _are_opposites(claim: Claim, other: Claim) -> bool:
    return contradiction(claim.words, frozenset(), other.words) is not None


def is_a_symptom(claim: Claim) -> bool:
    return bool(claim.codes) and claim.codes[0][0] in _SYMPTOM_CHAPTERS


def _is_an_item(claim: Claim, knowledge: Knowledge) -> bool:
    if claim.codes:
        return not is_a_symptom(claim) and not claim.codes[0].startswith(GERM_CATEGORIES)
    return claim.head is not None and knowledge.lexicon.sort(claim.head) is not Sort.VAGUE


def _capped(claims: list[Claim], caveat: str) -> list[Claim]:
    return [claim._replace(caveat=caveat) for claim in claims]
