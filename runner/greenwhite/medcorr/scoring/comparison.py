"""Sets a submission beside the reference: which notes count, and which corrections are compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from pathlib import Path

from pydantic import BaseModel

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import read_text
from greenwhite.medcorr.scoring.reference import Expected, read_reference
from greenwhite.medcorr.submission import Submission, Submitted, parse_submission

LINE_FORMAT = '<id> <flag> <sentence id or -1> "<correction>" or NA'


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
