"""A model behind the chat-completions API: retries, and what each fault means for the run."""

import random
import time
from asyncio import sleep, timeout
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from textwrap import shorten
from typing import Any, cast

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception

from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Wait, waiting_for
from greenwhite.llm.access import is_private, key_advice, server_of
from greenwhite.llm.chat import (
    ChatModel,
    Completion,
    Message,
    ModelFailure,
    ProviderRefused,
    ProviderUnavailable,
    RequestRejected,
    sendable,
    storable,
)
from greenwhite.llm.pacing import Pace
from greenwhite.llm.parameters import Known, Negotiation
from greenwhite.llm.providers import ModelSettings
from greenwhite.llm.responses import Fault, read_completion
from greenwhite.llm.transport import Credentials, Post, connect
from greenwhite.llm.truncation import GREETING, TruncationWatch

_LOCAL_CONNECT_ATTEMPTS = 3
_ENDLESS_AFTER_TIMEOUTS = 3
_SHORTEST_PAUSE = 0.01
_LONGEST_BACKOFF = 60.0
_LONGEST_RETRY_AFTER = 600.0
_GREETING_SECONDS = 30.0
_PROBE_TOKENS = 16
_OLLAMA_PORT = 11434
_FLAGS = {
    "temperature": "--temperature",
    "max_tokens": "--max-tokens",
    "max_completion_tokens": "--max-tokens",
}


@asynccontextmanager
async def open_served(settings: ModelSettings, concurrency: int) -> AsyncIterator[ChatModel]:
    credentials = Credentials(settings)
    async with connect(settings, credentials, concurrency) as post:
        yield ServedModel(settings, credentials, post, concurrency)


@dataclass
class _Call:
    number: int
    messages: list[Message]
    schema: dict[str, Any] | None
    parameters: Negotiation
    functions: Sequence[dict[str, Any]] = ()
    wait: Wait = field(default_factory=lambda: Wait("a probe"))
    requests: int = 0
    limits: int = 0
    answers_seen: int = 0
    timeouts_in_a_row: int = 0
    server_was_well: bool = False


