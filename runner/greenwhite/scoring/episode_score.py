"""Scores one ranked list of diagnoses against one admission's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from greenwhite.episode import Label
from greenwhite.protocol import MAX_DIAGNOSES, Stored
from greenwhite.scoring.matcher import Level, Matcher, Verdict, load_matcher
from greenwhite.terminology import dotted, load_terminology
from greenwhite.terminology.names.cache import cached

Scores = dict[str, float | None]
# A row per answer and a column per scored label, holding values of CREDIT.
Grid = NDArray[np.int64]

CREDIT: dict[Level, int] = {"none": 0, "category": 1, "exact": 2}
MEASURES = ("top1", "top3", "principal_top1", "principal_top3", "precision", "recall", "f1")
# A plain name credits the right disease at any level of detail.
LEAST_CREDIT = {"": CREDIT["category"], "_exact": CREDIT["exact"]}
METRICS = tuple(measure + suffix for suffix in LEAST_CREDIT for measure in MEASURES)
# As a person sees them, and in that order: with a dozen labels a stay, any label is easy to hit.
TITLES = {
    "principal_top1": "Principal top-1",
    "principal_top3": "Principal top-3",
    "top1": "Any label top-1",
    "top3": "Any label top-3",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}

# Raise when a change here alters any score.
METRICS_VERSION = 1


class Credit(Stored):
    icd_code: str
    level: Level
    reason: str


class Match(Stored):
    """A right answer has no `icd_code` if another answer took its label. Otherwise that is the
    label's `key`, and so words where the label has no code.

    One that `is_given` names only a label of the history. It is passed over, and takes no rank.
    `also` are the other labels that it names, which count for top-1 and top-3 but not for F1.
    """

    answer: str
    level: Level
    icd_code: str | None
    reason: str
    is_given: bool = False
    also: tuple[Credit, ...] = ()


@dataclass(frozen=True)
class EpisodeScore:
    scores: Scores
    matches: list[Match]


@dataclass(frozen=True)
class Scorer:
    matcher: Matcher
    version: str
    terminology: str

    def score(self, diagnoses: Sequence[str], labels: Sequence[Label]) -> EpisodeScore:
        answers, scored = diagnoses[:MAX_DIAGNOSES], scored_labels(labels)
        verdicts = [
            [self.matcher.grade(answer, label.icd_code, label.title) for label in scored]
            for answer in answers
        ]
        credits = [[CREDIT[verdict.level] for verdict in row] for row in verdicts]
        grid = np.array(credits, dtype=np.int64).reshape(len(answers), len(scored))
        paired = _pair(grid)
        matches = [
            _match(answer, verdicts[rank], scored, paired.get(rank))
            for rank, answer in enumerate(answers)
        ]
        for rank, match in enumerate(matches):
            if match.level == "none" and (given := self._given_label(match.answer, labels)):
                name = dotted(given.icd_code) or given.title
                reason = f"It names {name}, which the patient was known to have."
                matches[rank] = match.model_copy(update={"reason": reason, "is_given": True})
        counted = [rank for rank, match in enumerate(matches) if not match.is_given]
        return EpisodeScore(measure(grid[counted], scored), matches)

    def top(self, diagnoses: Sequence[str], labels: Sequence[Label]) -> tuple[float, float]:
        """Top-1 and top-3 alone, which need no pairing."""
        scored = scored_labels(labels)
        graded = (
            (one, any(self._names(one, x) for x in scored)) for one in diagnoses[:MAX_DIAGNOSES]
        )
        hits = list(
            islice((hit for one, hit in graded if hit or not self._given_label(one, labels)), 3)
        )
        return float(any(hits[:1])), float(any(hits))

    def _given_label(self, answer: str, labels: Sequence[Label]) -> Label | None:
        return next((x for x in labels if x.is_given and self._names(answer, x)), None)

    def _names(self, answer: str, label: Label) -> bool:
        return self.matcher.earns(answer, label.icd_code, label.title)


def load_scorer(extra_names: Path | None = None) -> Scorer:
    matcher = load_matcher(extra_names)
    # A fault in the matcher's tables must show before a model is paid. Sound ones can load later.
    cached("checked", matcher.fingerprint, matcher.load)
    version = f"{METRICS_VERSION}.{matcher.fingerprint[:12]}"
    return Scorer(matcher, version, load_terminology(extra_names).fingerprint)


def scored_labels(labels: Sequence[Label]) -> list[Label]:
    return [label for label in labels if label.is_scored]


def graded_labels(labels: Sequence[Label]) -> list[Label]:
    """Those that an answer is held against."""
    return [label for label in labels if label.is_scored or label.is_given]


def in_full(label: Label) -> str:
    """ "Hyperkalemia (E87.5)", or the words alone where there is no code."""
    return f"{label.title or ''} ({dotted(label.icd_code)})" if label.icd_code else label.key


def measure(grid: Grid, scored: Sequence[Label]) -> Scores:
    """Principal metrics are None where the admission's first code is unscored."""
    principal = [column for column, label in enumerate(scored) if label.is_principal]
    scores: Scores = {}
    for suffix, least in LEAST_CREDIT.items():
        hits = grid >= least
        pairs = count_pairs(hits)
        answers, labels = hits.shape
        values = (
            float(hits[:1].any()),
            float(hits[:3].any()),
            float(hits[:1, principal].any()) if principal else None,
            float(hits[:3, principal].any()) if principal else None,
            pairs / answers if pairs else 0.0,
            pairs / labels if pairs else 0.0,
            2 * pairs / (answers + labels) if pairs else 0.0,
        )
        scores |= {name + suffix: value for name, value in zip(MEASURES, values, strict=True)}
    return scores


