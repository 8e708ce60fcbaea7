"""All runs side by side: the headline table, the rows of summary_table.csv, and what to beware."""

from collections.abc import Sequence
from itertools import combinations

from greenwhite.analysis import wording as words
from greenwhite.analysis import workup
from greenwhite.analysis.content import Chart, Dots, Line, Section, Stages, Table
from greenwhite.analysis.criteria import PRINCIPAL
from greenwhite.analysis.factors import (
    Naming,
    data_mark,
    data_name,
    other_differences,
    varied,
)
from greenwhite.analysis.run import Run
from greenwhite.analysis.tables import Fields
from greenwhite.analysis.wording import ANY_LABEL, SHOWN_ORDER, counted, with_interval
from greenwhite.episode import PUBLISHED
from greenwhite.scoring.episode_score import METRICS

# Wider than this, and an interval spans most differences that a study hopes to find.
_WIDE = 0.10
_PRINCIPAL = "principal_top1"
_SIZES = "n: finished episodes; principal scores leave out those whose first code is unscored."


def overview_section(runs: Sequence[Run], naming: Naming, metric: str) -> Section:
    """Of one task's runs on one collection."""
    task = runs[0].setup.task
    leading = PRINCIPAL if task == "workup" else (_PRINCIPAL, "top1")
    if runs[0].setup.collection and not any(words.defined_for(run, _PRINCIPAL) for run in runs):
        leading = ("top1", "top3")
    wanted = list(dict.fromkeys([metric, *leading, "f1"]))[:3]
    # A third floor would not fit a terminal, so F1 has its own only when it is tested.
    floored = {metric, *leading}
    columns = [(m, False) for m in wanted] + [(m, True) for m in wanted if m in floored]
    columns.sort(key=lambda column: SHOWN_ORDER.index(column[0]))
    mark, warning = data_mark(runs), words.pool_warning(runs)
    if _scorers_differ(runs):
        warning = words.sentences(warning, "Different scorer versions scored them.")
    footnote = words.sentences(
        words.intervals(run.metrics for run in runs), words.floor_note(runs), warning
    )
    labels = {run: words.flagged(naming.labels[run], run) for run in runs}
    meanings = [_SIZES, ANY_LABEL[task]]
    if task == "workup":
        meanings = ["n: finished episodes.", words.any_label_note(metric, runs[0]), words.TO_FIND]
    scores = Table(
        "overview",
        "Scores (%)",
        ["Experiment", "n", *("Floor" if floor else words.metric_name(m) for m, floor in columns)],
        [
            [
                labels[run],
                f"{run.finished:,}",
                *(_cell(run, *column) for column in columns),
            ]
            for run in runs
        ],
        words.sentences(naming.usual, *meanings, footnote),
        mark,
    )
    effort = Table(
        "effort",
        "Statuses and effort",
        ["Experiment", "Tag", "Statuses", "Turns", "Cost", "Tokens"],
        [
            [
                *(labels[run], run.name, _statuses(run)),
                *(words.decimal(run.mean_turns), words.decimal(run.mean_cost)),
                words.decimal(run.mean_tokens, 0),
            ]
            for run in runs
        ],
        f"{naming.usual} Means per finished episode."
        + " A baseline is handed the whole chart, so it has no cost."
        * any(run.setup.baseline for run in runs),
        mark,
        words=(0, 1, 2),
    )

    def chart(place: str, name: str) -> Chart:
        ranked = sorted(runs, key=lambda run: -(run.metrics.scores[name].mean or 0))
        lines = [score_line(run, naming.labels[run], name) for run in ranked]
        title = words.metric_name(name)
        dots = Dots(f"{title} (%)", lines, aside="n")
        note = words.sentences(words.any_label_note(name, runs[0]), footnote)
        return Chart(place, f"{title} by experiment", naming.usual, [dots], note, mark)

    charts = [chart("overview", metric)]
    if metric != _PRINCIPAL and any(words.defined_for(run, _PRINCIPAL) for run in runs):
        charts.insert(0, chart("overview_principal", _PRINCIPAL))
    tables = [scores, effort]
    if task == "workup":
        rows = [[labels[run], *workup.cells(run)] for run in runs]
        intervals = words.intervals(run.metrics for run in runs)
        note = words.sentences(naming.usual, workup.note(runs), intervals, warning)
        headings = ["Experiment", *workup.HEADINGS]
        tables.insert(1, Table("orders", workup.TITLE, headings, rows, note, mark))
    if repeated := [run for run in runs if run.metrics.trials]:
        tables.append(_trials_table(repeated, labels, metric))
    flows = {run.setup.cohort.model_dump_json(): run for run in runs if run.setup.cohort}
    for number, run in enumerate(flows.values(), 1):
        sharing = [one for one in runs if one.setup.cohort == run.setup.cohort]
        chart_of_flow, table_of_flow = _flow(sharing, "cohort" + f"_{number}" * (number > 1), runs)
        charts.append(chart_of_flow)
        tables.append(table_of_flow)
    return Section("overview", "Overview", "", _sizes(runs, metric), charts, tables)


