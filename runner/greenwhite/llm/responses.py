"""Reads a server's response as a completion or a kind of fault, however the server words it."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from greenwhite.files.loggable import loggable
from greenwhite.llm.chat import Completion, ModelFailure, storable
from greenwhite.llm.replies import without_reasoning

_CLEAN = ("stop", "stop_sequence", "eos", "eos_token", "end", "end_turn", "complete", "completed")
_CALLED = ("tool_calls", "tool_call", "tool_use", "function_call")
_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "model_length", "repetition")
# gpt-oss puts a namespace before a tool's name, and servers leave its channel behind it.
_AROUND_NAME = re.compile(r"^(?:functions?|tools?)\.|<\|.*", re.S)

Kind = Literal[
    "content_filtered",
    "context_exceeded",
    "unparsed",
    "too_large",
    "quota",
    "api_version",
    "unauthorized",
    "barred",
    "unknown_model",
    "redirected",
    "certificate",
    "bad_request",
    "unreachable",
    "rate_limited",
    "timeout",
    "transient",
]

_LONGEST_DETAIL = 2000
_UNPARSED = re.compile(
    r"tool_use_failed|output_parse_failed|json_validate_failed|malformed_function_call"
    r"|schema_enforcement_failed|(?:error parsing|failed to parse) (?:\w+ )?(?:tool|function).call"
    r"|failed to parse input at pos|model produced output that does not match"
    r"|tokens remaining in message header|while expecting start token",
    re.I,
)
_FILTERED = re.compile(
    r"content[_ ](?:filter(?:ed|ing)?\b|(?:management |moderation )?policy)|ResponsibleAIPolicy"
    r"|flagged (?:as|for|by)|data_inspection_failed|\binvalid_prompt\b|prohibited_content"
    r"|content exists risk|blocked (?:by|due to|for) (?:\w+ ){0,2}(?:safety|guardrail|moderation)",
    re.I,
)
_BARRED = re.compile(
    r"\b(?:account|resource|organi[sz]ation|subscription|key|access) (?:has been|was|is) "
    r"(?:\w+ )?(?:blocked|flagged|suspended|terminated|deactivated)",
    re.I,
)
_WITHHELD = re.compile("safety|recitation|blocklist|spii|sensitive|guardrail")
_TOO_LONG = re.compile(
    # llama.cpp's bare "Context size has been exceeded" means that other requests filled its cache.
    r"context[ _](?:length|window|limit)|available context size|maximum model length|max_model_len"
    r"|(?:prompt|input) is too long|string_above_max_length|too many (?:input )?tokens"
    r"|exceeds the maximum number of tokens|`inputs` (?:tokens|must have)",
    re.I,
)
_NO_QUOTA = re.compile(r"insufficient_quota|billing_hard_limit|credit balance", re.I)
_SPENT = re.compile(r"(?:usage|spend(?:ing)?) limit|budget (?:has been )?exceeded", re.I)
_OVER_ALLOWANCE = re.compile(r"request too large.*(?:per min|per day|TPM|rate_limit)", re.I)
_API_VERSION = re.compile(r"\bapi[- _]version", re.I)
_BAD_KEY = re.compile(r"invalid_api_key|api key not valid|(?:invalid|incorrect) api key", re.I)
_NO_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|(?:invalid|unknown|not a valid) model"
    r"|\bmodel\b(?: \S+)? (?:does not exist|(?:is |was )?not found)",
    re.I,
)


@dataclass
class Fault(Exception):
    """One failed attempt. `detail` is in the server's words and may quote a key."""

    kind: Kind
    detail: str
    retry_after: float | None = None


