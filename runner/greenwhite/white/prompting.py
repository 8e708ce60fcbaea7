"""White's prompts, from the text files beside this one, and the shape asked of its replies."""

from collections.abc import Sequence
from pathlib import Path

from greenwhite.llm.prompting import Prompts, Schema, action_schema, object_schema, text_schema
from greenwhite.protocol import Observation, Task, Tool

PROMPTS = Prompts(Path(__file__).with_name("prompts"))
_WORKUP = Prompts(Path(__file__).with_name("prompts") / "workup")


def instructions(task: Task, memory: bool = False, reflex: bool = False) -> str:
    extras = (PROMPTS.fill(name) for name, on in (("memory", memory), ("reflex", reflex)) if on)
    return "\n\n".join([(_WORKUP if task == "workup" else PROMPTS).fill("task"), *extras])


def opening(observation: Observation, tools: Sequence[Tool], task: str, baseline: bool) -> str:
    return PROMPTS.fill(
        "baseline" if baseline else "agentic",
        task=task,
        tools="\n".join(tool.as_text() for tool in tools),
        observation=observation.as_text(),
    )


def prompts_hash(task: Task, tools: Sequence[Tool], rules: Sequence[str]) -> str:
    own = [_WORKUP.hash()] if task == "workup" else []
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
