"""One experiment, boiled down from its rows to what tables and paired tests need."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from greenwhite.analysis.stored import JUDGE, Metrics, Row, Setup, StoredSummary
from greenwhite.green.tools import titles
from greenwhite.scoring.episode_score import METRICS, missed
from greenwhite.scoring.statistics import FEW_PATIENTS, Estimate, estimate, wilson
from greenwhite.terminology import is_code

# Each chapter's first category, in the order in which codes sort.
_CHAPTERS = {
    "A00": "Infectious",
    "C00": "Neoplasms",
    "D50": "Blood, immune",
    "E00": "Endocrine, metabolic",
    "F00": "Mental, behavioural",
    "G00": "Nervous system",
    "H00": "Eye",
    "H60": "Ear",
    "I00": "Circulatory",
    "J00": "Respiratory",
    "K00": "Digestive",
    "L00": "Skin",
    "M00": "Musculoskeletal",
    "N00": "Genitourinary",
    "O00": "Pregnancy, childbirth",
    "P00": "Perinatal",
    "Q00": "Congenital",
    "R00": "Symptoms, signs",
    "S00": "Injury, poisoning",
    "U00": "Special purposes",
    "V00": "External causes",
    "Z00": "Health status",
}
_STARTS = list(_CHAPTERS)
_NO_CODE = "No code"
UNKNOWN_TOOL = "(no such tool)"


@dataclass(frozen=True)
class Chapter:
    title: str
    episodes: int
    top1: Estimate
    top3: Estimate


def chapter_of(code: str) -> str:
    """A label without a code is known by its words."""
    if not is_code(code):
        return _NO_CODE
    # D3A, benign neuroendocrine tumours, sorts between D39 and D40, and so with the neoplasms.
    return _CHAPTERS[_STARTS[bisect_right(_STARTS, code[:3]) - 1]]


def by_chapter(
    rows: Sequence[Row], patients: NDArray[np.int64], scores: Mapping[str, NDArray[np.float64]]
) -> list[Chapter]:
    """The largest first. An episode with no scored principal diagnosis is in none."""
    titles = np.array([chapter_of(row["principal"]) if row["principal"] else "" for row in rows])
    chapters = []
    for title in (*_CHAPTERS.values(), _NO_CODE):
        if (inside := titles == title).any():
            hits = np.column_stack([scores["principal_top1"], scores["principal_top3"]])[inside]
            top1, top3 = estimates_of_part(patients[inside], hits)
            chapters.append(Chapter(title, len(hits), top1, top3))
    return sorted(chapters, key=lambda chapter: -chapter.episodes)


def estimates_of_part(patients: NDArray[np.int64], hits: NDArray[np.float64]) -> list[Estimate]:
    if (size := len(np.unique(patients))) >= FEW_PATIENTS:
        return estimate(patients.tolist(), hits.tolist())
    return [Estimate(mean=mean, interval=wilson(mean, size)) for mean in hits.mean(0).tolist()]


@dataclass(frozen=True)
class Outcomes:
    """An entry per finished case, with the mean of its trials. An undefined score is NaN."""

    admissions: NDArray[np.int64]
    patients: NDArray[np.int64]
    # Hashes, valid within this process: of the patient and labels, and of the whole episode.
    cases: NDArray[np.int64]
    charts: NDArray[np.int64]
    scores: dict[str, NDArray[np.float64]]


@dataclass(frozen=True, eq=False)
class Run:
    """`name` is the tag, after its subfolder if any. Only `statuses` counts unfinished episodes."""

    name: str
    source: str
    created: datetime
    setup: Setup
    metrics: Metrics
    pool: frozenset[int]
    outcomes: Outcomes
    statuses: Counter[str]
    turns: Counter[int]
    costs: Counter[int]
    sequences: Counter[tuple[str, ...]]
    prompt_tokens: int
    completion_tokens: int
    chapters: list[Chapter]
    # Answers by the matcher's grade and the judge's.
    grades: Counter[tuple[str, str]]

    @property
    def finished(self) -> int:
        return self.metrics.episodes

    @property
    def planned(self) -> int:
        return self.statuses.total()

    @property
    def complete(self) -> bool:
        return self.finished == self.planned

    @property
    def dropped_parameters(self) -> list[str]:
        return sorted(self.metrics.dropped_parameters or ())

    @property
    def mean_turns(self) -> float | None:
        return fmean(self.turns.elements()) if self.finished else None

    @property
    def mean_cost(self) -> float | None:
        """None for a baseline, which is handed the whole chart: 0 would read as thrift."""
        return fmean(self.costs.elements()) if self.finished and not self.setup.baseline else None

    @property
    def mean_tokens(self) -> float | None:
        tokens = self.prompt_tokens + self.completion_tokens
        return tokens / self.finished if tokens else None

    @property
    def mean_dollars(self) -> float | None:
        if not (self.setup.prices and self.mean_tokens):
            return None
        return self.setup.prices.dollars(self.prompt_tokens, self.completion_tokens) / self.finished

    def requests_per_episode(self) -> dict[str, float]:
        counts = self.sequences.items()
        return {
            tool: sum(tools.count(tool) * times for tools, times in counts) / self.finished
            for tool in (*titles(self.setup.task), UNKNOWN_TOOL)
        }


def digest(summary: StoredSummary, name: str, source: str) -> Run:
    """Raises ValueError where the file contradicts itself, as after an edit by hand."""
    rows = [row for row in summary.episodes if row["finished"]]
    pool = frozenset(row["hadm_id"] for row in summary.episodes)
    if len({(row["hadm_id"], row.get("trial", 1)) for row in summary.episodes}) < len(
        summary.episodes
    ):
        raise ValueError("it holds an admission twice")
    judge = summary.metrics.judge
    outcomes = _outcomes(rows, is_judged=bool(judge and judge.episodes))
    if not _agree(summary.metrics, outcomes):
        raise ValueError("its metrics are not those of its episodes")
    # A tool's name that Green does not know was made up by the model, and could be any text.
    known = {tool: tool for tool in titles(summary.config.task)}
    return Run(
        name=name,
        source=source,
        created=summary.created,
        setup=summary.config,
        metrics=summary.metrics,
        pool=pool,
        outcomes=_by_case(outcomes),
        statuses=Counter(row["status"] for row in summary.episodes),
        turns=Counter(row["turns"] for row in rows),
        costs=Counter(row["cost"] for row in rows),
        sequences=Counter(tuple(known.get(t, UNKNOWN_TOOL) for t in row["tools"]) for row in rows),
        prompt_tokens=sum(row["prompt_tokens"] for row in rows),
        completion_tokens=sum(row["completion_tokens"] for row in rows),
        chapters=by_chapter(rows, outcomes.patients, outcomes.scores),
        grades=_grades(rows),
    )


def _outcomes(rows: list[Row], is_judged: bool) -> Outcomes:
    """An entry per episode. The judge's scores count only once it has judged every answer."""
    scores = [row["scores"] or missed(row["principal"] is not None) for row in rows]
    judged = [
        ((row["judge"] and row["judge"].get("scores")) or own) if is_judged else {}
        for row, own in zip(rows, scores, strict=True)
    ]
    cases = [hash((row["subject_id"], row["principal"], *sorted(row["labels"]))) for row in rows]
    return Outcomes(
        admissions=np.array([row["hadm_id"] for row in rows], dtype=np.int64),
        patients=np.array([row["subject_id"] or 0 for row in rows], dtype=np.int64),
        cases=np.array(cases, dtype=np.int64),
        charts=np.array([hash(row["episode_hash"]) for row in rows], dtype=np.int64),
        scores={
            prefix + name: np.array([one.get(name) for one in found], dtype=float)
            for prefix, found in (("", scores), (JUDGE, judged))
            for name in METRICS
        },
    )


