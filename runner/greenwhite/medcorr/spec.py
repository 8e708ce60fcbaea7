"""What a user asks of one error-correction run, and which notes that selects."""

import os
import re
from pathlib import Path
from typing import Literal

from pydantic import Field

from greenwhite.errors import GreenwhiteError
from greenwhite.files.selection import listed_ids, listing, shuffled
from greenwhite.files.settings import Settings
from greenwhite.llm import ModelChoice
from greenwhite.reflex.choices import ReflexChoice, SearchChoice
from greenwhite.warehouse.medcorr import Note, NoteSet

SAMPLE = Path(__file__).with_name("sample")

# `reason` explains notes whose answers are known; the others find the answers.
Method = Literal["fewshot", "react", "reflex", "reason"]


class MedcorrConfig(Settings):
    shots: int = Field(ge=0)
    twin_overlap: float = Field(gt=0, le=1)
    react_steps: int = Field(ge=1)
    reasoning_temperature: float = Field(ge=0)


class ExampleChoice(Settings):
    train: Path | None = None
    shots: int | None = Field(default=None, ge=0)
    examples: Literal["random", "nearest"] | None = None
    reasoning: Path | None = None
    no_reasoning: bool | None = None


class MedcorrSpec(ModelChoice, ExampleChoice, ReflexChoice, SearchChoice):
    method: Method
    notes: Path | None = None
    sample: int | None = Field(default=None, ge=1)
    skip: int = Field(default=0, ge=0)
    ids: str | None = None
    seed: int = 42
    tag: str | None = None
    output: Path | None = None
    concurrency: int = Field(default=8, ge=1)
    allow_remote: bool = False

    def select(self, available: NoteSet) -> list[Note]:
        """In the file's order. A larger sample holds every smaller one of the same seed."""
        ids = [note.note_id for note in available.notes]
        if self.ids is None:
            rest = ids[self.skip :]
            chosen = shuffled(rest, self.seed)[: self.sample] if self.sample else rest
            if not chosen:
                raise GreenwhiteError(f"{available.path} has {len(ids)} notes; --skip leaves none.")
        elif self.sample or self.skip:
            raise GreenwhiteError("--ids names the notes, so it cannot go with --sample or --skip.")
        else:
            chosen, known = _read_ids(self.ids), set(ids)
            if absent := [note_id for note_id in chosen if note_id not in known]:
                nor_file = ", and no file has that name" * (absent == [self.ids])
                raise GreenwhiteError(f"{available.path} has no note {listing(absent)}{nor_file}.")
        wanted = set(chosen)
        return [note for note in available.notes if note.note_id in wanted]


def _read_ids(given: str) -> list[str]:
    """Ids between commas, or a file that lists them or has a Text ID column."""
    entry = r"[^,;\t\n]+"
    # os.path takes a list that is too long to be a file's name, where pathlib raises.
    if os.path.exists(given):  # noqa: PTH110
        cells = [cell for _, cell in listed_ids(Path(given), "text_id", entry)]
    else:
        cells = re.findall(entry, given)
    ids = [_unwrapped(cell) for cell in cells]
    if not any(ids):
        raise GreenwhiteError("--ids names no note.")
    return list(filter(None, ids))


def _unwrapped(cell: str) -> str:
    """Without the quotes and brackets of a list printed by Python or written as JSON."""
    cell = cell.strip()
    return "" if cell in ("[", "]") else re.sub(r"""^\[?["']|["']\]?$""", "", cell)
