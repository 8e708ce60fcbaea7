"""A blinded sheet of answer and label pairs for a clinician, and its agreement once graded."""

import csv
import hashlib
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.fuzz import token_set_ratio

from greenwhite.engine.log import last_of_kind
from greenwhite.episode import Label
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Finished, Judged
from greenwhite.experiments.manifest import Experiment
from greenwhite.files.text import as_cell, read_table
from greenwhite.files.writing import replacing
from greenwhite.scoring.episode_score import CREDIT, Scorer, scored_labels
from greenwhite.scoring.judge import JudgeVerdict
from greenwhite.scoring.matcher import Level
from greenwhite.scoring.statistics import Agreement, agreement
from greenwhite.terminology import dotted, normalise_code


@dataclass(frozen=True)
class Pair:
    answer: str
    label: Label
    matcher: Level
    judge: Level | None


def write_sheet(experiment: Experiment, scorer: Scorer, path: Path, size: int) -> int:
    """No verdict, model or case is shown, and the order is that of a hash."""
    if path.exists():
        raise GreenwhiteError(f"{path} exists and may hold grades. Choose another name.")
    pairs = sorted(_pairs(experiment, scorer, every_label=False).items())[:size]
    if not pairs:
        raise GreenwhiteError(f"No episode of '{experiment.tag}' has a submission to grade.")
    with replacing(path) as stream:
        # Excel reads a CSV as UTF-8 only after this mark.
        stream.write("\ufeff")
        sheet = csv.writer(stream)
        sheet.writerow(["pair_id", "answer", "icd_code", "label", "grade"])
        for pair_id, pair in pairs:
            code, title = dotted(pair.label.icd_code), pair.label.title or ""
            sheet.writerow([pair_id, as_cell(pair.answer), code, as_cell(title), ""])
    return len(pairs)


def read_sheet(experiment: Experiment, scorer: Scorer, path: Path) -> dict[str, Agreement]:
    """The clinician's agreement with each scorer. Rows without a grade are skipped."""
    pairs = _pairs(experiment, scorer, every_label=True)
    graded: dict[str, str] = {}
    for line, row in read_table(path, ["pair_id", "grade"]):
        pair_id, grade = row["pair_id"].lower(), row["grade"].lower()
        if not grade:
            continue
        if (grade := grade.removesuffix(".")) not in CREDIT:
            raise GreenwhiteError(
                f"{path}, line {line}: '{grade[:40]}' is not exact, category or none."
            )
        if pair_id not in pairs:
            raise GreenwhiteError(f"{path}, line {line}: '{experiment.tag}' has no pair {pair_id}.")
        code, own = row.get("icd_code"), pairs[pair_id].label.icd_code
        if code and normalise_code(code) != normalise_code(own):
            raise GreenwhiteError(
                f"{path}, line {line}: pair {pair_id} is not about {code[:40]}. "
                "Were some columns sorted without the others?"
            )
        if graded.setdefault(pair_id, grade) != grade:
            raise GreenwhiteError(f"{path}, line {line}: pair {pair_id} has two different grades.")
    if not graded:
        raise GreenwhiteError(f"{path} has no grades. Fill in exact, category or none.")
    found = {}
    for rater in ("matcher", "judge"):
        levels = [(getattr(pairs[id_], rater), grade) for id_, grade in graded.items()]
        if levels := [(theirs, grade) for theirs, grade in levels if theirs]:
            found[rater] = agreement([(a != "none", b != "none") for a, b in levels])
            found[f"{rater}_by_level"] = agreement(levels)
    return found


def _pairs(experiment: Experiment, scorer: Scorer, every_label: bool) -> dict[str, Pair]:
    """A sheet is read against every label, since the scorer may have changed since it was made."""
    pairs: dict[str, Pair] = {}
    for hadm_id, trial in experiment.manifest().cases_and_trials():
        events = experiment.log(hadm_id, trial).events
        end, judged = last_of_kind(events, Finished), last_of_kind(events, Judged)
        if end is None:
            continue
        verdicts = judged.verdicts if judged else [None] * len(end.diagnoses)
        for answer, verdict in zip(end.diagnoses, verdicts, strict=True):
            options = [_pair(answer, x, verdict, scorer) for x in scored_labels(end.labels)]
            for pair in options if every_label else [max(options, key=_closeness)]:
                key = f"{pair.label.key}:{answer}".encode()
                # The letter keeps a spreadsheet from taking the id for a number.
                pairs.setdefault(f"p{hashlib.sha256(key).hexdigest()[:12]}", pair)
    return pairs


def _pair(answer: str, label: Label, verdict: JudgeVerdict | None, scorer: Scorer) -> Pair:
    judge: Level | None = None
    # Having chosen one label, the judge has said nothing about the others.
    if verdict and verdict.icd_code in (None, label.key):
        judge = verdict.level
    level = scorer.matcher.grade(answer, label.icd_code, label.title).level
    return Pair(answer, label, level, judge)


def _closeness(pair: Pair) -> tuple[int, int, float]:
    """An answer that nobody credited is shown beside the label that reads most like it."""
    likeness = token_set_ratio(pair.answer.lower(), (pair.label.title or "").lower())
    return CREDIT[pair.matcher], CREDIT[pair.judge or "none"], likeness