def missed(has_principal: bool) -> Scores:
    """What an episode without a submission counts as."""
    return {name: 0.0 if has_principal or "principal" not in name else None for name in METRICS}


def count_pairs(hits: NDArray[np.bool_]) -> int:
    """The most answers that can each have a label of their own."""
    answers, labels = (found.tolist() for found in hits.nonzero())
    fewer = min(len(set(answers)), len(set(labels)))
    is_contested = len(set(answers)) < len(answers) and len(set(labels)) < len(labels)
    return len(_pair(hits.astype(np.int64))) if is_contested else fewer


def _pair(grid: Grid) -> dict[int, int]:
    """One label per answer: as many pairs as possible, then exact ones, then high ranks."""
    from scipy.optimize import linear_sum_assignment

    if not grid.any():
        return {}
    answers, labels = grid.shape
    earliness = np.outer(np.arange(answers, 0, -1), np.arange(2 * labels, labels, -1))
    step = int(earliness.sum()) + 1
    weights = (grid > 0) * (step * (answers + 1 + grid) + earliness)
    rows, columns = linear_sum_assignment(weights, maximize=True)
    return {int(r): int(c) for r, c in zip(rows, columns, strict=True) if grid[r, c]}


def _match(answer: str, verdicts: list[Verdict], scored: list[Label], column: int | None) -> Match:
    named = {
        place: Credit(icd_code=label.key, level=verdict.level, reason=verdict.reason)
        for place, (verdict, label) in enumerate(zip(verdicts, scored, strict=True))
        if verdict.level != "none"
    }
    also = tuple(credit for place, credit in named.items() if place != column)
    if column is not None:
        return Match(answer=answer, **dict(named[column]), also=also)
    best = max(verdicts, key=lambda verdict: CREDIT[verdict.level], default=None)
    if best and also:
        reason = "Its label is already paired with another answer."
        return Match(answer=answer, level=best.level, icd_code=None, reason=reason, also=also)
    read_as = " or ".join(map(dotted, best.read_as)) if best else ""
    reason = f"Read as {read_as}, which is no scored label." if read_as else "It names no label."
    if len({verdict.reason for verdict in verdicts}) == 1:
        # The fault is the answer's own, such as a negation, or there is only one label.
        reason = verdicts[0].reason
    return Match(answer=answer, level="none", icd_code=None, reason=reason)
