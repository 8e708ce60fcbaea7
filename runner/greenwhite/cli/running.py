"""Commands that call a model: episode, run and sweep."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from greenwhite.cli import corpus as search
from greenwhite.cli import options as flag
from greenwhite.cli.terminal import (
    complain,
    note,
    progress,
    resumable,
    say,
    say_json,
    say_table,
    warn,
)
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace

if TYPE_CHECKING:
    from greenwhite.experiments.plan import Plan
    from greenwhite.experiments.summary import Summary


def episode(
    episodes: Annotated[
        Path | None, Option(metavar="FILE", help="Default: the pool that `build` froze.")
    ] = None,
    episode_index: Annotated[int, Option(min=0, help="Which one, counting from 0.")] = 0,
    max_turns: flag.MaxTurns = None,
    max_cost: flag.MaxCost = None,
    provider: flag.Provider = None,
    model: flag.Model = None,
    base_url: flag.BaseUrl = None,
    temperature: flag.Temperature = None,
    max_tokens: flag.MaxTokens = None,
    prompt: flag.Prompt = None,
    tools: flag.Tools = "json",
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Show one case live, turn by turn."""
    asked = dict(locals())
    import asyncio

    from greenwhite.cli.figures import warn_of_leaks
    from greenwhite.cli.transcript import show_event
    from greenwhite.events import EventLog
    from greenwhite.experiments.play import play_alone, scorer_for
    from greenwhite.green.agent import Green
    from greenwhite.llm import ModelChoice, check_access
    from greenwhite.llm.access import terms_of
    from greenwhite.warehouse.episode_file import names_its_labels
    from greenwhite.warehouse.pool import PoolRequest, episode_at
    from greenwhite.white.prompting import Briefing, read_prompt

    space, settings = Workspace(workspace), ModelChoice.pick(asked).model_settings()
    briefing = Briefing(read_prompt(prompt) if prompt else None, native=tools == "native")
    case = episode_at(space, PoolRequest.pick(asked), episode_index)
    if episodes and names_its_labels(case):
        warn_of_leaks([case.case_id or case.hadm_id], episodes)
    terms = terms_of(case.collection)
    check_access(settings, restricted=case.is_restricted, allow_remote=allow_remote, terms=terms)
    green = Green(case, scorer=scorer_for(space))
    space.single_logs.mkdir(parents=True, exist_ok=True)
    log = EventLog(space.new_single_log(case.hadm_id))
    asyncio.run(play_alone(green, settings, log, None if as_json else show_event, briefing))
    if as_json:
        say_json([event.model_dump(mode="json") for event in log.events])
    else:
        say(f"Log: {log.path}")
    if log.events[-1].event != "finished":
        raise Exit(1)


