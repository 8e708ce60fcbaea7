"""Reading a file of the user's own cases, up to where dbt takes over."""

import csv
import json
from pathlib import Path
from unicodedata import normalize

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.files.selection import read_own_ids
from greenwhite.files.text import read_table
from greenwhite.warehouse.build_settings import CaseSource
from greenwhite.warehouse.cases.staging import stage_cases, usual_task
from greenwhite.warehouse.label_keys import code_of

CODES = Path("codes.csv")
ROWS = [
    ["Case ID", "Age", "Sex", "History of present illness", "Labs", "Diagnosis"],
    ["007", "45", "female", 'Fièvre, and "rigors".\nThen cough.', "WBC 17", "Pneumonia; I10"],
    ["B/2", "", "", "Bloating.", "", "Meigs syndrome"],
]


def source(path, **columns):
    return CaseSource(path=Path(path), codes=CODES, columns=columns)


def staged(path, **columns):
    Path("copies").mkdir(exist_ok=True)
    made = stage_cases(source(path, **columns), None, Path("copies"))
    return made, pq.read_table(made.copy_path).to_pylist()


def as_csv(rows, encoding="utf-8", **dialect):
    with Path("cases.csv").open("w", newline="", encoding=encoding) as stream:
        csv.writer(stream, **dialect).writerows(rows)
    return "cases.csv"


def as_jsonl(records):
    Path("cases.jsonl").write_text("".join(json.dumps(one) + "\n" for one in records))
    return "cases.jsonl"


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in [["Cases of the ward"], [], *rows]:
        book.active.append([45 if cell == "45" else cell or None for cell in row])
    book.save("cases.xlsx")
    return "cases.xlsx"


def as_parquet(rows):
    pq.write_table(pa.Table.from_pylist(records(rows)), "cases.parquet")
    return "cases.parquet"


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def diagnoses(case):
    return [(code_of(label["label_key"]), label["title"]) for label in case["diagnoses"]]


def test_a_table_gives_its_ids_patients_sections_and_labels():
    made, (first, second) = staged(as_csv(ROWS))
    assert (made.collection, made.is_known, made.warnings) == ("cases", False, [])
    assert [first[key] for key in ("case_id", "age", "sex")] == ["007", 45, "F"]
    assert [second[key] for key in ("case_id", "age", "sex")] == ["B/2", None, None]
    assert [(part["place"], part["text"]) for part in first["parts"]] == [
        ("history_of_present_illness", ROWS[1][3]),
        ("pertinent_results", "WBC 17"),
    ]
    assert diagnoses(first) == [("J189", "Pneumonia"), ("I10", "Essential (primary) hypertension")]
    assert [label["is_principal"] for label in first["diagnoses"]] == [True, False]
    assert diagnoses(second) == [("", "Meigs syndrome")]


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: as_csv([["Export"], *rows, [""] * 6], "cp1252", delimiter=";"),
        lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
        lambda rows: as_jsonl(records(rows)),
        lambda rows: as_csv([row[::-1] for row in rows]),
        lambda rows: as_csv([[normalize("NFD", c).replace(" ", "\xa0") for c in r] for r in rows]),
        as_workbook,
        as_parquet,
    ],
)
def test_however_it_was_saved_it_gives_the_same_cases(save):
    expected = staged(as_csv(ROWS))[1]
    assert staged(save(ROWS))[1] == expected


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("J18.9, I10", ["J189", "I10"]),
        ("1. Gout\n2. Acute kidney injury", ["M109", "N179"]),
        ("Lobar pneumonia (J18.1), gout (M10.9)", ["J181", "M109"]),
        ("['Gout', 'Asthma']", ["M109", "J45909"]),
        ("Pneumonia, unspecified organism", ["J189"]),
        ("Infection with parvovirus B19 of the marrow", [""]),
        ("Breast milk jaundice after Gilbert's fashion", [""]),
    ],
)
def test_a_cell_holds_words_codes_or_both(cell, expected):
    (case,) = staged(as_csv([["text", "diagnosis"], ["Unwell.", cell]]))[1]
    assert [code for code, _ in diagnoses(case)] == expected


@pytest.mark.gate
def test_an_unknown_column_is_named_and_not_served_until_it_is_placed():
    path = as_csv([["text", "Outcome", "diagnosis"], ["Cough.", "Lobectomy", "Gout"]])
    made, (case,) = staged(path)
    assert "'Outcome'" in made.warnings[0]
    assert "Lobectomy" not in json.dumps(case)
    made, (case,) = staged(path, Outcome="history")
    assert not made.warnings
    assert case["parts"][1]["place"] == "history_of_present_illness"


