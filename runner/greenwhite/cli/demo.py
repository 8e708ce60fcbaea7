"""The whole product once, on invented patients."""

from itertools import count
from typing import Annotated

from typer import Exit, Option

from greenwhite.cli import building, running
from greenwhite.cli import options as flag
from greenwhite.cli.options import command_line
from greenwhite.cli.terminal import progress, say
from greenwhite.files.workspace import Workspace

_ADMISSIONS = 120
# The embedded model writes about ten tokens a second on two cores.
_MAX_TURNS = 3


def demo(
    limit: Annotated[int, Option(min=1, help="How many episodes to play.")] = 3,
    provider: Annotated[str, Option(help="An entry of agent_configs.yaml.")] = "embedded",
    model: flag.Model = None,
    base_url: flag.BaseUrl = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
) -> None:
    """Invent patients, build, audit and run a tiny local model. No key needed."""
    asked = dict(locals())
    from greenwhite.analysis.publishing import write_report
    from greenwhite.cli.figures import show_summary
    from greenwhite.experiments.plan import ExperimentSpec, open_plan
    from greenwhite.llm import ModelChoice, check_access
    from greenwhite.synthetic import write_dataset
    from greenwhite.viewer.replay_file import write_replay
    from greenwhite.warehouse.build_settings import settings_of_last_build
    from greenwhite.warehouse.leakage import headline, write_leakage_report

    check_access(ModelChoice.pick(asked).model_settings(), restricted=False, allow_remote=False)
    space = Workspace(workspace)
    data = space.root / "demo_data"
    if space.database.exists() and settings_of_last_build(space, "labels").mimic != data.resolve():
        say(f"{space.root} holds another warehouse, so the demo works in a folder under it.")
        space = Workspace(space.root / "demo")

    say("1. Synthetic patients", "bold")
    with progress("Inventing patients"):
        write_dataset(data, _ADMISSIONS, seed=0)
    say(f"{_ADMISSIONS} invented admissions, in MIMIC-IV's layout: {data}")

    say("\n2. The warehouse", "bold")
    building.build(mimic=data, notes=data, workspace=space.root)

    say("\n3. Leakage", "bold")
    say(headline(write_leakage_report(space), "full"))

    say(f"\n4. {limit} episodes", "bold")
    tags = (f"demo-{n}" if n > 1 else "demo" for n in count(1))
    tag = next(tag for tag in tags if not space.experiment(tag).exists())
    spec = ExperimentSpec.pick(asked | {"tag": tag, "max_turns": _MAX_TURNS, "concurrency": 1})
    with open_plan(space, spec) as plan:
        summary = running.run_with_progress(plan)
    for row in summary.episodes:
        answers = "; ".join(f"{match.answer} ({match.level})" for match in row.matches)
        say(f"Admission {row.hadm_id}: {' > '.join(row.tools)}\n  {answers or row.status}")
    say()
    show_summary(summary)

    with progress("Drawing the report") as report:
        page = write_report(space, report)
    replay = write_replay(space, [tag], space.root / "replay.html").path

    if plan.white.api == "embedded":
        say("\nA model this small shows the machinery, not clinical skill.", "bold")
    say("To test a real model, set OPENAI_API_KEY and run:")
    say(f"  {command_line(space.root, 'run', '--tag', 'gpt-4o', '--model', 'gpt-4o')}")
    say(f"\nReplay, turn by turn: {replay}\nReport: {page}")
    say(f"Or browse, watch and play: {command_line(space.root, 'serve')}")
    if not summary.metrics["complete"]:
        raise Exit(1)
