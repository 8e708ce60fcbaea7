"""One small hospital, built by plain `dbt build`: who is a case, and what each chart holds."""

import csv
import json
import shutil

import duckdb
import pytest

from greenwhite.files.bundle import SEED_DIR
from greenwhite.files.workspace import Workspace
from invented import greenwhite
from tiny_mimic import TinyMimic, episodes_of
from warehouse.plain_dbt import dbt
from warehouse.planted_marts import ASSAYS, project_with_assays

NOTE = """History of Present Illness:
Cough and a creatinine of 3.1. Acute kidney
failure, unspecified (N17.9, n179) or AKI; also hypotensive.

Physical Exam:
Crackles.

Brief Hospital Course:
# E. coli urinary tract infection: treated.

Discharge Diagnosis:
Something only the author knew.
"""
RICH, BARE, UNTITLED = 20, 10, 30


def hospital():
    mimic = TinyMimic()
    mimic.admit(RICH, NOTE, ["N179", "N390", "B9620", "I959", "Z66", "N179"])
    mimic.admit(BARE, "HPI: The appendix looked appendicitoid.", ["R109", "K3580"])
    note = "HPI: Tested for COVID-19.\n\nAdvance Directives:\nWritten before COVID-19."
    mimic.admit(UNTITLED, note, ["U071"], titles={"U071": None})
    mimic.admit(41, NOTE, [("E8881", 9)])
    mimic.admit(42, NOTE, ["N179", ("5849", 9)])
    mimic.admit(43, NOTE, ["R109", "Z66", "W19XXXA"])
    mimic.admit(44, NOTE, [])
    mimic.admit(45, None)
    mimic.admit(46, NOTE)
    mimic.tables["patients"].pop()
    mimic.admit(
        50, "HPI: The nerve at his wrist is stuck in its tunnel, the carpal one.", ["G5600"]
    )
    mimic.add("discharge", 99, note_id="99-DS-1", text=NOTE)
    mimic.add("discharge", BARE, note_id="10-AD-2", note_type="AD", note_seq=2, text=NOTE)

    text = "FINDINGS: {}.\n\nIMPRESSION: Acute kidney injury."
    first = mimic.report(RICH, text.format("In the ED"), "2150-03-01 07:00:00", "US FOR AKI", False)
    addendum = mimic.report(RICH, "FINDINGS: Read again.", note_type="AR")
    link = {"field_name": "parent_note_id", "field_value": first, "field_ordinal": 1}
    mimic.add("radiology_detail", RICH, note_id=addendum, **link)
    mimic.report(RICH, text.format("Day three"), "2150-03-03 07:00:00")
    mimic.report(RICH, text.format("After discharge"), "2150-03-05 13:00:00")
    mimic.report(RICH, text.format("Last month"), "2150-02-01 07:00:00", linked=False)

    culture = {
        "micro_specimen_id": 1,
        "chartdate": "2150-03-01",
        "charttime": "2150-03-01 08:00:00",
        "storetime": "2150-03-03 08:00:00",
        "spec_type_desc": "URINE",
        "test_name": "URINE CULTURE",
        "org_name": "ESCHERICHIA COLI",
        "comments": "Consistent with UTI.",
    }
    for drug, reading in (("AMPICILLIN", "R"), ("CEFTRIAXONE", "S")):
        mimic.add(
            "microbiologyevents", RICH, False, **culture, ab_name=drug, interpretation=reading
        )
    procedure = {"icd_code": "0T9B70Z", "icd_version": 10}
    mimic.add("procedures_icd", RICH, seq_num=1, chartdate="2150-03-02", **procedure)
    mimic.add("procedures_icd", RICH, seq_num=2, chartdate="2150-03-09", **procedure)
    mimic.add("d_icd_procedures", None, **procedure, long_title="Drainage for hypotension")
    mimic.add("hcpcsevents", RICH, seq_num=1, chartdate="2150-03-01", hcpcs_cd="G0378")
    mimic.add("d_hcpcs", None, code="G0378  ", short_description="Observation per hour")
    for hadm_id, day in ((RICH, "02-20"), (RICH, "03-02"), (RICH, "04-01"), (UNTITLED, "02-20")):
        weight = {"seq_num": 1, "result_name": "Weight", "result_value": "150"}
        mimic.add("omr", hadm_id, chartdate=f"2150-{day}", **weight)
    return mimic