def read_completion(
    body: bytes, schema: dict[str, Any] | None = None, may_call: bool = False
) -> Completion:
    """A call that was not invited is written into the text, as the reply that `schema` asks for."""
    try:
        response = json.loads(body.decode(errors="replace"), strict=False)
        choice = (response.get("choices") or [{}])[0]
        if error := choice.get("error") or response.get("error"):
            raise _late_fault(error)
        finish = _text(choice.get("finish_reason")).lower() or "stop"
        if finish not in (*_CLEAN, *_CALLED, *_CUT_OFF, "refusal"):
            raise finish_fault(finish)
        message = choice["message"]
        text, refusal = _text(message.get("content")), _text(message.get("refusal"))
        reasoning = _text(message.get("reasoning_content")) or _text(message.get("reasoning"))
        made = _calls(message)
        invited = [*map(_as_sent_back, made)] if may_call else []
        if calls := [] if may_call else [_call_as_reply(call["function"], schema) for call in made]:
            # Reasoning that was never closed would swallow a call that is written after it.
            if (aloud := without_reasoning(text)) != text.strip():
                reasoning = f"{reasoning}\n{text}".strip()
            text = "\n".join([aloud, *calls]).strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _unreadable(body) from None
    if finish == "refusal" or (refusal and not text.strip()):
        raise ModelFailure(f"The model refused to answer. {refusal[:300]}".strip(), "refusal")

    # A server's reasoning parser can file the whole reply as reasoning. If the reply was cut
    # off or ended in a call, though, it really is reasoning, and holds drafts at best.
    if not text.strip() and finish in _CLEAN and not invited:
        text = reasoning
    usage = response.get("usage")
    details = usage.get("prompt_tokens_details") if isinstance(usage, dict) else None
    return Completion(
        text=text,
        reasoning=reasoning or None,
        finish_reason="length" if finish in _CUT_OFF else finish,
        prompt_tokens=_count(usage, "prompt_tokens"),
        completion_tokens=_count(usage, "completion_tokens"),
        cached_tokens=_count(details, "cached_tokens") or _count(usage, "cache_read_input_tokens"),
        tool_calls=invited,
        returns_reasoning=bool(invited and _text(message.get("reasoning_content"))),
    )


def _unreadable(body: bytes) -> Fault:
    """A body that was broken off holds the model's words, which must not be read as an error."""
    if b'"choices"' in body:
        return Fault("transient", "HTTP 200 without a whole reply")
    return http_fault(200, {}, body)


def _late_fault(error: Any) -> Fault:
    """Gateways send the 200 first, and then the error with the status that it should have had."""
    code = _count(error, "code")
    return http_fault(code if 400 <= code < 600 else 200, {}, json.dumps(error).encode())


def _calls(message: dict[str, Any]) -> list[dict[str, Any]]:
    calls = message.get("tool_calls") or [message.get("function_call")]
    return [call if call.get("function") else {"function": call} for call in calls if call]


def _as_sent_back(call: dict[str, Any]) -> dict[str, Any]:
    """Gemini signs its calls in extra_content, and refuses them without it."""
    name, arguments = _text(call["function"].get("name")), call["function"].get("arguments") or {}
    written = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    function = {"name": _AROUND_NAME.sub("", name), "arguments": storable(written)}
    signed = {key: loggable(call[key]) for key in call.keys() & {"extra_content"}}
    return {"id": _text(call.get("id")), "type": "function", "function": function, **signed}


def _call_as_reply(call: dict[str, Any], schema: dict[str, Any] | None) -> str:
    """The arguments are a tool's own, or a whole action, or the whole reply under any name."""
    arguments: Any = call.get("arguments") or {}
    with suppress(ValueError, TypeError, RecursionError):  # broken ones stay text, to be repaired
        arguments = json.loads(arguments, strict=False)
    keys = arguments if isinstance(arguments, dict) else ()
    fields = (schema or {}).get("properties")
    if "action" in keys or (fields and "action" not in fields):
        reply = arguments
    elif "tool" in keys:
        reply = {"action": arguments}
    else:
        tool = _AROUND_NAME.sub("", _text(call.get("name")))
        reply = {"action": {"tool": tool, "arguments": arguments}}
    return storable(json.dumps(reply, ensure_ascii=False))


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = (part for part in content if isinstance(part, dict))
        return "".join(_text(part.get("text")) for part in parts if part.get("type") == "text")
    return storable(content) if isinstance(content, str) else ""


