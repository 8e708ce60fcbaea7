"""One small hospital with an odd chart and odd times: what is left out, and how it is counted."""

import shutil
from pathlib import Path

import duckdb
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.build_settings import resolve_settings
from invented import greenwhite
from tiny_mimic import TinyMimic, episodes_of
from warehouse.plain_dbt import dbt

pytestmark = pytest.mark.gate

ODD, DIED, BACKWARDS = 20, 21, 22


def admit_odd(mimic, hadm_id):
    """A title that runs over two fields, each of which the masker reads alone."""
    mimic.admit(hadm_id, "HPI: Unwell.", ["K3580", "Z66"])
    order = {"result_name": "Do not", "result_value": "resuscitate"}
    mimic.add("omr", hadm_id, chartdate="2150-02-02", **order)


def hospital():
    mimic = TinyMimic()
    for hadm_id in range(1, 9):
        mimic.admit(hadm_id, "HPI: Unwell.")
    admit_odd(mimic, ODD)
    mimic.report(ODD, "FINDINGS: Clear.")
    mimic.add("microbiologyevents", ODD, micro_specimen_id=1, chartdate="2150-03-02")
    mimic.add("hcpcsevents", ODD, chartdate="2150-03-02", hcpcs_cd="G0378", short_description="Bed")

    mimic.admit(DIED, "HPI: Unwell.", dischtime="2150-03-05", deathtime="2150-03-05 22:20:00")
    mimic.report(DIED, "FINDINGS: That evening.", "2150-03-05 20:00:00", linked=False)
    mimic.report(DIED, "FINDINGS: After death.", "2150-03-05 23:00:00")
    mimic.admit(BACKWARDS, "HPI: Unwell.", dischtime="2150-03-01 09:00:00")
    return mimic


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    root = tmp_path_factory.mktemp("omissions")
    data, workspace = hospital().write(root / "data"), Workspace(root / "workspace")
    return workspace, greenwhite("build", "--mimic", data, "--workspace", workspace.root, "--json")


@pytest.fixture
def built(first_build):
    return first_build[0]


@pytest.fixture
def copy(built, tmp_path):
    return Workspace(shutil.copytree(built.root, tmp_path / "copy"))


def test_an_admission_that_would_fail_a_gate_is_in_no_chart_key_or_pool(built):
    assert sorted(episodes_of(built)) == [*range(1, 9), DIED]
    with duckdb.connect(built.database, read_only=True) as warehouse:
        tables = warehouse.sql(
            """select table_schema || '.' || table_name from information_schema.tables
               where table_schema in ('chart', 'answer_key')"""
        ).fetchall()
        assert len(tables) >= 9
        for (table,) in [*tables, ("audit.audit_masked_amounts",)]:
            assert not warehouse.sql(f"from {table} where hadm_id = {ODD}").fetchall(), table


def test_the_build_warns_and_the_funnel_counts_each_admission_left_out(first_build):
    workspace, outcome = first_build
    assert "1 admission is set aside" in outcome.err
    assert [step["admissions"] for step in outcome.json["funnel"][-3:]] == [11, 10, 9]
    assert "| With possible times | 10 |" in workspace.report("cohort").read_text()


def test_the_audit_says_what_was_left_out_and_why(built):
    audit = greenwhite("audit", "--workspace", built.root, "--json").json
    assert [list(row.values()) for row in audit["set_aside"]] == [
        [ODD, "no_label_title_is_served", "get_omr", "measurement", "the title of Z66"]
    ]
    assert [list(row.values()) for row in audit["time_cuts"]] == [
        ["full", "radiology reports", "after the stay", 1, 1],
        ["admission", "radiology reports", "collected too late", 1, 1],
    ]
    printed = greenwhite("audit", "--workspace", built.root).out
    for text in (printed, built.report("leakage").read_text()):
        assert "the title of Z66" in text
        assert "after the stay" in text


def test_evidence_is_served_up_to_a_death_after_the_recorded_discharge(built):
    reports = episodes_of(built)[DIED].chart.radiology
    assert [report.text for report in reports] == ["FINDINGS: That evening."]


def test_strict_refuses_a_reused_warehouse_with_an_admission_set_aside(built):
    refusal = greenwhite("build", "--strict", "--workspace", built.root, code=1).err
    assert "1 admission is set aside" in refusal
    assert "Warning: 1 admission" not in refusal


def test_the_gates_hold_in_plain_dbt_for_the_share_and_for_whatever_is_served(copy):
    with duckdb.connect(copy.database) as warehouse:
        warehouse.execute(
            f"""insert into chart.chart_procedures by name
                select {ODD} as hadm_id, 'Z66' as title, date '2150-03-02' as chartdate;
                update chart.chart_radiology_reports set charttime = '2150-03-05 22:21:00'"""
        )
    _, results = dbt(copy, "test", "--select", "tag:gate", GREENWHITE_MAX_SET_ASIDE="0")
    assert {name for name, result in results.items() if result["status"] == "fail"} == {
        "few_admissions_are_set_aside",
        "no_label_code_is_served",
        "nothing_after_discharge_is_served",
    }


def test_a_warehouse_without_these_tables_is_still_audited(copy):
    with duckdb.connect(copy.database) as warehouse:
        warehouse.execute("drop table audit.audit_set_aside; drop table audit.audit_time_cuts")
    audit = greenwhite("audit", "--workspace", copy.root, "--json").json
    assert (audit["set_aside"], audit["time_cuts"]) == (None, None)
    assert "does not record" in copy.report("leakage").read_text()


@pytest.mark.parametrize("share", ["2", "-0.1", "few"])
def test_the_limit_must_be_a_share(share):
    Path("configs").mkdir()
    Path("configs/paths.yaml").write_text(f"max_set_aside: {share}")
    with pytest.raises(GreenwhiteError, match="max_set_aside"):
        resolve_settings(Workspace(Path("outputs")))


@pytest.mark.slow
def test_a_lowered_limit_is_noticed_by_the_next_build(copy):
    Path("configs").mkdir()
    Path("configs/paths.yaml").write_text("max_set_aside: 0")
    refusal = greenwhite("build", "--workspace", copy.root, code=1).err
    assert "max_set_aside" in refusal
    assert f"{ODD} (the title of Z66 in measurement)" in refusal


@pytest.mark.slow
@pytest.mark.parametrize(("ordinary", "odd", "passes"), [(7, 1, 0), (98, 2, 1), (97, 3, 0)])
def test_plain_dbt_allows_only_a_small_share(tmp_path, ordinary, odd, passes):
    mimic = TinyMimic()
    for n in range(ordinary):
        mimic.admit(n + 1, "HPI: Unwell.")
    for n in range(odd):
        admit_odd(mimic, n + 1000)
    data, workspace = mimic.write(tmp_path / "data"), Workspace(tmp_path / "workspace")
    build = ["build", "--exclude-resource-type", "unit_test"]  # test_cases.py runs them
    process, results = dbt(workspace, *build, GREENWHITE_MIMIC=str(data))
    assert results["few_admissions_are_set_aside"]["status"] == ("pass" if passes else "fail")
    assert results["nothing_is_set_aside"]["failures"] == odd
    assert (process.returncode == 0) == passes
