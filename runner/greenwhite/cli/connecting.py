"""Commands for agents and trainers outside greenwhite: mcp, a2a and trajectories."""

from pathlib import Path
from typing import Annotated

from typer import Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import note, progress, say, say_json, warn
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace


def mcp(
    tag: Annotated[str, Option(help="Names the run; repeat it to resume.")],
    model: Annotated[str | None, Option(help="What the client runs on, for reports.")] = None,
    prompt: flag.Prompt = None,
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
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Let an MCP client sit the test, over standard input and output."""
    asked = dict(locals())
    import asyncio

    from greenwhite.cli.figures import warn_of_leaks
    from greenwhite.experiments.plan import ExperimentSpec, open_plan, require_consent
    from greenwhite.llm.access import require_extra
    from greenwhite.white.outside import Outsider

    require_extra("mcp", "mcp", "`greenwhite mcp`")
    from greenwhite.connect.mcp_server import serve

    spec = ExperimentSpec.pick(asked)
    with open_plan(Workspace(workspace), spec, outsider=Outsider("mcp", "MCP client")) as plan:
        require_consent(plan.pool, allow_remote, "An MCP client may send charts to any model.")
        plan.experiment.reconcile(plan.manifest)
        warn_of_leaks(plan.pool.as_written(plan.manifest.labels_in_chart or []), episodes)
        cases = [episode.case for episode in plan.pool.read()]
        if cases[0].task == "workup" and len({case.subject_id for case in cases}) < len(cases):
            warn(
                "Some patients have several cases, and a history names the diagnoses of earlier "
                "stays. Give each case a conversation of its own."
            )
        asyncio.run(serve(plan, lambda summary: note(f"Summary: {summary.path}")))


def a2a(
    host: Annotated[str, Option(help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes a free one.")] = 9009,
    card_url: Annotated[
        str | None, Option(metavar="URL", help="Where clients reach it. Default: where it listens.")
    ] = None,
    prompt: flag.Prompt = None,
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
    concurrency: flag.Concurrency = 8,
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Serve the test as an A2A green agent, as AgentBeats expects one."""
    asked = dict(locals())
    from greenwhite.experiments.plan import ExperimentSpec
    from greenwhite.llm.access import is_loopback, require_extra, split_url

    require_extra("a2a", "a2a", "`greenwhite a2a`")
    from greenwhite.connect.a2a_server import serve

    try:
        split_url(card_url or "http://localhost")
    except ValueError:
        raise GreenwhiteError("--card-url takes an address such as http://green:9009/.") from None

    def announce(url: str) -> None:
        if not is_loopback(url):
            warn("It has no sign-in. Whoever reaches it can have it send cases to any address.")
        if as_json:
            return say_json({"url": url})
        say(f"The green agent is at {url} (Ctrl-C stops it).")

    serve(Workspace(workspace), ExperimentSpec.pick(asked), host, port, card_url, announce)


def trajectories(
    tag: Annotated[str, Option(help="The run to export.")],
    output: Annotated[Path, Option(metavar="FILE", help="JSON lines, a conversation on each.")],
    only_right: Annotated[
        bool, Option("--only-right", help="Only where the first answer is the principal diagnosis.")
    ] = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Write a run's conversations in the chat fine-tuning format."""
    from greenwhite.connect.trajectories import write_trajectories
    from greenwhite.experiments.manifest import Experiment
    from greenwhite.experiments.play import scorer_for

    space = Workspace(workspace)
    experiment = Experiment(space, tag)
    if experiment.manifest().is_restricted:
        warn("These conversations hold restricted charts, and so may a model trained on them.")
    with progress("Writing") as report:
        written = write_trajectories(experiment, scorer_for(space), output, only_right, report)
    if not written.is_prompt_as_sent:
        warn("The tools or their rules have changed since the run. The prompts are today's.")
    if as_json:
        return say_json(written._asdict())
    why = "not answered rightly" if only_right else "without a submission"
    say(f"Conversations written to {output}: {written.conversations:,}.")
    if written.left_out:
        say(f"Episodes left out, {why}: {written.left_out:,}.")
