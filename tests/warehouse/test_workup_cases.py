"""The work-up's cohort, targets and chart, on the shared build."""

import shutil
from pathlib import Path

import duckdb
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.scoring.matcher import load_matcher
from greenwhite.terminology import LabelMasker, load_terminology
from greenwhite.viewer.cases import Cases
from greenwhite.warehouse.build_settings import resolve_settings, settings_of_last_build
from greenwhite.warehouse.cohort import facts_of
from greenwhite.warehouse.connection import open_warehouse
from greenwhite.warehouse.episode_file import names_its_labels
from greenwhite.warehouse.episodes import read_episodes, read_facts, richest_first
from greenwhite.warehouse.pool import PoolRequest, episode_at
from invented import greenwhite
from tiny_mimic import TinyMimic, episodes_of
from warehouse import workup_rows as rows
from warehouse.plain_dbt import dbt
from warehouse.workup_rows import CANCER, EMBOLUS, HEART, NOTE_ONLY


@pytest.fixture(scope="module")
def cases(workup):
    return episodes_of(workup, "admission")


def roles(episode):
    found = {label.icd_code for label in episode.labels if label.is_scored}
    return found, {label.icd_code for label in episode.labels if label.is_given}


def giveaways(episodes):
    """The given labels and earlier diagnoses that earn a target, or would be masked for one."""
    masker, matcher = LabelMasker(load_terminology()), load_matcher()
    return [
        (episode.hadm_id, title, target.icd_code)
        for episode in episodes
        for title in [
            *(label.title for label in episode.labels if label.is_given),
            *(earlier.title for earlier in episode.chart.earlier_diagnoses),
        ]
        for target in episode.labels
        if target.is_scored
        and (
            matcher.grade(title, target.icd_code, target.title).level != "none"
            or masker.mask(title, [(target.icd_code, target.title, True)]) != title
        )
    ]


def test_a_case_needs_a_note_or_a_triage_row_and_a_scored_principal_diagnosis(cases):
    assert {EMBOLUS, HEART, NOTE_ONLY} < set(cases)
    assert not {rows.NO_STORY, rows.SYMPTOM_FIRST} & set(cases)
    made = {(case.task, case.cutoff_hours, case.evidence) for case in cases.values()}
    assert made == {("workup", rows.CUTOFF_HOURS, "admission")}


def test_what_is_new_or_gives_it_away_is_to_be_found_and_the_rest_is_given(cases):
    assert roles(cases[EMBOLUS]) == ({"I2699", "N179", "B9562"}, {"I10", "E039"})
    assert roles(cases[HEART]) == ({"I110", "I5022", "I214", "J441"}, {"E039", "G893"})
    assert giveaways(cases.values()) == []


def test_the_note_holds_only_what_was_known_on_arrival_with_its_targets_masked(cases):
    assert cases[EMBOLUS].chart.sections == {
        "history_of_present_illness": (
            "She has hypertension and a cough, and was sent in with a ___, ___ and ___."
        ),
        "past_medical_history": "HTN, hypothyroidism",
        "physical_exam": "Tachycardic.",
    }


def test_an_unscored_code_is_masked_only_if_it_gives_a_target_away(cases):
    assert cases[CANCER].chart.sections["history_of_present_illness"] == "___. Do not resuscitate."


def test_the_present_illness_stops_where_the_results_begin(cases):
    for hadm_id, (_, served) in enumerate(rows.SEQUELS, rows.FIRST_STORY):
        assert cases[hadm_id].chart.sections["history_of_present_illness"] == rows.STORY + served


def test_the_complaint_is_triages_or_else_the_notes_without_shorthand_for_a_target(cases):
    assert cases[EMBOLUS].chart.profile.complaint == "Transfer, ___"
    assert cases[NOTE_ONLY].chart.profile.complaint == "Chest pain, ___"
    assert cases[NOTE_ONLY].chart.sections["chief_complaint"] == "Chest pain,\n___"
    assert cases[CANCER].chart.profile.complaint is None
    for hadm_id, (_, _, served) in enumerate(rows.COMPLAINTS, rows.FIRST_COMPLAINT):
        assert cases[hadm_id].chart.profile.complaint == served


