"""Everything needed to call one model. Secrets are held but never dumped or printed."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, JsonValue, SecretStr, field_validator, model_validator

from greenwhite.files.settings import Settings
from greenwhite.llm.addresses import split_url

Secret = Annotated[SecretStr | None, Field(exclude=True, repr=False)]

_SET_BY_CLIENT = {"model", "messages", "temperature", "max_tokens", "response_format", "stream"}


class Prices(Settings):
    """Dollars per million tokens."""

    prompt: float = Field(ge=0)
    completion: float = Field(ge=0)

    def dollars(self, prompt_tokens: int, completion_tokens: int) -> float:
        return (prompt_tokens * self.prompt + completion_tokens * self.completion) / 1e6


class CallSettings(Settings):
    """What a provider's entry in the config passes on to the model's settings."""

    model_config = ConfigDict(allow_inf_nan=False, hide_input_in_errors=True)

    api: Literal["openai", "azure", "embedded"] = "openai"
    api_version: str | None = None
    api_key_env: str | None = Field(default=None, pattern=r"^\w+$")
    hosted: bool = False
    approved: bool = False
    temperature: float | None = Field(default=0.0, ge=0)
    max_tokens: int | None = Field(default=None, ge=1)
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    response_format: Literal["json_schema", "json_object", "none"] = "json_schema"
    timeout_seconds: float = Field(default=600.0, gt=0)
    max_attempts: int = Field(default=8, ge=1)
    retry_seconds: float = Field(default=1.0, ge=0)

    @field_validator("parameters")
    @classmethod
    def _refuse_own_parameters(cls, parameters: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := sorted(_SET_BY_CLIENT & set(parameters)):
            raise ValueError(f"'{taken[0]}' cannot be set here")
        return parameters


class ModelSettings(CallSettings):
    provider: str
    model: str = Field(min_length=1)
    base_url: str | None = None
    prices: Prices | None = None
    temperature_given: bool = Field(default=False, description="By the user, even if it is 0.")
    api_key: Secret = None
    url_login: Secret = None
    url_query: Secret = None

    @model_validator(mode="before")
    @classmethod
    def _move_secrets_out_of_url(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not isinstance(values.get("base_url"), str):
            return values
        url = split_url(values["base_url"])
        secrets = {"url_login": url.login or None, "url_query": url.query or None}
        return secrets | values | {"base_url": url.public}

    @property
    def needs_tight_schemas(self) -> bool:
        return self.api == "embedded"

    def at_temperature(self, temperature: float | None) -> "ModelSettings":
        """A provider that is configured to be sent no temperature is never sent one."""
        if temperature is None or self.temperature is None:
            return self
        return self.model_copy(update={"temperature": temperature})

    def identity(self) -> dict[str, Any]:
        """What changes the answers. Not the address: a server may come back on another port."""
        return self.model_dump(
            mode="json",
            include={
                "provider",
                "model",
                "temperature",
                "max_tokens",
                "parameters",
                "response_format",
            },
        )

    def dollars(self, prompt_tokens: int, completion_tokens: int) -> float | None:
        return self.prices.dollars(prompt_tokens, completion_tokens) if self.prices else None
