"""`greenwhite run` as one call from Python."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

from greenwhite.cli.options import DEFAULT_WORKSPACE
from greenwhite.cli.running import run_with_progress
from greenwhite.experiments.plan import ExperimentSpec, open_plan
from greenwhite.experiments.summary import Summary
from greenwhite.files.settings import validate
from greenwhite.files.workspace import Workspace, timestamped
from greenwhite.white.program import from_function


def evaluate(
    agent: Callable[..., Any] | str | None = None,
    *,
    workspace: Path | str = DEFAULT_WORKSPACE,
    **flags: Any,
) -> Summary:
    """`agent` is a function or as `--agent` takes it. `flags` are those of `run`, with _ for -.

    Without a `tag`, each call is a new run: two functions can have one name.
    """
    named = {"agent": agent} if isinstance(agent, str) else {}
    spec = validate(ExperimentSpec, {"tag": timestamped("run")} | flags | named, "evaluate")
    outsider = None if agent is None or isinstance(agent, str) else from_function(agent)
    space, interrupted = Workspace(Path(workspace)), Event()

    def run() -> Summary:
        with space.opened(), open_plan(space, spec, outsider=outsider) as plan:
            return run_with_progress(plan, interrupted)

    # In a thread, since a notebook's own thread has an event loop running already.
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(run).result()
        finally:
            interrupted.set()
