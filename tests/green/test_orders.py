import csv
import gzip
import re
from pathlib import Path

import duckdb
import pytest

from greenwhite import Green, GreenwhiteError
from greenwhite.evidence.kind import Request
from greenwhite.evidence.labs import LabResults, Labs
from greenwhite.evidence.orders.lab_names import lab_names
from greenwhite.evidence.orders.lab_order import read_order
from greenwhite.evidence.orders.wording import load_tables
from greenwhite.evidence.radiology import WorkupRadiology
from greenwhite.green.tools import Toolbox, load_tool_rules
from greenwhite.white.prompting import reply_schema
from invented import CHART, WORKUP_CHART, greenwhite, lab, workup_episode

RULES = load_tool_rules()
NAMES = lab_names(load_tables())
TOO_MANY = ",".join(["CBC", *(f"q{n}" for n in range(40))])
LABS = [
    *WORKUP_CHART["labs"],
    lab(51003, "Troponin T", "0.4", "high"),
    lab(51100, "Sodium, Urine", "12", fluid="Urine"),
    lab(1, "Xylose", "30"),
    lab(2, "Porphobilinogen Screen", "NEG", fluid="Urine"),
]
EXAMS = [
    *("CHEST (PORTABLE AP)", "CHEST (PA & LAT)", "CT ABD & PELVIS WITH CONTRAST", "RENAL U.S."),
    *("LIVER OR GALLBLADDER US (SINGLE ORGAN)", "CTA HEAD AND CTA NECK", "UNILAT LOWER EXT VEINS"),
    *("MR HEAD W/O CONTRAST", "CTA CHEST; KNEE (3 VIEWS) LEFT", "ABDOMEN (SUPINE & ERECT)"),
]


def started(rules=RULES, **chart):
    green = Green(workup_episode(chart={"labs": LABS} | chart), rules=rules)
    green.reset()
    return green


def order(green, tests, **more):
    return green.step({"tool": "order_labs", "arguments": {"tests": tests, **more}})


def image(green, exam):
    return green.step({"tool": "get_radiology", "arguments": {"exam": exam}})


def report(exam_name, text="FINDINGS: None."):
    return CHART["radiology"][0] | {"exam_name": exam_name, "text": text}


def counts(green):
    green.step({"tool": "submit_diagnosis", "arguments": {"diagnoses": ["AKI"]}})
    return green.result.counts


def read(text):
    return [str(test) for test in read_order((text,), NAMES).tests]


WORDINGS = {
    "CBC": ["Complete Blood Count (CBC)", "FBC", "cbc (look for infection)"],
    "CBC with differential": ["CBC with diff", "CBC w/ diff", "CBC/diff"],
    "BMP": ["chem-7", "Chem7", "basic_metabolic_panel", "U&Es"],
    "LFTs": ["LFT", "liver function tests", "hepatic function panel"],
    "PT/INR": ["INR", "PT/INR", "prothrombin time (PT)"],
    "blood gas": ["ABG", "VBG", "arterial blood gases"],
    "urinalysis": ["UA", "U/A", "Urinalysis and urine culture"],
    "urine tox screen": ["utox", "urine toxicology", "urine drug screen"],
    "troponin": ["trop", "hs-troponin I", "serial troponins", "Troponin I (high sensitivity)"],
    "lactate": ["serum lactate level", "venous lactic acid", "lactate to rule out ischemia"],
    "hemoglobin": ["Haemoglobin", "Hb"],
    "hCG": ["β-hCG", "pregnancy test"],
    "WBC": ["WBC", "white blood cell count"],
    "iron": ["serum iron level"],
    "iron studies": ["iron panel", "iron profile test"],
    "free T4": ["T4, free", "Free thyroxine (FT4)"],
    "total T4": ["T4"],
    "hepatitis B surface antigen": ["HBsAg", "hep B surface Ag"],
    "hepatitis B surface antibody": ["anti-HBs"],
    "hepatitis C antibody": ["anti-HCV", "hep C Ab"],
    "nitrite": ["nitrites"],
    "sodium (urine)": ["urine sodium", "Na, urine", "spot urinary Na"],
    "WBC (cerebrospinal fluid)": ["CSF white blood cells"],
    "cell count (ascites)": ["ascitic fluid cell count", "peritoneal fluid cell count with diff"],
    "TSH; free T4": ["TSH, T4, free", "TSH with reflex free T4"],
    "CBC; BMP; lipase": ["CBC, BMP and lipase", "CBC BMP lipase", '["CBC", "BMP", "lipase"]'],
    "urinalysis; creatinine": ["UA, Cr"],
    "cholesterol; HDL; LDL": ["cholesterol, HDL, LDL"],
    "albumin; creatinine": ["albumin, creatinine"],
    "sodium (urine); creatinine (urine)": ["urine sodium and creatinine"],
    "osmolality (urine); osmolality": ["serum and urine osmolality"],
    "BMP; hCG (urine); glucose": ["BMP, urine hCG, glucose"],
}


