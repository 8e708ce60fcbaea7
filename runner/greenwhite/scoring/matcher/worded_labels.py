"""Grades against a label that has words and no code. The label is read just as an answer is."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from greenwhite.scoring.matcher.answers import clauses_of, is_a_symptom
from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.comparison import compare
from greenwhite.scoring.matcher.conflicts import contradiction, sites_differ
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import ParsedLabel
from greenwhite.scoring.matcher.other_types import numerals_differ
from greenwhite.scoring.matcher.statements import Joint, Scope, merged, read_statement
from greenwhite.scoring.matcher.terms import (
    PAST,
    Sort,
    Terms,
    body_parts,
    cell_terms,
    implied,
    related,
    with_implied,
)
from greenwhite.scoring.matcher.verdict import Finding, Relation
from greenwhite.scoring.matcher.wordings import is_legible
from greenwhite.terminology import Kind

# A slip in a rare name is forgiven after this many letters, so labels can be filed under them.
_SURE_LETTERS = 5
_SHORTEST_WITH_A_SLIP = 7
# Case reports name what the disease was mistaken for. The answer cues know "mimicking".
_LOOKALIKE = re.compile(r"\b(?:masquerading as|misdiagnosed as|simulating)\b", re.IGNORECASE)
_SIGN = re.compile(r"(\w+)(?:[- ](positive|negative)\b|([+-])(?=[\s,/)]|$))")


class Said(NamedTuple):
    """All of a text's words, whichever diagnosis they belong to."""

    words: Terms = frozenset()
    causes: Terms = frozenset()
    denied: Terms = frozenset()
    is_a_choice: bool = False
    signs: frozenset[tuple[str, bool]] = frozenset()  # "HER2+" and "ANCA-negative"


class WordedLabel(NamedTuple):
    said: Said
    parts: tuple[Claim, ...]  # its first diagnosis, then any other that it names


