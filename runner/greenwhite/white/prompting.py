"""White's prompts, from the text files beside this one, and the shape asked of its replies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import LARGEST_SETTINGS, read_text
from greenwhite.llm.prompting import Prompts, Schema, action_schema, object_schema, text_schema
from greenwhite.protocol import SUBMIT, Observation, Task, Tool

PROMPTS = Prompts(Path(__file__).with_name("prompts"))
_WORKUP = Prompts(Path(__file__).with_name("prompts") / "workup")
_NATIVE = Prompts(Path(__file__).with_name("prompts") / "native")

# The paragraphs that follow the instructions, in the order of the text files.
_PARTS = ("{tools}", "{format}", "{patient}")
_PLACE = re.compile("|".join(map(re.escape, _PARTS)))


@dataclass(frozen=True)
class Briefing:
    """All that decides White's first message, but for the case. `own` is the user's prompt."""

    own: str | None = None
    native: bool = False
    baseline: bool = False
    memory: bool = False
    reflex: bool = False

    def instructions(self, task: Task) -> str:
        """The task alone, as a panel or a person is told it."""
        stated = _PLACE.sub("", self._text(task)).strip()
        return "\n\n".join([stated, *[PROMPTS.fill("memory")] * self.memory])

    def offered(self, tools: Sequence[Tool]) -> list[Tool]:
        return [tool for tool in tools if tool.name == SUBMIT or not self.baseline]

    def opening(self, task: Task, tools: Sequence[Tool], observation: Observation) -> str:
        whole = (_NATIVE if self.native else PROMPTS).fill(
            "baseline" if self.baseline else "agentic",
            task="",
            tools="\n".join(tool.as_text() for tool in self.offered(tools)),
            observation=observation.as_text(),
        )
        parts = dict(zip(_PARTS, whole.split("\n\n", len(_PARTS))[1:], strict=True))
        extras = (PROMPTS.fill(name) for name in ("memory", "reflex") if getattr(self, name))
        parts["{tools}"] = "\n\n".join([*extras, parts["{tools}"]])
        text = self._text(task)
        placed = "\n\n".join([text, *(place for place in _PARTS if place not in text)])
        return _PLACE.sub(lambda place: parts[place[0]], placed)

    def _text(self, task: Task) -> str:
        return self.own or (_WORKUP if task == "workup" else PROMPTS).fill("task")


def read_prompt(path: Path) -> str:
    if text := read_text(path, LARGEST_SETTINGS).strip():
        return text
    raise GreenwhiteError(f"{path} is empty. `greenwhite init` writes the default prompts.")


def prompts_hash(task: Task, tools: Sequence[Tool], rules: Sequence[str], native: bool) -> str:
    own = [_WORKUP.hash()] * (task == "workup") + [_NATIVE.hash()] * native
    return PROMPTS.hash(*(tool.as_text() for tool in tools), *own, *rules)


def reply_schema(only: Sequence[Tool] | None) -> Schema:
    """With `only`, short fields and those tools alone. Otherwise it fixes nothing but the shape."""
    text = text_schema(tight=only is not None)
    diagnoses: Schema = {"type": "array", "items": text}
    actions = None
    if only is not None:
        name = {"type": "string", "minLength": 3, "maxLength": 50}
        diagnoses = {"type": "array", "items": name, "maxItems": 3}
        # "K" and "UA" are whole names.
        tests = {"items": name | {"minLength": 1, "maxLength": 30}, "maxItems": 6}
        short = {"array": diagnoses, "string": text, "tests": tests}
        actions = {
            tool.name: {
                argument: schema | short.get(argument, short.get(str(schema.get("type")), {}))
                for argument, schema in tool.arguments.items()
            }
            for tool in only
        }
    return object_schema(
        case_summary=text,
        current_diagnosis_list=diagnoses,
        reasoning_summary=text,
        action=action_schema(actions),
    )
