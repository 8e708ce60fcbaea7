"""The Inspect task greenwhite/diagnose: White plays on Inspect's model, in an ordinary run.

Inspect imports this whenever it starts, so the rest of greenwhite is imported only for the task.
"""

from typing import Any

from inspect_ai import Task, task


@task
def diagnose(workspace: str = "outputs", **flags: Any) -> Task:
    """Takes the pool and budget flags of `run`, tag, prompt, tools, baseline and allow_remote."""
    from greenwhite.connect.inspect_run import build_task

    return build_task(workspace, flags)