def _flow(runs: Sequence[Run], name: str, study: Sequence[Run]) -> tuple[Chart, Table]:
    flow = runs[0].setup.cohort
    assert flow
    whose = f"Of {', '.join(run.name for run in runs)}." * (len(runs) < len(study))
    stages = [(stage.criterion, stage.cases, stage.patients) for stage in flow.stages]
    rows = [[criterion, f"{cases:,}", f"{patients:,}"] for criterion, cases, patients in stages]
    title, mark = "Selection of cases", data_mark(runs)
    table = Table(name, title, ["Criterion", "Cases", "Patients"], rows, whose, mark)
    return Chart(name, title, "", [Stages(stages)], whose, mark), table


def _trials_table(runs: Sequence[Run], labels: dict[Run, str], metric: str) -> Table:
    rows = []
    for run in runs:
        trials = run.metrics.trials
        assert trials
        means, sd = [mean for mean in trials.means[metric] if mean is not None], trials.sd[metric]
        spread = "\N{EN DASH}".join(map(words.percent, (min(means), max(means)))) if means else "-"
        often = (part.scores.get(metric) for part in (trials.all_right, trials.any_right))
        rows.append(
            [
                *(labels[run], str(trials.count), f"{trials.cases:,}", spread, words.percent(sd)),
                *(with_interval(found) if found else "-" for found in often),
            ]
        )
    headings = ["Experiment", "Trials", "Cases", "Range", "SD", "All right", "Any right"]
    note = (
        "Over the cases that finished every trial: the range and standard deviation of the trials' "
        "scores, and how often all of a case's trials, or any, were right."
    )
    title = f"{words.metric_name(metric)} (%) across trials"
    return Table("trials", title, headings, rows, note, data_mark(runs))


def score_line(run: Run, label: str, metric: str) -> Line:
    score, floor = run.metrics.scores[metric], run.metrics.floor(metric)
    return Line(words.flagged(label, run), [score], floor, f"{words.defined_for(run, metric):,}")


def cautions(runs: Sequence[Run]) -> list[str]:
    notes = []
    if len({run.setup.task for run in runs}) > 1:
        workups = ", ".join(repr(run.name) for run in runs if run.setup.task == "workup")
        notes.append(
            f"Work-ups ({workups}) are never paired or ranked with replay runs, even on the same "
            "admissions: the two tasks serve other evidence and score other labels."
        )
    if len({run.setup.collection for run in runs}) > 1:
        notes.append("Runs on different collections are never paired or ranked with each other.")
    published = dict.fromkeys(run.setup.collection for run in runs if run.setup.published)
    notes += [f"{collection}: {PUBLISHED}" for collection in published]
    if len(cutoffs := {run.setup.cutoff_hours for run in runs} - {None}) > 1:
        notes.append(
            f"The work-ups have {len(cutoffs)} different cut-offs, and so different evidence. Two "
            "cut-offs are paired only in the comparison of cut-offs, where all else is the same."
        )
    for run in runs:
        if not run.complete:
            remedy = "Finish the open case" if run.setup.human else "Repeat the run's command"
            notes.append(
                f"Run '{run.name}' is incomplete: its figures are over {run.finished:,} of "
                f"{counted(run.planned, 'episode')}. {remedy} to complete it."
            )
        if cut := run.metrics.prompts_truncated:
            notes.append(
                f"In run '{run.name}', the server seems to have cut the prompt in "
                f"{counted(cut, 'episode')}."
            )
        if leaks := run.metrics.labels_in_chart:
            notes.append(
                f"Run '{run.name}' is not fully masked: in {counted(leaks, 'episode')}, the chart "
                "holds the code or title of one of its own scored labels."
            )
        if len(run.setup.agent_versions) > 1:
            notes.append(f"In run '{run.name}', the agent was changed between episodes.")
        if run.dropped_parameters:
            notes.append(
                f"In run '{run.name}', the server refused {', '.join(run.dropped_parameters)}, so "
                "requests went without."
            )
    for first, second in combinations(runs, 2):
        if not varied(first.setup, second.setup):
            others = ", ".join(other_differences(first.setup, second.setup))
            trials = " --repeats makes trials one experiment." * (not others)
            likeness = f"differ only in {others}" if others else "have the same configuration"
            notes.append(
                f"Runs '{first.name}' and '{second.name}' {likeness}, and are kept apart.{trials}"
            )
    if _scorers_differ(runs):
        notes.append(
            "The runs were scored by different scorer versions or terminologies. "
            "`greenwhite score TAG` brings each up to date."
        )
    if names := [run.name for run in runs if run.finished and run.metrics.floors.answers is None]:
        notes.append(
            f"No floor is shown for {', '.join(map(repr, names))}: an earlier greenwhite wrote "
            "the summary, and its floor is too low. `greenwhite score TAG` gives one."
        )
    return notes


