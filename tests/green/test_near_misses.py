import pytest

from greenwhite import Green
from greenwhite.evidence.note import NoteSection
from greenwhite.green.tools import Toolbox
from invented import episode

SECTIONS, TOOLS = NoteSection().names, Toolbox().tools


def refusal(tool, **arguments):
    """What the refusal says before it lists every choice."""
    green = Green(episode())
    green.reset()
    result = green.step({"tool": tool, "arguments": arguments})
    assert (result.status, result.data, green.cost) == ("tool_error", None, 1)
    return result.message.partition(" The tools are")[0].partition(" The sections are")[0]


def points_to(name, message):
    return name in message and "not available" not in message and "blocked" not in message


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("get_blood_cultures", "get_microbiology"),
        ("getBloodCutlures", "get_microbiology"),
        ("get_microbiology_labs", "get_microbiology"),
        ("get_imaging", "get_radiology"),
        ("order_diagnostic_ct", "get_radiology"),
        ("get_blood_pressure", "get_omr"),
        ("get_procedure_codes", "get_procedures"),
        ("submit_diagnoses", "submit_diagnosis"),
        ("submit_icd_codes", "submit_diagnosis"),
        ("diagnose_patient", "submit_diagnosis"),
        ("get_history", "ask_history"),
        ("get_medical_record", "read_note_section"),
        ("get_home_medications", "medications_on_admission"),
        ("get_drug_allergies", "allergies"),
        ("get_prior_diagnoses", "past_medical_history"),
    ],
)
def test_another_name_for_a_tool_is_pointed_to_it(asked, meant):
    assert points_to(meant, refusal(asked))


@pytest.mark.parametrize("name", [*(tool.name for tool in TOOLS), *SECTIONS])
def test_every_tool_and_section_is_found_however_it_is_written(name):
    misspelt = name[:5] + name[6] + name[5] + name[7:]
    forms = [name.upper(), name.title().replace("_", ""), name.replace("_", "-") + "()", misspelt]
    for form in [*forms, f"functions.{name}", f"get_{name}"]:
        assert points_to(name, refusal(form)), form
    as_section = misspelt if name in SECTIONS else name
    assert points_to(name, refusal("read_note_section", section=as_section))


@pytest.mark.parametrize(
    ("section", "meant"),
    [("imaging", "get_radiology"), ("chronic conditions", "past_medical_history")],
)
def test_another_name_for_a_section_is_not_called_blocked(section, meant):
    assert points_to(meant, refusal("read_note_section", section=section))


@pytest.mark.parametrize(
    ("asked", "reason", "nearest"),
    [
        ("get_blood_tests", "laboratory results are not available", "pertinent_results"),
        ("getLabResults", "laboratory results are not available", "pertinent_results"),
        ("get_medcations", "Medication orders are not available", "medications_on_admission"),
        ("get_final_diagnosis", "Diagnosis codes are not available", "submit_diagnosis"),
    ],
)
def test_what_is_withheld_is_refused_with_its_reason_and_the_nearest_thing(asked, reason, nearest):
    assert reason in refusal(asked)
    assert nearest in refusal(asked)


@pytest.mark.parametrize("section", ["final diagnosis", "discharge_medications", "assessment"])
def test_a_section_that_gives_the_answer_away_stays_blocked(section):
    assert "blocked" in refusal("read_note_section", section=section)
