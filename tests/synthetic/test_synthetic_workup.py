"""The laboratory and ED tables tell the same story as the notes."""

import re
from datetime import datetime, timedelta

import pytest

from greenwhite.synthetic.tables import HEADERS

SIGNS = ("temperature", "heartrate", "sbp", "dbp", "resprate", "o2sat")
TIME = datetime.fromisoformat


@pytest.fixture(scope="module")
def notes(invented):
    return {note["hadm_id"]: " ".join(note["text"].split()) for note in invented["discharge"]}


@pytest.fixture(scope="module")
def stays(invented, notes):
    """Each admission that has a note: its row, its note, and the lab rows drawn during it."""
    labs, found = invented.grouped("labevents", "subject_id"), []
    for stay in invented["admissions"]:
        start = stay["edregtime"] or stay["admittime"]
        during = [
            r for r in labs[stay["subject_id"]] if start <= r["charttime"] <= stay["dischtime"]
        ]
        if stay["hadm_id"] in notes:
            found.append((stay, notes[stay["hadm_id"]], during))
    return found


@pytest.fixture(scope="module")
def visits(invented, notes):
    triage = {row["stay_id"]: row for row in invented["triage"]}
    admitted = (row for row in invented["edstays"] if row["hadm_id"] in notes)
    return [(triage[row["stay_id"]], notes[row["hadm_id"]]) for row in admitted]


@pytest.mark.parametrize(
    ("quoted", "label"),
    [("UreaN", "Urea Nitrogen"), ("Hgb", "Hemoglobin"), ("Lipase", "Lipase"), ("Cl", "Chloride")],
)
def test_every_value_that_a_note_quotes_is_a_row_with_its_flag(invented, stays, quoted, label):
    (item,) = (item["itemid"] for item in invented["d_labitems"] if item["label"] == label)
    compared = 0
    for _, note, labs in stays:
        rows = [r["valuenum"] + "*" * bool(r["flag"]) for r in labs if r["itemid"] == item]
        results = note.partition("M BLOOD ")[2]
        if values := re.findall(rf"\b{quoted}-([\d.]+\*?)", results):
            assert values == rows
            compared += 1
    assert compared > 100


def test_urine_agrees_with_the_note(stays):
    positive = [
        any(r["itemid"] == "51487" and r["value"] == "POS" for r in labs)
        for _, note, labs in stays
        if "Nitrite-POS" in note
    ]
    assert len(positive) > 10
    assert all(positive)


def test_triage_has_the_vital_signs_of_the_note(visits):
    measured = [(row, note) for row, note in visits if row["heartrate"] and "ED" in note]
    agree = [
        re.search(r"\D+".join(row[sign] for sign in SIGNS), note.replace("O2", ""))
        for row, note in measured
    ]
    assert len(measured) < len(visits)
    # A few notes lack both sections that quote them.
    assert sum(map(bool, agree)) > 0.99 * len(measured) > 500


def test_the_complaint_and_the_home_drugs_are_in_the_note(invented, visits):
    drugs = invented.grouped("medrecon", "stay_id")
    said = [
        row["chiefcomplaint"].removesuffix(", Transfer").lower() in note.lower()
        for row, note in visits
        if not row["chiefcomplaint"].startswith("Transfer")
    ]
    taken = [
        d["name"] in note.lower() for row, note in visits for d in drugs.get(row["stay_id"], [])
    ]
    assert sum(said) > 0.99 * len(said) > 500
    assert sum(taken) > 0.99 * len(taken) > 500


def test_an_ed_stay_has_the_times_of_its_admission(invented):
    admissions = {row["hadm_id"]: row for row in invented["admissions"]}
    times = {(row["edregtime"], row["edouttime"]) for row in admissions.values()}
    for stay in invented["edstays"]:
        assert ((stay["intime"], stay["outtime"]) in times) == (stay["hadm_id"] in admissions)
    assert any(not stay["hadm_id"] for stay in invented["edstays"])


def test_labs_have_the_quirks_of_real_ones(invented, stays):
    rows = invented["labevents"]
    assert len({row["labevent_id"] for row in rows}) == len(rows)
    assert any(row["value"] == "___" and row["valuenum"] for row in rows)
    assert any(not row["value"] and row["comments"].startswith("<0.01.") for row in rows)
    assert any("DIABETES" in row["comments"] and not row["flag"] for row in rows)
    assert any(not row["storetime"] for row in rows)
    assert any(not row["hadm_id"] for _, _, labs in stays for row in labs)
    assert any(
        row["charttime"] < str(TIME(stay["admittime"]) + timedelta(hours=24)) < row["storetime"]
        for stay, _, labs in stays
        for row in labs
    )
    glucose = [item["fluid"] for item in invented["d_labitems"] if item["label"] == "Glucose"]
    assert glucose == ["Blood", "Urine"]


def test_a_complaint_can_be_the_answer(invented):
    assert any(
        "pancreatitis" in r["chiefcomplaint"] or "pneumonia" in r["chiefcomplaint"]
        for r in invented["triage"]
    )


def test_columns_and_items_are_spelt_as_in_the_demos(invented, real_demo, open_folder):
    real_ed = open_folder(real_demo.path.with_name("mimic-iv-ed-demo"))
    for table in HEADERS["ed"]:
        assert list(invented[table][0]) == list(real_ed[table][0])
    assert list(invented["labevents"][0]) == list(real_demo["labevents"][0])
    assert all(item in real_demo["d_labitems"] for item in invented["d_labitems"])
