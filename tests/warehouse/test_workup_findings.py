"""Labs, vital signs and home medications, on the shared work-up build."""

import json
import shutil

import duckdb
import pytest

from tiny_mimic import episodes_of
from warehouse.workup_rows import EMBOLUS, NOTE_ONLY


@pytest.fixture(scope="module")
def cases(workup):
    return episodes_of(workup, "admission")


@pytest.fixture(scope="module")
def labs(cases):
    return {lab.test: lab for lab in cases[EMBOLUS].chart.labs}


def test_a_lab_has_its_first_and_latest_result_by_the_cutoff_and_the_last_before(labs):
    assert labs["Creatinine"].model_dump(exclude_none=True) == {
        "item_id": 1,
        "test": "Creatinine",
        "fluid": "Blood",
        "unit": "mg/dL",
        "range": "0.4-1.1",
        "first": {"value": "2.5", "flag": "high", "hours": 0.5},
        "latest": {"value": "1", "hours": 15},
        "before": {"value": "80 uM", "hours": -24},
    }


def test_a_comment_gives_its_result_and_only_free_text_is_masked(labs):
    others = {name: (lab.first.value, lab.first.flag, lab.latest) for name, lab in labs.items()}
    del others["Creatinine"]
    assert others == {
        "Troponin T": ("<0.01", None, None),
        "Pulmonary Embolism Panel": ("POS", "abnormal", None),
        "Review": ("Cells as in ___", None, None),
    }


def test_vital_signs_start_at_triage_and_show_no_gap(cases):
    assert [signs.model_dump(exclude_none=True) for signs in cases[EMBOLUS].chart.vitals] == [
        {"hours": 0, "is_triage": True, "heartrate": 120},
        {"hours": 1.5, "is_triage": False, "temperature": 99.1, "rhythm": "Sinus"},
    ]


def test_home_medications_are_those_recorded_by_the_cutoff(cases):
    assert cases[EMBOLUS].chart.home_medications == ["Apri", "levothyroxine"]


def test_a_case_without_any_of_them_is_still_a_case(cases):
    chart = cases[NOTE_ONLY].chart
    assert (chart.labs, chart.vitals, chart.home_medications) == ([], [], [])


def test_the_schema_report_counts_each_lab_row_once(workup):
    report = workup.report("schema").read_text()
    assert "| hosp/labevents | 17 |" in report


def test_only_one_model_scans_labevents(workup):
    children = json.loads((workup.dbt / "target" / "manifest.json").read_bytes())["child_map"]
    readers = children["model.greenwhite.stg_labevents"]
    assert [name for name in readers if name.startswith("model.")] == [
        "model.greenwhite.int_lab_scan"
    ]


def test_the_lab_file_streams_past_the_cohort_and_is_not_held_for_the_join(workup, tmp_path):
    (compiled,) = (workup.dbt / "target" / "compiled").rglob("int_lab_scan.sql")
    with duckdb.connect(shutil.copy(workup.database, tmp_path)) as warehouse:
        warehouse.execute(
            """insert into intermediate.int_lab_periods by name
               select range as subject_id from range(1000, 100000)"""
        )
        plan = warehouse.sql(f"explain (format json) {compiled.read_text()}").fetchall()[0][1]
    (step,) = json.loads(plan)
    # A join's first child streams, and its second is held.
    while step["children"]:
        step = step["children"][0]
    assert "READ_CSV" in step["name"]