def summary_row(run: Run) -> Fields:
    setup, metrics, judge = run.setup, run.metrics, run.metrics.judge
    row: Fields = {
        "experiment": run.name,
        **setup.model_dump(include={"tag", "provider", "model", "baseline", "temperature"}),
        "max_turns": None if setup.baseline else setup.max_turns,
        "max_cost": None if setup.baseline else setup.max_cost,
        "memory": bool(setup.memory),
        "reflex": bool(setup.reflex),
        "evidence": setup.evidence,
        "masking": setup.masking,
        "data": data_name(setup),
        "complete": run.complete,
        "episodes_planned": run.planned,
        "episodes": run.finished,
        "patients": metrics.patients,
        "principal_undefined": metrics.principal_undefined,
        "statuses": _statuses(run),
    }
    for name in METRICS:
        low, high = metrics.scores[name].interval or (None, None)
        row |= {name: metrics.scores[name].mean, f"{name}_low": low, f"{name}_high": high}
        row[f"{name}_floor"] = metrics.floor(name)
    return row | {
        "mean_turns": run.mean_turns,
        "mean_cost": run.mean_cost,
        "mean_tokens": run.mean_tokens,
        "mean_dollars": run.mean_dollars,
        "judge_top1": judge.scores["top1"].mean if judge else None,
        "judge_coverage": judge.coverage if judge else None,
        "judge_kappa": judge.kappa if judge else None,
        "scorer_version": setup.scorer_version,
        "prompts_hash": setup.prompts_hash,
        "created": run.created.isoformat(),
        "summary": run.source,
        "labels_in_chart": metrics.labels_in_chart,
        "dropped_parameters": ", ".join(run.dropped_parameters),
        **workup.fields(run),
        "agent": setup.agent,
        "prompt": setup.prompt_name,
        "tool_style": setup.tool_style,
        "cohort": setup.cohort.name if setup.cohort else None,
        "trials": setup.trials,
    }


def _cell(run: Run, metric: str, is_floor: bool) -> str:
    if is_floor:
        return words.percent(run.metrics.floor(metric))
    return with_interval(run.metrics.scores[metric])


def _scorers_differ(runs: Sequence[Run]) -> bool:
    return len({(run.setup.scorer_version, run.setup.terminology_hash) for run in runs}) > 1


def _statuses(run: Run) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in run.statuses.most_common())


def _sizes(runs: Sequence[Run], metric: str) -> list[str]:
    scores = [run.metrics.scores[metric] for run in runs]
    half_widths = [(s.interval[1] - s.interval[0]) / 2 for s in scores if s.interval]
    notes = []
    if wide := [half for half in half_widths if half > _WIDE]:
        which = f"In {len(wide)} of {len(runs)} runs, the" if len(runs) > 1 else "The"
        notes.append(
            f"The sample is small. {which} {words.metric_name(metric)} interval is wider than "
            f"±{_WIDE * 100:.0f} points (up to ±{max(wide) * 100:.0f}). Halving a width takes "
            "four times the patients."
        )
    if alone := [run.name for run, s in zip(runs, scores, strict=True) if not s.interval]:
        notes.append(f"Too few patients for any interval: {', '.join(alone)}.")
    return notes
