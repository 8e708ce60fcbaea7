"""Printing. Results go to standard output; progress and warnings to standard error."""

import json
import re
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from typer import Exit

from greenwhite.files.progress import Progress, worst_wait

if TYPE_CHECKING:
    from rich.console import Console

# A chart or a model could otherwise move the cursor or retitle the window.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SECONDS_BETWEEN_LINES = 5
# A model that thinks may be silent for a while, and one brief retry is routine.
_SECONDS_OF_SILENCE = 30
_SECONDS_OF_FAILURE = 3
_SECONDS_BETWEEN_FAILURES = 10
_INTERRUPTED = 130
_LONGEST_UNBROKEN = 40


@cache
def _console(stderr: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def _plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "", style: str | None = None) -> None:
    _console(False).print(_plain(text), style=style)


def note(text: str) -> None:
    _console(True).print(_plain(text))


def warn(text: str) -> None:
    _console(True).print(_plain(f"Warning: {text}"), style="yellow")


def complain(text: str) -> None:
    _console(True).print(_plain(text), style="red")


def say_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=str), flush=True)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str | int | None]]) -> None:
    from rich import box
    from rich.table import Table

    cells = [[f"{c:,}" if isinstance(c, int) else _plain(c or "-") for c in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for column in zip(headings, *cells, strict=True):
        # A tag that is broken in two can be neither read nor copied.
        longest = max(map(len, " ".join(column).split()), default=0)
        table.add_column(column[0], overflow="fold", min_width=min(longest, _LONGEST_UNBROKEN))
    for row in cells:
        table.add_row(*row)
    _console(False).print(table, soft_wrap=False, crop=False)


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """A bar on a terminal, and a line every few seconds in a log."""
    if not _console(True).is_terminal:
        yield _progress_lines(title)
        return
    from rich import progress as bars

    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.fields[title]}", markup=False),
        bars.BarColumn(bar_width=16),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(compact=True),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=_console(True), transient=True) as bar:
        task = bar.add_task("", total=None, title=title)

        def report(doing: str, done: int, total: int) -> None:
            if done < bar.tasks[0].completed:  # a new phase, with its own pace
                bar.reset(task)
            bar.update(task, description=doing, completed=done, total=total)

        yield report


@contextmanager
def resumable(title: str) -> Iterator[Progress]:
    """Progress for a run that Ctrl-C does no harm."""
    try:
        with progress(title) as report:
            yield report
    except KeyboardInterrupt:
        complain("Stopped. Every reply so far is logged; the same command resumes the run.")
        raise Exit(_INTERRUPTED) from None


@contextmanager
def telling_of_waits() -> Iterator[None]:
    """So that a hung or failing provider does not look like work."""
    ended = threading.Event()

    def watch() -> None:
        told = float("-inf")
        while not ended.wait(1):
            if not (wait := worst_wait()):
                continue
            after = _SECONDS_OF_FAILURE if wait.error else _SECONDS_OF_SILENCE
            every = _SECONDS_BETWEEN_FAILURES if wait.error else _SECONDS_OF_SILENCE
            if wait.seconds >= after and time.monotonic() - told >= every:
                told = time.monotonic()
                note(str(wait))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _progress_lines(title: str) -> Progress:
    started = printed = time.monotonic()
    reached = 0
    note(f"{title} ...")

    def report(doing: str, done: int, total: int) -> None:
        nonlocal started, printed, reached
        now = time.monotonic()
        started, reached = now if done < reached else started, done
        if done and now - printed >= _SECONDS_BETWEEN_LINES:
            printed = now
            # The first steps carry the start-up time, and would give a wild estimate.
            seconds = (now - started) * (total - done) / done
            left = f", about {seconds:.0f} s left" if done >= min(total / 10, 20) else ""
            note(f"{title}: {done:,}/{total:,}{left}. {doing}".rstrip())

    return report
