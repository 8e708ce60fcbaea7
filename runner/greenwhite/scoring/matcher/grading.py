"""Grades an answer against a label, weighing its text against any code beside it."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from greenwhite.scoring.matcher.answers import LONGEST_ANSWER, Answer, read_answer
from greenwhite.scoring.matcher.broad_names import BroadNames
from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.comparison import compare
from greenwhite.scoring.matcher.conflicts import contradiction, sites_differ
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import ParsedLabel, read_label
from greenwhite.scoring.matcher.own_words import (
    keys_of_answer,
    short_forms,
    verbatim_key,
    without_code,
)
from greenwhite.scoring.matcher.rules import RULES
from greenwhite.scoring.matcher.terms import PAST, Sort, body_parts, related, with_implied
from greenwhite.scoring.matcher.verdict import Finding, Relation, Verdict
from greenwhite.scoring.matcher.worded_labels import Said, WordedLabel, WordGrader
from greenwhite.terminology import Terminology, dotted, load_terminology
from greenwhite.terminology.names.codes import CATEGORY_LENGTH
from greenwhite.terminology.names.rules import fingerprint_of

# Raise when a change to the matcher's code alters any verdict.
VERSION = 3

_RANK = {relation: rank for rank, relation in enumerate(Relation)}
_SHOWN_CODES = 3
_OVERRULED = " The code beside the text says otherwise, and the text decides."

_LEAVES_ROOM = (Relation.SAME, Relation.BROADER, Relation.COVERS, Relation.PART)
_SHORTEST_SEEDED_NAME = 3  # "chronic kidney disease" is a diagnosis, and "kidney disease" is not


class _CodeClaims(NamedTuple):
    claims: tuple[Claim, ...] = ()
    only_refine: bool = False  # they may make the text exact, and do nothing else
    is_overruled: bool = False
    stand_alone: bool = False  # they take the place of the text, which would be a second guess


class _Reading(NamedTuple):
    answer: Answer
    coded: _CodeClaims
    topics: frozenset[str]


class _Worded(NamedTuple):
    label: WordedLabel
    topics: frozenset[str]


class Matcher:
    """Safe to share between threads. The first call to `grade` loads the index of names."""

    def __init__(self, terminology: Terminology) -> None:
        self.fingerprint = fingerprint_of(VERSION, terminology.fingerprint, RULES.contents())
        self._terminology = terminology
        self._lock = threading.Lock()
        self._built: Knowledge | None = None
        self._reading = lru_cache(maxsize=1 << 14)(self._read)
        self._label = lru_cache(maxsize=1 << 14)(self._read_label)
        self._opening = lru_cache(maxsize=1 << 14)(self._word_opening)
        self._keys = lru_cache(maxsize=1 << 14)(keys_of_answer)
        self._own_keys = lru_cache(maxsize=1 << 16)(self._read_own_keys)
        self._worded = lru_cache(maxsize=1 << 16)(self._read_worded)
        self._said = lru_cache(maxsize=1 << 14)(self._read_said)
        # White repeats its list from turn to turn, and common labels recur from case to case.
        self._verdict_of = lru_cache(maxsize=1 << 15)(self._grade)

    def load(self) -> None:
        """Reads the tables and the index of names, as the first verdict would."""
        self.grade("acute kidney injury", "N179")

    def grade(self, answer: str, icd_code: str, title: str | None = None) -> Verdict:
        """`title` is the dataset's own title of the label, which a retired code may need.

        With an empty `icd_code`, the title's words are all that there is to the label.
        """
        return self._verdict_of(answer[:LONGEST_ANSWER], icd_code, title)

    def earns(self, answer: str, icd_code: str, title: str | None = None) -> bool:
        """Whether `grade` would give any credit. Quick for the many pairs that share nothing."""
        topics = self._answer_topics(answer[:LONGEST_ANSWER], not icd_code)
        is_near = not topics.isdisjoint(self._label_topics(icd_code, title))
        return is_near and self.grade(answer, icd_code, title).level != "none"

    def _grade(self, answer: str, icd_code: str, title: str | None) -> Verdict:
        if title and not icd_code:
            return self._grade_by_words(answer, title)
        label, label_topics = self._label(icd_code, title)
        read, coded, topics = self._reading(answer)
        if _is_verbatim(read, label, self._knowledge) or self._is_own(answer, icd_code, title):
            return self._verdict(Finding(Relation.SAME), (label.code,), label, coded.is_overruled)
        if read.refusal:
            return Verdict("none", read.refusal)
        # A pair that shares no word, category or family needs no comparison.
        if topics.isdisjoint(label_topics):
            finding, claim = Finding(Relation.UNRELATED), (read.claims or coded.claims)[0]
        else:
            finding, claim = self._best(read, coded, label)
        return self._verdict(finding, claim.codes, label, coded.is_overruled)

    def _grade_by_words(self, answer: str, words: str) -> Verdict:
        finding = Finding(Relation.SAME)
        if not self._is_own(answer, "", words):
            (read, coded, _), (said, topics) = self._reading(answer), self._said(answer)
            label, label_topics = self._worded(words)
            # The text decides: a code counts only where it stands alone.
            found = self._words.compare(said, read.claims or coded.claims, label)
            near = [] if topics.isdisjoint(label_topics) else [*found]
            if read.refusal and not near:
                return Verdict("none", read.refusal)
            finding = min([*near, Finding(Relation.UNRELATED)], key=lambda f: _RANK[f.relation])
        ending = finding.relation.value.format(label=f'"{words}"', detail=finding.detail)
        return Verdict(finding.relation.level, f"Compared by words. {ending}")

    def sieve(self, labels: Sequence[tuple[str, str | None]]) -> Callable[[str], set[int]]:
        """For thousands of codes and titles: the places of the few that an answer could earn."""
        places: dict[str, list[int]] = defaultdict(list)
        for place, (icd_code, title) in enumerate(labels):
            for key in self._label_topics(icd_code, title):
                places[key].append(place)
        has_words = not all(icd_code for icd_code, _ in labels)

        def candidates(answer: str) -> set[int]:
            topics = self._answer_topics(answer[:LONGEST_ANSWER], has_words)
            return {place for key in topics for place in places.get(key, ())}

        return candidates

    @cached_property
    def broad_names(self) -> BroadNames:
        return BroadNames(self._terminology)

    def broader_than(self, words: str) -> list[str]:
        """As `broad_names`, for a label without a code."""
        parts = self._worded(words).label.parts
        coded = (
            name for part in parts if part.codes for name in self.broad_names.of(part.codes[0])
        )
        # "Kounis syndrome" ends many longer labels, though no code knows it.
        last = short_forms(words)[0].lower().split()
        return list(dict.fromkeys([*coded, *(" ".join(last[-n:]) for n in (1, 2, 3))]))

    def codes_of(self, answer: str) -> tuple[str, ...]:
        """The codes that an answer's own diagnosis resolves to; none if it is refused."""
        read, coded, _ = self._reading(answer[:LONGEST_ANSWER])
        claims = [] if read.refusal else read.claims or coded.claims
        return self._opening(claims[0].codes)[1] if claims else ()

    @property
    def _knowledge(self) -> Knowledge:
        if self._built is None:
            with self._lock:
                self._built = self._built or Knowledge(self._terminology, self.fingerprint)
        return self._built

    @cached_property
    def _words(self) -> WordGrader:
        return WordGrader(self._knowledge, lambda code: self._label(code, None)[0])

    def _is_own(self, answer: str, icd_code: str, title: str | None) -> bool:
        own = self._own_keys(icd_code, title)
        return bool(own) and not own.isdisjoint(self._keys(answer))

    def _read_own_keys(self, icd_code: str, title: str | None) -> frozenset[str]:
        """Of a title that a user wrote. An official one is recognised as an answer is read."""
        if not title or (icd_code and title == self._terminology.title(icd_code)):
            return frozenset()
        return frozenset(map(verbatim_key, [title, *([] if icd_code else short_forms(title))]))

    def _label_topics(self, icd_code: str, title: str | None) -> frozenset[str]:
        if title and not icd_code:
            return self._worded(title).topics | self._own_keys("", title)
        label, topics = self._label(icd_code, title)
        own = self._own_keys(icd_code, title)
        return topics.union(label.keys, label.inherited_keys, label.abbreviations, own)

    def _answer_topics(self, answer: str, for_words: bool) -> frozenset[str]:
        read, _, topics = self._reading(answer)
        return topics.union(
            [read.key], self._keys(answer), self._said(answer)[1] if for_words else ()
        )

    def _read_worded(self, words: str) -> _Worded:
        label = self._words.read(short_forms(words[:LONGEST_ANSWER])[0])
        return _Worded(label, self._word_topics(label.said, label.parts))

    def _read_said(self, answer: str) -> tuple[Said, frozenset[str]]:
        read, coded, _ = self._reading(answer)
        said = self._words.said(short_forms(without_code(answer))[0])
        return said, self._word_topics(said, read.claims or coded.claims)

    def _word_topics(self, said: Said, claims: Sequence[Claim]) -> frozenset[str]:
        codes = (code for claim in claims for code in claim.codes[:1])
        return self._words.topics(said, claims) | _topics((), codes, self._knowledge)

    def _read_label(self, icd_code: str, title: str | None) -> tuple[ParsedLabel, frozenset[str]]:
        label = read_label(icd_code, title, self._knowledge)
        return label, _topics_of_label(label, self._knowledge)

    def _read(self, text: str) -> _Reading:
        answer = read_answer(text, self._knowledge)
        coded = _weigh_codes(answer, self._knowledge, lambda code: self._label(code, None)[0])
        return _Reading(
            answer, coded, _topics_of_claims(answer.claims + coded.claims, self._knowledge)
        )

    def _best(
        self, answer: Answer, coded: _CodeClaims, label: ParsedLabel
    ) -> tuple[Finding, Claim]:
        claims = () if coded.stand_alone else _for_codes(answer)
        found = [(compare(claim, label, self._knowledge), claim) for claim in claims]
        for claim in coded.claims:
            finding = compare(claim, label, self._knowledge)
            if not coded.only_refine or finding.relation is Relation.SAME:
                found.append((finding, claim))
        return min(found, key=lambda pair: _RANK[pair[0].relation])

    def _verdict(
        self, finding: Finding, codes: tuple[str, ...], label: ParsedLabel, is_overruled: bool
    ) -> Verdict:
        opening, read_as = self._opening((label.code,) if label.code in codes else codes)
        ending = finding.relation.value.format(label=label.shown, detail=finding.detail)
        reason = f"{opening} {ending}{_OVERRULED if is_overruled else ''}"
        return Verdict(finding.relation.level, reason, read_as)

    def _word_opening(self, codes: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        deepest = [
            c for c in codes if not any(other != c and other.startswith(c) for other in codes)
        ]
        read_as = tuple(deepest[:_SHOWN_CODES])
        title = self._knowledge.hierarchy.title
        shown = " or ".join(f"{title(code)} ({dotted(code)})" for code in read_as)
        return f"Read as {shown}." if shown else "Read by its words, which name no code.", read_as


def _for_codes(answer: Answer) -> Sequence[Claim]:
    return [claim for claim in answer.claims if claim.is_a_gloss] or answer.claims


def _is_verbatim(answer: Answer, label: ParsedLabel, knowledge: Knowledge) -> bool:
    if answer.key in label.keys:
        return True
    if answer.key in label.inherited_keys:
        # "Cerebral malaria" is listed under falciparum malaria, and is read as one kind of it.
        kinds = [c for one in answer.claims[:1] for c in one.codes if c.startswith(label.broadest)]
        return not kinds or label.code in kinds or any(map(knowledge.hierarchy.is_residual, kinds))
    # "ASD" may be of the heart or of the mind, unless a code says which.
    is_meant = not answer.codes or answer.codes[0].startswith(label.code[:CATEGORY_LENGTH])
    return is_meant and answer.key in label.abbreviations


def load_matcher(extra_names: Path | None = None) -> Matcher:
    """The matcher for the project's terminology, with a user's own names if a file is given."""
    return _load(load_terminology(extra_names))


@lru_cache(maxsize=8)
def _load(terminology: Terminology) -> Matcher:
    return Matcher(terminology)


def _weigh_codes(
    answer: Answer, knowledge: Knowledge, label_of: Callable[[str], ParsedLabel]
) -> _CodeClaims:
    """The text decides. Only one code counts: the first that agrees with the text."""
    if answer.refusal or not answer.codes:
        return _CodeClaims()
    for written in answer.codes:
        code = knowledge.hierarchy.listed(written) or written
        caveat = ""
        if sum(other.startswith(code[:CATEGORY_LENGTH]) for other in answer.codes) > 1:
            caveat = "it is only one of the codes offered"
        if not answer.claims:
            return _CodeClaims(_claims_of_code(code, caveat, knowledge))
        text, label = _for_codes(answer)[0], label_of(code)
        relation = compare(text, label, knowledge).relation
        caveat = caveat or text.caveat
        if relation in _LEAVES_ROOM or relation is Relation.QUALIFIED:
            return _CodeClaims(
                _claims_of_code(code, caveat, knowledge), only_refine=bool(text.codes)
            )
        is_free = relation is Relation.UNRELATED and not knowledge.index.titled(answer.key)
        if is_free and _could_mean(text, label, knowledge):
            caveat = caveat if related(text.words, label.vocabulary) else "only the code says so"
            return _CodeClaims(_claims_of_code(code, caveat, knowledge), stand_alone=True)
    return _CodeClaims(is_overruled=True)


def _claims_of_code(code: str, caveat: str, knowledge: Knowledge) -> tuple[Claim, ...]:
    claims = knowledge.resolver.titled([knowledge.hierarchy.wording(code)])
    return tuple(claim._replace(caveat=caveat) for claim in claims)


def _could_mean(text: Claim, label: ParsedLabel, knowledge: Knowledge) -> bool:
    """Whether the text names no other diagnosis, and so could be a wording of this code."""
    lexicon = knowledge.lexicon
    if text.codes and (
        len(text.name) >= _SHORTEST_SEEDED_NAME or not lexicon.is_generic(text.name)
    ):
        return False
    if PAST in text.words or sites_differ(text.words, label.sites):
        return False
    if contradiction(text.words, text.context, label.words):
        return False
    shared = related(text.words, label.vocabulary)
    if text.head is None or text.head in shared:
        return True
    # "Other diseases of intestine" holds much that its title does not name.
    heads = (text.head, label.names[0].lead.head)
    if any(head is None or lexicon.sort(head) is Sort.VAGUE for head in heads):
        return bool(lexicon.essential(shared)) or not (text.words & body_parts() or text.codes)
    return not knowledge.speller.knows(text.head)


def _topics_of_claims(claims: Iterable[Claim], knowledge: Knowledge) -> frozenset[str]:
    words: set[str] = set()
    codes: set[str] = set()
    for claim in claims:
        words |= claim.words | claim.context
        for code in claim.codes:
            words |= knowledge.hierarchy.wording(code).words
            codes.update([code, *knowledge.hierarchy.components(code)])
    return _topics(with_implied(words), codes, knowledge)


def _topics_of_label(label: ParsedLabel, knowledge: Knowledge) -> frozenset[str]:
    words = label.vocabulary.union(label.agents, *label.umbrellas)
    return _topics(words, [label.code, *label.components, *label.covers], knowledge)


def _topics(words: Iterable[str], codes: Iterable[str], knowledge: Knowledge) -> frozenset[str]:
    kin = ((code[:CATEGORY_LENGTH], knowledge.hierarchy.family(code)) for code in codes)
    return knowledge.lexicon.essential(words).union(key for keys in kin for key in keys if key)
