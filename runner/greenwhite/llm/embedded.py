"""A small Hugging Face model run in this process by mistralrs, its output held to the schema."""

import asyncio
import json
import os
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from greenwhite.files.progress import waiting_for
from greenwhite.llm.background import in_background
from greenwhite.llm.chat import (
    ChatModel,
    Completion,
    Message,
    ModelFailure,
    ProviderRefused,
    ProviderUnavailable,
    sendable,
    storable,
)
from greenwhite.llm.providers import ModelSettings

# Free white space would let a small model write line breaks until it runs out of tokens.
_LAYOUT = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
# `lenient` skips keywords that the grammar lacks, such as uniqueItems, instead of failing.
_GRAMMAR_OPTIONS = {"x-guidance": _LAYOUT | {"lenient": True}}
_CACHED_CONVERSATIONS = 8
# A thread that comes back from Rust while Python is exiting aborts the process. Writing stops at
# the next token; reading a prompt cannot be stopped, and is left behind.
_SECONDS_TO_WIND_DOWN = 1.5


@asynccontextmanager
async def open_embedded(settings: ModelSettings) -> AsyncIterator[ChatModel]:
    folder = await in_background(lambda _: model_folder(settings.model), _SECONDS_TO_WIND_DOWN)
    # mistralrs logs to standard output, which --json keeps for JSON alone.
    os.environ["RUST_LOG"] = "off"
    import mistralrs

    # On a CPU, F32 reads prompts faster than the quantised types do.
    which: Any = mistralrs.Which.Plain(model_id=str(folder), dtype=mistralrs.ModelDType.F32)
    try:
        # Loading holds the interpreter lock, so a thread would gain nothing.
        runner = mistralrs.Runner(
            which, max_seqs=1, prefix_cache_n=_CACHED_CONVERSATIONS, token_source="none"
        )
    except ValueError as error:
        raise ProviderRefused(
            f"The embedded provider cannot load {settings.model}: {_first_line(error)}"
        ) from None
    yield EmbeddedModel(settings, runner, mistralrs.ChatCompletionRequest)


class EmbeddedModel:
    def __init__(self, settings: ModelSettings, runner: Any, request: Callable[..., Any]) -> None:
        self._settings = settings
        self._runner = runner
        self._request = request
        self._turn = asyncio.Lock()

    async def complete(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
        functions: Sequence[dict[str, Any]] = (),
        trial: int | None = None,
    ) -> Completion:
        if functions:
            raise ProviderRefused("The embedded provider cannot call functions. Use --tools json.")
        settings = self._settings.at_temperature(temperature)
        async with self._turn:
            try:
                generate = partial(self._generate, settings, messages, schema)
                with waiting_for(settings.model):
                    return await in_background(generate, _SECONDS_TO_WIND_DOWN)
            except ValueError as error:
                raise _failure(_first_line(error)) from None

    def _generate(
        self,
        settings: ModelSettings,
        messages: Sequence[Message],
        schema: dict[str, Any] | None,
        abandoned: threading.Event,
    ) -> Completion:
        started = time.perf_counter()
        sampling: dict[str, Any] = {"temperature": settings.temperature or 0.0}
        if settings.max_tokens:
            sampling["max_tokens"] = settings.max_tokens
        sampling |= settings.parameters
        sent, grammar = {"model": settings.model} | sampling, {}
        if schema is not None and settings.response_format != "none":
            shape = schema if settings.response_format == "json_schema" else {"type": "object"}
            grammar = {
                "grammar_type": "json_schema",
                "grammar": json.dumps(shape | _GRAMMAR_OPTIONS),
            }
            sent["response_format"] = {"type": settings.response_format}
        try:
            request = self._request(
                model="default", messages=sendable(messages), stream=True, **sampling, **grammar
            )
        except TypeError as error:
            raise ProviderRefused(f"The embedded provider's parameters: {error}") from None

        text = reasoning = ""
        # Streamed only so that an interrupted request stops using the CPU.
        for chunk in self._runner.send_chat_completion_request(request):
            if abandoned.is_set():
                break
            choice = chunk.choices[0]
            text += choice.delta.content or ""
            reasoning += choice.delta.reasoning_content or ""
            if choice.finish_reason in ("stop", "length"):
                return Completion(
                    text=storable(text),
                    reasoning=storable(reasoning) or None,
                    finish_reason=choice.finish_reason,
                    prompt_tokens=chunk.usage.prompt_tokens,
                    completion_tokens=chunk.usage.completion_tokens,
                    latency_seconds=round(time.perf_counter() - started, 4),
                    sent=sent,
                )
        raise ProviderUnavailable("The embedded model stopped in the middle of a reply.")


def _failure(said: str) -> Exception:
    if "sequence length" in said:
        limit = said.partition(", perhaps")[0]
        return ModelFailure(f"The prompt is too long for the model ({limit}).", "context_exceeded")
    if said.startswith("Invalid grammar"):
        return ProviderRefused(f"The embedded model cannot follow the reply's schema: {said}")
    return ProviderUnavailable(f"The embedded model failed: {said}")


def _first_line(error: Exception) -> str:
    """A Rust backtrace may follow."""
    return str(error).partition("\n")[0]


_WANTED = ["*.json", "*.jinja", "*.safetensors"]


def model_folder(model: str) -> Path:
    folder = Path(model).expanduser()
    advice = ""
    if not folder.is_dir():
        # The hub's client says nothing when it cannot list a model that is partly cached.
        folder, advice = _from_hub(model), " If it should, the download failed: try again."
    if missing := _missing_file(folder):
        fault = f"The embedded provider cannot load {model}: it has no {missing}."
        raise ProviderRefused(fault + advice)
    return folder


def _from_hub(model: str) -> Path:
    # mistralrs can download too, but trusts only its built-in certificates, which fails behind
    # the inspecting proxies of hospital networks.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache

    try:
        # Asking the cache first keeps later runs offline, and on the same revision.
        cached = try_to_load_from_cache(model, "config.json")
        config = cached if isinstance(cached, str) else hf_hub_download(model, "config.json")
        folder = Path(config).parent
        if _missing_file(folder):
            # The folder is named for its revision, on which an interrupted download finishes too.
            snapshot_download(
                model, revision=folder.name, allow_patterns=_WANTED, ignore_patterns="*/*"
            )
        return folder
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        reason = str(error).strip().partition("\n")[0][:300]
        raise ProviderRefused(
            f"'{model}' is not a folder, and could not be downloaded from Hugging Face. Check "
            f"--model and the network. ({reason})"
        ) from None


def _missing_file(folder: Path) -> str | None:
    """An interrupted download leaves some files whole and others absent."""
    needed = ["config.json", "tokenizer.json", "tokenizer_config.json"]
    index = folder / "model.safetensors.index.json"
    if index.is_file():
        try:
            needed += sorted(set(json.loads(index.read_bytes())["weight_map"].values()))
        except (ValueError, KeyError):
            return f"readable {index.name}"
    elif not any(folder.glob("*.safetensors")):
        return ".safetensors weights"
    return next((name for name in needed if not (folder / name).is_file()), None)
