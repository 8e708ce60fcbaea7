"""Grades an answer against a label, weighing its text against any code beside it."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from greenwhite.files.text import read_text
from greenwhite.scoring.matcher.answers import LONGEST_ANSWER, Answer, read_answer
from greenwhite.scoring.matcher.beside_text import CodeClaims, weigh_codes
from greenwhite.scoring.matcher.broad_names import BroadNames
from greenwhite.scoring.matcher.claims import Claim
from greenwhite.scoring.matcher.comparison import compare
from greenwhite.scoring.matcher.knowledge import Knowledge
from greenwhite.scoring.matcher.labels import Label, read_label
from greenwhite.scoring.matcher.reach import claim_reach, label_reach
from greenwhite.scoring.matcher.rules import RULE_FILES
from greenwhite.scoring.matcher.verdict import Finding, Relation, Verdict
from greenwhite.terminology import Terminology, dotted, load_terminology
from greenwhite.terminology.codes import CATEGORY_LENGTH

_RANK = {relation: rank for rank, relation in enumerate(Relation)}
_SHOWN_CODES = 3
_OVERRULED = " The code beside the text says otherwise, and the text decides."


class _Reading(NamedTuple):
    answer: Answer
    coded: CodeClaims
    reach: frozenset[str]


class Matcher:
    """Safe to share between threads. The first call to `grade` builds the index of names."""

    def __init__(self, terminology: Terminology) -> None:
        files = [*RULE_FILES.values(), *sorted(Path(__file__).parent.glob("*.py"))]
        contents = "\0".join([terminology.fingerprint, *map(read_text, files)])
        self.fingerprint = hashlib.sha256(contents.encode()).hexdigest()
        self._terminology = terminology
        self._lock = threading.Lock()
        self._built: Knowledge | None = None
        self._reading = lru_cache(maxsize=1 << 14)(self._read)
        self._label = lru_cache(maxsize=1 << 14)(self._read_label)
        self._opening = lru_cache(maxsize=1 << 14)(self._word_opening)
        # White repeats its list from turn to turn, and common labels recur from case to case.
        self._verdict_of = lru_cache(maxsize=1 << 15)(self._grade)

    def grade(self, answer: str, icd_code: str, title: str | None = None) -> Verdict:
        """`title` is the dataset's own title of the label, which a retired code may need."""
        return self._verdict_of(answer[:LONGEST_ANSWER], icd_code, title)

    def _grade(self, answer: str, icd_code: str, title: str | None) -> Verdict:
        label, reached_by = self._label(icd_code, title)
        read, coded, reach = self._reading(answer)
        if _is_verbatim(read, label):
            return self._verdict(Finding(Relation.SAME), (label.code,), label, coded.is_overruled)
        if read.refusal:
            return Verdict("none", read.refusal)
        if reach.isdisjoint(reached_by):
            finding, claim = Finding(Relation.UNRELATED), (read.claims or coded.claims)[0]
        else:
            finding, claim = self._best(read, coded, label)
        return self._verdict(finding, claim.codes, label, coded.is_overruled)

    def sieve(self, labels: Sequence[tuple[str, str | None]]) -> Callable[[str], set[int]]:
        """For thousands of codes and titles: the places of the few that an answer could earn."""
        places: dict[str, list[int]] = defaultdict(list)
        for place, (icd_code, title) in enumerate(labels):
            label, reached_by = self._label(icd_code, title)
            for key in reached_by | label.keys | label.abbreviations:
                places[key].append(place)

        def within_reach(answer: str) -> set[int]:
            read, _, reach = self._reading(answer[:LONGEST_ANSWER])
            return {place for key in (*reach, read.key) for place in places.get(key, ())}

        return within_reach

    @cached_property
    def broad_names(self) -> BroadNames:
        return BroadNames(self._terminology)

    def codes_of(self, answer: str) -> tuple[str, ...]:
        """The codes that an answer's own diagnosis resolves to; none if it is refused."""
        read, coded, _ = self._reading(answer[:LONGEST_ANSWER])
        claims = [] if read.refusal else read.claims or coded.claims
        return self._opening(claims[0].codes)[1] if claims else ()

    @property
    def _knowledge(self) -> Knowledge:
        if self._built is None:
            with self._lock:
                self._built = self._built or Knowledge(self._terminology)
        return self._built

    def _read_label(self, icd_code: str, title: str | None) -> tuple[Label, frozenset[str]]:
        label = read_label(icd_code, title, self._knowledge)
        return label, label_reach(label, self._knowledge)

    def _read(self, text: str) -> _Reading:
        answer = read_answer(text, self._knowledge)
        coded = weigh_codes(answer, self._knowledge, lambda code: self._label(code, None)[0])
        return _Reading(answer, coded, claim_reach(answer.claims + coded.claims, self._knowledge))

    def _best(self, answer: Answer, coded: CodeClaims, label: Label) -> tuple[Finding, Claim]:
        found = [(compare(claim, label, self._knowledge), claim) for claim in answer.claims]
        for claim in coded.claims:
            finding = compare(claim, label, self._knowledge)
            if not coded.only_refine or finding.relation is Relation.SAME:
                found.append((finding, claim))
        return min(found, key=lambda pair: _RANK[pair[0].relation])

    def _verdict(
        self, finding: Finding, codes: tuple[str, ...], label: Label, is_overruled: bool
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


def _is_verbatim(answer: Answer, label: Label) -> bool:
    if answer.key in label.keys:
        return True
    # "ASD" may be of the heart or of the mind, unless a code says which.
    is_meant = not answer.codes or answer.codes[0].startswith(label.code[:CATEGORY_LENGTH])
    return is_meant and answer.key in label.abbreviations


def load_matcher(extra_names: Path | None = None) -> Matcher:
    """The matcher for the project's terminology, with a user's own names if a file is given."""
    return _load(load_terminology(extra_names))


@lru_cache(maxsize=8)
def _load(terminology: Terminology) -> Matcher:
    return Matcher(terminology)
