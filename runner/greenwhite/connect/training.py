"""An environment for reinforcement learning, in the shape that TRL's GRPOTrainer takes."""

import inspect
import re
import sys
import warnings
from collections.abc import Callable
from copy import copy
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field, field_validator

from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.play import scorer_for
from greenwhite.files.settings import suggestion, validate
from greenwhite.files.workspace import Workspace
from greenwhite.green.agent import Green
from greenwhite.green.tools import Toolbox
from greenwhite.llm.access import terms_of
from greenwhite.protocol import Action, Tool
from greenwhite.scoring.episode_score import METRICS, Scorer, scored_labels
from greenwhite.warehouse.episode_file import leak_warning
from greenwhite.warehouse.pool import PoolRequest, open_pool
from greenwhite.white.prompting import Briefing, read_prompt

_HINTS = {"string": str, "integer": int, "number": float, "array": list[str]}
_OVER = "This case is over."


class _Training(PoolRequest):
    limit: int | None = Field(default=sys.maxsize, ge=1)
    workspace: Path = Path("outputs")
    prompt: Path | None = None
    metric: str = "principal_top1"
    cost_price: float = Field(default=0, ge=0)

    @field_validator("metric")
    @classmethod
    def _refuse_what_can_be_farmed(cls, metric: str) -> str:
        if metric not in METRICS:
            raise ValueError(f"there is no '{metric}'; {suggestion(metric, METRICS)}")
        if metric.startswith("recall"):
            raise ValueError("recall rewards a long list for its length alone; use f1")
        return metric


class _Uncounted(Toolbox):
    """No reward uses a work-up's counts of orders, which take a seventh of an episode's time."""

    def count(self, chart: Any, served: Any) -> dict[str, int]:
        return {}


class _Environment:
    """TRL offers every public method but these two as a tool."""

    rows: ClassVar[list[dict[str, Any]]]
    _asked: ClassVar[_Training]
    _scorer: ClassVar[Scorer]
    _briefing: ClassVar[Briefing]
    _greens: ClassVar[dict[int, Green]]
    _green: Green | None = None

    def reset(self, hadm_id: int | None = None, **_rest_of_row: Any) -> str:
        # Choosing a case here would give the rollouts of one group different patients.
        if hadm_id not in self._greens:
            raise GreenwhiteError("reset() takes one of the environment's `rows` as keywords.")
        green = self._green = copy(self._greens[hadm_id])  # rollouts of a case run side by side
        return self._briefing.opening(green.task, green.tools, green.reset())

    def get_reward(self) -> float:
        green, metric = self._under_way(), self._asked.metric
        end = green.result
        scores = end and end.scores
        # A score passes over a patient's known conditions, which would make them free guesses.
        if end and (top := re.search(r"top(\d)", metric)) and any(m.is_given for m in end.matches):
            scores = self._scorer.score(end.diagnoses[: int(top[1])], end.labels).scores
        return ((scores or {}).get(metric) or 0.0) - self._asked.cost_price * green.cost

    def _step(self, action: Action) -> str:
        green = self._under_way()
        return _OVER if green.result else green.step(action).without_answers()

    def _under_way(self) -> Green:
        if not self._green:
            raise GreenwhiteError("No episode is under way. Call reset() first.")
        return self._green


def training_environment(**flags: Any) -> type[_Environment]:
    """A class for `environment_factory`, whose `rows` are the data set.

    The reward is `metric`, less `cost_price` for each unit of cost. It also takes `workspace`,
    `prompt`, and the pool and budget flags of `run`. Without a `limit`, it holds every case.
    """
    asked = validate(_Training, flags, "training_environment")
    workspace = Workspace(asked.workspace)
    with open_pool(workspace, asked) as pool:
        episodes = [episode for episode in pool.read() if _has_score(episode, asked.metric)]
        if not episodes:
            raise GreenwhiteError("No case has a scored principal diagnosis. Use another metric.")
        if leaks := pool.labels_in_chart():
            warnings.warn(leak_warning(len(leaks), asked.episodes), stacklevel=2)
        if pool.is_restricted:
            warning = "A trainer may log these charts, and its model may memorise them."
            warnings.warn(f"{warning} {terms_of(episodes[0].collection)}", stacklevel=2)
    toolbox = _Uncounted(None, episodes[0].task, bool(episodes[0].collection))
    scorer = scorer_for(workspace)
    greens = {e.hadm_id: Green(e, toolbox=toolbox, scorer=scorer) for e in episodes}
    members = {
        # TRL adds what reset() returns to the last message.
        "rows": [{"prompt": [{"role": "user", "content": ""}], "hadm_id": id_} for id_ in greens],
        "_asked": asked,
        "_scorer": scorer,
        "_briefing": Briefing(read_prompt(asked.prompt) if asked.prompt else None, native=True),
        "_greens": greens,
        **{tool.name: _as_method(tool) for tool in toolbox.tools},
    }
    return type("Diagnosis", (_Environment,), members)


def _has_score(episode: MimicEpisode, metric: str) -> bool:
    return "principal" not in metric or any(x.is_principal for x in scored_labels(episode.labels))


def _as_method(tool: Tool) -> Callable[..., str]:
    """TRL describes a tool from its signature, its type hints and its docstring."""
    schemas, required = tool.parameters["properties"], tool.parameters["required"]

    def method(self: _Environment, /, *in_order: Any, **named: Any) -> str:
        arguments = dict(zip(schemas, in_order, strict=False)) | named
        return self._step(Action(tool=tool.name, arguments=arguments))

    hints = {
        name: Literal[*schema["enum"]] if "enum" in schema else _HINTS[schema["type"]]
        for name, schema in schemas.items()
    }
    kind, empty = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.empty
    parameters = [
        inspect.Parameter(name, kind, default=empty if name in required else None, annotation=hint)
        for name, hint in hints.items()
    ]
    described = (
        f"    {name}: {s.get('description', f'The {name}.')}" for name, s in schemas.items()
    )
    method.__name__ = method.__qualname__ = tool.name
    method.__doc__ = "\n".join([tool.description, "", "Args:", *described])
    method.__annotations__ = hints
    vars(method)["__signature__"] = inspect.Signature(
        [inspect.Parameter("self", kind), *parameters]
    )
    return method
