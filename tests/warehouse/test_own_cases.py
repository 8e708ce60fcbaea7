"""`build --cases`, from the file to a score."""

import json
import shutil
from pathlib import Path

import duckdb
import pytest

from greenwhite.episode import MimicEpisode
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.episode_file import names_its_labels
from invented import greenwhite, submit
from scripted_server import ScriptedServer
from warehouse.plain_dbt import dbt

NOTE = """Chief Complaint: Stiff neck
History of Present Illness: A day of fever, thought to be meningitis.
Physical Exam: A rash.
Pertinent Results: Cloudy fluid.
Brief Hospital Course: Better on ceftriaxone.
Discharge Diagnosis: Secret"""
TABLE = f"""id,age,sex,text,Labs,Imaging,Outcome,diagnosis
007,24,F,Pain; an appy? Blood tests: raised.,WBC 14,Acute appendicitis.,Secret,Acute appendicitis
B/2 <i>,,,"Bloating, as in MEIGS' syndrome.\nFinal diagnosis: Secret",,,,Meigs syndrome
note,19,M,"{NOTE}",,,,Meningitis (G03.9); Acute kidney injury
sign,70,M,Fainted on coughing: situational syncope.,,,,Situational syncope
unlabelled,,,Well.,,,,
"""
WORKSPACE = Workspace(Path("outputs"))


def build(*flags, cases="Ward $1.csv"):
    Path("Ward $1.csv").write_text(TABLE)
    built = greenwhite("build", "--cases", cases, "--limit", 1000, "--json", *flags)
    lines = Path(built.json["file"]).read_text().splitlines()
    return built, {one.case_id: one for one in map(MimicEpisode.model_validate_json, lines)}


def play(cases, *flags):
    """Every case, by a script that answers its labels' own words."""
    answers = iter([[x.title for x in case.labels if x.is_scored] for case in cases.values()])
    with ScriptedServer(lambda request: submit(*next(answers))) as server:
        run = ("run", "--model", "m", "--base-url", server.url, "--concurrency", 1)
        summary = greenwhite(*run, "--limit", 1000, "--json", *flags).json
    return summary, json.dumps(server.requests)


def history(case):
    return case.chart.sections["history_of_present_illness"]


@pytest.mark.gate
def test_a_table_goes_through_the_masks_and_gates_to_a_score(tmp_path, monkeypatch):
    built, cases = build()
    assert "'Outcome'" in built.err and "unlabelled" in built.err
    assert {id_: history(case) for id_, case in cases.items()} == {
        "007": "Pain; an ___? Blood tests: raised.",
        "B/2 <i>": "Bloating, as in ___.",
        "note": "A day of fever, thought to be ___.",
        "sign": "Fainted on coughing: ___.",
    }
    assert cases["007"].chart.sections["pertinent_results"] == "WBC 14"
    assert [one.text for one in cases["007"].chart.written_results] == ["___."]

    summary, sent = play(cases, "--tag", "own", "--baseline")
    scores = [summary["metrics"][name] for name in ("principal_top1_exact", "f1_exact")]
    assert (scores, summary["metrics"]["labels_without_code"]) == ([1, 1], 2)
    assert "Cloudy fluid" in sent
    assert not any(word in sent for word in ("Secret", "B/2", "Ward", "Meigs"))
    assert {row["case_id"] for row in summary["episodes"]} == set(cases)
    logs = (WORKSPACE.experiments / "own").rglob("*.jsonl")
    assert sum("B/2 <i>" in log.read_text() for log in logs) == 1

    Path("ids.txt").write_text("B/2 <i>\n")
    summary, _ = play({"": cases["B/2 <i>"]}, "--tag", "one", "--hadm-ids", "ids.txt")
    assert (summary["metrics"]["episodes"], summary["metrics"]["top1"]) == (1, 1)

    with ScriptedServer(lambda request: submit("Gout")) as server, monkeypatch.context() as patch:
        patch.setattr("greenwhite.llm.access.is_loopback", lambda url: False)
        refusal = greenwhite("run", "--model", "m", "--base-url", server.url, code=1).err
    assert "Ward $1" in refusal and "PhysioNet" not in refusal and not server.requests

    (gate,) = (WORKSPACE.dbt / "target" / "compiled").rglob("no_label_title_is_served.sql")
    for table in ("chart.chart_written_results", "intermediate.int_sanitized_sections"):
        with duckdb.connect(shutil.copy(WORKSPACE.database, tmp_path)) as warehouse:
            assert not warehouse.sql(gate.read_text()).fetchall()
            warehouse.execute(f"update {table} set text = 'Acute appendicitis'")
            assert warehouse.sql(gate.read_text()).fetchall()


@pytest.mark.slow
@pytest.mark.gate
def test_in_a_blind_workup_results_are_ordered_and_hindsight_is_gone():
    built, cases = build("--task", "workup", "--masking", "blind", "--open-data")
    assert built.json["open_data"]
    chart = cases["note"].chart
    assert set(chart.sections) == {"chief_complaint", "history_of_present_illness", "physical_exam"}
    assert [one.text for one in chart.written_results] == ["Pertinent Results: Cloudy fluid."]
    assert history(cases["B/2 <i>"]) == "Bloating, as in ___."
    assert play(cases)[0]["metrics"]["principal_top1"] == 1


@pytest.mark.slow
def test_plain_dbt_builds_the_example_and_passes_its_unit_tests(tmp_path):
    greenwhite("init")
    example = str(Path("example_cases.csv").resolve())
    process, _ = dbt(Workspace(tmp_path), "build", GREENWHITE_CASES=example)
    assert process.returncode == 0, process.stdout
    assert greenwhite("export", "--workspace", tmp_path, "--json").json["episodes"] == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "count"),
    [("agentclinic/agentclinic_medqa.jsonl", 107), ("codiesp/train_en.jsonl", 499)],
)
def test_a_published_collection_hides_its_labels_words_which_score(shared_data, file, count):
    _, cases = build(cases=shared_data / file)
    assert len(cases) == count
    assert not any(map(names_its_labels, cases.values()))
    assert play(cases)[0]["metrics"]["top1_exact"] == 1
