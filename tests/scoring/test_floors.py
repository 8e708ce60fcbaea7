import csv
import gzip
import os
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pytest

from greenwhite.episode import Label
from greenwhite.scoring.episode_score import METRICS, load_scorer
from greenwhite.scoring.floors import Truth, find_floors
from greenwhite.terminology import load_terminology

GUESSES = [
    ["hypertension", "hyperlipidemia", "diabetes"],
    ["sepsis", "pneumonia", "heart failure"],
    ["anemia"],
    ["kidney disease", "heart disease", "cancer", "infection", "GERD", "depression"],
    ["hypertensive heart disease with diabetes"],
    ["tumor with leukemia", "sepsis pneumonia", "hypertension with CKD"],
    ["AKI on CKD", "sepsis due to E. coli", "cardiomyopathy with heart failure"],
]


def labelled(*stays):
    title = load_terminology().title
    return [
        [
            Label(icd_code=code, title=title(code), seq_num=n, is_scored=True, is_principal=n == 1)
            for n, code in enumerate(codes, 1)
        ]
        for codes in stays
    ]


def assert_true_floors(stays):
    scorer = load_scorer()
    truths = [Truth([(x.icd_code, x.title) for x in own], own[0].icd_code) for own in stays]
    floors = find_floors(truths, scorer.matcher)
    means = {name: fmean(row[name] for row in floors.scores) for name in METRICS}
    for answers in {tuple(one) for one in [*GUESSES, *floors.answers.values()]}:
        rows = [scorer.score(answers, own).scores for own in stays]
        for name in METRICS:
            found = fmean(row[name] for row in rows)
            assert found <= means[name] + 1e-9, (name, answers)
            if list(answers) == floors.answers[name]:
                assert found == pytest.approx(means[name]), name
    return means


def test_a_broad_name_that_earns_several_codes_sets_the_floor():
    stays = labelled(
        ["A4151", "I10"], ["A4101", "I129"], ["A403", "I110"], ["J189", "E785"], ["J189", "E119"]
    )
    means = assert_true_floors(stays)
    assert means["principal_top1"] >= 0.6 and means["principal_top3"] == 1


def test_a_linked_pair_sets_the_floor_and_an_unrelated_one_does_not():
    assert assert_true_floors(labelled(["N179"], ["N1830"], ["J189"]))["top1"] > 0.6
    assert assert_true_floors(labelled(["D496"], ["C9100"], ["J189"]))["top1"] < 0.4


def test_a_list_that_the_run_gave_is_tried_too():
    truths = [Truth([("N179", "A made-up title")], "N179")]
    scorer = load_scorer()
    assert find_floors(truths, scorer.matcher, [["AKI"]]).scores[0]["top1"] == 1
    assert find_floors([], scorer.matcher).answers == {}


@pytest.mark.skipif("GREENWHITE_TEST_DATA" not in os.environ, reason="needs the open demo")
def test_no_constant_answer_beats_the_floors_of_real_admissions():
    path = Path(os.environ["GREENWHITE_TEST_DATA"], "mimic-iv-demo/hosp/diagnoses_icd.csv.gz")
    stays = defaultdict(list)
    with gzip.open(path, "rt") as stream:
        for row in sorted(csv.DictReader(stream), key=lambda row: int(row["seq_num"])):
            if row["icd_version"] == "10" and row["icd_code"] < "R":
                stays[row["hadm_id"]].append(row["icd_code"])
    assert assert_true_floors(labelled(*list(stays.values())[:40]))["top1"] > 0.5
