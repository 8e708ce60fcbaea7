"""Pairs of runs that differ in one thing, tested on the episodes that both finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import other_differences
from greenwhite.analysis.paired import Difference, Patients, Values, differences, holm, unseen_share
from greenwhite.analysis.run import Run

TOO_FEW = "too few cases to tell"
_CONFOUNDED = "not controlled"


class Pair(NamedTuple):
    run: Run
    reference: Run


@dataclass(frozen=True)
class Contrast:
    """`run` minus `reference`. Both scores are over the shared episodes."""

    run: Run
    reference: Run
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
        return not any(caveat.startswith(_CONFOUNDED) for caveat in self.caveats)


class _Shared(NamedTuple):
    patients: Patients
    scores: Values
    reference_scores: Values
    caveats: list[str]


def contrast_family(pairs: Sequence[Pair], settings: AnalysisSettings) -> list[Contrast]:
    """Holm's correction is over all that are returned: those with an episode in common."""
    shared = [(pair, _shared(*pair, settings.metric)) for pair in pairs]
    shared = [(pair, both) for pair, both in shared if len(both.patients)]
    found = differences(
        [(both.patients, both.scores - both.reference_scores) for _, both in shared]
    )
    adjusted = holm([difference.p for difference in found])
    contrasts = []
    for (pair, both), difference, p_holm in zip(shared, found, adjusted, strict=True):
        patients, significant = len(np.unique(both.patients)), p_holm < settings.alpha
        contrasts.append(
            Contrast(
                run=pair.run,
                reference=pair.reference,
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
    return contrasts


def _shared(run: Run, reference: Run, metric: str) -> _Shared:
    ours, theirs = run.outcomes, reference.outcomes
    _, here, there = np.intersect1d(ours.admissions, theirs.admissions, return_indices=True)
    # Two synthetic datasets can give one id to different people.
    same_case = ours.cases[here] == theirs.cases[there]
    here, there = here[same_case], there[same_case]

    caveats = []
    if others := other_differences(run.setup, reference.setup):
        caveats.append(f"{_CONFOUNDED}, as the runs also differ in {', '.join(others)}")
    if run.dropped_parameters != reference.dropped_parameters:
        caveats.append(f"{_CONFOUNDED}, as the runs differ in the parameters that were refused")
    caveats += [
        f"labels are left in {one.metrics.labels_in_chart:,} of the charts of '{one.name}'"
        for one in (run, reference)
        if one.metrics.labels_in_chart
    ]
    same_view = (run.setup.evidence, run.setup.masking) == (
        reference.setup.evidence,
        reference.setup.masking,
    )
    if same_view and (changed := np.count_nonzero(ours.charts[here] != theirs.charts[there])):
        caveats.append(f"{_CONFOUNDED}, as the chart differs in {changed:,} shared episodes")
    if strangers := np.count_nonzero(~same_case):
        caveats.append(f"{strangers:,} shared ids have another patient or labels, and are left out")
    if run.pool != reference.pool:
        caveats.append("the pools differ, so only shared episodes count")
    if not (run.complete and reference.complete):
        caveats.append("a run is incomplete, so only episodes that both finished count")

    scores, reference_scores = ours.scores[metric][here], theirs.scores[metric][there]
    defined = ~np.isnan(scores - reference_scores)
    patients = ours.patients[here][defined]
    return _Shared(patients, scores[defined], reference_scores[defined], caveats)


def _verdict(difference: Difference, significant: bool, patients: int, points: float) -> str:
    if significant:
        return "higher" if difference.mean > 0 else "lower"
    # A handful of patients can give a narrow bootstrap interval by luck.
    reach = max(unseen_share(patients), *map(abs, difference.interval or (1.0,)))
    return f"alike within {points:g} points" if reach * 100 <= points else TOO_FEW
