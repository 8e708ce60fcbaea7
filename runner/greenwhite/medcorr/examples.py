"""Chooses few-shot examples. Many notes exist with and without their error, and such a twin
would give the answer away, so none is ever shown."""

import hashlib
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from greenwhite.corpus import Embedder
from greenwhite.corpus.models import signature
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress
from greenwhite.files.writing import drafting
from greenwhite.medcorr.answer import Answer
from greenwhite.warehouse.medcorr import Note, NoteSet

_PHRASE_WORDS = 4


class Example(NamedTuple):
    note: Note
    answer: Answer


def examples_in(train: NoteSet, explanations: Mapping[str, str]) -> list[Example]:
    if not train.keys:
        raise GreenwhiteError(f"{train.path} has no labels, so it cannot supply examples.")
    return [
        Example(note, Answer.from_key(train.keys[note.note_id], explanations.get(note.note_id, "")))
        for note in train.notes
    ]


def digest(examples: Iterable[Example]) -> str:
    texts = (one.note.model_dump_json() + one.answer.model_dump_json() for one in examples)
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


class Neighbours:
    def __init__(
        self, embedder: Embedder, train: Sequence[Note], cache: Path, progress: Progress
    ) -> None:
        self._embedder = embedder
        texts = [_text(note) for note in train]
        weights = signature(embedder).round(3).tobytes()
        path = cache / f"{hashlib.sha256(weights + repr(texts).encode()).hexdigest()[:24]}.npy"
        if not path.exists():
            batches = []
            for start in range(0, len(texts), _BATCH):
                progress("embedding the examples", start, len(texts))
                batches.append(embedder.embed_documents(texts[start : start + _BATCH]))
            with drafting(path) as stream:
                np.save(stream, np.concatenate(batches))
        self._vectors = np.load(path)

    def ranked(self, note: Note) -> list[int]:
        """Places in the training set, nearest first."""
        cosines = self._vectors @ self._embedder.embed_documents([_text(note)])[0]
        return [int(place) for place in np.argsort(-cosines, kind="stable")]


def _text(note: Note) -> str:
    return " ".join(note.sentences)


class ExamplePicker:
    """A note's examples depend on that note and the seed alone, not on which others are run."""

    def __init__(
        self,
        examples: Sequence[Example],
        shots: int,
        twin_overlap: float,
        seed: int,
        neighbours: Neighbours | None,
    ) -> None:
        self._examples = examples
        self._shots, self._twin_overlap, self._seed = shots, twin_overlap, seed
        self._neighbours = neighbours

    def pick(self, note: Note) -> list[Example]:
        if self._neighbours:
            nearest_first = (self._examples[place] for place in self._neighbours.ranked(note))
            return self._first(nearest_first, self._shots, note, "notes")
        dice = random.Random(f"{self._seed}:{note.note_id}")
        shuffled = dice.sample(self._examples, len(self._examples))
        wrong = self._shots // 2 + (self._shots % 2 and dice.random() < 0.5)
        with_error = (one for one in shuffled if one.answer.is_error)
        without = (one for one in shuffled if not one.answer.is_error)
        chosen = self._first(with_error, wrong, note, "notes with an error")
        chosen += self._first(without, self._shots - wrong, note, "notes without an error")
        dice.shuffle(chosen)
        return chosen

    def _first(self, among: Iterable[Example], count: int, note: Note, kind: str) -> list[Example]:
        own = phrases_of(note)

        def is_unrelated(example: Example) -> bool:
            other = phrases_of(example.note)
            return len(own & other) < self._twin_overlap * min(len(own), len(other))

        found = list(islice(filter(is_unrelated, among), count))
        if len(found) < count:
            raise GreenwhiteError(
                f"{note.note_id} needs {count} {kind} as examples, but the training set has "
                f"{len(found)} that are not its twins. Lower --shots, or use a larger set."
            )
        return found


def phrases_of(note: Note) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W_]+", " ".join(note.sentences).casefold())
    starts = range(max(len(words) - _PHRASE_WORDS, 0) + 1)
    return {tuple(words[start : start + _PHRASE_WORDS]) for start in starts}


_BATCH = 32