def test_results_are_those_stored_by_the_cutoff_under_their_unmasked_names(cases):
    chart = cases[EMBOLUS].chart
    assert [(report.exam_name, report.text) for report in chart.radiology] == [
        ("CTA PULMONARY EMBOLISM", "FINDINGS: A filling defect.")
    ]
    (specimen,) = chart.microbiology
    assert (specimen.specimen_id, specimen.specimen) == (1, "MRSA SCREEN")
    assert [(r.test, r.comments) for r in specimen.results] == [("MRSA SCREEN", "Has ___.")]
    assert [one.date for one in chart.measurements] == ["2150-02-28"]
    assert (chart.measurements_on_record, chart.procedures) == (1, [])
    assert not names_its_labels(cases[EMBOLUS])


def test_earlier_diagnoses_come_once_from_stays_that_ended_and_give_nothing_away(cases):
    assert [(one.title, one.days_before) for one in cases[EMBOLUS].chart.earlier_diagnoses] == [
        ("Essential (primary) hypertension", 10),
        ("Long term (current) use of anticoagulants", 10),
        ("Gastro-esophageal reflux disease without esophagitis", 55),
        ("Gout, unspecified", 365),
        ("Cardiac pacemaker in situ", 365),
    ]


def test_the_reports_describe_one_view_and_what_is_to_be_found(workup, cases):
    audit = greenwhite("audit", "--workspace", workup.root, "--json").json
    targets = sum(label.is_scored for case in cases.values() for label in case.labels)
    assert (audit["task"], list(audit["views"])) == ("workup", ["admission"])
    assert (audit["admissions"], audit["scored_labels"]) == (len(cases), targets)
    assert {cut["evidence_view"] for cut in audit["time_cuts"]} == {"admission"}
    assert "full view" not in workup.report("leakage").read_text()
    cohort = workup.report("cohort").read_text()
    assert f"| To be found | {targets} |" in cohort
    assert "| Labs | 1 |" in cohort
    assert "Procedures" not in cohort
    assert (cases[EMBOLUS].evidence_score, cases[CANCER].evidence_score) == (5, 0)


def test_a_sweep_rebuilds_the_same_task(workup):
    settings = settings_of_last_build(workup, "blind", "workup", 6)
    assert (settings.task, settings.cutoff_hours, settings.masking) == ("workup", 6, "blind")


def change(table, assignment, where="true"):
    return f"update {table} set {assignment} where hadm_id = {EMBOLUS} and {where}"


CLOCK, LATE = "nothing_after_the_cutoff_is_served", f"'{rows.TOO_LATE}'"
LEAKS = [
    (CLOCK, change("chart.chart_microbiology", f"resulted_by = {LATE}")),
    (CLOCK, change("chart.chart_microbiology", "resulted_by = null")),
    (CLOCK, change("chart.chart_radiology_reports", f"resulted_by = {LATE}")),
    (CLOCK, change("chart.chart_complaints", f"charttime = {LATE}")),
    (CLOCK, change("chart.chart_labs", f"known_by = {LATE}")),
    (CLOCK, change("chart.chart_vitals", f"charttime = {LATE}")),
    (CLOCK, change("chart.chart_home_medications", f"charttime = {LATE}")),
    ("no_label_title_is_served", change("chart.chart_labs", "free_text = 'Cardiogenic shock'")),
    ("no_label_title_is_served", change("chart.chart_vitals", "rhythm = 'Cardiogenic shock'")),
    (CLOCK, change("chart.chart_measurements", "chartdate = '2150-03-01'")),
    (CLOCK, change("chart.chart_earlier_diagnoses", "ended = '2150-03-01 05:30:00'")),
    (CLOCK, change("intermediate.int_sanitized_sections", "exposure = 'hindsight'")),
    (CLOCK, "insert into chart.chart_procedures by name from intermediate.int_procedures"),
    ("no_label_code_is_served", change("chart.chart_complaints", "complaint = 'I26.99'")),
    ("no_label_title_is_served", change("chart.chart_complaints", "complaint='Cardiogenic shock'")),
    (
        "no_label_title_is_served",
        change("chart.chart_earlier_diagnoses", "title = 'Acute kidney failure, unspecified'"),
    ),
    ("no_ed_outcome_is_read", "alter table staging.stg_edstays add column disposition varchar"),
    ("no_ed_outcome_is_read", "create table staging.stg_diagnosis (icd_code varchar)"),
    ("no_ed_outcome_is_read", "create table staging.stg_pyxis (name varchar)"),
]


