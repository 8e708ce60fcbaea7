"""A model behind the chat-completions API: retries, and what each fault means for the run."""

import random
import time
from asyncio import Semaphore, sleep
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception

from greenwhite.errors import GreenwhiteError
from greenwhite.llm import parameters
from greenwhite.llm.access import key_advice
from greenwhite.llm.addresses import is_private
from greenwhite.llm.chat import ChatModel, Completion, Message, sendable, storable
from greenwhite.llm.credentials import Credentials
from greenwhite.llm.failures import (
    ModelFailure,
    ProviderRefused,
    ProviderUnavailable,
    RequestRejected,
)
from greenwhite.llm.faults import Fault
from greenwhite.llm.responses import read_completion
from greenwhite.llm.settings import ModelSettings
from greenwhite.llm.transport import Post, connect
from greenwhite.llm.truncation import TruncationWatch

_LOCAL_CONNECT_ATTEMPTS = 3
_LONGEST_BACKOFF = 60.0
_LONGEST_RETRY_AFTER = 600.0


@asynccontextmanager
async def open_served(settings: ModelSettings, concurrency: int) -> AsyncIterator[ChatModel]:
    credentials = Credentials(settings)
    async with connect(settings, credentials, concurrency) as post:
        yield ServedModel(settings, credentials, post, concurrency)


@dataclass
class _Call:
    messages: list[Message]
    schema: dict[str, Any] | None
    settings: ModelSettings
    rejected: set[str] = field(default_factory=set)
    chosen: dict[str, Any] = field(default_factory=dict)
    attempts: int = 0


class ServedModel:
    def __init__(
        self, settings: ModelSettings, credentials: Credentials, post: Post, concurrency: int
    ) -> None:
        self._settings = settings
        self._credentials = credentials
        self._post = post
        self._slots = Semaphore(concurrency)
        self._local = is_private(settings.base_url or "")
        self._rejected: set[str] = set()
        self._truncation = TruncationWatch()

    async def complete(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
    ) -> Completion:
        call = _Call(sendable(messages), schema, self._settings.at_temperature(temperature))
        retrying = AsyncRetrying(
            retry=retry_if_exception(_may_pass),
            stop=self._stop,
            wait=self._wait,
            sleep=sleep,
            reraise=True,
        )
        try:
            async with self._slots:
                return await retrying(self._negotiate, call)
        except Fault as fault:
            raise self._failure(fault, call) from None

    async def _negotiate(self, call: _Call) -> Completion:
        """Send the request, at once again without any parameter that the server rejects."""
        while True:
            call.chosen = parameters.choose(
                call.settings, call.schema, self._rejected | call.rejected
            )
            try:
                completion = await self._send(call)
            except Fault as fault:
                suspect = parameters.suspect(fault, call.chosen)
                if suspect is None:
                    raise
                call.rejected.add(suspect)
            else:
                # Only a success proves the suspicion, so one odd episode cannot change the rest.
                self._rejected |= call.rejected
                return completion

    async def _send(self, call: _Call) -> Completion:
        call.attempts += 1
        started = time.perf_counter()
        body = await self._post(call.chosen | {"messages": call.messages})
        latency = time.perf_counter() - started
        completion = read_completion(body)
        truncated = self._truncation.was_cut(
            call.messages, completion.prompt_tokens, repr(call.chosen)
        )
        return completion.model_copy(
            update={
                "latency_seconds": round(latency, 4),
                "attempts": call.attempts,
                "sent": parameters.for_log(call.chosen),
                "prompt_truncated": truncated,
            }
        )

    def _stop(self, state: RetryCallState) -> bool:
        limit = self._settings.max_attempts
        if self._nothing_listening(_fault_of(state)):
            limit = min(limit, _LOCAL_CONNECT_ATTEMPTS)
        return state.attempt_number >= limit

    def _wait(self, state: RetryCallState) -> float:
        """Jittered, so that requests that failed together do not come back together."""
        fault, first = _fault_of(state), self._settings.retry_seconds
        if fault.retry_after is not None:
            return fault.retry_after * random.uniform(1, 1.25)
        doublings = 0 if self._nothing_listening(fault) else min(state.attempt_number - 1, 30)
        return min(first * 2.0**doublings, _LONGEST_BACKOFF) * random.uniform(0.5, 1)

    def _nothing_listening(self, fault: Fault) -> bool:
        return self._local and fault.kind == "unreachable"

    def _failure(self, fault: Fault, call: _Call) -> GreenwhiteError:
        settings, url = self._settings, self._settings.base_url
        said = shorten(storable(self._credentials.redact(fault.detail)), 400, placeholder=" …")
        match fault.kind:
            case "content_filtered":
                return ModelFailure(f"A content filter blocked this case ({said}).", fault.kind)
            case "context_exceeded":
                return ModelFailure(f"The prompt is too long for the model ({said}).", fault.kind)
            case "quota":
                reason = f"The account at {url} has no quota left. Add credit, then run again."
            case "unauthorized":
                reason = f"{url} did not accept the credentials. {key_advice(settings)}"
            case "unknown_model":
                reason = (
                    f"{url} does not serve the model '{settings.model}'. Check --model, and "
                    "--base-url, which usually ends in /v1."
                )
            case "redirected":
                reason = f"{url} redirects, and redirects are not followed. Give the final address."
            case "certificate":
                reason = f"The certificate of {url} is not trusted. SSL_CERT_FILE can name its CA."
            case "unreachable" if self._local:
                reason = f"Nothing is listening at {url}. Start the server, or check --base-url."
            case "bad_request" if name := parameters.named_parameter(fault, call.chosen):
                reason = f"{url} does not accept {name}={call.chosen[name]}."
            case "bad_request":
                return RequestRejected(f"{url} rejected the request ({said}).")
            case _ if not _may_pass(fault):
                reason = f"{url} asks for a pause of {fault.retry_after:.0f} s. Run again later."
            case _:
                return ProviderUnavailable(
                    f"{url} still gave no answer at attempt {call.attempts} ({said})."
                )
        return ProviderRefused(f"{reason} ({said})")


def _may_pass(error: BaseException) -> bool:
    return (
        isinstance(error, Fault)
        and error.kind in ("transient", "unreachable")
        and (error.retry_after or 0) <= _LONGEST_RETRY_AFTER
    )


def _fault_of(state: RetryCallState) -> Fault:
    fault = state.outcome and state.outcome.exception()
    assert isinstance(fault, Fault)
    return fault
