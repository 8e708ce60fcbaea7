"""A user's own Python function as White."""

import hashlib
import inspect
import pkgutil
import sys
import threading
import traceback
from asyncio import CancelledError, current_task
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from greenwhite.errors import GreenwhiteError
from greenwhite.llm.background import in_background
from greenwhite.llm.chat import AgentFailed, ModelFailure
from greenwhite.llm.conversation import Journal
from greenwhite.protocol import SUBMIT, Action, Environment, Observation, Reply, Task, Tool
from greenwhite.white.outside import Outsider
from greenwhite.white.prompting import Briefing

_LONGEST_TRACEBACK = 8_000


@dataclass(frozen=True)
class Case:
    """What the function is handed. `prompt` and `schemas` are ready for function calling."""

    reset: Callable[[], Observation]
    step: Callable[[Action | Reply | Mapping[str, Any]], Observation]
    task: Task
    tools: list[Tool]
    schemas: list[dict[str, Any]]
    prompt: str


@dataclass(frozen=True)
class Program:
    function: Callable[..., Any]
    briefing: Briefing
    model: None = None
    own_tools: Sequence[str] = ()

    async def play(self, case: Environment, journal: Journal) -> None:
        seen, lock, is_over = [case.reset()], threading.Lock(), threading.Event()

        def reset() -> Observation:
            # A second try would come after the labels, or with a fresh budget.
            if len(seen) > 1:
                raise GreenwhiteError("A case has one try, so it cannot be reset after a step.")
            return seen[0]

        def step(move: Action | Reply | Mapping[str, Any]) -> Observation:
            with lock:  # frameworks make a reply's calls in several threads
                if is_over.is_set() or seen[-1].done:
                    raise GreenwhiteError("This case is over.")
                seen.append(case.step(move))
                return seen[-1]

        tools = self.briefing.offered(case.tools)
        prompt = replace(self.briefing, native=True).opening(case.task, tools, seen[0])
        handed = Case(reset, step, case.task, tools, [t.as_function() for t in tools], prompt)
        try:
            await self._call(handed)
        finally:
            with lock:
                is_over.set()
        # Were it left out instead, an agent could raise its score by skipping the hard cases.
        if not seen[-1].done:
            raise ModelFailure(f"The function returned before it called {SUBMIT}.", "no_answer")

    async def _call(self, case: Case) -> None:
        arguments = (case,) if _takes(self.function, 1) else (case, case.schemas)
        try:
            returned = await in_background(lambda _: self.function(*arguments))
            if inspect.isawaitable(returned):
                await returned
        except (Exception, SystemExit, CancelledError) as error:
            if (task := current_task()) and task.cancelling():
                raise
            raise AgentFailed(_traceback_of(error)) from None


def from_function(function: Callable[..., Any], name: str | None = None) -> Outsider:
    named = function if hasattr(function, "__qualname__") else type(function)
    name = name or f"{named.__module__}:{named.__qualname__}"
    if not (_takes(function, 1) or _takes(function, 2)):
        raise GreenwhiteError(f"{name} must be a function that takes one argument: the case.")
    version = ""
    with suppress(OSError, TypeError):  # a notebook's function has no file
        source = Path(inspect.getfile(inspect.unwrap(named))).read_bytes()
        version = hashlib.sha256(source).hexdigest()[:12]
    return Outsider(
        "python", name, version, open=lambda told: nullcontext(lambda: Program(function, told))
    )


def from_name(name: str) -> Outsider:
    module, _, function = name.rpartition(":")
    if not (module and function[:1].isidentifier()):
        raise GreenwhiteError(
            f"--agent takes MODULE:FUNCTION, such as my_agent:diagnose, or a URL with "
            f"its http://; not '{name}'."
        )
    name = f"{module.removeprefix('./').removesuffix('.py').replace('/', '.')}:{function}"
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        found = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        cause = "".join(traceback.format_exception_only(error)).strip()
        raise GreenwhiteError(f"Cannot import {name} from {Path.cwd()}. {cause}") from None
    return from_function(found, name)


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    with suppress(TypeError, ValueError):
        return bool(inspect.signature(function).bind(*range(arguments)))
    return False


def _traceback_of(error: BaseException) -> str:
    """From the user's first frame on."""
    frames, ours = error.__traceback__, str(Path(__file__).parents[1])
    while frames and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    return "".join(lines).strip()[-_LONGEST_TRACEBACK:]
