"""Masks the batches of rows that DuckDB hands over, on every core if there is much to mask."""

import gc
import json
import multiprocessing
import os
import re
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain, groupby
from multiprocessing import get_context
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.terminology import AdmissionMasker, BlindMasker, LabelMasker, load_terminology
from greenwhite.warehouse.label_keys import labels_to_mask

if TYPE_CHECKING:
    import pyarrow as pa

_LETTER = re.compile(r"[^\W\d_]")
# Their text takes about as long to mask as a worker takes to start.
_ADMISSIONS_PER_WORKER = 500
_GIB = 1 << 30
_BUILD_MEMORY = 8 * _GIB
_DUCKDB_AND_DBT_MEMORY = 5 * _GIB
_WORKER_MEMORY = 600 << 20

_started: list[ProcessPoolExecutor] = []


Group = tuple[str, Sequence[str]]  # an admission's codes, with spaces between them, and its texts
MaskGroups = Callable[[Sequence[Group]], list[str]]


class MaskerSpec(NamedTuple):
    """All that a process needs in order to mask."""

    mode: str
    titles: str  # JSON rows of code, title and whether it is scored
    names: Path | None


def start_first_worker(names: Path | None) -> None:
    """It can read the terminology while dbt is busy with the models that come before masking."""
    if (os.cpu_count() or 1) > 1 and not _started:
        _started.append(_new_worker())
        _started[0].submit(read_terminology, names)


def _new_worker() -> ProcessPoolExecutor:
    # Forking a process that has DuckDB's threads could deadlock.
    return ProcessPoolExecutor(1, get_context("spawn"), start_worker)


def masker_for(spec: MaskerSpec, admissions: int, cores: int) -> MaskGroups:
    workers = worker_count(admissions, cores, _machine_memory())
    return WorkerPool(spec, workers).mask if workers else group_masker(spec)


def worker_count(admissions: int, cores: int, memory: int) -> int:
    """Zero if the calling process should do the masking. A spare core is worth one, to free dbt."""
    spare = min(memory, _BUILD_MEMORY) - _DUCKDB_AND_DBT_MEMORY
    wanted = max(admissions // _ADMISSIONS_PER_WORKER, min(cores - 1, 1))
    return min(wanted, cores, max(1, spare // _WORKER_MEMORY))


def mask_batch(mask: MaskGroups, texts: "pa.ChunkedArray", codes: "pa.ChunkedArray") -> "pa.Array":
    """Masks each distinct text of an admission once."""
    # Imported late, because every worker loads this file and needs neither.
    import numpy as np
    import pyarrow as pa

    texts, codes = (column.combine_chunks().dictionary_encode() for column in (texts, codes))
    written, coded = texts.dictionary.to_pylist(), codes.dictionary.to_pylist()
    text_ids = texts.indices.to_numpy()
    # Most measurements are bare numbers, and every name and code has a letter.
    worded = np.array([_LETTER.search(text) is not None for text in written], bool)[text_ids]
    pair_ids = codes.indices.to_numpy().astype(np.int64) * len(written) + text_ids
    distinct, pair_of_row = np.unique(pair_ids[worded], return_inverse=True)
    pairs = (divmod(pair_id, len(written)) for pair_id in distinct.tolist())
    groups = [
        (coded[codes_id], [written[text_id] for _, text_id in group])
        for codes_id, group in groupby(pairs, itemgetter(0))
    ]
    chosen = text_ids.copy()
    chosen[worded] = len(written) + pair_of_row
    masked = pa.array(mask(groups), texts.dictionary.type)
    return pa.concat_arrays([texts.dictionary, masked]).take(chosen)


class WorkerPool:
    """Processes that end with this one, however it ends. Threads can share one pool."""

    def __init__(self, spec: MaskerSpec, size: int) -> None:
        # An executor each, so that an admission always goes to the worker that has its labels.
        self._workers = [_started.pop() if _started else _new_worker() for _ in range(size)]
        self._preparations = [worker.submit(prepare_worker, spec) for worker in self._workers]

    def mask(self, groups: Sequence[Group]) -> list[str]:
        size = len(self._workers)
        shares: list[list[Group]] = [[] for _ in self._workers]
        owners = []
        for codes, texts in groups:
            # Blind masking is told no codes, so any worker will do.
            for group in [(codes, texts)] if codes else ((codes, [text]) for text in texts):
                owner = hash(codes or group[1][0]) % size
                shares[owner].append(group)
                owners += [owner] * len(group[1])
        try:
            for preparation in self._preparations:
                preparation.result()
            tasks = [
                worker.submit(mask_in_worker, share)
                for worker, share in zip(self._workers, shares, strict=True)
            ]
            results = [iter(task.result()) for task in tasks]
        except BrokenProcessPool as error:
            raise GreenwhiteError(
                "A masking process ended unexpectedly. The machine may have run out of memory."
            ) from error
        return [next(results[owner]) for owner in owners]


def _machine_memory() -> int:
    if not hasattr(os, "sysconf"):  # Windows
        return _BUILD_MEMORY
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def group_masker(spec: MaskerSpec) -> MaskGroups:
    terminology = load_terminology(spec.names)
    known = {
        key: labels_to_mask(key, title, is_scored, terminology)
        for key, title, is_scored in json.loads(spec.titles)
    }
    if spec.mode == "blind":
        blind = BlindMasker(terminology, chain.from_iterable(known.values()))
        return lambda groups: [blind.mask(text) for _, texts in groups for text in texts]

    # Labels are prepared as they are met, so a rare one costs only the worker that meets it.
    by_labels = LabelMasker(terminology)

    @cache
    def admission(codes: str) -> AdmissionMasker:
        return by_labels.for_admission(label for code in codes.split() for label in known[code])

    return lambda groups: [
        masked for codes, texts in groups for masked in admission(codes).mask_all(texts)
    ]


_mask_groups: MaskGroups


def start_worker() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The parent answers Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Masking leaves no cycles, and looking for them among millions of names takes seconds.
    gc.disable()


def read_terminology(names: Path | None) -> None:
    LabelMasker(load_terminology(names))


def prepare_worker(spec: MaskerSpec) -> None:
    global _mask_groups
    _mask_groups = group_masker(spec)


def mask_in_worker(groups: Sequence[Group]) -> list[str]:
    return _mask_groups(groups)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
