"""Prompts kept as text files, and the JSON schemas that replies are asked to follow."""

import hashlib
from pathlib import Path
from string import Template
from typing import Any

Schema = dict[str, Any]


def _read(path: Path) -> Template:
    return Template(path.read_text(encoding="utf-8").strip())


_REPAIR = _read(Path(__file__).with_name("repair_prompt.txt"))


class Prompts:
    """The .txt files of one folder, by name."""

    def __init__(self, folder: Path) -> None:
        self._templates = {path.stem: _read(path) for path in sorted(folder.glob("*.txt"))}

    def fill(self, name: str, /, **values: object) -> str:
        return self._templates[name].substitute(values)

    def hash(self, *also_sent: str) -> str:
        texts = [prompt.template for prompt in (_REPAIR, *self._templates.values())]
        return hashlib.sha256("\0".join([*texts, *also_sent]).encode()).hexdigest()


def repair_request(problem: str, schema: Schema | None) -> str:
    if schema is None:
        return problem
    return _REPAIR.substitute(problem=problem, keys=", ".join(schema["properties"]))


def object_schema(**fields: Schema) -> Schema:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def text_schema(tight: bool, longest: int = 100) -> Schema:
    """A tiny model left free writes until it is cut off, so it gets `tight` schemas."""
    return {"type": "string", "maxLength": longest} if tight else {"type": "string"}


def action_schema(arguments_by_tool: dict[str, dict[str, Schema]] | None = None) -> Schema:
    """Valid actions only or, with None, any: it then matters little whether it is enforced."""
    if arguments_by_tool is None:
        anything = {"type": "object", "additionalProperties": True}
        return object_schema(tool={"type": "string"}, arguments=anything)
    return {
        "anyOf": [
            object_schema(tool={"const": tool}, arguments=object_schema(**arguments))
            for tool, arguments in arguments_by_tool.items()
        ]
    }