@pytest.mark.gate
@pytest.mark.parametrize(("gate", "leak"), LEAKS)
def test_a_gate_catches_its_planted_leak(workup, tmp_path, gate, leak):
    (compiled,) = (workup.dbt / "target" / "compiled").rglob(f"{gate}.sql")
    with duckdb.connect(shutil.copy(workup.database, tmp_path)) as warehouse:
        assert not warehouse.sql(compiled.read_text()).fetchall()
        warehouse.execute(leak)
        assert warehouse.sql(compiled.read_text()).fetchall()


def test_notes_are_optional_unless_they_are_named():
    data = TinyMimic().write(Path("data"), without=("discharge", "radiology", "radiology_detail"))
    assert resolve_settings(Workspace(Path("out")), mimic=data, task="workup").notes is None
    refusal = greenwhite("build", "--task", "workup", "--mimic", data, "--notes", "typo", code=1)
    assert "Required table discharge" in refusal.err


def test_without_notes_and_triage_the_build_says_what_is_missing():
    absent = ("discharge", "radiology", "radiology_detail", "triage")
    data = TinyMimic().write(Path("data"), without=absent)
    refusal = greenwhite("build", "--task", "workup", "--mimic", data, code=1).err
    assert "--notes" in refusal
    assert "--ed" in refusal


def test_a_cutoff_is_refused_for_the_replay_task():
    with pytest.raises(GreenwhiteError, match="Add --task workup"):
        resolve_settings(Workspace(Path("out")), cutoff_hours=6)


@pytest.mark.slow
def test_plain_dbt_builds_the_same_cases_and_passes_its_unit_tests(workup, cases, tmp_path):
    workspace = Workspace(tmp_path)
    settings = settings_of_last_build(workup, "labels", "workup", rows.CUTOFF_HOURS)
    process, results = dbt(workspace, "build", **settings.environment())
    assert process.returncode == 0, process.stdout
    assert results["int_acute_codes"]["status"] in ("pass", "success")
    assert episodes_of(workspace, "admission") == cases


@pytest.mark.slow
@pytest.mark.gate
def test_blind_masking_ignores_the_labels_and_another_task_is_built_afresh(tmp_path):
    mimic = TinyMimic()
    for hadm_id, code in ((1, "I2699"), (2, "K3580")):
        mimic.admit(hadm_id, rows.NOTE, [code, "R570"])
        rows.triage(mimic, hadm_id, "Cough, PE, head bleed")
        rows.other_stay(mimic, hadm_id, hadm_id + 10, "2149-01-01", "2149-01-05", ["I2699"])
    build = ("build", "--mimic", mimic.write(tmp_path / "data"), "--masking", "blind", "--json")
    workspace = Workspace(Path("outputs"))
    greenwhite(*build, "--task", "workup")
    first, second = (case.chart for case in episodes_of(workspace, "admission").values())
    assert first == second.model_copy(update={"note_id": first.note_id})
    assert (first.profile.complaint, first.earlier_diagnoses) == ("Cough, ___, ___", [])
    assert greenwhite(*build, "--task", "workup").json["reused"]
    assert not greenwhite(*build, "--limit", 60, "--max-turns", 5).json["reused"]
    assert {case.task for case in episodes_of(workspace).values()} == {"replay"}
    greenwhite("export", "--limit", 1)
    for offered in (Cases(workspace, None).pool().first(), episode_at(workspace, PoolRequest(), 1)):
        assert (offered.task, offered.max_turns) == ("replay", 5)


@pytest.mark.slow
def test_the_open_demos_give_their_known_cases_and_nothing_shown_gives_a_target_away(shared_data):
    folders = ("--mimic", shared_data / "mimic-iv-demo", "--ed", shared_data / "mimic-iv-ed-demo")
    greenwhite("build", "--task", "workup", "--strict", *folders)
    episodes = episodes_of(Workspace(Path("outputs")), "admission").values()
    assert (len(episodes), len({case.subject_id for case in episodes})) == (84, 31)
    assert all(case.chart.profile.complaint for case in episodes)
    assert sum(len(case.chart.earlier_diagnoses) for case in episodes) > 1000
    assert giveaways(episodes) == []


def test_a_cohort_sees_in_the_warehouse_what_the_episodes_hold(workup):
    with open_warehouse(workup.database) as connection:
        episodes = read_episodes(connection, richest_first(connection), "admission")
        expected = {episode.hadm_id: facts_of(episode) for episode in episodes}
        assert read_facts(connection, "admission", outlines=True) == expected
    assert any("labs" in facts.outline.has for facts in expected.values())
