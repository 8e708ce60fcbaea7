"""Searches a finished corpus: candidates by words, meaning or both, and then a reranking."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict

from greenwhite.corpus import models
from greenwhite.corpus.manifest import Manifest
from greenwhite.corpus.reading import tidied
from greenwhite.corpus.recipes import SearchSettings, model_name
from greenwhite.errors import GreenwhiteError

if TYPE_CHECKING:
    from greenwhite.corpus.store import Candidate, Scope

# About what a 512-token model reads. It also bounds the time that a runaway query can take.
_QUERY_CHARACTERS = 2_000
_RANK_OFFSET = 60  # the usual constant of reciprocal rank fusion


class Hit(BaseModel):
    model_config = ConfigDict(frozen=True)

    source: str
    title: str
    doc_id: str
    paragraph_id: str
    text: str
    score: float


class Corpus:
    def __init__(self, folder: Path, manifest: Manifest, settings: SearchSettings) -> None:
        from greenwhite.corpus.store import Store

        self.settings = settings = _resolved(settings, manifest)
        self._manifest = manifest
        self._scope = None if settings.source is None else _scope(settings.source, manifest)
        self._store = Store(folder, manifest)
        embeds = settings.mode != "fulltext" or settings.rerank == "cosine"
        self._embedder = manifest.load_embedder() if embeds else None
        crosses = settings.rerank == "cross-encoder"
        self._reranker = models.Reranker(settings.reranker) if crosses else None

    def search(self, query: str) -> list[Hit]:
        """The best passages first. Any text is a valid query, and threads may share a corpus."""
        import numpy as np

        from greenwhite.corpus.store import best_first

        query = tidied(query)[:_QUERY_CHARACTERS]
        if not any(character.isalnum() for character in query):
            return []
        settings = self.settings
        vector = self._embedder.embed_query(query) if self._embedder else None
        wanted = settings.candidates, self._scope, settings.rerank == "cosine"
        rankings = []
        if settings.mode != "semantic":
            rankings.append(self._store.matching(query, *wanted))
        if settings.mode != "fulltext" and vector is not None:
            rankings.append(self._store.nearest(vector, *wanted))
        found = best_first(_fused(rankings))[: settings.candidates]
        if found and self._reranker:
            scores = self._reranker.score(query, [candidate.passage for candidate in found])
            found = [c._replace(score=score) for c, score in zip(found, scores, strict=True)]
        elif settings.rerank == "cosine" and vector is not None:
            found = [c._replace(score=float(vector @ np.asarray(c.vector))) for c in found]
        return [Hit(**c.chunk._asdict(), score=c.score) for c in best_first(found)[: settings.keep]]

    def identity(self) -> dict[str, Any]:
        """Everything that decides the hits, and nothing that changes when the folder moves."""
        manifest, finished = self._manifest, self._manifest.finished
        return self.settings.model_dump() | {
            "reranker": self.settings.reranker if self._reranker else None,
            "embedder": manifest.embedder,
            "dimensions": manifest.settings.dimensions,
            "titles": manifest.settings.titles,
            "chunks": manifest.chunks,
            "fingerprint": manifest.fingerprint(),
            "vector_index": finished.vector_index if finished else None,
        }


def open_corpus(folder: Path, settings: SearchSettings) -> Corpus:
    manifest = Manifest.load(folder)
    if manifest is None:
        raise GreenwhiteError(
            f"There is no corpus in {folder}. Make one with `greenwhite corpus build SOURCE`, "
            "or try `greenwhite corpus build --sample`."
        )
    if not manifest.finished:
        raise GreenwhiteError(
            f"The corpus in {folder} is unfinished. Repeat `greenwhite corpus build` to resume."
        )
    return Corpus(folder, manifest, settings)


def _resolved(settings: SearchSettings, manifest: Manifest) -> SearchSettings:
    built_with = manifest.settings.embedder
    if settings.embedder and model_name(settings.embedder) != built_with:
        raise GreenwhiteError(
            f"The corpus was built with the embedder {built_with}, and cannot be searched with "
            f"{settings.embedder}. Leave --embedder out, or build another corpus."
        )
    if settings.keep > settings.candidates:
        raise GreenwhiteError(
            f"Cannot keep {settings.keep} of {settings.candidates} candidates. "
            "Lower --keep or raise --candidates."
        )
    mode, rerank = settings.mode, settings.rerank
    if mode == "auto":
        mode = "hybrid" if manifest.embedder else "fulltext"
    if rerank == "auto":
        rerank = "none" if mode == "fulltext" else "cross-encoder"
    if not manifest.embedder and (mode != "fulltext" or rerank == "cosine"):
        asked = "Cosine reranking" if mode == "fulltext" else f"A {mode} search"
        raise GreenwhiteError(f"{asked} needs a corpus that was built with an embedder.")
    return settings.model_copy(update={"mode": mode, "rerank": rerank})


def _scope(name: str, manifest: Manifest) -> "Scope":
    """A source as it was named in the build, or else a publisher within sources."""
    from greenwhite.corpus.store import Scope

    entries = manifest.sources
    if name in entries:
        return Scope("origin", name, entries[name].chunks)
    if chunks := sum(entry.publishers.get(name, 0) for entry in entries.values()):
        return Scope("source", name, chunks)
    publishers = sorted({p for entry in entries.values() for p in entry.publishers} - set(entries))
    known = ", ".join(f"'{source}'" for source in [*entries, *publishers[:30]])
    raise GreenwhiteError(f"The corpus has no source '{name}'. It has {known}.")


def _fused(rankings: "list[list[Candidate]]") -> "list[Candidate]":
    """By rank, since BM25 and cosine share no scale. One ranking keeps its own scores."""
    if len(rankings) == 1:
        return rankings[0]
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, candidate in enumerate(ranking, 1):
            scores[candidate.row] += 1 / (_RANK_OFFSET + rank)
    by_row = {candidate.row: candidate for ranking in rankings for candidate in ranking}
    return [by_row[row]._replace(score=score) for row, score in scores.items()]
