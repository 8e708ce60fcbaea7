"""All that passes between Green and White, and the bases of every record that is stored."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Protocol

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    JsonValue,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
    model_validator,
)

from greenwhite.files.loggable import loggable, read_json

SUBMIT = "submit_diagnosis"
MAX_DIAGNOSES = 40

_CODE_KEY = re.compile(r"code$|^icd[^a-z]*(?:cm)?$")
_CONFIDENCE = re.compile(r"\s*(\d+\.?\d*(?:e-\d+)?|\.\d+)\s*(%?)\s*")
_PAGE = {"type": "integer", "description": "Only for a result that says it has more pages."}
_EXAMPLES = {"array": ["..."], "boolean": True}
_NAME_KEYS = ("name", "diagnosis", "text", "title", "condition", "disease", "description", "label")

Task = Literal["replay", "workup"]
Masking = Literal["labels", "blind"]
ToolStyle = Literal["json", "native"]
ObservationStatus = Literal[
    "ok",
    "empty",
    "history_already_returned",
    "tool_error",
    "final_answer_required",
    "submitted",
    "budget_exhausted",
]


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


# A model's prose, which may come as a list or an object and is no worse for it.
Text = Annotated[str, BeforeValidator(as_text)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Stored(Record):
    """A record that is hashed. A field at its default is left out, so that a new field changes
    no hash until it is used. `always_written` are the exceptions that format 1 has."""

    always_written: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _without_unused(self, write: SerializerFunctionWrapHandler) -> Any:
        written = write(self)
        for name, default in _optional_fields(type(self)):
            if getattr(self, name) == default:
                written.pop(name, None)
        return written


@cache
def _optional_fields(kind: type[Stored]) -> list[tuple[str, Any]]:
    kept = {name for base in kind.__mro__ for name in vars(base).get("always_written", ())}
    fields = kind.model_fields.items()
    optional = ((name, field) for name, field in fields if not field.is_required())
    return [
        (n, field.get_default(call_default_factory=True)) for n, field in optional if n not in kept
    ]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True)


class _FromWhite(_Message):
    @model_validator(mode="before")
    @classmethod
    def _as_a_log_can_hold_it(cls, values: Any) -> Any:
        return loggable(values)


class Tool(_Message):
    """`arguments` holds a JSON schema for each argument. One that `is_paged` also takes "page"."""

    name: str
    description: str
    arguments: dict[str, dict[str, JsonValue]] = {}
    optional: tuple[str, ...] = ()
    is_paged: bool = False

    @property
    def parameters(self) -> dict[str, Any]:
        """One JSON schema for all its arguments."""
        # Some providers refuse an enum that has no type.
        typed = {name: {"type": "string", **schema} for name, schema in self.arguments.items()}
        return {
            "type": "object",
            "properties": typed | ({"page": dict(_PAGE)} if self.is_paged else {}),
            "required": [name for name in typed if name not in self.optional],
        }

    def as_function(self) -> dict[str, Any]:
        """As the chat-completions API takes it."""
        described = {"name": self.name, "description": self.description}
        return {"type": "function", "function": described | {"parameters": self.parameters}}

    def as_text(self) -> str:
        example = {
            name: _EXAMPLES.get(str(schema.get("type")), "...")
            for name, schema in self.arguments.items()
        }
        return f"- {self.name} {json.dumps(example)}: {self.description}"

    def is_named(self, action: "Action") -> bool:
        return re.sub(r"\W+", "_", action.tool.strip().lower()) == self.name


class Action(_FromWhite):
    """Any tool name is an action; it is Green that refuses unknown ones."""

    tool: str
    arguments: dict[str, JsonValue] = {}

    @field_validator("arguments", mode="before")
    @classmethod
    def _as_function_calls_write_them(cls, value: Any) -> Any:
        if not value:
            return {}
        return read_json(value) if isinstance(value, str) else value

    @property
    def submitted(self) -> list[str]:
        """The diagnoses, if this is a well-formed submission."""
        diagnoses = self.arguments.get("diagnoses") if self.tool == SUBMIT else None
        return _read_diagnoses(diagnoses)

    @property
    def confidence(self) -> float | None:
        """From 0 to 1. Models also write 70 and "70%"; anything else counts as not given."""
        written = _CONFIDENCE.fullmatch(str(self.arguments.get("confidence"))[:40])
        if not written or (number := float(written[1])) > 100:
            return None
        return number / 100 if written[2] or number > 1 else number


class Reply(_FromWhite):
    """White's turn. Only the action is needed to go on."""

    case_summary: Text = ""
    current_diagnosis_list: list[str] = []
    reasoning_summary: Text = ""
    action: Action

    @field_validator("current_diagnosis_list", mode="before")
    @classmethod
    def _as_diagnoses(cls, value: Any) -> list[str]:
        return _read_diagnoses(value)


class Observation(_Message):
    """Green's turn. `labels` and `scores` are filled only in answer to a submission."""

    tool: str | None = None
    status: ObservationStatus = "ok"
    source: str | None = None
    message: str | None = None
    data: JsonValue = None
    omitted: str | None = None
    similar_cases: list[dict[str, JsonValue]] | None = None
    labels: list[dict[str, JsonValue]] | None = None
    scores: dict[str, float | None] | None = None

    @property
    def done(self) -> bool:
        return self.status in ("submitted", "budget_exhausted")

    @property
    def must_submit(self) -> bool:
        return self.status == "final_answer_required"

    def as_text(self) -> str:
        return self.model_dump_json(exclude_none=True)

    def without_answers(self) -> str:
        """As text, for an agent that goes on to other cases or learns from this one."""
        hidden = {"labels", "scores", "similar_cases"}
        return self.model_dump_json(exclude_none=True, exclude=hidden)


class Environment(Protocol):
    """One case, as an agent is handed it: `reset()`, then `step()` until an observation is done."""

    @property
    def task(self) -> Task: ...

    @property
    def tools(self) -> Sequence[Tool]: ...

    def reset(self) -> Observation: ...

    def step(self, move: Action | Reply | Mapping[str, Any]) -> Observation: ...


def _read_diagnoses(value: Any) -> list[str]:
    """A ranked list as models write it, or nothing if an entry is unreadable: ranks matter."""
    if isinstance(value, str) and value.lstrip().startswith('["'):
        try:
            value = read_json(value)
        except ValueError:
            return []
    entries = [_diagnosis(entry) for entry in (value if isinstance(value, list) else [value])]
    return [] if None in entries else [entry for entry in entries if entry]


def _diagnosis(entry: Any) -> str | None:
    if isinstance(entry, str):
        return entry.strip()
    if not isinstance(entry, dict):
        return None
    texts = {str(key).lower(): text.strip() for key, text in entry.items() if isinstance(text, str)}
    codes = [text for key, text in texts.items() if _CODE_KEY.search(key)]
    words = {key: text for key, text in texts.items() if text and not _CODE_KEY.search(key)}
    name = next((words[key] for part in _NAME_KEYS for key in words if part in key), None)
    if name is None:
        # Text decides over a code, so a code may not stand in for text that was not understood.
        return codes[0] if codes and not words else None
    return f"{name} ({codes[0]})" if codes and codes[0] else name
