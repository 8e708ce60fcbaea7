"""Sets a submission beside the reference, and gives the figures that need no model.

ROUGE comes from the package that the official scorer uses, with a value where that one crashes.
Whatever did not count as it was written gets a warning.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from pathlib import Path

from pydantic import BaseModel
from rouge import Rouge

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import read_text
from greenwhite.medcorr.scoring.reference import Expected, read_reference
from greenwhite.medcorr.submission import Submission, Submitted, is_official_id, parse_submission

LINE_FORMAT = '<id> <flag> <sentence id or -1> "<correction>" or NA'
ROUGES = {"rouge1": "rouge-1", "rouge2": "rouge-2", "rougeL": "rouge-l"}
_NAMED_IN_A_WARNING = 10


@dataclass(frozen=True)
class Pair:
    """A note that both sides corrected."""

    note_id: str
    candidate: str
    reference: str


class Counters(BaseModel):
    """Under the official scorer's names."""

    total_texts: int
    reference_na: int
    total_system_texts: int
    system_provided_na: int
    system_provided_correct_na: int


@dataclass(frozen=True)
class Comparison:
    submission: Submission
    reference: Mapping[str, Expected]
    filter_reference: bool

    @cached_property
    def answered(self) -> dict[str, tuple[Submitted, Expected]]:
        answers = self.submission.answers
        return {key: (answers[key], want) for key, want in self.reference.items() if key in answers}

    @cached_property
    def pairs(self) -> list[Pair]:
        return [
            Pair(note_id, given.correction, expected.correction)
            for note_id, (given, expected) in self.answered.items()
            if given.correction is not None and expected.correction is not None
        ]

    @cached_property
    def counters(self) -> Counters:
        counted = self.answered if self.filter_reference else self.reference
        abstained = [want for given, want in self.answered.values() if given.correction is None]
        return Counters(
            total_texts=len(counted),
            reference_na=sum(self.reference[note_id].correction is None for note_id in counted),
            total_system_texts=len(self.answered),
            system_provided_na=len(abstained),
            system_provided_correct_na=sum(want.correction is None for want in abstained),
        )

    def per_note(self, points: Iterable[float]) -> float | None:
        notes = self.counters.total_texts
        return fsum(points) / notes if notes else None

    def figures(self, name: str, per_pair: Sequence[float]) -> dict[str, float | None]:
        """The mean over the pairs, and the composite, in which agreeing on NA is worth 1."""
        return {
            name: fsum(per_pair) / len(per_pair) if per_pair else None,
            f"{name}_composite": self.per_note(
                [*per_pair, self.counters.system_provided_correct_na]
            ),
        }


def compare_files(submission: Path, reference: Path, filter_reference: bool) -> Comparison:
    """Refuses a submission that answers no note, whose zeros would look like a result."""
    expected = read_reference(reference)
    # Not splitlines(): the official scorer ends a line at a newline only.
    parsed = parse_submission(read_text(submission).split("\n"), expected)
    comparison = Comparison(parsed, expected, filter_reference)
    if comparison.answered:
        return comparison
    if parsed.answers:
        raise GreenwhiteError(
            f"No id in {submission} is in {reference}: the first are "
            f"{next(iter(parsed.answers))} and {next(iter(expected))}. Is it the right split?"
        )
    if parsed.invalid_lines:
        number, text = next(iter(parsed.invalid_lines.items()))
        raise GreenwhiteError(
            f"{submission} has no valid line. Each must read {LINE_FORMAT}, with one space "
            f"between fields and an id from the reference. Line {number} reads: {text[:80]}"
        )
    raise GreenwhiteError(f"{submission} is empty.")


@dataclass(frozen=True)
class Overlap:
    f_scores: dict[str, float]
    # Why the official scorer would have crashed, and what was done instead.
    trouble: str | None = None


