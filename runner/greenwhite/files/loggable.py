"""Holds JSON from a model to what a log can store and read back."""

import json
import re
import sys
from typing import Any

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAYBE_UNLOGGABLE = re.compile(r"[\0\ud800-\udfff]|\\u|NaN|Infinity|\d[eE]|\d{50}")
_DEEPEST_REPLY = 32
# Room for a reply inside its event, and well within what pydantic reads.
_DEEPEST_EVENT = 64


def storable(text: str) -> str:
    """Replace NULs and lone surrogates, which UTF-8 files and many servers cannot take."""
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub("\ufffd", text)


def loggable(value: Any, depth: int = _DEEPEST_EVENT) -> Any:
    """Text is made storable. NaN, numbers beyond a float and all below `depth` become null."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, int | float):
        return value if abs(value) <= sys.float_info.max else None
    if isinstance(value, dict | list | tuple) and depth < 0:
        return None
    if isinstance(value, dict):
        return {loggable(key): loggable(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [loggable(item, depth - 1) for item in value]
    return value


def read_json(source: str, **options: Any) -> Any:
    """The loggable value of a model's JSON, or a ValueError that says what is wrong with it."""
    is_shallow = source.count("{") + source.count("[") <= _DEEPEST_REPLY
    if is_shallow and not _MAYBE_UNLOGGABLE.search(source):
        return json.loads(source, strict=False, **options)
    try:
        value = loggable(json.loads(source, strict=False, **options))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if value != loggable(value, _DEEPEST_REPLY):
        raise ValueError("it is nested too deeply")
    return value
