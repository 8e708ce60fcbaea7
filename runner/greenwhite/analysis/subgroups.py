"""Each group's score, and whether a difference between two runs holds in every group."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from greenwhite.analysis import wording as words
from greenwhite.analysis.content import Chart, Dots, Line, Section, Table
from greenwhite.analysis.contrasts import Contrast, Patients, holm, mean_differences, shared_by
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import data_mark
from greenwhite.analysis.grouping import MERGED, Members, grouped
from greenwhite.analysis.interaction import varies_by_group
from greenwhite.analysis.logs import Profile
from greenwhite.analysis.run import Run, estimates_of_part
from greenwhite.analysis.tables import Fields
from greenwhite.scoring.episode_score import TITLES
from greenwhite.scoring.statistics import FEW_PATIENTS, Estimate
from greenwhite.warehouse.groups import Groups

_PAIRS_DRAWN = 10


class _Part(NamedTuple):
    group: str
    cases: int
    patients: int
    found: Estimate


class _Test(NamedTuple):
    contrast: Contrast
    variable: str
    parts: list[_Part]
    p: float


class Subgroups:
    """Of one study. `scores` and `tests` gather the rows of the two CSV files."""

    def __init__(
        self,
        variables: Sequence[str],
        profiles: Mapping[Run, Mapping[int, Profile]],
        names: Mapping[Run, str],
        metric: str,
        settings: AnalysisSettings,
    ) -> None:
        self._variables, self._profiles, self._names = variables, profiles, names
        self._metric, self._settings, self._rules = metric, settings, Groups()
        self._title = words.metric_name(metric)
        self._merging = (
            f"Groups of under {settings.smallest_group} patients are merged: age bands with a "
            f"neighbour, and the rest as '{MERGED}'."
        )
        self.scores: list[Fields] = []
        self.tests: list[Fields] = []

    def score_section(self, folders: Mapping[str, str]) -> Section:
        rows, charts, unsplit = [], [], set()
        note = (
            f"95% intervals over patients: Wilson's for a group of under {FEW_PATIENTS}, and "
            f"otherwise a bootstrap's. {self._merging} The floors do not hold for a group."
        )
        for run, name in self._names.items():
            lines = []
            for variable in self._variables:
                parts = self._scores_of(run, variable)
                unsplit |= set() if parts else {variable}
                lines += _lines(_heading(variable), parts)
                rows += [[name, *_cells(variable, p), words.with_interval(p.found)] for p in parts]
            if lines:
                dots = Dots(f"{self._title} (%)", lines, aside="n")
                place, title = f"{folders[run.name]}/subgroups", f"{self._title} by group"
                charts.append(Chart(place, title, name, [dots], note, data_mark([run])))
        headings = ["Experiment", "By", "Group", "Cases", "Patients", f"{self._title} (%)"]
        mark = data_mark(self._names)
        table = Table("subgroups", "Scores by group", headings, rows, note, mark, (0, 1, 2))
        notes = [
            f"Some runs are not split by {variable}: they lack two groups of "
            f"{self._settings.smallest_group} patients with this score."
            for variable in sorted(unsplit)
        ]
        return Section("subgroups", "Subgroups", "", notes, charts, [table] * bool(rows))

    def test_section(self, name: str, title: str, contrasts: Sequence[Contrast]) -> list[Section]:
        """Of one comparison, or none where nothing can be split."""
        own = [contrast for contrast in contrasts if contrast.metric == self._metric]
        tests = [
            t for one in own for variable in self._variables if (t := self._test(one, variable))
        ]
        if not tests:
            return []
        intervals = words.intervals(part for test in tests for part in test.parts)
        note = (
            "p: whether the difference varies between the groups, by shuffling patients among "
            f"them, with Holm's correction over {words.counted(len(tests), 'test')}. A large p is "
            f"no evidence that it holds in every group. {intervals} {self._merging}"
        )
        lines = {id(one): [_overall(one)] for one in own}
        rows, findings = [], []
        for test, p_holm in zip(tests, holm([test.p for test in tests]), strict=True):
            pair, variable, p = self._pair(test.contrast), test.variable, words.p_value(p_holm)
            varies = p_holm < self._settings.alpha
            verdict = "varies" if varies else "no variation shown"
            lines[id(test.contrast)] += _lines(_heading(variable), test.parts, f"p {p}")
            shown = [(part, words.in_points(part.found)) for part in test.parts]
            rows += [[pair, *_cells(variable, part), text, p, verdict] for part, text in shown]
            findings += [f"{pair}, by {variable}: {verdict}, Holm p {p}"]
            findings += [f"  {part.group}: {text}, n {part.cases:,}" for part, text in shown]
            shared: Fields = {
                "comparison": name,
                "experiment": test.contrast.run.name,
                "reference": test.contrast.reference.name,
                "metric": self._metric,
                "variable": variable,
            }
            tested: Fields = {"p": test.p, "p_holm": p_holm, "varies": varies}
            self.tests += [shared | _fields(part, "difference") | tested for part in test.parts]
        title, mark = f"{title}, by group", data_mark(self._names)
        axis = f"Difference in {self._title} (points)"
        charts = [
            Chart(
                f"compare_{name}_subgroups_{number}",
                title,
                self._pair(one),
                [Dots(axis, lines[id(one)], aside="n", signed=True, guide=one.difference.mean)],
                f"Dashed: the difference over all cases. {note}",
                mark,
            )
            for number, one in enumerate(own[:_PAIRS_DRAWN], 1)
        ]
        headings = ["Pair", "By", "Group", "Cases", "Patients", "Difference", "Holm p", "Reading"]
        caption = f"{self._title}; differences in points. {note}"
        table = Table(
            f"compare_{name}_subgroups", title, headings, rows, caption, mark, (0, 1, 2, 7)
        )
        notes = [f"The first {_PAIRS_DRAWN} pairs are drawn."] * (len(own) > _PAIRS_DRAWN)
        return [Section(f"{name}_subgroups", title, "", notes, charts, [table], findings)]

    def _scores_of(self, run: Run, variable: str) -> list[_Part]:
        """Those of the tested metric. The other metrics go only into the CSV file."""
        outcomes, tested = run.outcomes, []
        for metric in dict.fromkeys([self._metric, *TITLES]):
            defined = ~np.isnan(outcomes.scores[metric])
            patients, scores = outcomes.patients[defined], outcomes.scores[metric][defined]
            groups = self._groups(run, variable, outcomes.admissions[defined], patients)
            for group, inside in groups.items():
                [found] = estimates_of_part(patients[inside], scores[inside, None])
                part = _part(group, patients[inside], found)
                tested += [part] * (metric == self._metric)
                head: Fields = {"tag": run.name, "variable": variable, "group": group}
                figures = _fields(part, "value")
                del figures["patients"]
                self.scores.append(head | {"episodes": part.cases, "metric": metric} | figures)
        return tested

    def _test(self, contrast: Contrast, variable: str) -> _Test | None:
        both, admissions = shared_by(contrast.run, contrast.reference, contrast.metric)
        groups = self._groups(contrast.run, variable, admissions, both.patients)
        if not groups:
            return None
        values = both.scores - both.reference_scores
        samples = [(both.patients[inside], values[inside]) for inside in groups.values()]
        found = zip(groups, samples, mean_differences(samples), strict=True)
        parts = [_part(group, patients, estimate) for group, (patients, _), estimate in found]
        numbers = np.argmax(list(groups.values()), axis=0)
        return _Test(contrast, variable, parts, varies_by_group(both.patients, numbers, values))

    def _groups(
        self, run: Run, variable: str, admissions: Patients, patients: Patients
    ) -> dict[str, Members]:
        known = self._profiles[run]
        profiles = [known[hadm_id] for hadm_id in admissions.tolist()]
        return grouped(variable, profiles, patients, self._rules, self._settings.smallest_group)

    def _pair(self, contrast: Contrast) -> str:
        marked = " (not controlled)" * (not contrast.controlled)
        return f"{self._names[contrast.run]} against {self._names[contrast.reference]}{marked}"


def _part(group: str, patients: Patients, found: Estimate) -> _Part:
    return _Part(group, len(patients), len(np.unique(patients)), found)


def _heading(variable: str) -> str:
    return variable.replace("_", " ").capitalize()


def _lines(heading: str, parts: Sequence[_Part], aside: str = "") -> list[Line]:
    lines = [Line(part.group, [part.found], aside=f"{part.cases:,}") for part in parts]
    return [Line(heading, aside=aside), *lines] if lines else []


def _overall(contrast: Contrast) -> Line:
    return Line("All cases", [contrast.difference.estimate], aside=f"{contrast.episodes:,}")


def _cells(variable: str, part: _Part) -> list[str]:
    return [_heading(variable), part.group, f"{part.cases:,}", f"{part.patients:,}"]


def _fields(part: _Part, figure: str) -> Fields:
    low, high = part.found.interval or (None, None)
    sizes: Fields = {"group": part.group, "episodes": part.cases, "patients": part.patients}
    return sizes | {figure: part.found.mean, "low": low, "high": high}