def _count(usage: Any, name: str) -> int:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) and count > 0 else 0


def http_fault(status: int, headers: Mapping[str, str], body: bytes) -> Fault:
    said, retry_after = _error_text(body), _retry_after(headers)
    return Fault(
        _kind(status, said, retry_after is not None), f"HTTP {status}: {said}", retry_after
    )


def finish_fault(reason: str) -> Fault:
    """For a reply that did not end cleanly, though the server answered 200."""
    said = f"the reply ended with finish_reason={reason[:100]}"
    if _WITHHELD.match(reason):
        return Fault("content_filtered", said)
    return Fault(_kind(200, said, False), said)


def _kind(status: int, said: str, invited_back: bool) -> Kind:
    if 300 <= status < 400:
        return "redirected"
    # Early, since these errors quote the model, which may have written any of the words below.
    if _UNPARSED.search(said):
        return "unparsed"
    # Worded like a filter, but it would turn every case into a miss.
    if _BARRED.search(said) and not invited_back:
        return "barred"
    if _NO_QUOTA.search(said) or (not invited_back and (status == 402 or _SPENT.search(said))):
        return "quota"
    if _OVER_ALLOWANCE.search(said) or (status == 429 and "request too large" in said.lower()):
        return "too_large"
    # Rate limits speak of "too many tokens" too, and must not count against the model.
    if status in (402, 429):
        return "rate_limited"
    if status in (408, 409, 425):
        return "transient"
    # A 401 or 407 is about the caller, and a 503 or 504 says that the filter itself is down.
    if _FILTERED.search(said) and status not in (401, 407, 503, 504):
        return "content_filtered"
    if status in (401, 403, 407) or _BAD_KEY.search(said):
        return "unauthorized"
    if status == 413 or _TOO_LONG.search(said):
        return "context_exceeded"
    if status in (400, 404) and _API_VERSION.search(said) and "response_format" not in said:
        return "api_version"
    if status in (404, 405, 410) or _NO_MODEL.search(said):
        return "unknown_model"
    return "bad_request" if 400 <= status < 500 else "transient"


def _error_text(body: bytes) -> str:
    text = body.decode(errors="replace")
    try:
        text = " ".join(_statements(json.loads(text))) or text
    except (ValueError, RecursionError):
        text = re.sub(r"<[^<>]*>", " ", text)  # a gateway's HTML page
    return " ".join(text.split())[:_LONGEST_DETAIL] or "no explanation"


def _statements(error: Any) -> list[str]:
    """The explaining fields only: some servers also echo the request, chart and all."""
    if isinstance(error, str):
        return [error]
    if isinstance(error, list):
        return [text for item in error for text in _statements(item)]
    if not isinstance(error, dict):
        return []
    fields = ("error", "detail", "message", "msg", "loc", "param", "code", "type", "innererror")
    return _statements([error.get(field) for field in fields] + [_upstream(error)])


def _upstream(error: dict[str, Any]) -> Any:
    """OpenRouter says "Provider returned error", and passes the provider's own on as text."""
    metadata = error.get("metadata")
    raw = metadata.get("raw") if isinstance(metadata, dict) else None
    try:
        return json.loads(raw) if isinstance(raw, str) else raw
    except ValueError:
        return raw


def _retry_after(headers: Mapping[str, str]) -> float | None:
    milliseconds, text = headers.get("retry-after-ms"), headers.get("retry-after", "")
    try:
        seconds = float(milliseconds) / 1000 if milliseconds else float(text)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(text).timestamp() - time.time()
        except ValueError:
            return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
