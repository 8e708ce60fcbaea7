"""Who can read what is written, and what a killed command leaves behind."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import exclusively, replacing
from greenwhite.warehouse.connection import open_warehouse
from invented import greenwhite

OUTPUTS = Path("outputs")
WRITER = """
import sys
from pathlib import Path
from greenwhite.files.writing import replacing
from greenwhite.files.workspace import Workspace

with (
    Workspace(Path("outputs")).opened(),
    replacing(Path("outputs/episodes/pool.jsonl")),
    replacing(Path("pool.jsonl")),
):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def generous_umask():
    before = os.umask(0o002)
    yield
    os.umask(before)


@pytest.fixture
def writer():
    """A command that is halfway through a file inside the workspace, and one outside."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER], **pipes) as process:
        assert process.stdout.readline()
        yield process


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def drafts(folder=""):
    return sorted(Path(folder).rglob("*.tmp"))


def any_command(*flags):
    greenwhite("audit", *flags, code=1)


@pytest.mark.parametrize("command", [("synth", "--admissions", 1), ("corpus", "build", "--sample")])
def test_a_new_workspace_is_private_whichever_command_makes_it(command):
    greenwhite(*command, "--workspace", "studies/first")
    assert mode("studies/first") == 0o700


def test_a_shared_workspace_stays_readable_to_its_group():
    OUTPUTS.mkdir(0o770)
    greenwhite("corpus", "build", "--sample")
    greenwhite("synth", "--admissions", 1)
    assert mode(OUTPUTS) == 0o770
    assert [path for path in OUTPUTS.rglob("*") if not mode(path) & stat.S_IRGRP] == []


def test_a_file_outside_the_workspace_is_private_from_its_first_byte():
    Path("public").mkdir(0o755)
    Path("public/replay.html").write_text("an earlier one")
    with replacing(Path("public/replay.html")):
        assert list(map(mode, drafts())) == [0o600]
    assert (mode("public"), mode("public/replay.html")) == (0o755, 0o600)


def test_invented_tables_outside_are_private_since_they_may_follow_real_admissions():
    greenwhite("synth", "--admissions", 1, "--to", "invented")
    assert set(map(mode, Path("invented").rglob("*"))) == {0o600, 0o700}


def test_a_corpus_outside_is_private_until_its_owner_shares_it():
    Path("library").mkdir(0o755)
    greenwhite("corpus", "build", "--sample", "--corpus", "library")
    assert (mode("library"), mode("library/chunks.lance")) == (0o755, 0o700)
    Path("library/corpus.json").chmod(0o640)
    Path("more.txt").write_text("Gout is treated with colchicine.")
    greenwhite("corpus", "build", "more.txt", "--corpus", "library")
    assert mode("library/corpus.json") == 0o640


@pytest.mark.parametrize(
    ("command", "code"), [(["audit"], 1), (["run", "--help"], 0), (["export", "--limit", 0], 2)]
)
def test_a_command_that_writes_nothing_leaves_no_workspace(command, code):
    greenwhite(*command, "--workspace", "studies/first", code=code)
    assert list(Path().iterdir()) == []


def test_drafts_stay_while_their_command_runs_and_go_once_it_is_killed(writer):
    written = drafts()
    assert len(written) == 2
    any_command()
    assert drafts() == written
    writer.kill()
    writer.wait()
    OUTPUTS.rename("moved")
    any_command("--workspace", "moved")
    assert [path for path in Path().rglob("*") if path.is_file()] == []


def test_a_copy_of_a_workspace_leaves_the_drafts_of_the_original_alone(writer):
    written = drafts()
    shutil.copytree(OUTPUTS, "copy")
    any_command("--workspace", "copy")
    assert drafts() == written


def test_a_list_of_drafts_cannot_have_anything_else_removed():
    OUTPUTS.mkdir()
    Path("thesis.tex").touch()
    (OUTPUTS / ".drafts-0.jsonl").write_text('"gone"\n"../thesis.tex"\n"cut sh')
    any_command()
    assert (Path("thesis.tex").exists(), list(OUTPUTS.iterdir())) == (True, [])


@pytest.mark.parametrize(
    ("draft", "lock"),
    [
        ("dbt/draft", "dbt/build.lock"),
        ("masking_blind/dbt/draft", "masking_blind/dbt/build.lock"),
        ("medcorr/data/dbt/draft", "medcorr/data/build.lock"),
    ],
)
def test_the_draft_of_a_database_goes_once_no_build_holds_it(draft, lock):
    (OUTPUTS / draft).mkdir(parents=True)
    (OUTPUTS / draft / "notes.duckdb").touch()
    with exclusively(OUTPUTS / lock, "held"):
        any_command()
        assert (OUTPUTS / draft).exists()
    any_command()
    assert not (OUTPUTS / draft).exists()


def test_what_a_reader_of_the_warehouse_spills_is_one_of_its_drafts():
    workspace = Workspace(OUTPUTS)
    with workspace.opened():
        with duckdb.connect(workspace.database) as connection:
            connection.execute("create schema audit; create table audit.gate_stamp as select 1")
        with open_warehouse(workspace.database) as connection:
            (spill,) = connection.execute("select current_setting('temp_directory')").fetchone()
        Path(spill).mkdir()
    assert list(OUTPUTS.iterdir()) == [workspace.database]
