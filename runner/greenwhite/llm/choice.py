"""What a user says of a model, by flags or in a sweep file."""

from greenwhite.files.settings import Settings
from greenwhite.llm.providers import resolve_model
from greenwhite.llm.settings import ModelSettings


class ModelChoice(Settings):
    provider: str | None = None
    model: str | None = None
    base_url: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None

    def model_settings(self) -> ModelSettings:
        return resolve_model(
            self.provider,
            self.model,
            self.base_url,
            temperature=self.temperature,
            max_tokens=self.max_tokens,
        )
