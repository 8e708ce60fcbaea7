"""Reads a model's answer into the claims that may earn credit.

An answer is one diagnosis, the first. Were the others to count, a model would gain by packing
several into each place on its list. The exceptions are in `linked_diagnoses.csv`.
"""

import re
import unicodedata
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.conflicts import contradiction, sites_differ
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import are_linked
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
from greenwhite.scoring.matcher.terms import Sort, body_parts, term
from greenwhite.scoring.matcher.wordings import text_key
from greenwhite.terminology import normalise_code
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, GERM_CATEGORIES

LONGEST_ANSWER = 600

_NUMBERING = re.compile(r"\A[\W_]*(?:\d{1,2}[.):]|#\d{1,2}\b|\d{1,2} -)(?!\d)")
_EMPTY_BRACKETS = re.compile(r"(?!\(-\))[(\[][\W_]*[)\]]")
_STRUCK_OUT = re.compile(r"~~.*?~~")
_LONGEST_RESPELT = 5
_MOST_SPELLINGS = 12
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
    """Another spelling counts only if it makes a known name of the whole diagnosis."""
    claims, refusal = _read_as_written(text, knowledge)
    if claims and not _is_all_named(claims[0], knowledge):
        said = knowledge.lexicon.essential(claims[0].words)
        others = knowledge.speller.other_spellings(text, lambda word: term(word) in said)
        for other in islice(others, _MOST_SPELLINGS) if len(said) <= _LONGEST_RESPELT else ():
            found, _ = _read_as_written(other, knowledge)
            if found and found[0].words != claims[0].words and _is_all_named(found[0], knowledge):
                return found, ""
    return claims, refusal


def _is_all_named(claim: Claim, knowledge: Knowledge) -> bool:
    return bool(claim.codes) and knowledge.lexicon.essential(claim.words) <= claim.name


def _read_as_written(text: str, knowledge: Knowledge) -> tuple[list[Claim], str]:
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
    # The germ in "UTI (ESBL E. coli)" has the longer name, and is not the diagnosis.
    claims.sort(key=lambda claim: "".join(claim.codes[:1]).startswith(GERM_CATEGORIES))
    first = claims[0]
    mentioned = [(mention, resolver.resolve(mention.phrase)) for mention in statement.mentions]
    in_a_row = resolver.in_a_row(statement.lead)
    counts = _count(claims, in_a_row, mentioned, knowledge)
    if any(counts[scope] >= most for scope, most in _A_LIST.items()):
        return [], f"The answer lists {counts[Scope.CAUSE]} diseases, and a list earns no credit."
    offered = [found[0] for m, found in mentioned if (m.joint, m.scope) == (Joint.OR, Scope.STATED)]
    if any(_are_opposites(other, first) for other in offered):
        return [], "The answer offers both sides of a pair, which earns no credit."
    if offered or Joint.OR in statement.joints:
        # "Lung or breast cancer" is an answer of lung cancer, at most.
        claims = [claim for claim in claims if resolver.disease(claim) == resolver.disease(first)]
        return _capped(claims, "it is only one of the alternatives offered"), ""
    further = [(m, found) for m, found in mentioned if m.scope <= Scope.COMPANION]
    further = [(m, found) for m, found in further if not _is_a_symptom(found[0], knowledge)]
    if further and _gives_way(first, further[0][1][0], knowledge):
        mention, found = further[0]
        kept = _one_diagnosis(found, [], knowledge)
        kept = _secondary(kept, first) if mention.scope is Scope.COMPANION else kept
        # "Ascites with alcoholic cirrhosis" still names the code that combines the two.
        return kept + [c for c in claims if c.rests_on_context and kept[0].head in c.name], ""
    beside = [found[0] for mention, found in further if mention.scope is Scope.COMPANION]
    is_a_pair = counts[Scope.COMPANION] < _A_LIST[Scope.STATED]
    kept = _one_diagnosis(claims, beside if is_a_pair else [], knowledge)
    # The last word of "muscular dystrophy-dystroglycanopathy" is unknown, unlike its start.
    known = [] if first.codes else [c._replace(is_a_gloss=True) for c in in_a_row[:1]]
    return kept + (_restated(first, further, knowledge) or _secondary(known, first)), ""


