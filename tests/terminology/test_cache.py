import subprocess
import sys

import pytest

from greenwhite.terminology.names.cache import CACHE_VARIABLE, cached


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_value_is_derived_once_for_the_same_inputs(folder):
    assert cached("kind", "a", lambda: {"x": (1, 2)}) == {"x": [1, 2]}
    assert cached("kind", "a", lambda: "again") == {"x": [1, 2]}
    assert cached("kind", "b", lambda: "other") == "other"


@pytest.mark.parametrize(
    "damage", [lambda raw: b"", lambda raw: raw[:-3], lambda raw: raw[:9] + b"?" + raw[10:]]
)
def test_a_damaged_file_is_made_again(folder, damage):
    cached("kind", "a", lambda: list(range(99)))
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cached("kind", "a", lambda: "afresh") == "afresh"
    assert cached("kind", "a", lambda: "once more") == "afresh"


def test_a_folder_that_cannot_be_made_stops_nothing(folder):
    folder.write_text("a file in its place")
    assert cached("kind", "a", lambda: 1) == 1
    assert cached("kind", "a", lambda: 2) == 2


def test_old_files_go_and_other_peoples_stay(folder):
    cached("kind", "first", lambda: 0)
    (folder / "kind-notes.json.z").write_text("mine")
    for number in range(12):
        cached("kind", str(number), lambda: 0)
    assert len([*folder.iterdir()]) == 9
    assert (folder / "kind-notes.json.z").read_text() == "mine"


def test_commands_that_start_together_agree_with_one_that_reads_their_cache(folder, tmp_path):
    command = [sys.executable, "-m", "greenwhite", "match", "heart attack", "I21.9"]
    together = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) for _ in range(3)]
    said = {process.communicate()[0] for process in together}
    written = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    later = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout
    assert said == {later}
    assert later.startswith(b"exact")
    assert written
    assert all(path.name.endswith(".json.z") for path in written)
    assert written == {path: path.stat().st_mtime_ns for path in folder.iterdir()}
