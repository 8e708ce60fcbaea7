"""MedReAct: observe, think, act. Alone it has many steps; under reflection, a few in each round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import BaseModel, model_validator

from greenwhite.corpus import Corpus
from greenwhite.llm.conversation import Conversation, Journal, Logged
from greenwhite.llm.prompting import Schema, action_schema, object_schema, text_schema
from greenwhite.medcorr.answer import (
    PROMPTS,
    TASK,
    Answer,
    answer_format,
    answer_schema,
    numbered_note,
    read_answer,
)
from greenwhite.protocol import Action, Text, Tool
from greenwhite.reflex.choices import ReflexSettings
from greenwhite.reflex.loop import Attempt, numbered, run_rounds
from greenwhite.reflex.rounds import Concluded, Moved
from greenwhite.reflex.searching import SEARCH, Searcher, tool_error
from greenwhite.warehouse.medcorr import Note

FINAL = Tool(
    name="final_mistake",
    description="Your final answer: the wrong sentence and its correction. If the note is "
    'correct, send "is_error": false and leave both empty.',
    arguments={
        "is_error": {"type": "boolean"},
        "error_sentence": {"type": "string"},
        "corrected_sentence": {"type": "string"},
    },
)
TOOLS = (SEARCH, FINAL)


class _Step(BaseModel):
    observation: Text = ""
    thought: Text = ""
    action: Action

    @model_validator(mode="before")
    @classmethod
    def _gather_the_action(cls, values: Any) -> Any:
        """Models also put the arguments beside the tool, or beside the action."""
        action = values.get("action")
        if isinstance(action, str):
            action = {"tool": action} | values
        if not isinstance(action, dict):
            return values
        return values | {"action": {"arguments": _arguments_in(action)} | action}


def _arguments_in(action: dict[str, Any]) -> dict[str, Any]:
    return {name: action[name] for tool in TOOLS for name in tool.arguments if name in action}


class _Verdict(BaseModel):
    is_error: bool
    error_sentence: Text = ""
    corrected_sentence: Text = ""

    def as_text(self) -> str:
        if not self.is_error:
            return "The note has no error."
        return f"Wrong: {self.error_sentence}\nIt should read: {self.corrected_sentence}"


@dataclass(frozen=True)
class Checker:
    """Checks one note."""

    journal: Journal
    note: Note
    corpus: Corpus
    tight: bool

    async def react(self, steps: int) -> Answer:
        return await self._format(await self._attempt(steps, 1, []))

    async def reflex(self, settings: ReflexSettings) -> Answer:
        attempt = partial(self._attempt, settings.steps)
        *_, last = [one async for one in run_rounds(self.journal, attempt, settings, self.tight)]
        if not (last.review and last.review.accepted):
            self.journal.record(Concluded(basis="rounds_ended"))
            return Answer(is_error=False)
        self.journal.record(Concluded(round=last.number, basis="accepted"))
        return await self._format(last.attempt)

    async def _attempt(
        self, steps: int, number: int, reflections: Sequence[str]
    ) -> Attempt[_Verdict]:
        """Each round starts afresh, with nothing but the reflections."""
        conversation, searcher = Conversation(self.journal), Searcher(self.journal, self.corpus)
        earlier = PROMPTS.fill("reflections", reflections=numbered(reflections))
        prompt = PROMPTS.fill(
            "react",
            task=TASK,
            steps=steps,
            tools="\n".join(tool.as_text() for tool in TOOLS),
            reflections=f"\n{earlier}\n" if reflections else "",
            note=self.note.text,
        )
        work, verdict = [f"The note: {self.note.text}"], None
        for left in reversed(range(steps)):
            step = await conversation.ask_for_action(
                prompt, self._schema(left), _read_step, _as_logged
            )
            action = step.action
            self.journal.record(
                Moved(round=number, summary=step.observation, thought=step.thought, action=action)
            )
            work.append(f"Observation: {step.observation}\nThought: {step.thought}")
            if FINAL.is_named(action):
                verdict = _Verdict.model_validate(action.arguments)
                break
            if SEARCH.is_named(action):
                result = await searcher.answer(number, action)
            else:
                result = tool_error(
                    f"There is no such tool. Use:\n{SEARCH.as_text()}\n{FINAL.as_text()}"
                )
            work[-1] += f"\nAction: {action.model_dump_json()}\nResult: {result}"
            prompt = f"{result}\n\nSteps left: {left}."
        return Attempt(TASK, "\n\n".join(work), verdict, verdict.as_text() if verdict else "")

    async def _format(self, attempt: Attempt[_Verdict]) -> Answer:
        """The final parser, which alone sees the sentences' numbers."""
        is_error = attempt.answer.is_error if attempt.answer else None
        if is_error is False:
            return Answer(is_error=False)
        prompt = PROMPTS.fill(
            "parser",
            note=numbered_note(self.note),
            work=attempt.work,
            answer=attempt.answer_text or "None: they ran out of steps.",
            format=answer_format(),
        )
        return await Conversation(self.journal, "parser", temperature=0).ask(
            prompt,
            answer_schema(self.note, self.tight, is_error=is_error),
            partial(read_answer, note=self.note, is_error=is_error),
        )

    def _schema(self, steps_left: int) -> Schema:
        text = text_schema(self.tight)
        actions = {
            tool.name: {
                name: schema | text if schema["type"] == "string" else schema
                for name, schema in tool.arguments.items()
            }
            for tool in (TOOLS if steps_left else [FINAL])
        }
        action = action_schema(actions if self.tight else None)
        return object_schema(observation=text, thought=text, action=action)


def _read_step(candidate: dict[str, Any]) -> _Step:
    """A final answer that does not fit is asked for again, and so does not use up a step."""
    step = _Step.model_validate(candidate)
    if FINAL.is_named(step.action):
        _Verdict.model_validate(step.action.arguments)
    return step


def _as_logged(event: Logged, _text: str) -> _Step | None:
    if not isinstance(event, Moved):
        return None
    return _Step(observation=event.summary, thought=event.thought, action=event.action)
