"""The LanceDB table: its rows, its indexes and the two candidate searches."""

import math
import time
import uuid
import warnings
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

import lancedb
import pyarrow as pa
from lancedb.expr import col, lit
from lancedb.index import FTS, Bitmap, IvfSq
from lancedb.query import MatchQuery

from greenwhite.corpus.manifest import Finished, Manifest
from greenwhite.corpus.models import Vectors, unit
from greenwhite.corpus.reading import Chunk
from greenwhite.errors import GreenwhiteError
from greenwhite.files.writing import make_folder

# Up to this many chunks, comparing a query with every vector is quick enough.
EXACT_UP_TO = 50_000
_PROBED_SHARE = 0.08
_PROBES_AT_LEAST = 40
_REFINE = 2
_TIES_AT_MOST = 5_000
_TABLE = "chunks"
_TEXT_COLUMNS = ("origin", "source", "title", "doc_id", "paragraph_id", "passage")


class Scope(NamedTuple):
    """The chunks that a search may return."""

    column: str
    value: str
    chunks: int


class Candidate(NamedTuple):
    row: int
    chunk: Chunk
    passage: str
    score: float
    vector: "Vectors | None"


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda found: (-found.score, found.chunk, found.row))


def passage(chunk: Chunk, titles: bool) -> str:
    """What is indexed, embedded and reranked."""
    return f"{chunk.title}\n{chunk.text}" if titles and chunk.title else chunk.text


class Store:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._manifest = manifest
        self._dimensions = manifest.settings.dimensions
        truncated = self._dimensions != manifest.full_dimensions
        self._full_column = "full_vector" if truncated else "vector"
        self._vector_columns = {
            "vector": self._dimensions,
            self._full_column: manifest.full_dimensions,
        }
        try:
            database = lancedb.connect(folder.resolve())
            if manifest.sources:
                self._table = database.open_table(_TABLE)
            else:
                # Left to LanceDB, it would be readable by all.
                make_folder(folder / f"{_TABLE}.lance")
                self._table = database.create_table(_TABLE, schema=self._schema(), mode="overwrite")
            if manifest.finished:
                self._table.checkout(manifest.finished.table_version)
        except (ValueError, RuntimeError) as error:
            raise GreenwhiteError(f"The corpus in {folder} is damaged: {error}") from error

    def _schema(self) -> Any:
        fields = [(name, pa.string()) for name in _TEXT_COLUMNS] + [("text_start", pa.int32())]
        sizes = self._vector_columns.items()
        return pa.schema(fields + [(name, pa.list_(pa.float32(), n)) for name, n in sizes if n])

    def count(self, origin: str) -> int:
        rows = self._table.search().where(col("origin") == lit(origin)).select(["text_start"])
        return sum(len(batch) for batch in rows.limit(None).to_batches())

    def delete(self, origin: str) -> None:
        self._table.delete(col("origin") == lit(origin))

    def append(self, origin: str, chunks: Sequence[Chunk], vectors: "Vectors | None") -> None:
        """All of the chunks or, if the process dies, none."""
        passages = [passage(chunk, self._manifest.settings.titles) for chunk in chunks]
        columns = dict(zip(Chunk._fields, zip(*chunks, strict=True), strict=True))
        starts = [len(p) - len(text) for p, text in zip(passages, columns.pop("text"), strict=True)]
        rows = {"origin": [origin] * len(chunks), "passage": passages, "text_start": starts}
        if vectors is not None:
            for name, size in self._vector_columns.items():
                rows[name] = pa.FixedSizeListArray.from_arrays(
                    unit(vectors[:, :size]).ravel(), size
                )
        self._table.add(pa.table(columns | rows, schema=self._schema()))

    def index(self) -> Finished:
        """Index afresh, so that word statistics and partitions fit the chunks now held."""
        table, chunks = self._table, self._manifest.chunks
        for index in table.list_indices():
            table.drop_index(index.name)
        # The last finished version stays on disk, since a run may be searching it.
        since = self._manifest.last_indexed_at
        age = timedelta(seconds=max(time.time() - since, 0) if since else 0)
        with warnings.catch_warnings():  # of other readers, whom a first build cannot have
            warnings.filterwarnings("ignore", "optimize", UserWarning)
            table.optimize(cleanup_older_than=age, delete_unverified=True)
        # Stop words stay: to medicine, "A", "no" and "not" carry meaning.
        table.create_index("passage", config=FTS(stem=True, remove_stop_words=False))
        for column in ("origin", "source"):
            table.create_index(column, config=Bitmap())
        if not self._dimensions or chunks <= EXACT_UP_TO:
            return Finished(table_version=table.version, vector_index=None)
        config = IvfSq(num_partitions=math.isqrt(chunks), sample_rate=64, max_iterations=20)
        table.create_index("vector", config=config)
        return Finished(table_version=table.version, vector_index=uuid.uuid4().hex[:16])

    def matching(
        self, words: str, limit: int, scope: Scope | None = None, vectors: bool = False
    ) -> list[Candidate]:
        """By BM25. A match query has no operators, so any text is only words."""
        query = self._table.search(MatchQuery(words, "passage"), query_type="fts")
        return self._best(query, "_score", limit, scope, vectors)

    def nearest(
        self, vector: Vectors, limit: int, scope: Scope | None = None, vectors: bool = False
    ) -> list[Candidate]:
        """By the cosine of the indexed dimensions."""
        total = self._manifest.chunks
        within = scope.chunks if scope else total
        query = self._table.search(unit(vector[: self._dimensions]), vector_column_name="vector")
        if within <= EXACT_UP_TO:
            query = query.bypass_vector_index()
        else:
            # A filter thins out every partition, and its source may lie far from the query.
            share = min(1, _PROBED_SHARE * (total / within) ** 2)
            probes = max(_PROBES_AT_LEAST, math.ceil(math.isqrt(total) * share))
            # Beyond those, the search goes on while it has too few: 0 sets no upper limit.
            query = query.minimum_nprobes(probes).maximum_nprobes(0).refine_factor(_REFINE)
        return self._best(query, "_distance", limit, scope, vectors)

    def _best(
        self, query: Any, measure: str, limit: int, scope: Scope | None, vectors: bool
    ) -> list[Candidate]:
        columns = [*_TEXT_COLUMNS, "text_start", measure] + [self._full_column] * vectors
        query = query.select(columns).with_row_id(True)
        if scope:
            query = query.where(col(scope.column) == lit(scope.value), prefilter=True)
        # LanceDB breaks a tie at the cut by chance, so look past the cut until the tie ends.
        asked = limit + 5
        while True:
            rows = query.limit(asked).to_arrow().to_pylist()
            found = best_first([self._candidate(row) for row in rows])
            tied = len(found) == asked and found[-1].score == found[limit - 1].score
            if not tied or asked > limit + _TIES_AT_MOST:
                return found[:limit]
            asked *= 4

    def _candidate(self, row: dict[str, Any]) -> Candidate:
        text = row["passage"][row["text_start"] :]
        chunk = Chunk(row["source"], row["title"], row["doc_id"], row["paragraph_id"], text)
        # The distance is the squared one between unit vectors.
        score = row["_score"] if "_score" in row else 1 - row["_distance"] / 2
        return Candidate(row["_rowid"], chunk, row["passage"], score, row.get(self._full_column))
