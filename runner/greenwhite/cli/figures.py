"""A run's progress and results, as the terminal shows them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from greenwhite.cli.terminal import note, say, say_table, warn
from greenwhite.episode import PUBLISHED
from greenwhite.experiments.forecast import ASSUMPTIONS, Forecast
from greenwhite.experiments.metrics import Figures
from greenwhite.experiments.summary import Summary
from greenwhite.files.selection import listing
from greenwhite.scoring.episode_score import TITLES
from greenwhite.scoring.statistics import FEW_PATIENTS
from greenwhite.warehouse.cohort import Flow
from greenwhite.warehouse.episode_file import leak_warning

_IDS_SHOWN = 50
_ANSWERS_SHOWN = 3
_HOW_OFTEN = ("all_right", "any_right")


def with_interval(figures: Figures, name: str) -> str:
    if figures[name] is None:
        return "-"
    interval = figures["intervals"][name]
    bounds = f" ({interval[0] * 100:.0f}-{interval[1] * 100:.0f})" if interval else ""
    return f"{figures[name]:.1%}{bounds}"


def statuses(metrics: Figures) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in metrics["statuses"].items())


def number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.2f}"


def show_summary(summary: Summary) -> None:
    config, metrics = summary.config, summary.metrics
    say(f"{config['tag']}: {config['model']}{_origin(config)}", "bold")
    leaks = metrics["labels_in_chart"]
    masking = f"labels left in {leaks:,} of the charts" if leaks else f"{config['masking']} masking"
    view = f"{config['evidence']} view"
    if config["task"] == "workup":
        hours = config.get("cutoff_hours")
        view = "Work-up" + f" to {hours} hours after admission" * (hours is not None)
    say(f"{view}, {masking}. Episodes: {statuses(metrics)}.")
    if "cohort" in config:
        show_flow(Flow.model_validate(config["cohort"]))
    if metrics["episodes"]:
        _show_scores(metrics)
        if "trials" in metrics:
            _show_trials(metrics["trials"])
        if "workup" in metrics:
            _show_workup(metrics)
    if config.get("published"):
        say(PUBLISHED)
    if uncoded := metrics["labels_without_code"]:
        say(f"Labels without a code, matched by their words: {uncoded:,}.")
    show_usage(metrics)
    say(f"Summary: {summary.path}")


def show_flow(flow: Flow) -> None:
    rows = ((stage.criterion, stage.cases, stage.patients) for stage in flow.stages)
    say_table([f"Cohort: {flow.name}", "Cases", "Patients"], rows)


def _show_trials(trials: Figures) -> None:
    count, cases = trials["count"], trials["cases"]
    say(f"Scores are means over {count} trials. In the {cases:,} cases that finished them all:")
    say_table(
        ["", "Lowest", "Highest", "SD", "All right", "Any right"],
        (
            [
                *(
                    title,
                    f"{min(means):.1%}",
                    f"{max(means):.1%}",
                    f"{trials['sd'][name] * 100:.1f}",
                ),
                *(with_interval(trials[k], name) if "top" in name else None for k in _HOW_OFTEN),
            ]
            for name, title in TITLES.items()
            if None not in (means := trials["means"][name])
        ),
    )


def show_usage(metrics: Figures) -> None:
    if metrics["searches"] or metrics["reviews"] or metrics["reflections"]:
        say(
            f"Searches: {metrics['searches']:,}. Reviews: {metrics['reviews']:,}, of which "
            f"{metrics['accepted']:,} accepted. Reflections: {metrics['reflections']:,}."
        )
    if not metrics["prompt_tokens"] and metrics.get("episodes"):
        return  # an outside agent's are not seen
    usage = f"{metrics['calls']:,} calls, {metrics['prompt_tokens']:,} prompt and "
    usage += f"{metrics['completion_tokens']:,} completion tokens"
    say(usage + ("." if metrics["dollars"] is None else f", ${metrics['dollars']:,.2f}."))


def warn_of_usage(metrics: Figures) -> None:
    if cut := metrics["prompts_truncated"]:
        warn(f"The server seems to have cut the prompt in {cut:,} cases.")
    for name, calls in metrics["dropped_parameters"].items():
        warn(f"The server did not take {name}, so {calls:,} calls went without it as it was set.")
    if dropped := metrics["dropped_evaluators"]:
        warn(f"{dropped:,} evaluators gave no usable review. The logs' review events say why.")


def warn_of_leaks(ids: Sequence[int | str], origin: Path | None) -> None:
    if ids:
        warn(f"{leak_warning(len(ids), origin)} {_unit(ids)}: {listing(ids)}.")


def note_wider_summary(stored: int, selected: int) -> None:
    if stored > selected:
        note(f"Shown: the {selected:,} cases selected. The summary file has all {stored:,}.")


def warn_of_gaps(summary: Summary) -> None:
    metrics = summary.metrics
    warn_of_usage(metrics)
    if metrics["judge"] and summary.config["model"] == metrics["judge"]["model"]:
        warn(f"{summary.config['model']} judged its own answers; --judge-model names another.")
    if metrics["judge"] and metrics["judge"]["coverage"] < 1:
        retry = f"greenwhite score {summary.config['tag']} --judge"
        cause = metrics["judge"]["problem"] or ""
        warn(f"Unjudged answers leave the judge without scores; `{retry}` asks again. {cause}")
    if len(summary.config.get("agent_versions", ())) > 1:
        warn("The agent has changed since this tag began. A new tag plays every case with today's.")
    if not metrics["complete"]:
        cause = next(
            (row.detail for row in summary.episodes if row.detail and not row.finished), ""
        )
        warn(
            "The run is incomplete, and its figures leave out the unfinished episodes. "
            f"Repeat the run's command, with its tag, to complete it. {cause}"
        )


def show_forecasts(forecasts: list[Forecast]) -> None:
    say_table(
        ["Tag", "Episodes", "Calls", "At most", "Prompt tokens", "Reply tokens", "Dollars"],
        (
            [
                *(f.tag, f.episodes, f.calls, f.most_calls, f.prompt_tokens, f.completion_tokens),
                None if f.dollars is None else f"{f.dollars:,.2f}",
            ]
            for f in forecasts
        ),
    )
    for flow in {str(f.cohort): f.cohort for f in forecasts if f.cohort}.values():
        show_flow(flow)
    pools: dict[tuple[int | str, ...], list[str]] = {}
    for forecast in forecasts:
        pools.setdefault(tuple(forecast.case_ids or forecast.hadm_ids), []).append(forecast.tag)
    for ids, tags in pools.items():
        more = f" and {len(ids) - _IDS_SHOWN:,} more (see --json)" * (len(ids) > _IDS_SHOWN)
        owner = "" if len(pools) == 1 else f" of {', '.join(tags)}"
        shown = (", " if isinstance(ids[0], str) else " ").join(map(str, ids[:_IDS_SHOWN]))
        say(f"{_unit(ids)}{owner}: {shown}{more}")
    say(f"{ASSUMPTIONS} Nothing was called.")


def _unit(ids: Sequence[int | str]) -> str:
    return "Cases" if isinstance(ids[0], str) else "Admissions"


def _origin(config: dict[str, Any]) -> str:
    if "collection" in config:
        return f", on {config['collection']}"
    if config["synthetic"]:
        return ", on synthetic patients"
    if config["open_data"]:
        return ", on open data" + " with synthetic notes" * bool(config["synthetic_notes"])
    return ", on synthetic notes" if config["synthetic_notes"] else ""


def _show_workup(metrics: Figures) -> None:
    figures = metrics["workup"]
    say(
        f"Mean cost: {metrics['mean_cost']:.1f}. "
        f"Orders that the real team also made: {with_interval(figures, 'orders_done')}. "
        f"Abnormal results seen: {with_interval(figures, 'abnormal_seen')}."
    )
    if stated := figures["confident_episodes"]:
        say(f"Brier score: {figures['brier']:.3f}, over the {stated:,} with a stated confidence.")


def _show_scores(metrics: Figures) -> None:
    judge = metrics["judge"]
    say_table(
        ["", "Right disease", "Exact", "Floor", *(["Judge"] if judge else [])],
        (
            [
                title,
                with_interval(metrics, name),
                with_interval(metrics, f"{name}_exact"),
                None if metrics["floors"][name] is None else f"{metrics['floors'][name]:.1%}",
                *([with_interval(judge, name)] if judge else []),
            ]
            for name, title in TITLES.items()
            if metrics[name] is not None
        ),
    )
    say(f"In brackets: 95% intervals over {metrics['patients']:,} patients.")
    say("Floor: the best fixed list found for these episodes, which reads no chart.")
    for name in ("principal_top1", "principal_top3", "top1", "top3", "f1"):
        if answers := metrics["floors"]["answers"][name]:
            more = f"; and {len(answers) - _ANSWERS_SHOWN} more" * (len(answers) > _ANSWERS_SHOWN)
            say(f"  {TITLES[name]}: {'; '.join(answers[:_ANSWERS_SHOWN])}{more}")
    if metrics["patients"] < FEW_PATIENTS:
        say("With so few patients, the intervals are rough and likely too narrow.")
    if (undefined := metrics["principal_undefined"]) == metrics["episodes"]:
        say("No episode has a scored principal diagnosis, so there are no principal figures.")
    elif undefined:
        say(f"Principal figures leave out {undefined:,} episodes whose first code is unscored.")
    for name, part in metrics["by_principal_recognisable"].items():
        if part["episodes"]:
            say(
                f"Principal diagnosis {name.replace('_', ' ')} in the chart, {part['episodes']:,} "
                f"episodes: principal top-1 {with_interval(part, 'principal_top1')}."
            )
    if judge:
        say(
            f"Judge ({judge['model']}): {judge['answers_judged']:,} of "
            f"{judge['answers']:,} answers judged; kappa with the matcher {number(judge['kappa'])}."
        )
