"""A second model's opinion. It never sees the matcher's result or White's name."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from greenwhite.episode import Label, Record
from greenwhite.llm import Completion, Message, UnreadableReply, last_object
from greenwhite.llm.prompting import Schema, object_schema
from greenwhite.scoring.episode_score import CREDIT, Scores, graded_labels, measure, scored_labels
from greenwhite.scoring.matcher import Level
from greenwhite.terminology import dotted, normalise_code

PROMPT = Template(Path(__file__).with_name("judge_prompt.txt").read_text(encoding="utf-8"))
PROMPT_HASH = hashlib.sha256(PROMPT.template.encode()).hexdigest()


class JudgeVerdict(Record):
    """`icd_code` is the `key` of the label that the answer names."""

    level: Level
    icd_code: str | None
    reason: str


def judge_request(
    answers: Sequence[str], labels: Sequence[Label]
) -> tuple[list[Message], dict[str, Any]]:
    """The messages and the reply's schema."""
    named = _named(labels)
    # Quoted, so that an answer with a line break cannot pose as another answer or a label.
    quoted = [json.dumps(answer, ensure_ascii=False) for answer in answers]
    prompt = PROMPT.substitute(
        labels="\n".join(f"{name}: {_one_line(label.title or '')}" for name, label in named),
        answers="\n".join(f"{number}. {answer}" for number, answer in enumerate(quoted, 1)),
    )
    fields: dict[str, Schema] = {
        "answer": {"type": "integer", "minimum": 1, "maximum": len(answers)},
        "reason": {"type": "string", "maxLength": 200},
        "label": {"enum": [*(name for name, _ in named), None]},
        "level": {"enum": list(CREDIT)},
    }
    verdicts = {"type": "array", "items": object_schema(**fields), "maxItems": len(answers)}
    return [{"role": "user", "content": prompt}], object_schema(verdicts=verdicts)


def read_verdicts(
    completion: Completion, answer_count: int, labels: Sequence[Label]
) -> list[JudgeVerdict | None]:
    """None for each answer with no readable verdict, or with two that disagree."""
    keys = {normalise_code(name): label.key for name, label in _named(labels)}
    found: dict[str, list[JudgeVerdict]] = {}
    with suppress(UnreadableReply):
        for entry in [] if completion.cut_off else last_object(completion.text, _entries):
            if isinstance(entry, dict) and (verdict := _verdict(entry, keys)):
                found.setdefault(str(entry.get("answer")), []).append(verdict)
    given = (found.get(str(number), []) for number in range(1, answer_count + 1))
    return [v[0] if len({(one.level, one.icd_code) for one in v}) == 1 else None for v in given]


def judge_scores(verdicts: Sequence[JudgeVerdict | None], labels: Sequence[Label]) -> Scores | None:
    """The usual metrics from the judge's verdicts; None unless every answer has one."""
    scored = scored_labels(labels)
    columns = {label.key: column for column, label in enumerate(scored)}
    grid = np.zeros((len(verdicts), len(scored)), dtype=np.int64)
    counted = []
    for row, verdict in enumerate(verdicts):
        if verdict is None:
            return None
        if verdict.icd_code in columns:
            grid[row, columns[verdict.icd_code]] = CREDIT[verdict.level]
        if not verdict.icd_code or verdict.icd_code in columns:  # not a given label
            counted.append(row)
    return measure(grid[counted], scored)


def _named(labels: Sequence[Label]) -> list[tuple[str, Label]]:
    """The judge cites a label by its code, so one without a code is lent one."""
    numbered = enumerate(graded_labels(labels), 1)
    return [(dotted(label.icd_code) or f"LABEL{number}", label) for number, label in numbered]


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _entries(reply: dict[str, Any]) -> list[Any]:
    if not isinstance(reply.get("verdicts"), list):
        raise ValueError('"verdicts" must be a list')
    return list(reply["verdicts"])


def _verdict(entry: dict[str, Any], keys: dict[str, str]) -> JudgeVerdict | None:
    level = next((known for known in CREDIT if known == str(entry.get("level")).lower()), None)
    reason = str(entry.get("reason") or "")
    if level == "none":
        return JudgeVerdict(level=level, icd_code=None, reason=reason)
    key = keys.get(normalise_code(str(entry.get("label")).partition(":")[0]))
    return JudgeVerdict(level=level, icd_code=key, reason=reason) if level and key else None