def _one_diagnosis(claims: list[Claim], beside: list[Claim], knowledge: Knowledge) -> list[Claim]:
    """The readings of the first claim's disease, and one more disease if it is linked to that."""
    first, disease = claims[0], knowledge.resolver.disease
    own = [c for c in claims if c.rests_on_context or disease(c) == disease(first)]
    # "Diabetes with CKD" earns what the title of E11.22 does.
    combined: tuple[str, ...] = ()
    for code in (claim.codes[0] for claim in own if claim.codes):
        parts = tuple(c[:CATEGORY_LENGTH] for c in (code, *knowledge.hierarchy.components(code)))
        if len(parts) > 1 and first.codes and first.codes[0].startswith(parts):
            combined += parts
    linked = [
        claim
        for claim in [*claims, *beside]
        if claim.codes and claim not in own and _is_an_item(claim, knowledge)
        if are_linked(first.codes, claim.codes[0]) or claim.codes[0].startswith(combined)
    ]
    # "Community-acquired MRSA pneumonia" is not also an answer of unspecified pneumonia.
    typed = {disease(claim) for claim in own if not knowledge.is_general(claim.codes)}
    own = [c for c in own if not (knowledge.is_general(c.codes) and disease(c) in typed)]
    rivals = [claim for claim in own[1:] if _are_rivals(claim, own[0])]
    own = [c for c in own if c not in rivals] + _capped(rivals, "another kind is named too")
    return own + _secondary(linked[:1], first)


def _are_rivals(claim: Claim, other: Claim) -> bool:
    """True within "liver lung metastases" and "iron deficiency aplastic anemia"."""
    if claim.is_refined or other.is_refined or claim.name & other.name & body_parts():
        return False
    is_apart = claim.codes[0][:CATEGORY_LENGTH] != other.codes[0][:CATEGORY_LENGTH]
    return is_apart or sites_differ(claim.name, other.name)


def _secondary(claims: list[Claim], first: Claim) -> list[Claim]:
    # In "type 2 diabetes with DKA", the main diagnosis says which type the DKA is.
    claims = [claim._replace(context=first.words, is_secondary=True) for claim in claims]
    return _capped(claims, "it is not the answer's main diagnosis")


def _gives_way(first: Claim, second: Claim, knowledge: Knowledge) -> bool:
    """In "Chest pain, likely NSTEMI" and "Fall with hip fracture", the diagnosis comes second."""
    is_seeded = bool(first.codes and knowledge.hierarchy.family(first.codes[0]))
    if knowledge.lexicon.is_generic(first.words) and (not is_seeded or first.words < second.words):
        return True
    return _is_a_symptom(first, knowledge) or not (first.head or first.codes)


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


def _restated(first: Claim, further: _Mentioned, knowledge: Knowledge) -> list[Claim]:
    """ "Stroke (MCA infarct)" and "Kounis syndrome (allergic angina)" name one diagnosis twice."""
    disease = knowledge.resolver.disease
    for mention, found in further:
        if mention.scope is not Scope.STATED:
            continue
        if not first.codes and mention.joint is Joint.ASIDE:
            return [
                claim._replace(is_a_gloss=True) for claim in _one_diagnosis(found, [], knowledge)
            ]
        same = [claim for claim in found if disease(claim) == disease(first)][:1]
        return [claim for claim in same if not _are_opposites(claim, first)]
    return []


def _are_opposites(claim: Claim, other: Claim) -> bool:
    return contradiction(claim.words, frozenset(), other.words) is not None


def is_a_symptom(claim: Claim) -> bool:
    return bool(claim.codes) and claim.codes[0][0] in _SYMPTOM_CHAPTERS


def _is_a_symptom(claim: Claim, knowledge: Knowledge) -> bool:
    """Septic shock is filed among the symptoms, and is a form of sepsis."""
    family = knowledge.resolver.disease(claim)
    return is_a_symptom(claim) and family not in knowledge.hierarchy.single_diseases


def _is_an_item(claim: Claim, knowledge: Knowledge) -> bool:
    if claim.codes:
        return not is_a_symptom(claim) and not claim.codes[0].startswith(GERM_CATEGORIES)
    return claim.head is not None and knowledge.lexicon.sort(claim.head) is not Sort.VAGUE


def _capped(claims: list[Claim], caveat: str) -> list[Claim]:
    return [claim._replace(caveat=caveat) for claim in claims]
