"""The tables, charts and sentences that show error-correction runs."""

from collections.abc import Sequence

import numpy as np

from greenwhite.analysis import correction_runs as reading
from greenwhite.analysis.content import Chart, Dots, Line, Section, Table
from greenwhite.analysis.contrasts import TOO_FEW, Tested
from greenwhite.analysis.correction_runs import Pair, Run
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.run import estimates_of_part
from greenwhite.analysis.wording import (
    DIFFERENCE,
    PAIR,
    PAIRED_FIGURES,
    Caveats,
    counted,
    finding,
    p_value,
    paired_figures,
    percent,
    points,
    sentences,
    with_interval,
)
from greenwhite.files.workspace import MEDCORR_PREFIX
from greenwhite.medcorr.grading import FLOOR, TITLES, floors
from greenwhite.scoring.statistics import FEW_PATIENTS

_INTERVALS = "95% intervals from a bootstrap over cases; a case is a note with its near-copies."
_NO_ERROR = "no error"
_RUNS_DRAWN = 6
_PAIRS_DRAWN = 20


def overview_section(runs: list[Run], metric: str) -> Section:
    alike: dict[tuple[object, ...], list[Run]] = {}
    ranked = sorted(runs, key=lambda run: -(run.official(metric).mean or 0))
    for run in ranked:
        notes = (
            (n, tuple(one.note.sentences), one.grade.sentence_id) for n, one in run.notes.items()
        )
        alike.setdefault(tuple(notes), []).append(run)
    rows, lines = [], []
    for group in sorted(alike.values(), key=lambda group: -len(group[0].notes)):
        floor, size = floors(group[0].grades), f"{len(group[0].notes):,}"
        lines += [Line(f"{group[0].data}, n = {size}")] * (len(alike) > 1)
        for run in group:
            rows.append([_label(run), size, *(with_interval(run.official(m)) for m in TITLES)])
            lines.append(Line(_label(run), [run.official(metric)], floor[metric], size))
        rows.append(["Floor of the above", size, *map(percent, floor.values())])
    unlike = "Runs on different notes are not like for like." * (len(alike) > 1)
    footnote = sentences(_intervals([len(set(run.cases)) for run in runs]), FLOOR, unlike)
    title, mark, axis = "Error correction", data_mark(runs), f"{TITLES[metric]} (%)"
    headings = ["Experiment", "n", *TITLES.values()]
    scores = Table(
        "medcorr_overview",
        f"{title}: scores (%)",
        headings,
        rows,
        f"n: finished notes. {footnote}",
        mark,
    )
    chart = Chart(
        "medcorr_overview",
        f"{title} by experiment",
        "",
        [Dots(axis, lines, aside="n")],
        footnote,
        mark,
    )
    types_chart, types_table = _error_types(ranked, metric, unlike)
    return Section(
        "medcorr_overview", title, charts=[chart, types_chart], tables=[scores, types_table]
    )


def _error_types(runs: list[Run], metric: str, unlike: str) -> tuple[Chart, Table]:
    rows: dict[str, list[list[str]]] = {}
    lines: dict[str, list[Line]] = {}
    for run in runs:
        groups: dict[str, list[int]] = {}
        for place, grade in enumerate(run.grades):
            kind = _NO_ERROR if grade.sentence_id is None else grade.error_type or "type not given"
            groups.setdefault(kind, []).append(place)
        for kind, places in groups.items():
            cases, size = [run.cases[place] for place in places], f"{len(places):,}"
            scores = np.array([[run.grades[place].scores[m] for m in TITLES] for place in places])
            found = dict(zip(TITLES, estimates_of_part(np.array(cases), scores), strict=True))
            rows.setdefault(kind, []).append(
                [kind, _label(run), size, *map(with_interval, found.values())]
            )
            if run in runs[:_RUNS_DRAWN]:
                lines.setdefault(kind, [Line(kind)]).append(
                    Line(_label(run), [found[metric]], aside=size)
                )
    kinds = sorted(rows, key=lambda kind: (kind != _NO_ERROR, kind.casefold()))
    name, title, mark = "medcorr_error_types", "Error correction by error type", data_mark(runs)
    note = f"The type is the key's. {_INTERVALS} Under {FEW_PATIENTS} cases, Wilson's interval."
    note = sentences(note, unlike)
    cut = f"Only the {_RUNS_DRAWN} best runs are drawn." * (len(runs) > _RUNS_DRAWN)
    dots = Dots(
        f"{TITLES[metric]} (%)", [line for kind in kinds for line in lines.get(kind, ())], aside="n"
    )
    headings = ["Error type", "Experiment", "n", *TITLES.values()]
    body = [row for kind in kinds for row in rows[kind]]
    return (
        Chart(name, title, "", [dots], sentences(note, cut), mark),
        Table(name, f"{title} (%)", headings, body, note, mark, words=(0, 1)),
    )