def rules_with_a_new_section(folder):
    """Saved as Excel would in much of Europe."""
    added = {
        "note_sections.csv": "discharge,directives,admission,directives,Known on arrival",
        "section_headers.csv": "discharge,section,directives,exact,advance directives",
    }
    folder.mkdir()
    for name, row in added.items():
        with (folder / name).open("w", encoding="utf-8-sig", newline="") as stream:
            lines = [*(SEED_DIR / name).read_text().splitlines(), row]
            csv.writer(stream, delimiter=";").writerows(csv.reader(lines))
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("cases")
    data, workspace = hospital().write(root / "data"), Workspace(root / "workspace")
    rules = rules_with_a_new_section(root / "rules")
    process, _ = dbt(workspace, "build", GREENWHITE_MIMIC=str(data), GREENWHITE_RULES=str(rules))
    assert process.returncode == 0, process.stdout
    return workspace


@pytest.fixture(scope="module")
def full(built):
    return episodes_of(built)


@pytest.fixture
def copy(built, tmp_path):
    return Workspace(shutil.copytree(built.root, tmp_path / "copy"))


def test_the_cohort_is_strict_and_ordered_by_evidence_then_id(built, full):
    assert [(id_, case.evidence_score) for id_, case in full.items()] == [
        *((RICH, 4), (UNTITLED, 1), (BARE, 0), (50, 0))
    ]
    with duckdb.connect(built.database, read_only=True) as warehouse:
        steps = warehouse.sql(
            "select admissions from audit.audit_cohort_funnel order by step_number"
        )
        assert [count for (count,) in steps.fetchall()] == [10, 9, 8, 7, 5, 4, 4, 4]


def test_labels_keep_their_order_principal_and_chapter(full):
    assert [(x.icd_code, x.is_principal, x.is_scored) for x in full[BARE].labels] == [
        *(("R109", True, False), ("K3580", False, True))
    ]
    assert [x.icd_code for x in full[RICH].labels] == ["N179", "N390", "B9620", "I959", "Z66"]
    assert full[UNTITLED].labels[0].title == "COVID-19"
    assert (full[RICH].chart.profile.age, full[RICH].synthetic) == (62, False)


@pytest.mark.gate
def test_diagnoses_are_masked_everywhere_but_in_the_organism_field(full):
    chart = full[RICH].chart
    served = chart.model_dump_json().lower()
    for name in ("kidney", "n17", "aki", "hypotens", "urinary tract", "uti.", "e. coli", "author"):
        assert name not in served
    assert "Cough and a creatinine of 3.1." in chart.sections["history_of_present_illness"]
    assert chart.microbiology[0].results[0].organism == "ESCHERICHIA COLI"
    assert "covid" not in full[UNTITLED].chart.model_dump_json().lower()


def test_evidence_is_attached_by_time_grouped_and_ends_at_discharge(full):
    chart = full[RICH].chart
    assert [(r.text.split(".")[0], r.linked_by, r.exam_name) for r in chart.radiology] == [
        ("FINDINGS: In the ED", "patient_and_time", "US FOR ___"),
        ("FINDINGS: Read again", "hadm_id", "US FOR ___"),
        ("FINDINGS: Day three", "hadm_id", None),
    ]
    [specimen] = chart.microbiology
    [result] = specimen.results
    assert (specimen.linked_by, result.comments) == ("patient_and_time", "Consistent with ___.")
    assert [(s.antibiotic, s.interpretation) for s in result.sensitivities] == [
        *(("AMPICILLIN", "R"), ("CEFTRIAXONE", "S"))
    ]
    assert [p.title for p in chart.procedures] == ["Observation per hour", "Drainage for ___"]
    assert [m.date for m in chart.measurements] == ["2150-02-20", "2150-03-02"]


@pytest.mark.gate
def test_the_admission_view_holds_only_the_first_day(built):
    case = episodes_of(built, "admission")[RICH]
    chart = case.chart
    assert (case.evidence, list(chart.sections)) == (
        "admission",
        ["history_of_present_illness", "physical_exam"],
    )
    assert [report.text for report in chart.radiology] == ["FINDINGS: In the ED."]
    assert (chart.microbiology, chart.procedures) == ([], [])
    assert [m.date for m in chart.measurements] == ["2150-02-20"]


