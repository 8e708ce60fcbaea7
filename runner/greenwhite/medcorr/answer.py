"""A verdict on a note: how it is asked for, and how it is read."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from greenwhite.llm.prompting import Prompts, Schema, object_schema, text_schema
from greenwhite.protocol import Text
from greenwhite.warehouse.medcorr import AnswerKey, Note

_NOTHING = re.compile(r"\W*+(?:n/?a|none|null)?\W*", re.I)


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True)

    reasoning: Text = ""
    is_error: bool
    sentence_id: int | None = None
    error_sentence: Text = ""
    corrected_sentence: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_the_sentence_number(cls, values: Any) -> Any:
        if isinstance(values, dict):
            number = values.get("sentence_id")
            if isinstance(number, str) and _NOTHING.fullmatch(number):
                return values | {"sentence_id": None}
            if isinstance(number, bool):
                raise ValueError("sentence_id must be a number")
        return values

    @classmethod
    def from_key(cls, key: AnswerKey, reasoning: str = "") -> "Answer":
        return cls(reasoning=reasoning, **key.model_dump(exclude={"error_type"}))

    def as_example(self) -> dict[str, Any]:
        return self.model_dump(exclude=None if self.reasoning else {"reasoning"}) | {
            "sentence_id": -1 if self.sentence_id is None else self.sentence_id,
            "corrected_sentence": self.corrected_sentence or "",
        }


def read_answer(candidate: dict[str, Any], note: Note, is_error: bool | None = None) -> Answer:
    """`is_error` is the verdict that was already reached, which formatting may not change."""
    answer = Answer.model_validate(candidate)
    if is_error not in (None, answer.is_error):
        raise ValueError(f"is_error must be {str(is_error).lower()}, as in the final answer")
    if not answer.is_error:
        return Answer(reasoning=answer.reasoning, is_error=False)
    last = len(note.sentences) - 1
    if answer.sentence_id is None or not 0 <= answer.sentence_id <= last:
        raise ValueError(f"sentence_id must be a sentence's number, from 0 to {last}")
    correction = _without_number(answer.corrected_sentence or "", answer.sentence_id, note)
    if _NOTHING.fullmatch(correction):
        raise ValueError("corrected_sentence must be the whole sentence as it should read")
    return answer.model_copy(update={"corrected_sentence": correction})


def _without_number(correction: str, sentence_id: int, note: Note) -> str:
    """Models copy a sentence as they were shown it, number and all."""
    opening = re.escape(note.sentences[sentence_id][:8])
    numbered = re.match(rf"\s*(\d+)(?: \| |[.:]? (?={opening}))", correction)
    if not numbered:
        return correction.strip()
    if int(numbered[1]) != sentence_id:
        raise ValueError("corrected_sentence carries another number than sentence_id")
    return correction[numbered.end() :].strip()


def answer_schema(
    note: Note, tight: bool, reasoning: bool = False, is_error: bool | None = None
) -> Schema:
    sentence = text_schema(tight, 160)
    fields = {"reasoning": sentence} if reasoning else {}
    fields |= {
        "is_error": {"type": "boolean"},
        "sentence_id": {"type": "integer"},
        "error_sentence": sentence,
        "corrected_sentence": sentence,
    }
    if not tight:
        return object_schema(**fields)
    wrong = fields | {
        "is_error": {"const": True},
        "sentence_id": {"enum": list(range(len(note.sentences)))},
        "corrected_sentence": sentence | {"minLength": 5},
    }
    right = fields | {"is_error": {"const": False}, "sentence_id": {"const": -1}}
    right |= {"error_sentence": {"const": ""}, "corrected_sentence": {"const": ""}}
    options = [wrong, right] if is_error is None else [wrong if is_error else right]
    return object_schema(**fields) | {"anyOf": [object_schema(**option) for option in options]}


PROMPTS = Prompts(Path(__file__).with_name("prompts"))
TASK = PROMPTS.fill("task")


def numbered_note(note: Note) -> str:
    return "\n".join(f"{number} | {sentence}" for number, sentence in enumerate(note.sentences))


def answer_text(answer: Answer) -> str:
    return json.dumps(answer.as_example(), ensure_ascii=False)


def answer_format(reasoning: bool = False) -> str:
    return PROMPTS.fill("format", reasoning=f"\n{PROMPTS.fill('format_reasoning')}" * reasoning)
