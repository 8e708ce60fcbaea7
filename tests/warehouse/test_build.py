"""`greenwhite build` on synthetic patients, in a folder with an awkward name."""

import csv
import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from greenwhite import load_episodes
from greenwhite.evidence.note import NoteSection
from greenwhite.files.workspace import Workspace
from invented import by_turn, greenwhite, reply, submit
from scripted_server import ScriptedServer
from warehouse import resaved


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("build") / "Zoë's [1] $HOME")
    with ScriptedServer(by_turn(reply("ask_history"), submit("Hypertension"))) as server:
        model = ("--provider", "vllm", "--model", "scripted", "--base-url", server.url)
        return workspace, greenwhite("demo", "--workspace", workspace.root, *model)


@pytest.fixture
def workspace(demo):
    return demo[0]


def build(workspace, *flags, code=0):
    return greenwhite("build", "--workspace", workspace.root, "--json", *flags, code=code)


def table(folder, name):
    with gzip.open(folder / f"{name}.csv.gz", "rt", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_demo_ends_in_a_result_reports_and_a_command_for_a_real_model(demo):
    workspace, outcome = demo
    assert "3 submitted" in outcome.out
    assert "run --tag gpt-4o --model gpt-4o --workspace '" in outcome.out
    for page in (workspace.root / "replay.html", workspace.root / "report.html"):
        assert str(page) in outcome.out
        assert page.exists()
    episodes = list(load_episodes(workspace.episodes()))
    assert len(episodes) == 50
    assert {(e.synthetic, e.max_turns, e.max_cost) for e in episodes} == {(True, 20, 30)}
    assert "| hosp/admissions | 120 | 16 |" in workspace.report("schema").read_text()
    assert "| Admissions | 120 |" in workspace.report("cohort").read_text()
    assert (workspace.data_docs / "index.html").exists()


@pytest.mark.gate
def test_an_unchanged_input_is_reused_and_passes_the_strict_checks(workspace):
    assert build(workspace, "--strict", "--limit", 7, "--max-turns", 5).json["reused"] is True
    assert [e.max_turns for e in load_episodes(workspace.episodes(7))] == [5] * 7


@pytest.mark.gate
def test_a_missed_quality_check_warns_and_fails_only_under_strict(workspace):
    Path("configs").mkdir()
    Path("configs/quality.yaml").write_text(
        "checks: {patients_are_adults: {min: 80}, omr_rate: {min: 0, max: 0.1}}"
    )
    warnings = build(workspace).err
    assert "patients_are_adults" in warnings
    assert "omr_rate" in warnings
    assert "--strict" in build(workspace, "--strict", code=1).err


@pytest.mark.gate
def test_a_model_that_asks_for_everything_is_sent_no_answer(workspace):
    asks = [
        reply("read_note_section", section=name)
        for name in (*NoteSection().names, "discharge_diagnosis")
    ]
    kinds = ("radiology", "microbiology", "omr", "procedures", "diagnoses")
    asks += [reply(f"get_{kind}", page=page) for kind in kinds for page in (1, 2)]
    episodes = list(load_episodes(workspace.episodes()))[:25]
    with ScriptedServer(by_turn(reply("ask_history"), *asks, submit("Nothing"))) as server:
        budget = ("--max-turns", 99, "--max-cost", 99, "--limit", 25, "--concurrency", 1)
        greenwhite("run", "--workspace", workspace.root, "--base-url", server.url, *budget)
    calls = len(asks) + 2
    assert len(server.requests) == 25 * calls
    notes = {
        int(n["hadm_id"]): n["text"] for n in table(workspace.root / "demo_data/note", "discharge")
    }

    def words(text):
        return f" {' '.join(re.findall('[a-z0-9]+', text.replace(chr(92) + 'n', ' ').lower()))} "

    instructions = 0
    for number, episode in enumerate(episodes):
        requests = server.requests[number * calls : (number + 1) * calls]
        sent = words(" ".join({m["content"] for r in requests for m in r["messages"]}))
        assert len(sent) > 3000
        for label in episode.labels:
            code = label.icd_code
            for answer in (code, f"{code[:3]}.{code[3:]}", label.title):
                assert words(answer) not in sent
        if letter := re.search(r"(?s)\nDischarge Instructions:\s*(.{150})", notes[episode.hadm_id]):
            instructions += 1
            assert words(letter[1])[20:-20] not in sent
    assert instructions > 10


@pytest.mark.slow
def test_the_same_rows_give_the_same_bytes_however_the_files_were_saved(workspace, tmp_path):
    """Also a second, independent build: row order and threads must not show in the episodes."""
    files = tmp_path / "physionet.org" / "files"
    folders = {"hosp": files / "mimiciv/3.1/hosp", "note": files / "mimic-iv-note/2.2/note"}
    savers = {
        "admissions": resaved.excel_american,
        "diagnoses_icd": resaved.shuffled_export,
        "procedures_icd": resaved.excel_german,
        "hcpcsevents": resaved.excel_serials,
        "microbiologyevents": resaved.r_readr,
        "omr": resaved.postgresql,
        "discharge": resaved.shuffled_export,
        "radiology": resaved.parquet_parts,
        "radiology_detail": resaved.pandas_csv,
    }
    for module, folder in folders.items():
        folder.mkdir(parents=True)
        for path in (workspace.root / "demo_data" / module).glob("*.csv.gz"):
            savers.get(resaved.table_name(path), resaved.excel_unicode)(path, folder)
    again = Workspace(tmp_path / "again")
    build(again, "--mimic", files / "mimiciv")
    unmarked = b'"synthetic":false,"synthetic_notes":false'
    marked = again.episodes().read_bytes().replace(unmarked, unmarked.replace(b"false", b"true"))
    assert marked == workspace.episodes().read_bytes() != again.episodes().read_bytes()


@pytest.mark.slow
def test_a_changed_source_is_rebuilt_alone_and_a_failed_build_changes_nothing(workspace):
    hosp = workspace.root / "demo_data" / "hosp"
    before = workspace.database.read_bytes()
    shutil.move(hosp / "omr.csv.gz", hosp / "omr.saved")
    try:
        (hosp / "omr.csv").write_text(
            "subject_id,chartdate,seq_num,result_name,result_value\n1,03/04/2150,1,Weight,150\n"
        )
        message = build(workspace, code=1).err
        assert 'omr.csv, line 2, column chartdate: "03/04/2150" may be day first' in message
        assert workspace.database.read_bytes() == before
        greenwhite("export", "--workspace", workspace.root, "--limit", 1)

        (hosp / "omr.csv").unlink()
        assert "omr.csv or Parquet was not found" in build(workspace).err
        results = json.loads((workspace.dbt / "target" / "run_results.json").read_text())["results"]
        redone = {result["unique_id"].split(".")[2] for result in results}
        assert "chart_measurements" in redone
        assert "int_sanitized_sections" not in redone
        assert not any(e.chart.measurements for e in load_episodes(workspace.episodes()))
        assert max(e.evidence_score for e in load_episodes(workspace.episodes())) == 3
    finally:
        shutil.move(hosp / "omr.saved", hosp / "omr.csv.gz")


@pytest.mark.slow
def test_docs_writes_the_lineage_page_without_a_warehouse():
    greenwhite("docs", "--no-open")
    assert "int_sanitized_sections" in Path("outputs/lineage.html").read_text()
