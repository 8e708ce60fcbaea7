"""Pairs of runs that differ in one thing, tested on the episodes that both finished.

The patient, not the admission, is the unit of evidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import other_differences, varied
from greenwhite.analysis.run import Run
from greenwhite.analysis.stored import JUDGE
from greenwhite.scoring.statistics import SEED, Estimate, Interval, estimate, wilson

Values = NDArray[np.float64]
Patients = NDArray[np.int64]

EXACT_UP_TO = 16
FLIPS = 50_000
_SIGNS_OF_A_BYTE = np.array(list(product((1.0, -1.0), repeat=8)))
_ROUNDING = 1e-9
TOO_FEW = "too few cases to tell"
CONFOUNDED = "not controlled"


@dataclass(frozen=True)
class Difference:
    """`interval` is None with one patient."""

    mean: float
    interval: Interval | None
    p: float

    @property
    def estimate(self) -> Estimate:
        return Estimate(mean=self.mean, interval=self.interval)


def differences(samples: Sequence[tuple[Patients, Values]]) -> list[Difference]:
    """For each sample of episodes' patients and differences in a score, which lie in [-1, 1]."""
    found = zip(mean_differences(samples), samples, strict=True)
    return [Difference(one.mean or 0.0, one.interval, sign_flip(*sample)) for one, sample in found]


def mean_differences(samples: Sequence[tuple[Patients, Values]]) -> list[Estimate]:
    # Samples of the same patients share their resamples, which are most of the work.
    together: dict[bytes, list[int]] = {}
    for index, (patients, _) in enumerate(samples):
        together.setdefault(patients.tobytes(), []).append(index)
    found = {}
    for indices in together.values():
        patients = samples[indices[0]][0]
        shares = (np.column_stack([samples[index][1] for index in indices]) + 1) / 2
        estimates = estimate(patients.tolist(), shares.tolist())
        for index, share in zip(indices, estimates, strict=True):
            values = samples[index][1]
            interval = share.interval and _interval(patients, values, share.interval)
            found[index] = Estimate(mean=float(values.mean()), interval=interval)
    return [found[index] for index in range(len(samples))]


def sign_flip(patients: Patients, values: Values) -> float:
    """The two-sided p value of swapping the two runs for whole patients at random."""
    sums = np.bincount(np.unique(patients, return_inverse=True)[1], weights=values)
    sums = sums[np.abs(sums) > _ROUNDING]
    observed = abs(sums.sum()) - _ROUNDING
    if len(sums) <= EXACT_UP_TO:
        totals = np.zeros(1)
        for one in sums:
            totals = np.concatenate([totals + one, totals - one])
        return float(np.mean(np.abs(totals) >= observed))
    # One random byte flips eight patients.
    random, totals = np.random.default_rng(SEED), np.zeros(FLIPS)
    for outcomes in np.pad(sums, (0, -len(sums) % 8)).reshape(-1, 8) @ _SIGNS_OF_A_BYTE.T:
        totals += outcomes.take(np.frombuffer(random.bytes(FLIPS), dtype=np.uint8))
    return (1 + int(np.count_nonzero(np.abs(totals) >= observed))) / (1 + FLIPS)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted


def unseen_share(patients: int) -> float:
    """How common a kind of patient could be, at 95%, when none was met among so many."""
    return float(wilson(0.0, patients)[1])


def _interval(patients: Patients, values: Values, of_shares: Interval) -> Interval:
    _, patient_of_row, counts = np.unique(patients, return_inverse=True, return_counts=True)
    if np.ptp(np.bincount(patient_of_row, weights=values) / counts) > _ROUNDING:
        return round(2 * of_shares[0] - 1, 6), round(2 * of_shares[1] - 1, 6)
    # Every patient gave the same difference, so resampling says nothing about those not met.
    mean, unseen = float(values.mean()), unseen_share(len(counts))
    return round(mean - unseen * (1 + mean), 6), round(mean + unseen * (1 - mean), 6)


class Pair(NamedTuple):
    run: Run
    reference: Run


class Shared(NamedTuple):
    """Two runs' scores on the cases that both finished."""

    metric: str
    patients: Patients
    scores: Values
    reference_scores: Values
    caveats: list[str]


