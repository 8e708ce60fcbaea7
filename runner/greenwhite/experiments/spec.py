"""What a user asks of one experiment, by flags or in a sweep file."""

from pydantic import Field

from greenwhite.files.settings import Settings
from greenwhite.llm import ModelChoice, ModelSettings, resolve_model
from greenwhite.reflex.choices import ReflexChoice, SearchChoice
from greenwhite.warehouse.pool import PoolRequest


class JudgeChoice(Settings):
    judge: bool = False
    judge_provider: str | None = None
    judge_model: str | None = None
    judge_base_url: str | None = None

    @property
    def wanted(self) -> bool:
        """Naming a judge asks for judging."""
        return bool(self.judge or self.judge_provider or self.judge_model or self.judge_base_url)

    def judge_settings(self, default: ModelChoice) -> ModelSettings:
        """Whatever is not said of the judge is as in `default`."""
        if self.judge_provider or (self.judge_base_url and default.provider == "embedded"):
            return resolve_model(self.judge_provider, self.judge_model, self.judge_base_url)
        return resolve_model(
            default.provider,
            self.judge_model or default.model,
            self.judge_base_url or default.base_url,
        )


class ExperimentSpec(PoolRequest, ModelChoice, JudgeChoice, ReflexChoice, SearchChoice):
    tag: str | None = None
    baseline: bool = False
    memory: bool = False
    reflex: bool = False
    concurrency: int = Field(default=8, ge=1)
    allow_remote: bool = False
