"""A green agent as AgentBeats expects one. Each request is an ordinary run of its participant."""

import asyncio
import threading
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, Self

from a2a.helpers import new_data_part, new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, TaskState
from pydantic import Field, ValidationError, model_validator
from starlette.applications import Starlette

from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.plan import ExperimentSpec, open_plan, require_consent
from greenwhite.experiments.runner import DiagnosisRun
from greenwhite.experiments.summary import Summary
from greenwhite.files.settings import Settings, describe_problems
from greenwhite.files.workspace import Workspace, timestamped
from greenwhite.llm.access import split_url
from greenwhite.llm.background import in_background
from greenwhite.scoring.episode_score import METRICS
from greenwhite.viewer.server import run_server
from greenwhite.warehouse.pool import open_pool

# The gateway gives up after 300 s of silence.
_SECONDS_BETWEEN_UPDATES = 5
_EXAMPLE = '{"participants": {"doctor": "http://localhost:9019"}, "config": {"num_instances": 10}}'
_WHY_CONSENT = "A green agent sends charts to whichever agent a request names."
_SETUP = ("task", "evidence", "masking", "synthetic", "max_turns", "max_cost", "scorer_version")


class _Config(Settings):
    num_instances: int | None = Field(default=None, ge=1)
    num_shards: int = Field(default=1, ge=1)
    shard_index: int = Field(default=0, ge=0)
    max_turns: int | None = Field(default=None, ge=1)
    max_cost: int | None = Field(default=None, ge=1)

    def share(self, hadm_ids: list[int]) -> list[int]:
        return hadm_ids[: self.num_instances][self.shard_index :: self.num_shards]


class _Request(Settings):
    participants: dict[str, str] = Field(min_length=1, max_length=1)
    config: _Config = _Config()

    @model_validator(mode="after")
    def _refuse_what_cannot_run(self) -> Self:
        # Anything but an address would be taken for a function to import.
        split_url(*self.participants.values())
        if self.config.shard_index >= self.config.num_shards:
            raise ValueError("shard_index counts from 0, and must be below num_shards")
        return self


class _Assessor(AgentExecutor):
    def __init__(self, workspace: Workspace, spec: ExperimentSpec) -> None:
        self._workspace, self._spec = workspace, spec

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        task = context.current_task or new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)

        async def tell(state: TaskState, text: str) -> None:
            await updater.update_status(state, updater.new_agent_message([new_text_part(text)]))

        if "origin" in context.call_context.state.get("headers", {}):
            return await tell(TaskState.TASK_STATE_REJECTED, "A web page may not start a run.")
        try:
            request = _Request.model_validate_json(context.get_user_input())
        except ValidationError as error:
            problem = f"{describe_problems(error)}. A request looks like {_EXAMPLE}."
            return await tell(TaskState.TASK_STATE_REJECTED, problem)

        news = ["Starting."]
        running = asyncio.create_task(in_background(lambda stop: self._run(request, news, stop)))
        try:
            while not running.done():
                await tell(TaskState.TASK_STATE_WORKING, news[0])
                await asyncio.wait([running], timeout=_SECONDS_BETWEEN_UPDATES)
            results = running.result()
        except GreenwhiteError as error:
            return await tell(TaskState.TASK_STATE_FAILED, str(error))
        finally:
            running.cancel()
        await updater.add_artifact([new_data_part(results)], name="results")
        if not results["complete"]:
            # Its means leave out the cases that it failed on, and belong on no leaderboard.
            return await tell(TaskState.TASK_STATE_FAILED, "The agent left cases unfinished.")
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        await TaskUpdater(event_queue, context.task_id or "", context.context_id or "").cancel()

    def _run(self, request: _Request, news: list[str], stop: threading.Event) -> dict[str, Any]:
        def report(_scores: str, done: int, total: int) -> None:
            if stop.is_set():
                raise GreenwhiteError("The assessment was cancelled.")
            news[0] = f"{done} of {total} cases."  # a running score would give away each case's

        [(role, url)], config = request.participants.items(), request.config
        asked = config.model_dump(include={"max_turns", "max_cost"}, exclude_none=True)
        # A budget that the server was given is not the request's to raise.
        asked = {name: min(n, getattr(self._spec, name) or n) for name, n in asked.items()}
        tag = timestamped("a2a")
        spec = self._spec.model_copy(update=asked | {"agent": url.strip(), "tag": tag})
        pool = _checked_pool(self._workspace, spec)
        heading = {"participant": role, "tag": tag, "shard_index": config.shard_index}
        heading["cases_on_offer"] = len(pool)
        if not config.share(pool):
            zeros = dict.fromkeys(METRICS, 0)
            return heading | {"complete": True, "episodes": 0, "counts": zeros, "totals": zeros}
        with open_plan(self._workspace, spec, only=config.share) as plan:
            return heading | _aggregates(DiagnosisRun(plan).execute(report))


def _checked_pool(workspace: Workspace, spec: ExperimentSpec) -> list[int]:
    with open_pool(workspace, spec) as pool:
        require_consent(pool, spec.allow_remote, _WHY_CONSENT)
        return pool.hadm_ids


def _aggregates(summary: Summary) -> dict[str, Any]:
    """No case's row, and not the floors' lists, which are made of labels."""
    metrics, episodes = summary.metrics, summary.metrics["episodes"]
    with_principal = episodes - metrics["principal_undefined"]
    counts = {name: with_principal if "principal" in name else episodes for name in METRICS}
    figures = ("complete", "statuses", "episodes", "patients", "labels_in_chart", "mean_cost")
    return {
        **{name: summary.config[name] for name in _SETUP},
        **{name: metrics[name] for name in (*figures, *METRICS)},
        "counts": counts,
        "totals": {name: round((metrics[name] or 0) * counts[name], 6) for name in METRICS},
        "floors": {name: metrics["floors"][name] for name in METRICS},
    }


def serve(
    workspace: Workspace,
    spec: ExperimentSpec,
    host: str,
    port: int,
    card_url: str | None,
    on_ready: Callable[[str], None],
) -> None:
    """Until Ctrl-C."""
    _checked_pool(workspace, spec)
    about = "Tests whether an agent can diagnose. It asks for evidence and submits diagnoses."
    skill = AgentSkill(
        id="diagnosis", name="Diagnosis", description=about, tags=["medicine"], examples=[_EXAMPLE]
    )
    card = AgentCard(
        name="greenwhite",
        description=about,
        version=version("greenwhite"),
        capabilities=AgentCapabilities(streaming=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain", "application/json"],
        skills=[skill],
        supported_interfaces=[
            AgentInterface(url=card_url or "/", protocol_binding="JSONRPC", protocol_version=spoken)
            for spoken in ("1.0", "0.3")
        ],
    )
    handler = DefaultRequestHandler(_Assessor(workspace, spec), InMemoryTaskStore(), card)
    calls = create_jsonrpc_routes(handler, "/", enable_v0_3_compat=True)

    def announce(address: str) -> None:
        for interface in card.supported_interfaces:
            interface.url = card_url or address
        on_ready(address)

    run_server(Starlette(routes=[*create_agent_card_routes(card), *calls]), port, announce, host)