def run(
    tag: flag.Tag = None,
    provider: flag.Provider = None,
    model: flag.Model = None,
    base_url: flag.BaseUrl = None,
    temperature: flag.Temperature = None,
    max_tokens: flag.MaxTokens = None,
    prompt: flag.Prompt = None,
    tools: flag.Tools = "json",
    agent: Annotated[
        str | None,
        Option(metavar="MODULE:FUNCTION|URL", help="Your Python function, or an A2A agent."),
    ] = None,
    episodes: flag.Episodes = None,
    limit: flag.Limit = None,
    sample: flag.Sample = "evidence",
    seed: flag.Seed = 0,
    hadm_ids: flag.HadmIds = None,
    lock: flag.LockFile = None,
    cohort: flag.Cohort = None,
    split: flag.Split = None,
    evidence: flag.Evidence = None,
    max_turns: flag.MaxTurns = None,
    max_cost: flag.MaxCost = None,
    repeats: Annotated[
        int, Option(min=1, help="Trials of each case. It can be raised later under the same tag.")
    ] = 1,
    baseline: Annotated[
        bool, Option("--baseline", help="One prompt with the whole chart, and no tools.")
    ] = False,
    memory: Annotated[bool, Option("--memory", help="Recall similar earlier cases.")] = False,
    reflex: Annotated[
        bool, Option("--reflex", help="Search the corpus, and face a panel before submitting.")
    ] = False,
    rounds: flag.Rounds = None,
    steps: flag.Steps = None,
    evaluators: flag.Evaluators = None,
    min_mean: flag.MinMean = None,
    min_score: flag.MinScore = None,
    corpus: search.CorpusDir = None,
    search_mode: search.SearchMode = None,
    candidates: search.Candidates = None,
    keep: search.Keep = None,
    rerank: search.Rerank = None,
    reranker: search.Reranker = None,
    source: search.Source = None,
    embedder: search.Embedder = None,
    judge: flag.Judge = False,
    judge_provider: flag.JudgeProvider = None,
    judge_model: flag.JudgeModel = None,
    judge_base_url: flag.JudgeBaseUrl = None,
    concurrency: flag.Concurrency = 8,
    allow_remote: flag.AllowRemote = False,
    dry_run: flag.DryRun = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Run a batch of episodes, and write logs and a summary."""
    asked = dict(locals())
    from greenwhite.cli.figures import show_forecasts, show_summary, warn_of_leaks
    from greenwhite.experiments.forecast import forecast
    from greenwhite.experiments.plan import ExperimentSpec, open_plan

    spec = ExperimentSpec.pick(asked)
    with _agents_printing_aside(), open_plan(Workspace(workspace), spec) as plan:
        if dry_run:
            warn_of_leaks(plan.pool.as_written(plan.manifest.labels_in_chart or []), episodes)
            plan.experiment.reconcile(plan.manifest)
            expected = forecast(plan)
        else:
            summary = run_with_progress(plan)
    if dry_run:
        return say_json(expected.model_dump()) if as_json else show_forecasts([expected])
    if as_json:
        say_json(summary.model_dump(mode="json") | {"path": summary.path})
    else:
        show_summary(summary)
    if not summary.is_done:
        raise Exit(1)


def _agents_printing_aside() -> AbstractContextManager[object]:
    """What a user's function prints must not end up in the results."""
    return redirect_stdout(sys.stderr)


def run_with_progress(plan: "Plan", interrupted: Event | None = None) -> "Summary":
    """Once `interrupted` is set, no further case is begun."""
    from greenwhite.cli.figures import note_wider_summary, warn_of_gaps, warn_of_leaks
    from greenwhite.experiments.runner import DiagnosisRun
    from greenwhite.llm.access import terms_of

    plan.check_access()
    warn_of_leaks(plan.pool.as_written(plan.manifest.labels_in_chart or []), plan.spec.episodes)
    if plan.reflex and not plan.reflex.corpus:
        warn("There is no corpus, so White cannot search. `greenwhite corpus build` makes one.")
    if plan.spec.repeats > 1 and plan.white.temperature == 0:
        warn("At a temperature of 0, trials will hardly differ. --temperature sets another.")
    if plan.outsider and plan.manifest.is_restricted:
        warn(
            "Your agent is handed restricted charts, and greenwhite cannot see where it sends "
            f"them. {terms_of(plan.manifest.conditions.collection)}"
        )
    if plan.outsider and (earlier := plan.experiment.binding_manifest()):
        # Neither the agent's other files nor what stands behind an address can be checked.
        place = f" from {earlier.base_url}" * (earlier.base_url != plan.manifest.base_url)
        note(f"Episodes that '{earlier.tag}' has{place} are kept. A new --tag plays them again.")
    with resumable(plan.manifest.tag) as show:

        def report(doing: str, done: int, total: int) -> None:
            if interrupted and interrupted.is_set():
                raise GreenwhiteError("Interrupted.")
            show(doing, done, total)

        report("", 0, len(plan.pool.hadm_ids) * plan.spec.repeats)
        summary = DiagnosisRun(plan).execute(report)
    note_wider_summary(summary.stored_cases, len(summary.episodes))
    warn_of_gaps(summary)
    return summary


def sweep(
    file: Annotated[Path, Argument(help="The matrix, as YAML.")] = Path("configs/experiments.yaml"),
    only: Annotated[
        list[str] | None, Option(metavar="TAG", help="Only tags like this, with * as a wildcard.")
    ] = None,
    limit: Annotated[int | None, Option(min=1, help="Overrides the file's.")] = None,
    concurrency: Annotated[int | None, Option(min=1, help="Overrides the file's.")] = None,
    allow_remote: flag.AllowRemote = False,
    dry_run: flag.DryRun = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Run a matrix of experiments. Repeat the command to resume."""
    from greenwhite.cli.figures import show_forecasts, statuses, with_interval
    from greenwhite.experiments.sweep import check_sweep, forecast_sweep, open_entry, read_sweep
    from greenwhite.scoring.episode_score import TITLES

    space = Workspace(workspace)
    given = {"limit": limit, "concurrency": concurrency, "allow_remote": allow_remote}
    entries = read_sweep(file, {key: value for key, value in given.items() if value}, only or ["*"])
    if dry_run:
        with _agents_printing_aside():
            forecasts = forecast_sweep(space, entries)
        return (
            say_json([f.model_dump() for f in forecasts]) if as_json else show_forecasts(forecasts)
        )

    with _agents_printing_aside():
        check_sweep(space, entries)
    summaries, failed = [], {}
    for position, entry in enumerate(entries, 1):
        note(f"Experiment {position} of {len(entries)}")
        try:
            with _agents_printing_aside(), open_entry(space, entry, progress) as plan:
                summary = run_with_progress(plan)
            # Rows are on disk; a long sweep should not keep them all.
            summaries.append(summary.model_copy(update={"episodes": []}))
        except GreenwhiteError as error:
            complain(f"{entry.tag}: {error}")
            failed[entry.tag] = str(error)
    if as_json:
        done = [
            s.model_dump(mode="json", exclude={"episodes"}) | {"path": s.path} for s in summaries
        ]
        say_json({"summaries": done, "failed": failed})
    else:
        shown = ("principal_top1", "top1", "f1")
        rows = [
            [
                s.config["tag"],
                *(with_interval(s.metrics, m) for m in shown),
                statuses(s.metrics),
            ]
            for s in summaries
        ]
        say_table(
            ["Tag", *(TITLES[m] for m in shown), "Episodes"],
            [*rows, *([t, None, None, None, "stopped"] for t in failed)],
        )
    if failed or not all(summary.is_done for summary in summaries):
        complain("The sweep is incomplete. The same command resumes it.")
        raise Exit(1)