class ServedModel:
    def __init__(
        self, settings: ModelSettings, credentials: Credentials, post: Post, concurrency: int
    ) -> None:
        url = settings.base_url or ""
        self._settings = settings
        self._credentials = credentials
        self._post = post
        self._pace = Pace(concurrency, sleep)
        self._local = is_private(url)
        self._known = Known()
        self._truncation = TruncationWatch(
            wary="ollama" in settings.provider or server_of(url)[1] == _OLLAMA_PORT
        )
        self._numbers = count()
        self._in_flight = self._answers = 0
        self._limit_outlasted_a_call = False

    async def complete(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
        functions: Sequence[dict[str, Any]] = (),
        trial: int | None = None,
    ) -> Completion:
        parameters = Negotiation(self._known, self._settings, schema, temperature, trial)
        call = _Call(next(self._numbers), sendable(messages), schema, parameters, functions)
        async with self._pace.slot():
            try:
                with waiting_for(self._settings.model) as call.wait:
                    return await self._checked(call, await self._retry(call))
            except Fault as fault:
                raise self._failure(fault, call) from None

    async def _retry(self, call: _Call) -> Completion:
        def gives_up(state: RetryCallState) -> bool:
            limit = self._settings.max_attempts
            if self._is_down(_fault(state)):
                limit = min(limit, _LOCAL_CONNECT_ATTEMPTS)
            return state.attempt_number >= limit

        def wait(state: RetryCallState) -> float:
            fault = _fault(state)
            doublings = 0 if self._is_down(fault) else state.attempt_number - 1
            return call.wait.pause(self._wait(fault, doublings))

        call.answers_seen = self._answers
        retrying = AsyncRetrying(
            retry=retry_if_exception(_is_outage),
            after=partial(self._end_if_endless, call),
            stop=gives_up,
            wait=wait,
            sleep=self._pace.rest,
            reraise=True,
        )
        return await retrying(self._attempt, call)

    async def _attempt(self, call: _Call) -> Completion:
        """A rejected parameter or a rate limit is dealt with here, and uses up no retry."""
        while True:
            await self._pace.turn(call.number)
            try:
                return await self._send(call)
            except Fault as fault:
                if _may_pass(fault):
                    call.wait.error = self._said(fault)
                if fault.kind == "rate_limited":
                    again = _may_pass(fault) and self._slow_down(fault, call)
                else:
                    again = call.parameters.adapt(fault)
                if not again:
                    raise

    async def _send(self, call: _Call) -> Completion:
        request = call.parameters.choose() | {"messages": call.messages}
        if call.functions:  # never negotiated away: the run would not be what it says
            request["tools"] = call.functions
        call.requests += 1
        call.wait.attempt, call.wait.resumes = call.requests, 0
        self._in_flight += 1
        started = time.perf_counter()
        try:
            body = await self._post(request)
            completion = read_completion(body, call.schema, bool(call.functions))
            call.parameters.succeeded()
        except Fault as fault:
            if fault.kind != "unparsed":
                raise
            # The model wrote what its own server cannot read: an empty reply asks for a repair.
            completion = Completion(text="", finish_reason="error", server_error=self._said(fault))
        finally:
            self._in_flight -= 1
        self._answers += 1
        self._limit_outlasted_a_call = False
        spent = {
            "latency_seconds": round(time.perf_counter() - started, 4),
            "attempts": call.requests,
        }
        return completion.model_copy(update=spent | call.parameters.for_log())

    async def _checked(self, call: _Call, reply: Completion) -> Completion:
        async def count_tokens(messages: list[Message]) -> int | None:
            with suppress(Fault, ModelFailure, ProviderRefused):
                return (await self._retry(self._probe(call, messages, call.schema))).prompt_tokens
            return None

        context = repr(call.parameters.chosen)
        verdict = await self._truncation.check(call.messages, reply, context, count_tokens)
        if verdict == "cut":
            raise RequestRejected(
                f"{self._settings.base_url} read only {reply.prompt_tokens} tokens of a longer "
                "prompt. Give it a longer context, such as OLLAMA_CONTEXT_LENGTH=32768 for "
                "`ollama serve`, then run again."
            )
        return reply if verdict == "whole" else reply.model_copy(update={"prompt_truncated": True})

    def _probe(self, call: _Call, messages: list[Message], schema: dict[str, Any] | None) -> _Call:
        """A short request whose reply is not wanted. It teaches other calls nothing."""
        brief = self._settings.model_copy(update={"max_tokens": _PROBE_TOKENS})
        unshared = Known(rejected=set(self._known.rejected))
        parameters = Negotiation(unshared, brief, schema)
        return _Call(call.number, messages, schema, parameters, call.functions)

    def _is_down(self, fault: Fault) -> bool:
        """The user's own server is not listening: waiting long will not start it."""
        return self._local and fault.kind == "unreachable"

    def _slow_down(self, fault: Fault, call: _Call) -> bool:
        """A rate limit spends an attempt only if no other call is getting through."""
        if self._answers > call.answers_seen:
            call.answers_seen, call.limits = self._answers, 0
        elif not self._in_flight:
            call.limits += 1
            if call.limits >= self._settings.max_attempts or self._limit_outlasted_a_call:
                self._limit_outlasted_a_call = True
                return False
        doublings = max(call.limits - 1, 0)
        # Where Retry-After has proved too short, the waits grow as if there were none.
        least = self._backoff(doublings) if doublings else _SHORTEST_PAUSE
        self._pace.pause_all(call.wait.pause(max(self._wait(fault, doublings), least)))
        return True

    async def _end_if_endless(self, call: _Call, state: RetryCallState) -> None:
        """Time-outs are the model's own if the server is prompt before and after the last one."""
        call.timeouts_in_a_row = (
            call.timeouts_in_a_row + 1 if _fault(state).kind == "timeout" else 0
        )
        was_well, call.server_was_well = call.server_was_well, False
        enough = min(_ENDLESS_AFTER_TIMEOUTS, self._settings.max_attempts)
        if enough < 2 or call.timeouts_in_a_row < enough - 1:
            return
        with suppress(TimeoutError, Fault, ModelFailure, ProviderRefused):
            async with timeout(_GREETING_SECONDS):
                await self._attempt(self._probe(call, [GREETING], None))
                call.server_was_well = True
        if was_well and call.server_was_well:
            raise ModelFailure(
                f"The reply did not end within timeout_seconds ({self._settings.timeout_seconds:g})"
                f" in {call.timeouts_in_a_row} attempts, though the server was answering.",
                "reply_cut_off",
            )

    def _wait(self, fault: Fault, doublings: int) -> float:
        """Jittered, so that requests that failed together do not come back together."""
        if fault.retry_after is None:
            return self._backoff(doublings)
        return fault.retry_after * random.uniform(1.01, 1.25)

    def _backoff(self, doublings: int) -> float:
        longest = self._settings.retry_seconds * 2.0 ** min(doublings, 30)
        return min(longest, _LONGEST_BACKOFF) * random.uniform(0.5, 1)

    def _said(self, fault: Fault) -> str:
        return shorten(storable(self._credentials.redact(fault.detail)), 400, placeholder=" …")

    def _failure(self, fault: Fault, call: _Call) -> GreenwhiteError:
        settings, url, said = self._settings, self._settings.base_url, self._said(fault)
        match fault.kind:
            case _ if name := call.parameters.users_mistake(fault):
                where = _FLAGS.get(name, "it in configs/agent_configs.yaml")
                value = call.parameters.chosen[name]
                reason = f"{url} does not accept {name}={value}. Change {where}."
            case "content_filtered":
                return ModelFailure(f"A content filter blocked this case ({said}).", fault.kind)
            case "context_exceeded":
                return ModelFailure(f"The prompt is too long for the model ({said}).", fault.kind)
            case "quota":
                reason = (
                    f"The account at {url} has no quota left. Add credit or raise its limit, "
                    "then run again."
                )
            case "unauthorized":
                reason = f"{url} did not accept the credentials. {key_advice(settings)}"
            case "barred":
                reason = f"{url} has blocked the account. Ask the provider, then run again."
            case "unknown_model":
                reason = (
                    f"{url} does not serve the model '{settings.model}'. Check --model, and "
                    "--base-url, which usually ends in /v1."
                )
            case "api_version":
                reason = (
                    f"{url} needs another API version. Set AZURE_OPENAI_API_VERSION, or "
                    "api_version in configs/agent_configs.yaml."
                )
            case "redirected":
                reason = f"{url} redirects, and redirects are not followed. Give the final address."
            case "certificate":
                reason = f"The certificate of {url} is not trusted. SSL_CERT_FILE can name its CA."
            case "unreachable" if self._local:
                reason = f"Nothing is listening at {url}. Start the server, or check --base-url."
            case "too_large":
                return RequestRejected(
                    f"This request alone is over the account's rate limit at {url}, which may "
                    f"count --max-tokens too ({said})."
                )
            case "bad_request":
                advice = " If it cannot call functions, use --tools json." * bool(call.functions)
                return RequestRejected(f"{url} rejected the request ({said}).{advice}")
            case _ if not _may_pass(fault):
                reason = f"{url} asks for a pause of {fault.retry_after:.0f} s. Run again later."
            case _:
                return ProviderUnavailable(
                    f"{url} still gave no answer at attempt {call.requests} ({said})."
                )
        return ProviderRefused(f"{reason} ({said})")


def _fault(state: RetryCallState) -> Fault:
    return cast(Fault, state.outcome and state.outcome.exception())


def _is_outage(error: BaseException) -> bool:
    return isinstance(error, Fault) and error.kind != "rate_limited" and _may_pass(error)


def _may_pass(fault: Fault) -> bool:
    passing = fault.kind in ("transient", "unreachable", "timeout", "rate_limited")
    return passing and (fault.retry_after or 0) <= _LONGEST_RETRY_AFTER
