"""One controlled comparison's section of the report."""

from collections.abc import Sequence

from greenwhite.analysis import wording as words
from greenwhite.analysis.content import Chart, Dots, Line, Section, Table
from greenwhite.analysis.contrasts import TOO_FEW, Contrast, Pair, Tested, contrast_family
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import Naming, data_mark
from greenwhite.analysis.overview import score_line
from greenwhite.analysis.questions import Question, missing_run, pairs_for, rank
from greenwhite.analysis.run import Run
from greenwhite.analysis.tables import Fields
from greenwhite.analysis.wording import counted, sentences
from greenwhite.scoring.statistics import Estimate

# A group with more pairs than five runs have would not fit on a page.
_PAIRS_DRAWN = 10
_CAVEATS_SPELT_OUT = 6


def comparison_sections(
    question: Question, runs: Sequence[Run], naming: Naming, settings: AnalysisSettings
) -> tuple[list[Section], list[Contrast]]:
    """A section for each tested metric, and all their tests."""
    pairs = pairs_for(question, runs, settings)
    contrasts = contrast_family(pairs, settings)
    tested = {Pair(contrast.run, contrast.reference) for contrast in contrasts}
    apart = [
        words.nothing_shared(run, reference, settings)
        for run, reference in pairs
        if (run, reference) not in tested
    ]
    if not contrasts:
        reason = apart[0] if apart else missing_run(question, runs, settings)
        return [Section(question.name, question.title, skipped=reason)], []
    metrics = dict.fromkeys(contrast.metric for contrast in contrasts)
    tests = counted(len(tested), "pair") + f" on {len(metrics)} scores" * (len(metrics) > 1)
    sections = []
    for metric in metrics:
        own = [contrast for contrast in contrasts if contrast.metric == metric]
        name, title = question.name, question.title
        if len(metrics) > 1:
            name, title = f"{name}_{metric}", f"{title}, {words.metric_name(metric).lower()}"
        family = _Family(question, name, own, tests, naming, settings)
        sections.append(
            Section(
                name,
                title,
                notes=[*apart, *_outlook(own)],
                charts=[family.scores(), family.differences()],
                tables=[family.table()],
                findings=family.findings(),
            )
        )
    return sections, contrasts