class WordGrader:
    def __init__(self, knowledge: Knowledge, label_of: Callable[[str], ParsedLabel]) -> None:
        self._knowledge, self._lexicon, self._label_of = knowledge, knowledge.lexicon, label_of
        self._padding = cell_terms("disease|syndrome")

    def said(self, text: str) -> Said:
        if not is_legible(text):
            return Said()
        clauses = clauses_of(text, self._knowledge)
        by_scope: dict[Scope, set[str]] = {scope: set() for scope in Scope}
        for clause in clauses:
            by_scope[clause.scope].update(merged([self._lexicon.phrase(clause.tokens)]).words)
        denied = frozenset(by_scope.pop(Scope.DENIED))
        words = frozenset().union(*by_scope.values())
        is_a_choice = any(clause.joint is Joint.OR for clause in clauses)
        signs = {(s[1], (s[2] or s[3]) in ("+", "positive")) for s in _SIGN.finditer(text.lower())}
        causes = frozenset(by_scope[Scope.CAUSE])
        return Said(words, causes, denied - words, is_a_choice, frozenset(signs))

    def read(self, text: str) -> WordedLabel:
        text, resolver = _LOOKALIKE.sub("mimicking", text), self._knowledge.resolver
        clauses = clauses_of(text, self._knowledge) if is_legible(text) else []
        statement = read_statement(clauses, self._lexicon, resolver.headed)
        if not statement.lead.words:
            return WordedLabel(self.said(text), ())
        others = (resolver.resolve(mention.phrase)[0] for mention in statement.mentions)
        first = resolver.resolve(statement.lead)[0]
        return WordedLabel(self.said(text), (first, *(c for c in others if not is_a_symptom(c))))

    def topics(self, said: Said, claims: Iterable[Claim]) -> frozenset[str]:
        """An answer and a label that share none of these need no comparison."""
        words = with_implied(said.words.union(*(c.words for c in self._readings(claims))))
        telling = self._lexicon.essential(words) or said.words | said.denied
        return frozenset(f"~{word[:_SURE_LETTERS]}" for word in telling)

    def compare(self, said: Said, claims: Iterable[Claim], label: WordedLabel) -> Iterator[Finding]:
        """What each of the answer's claims is to each part of the label."""
        if said == label.said and (said.words or said.denied):
            yield Finding(Relation.SAME)
        for claim in claims:
            is_own = not (claim.rests_on_context or claim.is_a_gloss)
            for part in label.parts:
                if is_own and (finding := self._find(said, claim, part, label)):
                    yield finding

    def _find(self, said: Said, claim: Claim, part: Claim, label: WordedLabel) -> Finding | None:
        claim = self._respelled(claim, label.said.words)
        is_first = part is label.parts[0]
        causes = label.said.causes - part.words if is_first else frozenset()
        rest = label.said.words - part.words
        pairs = [(a, b) for a in self._readings([claim]) for b in self._readings([part])]
        # "Hemophilia" says less than "hemophilia A", though both are names of one code.
        if claim.words < part.words or part.words < claim.words:
            pairs = pairs[:1]
        if is_first and any(self._are_same(a, b, rest) for a, b in pairs):
            relation: Relation | None = Relation.SAME
        else:
            relation = self._by_name(claim, part, pairs, causes, rest)
        if relation is None:
            return None
        if PAST in claim.words and PAST not in label.said.words:
            return Finding(Relation.PAST)
        if difference := self._difference(said, claim, part.words | causes, label.said, causes):
            return Finding(Relation.CONTRADICTS, difference)
        if not is_first:
            return Finding(Relation.SHARE)
        if relation is Relation.SAME and not label.said.denied <= said.denied:
            return Finding(Relation.BROADER)
        if relation is Relation.SAME and (claim.caveat or label.said.is_a_choice):
            return Finding(Relation.QUALIFIED, claim.caveat or "the label leaves a choice")
        return Finding(relation)

    def _are_same(self, claim: Claim, part: Claim, rest: Terms) -> bool:
        whole = part.words | rest
        if whole in (claim.words, claim.words | claim.context):
            # "A due to B" is not "B due to A".
            return not (rest and claim.context) or claim.head == part.head
        # "Kounis" is Kounis syndrome, but Cushing disease is not Cushing syndrome.
        bare = whole - self._padding
        is_one_name = claim.codes[:1] == part.codes[:1] or not (claim.codes and part.codes)
        return (
            claim.words - self._padding == bare
            and is_one_name
            and not self._lexicon.is_generic(bare)
        )

    def _by_name(
        self,
        claim: Claim,
        part: Claim,
        pairs: list[tuple[Claim, Claim]],
        causes: Terms,
        rest: Terms,
    ) -> Relation | None:
        if claim.codes and part.codes and not self._lexicon.is_generic(claim.words):
            relation = compare(claim, self._label_of(part.codes[0]), self._knowledge).relation
            # "Diabetes" has words of diabetes insipidus, and is known to be something else.
            is_inside = claim.name < part.name or part.name < claim.name
            if relation.level == "none" and is_inside:
                return None
            if relation is Relation.BROADER and self._is_a_known_name(claim):
                return relation
            if relation is Relation.NARROWER and self._is_a_known_name(part) and not causes:
                return relation
        for ours, theirs in pairs:
            if self._takes_in(ours, frozenset(), theirs, rest):
                is_sibling = not ours.words <= with_implied(theirs.words | rest)
                return Relation.SIBLING if is_sibling else Relation.BROADER
            beside = related(ours.context, causes | ours.name)
            if self._takes_in(theirs, causes, ours, beside) and self._is_about(theirs, ours, claim):
                return Relation.NARROWER
        return None

    def _is_about(self, part: Claim, reading: Claim, claim: Claim) -> bool:
        """ "Septic Kounis Sweet syndrome" holds the words of three labels, and is about one."""
        lexicon, knows = self._lexicon, self._knowledge.speller.knows
        needed, said = lexicon.essential(part.words), lexicon.essential(claim.words)
        if not claim.codes:
            rarest = max(said, key=lambda w: (w == claim.head, not knows(w), len(w), w), default="")
            return not needed.isdisjoint(implied(rarest))
        name = with_implied(claim.name | (reading.words - claim.words))
        return needed <= name if self._is_a_known_name(part) else bool(needed & name - body_parts())

    def _takes_in(self, broad: Claim, causes: Terms, narrow: Claim, beside: Terms) -> bool:
        """Whether `narrow` names the same thing, and says all that matters of `broad`."""
        lexicon = self._lexicon
        needed = lexicon.essential(broad.words | causes)
        if lexicon.is_generic(needed) or not needed <= with_implied(narrow.words | beside):
            return False
        if broad.head and lexicon.sort(broad.head) is not Sort.VAGUE:
            is_padded = narrow.head is None or narrow.head in self._padding
            return is_padded or broad.head in implied(narrow.head or "")
        # "Kounis syndrome" is a name, and "hereditary syndrome" is not.
        is_rare = not all(map(self._knowledge.speller.knows, needed))
        is_whole = bool(broad.head) and lexicon.essential(narrow.words) == needed
        is_a_name = is_rare or bool(broad.codes) or is_whole
        is_alike = broad.head in (None, *self._padding) or broad.head == narrow.head
        return is_a_name and is_alike and needed <= with_implied(narrow.words)

    def _difference(
        self, said: Said, claim: Claim, words: Terms, label: Said, causes: Terms
    ) -> str:
        essential = self._lexicon.essential
        for denied, stated in ((label.denied, said.words), (said.denied, label.words)):
            if (telling := essential(denied)) and telling <= stated:
                return "denial"
        if any((word, not sign) in label.signs for word, sign in said.signs):
            return "sign"
        if distinction := contradiction(claim.words, claim.context, words):
            return distinction
        if claim.words - claim.name and sites_differ(claim.words, words):
            return "site"
        if numerals_differ(claim.words, words, label.words):
            return "type"
        ours, theirs = essential(said.causes), essential(causes)
        return "cause" if ours and theirs and not related(said.words, theirs) else ""

    def _readings(self, claims: Iterable[Claim]) -> Iterator[Claim]:
        """Each as written, and with a clinical name in its code's words: "heart attack" as MI."""
        for claim in claims:
            yield claim
            if not claim.codes or not claim.name <= claim.words:
                continue
            code, hierarchy = claim.codes[0], self._knowledge.hierarchy
            names = self._knowledge.index.within(claim.name)
            is_synonym = any(n.kind is Kind.SYNONYM and n.words == claim.name for n in names)
            title = hierarchy.wording(code)
            # The names of "Cytomegaloviral disease, unspecified" are of several diseases.
            is_vague = self._lexicon.sort(title.lead.head or "disease") is Sort.VAGUE
            is_shelf = hierarchy.is_residual(code) or (
                is_vague and self._knowledge.types.is_open_ended(code)
            )
            if is_synonym and not is_shelf and title.words != claim.name:
                words = (claim.words - claim.name) | title.words
                yield claim._replace(words=words, head=title.lead.head)

    def _is_a_known_name(self, claim: Claim) -> bool:
        return self._lexicon.essential(claim.words) <= claim.name

    def _respelled(self, claim: Claim, labelled: Terms) -> Claim:
        """The terminology cannot mend a name that it does not know."""
        knows = self._knowledge.speller.knows
        mended = {
            word: meant
            for word in claim.words - labelled
            if len(word) >= _SHORTEST_WITH_A_SLIP and word.isalpha()
            for meant in sorted(labelled - claim.words)
            if word[:_SURE_LETTERS] == meant[:_SURE_LETTERS]
            and OSA.distance(word, meant) == 1
            and not (knows(word) and knows(meant))
        }
        if not mended:
            return claim
        words = frozenset(mended.get(word, word) for word in claim.words)
        return claim._replace(words=words, head=claim.head and mended.get(claim.head, claim.head))
