"""Builds a corpus, or brings it up to date with the sources named.

A source is read twice. The first reading checks every record and takes a digest, before anything
is changed; the second stores. Batches are stored whole and in order, so the number of a source's
rows in the table is the place to resume from.
"""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from greenwhite.corpus import models
from greenwhite.corpus.manifest import Manifest, SourceEntry
from greenwhite.corpus.reading import Chunk, Source, read_chunks
from greenwhite.corpus.recipes import ORIGIN, load_corpus_config, model_name
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress, silent
from greenwhite.files.settings import overridden
from greenwhite.files.writing import exclusively

if TYPE_CHECKING:
    from greenwhite.corpus.store import Store

# Chunks between commits: an embedder is slow, and a killed build loses the batch in hand.
EMBEDDED_BATCH = 512
TEXT_BATCH = 20_000

Outcome = Literal["added", "resumed", "replaced", "unchanged"]


class SourceReport(BaseModel):
    name: str
    chunks: int
    outcome: Outcome


class BuildReport(BaseModel):
    chunks: int
    embedder: str | None
    dimensions: int | None
    sources: list[SourceReport]
    warnings: list[str]


def build_corpus(
    folder: Path,
    sources: Sequence[str | Path],
    *,
    remove: Sequence[str] = (),
    progress: Progress = silent,
    **overrides: Any,
) -> BuildReport:
    """Each source is a path or a hub name, with NAME= before it if you like.

    `overrides` are the keys under `build` in configs/corpus.yaml; `embedder="none"` needs no torch.
    """
    from greenwhite.corpus.store import Store

    given = [Source.parse(source) for source in sources]
    with exclusively(folder / ".lock", f"Another build is writing to {folder}."):
        manifest = _manifest(folder, overrides)
        warnings: list[str] = []
        surveyed = {s.name: _survey(s, manifest, warnings, progress) for s in given}
        _check_names(manifest, given, surveyed, remove)
        outcomes = {name: _outcome(manifest, name, entry) for name, entry in surveyed.items()}
        pending = [source for source in given if outcomes[source.name] != "unchanged"]
        if pending or remove or not manifest.finished:
            embedder = _embedder(manifest) if pending and manifest.embedder else None
            manifest.finished = None
            manifest.save(folder)
            store = Store(folder, manifest)
            for name in {*remove, *(s.name for s in pending if outcomes[s.name] == "replaced")}:
                manifest.sources[name].stored = False
                manifest.save(folder)
                store.delete(name)
                del manifest.sources[name]
            manifest.sources |= {source.name: surveyed[source.name] for source in pending}
            manifest.save(folder)
            for source in pending:
                _fill(store, source, manifest, embedder, progress)
                manifest.sources[source.name].stored = True
                manifest.save(folder)
            progress("Indexing", 0, 1)
            started = time.time()
            manifest.finished, manifest.last_indexed_at = store.index(), started
            manifest.save(folder)
    return BuildReport(
        chunks=manifest.chunks,
        embedder=manifest.embedder,
        dimensions=manifest.settings.dimensions,
        sources=[
            SourceReport(name=name, chunks=entry.chunks, outcome=outcomes.get(name, "unchanged"))
            for name, entry in manifest.sources.items()
        ],
        warnings=warnings,
    )


def _manifest(folder: Path, overrides: dict[str, Any]) -> Manifest:
    manifest = Manifest.load(folder)
    if manifest is None and any(folder.glob("*.lance")):
        raise GreenwhiteError(f"{folder} holds tables but no corpus.json. Use another folder.")
    if manifest is None or not manifest.sources:
        return Manifest(settings=overridden(load_corpus_config().build, overrides, ORIGIN))
    for name, built in manifest.settings:
        asked = overrides.get(name)
        if asked is not None and (model_name(asked) if name == "embedder" else asked) != built:
            raise GreenwhiteError(
                f"The corpus in {folder} was built with {name} {built}, not {asked}. "
                "Leave that flag out, or build in another folder with --corpus."
            )
    return manifest


