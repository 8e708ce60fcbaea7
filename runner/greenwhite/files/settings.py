"""Reads YAML settings: the user's file laid over the bundled defaults."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from textwrap import dedent
from typing import Any, Self, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import CONFIG_DIR
from greenwhite.files.text import LARGEST_SETTINGS, read_text

MOST_VALUES = 20_000
DEEPEST = 32

_TAG = "tag:yaml.org,2002:"
_INTEGER = re.compile(r"[-+]?[0-9][0-9_]*")
_FLOAT = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_UNINDENTED_KEY = re.compile(r"""^[{"']*([\w-]+)["']?\s*[:=]""", re.M)
_YAML_NAME = re.compile(r"(\w.*)\.ya?ml(?:\.txt)?")


class Settings(BaseModel):
    """A block of settings. A misspelt key is refused, since ignoring it would change a result."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> Self:
        """From those of `values` that are its fields, such as a command's flags."""
        own = {name: values[name] for name in cls.model_fields if name in values}
        return validate(cls, own, "The flags")

    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls: type[Self], values: Any) -> Any:
        for key, value in values.items() if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'; {suggestion(str(key), cls.model_fields)}")
            # pydantic would read `limit: yes` as 1.
            kind = cls.model_fields[key].annotation
            if isinstance(value, bool) and any(k in (int, float) for k in (kind, *get_args(kind))):
                raise ValueError(f"'{key}' takes a number, not yes or no")
        return values


def suggestion(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name.lower(), list(known), n=1)
    return f"did you mean '{close[0]}'?" if close else f"the choices are {', '.join(known)}"


def is_misspelling(name: str, meant: str) -> bool:
    """A longer name, such as paths_full for paths, is taken to be chosen on purpose."""
    name = name.lower()
    is_longer = name.startswith(meant) and name not in (meant, f"{meant}s")
    return not is_longer and bool(get_close_matches(name, [meant], cutoff=0.8))


SettingsT = TypeVar("SettingsT", bound=BaseModel)


def load_config(name: str, model: type[SettingsT], path: Path | None = None) -> SettingsT:
    """Read the bundled `name`, overridden key by key by `path` or else by ./configs/`name`."""
    values = read_yaml(CONFIG_DIR / name)
    if own := path or own_config(name):
        values = _overlay(values, read_yaml(own))
    return validate(model, values, str(own or Path("configs") / name))


def own_config(name: str) -> Path | None:
    """./configs/`name`, if it is ours. A near miss is refused: its writer believes it applies."""
    own = Path("configs") / name
    exists = (own.exists() or own.is_symlink()) and _is_ours(own, name)
    for other in sorted(own.parent.glob("*")):
        named = _YAML_NAME.fullmatch(other.name.lower())
        if not named or not other.is_file() or (own.exists() and own.samefile(other)):
            continue
        is_near = named[1] == own.stem or (not exists and is_misspelling(named[1], own.stem))
        if is_near and _is_ours(other, name):
            raise GreenwhiteError(
                f"{other} is not read. Put its settings in {own}, or give it another name."
            )
    return own if exists else None


def _is_ours(path: Path, name: str) -> bool:
    """Another program may keep a configs/ too. Ours has a key of the bundled file, or nearly."""
    bundled, text = read_yaml(CONFIG_DIR / name), read_text(path)
    try:
        keys = list(read_yaml(path))
    except GreenwhiteError:
        keys = _UNINDENTED_KEY.findall(dedent(text))
    inner = [key for block in bundled.values() if isinstance(block, dict) for key in block]
    return (
        any(_is_slip(key, ours) for key in keys for ours in bundled)
        # `get_omr: 5`, outside its block.
        or not _keys_within(bundled).isdisjoint(keys)
        # `prices: {get_omr: 5}`. A key of one word could be anyone's.
        or any(re.search(rf"\b{re.escape(key)}\W?:", text) for key in inner if "_" in key)
    )


def _is_slip(key: str, ours: str) -> bool:
    """`Cost` is one for `costs`, and `hosts` is not."""
    return key.lower().startswith(ours[0]) and bool(get_close_matches(key.lower(), [ours], 1, 0.8))


def _keys_within(block: Any) -> set[str]:
    return set(block).union(*map(_keys_within, block.values())) if type(block) is dict else set()


def validate(model: type[SettingsT], values: Any, origin: str) -> SettingsT:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise GreenwhiteError(f"{origin}: {describe_problems(error)}{_hint(error)}") from None


def _hint(error: ValidationError) -> str:
    first = error.errors()[0]
    is_text = first["type"] in ("string_type", "path_type")
    return ". Put it in quotes." * (is_text and isinstance(first["input"], int | float))


def overridden(settings: SettingsT, overrides: Mapping[str, Any], origin: str) -> SettingsT:
    """With those of `overrides` that are not None, such as the flags that were given."""
    given = {name: value for name, value in overrides.items() if value is not None}
    return validate(type(settings), settings.model_dump() | given, origin)


def describe_problems(error: ValidationError) -> str:
    """The first few problems, without the offending values, which may be keys or patient text."""
    problems = []
    for problem in error.errors()[:3]:
        place = ".".join(map(str, problem["loc"]))
        message = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{place}: {message}" if place else message)
    return "; ".join(problems)


def _overlay(defaults: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in own.items():
        nested = isinstance(value, dict) and isinstance(defaults.get(key), dict)
        merged[key] = _overlay(defaults[key], value) if nested else value
    return merged


def read_yaml(path: Path) -> dict[str, Any]:
    """As its writer meant it, where plain YAML 1.1 would change a value without a word."""
    # Text copied from a web page has no-break spaces, which YAML takes for letters.
    text = read_text(path, LARGEST_SETTINGS).replace("\xa0", " ")
    try:
        values = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise GreenwhiteError(f"{path}, {_explain(error)}.") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        raise GreenwhiteError(f"{path} is not valid YAML: {str(error)[:80]}.") from None
    if values is None:
        return {}
    if not isinstance(values, dict):
        raise GreenwhiteError(f"{path} must hold 'key: value' lines at its top level.")
    return values


def _explain(error: yaml.MarkedYAMLError) -> str:
    """Without the line itself, which may hold a password."""
    problem, mark = str(error.problem), error.problem_mark or error.context_mark
    if "'\\t'" in problem:
        problem = "YAML takes spaces, not tabs"
    elif "double-quoted" in str(error.context) and "escape" in problem:
        problem = "a backslash between double quotes is an escape; use single quotes"
    elif error.context and error.context_mark:
        problem += f", {error.context} from line {error.context_mark.line + 1}"
    return f"line {mark.line + 1}: {problem}" if mark else problem


class _Loader(yaml.SafeLoader):
    """Keys and dates stay text, numbers are decimal, and no key may come twice."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = self._values = 0
        self._sizes: dict[yaml.Node, int] = {}

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
        if kind is yaml.ScalarNode and implicit[0]:
            if _INTEGER.fullmatch(value):
                return f"{_TAG}int"
            if _FLOAT.fullmatch(value):
                return f"{_TAG}float"
            if tag.removeprefix(_TAG) not in ("bool", "null", "merge"):
                return f"{_TAG}str"
        return tag

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        """An alias counts as all that it stands for, since a few of them can stand for billions."""
        event, before = self.peek_event(), self._values  # type: ignore[no-untyped-call]
        self._depth += 1
        if self._depth > DEEPEST:
            raise _refusal(f"it is nested more than {DEEPEST} deep", event.start_mark)
        node = super().compose_node(parent, index)
        self._depth -= 1
        if not isinstance(event, yaml.AliasEvent):
            self._values += 1
            self._sizes[node] = self._values - before
        elif node in self._sizes:
            self._values += self._sizes[node]
        else:
            raise _refusal("an alias stands inside its own anchor", event.start_mark)
        if self._values > MOST_VALUES:
            raise _refusal(f"it holds more than {MOST_VALUES:,} values", event.start_mark)
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        mapping = super().compose_mapping_node(anchor)
        lines: dict[str, int] = {}
        for key, _ in mapping.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal("a key must be plain text", key.start_mark)
            if key.tag != f"{_TAG}merge":
                if key.value in lines:
                    twice = f"'{key.value[:80]}' is already set on line {lines[key.value]}"
                    raise _refusal(twice, key.start_mark)
                key.tag, lines[key.value] = f"{_TAG}str", key.start_mark.line + 1
        return mapping


_Loader.add_constructor(f"{_TAG}int", lambda _, node: int(node.value.replace("_", "")))


def _refusal(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
