"""What runs spent: tool use, and accuracy against cost. These describe, and test nothing."""

from collections.abc import Callable, Sequence

from greenwhite.analysis import wording as words
from greenwhite.analysis.content import Chart, Heat, Key, Panel, Scatter, Section, Table
from greenwhite.analysis.factors import Naming, data_mark
from greenwhite.analysis.run import UNKNOWN_TOOL, Run
from greenwhite.analysis.wording import decimal, sentences
from greenwhite.protocol import SUBMIT

_COSTS: dict[str, tuple[str, Callable[[Run], float | None]]] = {
    "cost": ("Cost of evidence per episode", lambda run: run.mean_cost),
    "tokens": ("Tokens per episode", lambda run: run.mean_tokens),
    "dollars": ("Dollars per episode", lambda run: run.mean_dollars),
}


def tool_use_section(runs: Sequence[Run], naming: Naming) -> Section:
    name, title = "tool_use", "Tool use"
    runs = [run for run in runs if run.finished and not run.setup.baseline]
    if len(runs) < 2:
        reason = "It takes two runs without --baseline. Add one, say with another --model."
        return Section(name, title, skipped=reason)
    tools = [tool for tool in runs[0].requests_per_episode() if tool != SUBMIT]
    means = {words.flagged(naming.labels[run], run): run.requests_per_episode() for run in runs}
    rows = {label: [found[tool] for tool in tools] for label, found in means.items()}
    columns = [tool if tool == UNKNOWN_TOOL else tool.partition("_")[2] for tool in tools]
    note = "Mean requests per finished episode, refused ones included."
    note, mark = sentences(note, words.pool_warning(runs)), data_mark(runs)
    heat = Heat("Requests per episode", columns, dict(rows), digits=1)
    cells = [[label, *(decimal(value, 2) for value in row)] for label, row in rows.items()]
    headings, caption = ["Experiment", *columns], sentences(naming.usual, note)
    table = Table(f"compare_{name}", title, headings, cells, caption, mark)
    return Section(
        name,
        title,
        charts=[Chart(f"compare_{name}", title, naming.usual, [heat], note, mark)],
        tables=[table],
    )


def cost_section(runs: Sequence[Run], naming: Naming, metric: str) -> Section:
    name, title, score = "cost", "Accuracy against cost", f"{words.metric_name(metric)} (%)"
    runs = [
        run
        for run in runs
        if run.metrics.scores[metric].mean is not None
        and any(cost(run) is not None for _, cost in _COSTS.values())
    ]
    if len(runs) < 2:
        reason = "It takes two runs. Add one, say with another --model or --max-cost."
        return Section(name, title, skipped=reason)
    runs.sort(key=lambda run: -(run.metrics.scores[metric].mean or 0))
    labels = {run: words.flagged(naming.labels[run], run) for run in runs}
    # A run keeps its number in every plot, though some plots lack it.
    numbers, charts = {run: n for n, run in enumerate(runs, 1)}, []
    for what, (axis, cost) in _COSTS.items():
        spent = {run: x for run in runs if (x := cost(run)) is not None}
        if len(spent) < 2:
            continue
        points = {numbers[run]: (x, run.metrics.scores[metric]) for run, x in spent.items()}
        found = ((numbers[run], run.metrics.floor(metric)) for run in spent)
        floors = {n: floor for n, floor in found if floor is not None}
        panels: list[Panel] = [
            Scatter(axis, score, points, floors),
            Key({numbers[run]: labels[run] for run in spent}),
        ]
        note = sentences(
            words.any_label_note(metric, runs[0]), _cautions(list(spent)), words.floor_note(spent)
        )
        heading, mark = f"Accuracy against {what}", data_mark(spent)
        charts.append(Chart(f"compare_{what}", heading, naming.usual, panels, note, mark))
    rows = [
        [
            *(labels[run], words.with_interval(run.metrics.scores[metric])),
            *(decimal(run.mean_cost), decimal(run.mean_tokens, 0), decimal(run.mean_dollars, 4)),
        ]
        for run in runs
    ]
    note = sentences(
        naming.usual,
        "Means per finished episode, without the judge.",
        "A baseline is handed the whole chart, so it has no cost."
        * any(run.setup.baseline for run in runs),
        _cautions(runs),
    )
    headings = ["Experiment", score, "Cost", "Tokens", "Dollars"]
    table = Table(f"compare_{name}", title, headings, rows, note, data_mark(runs))
    return Section(name, title, charts=charts, tables=[table])


def _cautions(runs: Sequence[Run]) -> str:
    return sentences(words.intervals(run.metrics for run in runs), words.pool_warning(runs))