def _embedder(manifest: Manifest) -> models.Embedder:
    if manifest.signature:
        return manifest.load_embedder()
    embedder = models.load_embedder(manifest.embedder)
    manifest.signature = models.signature(embedder).tolist()
    full = len(manifest.signature[0])
    recipe = load_corpus_config().recipe(embedder.name)
    dimensions = manifest.settings.dimensions or recipe.dimensions or full
    if dimensions > full:
        raise GreenwhiteError(f"{embedder.name} has {full} dimensions, not {dimensions}.")
    manifest.settings = overridden(manifest.settings, {"dimensions": dimensions}, ORIGIN)
    return embedder


def _check_names(
    manifest: Manifest, given: list[Source], surveyed: dict[str, SourceEntry], remove: Sequence[str]
) -> None:
    held = manifest.sources
    for name, times in Counter([*(source.name for source in given), *set(remove)]).items():
        if times > 1:
            raise GreenwhiteError(f"'{name}' is named twice. Tell sources apart with NAME=PATH.")
        if name in remove and name not in held:
            raise GreenwhiteError(f"Cannot remove '{name}'. The sources are {list(held)}.")
    for source in given:
        old, new = held.get(source.name), surveyed[source.name]
        if old and not source.named and old.location != new.location and old.digest != new.digest:
            raise GreenwhiteError(
                f"The source '{source.name}' came from {old.location}. To replace it, give "
                f"{source.name}={new.location}; to keep both, put another name before the =."
            )
    for name, entry in held.items():
        if not entry.stored and name not in surveyed and name not in remove:
            raise GreenwhiteError(
                f"The source '{name}' is unfinished. Give {name}={entry.location} too, "
                f"or drop it with --remove {name}."
            )
    if not (held.keys() - remove or given):
        raise GreenwhiteError("A corpus needs a source. Name a file, a folder or a hub dataset.")


def _outcome(manifest: Manifest, name: str, new: SourceEntry) -> Outcome:
    if not (old := manifest.sources.get(name)):
        return "added"
    if old.digest != new.digest:
        return "replaced"
    return "unchanged" if old.stored else "resumed"


def _survey(
    source: Source, manifest: Manifest, warnings: list[str], progress: Progress
) -> SourceEntry:
    publishers, omitted, first = Counter[str](), Counter[str](), dict[str, str]()

    def left_out(what: str, place: str) -> None:
        omitted[what] += 1
        first.setdefault(what, place)

    digest = hashlib.sha256()
    for count, chunk in enumerate(read_chunks(source, manifest.settings, left_out), 1):
        digest.update(json.dumps(chunk).encode())
        publishers[chunk.source] += 1
        if count % 1000 == 0:
            progress(f"Checking {source.name}, of a size not yet known", count, count)
    notes = [f"Left out {what}: {n:,}, the first at {first[what]}." for what, n in omitted.items()]
    if not publishers:
        raise GreenwhiteError(" ".join([f"{source.location} holds no text to index.", *notes]))
    warnings += notes
    return SourceEntry(
        location=str(source.location), digest=digest.hexdigest(), publishers=publishers
    )


def _fill(
    store: "Store",
    source: Source,
    manifest: Manifest,
    embedder: models.Embedder | None,
    progress: Progress,
) -> None:
    from greenwhite.corpus.store import passage

    entry, digest = manifest.sources[source.name], hashlib.sha256()

    def reread() -> Iterator[Chunk]:
        for chunk in read_chunks(source, manifest.settings, lambda _what, _place: None):
            digest.update(json.dumps(chunk).encode())
            yield chunk

    done = resumed_at = store.count(source.name)
    chunks = islice(reread(), done, None)
    progress(f"Storing {source.name}", 0, entry.chunks - resumed_at)
    while batch := list(islice(chunks, EMBEDDED_BATCH if embedder else TEXT_BATCH)):
        passages = [passage(chunk, manifest.settings.titles) for chunk in batch]
        store.append(source.name, batch, embedder.embed_documents(passages) if embedder else None)
        done += len(batch)
        progress(f"Storing {source.name}", done - resumed_at, entry.chunks - resumed_at)
    if digest.hexdigest() != entry.digest:
        store.delete(source.name)
        raise GreenwhiteError(f"{source.location} changed while it was read. Repeat the command.")