def test_a_corrected_code_is_kept_and_used():
    path = as_csv(ROWS)
    staged(path)
    chosen = {row["diagnosis"]: row["icd_code"] for _, row in read_table(CODES, ["diagnosis"])}
    assert chosen == {"Meigs syndrome": "", "Pneumonia": "J18.9"}
    text = CODES.read_text("utf-8").replace("Meigs syndrome,,", "Meigs syndrome,D27.9,")
    CODES.write_text(text.replace("Pneumonia,J18.9", "Pneumonia,"), "utf-8")
    for _ in range(2):
        first, second = staged(as_csv(ROWS))[1]
        assert diagnoses(first)[0] == ("", "Pneumonia")
        assert diagnoses(second) == [("D279", "Meigs syndrome")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["text", "answer"], ["Cough.", "Gout"]], "needs a header row with a column diagnosis"),
        ([["story", "diagnosis"], ["Cough.", "Gout"]], "has no column text.*'story'"),
        ([["text", "diagnosis"]], "holds no cases"),
        ([["text", "dx", "diagnosis"], ["Cough.", "Gout", "Gout"]], "would each be the diagnosis"),
        ([["text", "icd_codes"], ["Cough.", "486"]], "line 2: '486'.*ICD-9"),
        ([["id", "text", "dx"], *[["a", "Cough.", "Gout"]] * 2], "line 3.*also that of line 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(rows, cause):
    with pytest.raises(GreenwhiteError, match=cause):
        staged(as_csv(rows))


@pytest.mark.gate
@pytest.mark.parametrize(
    ("collection", "story", "answer"),
    [
        ("MedCaseReasoning", "case_prompt", "final_diagnosis"),
        ("CUPCase", "clean_case_presentation", "correct_diagnosis"),
    ],
)
def test_of_a_case_report_only_the_presentation_is_read(collection, story, answer):
    row = {story: "Cough.", answer: "Gout; tophaceous", "text": "Urate", "reasoning": "Urate"}
    made, (case,) = staged(as_jsonl([row]))
    assert (made.collection, made.is_known) == (collection, True)
    assert [part["text"] for part in case["parts"]] == ["Cough."]
    assert [title for _, title in diagnoses(case)] == ["Gout; tophaceous"]


def test_codiesp_is_the_same_as_published_and_as_jsonl_and_has_no_principal():
    row = {"id": "S1-1", "text": "Cough.", "icd10_codes": ["j18.9", "s72.00"]}
    made, cases = staged(as_jsonl([row]))
    assert (made.collection, made.has_principal) == ("CodiEsp", False)
    assert not any(label["is_principal"] for label in cases[0]["diagnoses"])
    Path("codiesp/dev/text_files_en").mkdir(parents=True)
    Path("codiesp/dev/text_files_en/S1-1.txt").write_text("Cough.\n")
    Path("codiesp/dev/devD.tsv").write_text("S1-1\tj18.9\nS1-1\ts72.00\n")
    for path in ("codiesp", "codiesp/dev", "codiesp/dev/devD.tsv"):
        assert staged(path)[1] == cases


def test_agentclinics_findings_are_placed_and_named():
    case = {
        "Objective_for_Doctor": "Confirm the urate disorder.",
        "Patient_Actor": {
            "Demographics": "61-year-old man",
            "Symptoms": {"Primary_Symptom": "Sore toe"},
        },
        "Physical_Examination_Findings": {"Vital_Signs": {"Heart_Rate": "80"}},
        "Test_Results": {"Blood_Tests": {"ESR": "40"}, "Foot_X-ray": {"Findings": "Erosion"}},
        "Correct_Diagnosis": "Gout",
    }
    path = as_jsonl([{"OSCE_Examination": case}])
    (read,) = staged(path)[1]
    assert (usual_task(source(path)), read["age"], read["sex"]) == ("workup", 61, "M")
    assert [tuple(part.values()) for part in read["parts"][1:]] == [
        ("chief_complaint", "Sore toe", None),
        ("vitals", "80", "Vital Signs: Heart Rate"),
        ("pertinent_results", "40", "Blood Tests: ESR"),
        ("imaging", "Erosion", "Foot X-ray"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Case #1, left\n007\nid\n",
        '# chosen\n"Case #1, left"\n007, id  # both\n',
        "age;Case ID\n4;Case #1, left\n5;007\n6;id\n7;007\n",
    ],
)
def test_an_id_list_holds_ids_as_they_were_written(text):
    Path("ids.txt").write_text(text)
    assert read_own_ids(Path("ids.txt"), {"Case #1, left": 1, "007": 2, "id": 3}) == [1, 2, 3]
