"""Names the kind of fault in a server's error, since no two providers word one alike."""

import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

Kind = Literal[
    "content_filtered",
    "context_exceeded",
    "unparsed",
    "too_large",
    "quota",
    "api_version",
    "unauthorized",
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
    if _NO_QUOTA.search(said) or (not invited_back and (status == 402 or _SPENT.search(said))):
        return "quota"
    if _OVER_ALLOWANCE.search(said) or (status == 429 and "request too large" in said.lower()):
        return "too_large"
    # Rate limits speak of "too many tokens" too, and must not count against the model.
    if status in (402, 429):
        return "rate_limited"
    if status in (408, 409, 425):
        return "transient"
    if _FILTERED.search(said) and status not in (503, 504):  # or else the filter itself is down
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