class _Family:
    def __init__(
        self,
        question: Question,
        name: str,
        contrasts: list[Contrast],
        tests: str,
        naming: Naming,
        settings: AnalysisSettings,
    ) -> None:
        self._question, self._contrasts, self._settings = question, contrasts, settings
        self._name, self._tested = name, contrasts[0].metric
        self._metric = words.metric_name(self._tested)
        self._any_label = words.any_label_note(self._tested, contrasts[0].run)
        # A baseline has no budget, so it stands beside the agentic runs of every budget.
        varies = [question.factor, *["budget"] * (question.factor == "baseline")]
        varies += ["model"] * (question.factor == "agent")
        self._groups: dict[str, list[Contrast]] = {}
        for contrast in contrasts:
            held = naming.held(contrast.run, varies)
            self._groups.setdefault(held, []).append(contrast)
        self._groups = dict(sorted(self._groups.items(), key=lambda item: item[0].casefold()))
        self._arms: dict[Run, str] = {}
        for group in self._groups.values():
            self._arms |= naming.arms(self._runs(group), question.factor)
        self._mark = data_mark(self._arms)
        self._caveats = words.Caveats(contrasts)
        self._method = (
            f"Paired on shared episodes. {words.intervals(contrasts)} Sign-flip test by patient; "
            f"Holm's correction, of p alone, is over this comparison's {tests}."
        )
        self._usual = naming.usual

    def scores(self) -> Chart:
        lines, warning = [], ""
        for held, group in self._groups.items():
            runs = self._runs(group)
            if self._question.name == "models":
                runs.sort(key=lambda run: -self._score(run))
            lines += [Line(held)] * bool(held)
            lines += [score_line(run, self._arms[run], self._tested) for run in runs]
            warning = warning or words.pool_warning(runs)
        if any(not contrast.controlled for contrast in self._contrasts):
            warning = sentences(warning, "Some runs differ in more than this: see the differences.")
        intervals = words.intervals(run.metrics for run in self._arms)
        dots = Dots(f"{self._metric} (%)", lines, aside="n")
        footnote = sentences(self._any_label, intervals, words.floor_note(self._arms), warning)
        return self._chart("", "", dots, footnote)

    def differences(self) -> Chart:
        lines, drawn, cut = [], [], ""
        for held, group in self._groups.items():
            views = [(contrast.reference, contrast.run, contrast) for contrast in group]
            if len(group) > _PAIRS_DRAWN:
                best = max(self._runs(group), key=lambda run: (run.finished, self._score(run)))
                views = [(best, a, c) for c in group for a, b in _both_ways(c) if b is best]
                views.sort(key=lambda view: -self._score(view[1]))
                cut = "Of many pairs, only those with the best of the largest runs are drawn."
            for reference in dict.fromkeys(view[0] for view in views):
                against = f"against {self._arms[reference]}"
                lines.append(Line(f"{held}: {against}" if held else f"A{against[1:]}"))
                lines += [self._line(run, c) for ours, run, c in views if ours is reference]
            drawn += [view[2] for view in views]
        dots = Dots(f"Difference in {self._metric} (points)", lines, aside="Holm p", signed=True)
        filled = f"Filled: p < {self._settings.alpha:g}."
        if len(legend := self._caveats.legend(drawn)) > _CAVEATS_SPELT_OUT:
            legend = ["† marks caveats, which the table explains."]
        footnote = sentences(self._method, filled, cut, *legend)
        return self._chart("_differences", ": differences", dots, footnote)

    def table(self) -> Table:
        rows = [
            [*[held or "usual"] * any(self._groups), *self._pair(one), *words.paired_figures(one)]
            for held, group in self._groups.items()
            for one in group
        ]
        names = [*["Held"] * any(self._groups), *words.PAIR]
        headings = [*names, *words.PAIRED_FIGURES]
        return Table(
            f"compare_{self._name}",
            f"{self._question.title}: paired differences",
            headings,
            rows,
            sentences(
                f"{self._metric}. {words.DIFFERENCE}",
                self._any_label,
                self._usual,
                self._method,
                *self._caveats.legend(self._contrasts),
            ),
            self._mark,
            words=(*range(len(names)), len(headings) - 1),
        )

    def findings(self) -> list[str]:
        lines = []
        for held, group in self._groups.items():
            lines += [f"{held}:"] * bool(held)
            lines += [words.finding(*self._pair(one), one) for one in group]
        return lines

    def _line(self, run: Run, contrast: Contrast) -> Line:
        mean, interval = contrast.difference.mean, contrast.difference.interval
        if run is contrast.reference:
            mean, interval = -mean, interval and (-interval[1], -interval[0])
        return Line(
            self._arms[run] + self._caveats.marks(contrast),
            [Estimate(mean=mean, interval=interval)],
            aside=words.p_value(contrast.p_holm),
            hollow=not contrast.significant,
        )

    def _pair(self, one: Contrast) -> tuple[str, str]:
        return self._arms[one.run] + self._caveats.marks(one), self._arms[one.reference]

    def _chart(self, suffix: str, title: str, dots: Dots, footnote: str) -> Chart:
        name = f"compare_{self._name}{suffix}"
        return Chart(name, self._question.title + title, self._usual, [dots], footnote, self._mark)

    def _runs(self, group: list[Contrast]) -> list[Run]:
        runs = dict.fromkeys(run for one in group for run in (one.reference, one.run))
        if self._question.name == "fine_tuning":
            return list(runs)
        return sorted(runs, key=lambda run: rank(run, self._question.factor))

    def _score(self, run: Run) -> float:
        return run.metrics.scores[self._tested].mean or 0.0


def _both_ways(contrast: Contrast) -> list[tuple[Run, Run]]:
    return [(contrast.run, contrast.reference), (contrast.reference, contrast.run)]


def _outlook(contrasts: list[Contrast]) -> list[str]:
    if not (open_pairs := sum(contrast.verdict == TOO_FEW for contrast in contrasts)):
        return []
    which = f"{open_pairs} of {len(contrasts)} pairs" if len(contrasts) > 1 else "this pair"
    return [f"The sample is too small to tell for {which}. That is no evidence of equality."]


def difference_row(
    comparison: str, run: str, reference: str, contrast: Tested, synthetic: bool
) -> Fields:
    """Of comparisons.csv."""
    low, high = contrast.difference.interval or (None, None)
    return {
        "comparison": comparison,
        "metric": contrast.metric,
        "experiment": run,
        "reference": reference,
        "episodes": contrast.episodes,
        "patients": contrast.patients,
        "score": contrast.score,
        "reference_score": contrast.reference_score,
        "difference": contrast.difference.mean,
        "low": low,
        "high": high,
        "p": contrast.difference.p,
        "p_holm": contrast.p_holm,
        "verdict": contrast.verdict,
        "controlled": contrast.controlled,
        "caveats": "; ".join(contrast.caveats),
        "synthetic": synthetic,
    }
