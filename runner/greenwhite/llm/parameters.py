"""Chooses a request's parameters, leaving out those that the server is known to reject."""

import re
from dataclasses import dataclass, field
from typing import Any

from greenwhite.llm.providers import ModelSettings
from greenwhite.llm.responses import Fault

_FORMAT = re.compile(r"response[_ ]format|json[_ ](?:schema|object|mode)|schema|grammar", re.I)
_UNKNOWN_FIELD = re.compile(
    r"(?:unsupported|unknown|unrecogni[sz]ed|unexpected|extra)[_ ](?:request |keyword )?"
    r"(?:param|arg|field|name|key|input|forbidden)",
    re.I,
)
_NOT_TAKEN = re.compile(r"not support|unsupported|deprecated|not (?:allowed|permitted)", re.I)
_BAD_VALUE = re.compile(r"(?:unsupported|invalid)[_ ]value|\bvalues\b|one of|only", re.I)
_OUT_OF_RANGE = re.compile(
    r"too (?:large|big|high|low)|at (?:most|least)|(?:less|greater) than|between|range"
    r"|m(?:ax|in)imum",
    re.I,
)
_OUTPUT = re.compile(r"output|completion|max_(?:new_)?tokens")
_WINDOW = re.compile(r"(?:context (?:length|window|size)|max_model_len|<=|>)\D{0,25}(\d{3,9})")
# A cap that claims so much of the context window leaves too little for any chart.
_LARGEST_CAP_SHARE = 0.75
_CAP_NAMES = ("max_tokens", "max_completion_tokens")
_FORMATS = {
    "json_schema": ("json_schema", "json_object"),
    "json_object": ("json_object",),
    "none": (),
}
_LOOSE = "loose_schema"
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems")


@dataclass
class Known:
    """What the server has shown of its parameters, in the calls that it answered."""

    accepted: set[str] = field(default_factory=set)
    rejected: set[str] = field(default_factory=set)


