"""Reads YAML as its writer meant it, where plain YAML 1.1 would change a value without a word."""

import re
from pathlib import Path
from typing import Any

import yaml

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import LARGEST_SETTINGS, read_text

MOST_VALUES = 20_000
DEEPEST = 32

_TAG = "tag:yaml.org,2002:"
_INTEGER = re.compile(r"[-+]?[0-9][0-9_]*")
_FLOAT = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def read_yaml(path: Path) -> dict[str, Any]:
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
