"""A folder's name means nothing to a URL, a glob, a template, SQL or a shell."""

import tempfile
from pathlib import Path

import pytest

import greenwhite.medcorr as medcorr
from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.medcorr import load_notes
from invented import greenwhite, start_greenwhite, submit
from scripted_server import ScriptedServer

NOTES = Path(medcorr.__file__).with_name("sample") / "notes.csv"
ODD = 'Study #2 it\'s "a" [b] * {{ c }} {% 50%20 \u00e9\u7814 $HOME'
ASKING = "does it work?"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("name", [ODD, pytest.param(ASKING, marks=pytest.mark.slow)])
def test_notes_are_loaded_in_any_workspace(name, temporary):
    (notes,) = load_notes(Workspace(Path(f"~{name}")), [NOTES])
    assert len(notes.notes) == 8
    assert list(temporary.iterdir()) == []


def test_a_folder_that_duckdb_cannot_name_is_refused_with_the_reason():
    with pytest.raises(GreenwhiteError, match="backslash"):
        load_notes(Workspace(Path("a\\b")), [NOTES])


@pytest.mark.slow
@pytest.mark.parametrize("name", [ODD, f"{ASKING} {ODD}"])
def test_a_study_runs_from_any_folder(name, temporary, monkeypatch):
    Path(name).mkdir()
    monkeypatch.chdir(name)
    greenwhite("init")
    with Path("rules/title_filler_words.csv").open("a") as edited:
        edited.write("whatsoever\n")
    greenwhite("synth", "--admissions", 10, "--to", name)
    # Rule tables are read once in a process.
    with start_greenwhite("build", "--mimic", name) as build:
        said = "".join(build.communicate())
    assert "every gate passed" in said
    assert f"dbt project: {PROJECT_DIR}\n" in said
    greenwhite("docs")
    with ScriptedServer(lambda _: submit("AKI")) as server:
        greenwhite("run", "--tag", "t", "--limit", 1, "--model", "m", "--base-url", server.url)
    greenwhite("replay", "--tag", "t")
    for page in ("data_docs/index.html", "lineage.html", "replay.html"):
        assert Path("outputs", page).stat().st_size
    greenwhite("corpus", "build", "--sample")
    assert greenwhite("corpus", "search", "fever", "--json").json
    assert list(temporary.iterdir()) == []
