"""Building again: with the user's own rules, beside a run, and after being killed."""

import json
import shutil
import threading
import time
from pathlib import Path

import pytest

from greenwhite import load_episodes
from greenwhite.files.bundle import SEED_DIR
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.build_settings import resolve_settings
from invented import greenwhite, start_greenwhite, submit
from scripted_server import ScriptedServer

WORKSPACE = Workspace(Path("outputs"))


def in_a_process(*arguments, code=0):
    """Rule tables are read once in a process, from the folder that it starts in."""
    with start_greenwhite(*arguments) as process:
        out, err = process.communicate()
    assert process.returncode == code, err
    return out + err


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rebuilding")
    greenwhite("synth", "--admissions", 30, "--to", folder / "data")
    greenwhite("build", "--mimic", folder / "data", "--workspace", folder / "outputs")
    return folder / "outputs"


@pytest.fixture
def built(first_build):
    shutil.copytree(first_build, WORKSPACE.root)


def sections():
    return {name for one in load_episodes(WORKSPACE.episodes()) for name in one.chart.sections}


def set_exposure(section, exposure):
    """As Excel would save it in much of Europe."""
    table = Path("rules/note_sections.csv")
    header, *rows = (line.split(",") for line in (SEED_DIR / table.name).read_text().splitlines())
    for row in rows:
        if row[header.index("section")] == section:
            row[header.index("exposure")] = exposure
            row[header.index("served_as")] = "hospital_course"
    text = "".join(";".join(row) + "\r\n" for row in [[*map(str.upper, header)], *rows])
    table.write_bytes(text.encode("utf-8-sig"))


def test_init_writes_every_setting_and_rule_and_overwrites_nothing():
    Path("configs").mkdir()
    Path("configs/tools.yaml").write_text("page_characters: 900")
    outcome = greenwhite("init", "--json").json
    assert outcome["kept"] == ["configs/tools.yaml"]
    assert Path("configs/tools.yaml").read_text() == "page_characters: 900"
    assert {"configs/paths.yaml", ".gitignore"} < set(outcome["written"])
    assert len(list(Path("rules").rglob("*.csv"))) == len(list(SEED_DIR.rglob("*.csv")))
    assert greenwhite("init", "--json").json["written"] == []


def test_an_edited_name_is_scored_and_a_misplaced_table_is_refused():
    greenwhite("init")
    with Path("rules/clinical_names.csv").open("r+") as stream:
        text = stream.read()
        stream.seek(0)
        stream.write(text.replace("acute kidney injury", "tired filters|acute kidney injury"))
    verdict = json.loads(in_a_process("match", "tired filters", "N179", "--json"))
    assert verdict["level"] == "exact"
    Path("rules/matcher/body_parts.csv").rename("rules/body_part.csv")
    refusal = in_a_process("match", "AKI", "N179", code=1)
    assert str(Path("rules/matcher/body_parts.csv")) in refusal
    assert "Traceback" not in refusal


@pytest.mark.slow
def test_an_edited_seed_redoes_what_depends_on_it_and_cannot_open_the_diagnosis(built):
    greenwhite("init")
    assert json.loads(in_a_process("build", "--json").partition("Tables:")[0])["reused"]
    assert "allergies" in sections()
    set_exposure("allergies", "blocked")
    in_a_process("build")
    assert "allergies" not in sections()
    results = json.loads((WORKSPACE.dbt / "target" / "run_results.json").read_text())["results"]
    assert not any("int_discharge_notes" in result["unique_id"] for result in results)
    set_exposure("diagnosis", "hindsight")
    assert "Leakage gate" in in_a_process("build", code=1)


@pytest.mark.slow
def test_a_build_killed_at_any_stage_leaves_the_last_good_warehouse(built):
    good, draft = WORKSPACE.database.read_bytes(), WORKSPACE.dbt / "draft"
    log = WORKSPACE.dbt / "logs" / "dbt.log"
    for stage in ("Running with dbt", "int_header_candidates", "Finished running"):
        log.write_text("")
        with start_greenwhite("build", "--rebuild") as process:
            while stage not in log.read_text():
                assert process.poll() is None
                time.sleep(0.01)
            if stage == "Running with dbt":
                assert "Another build" in greenwhite("build", code=1).err
            process.kill()
        assert WORKSPACE.database.read_bytes() == good
        greenwhite("export", "--limit", 1)
        if stage == "int_header_candidates":
            time.sleep(3)
            assert "audit_leakage" not in log.read_text()
    before = WORKSPACE.episodes().read_bytes()
    greenwhite("build", "--rebuild")
    assert (WORKSPACE.episodes().read_bytes(), draft.exists()) == (before, False)


@pytest.mark.slow
def test_a_run_goes_on_with_its_own_warehouse_while_another_is_built(built):
    asked, rebuilt = threading.Event(), threading.Event()

    def script(_request):
        asked.set()
        assert rebuilt.wait(300)
        return submit("AKI")

    Path("configs").mkdir()
    Path("configs/memory.yaml").write_text("wave_size: 1")
    flags = ("--memory", "--limit", 3, "--model", "scripted", "--json")
    with ScriptedServer(script) as server:
        with start_greenwhite("run", *flags, "--base-url", server.url) as run:
            try:
                assert asked.wait(60)
                greenwhite("synth", "--admissions", 20, "--seed", 9, "--to", "other")
                greenwhite("build", "--mimic", "other")
            finally:
                rebuilt.set()
            summary = json.loads(run.communicate()[0])
        assert summary["metrics"]["statuses"] == {"submitted": 3}


def test_a_memory_limit_needs_a_unit():
    assert "like 4GiB" in greenwhite("build", "--memory-limit", 8, code=1).err


def test_dbt_is_given_the_names_that_the_build_was_given_even_if_none(monkeypatch):
    Path("configs").mkdir()
    Path("configs/paths.yaml").write_text("names: mine.csv")
    Path("other.yaml").write_text("names: null")
    settings = resolve_settings(WORKSPACE, config=Path("other.yaml"))
    for name, value in settings.environment().items():
        monkeypatch.setenv(name, value)
    assert resolve_settings(WORKSPACE) == settings
