"""A build says which of the user's tables it is about to replace."""

from pathlib import Path

import duckdb
import pytest

from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.build import build_warehouse
from greenwhite.warehouse.build_settings import BuildSettings
from greenwhite.warehouse.own_tables import loss_warning
from tiny_mimic import TinyMimic

RELEASED = """
gate_stamp passed_nodes ambiguous_names answer_abbreviations answer_cues audit_case_quality
audit_cohort_funnel audit_label_signs audit_leakage audit_masked_amounts audit_residuals
audit_served_text audit_source_tables audit_unmasked_text audit_unrecognised_headers body_parts
body_regions cases chart_measurements chart_microbiology chart_note_sections chart_procedures
chart_profiles chart_radiology_reports chart_radiology_sections chart_shorthand clinical_names
clipped_words code_lookalikes coder_phrases compound_names disease_endings disease_modifiers
drug_classes equivalent_words exclusive_qualifiers findings generic_words innocent_contexts
int_admission_funnel int_coded_admissions int_codes_to_mask int_cohort int_diagnoses
int_diagnosis_titles int_discharge_notes int_header_candidates int_header_effects
int_header_meanings int_header_rules int_header_shapes int_masking_settings int_measurements
int_microbiology int_note_boundaries int_note_headers int_note_numbers int_note_parts
int_note_sections int_note_styles int_notes int_procedures int_radiology_notes int_radiology_reports
int_sanitized_sections int_section_headers int_stays labels lasting_conditions local_lesions
note_sections opposite_prefixes related_wordings rewordings same_meanings section_headers
single_diseases spelling_variants stg_admissions stg_d_hcpcs stg_d_icd_diagnoses
stg_d_icd_procedures stg_diagnoses_icd stg_discharge stg_hcpcsevents stg_microbiologyevents stg_omr
stg_patients stg_procedures_icd stg_radiology stg_radiology_detail title_filler_words
umbrella_diagnoses unscored_chapters unscored_diagnoses word_endings word_kinds word_prefixes
word_roles
"""
WORKSPACE = Workspace(Path("outputs"))


def execute(*statements):
    WORKSPACE.root.mkdir(exist_ok=True)
    with duckdb.connect(WORKSPACE.database) as connection:
        connection.execute(";".join(statements))


@pytest.fixture(autouse=True)
def released_tables():
    tables = (f"create table audit.{name} (x int)" for name in RELEASED.split())
    execute("create schema audit", *tables)


def test_the_tables_of_an_earlier_release_are_nobody_s_loss():
    assert loss_warning(WORKSPACE.database) is None


def test_own_tables_are_named_while_there_is_time_to_keep_them():
    execute(
        "create table audit.readmissions (x int)",
        "create view my_cohort as select 1",
        "create table section_headers (x int)",
    )
    before, mimic = WORKSPACE.database.read_bytes(), TinyMimic()
    mimic.admit(1, "Chief Complaint:\nbelly pain")
    data = mimic.write(Path("data").resolve())

    def press_ctrl_c(warning):
        raise KeyboardInterrupt(warning)

    with pytest.raises(KeyboardInterrupt) as stop:
        build_warehouse(WORKSPACE, BuildSettings(data, data), warn=press_ctrl_c)
    named = "audit.readmissions, main.my_cohort, main.section_headers"
    assert f"{PROJECT_DIR} does not make: {named}." in str(stop.value)
    assert WORKSPACE.database.read_bytes() == before


def test_a_database_that_cannot_be_looked_into_is_not_replaced_silently():
    WORKSPACE.database.write_text("damaged")
    assert "tables of your own" in loss_warning(WORKSPACE.database)
