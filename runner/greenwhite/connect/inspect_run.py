"""Inspect schedules the cases and calls the model. Logs, scores and the summary are Green's."""

import json
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, cast

from inspect_ai import Task
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalSpec
from inspect_ai.model import GenerateConfig, ModelUsage, get_model, messages_from_openai
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolCall, ToolInfo

from greenwhite.engine.folder import default_tag
from greenwhite.engine.log import last_of_kind
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event, Finished
from greenwhite.experiments.manifest import Manifest
from greenwhite.experiments.plan import ExperimentSpec, Plan, open_plan, require_consent
from greenwhite.experiments.play import scorer_for
from greenwhite.experiments.results import result_of
from greenwhite.experiments.runner import DiagnosisRun
from greenwhite.files.progress import silent
from greenwhite.files.settings import validate
from greenwhite.files.workspace import Workspace
from greenwhite.llm import ChatModel, Completion, Message, ModelFailure
from greenwhite.llm.chat import sendable, storable
from greenwhite.protocol import ToolStyle
from greenwhite.scoring.episode_score import TITLES, missed
from greenwhite.warehouse.pool import PoolRequest, open_pool
from greenwhite.white.outside import Outsider

_TEMPERATURE = 0.0
_FAILURES = {"model_length": "context_exceeded", "content_filter": "content_filtered"}
_SAMPLING = {"top_p", "top_k", "seed", "reasoning_effort", "reasoning_tokens", "system_message"}
# Inspect does not say when a task fails, so its tag is let go when a later eval wants it.
_HELD: dict[Path, tuple[EvalSpec, ExitStack]] = {}


class _Flags(PoolRequest):
    tag: str | None = None
    prompt: Path | None = None
    tools: ToolStyle = "json"
    baseline: bool = False
    allow_remote: bool = False


class _Opened(NamedTuple):
    plan: Plan
    run: DiagnosisRun
    manifest: Manifest


def build_task(workspace: str, flags: dict[str, Any]) -> Task:
    space, asked = Workspace(Path(workspace)), validate(_Flags, flags, "The task's arguments")
    with open_pool(space, asked) as pool:
        why = "Inspect may call any provider, and keeps the charts in its own logs."
        require_consent(pool, asked.allow_remote, why, "-T allow_remote=true")
        # No target: Inspect shows it to scorers, and writes it into its logs.
        samples = [
            Sample(case.name, id=case.hadm_id, metadata={"patient": case.subject_id})
            for case in pool.read()
        ]
    runs = _Runs(space, asked)
    return Task(
        dataset=samples,
        solver=white(runs),
        scorer=green(runs),
        config=GenerateConfig(temperature=_TEMPERATURE),
        early_stopping=runs,
    )


@solver
def white(runs: "_Runs") -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.messages = []
        await runs.finish(state, _InspectModel(state))
        return state

    return solve


@scorer(metrics={name: [mean(), stderr(cluster="patient")] for name in TITLES})
def green(runs: "_Runs") -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        # A case that is open now met one of Inspect's limits. Left out, it would raise the mean.
        events = await runs.finish(state, _Stopped())
        result = result_of(int(state.sample_id), events, runs.scorer)
        scores = result.scores or missed(result.principal is not None)
        return Score(value=scores, answer="; ".join(result.diagnoses), explanation=result.status)

    return score


class _Runs:
    """A run for each model. It stops nothing: only so is a task told of its start and its end."""

    def __init__(self, workspace: Workspace, flags: _Flags) -> None:
        self._workspace, self._flags = workspace, flags
        self.scorer = scorer_for(workspace)
        self._by_model: dict[str, _Opened] = {}

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        config, held = task.model_generate_config, ExitStack()
        spec = ExperimentSpec(
            **self._flags.model_dump() | {"tag": self._flags.tag or _tag(task)},
            model=task.model,
            repeats=epochs,
            temperature=_TEMPERATURE if config.temperature is None else config.temperature,
            max_tokens=config.max_tokens,
        )
        others = config.model_dump(mode="json", include=_SAMPLING, exclude_none=True)
        outsider, ids = Outsider("inspect", None, parameters=others), [s.id for s in samples]
        plan = held.enter_context(
            open_plan(self._workspace, spec, outsider=outsider, only=lambda _: cast(list[int], ids))
        )
        if holder := _HELD.get(plan.experiment.folder):
            if holder[0].run_id == task.run_id and holder[0].task_id != task.task_id:
                raise GreenwhiteError("A tag is for one model. With several, leave out -T tag.")
            holder[1].close()
        _HELD[plan.experiment.folder] = task, held
        run = DiagnosisRun(plan)
        self._by_model[str(get_model())] = _Opened(plan, run, held.enter_context(run.opened()))
        return "greenwhite"

    async def finish(self, state: TaskState, model: ChatModel) -> list[Event]:
        (plan, run, _), hadm_id = self._by_model[str(get_model())], int(state.sample_id)
        log = plan.experiment.log(hadm_id, state.epoch)
        if not last_of_kind(log.events, Finished):
            await run.play(next(plan.pool.read([hadm_id])), plan.agent(model), log)
        return log.events

    async def complete_task(self) -> dict[str, Any]:
        plan, run, manifest = self._by_model.pop(str(get_model()))
        with _HELD.pop(plan.experiment.folder)[1]:
            return {"tag": manifest.tag, "summary": str(run.summarise(manifest, silent).path)}

    async def schedule_sample(self, id: str | int, epoch: int) -> None: ...

    async def complete_sample(self, id: str | int, epoch: int, scores: Any) -> None: ...


def _tag(task: EvalSpec) -> str:
    """New for each `inspect eval`, and the same for `inspect eval-retry`."""
    return default_tag(f"inspect-{task.model}", task.task_id)


class _Stopped:
    async def complete(self, *_request: Any, **_options: Any) -> Completion:
        raise ModelFailure("Inspect stopped the case before a submission.", "no_answer")


class _InspectModel:
    def __init__(self, state: TaskState) -> None:
        self._state = state

    async def complete(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
        functions: Sequence[dict[str, Any]] = (),
        trial: int | None = None,
    ) -> Completion:
        state, started = self._state, time.perf_counter()
        # The model's earlier replies stay Inspect's own objects, which hold signed reasoning.
        converted = await messages_from_openai(cast(Any, sendable(messages)))
        state.messages += converted[len(state.messages) :]
        tools = [ToolInfo.model_validate(function["function"]) for function in functions]
        output = state.output = await get_model().generate(state.messages, tools)
        if status := _FAILURES.get(output.stop_reason):
            raise ModelFailure(f"Inspect's model stopped: {output.stop_reason}.", status)
        state.messages.append(output.message)
        usage = output.usage or ModelUsage()
        return Completion(
            text=storable(output.message.text),
            tool_calls=[*map(_as_logged, output.message.tool_calls or ())],
            finish_reason="length" if output.stop_reason == "max_tokens" else "stop",
            prompt_tokens=usage.total_tokens - usage.output_tokens,
            completion_tokens=usage.output_tokens,
            latency_seconds=round(time.perf_counter() - started, 4),
        )


def _as_logged(call: ToolCall) -> dict[str, Any]:
    function = {"name": call.function, "arguments": call.parse_error or json.dumps(call.arguments)}
    return {"id": call.id, "type": "function", "function": function}