@pytest.mark.parametrize(("meant", "wordings"), WORDINGS.items(), ids=list(WORDINGS))
def test_a_test_is_found_in_clinicians_words(meant, wordings):
    assert {text: "; ".join(read(text)) for text in wordings} == dict.fromkeys(wordings, meant)


def test_a_near_name_is_never_taken_for_another_test():
    near = ["hepatitis E", "T5", "PSA, free", "cortisol (free)", "free PSA", "vitamin K", "lipaze"]
    near += ["salivary cortisol", "CSF troponin", "platelet function", "insulin antibody"]
    assert {text: read(text) for text in near} == {text: [] for text in near}


def test_every_name_in_the_catalogue_orders_its_own_entry():
    for entry in Labs().catalogue():
        for name in (entry["name"], *entry["also"]):
            assert read(name) == [entry["name"]], name
    for entry in WorkupRadiology().catalogue():
        green = started(radiology=[report(entry["name"])])
        assert image(green, [entry["name"], *entry["also"]]).message is None, entry


def test_results_are_a_table_and_what_was_not_done_is_said():
    seen = order(started(), ["creatinine", "troponin I", "lipase", "CBC"])
    assert seen.data[0] == {
        **{"test": "Creatinine", "fluid": "Blood", "value": "3.1", "flag": "high", "unit": "mg/dL"},
        **{"range": "0.4-1.1", "hours": 0.5, "latest": "2.4 (high) at 14 h"},
        "before": "0.9, 90 days before arrival",
    }
    assert [row["test"] for row in seen.data] == ["Creatinine", "Troponin T", "White Blood Cells"]
    assert len({tuple(row) for row in seen.data}) == 1
    assert "nor abnormal: lipase, hemoglobin," in seen.message
    assert "measures troponin T" in seen.message


def test_one_names_fluid_does_not_spread_to_the_others():
    rows = order(started(), ["WBC", "urine sodium", "CSF white blood cells"]).data
    assert [row["test"] for row in rows] == ["White Blood Cells", "Sodium, Urine"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"tests": "urine sodium"},
        {"tests": [{"name": "sodium", "specimen": "urine", "reason": "prerenal?"}]},
        {"tests": [None, "", {"test_name": "urine Na"}]},
        {"test": "urine sodium"},
    ],
)
def test_an_order_is_read_in_the_shapes_that_models_give_it(arguments):
    seen = started().step({"tool": "order_labs", "arguments": arguments})
    assert [row["value"] for row in seen.data] == ["12"]


@pytest.mark.parametrize(
    "tests",
    [None, [], [7], [["CBC"]], "???", ["K"] * 41, "x" * 2001, TOO_MANY],
    ids=range(8),
)
def test_a_malformed_or_huge_order_is_refused(tests):
    green = started()
    assert (order(green, tests).status, green.cost) == ("tool_error", 1)


def test_a_name_outside_the_tables_is_found_in_the_chart_or_gets_the_nearest():
    seen = order(started(), ["xylose", "porphobilinogen screen", "lipaze"])
    assert [row["value"] for row in seen.data] == ["30", "NEG"]
    assert seen.message.startswith('Unknown name "lipaze": nothing was done under that name.')
    assert "nearest are lipase," in seen.message


@pytest.mark.parametrize(
    ("asked", "advice"),
    [
        *[("urine and blood cultures", "get_microbiology"), ("chest x-ray", "get_radiology")],
        *[("12-lead ECG", "not available"), ("type and screen", "not available")],
    ],
)
def test_what_is_no_lab_is_pointed_elsewhere_and_not_called_undone(asked, advice):
    green = started()
    seen = order(green, f"sodium, {asked}")
    assert advice in seen.message and "done under" not in seen.message
    assert (len(seen.data), green.cost) == (1, 1)


@pytest.mark.parametrize(
    ("tests", "price"),
    [
        (["CMP", "CBC", "trop"], 6),
        (["CBC", "cbc", "FBC", "hemoglobin"], 2),
        (["xylose", "Xylose", "nonesuch"], 2),
        (["ECG"], 1),
    ],
)
def test_a_price_is_the_same_for_every_chart(tests, price):
    for green in (started(), started(labs=[])):
        order(green, tests)
        assert green.cost == price