def _by_case(each: Outcomes) -> Outcomes:
    ids, first, case_of = np.unique(each.admissions, return_index=True, return_inverse=True)
    if len(ids) == len(each.admissions):
        return each
    trials = np.bincount(case_of)
    means = {name: np.bincount(case_of, values) / trials for name, values in each.scores.items()}
    return Outcomes(ids, each.patients[first], each.cases[first], each.charts[first], means)


def _agree(metrics: Metrics, outcomes: Outcomes) -> bool:
    for name in METRICS:
        values = outcomes.scores[name]
        defined, stated = values[~np.isnan(values)], metrics.scores[name].mean
        if len(defined) and (stated is None or abs(defined.mean() - stated) > 1e-6):
            return False
    return metrics.episodes == len(outcomes.admissions)


def _grades(rows: list[Row]) -> Counter[tuple[str, str]]:
    """Like the summary's kappa, this counts only the first judge, where a change was cut short."""
    judged = [(row, row["judge"]) for row in rows if row["judge"]]
    return Counter(
        # Neither scores an answer that it takes for a given label.
        (
            match["level"],
            verdict["level"] if verdict["icd_code"] in (None, *row["labels"]) else "none",
        )
        for row, judge in judged
        if judge["judge"] == judged[0][1]["judge"]
        for match, verdict in zip(row["matches"], judge["verdicts"], strict=True)
        if verdict
    )