def comparison_section(
    family: str, tested: list[tuple[Pair, Tested]], settings: AnalysisSettings
) -> Section:
    tests = [one for _, one in tested]
    caveats, metric = Caveats(tests), tests[0].metric
    rows, lines, findings = [], [], []
    for pair, one in tested:
        a, b, p = pair.run.name + caveats.marks(one), pair.reference.name, p_value(one.p_holm)
        varied = reading.in_words(pair.run, pair.reference, pair.varied) or "nothing"
        rows.append([a, b, varied, *paired_figures(one)])
        findings.append(finding(a, b, one))
        label = f"{a.removeprefix(MEDCORR_PREFIX)} against {b.removeprefix(MEDCORR_PREFIX)}"
        lines.append(Line(label, [one.difference.estimate], aside=p, hollow=not one.significant))
    legend = caveats.legend(tests)
    method = sentences(
        f"Paired on shared notes. {_intervals([one.patients for one in tests])} Sign-flip test by "
        f"case; Holm's correction, of p alone, is over {counted(len(tested), 'pair')}.",
        *legend,
    )
    name = f"medcorr_compare_{family}"
    title = f"Error correction: {'two runs' if family == 'asked' else family}"
    mark = data_mark([run for pair, _ in tested for run in (pair.run, pair.reference)])
    headings = [*PAIR, "Varies", *PAIRED_FIGURES]
    note = f"{TITLES[metric]}. {DIFFERENCE} {method}"
    dots = Dots(
        f"Difference in {TITLES[metric]} (points)",
        lines[:_PAIRS_DRAWN],
        aside="Holm p",
        signed=True,
    )
    cut = f"Only the first {_PAIRS_DRAWN} pairs are drawn." * (len(lines) > _PAIRS_DRAWN)
    footnote = sentences(method, f"Filled: p < {settings.alpha:g}.", cut)
    findings = _answer(*tested[0]) if family == "asked" else findings + legend
    return Section(
        f"medcorr_{family}",
        title,
        charts=[Chart(name, title, "", [dots], footnote, mark)],
        tables=[Table(name, title, headings, rows, note, mark, words=(0, 1, 2, 8))],
        findings=findings + [f"{mark}."] * bool(mark),
    )


def _answer(pair: Pair, one: Tested) -> list[str]:
    run, reference, metric = pair.run, pair.reference, one.metric
    a, b, gap = f"'{run.name}'", f"'{reference.name}'", percent(abs(one.difference.mean))
    verdict = {
        "higher": f"{a} is better than {b}, by {gap} points.",
        "lower": f"{b} is better than {a}, by {gap} points.",
        TOO_FEW: f"Whether {a} or {b} is better cannot be told. That is no evidence of equality.",
    }.get(one.verdict, f"{a} and {b} are {one.verdict}.")
    interval = " to ".join(map(points, one.difference.interval or ()))
    changes = reading.in_words(run, reference, reading.changed(run, reference))
    size = f"{counted(one.episodes, 'shared note')} of {counted(one.patients, 'case')}"
    p = "< 0.001" if one.p_holm < 0.001 else f"= {p_value(one.p_holm)}"
    return [
        verdict,
        f"{TITLES[metric]} is {percent(one.score)}% for {a} and {percent(one.reference_score)}% "
        f"for {b}, on {size}.",
        f"The difference is {points(one.difference.mean)} points "
        f"({f'95% interval {interval}' if interval else 'no interval'}; p {p}).",
        f"The runs differ in {changes}." if changes else "The runs have the same settings.",
        *(f"Caution: {caveat}." for caveat in one.caveats),
    ]


def _intervals(cases: list[int]) -> str:
    few = any(1 < count < FEW_PATIENTS for count in cases)
    return _INTERVALS + f" Any from under {FEW_PATIENTS} cases is too narrow." * few


def _label(run: Run) -> str:
    return run.name + " (synthetic)" * run.synthetic + " (incomplete)" * (not run.complete)


def data_mark(runs: Sequence[Run]) -> str | None:
    if not any(invented := [run.synthetic for run in runs]):
        return None
    return f"{'Synthetic' if all(invented) else 'Includes synthetic'} notes: not a clinical result"
