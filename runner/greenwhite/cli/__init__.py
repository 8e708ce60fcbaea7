"""The `greenwhite` command. Each command imports what it needs when it runs, so help is quick."""

import atexit
import gc
import sys
from collections.abc import Callable
from functools import wraps
from io import TextIOWrapper
from typing import Any

import typer

from greenwhite.cli import (
    analysis,
    auditing,
    building,
    connecting,
    corpus,
    demo,
    locking,
    medcorr,
    running,
    scoring,
    viewing,
)
from greenwhite.cli.terminal import complain, telling_of_waits
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import full_disk_behind

app = typer.Typer(
    help="Test whether a language model can diagnose, on leak-checked MIMIC-IV admissions.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Its tracebacks can show local variables, which hold keys and charts.
    pretty_exceptions_enable=False,
)
for command in (
    demo.demo,
    building.init,
    building.fetch,
    building.synth,
    building.build,
    building.export,
    auditing.audit,
    building.docs,
    running.episode,
    running.run,
    running.sweep,
    scoring.score,
    scoring.match,
    analysis.analyze,
    analysis.compare,
    analysis.results,
    locking.lock,
    locking.verify,
    viewing.serve,
    viewing.replay,
    connecting.mcp,
    connecting.a2a,
    connecting.trajectories,
):
    app.command()(command)
app.add_typer(corpus.app, name="corpus")
app.add_typer(medcorr.app, name="medcorr")


def _in_workspace(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def run(**flags: Any) -> Any:
        with Workspace(flags["workspace"]).opened(), telling_of_waits():
            return command(**flags)

    return run


for group in (app, corpus.app, medcorr.app):
    for entry in group.registered_commands:
        entry.callback = entry.callback and _in_workspace(entry.callback)


def main() -> None:
    # Loading libraries and the terminology makes millions of objects and no garbage. At the usual
    # threshold of 700, looking for some takes a fifth of the start-up.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that cannot show a chart's characters should not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="greenwhite")
    except Exception as error:
        if not (sentence := _explained(error)):
            raise
        complain(f"Error: {sentence}")
        sys.exit(1)


def _explained(error: Exception) -> str | None:
    """None for a fault of greenwhite's own, whose traceback is needed."""
    if full := full_disk_behind(error):
        place = f", in {full.filename}" if full.filename else ""
        return f"Out of disk space ({full.strerror}{place}): make room and repeat the command."
    if isinstance(error, OSError):
        place = f" ({error.filename})" if error.filename else ""
        return f"{error.strerror or error}{place}. Put that right and repeat the command."
    return str(error) if isinstance(error, GreenwhiteError) else None
