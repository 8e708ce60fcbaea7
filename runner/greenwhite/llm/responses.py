"""Reads the body of a successful chat-completions response, as servers really write it."""

import json
import re
from contextlib import suppress
from typing import Any

from greenwhite.llm.chat import Completion, storable
from greenwhite.llm.failures import ModelFailure
from greenwhite.llm.faults import Fault, finish_fault, http_fault

_CLEAN = ("stop", "stop_sequence", "eos", "eos_token", "end", "end_turn", "complete", "completed")
_CALLED = ("tool_calls", "tool_call", "tool_use", "function_call")
_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "model_length", "repetition")
# gpt-oss puts a namespace before a tool's name, and servers leave its channel behind it.
_AROUND_NAME = re.compile(r"^(?:functions?|tools?)\.|<\|.*", re.S)


def read_completion(body: bytes, schema: dict[str, Any] | None = None) -> Completion:
    """A native tool call is written into the text, as the reply that `schema` asks for."""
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
        if calls := [_call_as_reply(call, schema) for call in _calls(message)]:
            text = "\n".join([text, *calls]).strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise http_fault(200, {}, body) from None
    if finish == "refusal" or (refusal and not text.strip()):
        raise ModelFailure(f"The model refused to answer. {refusal[:300]}".strip(), "refusal")

    reasoning = _text(message.get("reasoning_content")) or _text(message.get("reasoning"))
    # A server's reasoning parser can file the whole reply as reasoning. If the reply was cut
    # off or ended in a call, though, it really is reasoning, and holds drafts at best.
    if not text.strip() and finish in _CLEAN:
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
    )


def _late_fault(error: Any) -> Fault:
    """Gateways send the 200 first, and then the error with the status that it should have had."""
    code = _count(error, "code")
    return http_fault(code if 400 <= code < 600 else 200, {}, json.dumps(error).encode())


def _calls(message: dict[str, Any]) -> list[dict[str, Any]]:
    calls = message.get("tool_calls") or [message.get("function_call")]
    return [call.get("function") or call for call in calls if call]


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
