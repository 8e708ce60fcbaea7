"""Ranks the training notes by their likeness to a note. Their vectors are kept for later runs."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from greenwhite.corpus import Embedder
from greenwhite.corpus.models import signature
from greenwhite.files.progress import Progress
from greenwhite.files.writing import drafting
from greenwhite.warehouse.medcorr import Note

_BATCH = 32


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
