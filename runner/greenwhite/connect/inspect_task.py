"""The Inspect task greenwhite/diagnose: White plays on Inspect's model, in an ordinary run.

Inspect imports this whenever it starts, so the rest of greenwhite is imported only for the task.
"""

from typing import Any

from inspect_ai import Task, task
from inspect_ai._util.error import PrerequisiteError
from rich.markup import escape


@task
def diagnose(workspace: str = "outputs", **flags: Any) -> Task:
    """Takes the pool and budget flags of `run`, tag, prompt, tools, baseline and allow_remote."""
    from greenwhite.connect.inspect_run import build_task
    from greenwhite.errors import GreenwhiteError

    try:
        return build_task(workspace, flags)
    except GreenwhiteError as mistake:
        # The one error that Inspect shows without a traceback.
        raise PrerequisiteError(escape(str(mistake))) from None