@dataclass(frozen=True)
class Tested:
    """A run minus its reference, over what they share. Error correction has these too."""

    metric: str
    episodes: int
    patients: int
    score: float
    reference_score: float
    difference: Difference
    p_holm: float
    significant: bool
    verdict: str
    caveats: list[str]

    @property
    def controlled(self) -> bool:
        return not any(caveat.startswith(CONFOUNDED) for caveat in self.caveats)


@dataclass(frozen=True)
class Contrast(Tested):
    run: Run
    reference: Run


def tested_together(family: Sequence[Shared], settings: AnalysisSettings) -> list[Tested]:
    """Holm's correction is over the whole family."""
    found = differences([(both.patients, both.scores - both.reference_scores) for both in family])
    adjusted = holm([difference.p for difference in found])
    tested = []
    for both, difference, p_holm in zip(family, found, adjusted, strict=True):
        patients, significant = len(np.unique(both.patients)), p_holm < settings.alpha
        tested.append(
            Tested(
                metric=both.metric,
                episodes=len(both.patients),
                patients=patients,
                score=float(both.scores.mean()),
                reference_score=float(both.reference_scores.mean()),
                difference=difference,
                p_holm=p_holm,
                significant=significant,
                verdict=_verdict(difference, significant, patients, settings.alike_within),
                caveats=both.caveats,
            )
        )
    return tested


def contrast_family(pairs: Sequence[Pair], settings: AnalysisSettings) -> list[Contrast]:
    """Each tested metric of each pair with an episode in common."""
    shared = [
        (pair, both)
        for pair in pairs
        for metric in settings.tested(pair.run.setup.task)
        if len((both := shared_by(*pair, metric)[0]).patients)
    ]
    tested = zip(shared, tested_together([both for _, both in shared], settings), strict=True)
    return [Contrast(**vars(one), **pair._asdict()) for (pair, _), one in tested]


def shared_by(run: Run, reference: Run, metric: str) -> tuple[Shared, NDArray[np.int64]]:
    """And the admissions that they are."""
    ours, theirs = run.outcomes, reference.outcomes
    _, here, there = np.intersect1d(ours.admissions, theirs.admissions, return_indices=True)
    # Two synthetic datasets can give one id to different people.
    same_case = ours.cases[here] == theirs.cases[there]
    here, there = here[same_case], there[same_case]

    caveats = []
    if others := other_differences(run.setup, reference.setup):
        caveats.append(f"{CONFOUNDED}, as the runs also differ in {', '.join(others)}")
    if run.dropped_parameters != reference.dropped_parameters:
        caveats.append(f"{CONFOUNDED}, as the runs differ in the parameters that were refused")
    judges = {one.metrics.judge and one.metrics.judge.model for one in (run, reference)}
    if metric.startswith(JUDGE) and len(judges) > 1:
        caveats.append(f"{CONFOUNDED}, as the runs had different judges")
    caveats += [
        f"labels are left in {one.metrics.labels_in_chart:,} of the charts of '{one.name}'"
        for one in (run, reference)
        if one.metrics.labels_in_chart
    ]
    same_view = varied(run.setup, reference.setup).isdisjoint(
        ("evidence", "cutoff_hours", "masking")
    )
    if same_view and (changed := np.count_nonzero(ours.charts[here] != theirs.charts[there])):
        caveats.append(f"{CONFOUNDED}, as the chart differs in {changed:,} shared episodes")
    if strangers := np.count_nonzero(~same_case):
        caveats.append(f"{strangers:,} shared ids have another patient or labels, and are left out")
    if run.pool != reference.pool:
        caveats.append("the pools differ, so only shared episodes count")
    if not (run.complete and reference.complete):
        caveats.append("a run is incomplete, so only episodes that both finished count")

    scores, reference_scores = ours.scores[metric][here], theirs.scores[metric][there]
    defined = ~np.isnan(scores - reference_scores)
    admissions, patients = ours.admissions[here][defined], ours.patients[here][defined]
    return Shared(metric, patients, scores[defined], reference_scores[defined], caveats), admissions


def _verdict(difference: Difference, significant: bool, patients: int, points: float) -> str:
    if significant:
        return "higher" if difference.mean > 0 else "lower"
    # A handful of patients can give a narrow bootstrap interval by luck.
    widest = max(unseen_share(patients), *map(abs, difference.interval or (1.0,)))
    return f"alike within {points:g} points" if widest * 100 <= points else TOO_FEW
