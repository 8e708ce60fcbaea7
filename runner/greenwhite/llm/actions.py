"""Tells whether the objects of one reply ask for one thing or for several."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from greenwhite.files.loggable import read_json

_BLANK = re.compile(r"\W*|<.*>|string|(?:the )?tool(?:'s)?[ _]name|diagnosis ?_?\d*", re.I)
_FOR_EXAMPLE = re.compile(r"(?:example|e\.g\.)\W*(?:json\s*)?\Z", re.I)
_OF_THE_FORMAT = re.compile(r"format|schema|template|shape", re.I)
_TOOL_OF_BROKEN = re.compile(r"""["']?\btool["']?\s*+:\s*+["'](\w++)["'](?!\W*+status)""")
_NOT_ARGUMENTS = ("action", "tool", "name", "arguments", "observation", "thought")


class Request(NamedTuple):
    """`arguments` is None where they cannot be read."""

    tool: str
    arguments: dict[str, Any] | None


def requests_in(source: str) -> list[Request]:
    """What an object asks for, whether or not it is a valid reply."""
    outermost: list[tuple[str, Any]] = []

    def keep_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        outermost[:] = pairs
        return dict(pairs)

    try:
        whole = read_json(source, object_pairs_hook=keep_repeated_keys)
    except ValueError:
        named = _TOOL_OF_BROKEN.search(source)
        return [Request(named[1], None)] if named and not _BLANK.fullmatch(named[1]) else []
    readings = [whole | {key: value} for key, value in outermost if key == "action"] or [whole]
    return [request for request in map(_request, readings) if request]


def differ(requests: Sequence[Request], called: Sequence[str]) -> bool:
    tools = {_plain(tool) for tool in (*called, *(request.tool for request in requests))}
    known = [request.arguments for request in requests if request.arguments is not None]
    return len(tools) > 1 or any(arguments != known[0] for arguments in known)


def is_example(value: dict[str, Any] | str, lead_in: str) -> bool:
    """The format quoted back: with blanks for its action, or announced as an example."""
    if isinstance(value, str) or not (request := _request(value)):
        return False
    lead_in = lead_in.rpartition("}")[2]
    prose = {key: item for key, item in value.items() if key != "action"}
    return bool(
        _BLANK.fullmatch(request.tool)
        or _is_blank(request.arguments)
        or _FOR_EXAMPLE.search(lead_in)
        or (_OF_THE_FORMAT.search(lead_in) and _is_blank(prose))
    )


def _request(value: dict[str, Any]) -> Request | None:
    """A whole reply, an action alone or a function call. A tool's result is none of them."""
    action = value.get("action")
    if isinstance(action, dict):
        tool, arguments = action.get("tool", action.get("name")), action.get("arguments")
    elif action or "arguments" in value or value.keys() == {"tool"}:
        tool, arguments = action or value.get("tool", value.get("name")), value.get("arguments")
    else:
        return None
    if isinstance(arguments, str):
        with suppress(ValueError):
            arguments = read_json(arguments)
    if not isinstance(tool, str):
        return None
    return Request(tool, arguments if isinstance(arguments, dict) else _beside(action, value))


def _beside(action: Any, value: dict[str, Any]) -> dict[str, Any]:
    """Arguments that stand beside the tool's name."""
    fields = action if isinstance(action, dict) else value
    return {key: item for key, item in fields.items() if key not in _NOT_ARGUMENTS}


def _plain(tool: str) -> str:
    return re.sub(r"\W+", "_", tool.strip().lower())


def _is_blank(value: Any) -> bool:
    texts = [*_texts(value)]
    return bool(texts) and all(map(_BLANK.fullmatch, texts))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif isinstance(value, str) and value:
        yield value
