"""Each note's own scores, and from them a run's intervals and floors.

MEDEC holds most cases twice, with and without the error, so the case is the unit of evidence.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum

from greenwhite.episode import Record
from greenwhite.medcorr.answer import Answer
from greenwhite.medcorr.examples import phrases_of
from greenwhite.medcorr.scoring import Expected, score_lines
from greenwhite.medcorr.submission import submission_line
from greenwhite.scoring.statistics import Estimate, estimate
from greenwhite.warehouse.medcorr import AnswerKey, Note

TITLES = {
    "flag_accuracy": "Flag accuracy",
    "sentence_accuracy": "Sentence accuracy",
    "rouge1_composite": "ROUGE-1 composite",
}
FLOOR = (
    "Floor: the best answer that reads nothing, which is always 'no error' or always one "
    "sentence number, with no correction."
)
# Not the examples' `twin_overlap`: a user's setting must not move an interval.
SAME_CASE = 0.4


class Grade(Record):
    """`sentence_id` and `error_type` are the key's, and None if the note has no error."""

    scores: dict[str, float]
    sentence_id: int | None
    error_type: str | None


def expected_of(key: AnswerKey) -> Expected:
    sentence = str(key.sentence_id) if key.is_error else "-1"
    return Expected(f"{key.is_error:d}", sentence, key.corrected_sentence)


def grade(answer: Answer | None, key: AnswerKey, expected: Expected | None = None) -> Grade:
    """By the official scorer. `expected` is the file's own text, which `key` holds trimmed."""
    lines = [line_of("note", answer)] if answer else []
    scores = score_lines(lines, {"note": expected or expected_of(key)})
    return Grade(
        scores=scores.model_dump(include=set(TITLES)),
        sentence_id=key.sentence_id,
        error_type=key.error_type,
    )


def line_of(note_id: str, answer: Answer) -> str:
    return submission_line(note_id, answer.is_error, answer.sentence_id, answer.corrected_sentence)


def cases_of(notes: Sequence[Note]) -> list[int]:
    """A number for each note, which it shares with its twins and with theirs."""
    holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    cases: list[int] = []
    sizes = []
    for place, phrases in enumerate(map(phrases_of, notes)):
        sizes.append(len(phrases))
        shared: Counter[int] = Counter()
        for phrase in phrases:
            shared.update(holders[phrase])
            holders[phrase].append(place)
        twins = {cases[n] for n in shared if shared[n] >= SAME_CASE * min(sizes[n], len(phrases))}
        cases = [*(place if case in twins else case for case in cases), place]
    return cases


def estimates(cases: Sequence[int], grades: Sequence[Grade]) -> dict[str, Estimate]:
    found = estimate(cases, [[one.scores[name] for name in TITLES] for one in grades])
    # Summed as the scorer sums, so that the means are its figures to the last digit.
    means = (fsum(one.scores[name] for one in grades) / len(grades) for name in TITLES)
    return {
        name: Estimate(mean=mean, interval=one.interval)
        for name, mean, one in zip(TITLES, means, found, strict=True)
    }


def floors(grades: Sequence[Grade]) -> dict[str, float]:
    places = Counter(one.sentence_id for one in grades)
    sound = places[None]
    best = (max(sound, len(grades) - sound), max(places.values()), sound)
    return {name: hits / len(grades) for name, hits in zip(TITLES, best, strict=True)}
