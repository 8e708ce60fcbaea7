"""What is tested and how strictly, from configs/analysis.yaml."""

from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from greenwhite.analysis.stored import JUDGE
from greenwhite.files.settings import Settings, load_config, validate
from greenwhite.protocol import Task
from greenwhite.scoring.episode_score import METRICS

PRINCIPAL = ("principal_top1", "principal_top3")


class FineTune(Settings):
    tuned: str
    base: str


class AnalysisSettings(Settings):
    metric: str
    workup_metric: str | None = None
    correction_metric: Literal["flag_accuracy", "sentence_accuracy", "rouge1_composite"] | None = (
        None
    )
    alpha: float = Field(gt=0, lt=1)
    alike_within: float = Field(gt=0, lt=100)
    smallest_group: int = Field(default=5, ge=2)
    fine_tunes: list[FineTune]

    def tested(self, task: Task) -> tuple[str, ...]:
        if task == "replay":
            return (self.metric,)
        if self.workup_metric:
            return (self.workup_metric,)
        # `init` writes top1 into every user's file, so it is not a choice for the work-up.
        return PRINCIPAL if self.metric == "top1" else (self.metric,)

    @field_validator("metric", "workup_metric")
    @classmethod
    def _refuse_unknown_metric(cls, metric: str | None) -> str | None:
        if metric is not None and metric.removeprefix(JUDGE) not in METRICS:
            raise ValueError(
                f"'{metric}' is not one of {', '.join(METRICS)}, with or without {JUDGE} before it"
            )
        return metric


def load_settings(path: Path | None = None, metric: str | None = None) -> AnalysisSettings:
    settings = load_config("analysis.yaml", AnalysisSettings, path)
    if metric is None:
        return settings
    is_of_notes = metric.endswith(("_accuracy", "_composite"))
    chosen = dict.fromkeys(
        ["correction_metric"] if is_of_notes else ["metric", "workup_metric"], metric
    )
    return validate(AnalysisSettings, settings.model_dump() | chosen, "The flags")
