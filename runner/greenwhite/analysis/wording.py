"""How metrics, numbers and a run's shortcomings are put into words."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from greenwhite.analysis.contrasts import Tested
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.run import Run
from greenwhite.analysis.stored import JUDGE
from greenwhite.scoring.episode_score import TITLES
from greenwhite.scoring.statistics import FEW_PATIENTS, Estimate

_INTERVALS = "95% intervals from a bootstrap over patients."
FLOOR = "Floor: the score of the best fixed answer list found for a run's own episodes."
ANY_LABEL = {
    "replay": "Any label: a hit on any scored diagnosis of the stay, however minor.",
    "workup": "Any label: a hit on any diagnosis that was to be found.",
}
TO_FIND = "F1 is over the diagnoses to be found. Naming a given one neither earns nor costs."
# No heading may pass for a tag, as "A" and "B" would.
PAIR = ("Run", "Against")
PAIRED_FIGURES = ("n", "Run (%)", "Against (%)", "Difference", "Holm p", "Reading")
DIFFERENCE = "A difference is the run less the one that it is against, in points."
# Each measure and then its exact form.
SHOWN_ORDER = [measure + form for measure in TITLES for form in ("", "_exact")]


def metric_name(metric: str) -> str:
    title = TITLES[metric.removeprefix(JUDGE).removesuffix("_exact")]
    return title + ", exact" * metric.endswith("_exact") + ", judged" * metric.startswith(JUDGE)


def nothing_shared(run: Run, reference: Run, settings: AnalysisSettings) -> str:
    remedy = "Run them on the same pool."
    if settings.tested(run.setup.task)[0].startswith(JUDGE):
        lacking = (
            r for r in (run, reference) if not (r.metrics.judge and r.metrics.judge.episodes)
        )
        asks = [f"`greenwhite score {one.name} --judge`" for one in lacking]
        remedy = f"Every answer must be judged: {', '.join(asks)}." if asks else remedy
    return (
        f"Runs '{run.name}' and '{reference.name}' have no finished episode with this score in "
        f"common. {remedy}"
    )


def any_label_note(metric: str, run: Run) -> str:
    return ANY_LABEL[run.setup.task] * metric.removeprefix(JUDGE).startswith("top")


def floor_note(runs: Iterable[Run]) -> str:
    lacking = [run.metrics.floors.answers is None for run in runs if run.finished]
    if not any(lacking):
        return FLOOR
    if all(lacking):
        return "No floor is shown: 'greenwhite score TAG' gives one."
    return f"{FLOOR} Where a run has none, 'greenwhite score TAG' gives one."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def decimal(value: float | None, digits: int = 1) -> str:
    return "-" if value is None else f"{value:,.{digits}f}"


def percent(share: float | None) -> str:
    return decimal(None if share is None else share * 100)


def points(difference: float) -> str:
    text = f"{difference * 100:+.1f}"
    return "0.0" if float(text) == 0 else text.replace("-", "\N{MINUS SIGN}")


def in_points(found: Estimate) -> str:
    bounds = ", ".join(map(points, found.interval or ()))
    return points(found.mean or 0) + f" ({bounds})" * bool(bounds)


def with_interval(found: Estimate) -> str:
    bounds = "\N{EN DASH}".join(map(percent, found.interval or ()))
    return f"{percent(found.mean)} ({bounds})" if bounds else percent(found.mean)


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def paired_figures(one: Tested) -> list[str]:
    """The cells under `PAIRED_FIGURES`."""
    scores, found = map(percent, (one.score, one.reference_score)), one.difference.estimate
    return [f"{one.episodes:,}", *scores, in_points(found), p_value(one.p_holm), one.verdict]


def finding(run: str, reference: str, one: Tested) -> str:
    size, _, _, difference, p, verdict = paired_figures(one)
    return f"  {run} against {reference}: {difference}, Holm p {p}, n {size}; {verdict}"


class Caveats:
    """Numbers a comparison's caveats, so that a pair is marked †1,2 and each is said once."""

    def __init__(self, family: Iterable[Tested]) -> None:
        self._texts = list(dict.fromkeys(caveat for one in family for caveat in one.caveats))

    def marks(self, one: Tested) -> str:
        return f" †{','.join(map(str, self._of([one])))}" if one.caveats else ""

    def legend(self, shown: Iterable[Tested]) -> list[str]:
        return [f"†{n} {text[0].upper()}{text[1:]}." for n, text in self._of(shown).items()]

    def _of(self, shown: Iterable[Tested]) -> dict[int, str]:
        used = {caveat for one in shown for caveat in one.caveats}
        return {n: text for n, text in enumerate(self._texts, 1) if text in used}


def defined_for(run: Run, metric: str) -> int:
    """The number of episodes behind a metric."""
    return run.finished - run.metrics.principal_undefined * ("principal" in metric)


class _Sample(Protocol):
    @property
    def patients(self) -> int: ...


def intervals(samples: Iterable[_Sample]) -> str:
    if any(1 < sample.patients < FEW_PATIENTS for sample in samples):
        return f"{_INTERVALS} Any from under {FEW_PATIENTS} patients is too narrow."
    return _INTERVALS


def flagged(label: str, run: Run) -> str:
    return with_leaks(label, run) + " (incomplete)" * (not run.complete)


def with_leaks(label: str, run: Run) -> str:
    """A frozen file can claim any masking."""
    leaks = run.metrics.labels_in_chart
    return f"{label} (labels left in {counted(leaks, 'chart')})" if leaks else label


def pool_warning(runs: Sequence[Run]) -> str:
    pools = (
        zip(r.outcomes.admissions.tolist(), r.outcomes.cases.tolist(), strict=True) for r in runs
    )
    if len(set(map(frozenset, pools))) == 1:
        return ""
    return "These runs finished different episodes, so their own figures are not like for like."


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
