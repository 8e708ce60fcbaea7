"""Finds the answer in a model's reply: its last acceptable JSON object outside any reasoning."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from greenwhite.files.loggable import read_json, storable
from greenwhite.files.settings import describe_problems
from greenwhite.llm.actions import differ, is_example, requests_in
from greenwhite.llm.reasoning import MARK, Marks

T = TypeVar("T")

# Objects written as Python or JavaScript count too, so that nothing nested in them is taken.
_MARK_OR_OBJECT = re.compile(rf"""{MARK.pattern}|\{{(?=\s*+(?:["'}}/]|\w++\s*+:))""")
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_STRING_OR_BRACE = re.compile(rf"{_STRING}|[{{}}]", re.S)
_JSON_TOKENS = re.compile(rf"(?:{_STRING}|[\s{{}}\[\]:,]|-?\d[\d.eE+-]*+|true|false|null)*+", re.S)
_AFTER_KEY = re.compile(r"""["']\s*:[\s\[]*\Z""")
_PASSES = 8
_REVISIONS = 8
_ASK = "Reply with exactly one JSON object in the required format."
_SEVERAL = (
    "Your reply holds several different actions. None was carried out, and any result that you "
    "wrote yourself is not real. Choose one action, and wait for its result."
)


class UnreadableReply(ValueError):
    """The reply holds no usable object. The message can go to the model as a repair request."""


def last_object(text: str, accept: Callable[[dict[str, Any]], T]) -> T:
    """What `accept` makes of the last object that it does not refuse with a ValueError.

    An object that is followed by a broken one with the same keys is a draft, and is not taken.
    """
    return _last(_scan(text), accept)


def only_action(text: str, accept: Callable[[dict[str, Any]], T]) -> T:
    """As `last_object`, but a reply that asks for several different things is unreadable.

    A model that runs on past its request invents the result, and answers on the strength of it.
    """
    reply = _scan(text)
    meant = [found for found in reply.objects if not is_example(found.value, found.lead_in)]
    if any(isinstance(found.value, dict) and requests_in(found.source) for found in meant):
        reply.objects = meant
    asked = [request for found in reply.objects for request in requests_in(found.source)]
    if differ(asked, reply.called):
        raise UnreadableReply(f"{_SEVERAL} {_ASK}")
    return _last(reply, accept)


def _last(reply: "_Reply", accept: Callable[[dict[str, Any]], T]) -> T:
    problems: list[tuple[str, str]] = []
    for source, candidate, _ in reversed(reply.objects):
        if isinstance(candidate, str):
            problems.append((source, f"The JSON in your reply is not valid: {candidate}."))
            continue
        if any(_revises(later, candidate) for later, _ in problems[:_REVISIONS]):
            continue
        try:
            return accept(candidate)
        except ValueError as error:
            why = describe_problems(error) if isinstance(error, ValidationError) else str(error)
            why = storable(why[:500]).rstrip(".")
            problems.append((source, f"The JSON object in your reply does not fit: {why}."))
    if problems:
        # The largest object is the attempt at an answer; the others are asides.
        problem = max(problems, key=lambda found: len(found[0]))[1]
    elif reply.reasoned:
        problem = "Your reply has no JSON object after its reasoning."
    else:
        problem = "Your reply has no JSON object."
    raise UnreadableReply(f"{problem} {_ASK}")


def _revises(source: str, earlier: dict[str, Any]) -> bool:
    return bool(earlier) and all(f'"{key}"' in source for key in earlier)


def without_reasoning(text: str) -> str:
    """The reply without its reasoning. Markers quoted inside a JSON object are left alone."""
    return "".join(_scan(text).visible).strip()


class _Object(NamedTuple):
    """A top-level object: its value or what is wrong with it, and the words just before it."""

    source: str
    value: dict[str, Any] | str
    lead_in: str = ""


@dataclass
class _Reply:
    visible: list[str] = field(default_factory=list)
    objects: list[_Object] = field(default_factory=list)
    # Tools that were called in a channel's header.
    called: list[str] = field(default_factory=list)
    reasoned: bool = False


def _scan(text: str) -> _Reply:
    reply, marks, pattern = _Reply(), Marks(text), _MARK_OR_OBJECT
    position = visible_from = 0
    in_broken_object = False
    # Recovering from a broken object rereads text. A budget keeps the whole scan linear.
    budget = _PASSES * len(text) + 100_000
    while match := pattern.search(text, position):
        start, found = match.start(), match[0]
        if found == "{":
            end = _closing_brace(text, start)
            value = _decode(text[start:end]) if end else "an object is not closed"
            before = text[max(start - 80, 0) : start]
            if not (in_broken_object and _AFTER_KEY.search(before)):
                reply.objects.append(_Object(text[start:end], value, before))
            if end and isinstance(value, dict):
                position = end
                continue
            reach = end or _end_of_json(text, start)
            # A broken draft may have swallowed the marker that ends the reasoning.
            marker = MARK.search(text, start, reach)
            position, in_broken_object = marker.start() if marker else reach, True
            if not end and len(text) - reach < len("false"):  # cut off: the rest is inside it
                pattern = MARK
            budget -= (end or len(text)) - start
            if budget < 0:
                reply.objects, pattern = [_Object("", "too many objects are not closed")], MARK
            continue
        passage = marks.passage(match)
        reply.visible.append(text[visible_from:start])
        if passage.all_before:
            reply = _Reply()
        reply.reasoned |= passage.is_reasoning
        reply.called += [passage.called] if passage.called else []
        position = visible_from = passage.end
    reply.visible.append(text[visible_from:])
    return reply


def _closing_brace(text: str, start: int) -> int | None:
    depth = 0
    for token in _STRING_OR_BRACE.finditer(text, start):
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
            if depth == 0:
                return token.end()
    return None


def _end_of_json(text: str, start: int) -> int:
    """Where an object that is never closed gives way to prose."""
    tokens = _JSON_TOKENS.match(text, start)
    return tokens.end() if tokens else start + 1


def _decode(source: str) -> dict[str, Any] | str:
    try:
        value: dict[str, Any] = read_json(source)
    except json.JSONDecodeError as error:
        near = storable(source[max(error.pos - 20, 0) : error.pos + 20])
        return f"{error.msg.removesuffix(' at')} near {near!r}"
    except ValueError:
        return "it is nested too deeply or holds an overlong number"
    return value
