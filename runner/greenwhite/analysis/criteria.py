"""What is tested and how strictly, from configs/analysis.yaml."""

from pathlib import Path

from pydantic import Field, field_validator

from greenwhite.files.settings import Settings, load_config, validate
from greenwhite.scoring.episode_score import METRICS


class FineTune(Settings):
    tuned: str
    base: str


class AnalysisSettings(Settings):
    metric: str
    alpha: float = Field(gt=0, lt=1)
    alike_within: float = Field(gt=0, lt=100)
    fine_tunes: list[FineTune]

    @field_validator("metric")
    @classmethod
    def _refuse_unknown_metric(cls, metric: str) -> str:
        if metric not in METRICS:
            raise ValueError(f"'{metric}' is not one of {', '.join(METRICS)}")
        return metric


def load_settings(path: Path | None = None, metric: str | None = None) -> AnalysisSettings:
    settings = load_config("analysis.yaml", AnalysisSettings, path)
    if metric is None:
        return settings
    return validate(AnalysisSettings, settings.model_dump() | {"metric": metric}, "The flags")
