"""Works out which model to call, from flags, the environment, .env and agent_configs.yaml."""

import io
import os
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from pydantic import ConfigDict, Field, JsonValue, SecretStr, field_validator, model_validator

from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import Settings, is_misspelling, load_config, validate
from greenwhite.files.text import LARGEST_SETTINGS, read_text
from greenwhite.llm.access import check_ready, server_of, split_url
from greenwhite.llm.chat import ChatModel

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


CONFIG_NAME = "agent_configs.yaml"


class Provider(CallSettings):
    """One entry of the config. Each `*_env` names a variable that overrides its namesake."""

    model: str | None = None
    model_env: str | None = None
    base_url: str | None = None
    base_url_env: str | None = None
    api_version_env: str | None = None
    prices: dict[str, Prices] = Field(default_factory=dict)


class AgentConfigs(Settings):
    default_provider: str
    providers: dict[str, Provider]

    @model_validator(mode="after")
    def _refuse_misspelt_names(self) -> Self:
        """`opnai: {temperature: 1}` would make a new entry, and leave openai's as it was."""
        whole = [
            name
            for name, entry in self.providers.items()
            if entry.base_url or entry.base_url_env or entry.api == "embedded"
        ]
        for name in self.providers:
            for meant in () if name in whole else whole:
                if is_misspelling(name, meant):
                    raise ValueError(
                        f"the provider '{name}' has no base_url; did you mean '{meant}'?"
                    )
        return self


def resolve_model(
    provider: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    *,
    config: Path | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
) -> ModelSettings:
    """Arguments win over the environment, that over ./.env, and that over the config."""
    configs = load_config(CONFIG_NAME, AgentConfigs, config)
    name = provider or configs.default_provider
    if name not in configs.providers:
        known = ", ".join(configs.providers)
        raise GreenwhiteError(f"There is no provider '{name}'. Choose one of {known}.")
    entry = configs.providers[name]
    variables = _variables(entry)

    model = model or variables.get(entry.model_env) or entry.model
    if not model:
        raise _missing(name, "a model", "--model", entry.model_env)
    values = entry.model_dump(include=set(CallSettings.model_fields)) | {
        "provider": name,
        "model": model,
        "prices": entry.prices.get(model),
        "temperature": entry.temperature if temperature is None else temperature,
        "temperature_given": temperature is not None or "temperature" in entry.model_fields_set,
        "max_tokens": entry.max_tokens if max_tokens is None else max_tokens,
        "api_version": variables.get(entry.api_version_env) or entry.api_version,
    }

    if entry.api != "embedded":
        url = base_url or variables.get(entry.base_url_env) or entry.base_url
        if not url:
            raise _missing(name, "an address", "--base-url", entry.base_url_env)
        address = _address(url, name)
        owner = _owner(address, name, configs.providers, variables)
        as_configured = entry.base_url is not None and address == _address(entry.base_url, name)
        values |= {
            "base_url": url,
            "approved": entry.approved and as_configured,
            "api": owner.api if entry.api == "azure" else entry.api,
            "hosted": owner.hosted,
            "api_key_env": owner.api_key_env,
            "api_key": variables.get(owner.api_key_env),
        }
    elif base_url:
        raise GreenwhiteError(f"The {name} provider runs in this process and takes no --base-url.")
    return validate(ModelSettings, values, f"The {name} provider")


def _variables(entry: Provider) -> Mapping[str | None, str]:
    """The environment over ./.env. An empty variable counts as unset."""
    path = Path(".env")
    text = read_text(path, LARGEST_SETTINGS) if path.is_file() else ""
    saved = dotenv_values(stream=io.StringIO(text))
    # dotenv passes over a line that it cannot read, and the default address would then be used.
    # Lines about other variables may be meant for other programs.
    for name in (entry.base_url_env, entry.model_env, entry.api_key_env, entry.api_version_env):
        if name and saved.get(name) is None and not os.environ.get(name):
            sets = rf"(?im)^[^#=\n]*\b{re.escape(name)}\b"
            if found := re.search(sets, text):
                line = text.count("\n", 0, found.start()) + 1
                raise GreenwhiteError(f"{path}, line {line} cannot be read. Write {name}=value.")
    return {
        name: value.strip()
        for name, value in (*saved.items(), *os.environ.items())
        if value and value.strip()
    }


def _owner(
    address: str, name: str, providers: dict[str, Provider], variables: Mapping[str | None, str]
) -> Provider:
    """The entry whose key goes to `address`: the chosen one, unless it is another's server."""
    chosen, server = providers[name], server_of(address)

    def serves(url: str | None) -> bool:
        try:
            return url is not None and server_of(split_url(url).public) == server
        except ValueError:  # another provider's mistake is reported when that one is chosen
            return False

    # Self-hosted servers borrow each other's ports, so between them an address proves nothing.
    rivals = [entry for entry in providers.values() if entry.hosted or chosen.hosted]
    entries = [chosen, *rivals]
    claims = [(entry, entry.base_url) for entry in entries]
    claims += [
        (entry, variables.get(entry.base_url_env)) for entry in entries if not entry.base_url
    ]
    return next((entry for entry, url in claims if serves(url)), chosen)


def _address(url: str, name: str) -> str:
    try:
        return split_url(url).public
    except ValueError as error:
        raise GreenwhiteError(f"The base URL of the {name} provider {error}.") from None


def _missing(name: str, what: str, flag: str, variable: str | None) -> GreenwhiteError:
    other = f"set {variable}" if variable else f"set it in configs/{CONFIG_NAME}"
    return GreenwhiteError(f"The {name} provider needs {what}. Give {flag}, or {other}.")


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


@asynccontextmanager
async def open_model(settings: ModelSettings, concurrency: int = 1) -> AsyncIterator[ChatModel]:
    """A model that takes `concurrency` requests at a time; further ones wait their turn."""
    check_ready(settings)
    if settings.api == "embedded":
        from greenwhite.llm.embedded import open_embedded

        async with open_embedded(settings) as model:
            yield model
    else:
        from greenwhite.llm.served import open_served

        async with open_served(settings, concurrency) as model:
            yield model