def test_a_further_page_is_cheap_only_once_the_order_is_paid_for():
    green = started(RULES.model_copy(update={"page_characters": 500}))
    tests = ["CMP", "troponin", "CBC"]
    assert (order(green, tests, page=2).status, green.cost) == ("tool_error", 1)
    first, second = order(green, tests), order(green, tests, page=2)
    assert second.data and second.data != first.data and green.cost == 1 + 6 + 1
    assert order(green, [*tests, "urinalysis"], page=2).status == "tool_error"


def test_a_sensible_work_up_fits_the_budget_and_every_panel_does_not():
    green = started()
    green.step({"tool": "read_note_section", "arguments": {"section": "physical_exam"}})
    for tool in ("ask_history", "get_vitals", "get_microbiology", "get_radiology", "get_radiology"):
        green.step({"tool": tool})
    eight = ["CBC with diff", "CMP", "coags", "UA", "VBG", "tox screen", "lactate", "troponin"]
    assert order(green, eight).status == "ok"
    panels = [entry["name"] for entry in Labs().catalogue() if entry["is_panel"]]
    assert order(started(), panels[:40]).must_submit


def test_orders_and_abnormal_results_are_counted_as_they_were_served():
    green = started(RULES.model_copy(update={"page_characters": 500}))
    page = order(green, ["BMP", "CBC", "trop", "lipase", "nonesuch"]).data
    order(green, ["chem-7", "sodium"], page=99)
    for exam in ("renal ultrasound", "kidney US", "CXR"):
        image(green, exam)
    green.step({"tool": "get_microbiology"})
    seen = sum(bool(row["flag"]) for row in page)
    assert 0 < seen < 4
    assert counts(green) == {"orders": 7, "orders_done": 4, "abnormal": 4, "abnormal_seen": seen}


def test_prices_can_be_changed_and_a_misspelt_one_is_refused():
    path = Path("configs/tools.yaml")
    path.parent.mkdir()
    for text, price in [("costs: {get_omr: 2}", 3), ("lab_prices: {lipase: 5}", 7)]:
        path.write_text(text)
        green = started(None)
        order(green, ["CBC", "lipase"])
        assert green.cost == price
    for text, said in [
        ("lipaze: 5", "'lipase'"),
        ("trop: 5", "'troponin'"),
        ("CBC: yes", "number"),
    ]:
        path.write_text(f"lab_prices: {{{text}}}")
        with pytest.raises(GreenwhiteError, match=said):
            started(None)


def test_the_users_own_tables_are_used_checked_and_part_of_a_runs_conditions():
    bundled = Labs().rules()
    greenwhite("init")
    tests, panels = Path("rules/orders/lab_tests.csv"), Path("rules/orders/lab_panels.csv")
    with tests.open() as table:
        rows = list(csv.reader(table))
    with tests.open("w", encoding="utf-16", newline="") as table:
        csv.writer(table, delimiter="\t").writerows(rows)
    assert Labs().rules() == bundled
    panels.write_text("name,fluids,tests,also,note\nmine,,sodium|urine sodium,,\n")
    assert len(order(started(None), "mine").data) == 2 and Labs().rules() != bundled
    for row, fault in [
        ("mine,,sodum", "no test"),
        ("mine,Sap,iron", "Sap"),
        ("Na,,iron", "already"),
    ]:
        panels.write_text(f"name,fluids,tests,also,note\n{row}\n")
        with pytest.raises(GreenwhiteError, match=f"lab_panels.csv, line 2: .*{fault}"):
            Labs()


def test_stepping_opens_no_file(monkeypatch):
    green = started()
    monkeypatch.setattr("io.open", None)
    monkeypatch.setattr("builtins.open", None)
    seen = [order(green, ["BMP", "lipaze"]), image(green, "renal US")]
    monkeypatch.undo()
    assert [one.status for one in seen] == ["ok", "ok"]


def test_a_tiny_model_may_name_short_tests():
    actions = reply_schema(Toolbox(task="workup").tools[3:4])["properties"]["action"]["anyOf"]
    tests = actions[0]["properties"]["arguments"]["properties"]["tests"]
    assert (tests["items"]["minLength"], tests["minItems"], tests["maxItems"]) == (1, 1, 6)


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        *[("CXR", [0, 1]), ("chest radiograph", [0, 1]), ("KUB", [9]), ("CT A/P", [2])],
        *[("CT abdomen", [2]), ("RUQ ultrasound", [4]), ("abdominal US", [3, 4]), ("CTPA", [8])],
        *[("head CT", [5]), ("MRI of the brain", [7]), ("leg doppler", [6]), ("knee x-ray", [8])],
        *[("CXR and head CT", [0, 1, 5]), ("CT chest, abdomen and pelvis", [2, 8])],
        *[({"modality": "MRI", "region": "head"}, [7]), ("head", [5, 7]), ("doppler", [3, 4, 6])],
        *[(None, range(10)), ("", range(10)), ("all", range(10))],
    ],
)
def test_a_study_is_found_by_modality_and_region(asked, found):
    seen = image(started(radiology=[*map(report, EXAMS)]), asked)
    assert [row["exam_name"] for row in seen.data] == [EXAMS[at] for at in found]
    assert seen.message is None


