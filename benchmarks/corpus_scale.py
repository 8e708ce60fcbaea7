"""Measures candidate search on a million synthetic chunks: python benchmarks/corpus_scale.py DIR

The corpus is written to DIR by the product's store, or reused if it is there. Recall is against
the exact neighbours, which NumPy finds from the same seeded vectors. No model is involved.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from greenwhite.corpus.manifest import Manifest, SourceEntry
from greenwhite.corpus.models import Vectors, unit
from greenwhite.corpus.reading import Chunk
from greenwhite.corpus.recipes import ORIGIN, load_corpus_config
from greenwhite.corpus.store import Scope, Store
from greenwhite.files.settings import overridden

# A large source, one just too large for exact search, and a small one.
SHARES = {"large": 0.8, "medium": 0.1, "borderline": 0.06, "small": 0.04}
BATCH, TOP, WORDS_A_CHUNK = 20_000, 50, 130
TARGET_MS, TARGET_RECALL = 100, 0.9


class Synthetic:
    """Chunks scatter around 20,000 topics, and those around 50 fields, so that clusters overlap."""

    def __init__(self, dimensions: int) -> None:
        random = np.random.default_rng(0)
        # Real embeddings vary much more along some directions than along others.
        self.spectrum = (np.arange(dimensions, dtype=np.float32) + 10) ** -0.5
        fields = self.scatter(random, 50)
        self.topics = 0.7 * fields[random.integers(50, size=20_000)] + self.scatter(random, 20_000)
        self.vocabulary = np.array([f"w{rank}" for rank in range(100_000)], dtype=object)

    def scatter(self, random: np.random.Generator, count: int) -> Vectors:
        return unit(random.standard_normal((count, len(self.spectrum)), np.float32) * self.spectrum)

    def vectors(self, random: np.random.Generator, count: int) -> Vectors:
        topics = self.topics[random.integers(len(self.topics), size=count)]
        return unit(topics + self.scatter(random, count))

    def texts(self, random: np.random.Generator, count: int, words: int) -> list[str]:
        ranks = len(self.vocabulary) ** random.random((count, words))  # Zipf's law
        return [" ".join(row) for row in self.vocabulary[ranks.astype(int) - 1].tolist()]

    def batches(self, sizes: dict[str, int]) -> Iterator[tuple[str, range, Vectors]]:
        random, start = np.random.default_rng(1), 0
        for name, size in sizes.items():
            for first in range(start, start + size, BATCH):
                ids = range(first, min(first + BATCH, start + size))
                yield name, ids, self.vectors(random, len(ids))
            start += size


def build(folder: Path, chunks: int, dimensions: int) -> Manifest:
    sizes = {name: round(share * chunks) for name, share in SHARES.items()}
    choices = {"embedder": "synthetic", "dimensions": dimensions}
    settings = overridden(load_corpus_config().build, choices, ORIGIN)
    manifest = Manifest(settings=settings, signature=[[0.0] * dimensions])
    store, data, random = Store(folder, manifest), Synthetic(dimensions), np.random.default_rng(2)
    for name, ids, vectors in data.batches(sizes):
        texts = zip(ids, data.texts(random, len(ids), WORDS_A_CHUNK), strict=True)
        store.append(name, [Chunk(name, "", str(i), "0", text) for i, text in texts], vectors)
        print(f"\rStored {ids.stop:,}", end="", file=sys.stderr)
    for name, size in sizes.items():
        manifest.sources[name] = SourceEntry(location="", digest="", publishers={name: size})
    started = time.perf_counter()
    manifest.finished = store.index()
    print(f"\nIndexed in {time.perf_counter() - started:.0f} s", file=sys.stderr)
    manifest.save(folder)
    return manifest


def timed(search: Callable, queries: list, scope: Scope | None) -> tuple[list, np.ndarray]:
    results, times = [], []
    for query in queries:
        started = time.perf_counter()
        results.append({int(found.chunk.doc_id) for found in search(query, TOP, scope)})
        times.append(1000 * (time.perf_counter() - started))
    return results, np.percentile(times, [50, 95])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--chunks", type=int, default=1_000_000)
    parser.add_argument("--dimensions", type=int, default=256)
    parser.add_argument("--queries", type=int, default=100)
    args = parser.parse_args()
    manifest = Manifest.load(args.folder) or build(args.folder, args.chunks, args.dimensions)
    if manifest.embedder != "synthetic":
        sys.exit(f"{args.folder} holds a real corpus. Name a new folder.")
    sizes = {name: entry.chunks for name, entry in manifest.sources.items()}
    data, random = Synthetic(manifest.settings.dimensions), np.random.default_rng(3)
    queries, words = data.vectors(random, args.queries), data.texts(random, args.queries, 8)
    cosines = np.hstack([queries @ vectors.T for _, _, vectors in data.batches(sizes)])
    origins = np.repeat(np.arange(len(sizes)), list(sizes.values()))

    store, met = Store(args.folder, manifest), True
    # Other queries bring the indexes into memory, as the first searches of a run do.
    timed(store.nearest, list(data.vectors(random, 100)), None)
    timed(store.matching, data.texts(random, 100, 8), None)
    print(f"{manifest.chunks:,} chunks, {manifest.settings.dimensions} dimensions")
    print(f"{'source':<22} recall@{TOP}  semantic ms (median, p95)  full-text ms  load")
    for number, name in [(None, "all"), *enumerate(sizes)]:
        scope = None if number is None else Scope("origin", name, sizes[name])
        ids = np.arange(len(origins)) if number is None else np.flatnonzero(origins == number)
        exact = [set(ids[np.argpartition(-row[ids], TOP)[:TOP]].tolist()) for row in cosines]
        found, semantic = timed(store.nearest, list(queries), scope)
        _, fulltext = timed(store.matching, words, scope)
        recall = np.mean([len(a & b) / TOP for a, b in zip(found, exact, strict=True)])
        met &= bool(recall >= TARGET_RECALL and max(semantic[0], fulltext[0]) < TARGET_MS)
        print(
            f"{name:<12} {len(ids):>9,} {recall:9.3f} {semantic[0]:18.0f}, {semantic[1]:<6.0f}"
            f"{fulltext[0]:8.0f}, {fulltext[1]:<5.0f} {os.getloadavg()[0]:.1f}"
        )
    if not met:
        sys.exit(f"Missed the target: a median under {TARGET_MS} ms at recall {TARGET_RECALL}.")


if __name__ == "__main__":
    main()
