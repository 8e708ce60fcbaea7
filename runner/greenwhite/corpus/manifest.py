"""corpus.json: what a corpus holds, how it was built, and whether the build finished."""

import hashlib
import json
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from greenwhite.corpus import models
from greenwhite.corpus.recipes import NO_EMBEDDER, BuildSettings
from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import describe_problems
from greenwhite.files.text import read_text
from greenwhite.files.writing import replacing

MANIFEST = "corpus.json"
_SAME_MODEL = 0.999  # leaves room for another device's arithmetic


class SourceEntry(BaseModel):
    location: str
    digest: str
    publishers: dict[str, int]  # chunks, by the source that their hits show
    stored: bool = False

    @property
    def chunks(self) -> int:
        return sum(self.publishers.values())


class Finished(BaseModel):
    table_version: int
    # Training is random, so two approximate indexes of the same chunks can differ in their hits.
    vector_index: str | None


class Manifest(BaseModel):
    format_version: Literal[1] = 1
    settings: BuildSettings
    sources: dict[str, SourceEntry] = {}
    finished: Finished | None = None
    last_indexed_at: float | None = None
    signature: list[list[float]] = []

    @classmethod
    def load(cls, folder: Path) -> Self | None:
        path = folder / MANIFEST
        try:
            return cls.model_validate_json(read_text(path)) if path.exists() else None
        except ValidationError as error:
            raise GreenwhiteError(
                f"{path} is damaged or of another version: {describe_problems(error)}."
            ) from None

    def save(self, folder: Path) -> None:
        path = folder / MANIFEST
        # It holds no text, and a lab that shares a corpus must still be able to read it.
        mode = path.stat().st_mode if path.exists() else None
        with replacing(path) as stream:
            stream.write(self.model_dump_json(indent=1))
        if mode is not None:
            path.chmod(mode)

    @property
    def embedder(self) -> str | None:
        return None if self.settings.embedder == NO_EMBEDDER else self.settings.embedder

    @property
    def full_dimensions(self) -> int | None:
        return len(self.signature[0]) if self.signature else None

    @property
    def chunks(self) -> int:
        return sum(entry.chunks for entry in self.sources.values())

    def fingerprint(self) -> str:
        digests = sorted((name, entry.digest) for name, entry in self.sources.items())
        return hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:16]

    def load_embedder(self) -> models.Embedder:
        """The model that made the stored vectors, and no other."""
        import numpy as np

        embedder = models.load_embedder(self.settings.embedder)
        now, then = models.signature(embedder), np.array(self.signature)
        if now.shape != then.shape or (now * then).sum(axis=1).min() < _SAME_MODEL:
            raise GreenwhiteError(
                f"{embedder.name} no longer gives the vectors that this corpus was built with. "
                "Restore the model and its entry in configs/corpus.yaml, or build a new corpus."
            )
        return embedder
