"""Finds the answer in a model's reply: its last acceptable JSON object outside any reasoning."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from greenwhite.files.loggable import read_json, storable
from greenwhite.files.settings import describe_problems

T = TypeVar("T")

# The marks by which models set their reasoning apart from what they say aloud.
_TAGS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<reasoning>": "</reasoning>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<unused94>": "<unused95>",  # MedGemma
    "<|channel>thought": "<channel|>",
}
# gpt-oss opens each message with a header that names its channel, and perhaps a recipient and a
# format. A server that drops the special tokens leaves "analysisWe need...assistantfinal{...}".
_HEADER = re.compile(
    r"(?:<\|start\|>[\w .=]{0,80}+)?<\|channel\|>"
    r"(?:(?:(?!<\|(?:channel|end)\|>)[^{}]){0,120}?<\|message\|>"
    r"|\s{0,8}+\w{0,20}+(?: ?<\|constrain\|>\w{0,8}+)?)"
    r"|assistant(?:analysis|commentary(?: to=[\w.]{1,80}+)?|final)|\Aanalysis(?=[A-Z{])"
)
_CHANNEL = re.compile(r"(?:\A|assistant|[^\w.])(analysis|final)(?:json)?\b", re.I)
_RECIPIENT = re.compile(r"to=functions\.(\w+)")
_ENDS = ("<|end|>", "<|return|>", "<|call|>")
MARK = re.compile("|".join([*map(re.escape, [*_TAGS, *_TAGS.values(), *_ENDS]), _HEADER.pattern]))

# Objects written as Python or JavaScript count too, so that nothing nested in them is taken.
_MARK_OR_OBJECT = re.compile(rf"""{MARK.pattern}|\{{(?=\s*+(?:["'}}/]|\w++\s*+:))""")
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_STRING_OR_BRACE = re.compile(rf"{_STRING}|[{{}}]", re.S)
_JSON_TOKENS = re.compile(rf"(?:{_STRING}|[\s{{}}\[\]:,]|-?\d[\d.eE+-]*+|true|false|null)*+", re.S)
_AFTER_KEY = re.compile(r"""["']\s*:[\s\[]*\Z""")
_BLANK = re.compile(r"\W*|<.*>|string|(?:the )?tool(?:'s)?[ _]name|diagnosis ?_?\d*", re.I)
_FOR_EXAMPLE = re.compile(r"(?:example|e\.g\.)\W*(?:json\s*)?\Z", re.I)
_OF_THE_FORMAT = re.compile(r"format|schema|template|shape", re.I)
_TOOL_OF_BROKEN = re.compile(r"""["']?\btool["']?\s*+:\s*+["'](\w++)["'](?!\W*+status)""")
_NOT_ARGUMENTS = ("action", "tool", "name", "arguments", "observation", "thought")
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
    if len(reply.objects) == text.count('"action"') == 1 and not reply.called:
        return _last(reply, accept)
    meant = [found for found in reply.objects if not is_example(found.value, found.lead_in)]
    if any(isinstance(found.value, dict) and requests_in(found.source) for found in meant):
        reply = replace(reply, objects=meant)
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


# A reply is scanned for the conversation, and straight afterwards for its action.
@lru_cache(maxsize=1)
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


class Passage(NamedTuple):
    """What a mark hides: the text up to `end`, and with `all_before` the text before it too."""

    end: int
    is_reasoning: bool = True
    all_before: bool = False
    called: str | None = None


class Marks:
    """The marks of one reply."""

    def __init__(self, text: str) -> None:
        self._text = text
        finals = (found.start() for found in _HEADER.finditer(text) if _channel(found) == "final")
        self._last_final = max(finals, default=-1)
        self._in_channels = False

    def passage(self, mark: re.Match[str]) -> Passage:
        """Call it for each match of MARK, in order."""
        text, found = self._text, mark[0]
        if found in _TAGS:
            closer = text.find(_TAGS[found], mark.end())
            return Passage(len(text) if closer < 0 else closer + len(_TAGS[found]))
        if found in _TAGS.values():  # the chat template opened the reasoning
            return Passage(mark.end(), all_before=True)
        if found in _ENDS:
            return Passage(mark.end(), is_reasoning=False)
        channel, is_first = _channel(mark), not self._in_channels
        self._in_channels = True
        if channel == "final":
            return Passage(mark.end(), all_before=is_first)
        if channel is None and mark.start() > self._last_final:
            return Passage(mark.end(), is_reasoning=False)  # commentary, with no final word after
        following, recipient = _HEADER.search(text, mark.end()), _RECIPIENT.search(found)
        return Passage(
            following.start() if following else len(text),
            all_before=is_first and channel is None,
            called=recipient[1] if recipient else None,
        )


def _channel(header: re.Match[str]) -> str | None:
    named = _CHANNEL.search(header[0])
    return named[1].lower() if named else None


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