@pytest.mark.gate
def test_the_audit_finds_what_the_masker_cannot(built, full):
    assert [full[id_].principal_recognisable for id_ in (RICH, BARE, 50)] == [False, None, True]
    total = greenwhite("audit", "--workspace", built.root, "--json").json["views"]["full"][0]
    assert (total["admissions"], total["admissions_with_principal"]) == (4, 3)
    assert (total["principal_recognisable_before_masking"], total["principal_recognisable"]) == (
        3,
        1,
    )
    assert total["masks"] >= 10
    assert "1 of 3 cases" in built.report("leakage").read_text()


def test_every_model_is_described_and_tested_and_only_staging_reads_sources(built):
    manifest = json.loads((built.root / "plain" / "manifest.json").read_text())
    nodes = manifest["nodes"].values()
    tested = {node.get("attached_node") for node in nodes if node["resource_type"] == "test"}
    models = [node for node in nodes if node["resource_type"] in ("model", "seed")]
    assert len(models) > 40
    assert len(manifest["unit_tests"]) >= 4
    assert [m["name"] for m in models if not m["description"] or m["unique_id"] not in tested] == []
    assert {m["schema"] for m in models if m.get("sources")} == {"staging"}


def test_plain_dbt_uses_the_users_rules_and_a_section_added_there_is_served_masked(full):
    assert full[UNTITLED].chart.sections["directives"] == "Written before ___."


def test_the_served_marts_have_contracts_and_the_runner_is_exposed_to_every_view(built):
    manifest = json.loads((built.root / "plain" / "manifest.json").read_text())
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    enforced = {m["contract"]["enforced"] for m in models if m["schema"] in ("chart", "answer_key")}
    assert enforced == {True}
    views = {m["unique_id"] for m in models if m["name"].startswith("episode_")}
    assert views < set(manifest["parent_map"]["exposure.greenwhite.runner"])
    assert "doc.greenwhite.__overview__" in manifest["docs"]


def test_a_warehouse_without_episode_views_gives_the_same_episodes(built, copy):
    with duckdb.connect(copy.database) as warehouse:
        warehouse.execute("drop schema episode cascade; drop view answer_key.episode_case")
    for view in ("full", "admission"):
        assert episodes_of(copy, view) == episodes_of(built, view)


def change(table, assignment, where):
    return f"update {table} set {assignment} where {where}"


def planted(text, hadm_id=RICH):
    where = f"hadm_id = {hadm_id} and section = 'history_of_present_illness'"
    return change("intermediate.int_sanitized_sections", f"text = text || e' {text}'", where)


LEAKS = {
    "no_label_code_is_served": (
        2,
        [
            planted("k35.80", BARE),
            change("chart.chart_procedures", "title = 'Z66'", "entry_number = 1"),
        ],
    ),
    "no_label_title_is_served": (
        3,
        [
            planted("ACUTE KIDNEY\\nFAILURE - unspecified"),
            change("chart.chart_microbiology", "comments = 'Do not resuscitate'", "true"),
        ],
    ),
    # The two planted above are not from an allowed part either.
    "no_blocked_text_is_served": (
        6,
        [
            planted("Something only the author knew.", UNTITLED),
            planted("Discharge Condition: dead", 50),
            change(
                "intermediate.int_note_parts", "exposure = 'hindsight'", "section = 'diagnosis'"
            ),
        ],
    ),
    "no_outcome_column_is_served": (
        3,
        [
            "create view episode.episode_retired as select 1 as hadm_id",
            "alter table chart.chart_profiles add column hospital_expire_flag integer",
            "alter table chart.chart_procedures add column went_home boolean",
        ],
    ),
    "nothing_after_discharge_is_served": (
        2,
        [
            change("chart.chart_procedures", "chartdate = '2150-03-06'", "entry_number = 2"),
            change(
                "chart.chart_measurements", "chartdate = '2151-01-01'", "days_from_admission = 1"
            ),
        ],
    ),
    "no_hindsight_in_admission_view": (
        2,
        [
            change(
                "intermediate.int_sanitized_sections",
                "exposure = 'admission'",
                "section = 'hospital_course'",
            ),
            change("chart.chart_radiology_reports", "exposure = 'admission'", "exam_name is null"),
        ],
    ),
}


