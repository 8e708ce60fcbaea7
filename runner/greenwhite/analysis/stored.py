"""The parts of a summary file that analysis reads.

White's answers, reasons, error details and the endpoint have no field, so no report holds them.
"""

from typing import Any, Literal, NotRequired

from pydantic import AwareDatetime, BaseModel, ConfigDict, JsonValue, model_validator
from typing_extensions import TypedDict

from greenwhite.experiments.manifest import Conditions
from greenwhite.llm.providers import Prices
from greenwhite.scoring.episode_score import METRICS, Scores
from greenwhite.scoring.matcher import Level
from greenwhite.scoring.statistics import Estimate
from greenwhite.warehouse.cohort import Flow

JUDGE = "judge_"


class Setup(Conditions):
    model_config = ConfigDict(extra="ignore")

    tag: str
    limit: int
    prices: Prices | None = None
    scorer_version: str
    terminology_hash: str
    open_data: bool = False
    greenwhite_version: str = ""
    trials: int = 1
    cohort: Flow | None = None
    chosen_in: str | None = None
    prompt_name: str | None = None
    agent_versions: list[str] = []

    @property
    def is_restricted(self) -> bool:
        return not (self.synthetic or self.open_data)

    @property
    def human(self) -> bool:
        return self.provider == "human"


class _Estimates(BaseModel):
    scores: dict[str, Estimate]

    @model_validator(mode="before")
    @classmethod
    def _join_means_and_intervals(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not isinstance(values.get("intervals"), dict):
            return values
        found = values["intervals"].items()
        return values | {"scores": {n: {"mean": values.get(n), "interval": i} for n, i in found}}


class Scored(_Estimates):
    episodes: int
    patients: int

    @model_validator(mode="after")
    def _require_every_metric(self) -> "Scored":
        if absent := [name for name in METRICS if name not in self.scores]:
            raise ValueError(f"{absent[0]} is missing")
        return self


class AtTurn(_Estimates):
    turn: int


class AtCost(_Estimates):
    cost: int


class Judging(Scored):
    model: str
    answers: int
    answers_judged: int
    coverage: float
    agreement: float | None
    kappa: float | None


class Floors(Scored):
    """`answers` holds the fixed list behind each floor."""

    answers: dict[str, list[str]] | None = None


class Bin(BaseModel):
    low: float
    high: float
    episodes: int
    confidence: float
    accuracy: float


class Workup(_Estimates):
    """`scores` has orders_done, abnormal_seen and brier."""

    confident_episodes: int
    reliability: list[Bin]


class Trials(BaseModel):
    """Over the `cases` that finished every trial."""

    count: int
    cases: int
    means: dict[str, list[float | None]]
    sd: dict[str, float | None]
    all_right: _Estimates
    any_right: _Estimates


class Metrics(Scored):
    principal_undefined: int
    floors: Floors
    by_principal_recognisable: dict[str, Scored]
    by_turn: list[AtTurn]
    by_cost: list[AtCost]
    judge: Judging | None
    grace_used: int
    prompts_truncated: int
    dropped_parameters: list[str] | dict[str, JsonValue] | None = None
    labels_in_chart: int | None = None
    workup: Workup | None = None
    trials: Trials | None = None

    @model_validator(mode="after")
    def _add_the_judges_scores(self) -> "Metrics":
        unjudged = Estimate(mean=None, interval=None)
        for name in METRICS:
            self.scores[JUDGE + name] = self.judge.scores[name] if self.judge else unjudged
        return self

    def floor(self, metric: str) -> float | None:
        """A figure without its list is the commonest labels' score, which fixed lists can beat."""
        has_none = self.floors.answers is None or metric.startswith(JUDGE)
        return None if has_none else self.floors.scores[metric].mean


class _Graded(TypedDict):
    level: Level
    icd_code: str | None


class _Judged(TypedDict):
    judge: dict[str, JsonValue]
    verdicts: list[_Graded | None]
    scores: NotRequired[Scores | None]


# Plain dictionaries, since a study has a quarter of a million of them.
class Row(TypedDict):
    hadm_id: int
    trial: NotRequired[int]
    subject_id: int | None
    status: str
    finished: bool
    turns: int
    cost: int
    tools: list[str]
    scores: Scores | None
    judge: _Judged | None
    matches: list[_Graded]
    labels: list[str]
    principal: str | None
    prompt_tokens: int
    completion_tokens: int
    episode_hash: str | None


class Head(BaseModel):
    """Enough to tell which of a tag's summaries is the latest."""

    format_version: Literal[1]
    created: AwareDatetime
    config: Setup


class StoredSummary(Head):
    metrics: Metrics
    episodes: list[Row]