class Negotiation:
    """One call's parameters. Each falls back to its next spelling when rejected, and then goes."""

    def __init__(
        self,
        known: Known,
        settings: ModelSettings,
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
        trial: int | None = None,
    ) -> None:
        self._known = known
        self._settings = settings.at_temperature(temperature)
        self._schema = schema
        self._users_temperature = temperature is None and bool(
            settings.temperature or settings.temperature_given
        )
        self._trial = trial
        # The seed of a trial is offered, not asked for, so a server that refuses it is no fault.
        self._offered = {"seed"} if trial and "seed" not in settings.parameters else set()
        self._left_out: set[str] = set()
        self._blamed: set[str] = set()
        self._repeated = False
        self._dropped: list[str] = []
        self.chosen: dict[str, Any] = {}

    def choose(self) -> dict[str, Any]:
        """The request without its messages."""
        settings, rejected = self._settings, self._known.rejected | self._left_out
        wishes: dict[str, Any] = dict(settings.parameters)
        if self._trial and isinstance(first := wishes.get("seed", 1), int):
            wishes["seed"] = first + self._trial - 1
        if settings.temperature is not None:
            wishes["temperature"] = settings.temperature
        if settings.max_tokens is not None:
            name = next((name for name in _CAP_NAMES if name not in rejected), _CAP_NAMES[0])
            wishes[name] = settings.max_tokens
        self._dropped = [name for name in wishes if name in rejected - self._offered]
        self.chosen = {"model": settings.model}
        self.chosen |= {name: value for name, value in wishes.items() if name not in rejected}
        if self._schema is not None and (kinds := _FORMATS[settings.response_format]):
            if kinds[0] in rejected:
                self._dropped.append("response_format")
            if kind := next((kind for kind in kinds if kind not in rejected), None):
                self.chosen["response_format"] = _format(kind, self._schema, _LOOSE in rejected)
        return self.chosen

    def for_log(self) -> dict[str, Any]:
        kind = self._format_kind()
        sent = self.chosen | {"response_format": {"type": kind}} if kind else self.chosen
        return {"sent": sent, "dropped": self._dropped}

    def succeeded(self) -> None:
        """Only a success proves the blame, and only for what has never been accepted."""
        self._known.rejected |= self._blamed - self._known.accepted
        self._known.accepted.update(self.chosen, [self._format_kind()])

    def adapt(self, fault: Fault) -> bool:
        """Whether to send the request again at once, since a parameter may be the cause."""
        kind, said = self._format_kind(), fault.detail
        if fault.kind not in ("bad_request", "transient", "context_exceeded"):
            return False
        if self.users_mistake(fault):
            return False
        if fault.kind == "context_exceeded":
            # Less room is left than the cap, so the window itself caps this reply.
            if not self._counted_cap(said):
                return False
            self._left_out.update(_CAP_NAMES)
        elif fault.kind == "bad_request" and (name := self._named(said)):
            self._blame(name)
        elif kind and _FORMAT.search(said):  # some servers answer 500 to a schema
            loose = self.chosen["response_format"].get("json_schema", {}).get("strict") is False
            self._blame(_LOOSE if loose and "strict" in said else kind)
        elif not kind or fault.kind == "transient":
            return False
        elif _UNKNOWN_FIELD.search(said):
            self._blame(kind)
        elif self._repeated:  # the least portable part; but a guess holds for this call alone
            self._left_out.add(kind)
        else:
            self._repeated = True
        return True

    def users_mistake(self, fault: Fault) -> str | None:
        """The parameter whose value is the user's to correct: it is part of the experiment."""
        said = fault.detail
        if fault.kind == "context_exceeded":
            cap, window = self._counted_cap(said), _WINDOW.search(said)
            crowds = cap and window and self.chosen[cap] > _LARGEST_CAP_SHARE * int(window[1])
            return cap if crowds else None
        name = self._named(said) if fault.kind == "bad_request" else None
        if name in self._offered:
            return None
        if name is None or _OUT_OF_RANGE.search(said):
            return name
        if name == "temperature" and not self._users_temperature:
            return None
        quotes_value = re.search(rf"(?<![\w.]){re.escape(str(self.chosen[name]))}(?!\w)", said)
        unknown = _UNKNOWN_FIELD.search(said) or (
            _NOT_TAKEN.search(said) and not quotes_value and not _BAD_VALUE.search(said)
        )
        return None if unknown or all(cap in said for cap in _CAP_NAMES) else name

    def _blame(self, name: str) -> None:
        self._left_out.add(name)
        self._blamed.add(name)

    def _named(self, said: str) -> str | None:
        """The first that the error mentions. Errors say "stop" and "user" for other reasons too,
        so one that has been accepted is above suspicion, unless its value varies by call."""
        cleared = {"model", "response_format", *self._known.accepted}
        if not self._users_temperature:
            cleared.discard("temperature")
        names = [re.escape(name) for name in self.chosen if name not in cleared]
        match = re.search(rf"\b(?:{'|'.join(names)})\b", said) if names else None
        return match[0] if match else None

    def _counted_cap(self, said: str) -> str | None:
        """The cap's name, if the error adds the cap to the prompt. Not every server does."""
        caps = [name for name in _CAP_NAMES if isinstance(self.chosen.get(name), int)]
        counted = caps and _OUTPUT.search(said) and re.search(rf"\b{self.chosen[caps[0]]}\b", said)
        return caps[0] if counted else None

    def _format_kind(self) -> str:
        return str(self.chosen.get("response_format", {}).get("type", ""))


def _format(kind: str, schema: dict[str, Any], strict: bool) -> dict[str, Any]:
    if kind != "json_schema":
        return {"type": kind}
    schema = _closed(schema) if strict else schema
    return {"type": kind, "json_schema": {"name": "reply", "schema": schema, "strict": strict}}


def _closed(schema: dict[str, Any]) -> dict[str, Any]:
    """A strict schema may have no bounds and no open object. Closing one would leave it no keys,
    so it becomes JSON in a string, which is how function calls carry their arguments."""
    if schema.get("type") == "object" and "properties" not in schema:
        return {"type": "string", "description": "This object, written as JSON."}
    closed = {key: value for key, value in schema.items() if key not in _BOUNDS}
    if "properties" in schema:
        closed["properties"] = {name: _closed(one) for name, one in schema["properties"].items()}
        closed["additionalProperties"] = False
    if "items" in schema:
        closed["items"] = _closed(schema["items"])
    if "anyOf" in schema:
        closed["anyOf"] = [_closed(option) for option in schema["anyOf"]]
    return closed