def test_a_study_that_is_absent_is_never_passed_off_as_normal():
    green = started(radiology=[*map(report, EXAMS)])
    for asked in ("MRI abdomen", "CT knee", "arm doppler", "V/Q scan"):
        seen = image(green, asked)
        assert seen.status == "empty" and seen.message.endswith(f"nor abnormal: {asked}.")
    assert "the MRI of" in image(green, "CXR and MRCP").message
    assert "not available" in image(green, "cardiac echo").message
    assert "Unknown exam" in image(green, "lipase").message
    green = started(radiology=[], sections={})
    assert "no imaging reports at all" in image(green, "CXR").message
    assert counts(green)["orders"] == 0


def test_a_report_without_a_name_is_known_by_its_text_or_owned_up_to():
    reports = [report(None, "EXAMINATION:  CT HEAD W/O CONTRAST\n\nINDICATION: Chest pain")]
    green = started(radiology=[*reports, report(None, "FINDINGS: Clear lungs.")])
    assert len(image(green, "head CT").data) == 1
    assert 'Leave out "exam"' in image(green, "CXR").message


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        *[(name, "Use order_labs") for name in ("get_labs", "order_lab", "get_lab_results")],
        *[("order_tests", "Use order_labs"), ("order_imaging", "Use get_radiology")],
        *[("get_blood_cultures", "Use get_microbiology"), ("get_vital_signs", "Use get_vitals")],
        *[("get_blood_pressure", "Use get_vitals"), ("get_medications", "Use ask_history")],
        *[(name, "not known yet") for name in ("get_procedures", "pertinent_results")],
        *[("hospital_course", "not known yet"), ("surgical_history", "past_medical_history")],
    ],
)
def test_a_near_miss_is_pointed_to_the_work_ups_own_tools(asked, said):
    green = started()
    as_section = {"tool": "read_note_section", "arguments": {"section": asked}}
    for action in ({"tool": asked}, as_section):
        assert said in green.step(action).message.partition(" The sections are")[0]


def chart_of(items):
    labs = [lab(number, label, str(number), fluid=fluid) for number, label, fluid in items]
    return LabResults(labs=labs)


def served(kind, chart, name):
    return {int(row["value"]) for row in kind.serve(chart, Request({"tests": name})).items}


def test_every_item_of_the_dictionary_is_found_by_its_name(shared_data):
    kind = Labs()
    with gzip.open(shared_data / "mimic-iv-demo/hosp/d_labitems.csv.gz", "rt") as table:
        items = [(x["itemid"], x["label"], x["fluid"]) for x in csv.DictReader(table)]
    for item in (item for item in items if item[1].strip()):
        chart, (_, label, fluid) = chart_of([item]), item
        assert served(kind, chart, label) or served(kind, chart, f"{fluid} {label}"), item


def test_the_tables_cover_the_demos_first_day(shared_data):
    hosp = shared_data / "mimic-iv-demo/hosp"
    items = duckdb.sql(f"""
        select itemid, label, fluid, count(*)
        from '{hosp}/labevents.csv.gz' inner join '{hosp}/d_labitems.csv.gz' using (itemid)
        inner join '{hosp}/admissions.csv.gz' using (subject_id)
        where charttime between least(edregtime, admittime) and admittime + interval 24 hours
        group by all
    """).fetchall()
    chart, kind = chart_of(item[:3] for item in items), Labs()
    asks = [entry["name"] for entry in kind.catalogue()]
    several = [entry for entry in NAMES.entries.values() if len(entry.fluids) > 1]
    asks += [f"{f} {entry.name}" for entry in several for f in NAMES.fluids if entry.allows(f)]
    found = set().union(*(served(kind, chart, name) for name in asks))
    # Spare tubes, and the analysers' own checks of a sample.
    no_result = r"hold|held|^[HIL]$|^(STX|UTX|HPE|PAN|EE|ARCH-|X?UCU|RFX)|(Problem|Voided) Spec"
    results = [item for item in items if not re.search(no_result, item[1], re.I)]
    for rows, least in ((items, 0.95), (results, 0.99)):
        assert sum(x[3] for x in rows if x[0] in found) > least * sum(x[3] for x in rows)
