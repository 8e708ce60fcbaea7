"""A run as an MCP server on stdio: the client asks for each case, and makes its moves as tools."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from greenwhite.engine.log import last_of_kind, of_kind
from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import EventLog, Finished, Started, Step
from greenwhite.experiments.manifest import Manifest
from greenwhite.experiments.person import Person
from greenwhite.experiments.plan import Plan
from greenwhite.experiments.runner import DiagnosisRun
from greenwhite.experiments.summary import Summary
from greenwhite.files.progress import silent
from greenwhite.green.tools import Toolbox
from greenwhite.protocol import SUBMIT, Action, Reply, Tool

NEXT_CASE = Tool(
    name="next_case",
    description=f"opens the next patient, with your instructions. It stays open until {SUBMIT}.",
)
_INSTRUCTIONS = f"A test of diagnosis. Call {NEXT_CASE.name}, and follow the instructions it gives."
_SECONDS_FOR_A_BATCH = 0.3
_ALL_DONE = "Every case is done. There is nothing more to do."


class _Sitting:
    """The tag is taken at the first case, since an assistant starts its servers long before."""

    def __init__(self, plan: Plan, on_summary: Callable[[Summary], None]) -> None:
        self._plan, self._on_summary, self._held = plan, on_summary, ExitStack()
        self._opened: tuple[DiagnosisRun, Manifest] | None = None
        self._case: tuple[MimicEpisode, EventLog] | None = None
        self._warning: str | None = None
        self._done, self._is_summarised = 0, True
        conditions = plan.manifest.conditions
        self._briefing = replace(plan.manifest.briefing, native=True)
        self.tools = self._briefing.offered(Toolbox(conditions.tools, conditions.task).tools)

    async def next_case(self) -> str:
        plan = self._plan
        if not self._opened:
            run = DiagnosisRun(plan)
            self._opened = run, self._held.enter_context(run.opened())
            self._is_summarised = False
        for hadm_id in plan.pool.hadm_ids[self._done :]:
            log = plan.experiment.log(hadm_id)
            if not last_of_kind(log.events, Finished):
                self._case = next(plan.pool.read([hadm_id])), log
                await self._play(None)
            if self._case:
                return self._so_far(log)
            self._done += 1
        self._summarise()
        return _ALL_DONE

    async def move(self, action: Action) -> str:
        if not self._case:
            raise GreenwhiteError(f"No case is open. Call {NEXT_CASE.name}.")
        if self._warning and not action.submitted:
            return self._warning
        log = self._case[1]
        await self._play(Reply(action=action))
        observation = of_kind(log.events, Step)[-1].observation
        if observation.must_submit:
            # Calls that were sent with this one must not use up the client's step to submit.
            self._warning = observation.without_answers()
            try:
                await asyncio.sleep(_SECONDS_FOR_A_BATCH)
            finally:
                self._warning = None
        elif not self._case and self._done + 1 == len(self._plan.pool.hadm_ids):
            self._summarise()
        return observation.without_answers()

    def close(self) -> None:
        with self._held:
            self._summarise()

    async def _play(self, reply: Reply | None) -> None:
        assert self._opened and self._case
        episode, log = self._case
        self._is_summarised = False
        await self._opened[0].play(episode, Person(reply), log)
        if last_of_kind(log.events, Finished):
            self._case = None

    def _so_far(self, log: EventLog) -> str:
        [started] = of_kind(log.events, Started)
        opening = self._briefing.opening(started.case.task, self.tools, started.observation)
        told = [f"Case {self._done + 1} of {len(self._plan.pool.hadm_ids)}.", opening]
        if steps := of_kind(log.events, Step):
            told += ["This case is still open. Its results so far:"]
        return "\n\n".join([*told, *(step.observation.without_answers() for step in steps)])

    def _summarise(self) -> None:
        if self._opened and not self._is_summarised:
            run, manifest = self._opened
            self._on_summary(run.summarise(manifest, silent))
            self._is_summarised = True


async def serve(plan: Plan, on_summary: Callable[[Summary], None]) -> None:
    """Until the client leaves."""
    sitting = _Sitting(plan, on_summary)

    async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
        listed = (
            types.Tool(name=tool.name, description=tool.description, input_schema=tool.parameters)
            for tool in (NEXT_CASE, *sitting.tools)
        )
        return types.ListToolsResult(tools=list(listed))

    async def call_tool(_context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        action, is_error = Action(tool=call.name, arguments=call.arguments or {}), False
        try:
            is_next = NEXT_CASE.is_named(action)
            text = await (sitting.next_case() if is_next else sitting.move(action))
        except GreenwhiteError as error:
            text, is_error = str(error), True
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)

    def stop() -> None:
        try:
            sitting.close()
        finally:
            os._exit(0)  # the thread that reads standard input cannot be interrupted

    for ending in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(ending, stop)
    server: Server[Any] = Server(
        "greenwhite",
        version=version("greenwhite"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    try:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())
    finally:
        sitting.close()