@pytest.mark.gate
def test_each_gate_catches_its_planted_leaks_and_the_warehouse_is_then_refused(copy):
    with duckdb.connect(copy.database) as warehouse:
        for _, statements in LEAKS.values():
            for statement in statements:
                warehouse.execute(statement)
    process, results = dbt(copy, "test", "--select", "tag:gate")
    caught = {name: result["failures"] for name, result in results.items() if name.startswith("no")}
    assert (process.returncode, caught) == (1, {gate: rows for gate, (rows, _) in LEAKS.items()})
    for command in ("export", "run"):
        assert "leakage gates" in greenwhite(command, "--workspace", copy.root, code=1).err


@pytest.mark.gate
@pytest.mark.slow
def test_a_new_chart_mart_is_masked_checked_audited_and_gated(copy, tmp_path):
    slipping = f"""select * replace (if(hadm_id = {BARE}, 'K35.80', remark) as remark)
                   from ({{{{ masked('assays') }}}})"""
    project = project_with_assays(
        tmp_path / "project", {"intermediate/sanitized/int_sanitized_assays.sql": slipping}
    )
    process, _ = dbt(copy, "run", "--select", "int_assays+", *project)
    assert process.returncode == 0, process.stdout
    with duckdb.connect(copy.database) as warehouse:
        for query, found in {
            f"remark from chart.chart_assays where hadm_id = {RICH}": ("Suggests ___.",),
            "hadm_id, tool, section from audit.audit_set_aside": (BARE, "order_assays", "remark"),
            "masks from audit.audit_leakage where section = 'remark'": (1,),
        }.items():
            assert warehouse.sql(f"select {query}").fetchall() == [found]
        leaks = (
            "remark = 'Z66, do not resuscitate', charttime = '2151-01-01', exposure = 'admission'"
        )
        warehouse.execute(change("chart.chart_assays", leaks, f"hadm_id = {RICH}"))
    _, results = dbt(copy, "test", "--select", "tag:gate", *project)
    assert {name for name, result in results.items() if result["status"] == "fail"} == {
        "few_admissions_are_set_aside",
        "no_label_code_is_served",
        "no_label_title_is_served",
        "nothing_after_discharge_is_served",
        "no_hindsight_in_admission_view",
    }


@pytest.mark.gate
def test_evidence_that_would_skip_a_gate_stops_dbt_whatever_is_selected(copy, tmp_path):
    declaration = ASSAYS["marts/chart/_assays.yml"]
    careless = {
        "marts/chart/_assays.yml": declaration.replace("tool: order_assays, time:", "untimed:"),
        "intermediate/sanitized/int_sanitized_assays.sql": "from {{ ref('int_assays') }}",
        "marts/chart/chart_assays.sql": "from {{ ref('int_assays') }}",
        "marts/chart/chart_pulses.sql": "{{ config(contract={'enforced': false}) }} select 1",
        "marts/audit/chart_drugs.sql": "select 1",
        "marts/episode/episode_assays.sql": "from {{ ref('int_assays') }}",
    }
    project = project_with_assays(tmp_path / "project", careless)
    process, _ = dbt(copy, "build", "--select", "stg_patients", *project)
    assert process.returncode != 0
    for fault in (
        "chart_assays needs meta.tool",
        "chart_assays needs meta.time",
        "chart_assays must select from int_sanitized_assays",
        "chart_assays must use without_set_aside()",
        "chart_assays has text that int_sanitized_assays does not mask",
        "chart_pulses is not listed under chart_marts",
        "chart_drugs must be named chart_<kind> and lie in models/marts/chart",
        "episode_assays may read only chart marts, not int_assays",
    ):
        assert fault in process.stdout


@pytest.mark.gate
@pytest.mark.slow
def test_a_partial_build_clears_the_stamp_until_all_that_depends_on_it_has_passed(copy):
    assert dbt(copy, "build", "--select", "chart_procedures")[0].returncode == 0
    assert "leakage gates" in greenwhite("export", "--workspace", copy.root, code=1).err
    assert dbt(copy, "build", "--select", "chart_procedures+")[0].returncode == 0
    assert greenwhite("export", "--workspace", copy.root, "--json").json["episodes"] == 4


@pytest.mark.slow
def test_generating_docs_leaves_the_stamp(built, copy):
    data = built.root.with_name("data")
    assert dbt(copy, "docs", "generate", GREENWHITE_MIMIC=str(data))[0].returncode == 0
    greenwhite("export", "--workspace", copy.root)
