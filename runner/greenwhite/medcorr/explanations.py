"""The file of chain-of-thought explanations that `medcorr reason` writes and examples show."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import describe_problems
from greenwhite.files.text import read_text
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.medcorr.examples import digest, examples_in
from greenwhite.warehouse.medcorr import AnswerKey, Note, NoteSet


class Explanation(BaseModel):
    """`explains` is a hash of the note and its answer, since other files reuse the same ids."""

    format_version: Literal[1] = 1
    note_id: str
    explains: str
    model: str
    reasoning: str


def fingerprint(note: Note, key: AnswerKey) -> str:
    return hashlib.sha256((note.model_dump_json() + key.model_dump_json()).encode()).hexdigest()[
        :16
    ]


def usual_path(workspace: Workspace, train: NoteSet) -> Path:
    """Named after the set's content, so that a run finds the explanations of its own examples."""
    return workspace.medcorr / "reasoning" / f"{digest(examples_in(train, {}))[:16]}.jsonl"


def add_explanations(path: Path, explanations: Sequence[Explanation]) -> None:
    """Each replaces any earlier one of its note. Those of other notes stay."""
    if explanations:
        earlier = _read(path) if path.exists() else []
        latest = {one.explains: one for one in [*earlier, *explanations]}
        with replacing(path) as stream:
            stream.writelines(one.model_dump_json() + "\n" for one in latest.values())


def read_explanations(path: Path, train: NoteSet) -> dict[str, str]:
    current = {fingerprint(note, train.keys[note.note_id]) for note in train.notes if train.keys}
    found = {one.note_id: one.reasoning for one in _read(path) if one.explains in current}
    if not found:
        raise GreenwhiteError(f"{path} explains none of the notes in {train.path}.")
    return found


def _read(path: Path) -> list[Explanation]:
    explanations = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            explanations += [Explanation.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise GreenwhiteError(
                f"{path}, line {number} is not as `medcorr reason` writes it "
                f"({describe_problems(error)})."
            ) from None
    return explanations
