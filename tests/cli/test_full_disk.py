"""A full disk is one sentence. A limit on the size of files stands in for it."""

import errno
import resource
from pathlib import Path

import duckdb
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.files import bundle
from invented import greenwhite, start_greenwhite
from tiny_mimic import TinyMimic

SENTENCE = "Error: Out of disk space ("


def last_words(*arguments, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start_greenwhite(*arguments, preexec_fn=limit) as process:
        lines = process.communicate()[1].splitlines()
    assert process.returncode == 1
    return [line for line in lines if not line.startswith(("Building", "Tables", "Notes", "dbt p"))]


def test_a_corpus_that_does_not_fit_is_finished_once_there_is_room():
    (line,) = last_words("corpus", "build", "--sample", room=4000)
    assert line.startswith(SENTENCE)
    assert greenwhite("corpus", "build", "--sample", "--json").json["chunks"] == 25


def test_the_sample_still_needs_no_model_after_a_build_that_stored_nothing(monkeypatch):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("greenwhite.corpus.store.Store", full)
        greenwhite("corpus", "build", "--sample", code=1)
    assert greenwhite("corpus", "build", "--sample", "--json").json["embedder"] is None


def test_init_leaves_no_half_file_for_the_next_one_to_keep():
    (line,) = last_words("init", room=100)
    assert line.startswith(SENTENCE)
    greenwhite("init")
    assert 100 not in {path.stat().st_size for path in Path().rglob("*.*")}


@pytest.mark.slow
@pytest.mark.parametrize("room", [100_000, 4_000_000], ids=["for dbt", "for DuckDB"])
def test_a_warehouse_that_does_not_fit_leaves_the_last_one(room):
    mimic = TinyMimic()
    mimic.admit(1, "Chief Complaint:\nbelly pain")
    workspace = mimic.build(Path.cwd())
    good = workspace.database.read_bytes()
    (line,) = last_words("build", "--rebuild", "--workspace", workspace.root, room=room)
    assert line.startswith(SENTENCE)
    assert (workspace.database.read_bytes(), workspace.draft.exists()) == (good, False)


def fail_with(monkeypatch, error, cause=None):
    def fail(_folder):
        raise error from cause

    monkeypatch.setattr(bundle, "write_scaffold", fail)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (duckdb.IOException('Could not write file "x.wal": No space left on device'), None),
        (duckdb.OutOfMemoryException("This limit was set by the 'max_temp_directory_size'"), None),
        (RuntimeError("lance error: LanceError(IO): No space left on device (os error 28)"), None),
        (OSError("Error writing bytes to file. Detail: [errno 27] File too large"), None),
        (GreenwhiteError("The corpus is damaged."), ValueError("No space left on device")),
        (ExceptionGroup("workers", [KeyError(), OSError(28, "Plus d'espace")]), None),
    ],
)
def test_each_library_s_words_for_it_become_the_same_sentence(monkeypatch, error, cause):
    fail_with(monkeypatch, error, cause)
    (line,) = greenwhite("init", code=1).err.splitlines()
    assert line.startswith(SENTENCE)


def test_a_model_server_s_full_disk_is_not_blamed_on_the_user(monkeypatch):
    fail_with(monkeypatch, GreenwhiteError("The server said: No space left on device"))
    assert "The server said" in greenwhite("init", code=1).err


def test_any_other_fault_keeps_its_traceback(monkeypatch):
    fail_with(monkeypatch, RuntimeError("a bug"))
    with pytest.raises(RuntimeError):
        greenwhite("init")