def overlap(pair: Pair) -> Overlap:
    if not pair.candidate.strip(".") or not pair.reference.strip("."):
        return Overlap(dict.fromkeys(ROUGES, 0.0), "of only full stops, given a ROUGE of 0")
    try:
        return Overlap(_f_scores(pair))
    except RecursionError:
        # ROUGE-L goes one call deeper for each word.
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + len(pair.candidate) + len(pair.reference))
        try:
            return Overlap(_f_scores(pair), "of very great length, scored in full")
        finally:
            sys.setrecursionlimit(limit)


def _f_scores(pair: Pair) -> dict[str, float]:
    [scores] = Rouge().get_scores(pair.candidate, pair.reference)
    return {name: scores[key]["f"] for name, key in ROUGES.items()}


class InvalidLine(BaseModel):
    line: int
    text: str


class Scores(BaseModel):
    """A figure is None when there is nothing to average."""

    flag_accuracy: float | None
    sentence_accuracy: float | None
    rouge1: float | None
    rouge1_composite: float | None
    rouge2: float | None
    rouge2_composite: float | None
    rougeL: float | None
    rougeL_composite: float | None
    filter_reference: bool
    scored_pairs: int
    counters: Counters
    missed_ids: list[str]
    unknown_ids: list[str]
    repeated_ids: list[str]
    unofficial_ids: list[str]
    invalid_lines: list[InvalidLine]
    warnings: list[str]


def score_lines(lines: Iterable[str], reference: Mapping[str, Expected]) -> Scores:
    """A note of the reference that has no line is wrong."""
    submission = parse_submission(lines, reference)
    return score(Comparison(submission, reference, filter_reference=False))


def score(comparison: Comparison) -> Scores:
    submission, answered = comparison.submission, comparison.answered
    overlaps = {pair.note_id: overlap(pair) for pair in comparison.pairs}
    rouges: dict[str, float | None] = {}
    for name in ROUGES:
        rouges |= comparison.figures(name, [found.f_scores[name] for found in overlaps.values()])
    scores = Scores(
        flag_accuracy=comparison.per_note(a.flag == b.flag for a, b in answered.values()),
        sentence_accuracy=comparison.per_note(
            a.sentence_id == b.sentence_id for a, b in answered.values()
        ),
        **rouges,
        filter_reference=comparison.filter_reference,
        scored_pairs=len(overlaps),
        counters=comparison.counters,
        missed_ids=[note_id for note_id in comparison.reference if note_id not in answered],
        unknown_ids=[note_id for note_id in submission.answers if note_id not in answered],
        repeated_ids=submission.repeated_ids,
        unofficial_ids=[note_id for note_id in answered if not is_official_id(note_id)],
        invalid_lines=[InvalidLine(line=n, text=t) for n, t in submission.invalid_lines.items()],
        warnings=[],
    )
    listed = _listed(scores)
    for note_id, found in overlaps.items():
        if found.trouble:
            title = f"Corrections {found.trouble} (they crash the official scorer)"
            listed.setdefault(title, []).append(note_id)
    scores.warnings = [_warning(title, items) for title, items in listed.items() if items]
    return scores


def _listed(scores: Scores) -> dict[str, list[str]]:
    fate = "left out" if scores.filter_reference else "counted as wrong"
    return {
        f"Missed ids, {fate}": scores.missed_ids,
        "Unknown ids, ignored": scores.unknown_ids,
        "Repeated ids, whose last line counts": scores.repeated_ids,
        "Ids scored here that the official scorer would skip, as it takes only lowercase "
        "letters, digits and hyphens": scores.unofficial_ids,
        f"Invalid lines, skipped for not reading {LINE_FORMAT}": [
            f"line {invalid.line} {invalid.text[:40]!r}" for invalid in scores.invalid_lines
        ],
    }


def _warning(title: str, items: Sequence[str]) -> str:
    unnamed = len(items) - _NAMED_IN_A_WARNING
    more = f" and {unnamed:,} more" if unnamed > 0 else ""
    return f"{title}: {', '.join(items[:_NAMED_IN_A_WARNING])}{more}."
