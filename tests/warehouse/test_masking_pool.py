import json
import multiprocessing
import subprocess
import sys

import pyarrow as pa
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.warehouse.masking import (
    MaskerSpec,
    WorkerPool,
    group_masker,
    mask_batch,
    worker_count,
)

GIB = 1 << 30
TITLES = [["I10", "Essential (primary) hypertension", True], ["J189", "Pneumonia", True]]
SPEC = MaskerSpec("labels", json.dumps(TITLES), None)
ROWS = [
    ("HTN and pneumonia", "I10", "___ and pneumonia"),
    ("120/80", "I10", "120/80"),
    ("HTN and pneumonia", "J189", "HTN and ___"),
    ("", "J189", ""),
    ("Café: pneumonia, HTN", "I10 J189", "Café: ___, ___"),
    ("HTN and pneumonia", "I10", "___ and pneumonia"),
    ("Known HTN.", "I10", "Known ___."),
]


def masked(mask, rows):
    texts, codes = (pa.chunked_array([[row[at] for row in rows]], pa.string()) for at in (0, 1))
    return mask_batch(mask, texts, codes).to_pylist()


@pytest.fixture
def start_pool():
    """Gives a pool and its processes."""
    others = set(multiprocessing.active_children())

    def started():
        return set(multiprocessing.active_children()) - others

    yield lambda spec, size: (WorkerPool(spec, size), started())
    for process in started():
        process.kill()


@pytest.mark.gate
def test_each_row_is_masked_by_its_own_codes_with_or_without_workers(start_pool):
    pool, processes = start_pool(SPEC, 2)
    assert len(processes) == 2
    for mask in (group_masker(SPEC), pool.mask):
        assert masked(mask, ROWS) == [row[2] for row in ROWS]
        assert masked(mask, ROWS[1:2]) == ["120/80"]
        # Texts without codes, as under blind masking, are dealt out one by one.
        texts = [f"text {number}" for number in range(20)]
        assert mask([("", texts), ("I10", ["HTN"])]) == [*texts, "___"]


def test_a_worker_that_fails_or_dies_fails_the_batch(start_pool):
    pool, (process,) = start_pool(SPEC, 1)
    with pytest.raises(KeyError, match="K359"):
        pool.mask([("K359", ["appendicitis"])])
    process.kill()
    with pytest.raises(GreenwhiteError, match="ended unexpectedly"):
        pool.mask([("I10", ["HTN"])])


def test_a_worker_that_cannot_read_the_names_fails_the_batch(start_pool, tmp_path):
    pool, _ = start_pool(SPEC._replace(names=tmp_path / "gone.csv"), 1)
    with pytest.raises(GreenwhiteError, match=r"gone\.csv"):
        pool.mask([("I10", ["HTN"])])


def test_workers_end_when_their_parent_is_killed():
    script = (
        "from greenwhite.warehouse.masking import MaskerSpec, WorkerPool;"
        f"pool = WorkerPool({SPEC!r}, 1); print(*pool.mask([('I10', ['HTN'])]), flush=True);"
        "input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as parent:
        assert parent.stdout.readline() == "___\n"
        parent.kill()
        # A worker shares its parent's output, which ends only when both have.
        assert parent.communicate(timeout=60)[0] == ""


@pytest.mark.parametrize(
    ("admissions", "cores", "memory", "workers"),
    [
        (275, 1, 16 * GIB, 0),
        (275, 8, 16 * GIB, 1),
        (1_200, 8, 16 * GIB, 2),
        (120_000, 2, 16 * GIB, 2),
        (120_000, 64, 256 * GIB, 5),
        (120_000, 8, 4 * GIB, 1),
    ],
)
def test_workers_are_limited_by_work_cores_and_memory(admissions, cores, memory, workers):
    assert worker_count(admissions, cores, memory) == workers
