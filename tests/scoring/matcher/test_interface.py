import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import read_table
from greenwhite.scoring.matcher import load_matcher
from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.terminology import Kind, load_terminology

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"
DEVELOPMENT = BENCHMARKS / "data" / "matcher_development.csv"
PAIRS = [row for _, row in read_table(DEVELOPMENT, ["answer", "icd_code", "expected"])]
PIECES = [
    *(phrase for (phrase,) in rule_table("answer_cues", "phrase")[::4]),
    *("sepsis", "left", "of", "AS", "N17.9", "V45", "non", "fracture", "-", "(", ")", ",", "/"),
]


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    names = tmp_path_factory.mktemp("names") / "names.csv"
    names.write_text("icd_code,names\nN17,Nierenversagen\n")
    return load_matcher(names)


def test_threads_that_share_a_new_matcher_agree_with_one_thread(matcher, extended):
    answers, codes = zip(*((row["answer"], row["icd_code"]) for row in PAIRS[::20]), strict=True)
    with ThreadPoolExecutor(8) as pool:
        threaded = [*pool.map(extended.grade, answers, codes)]
    assert threaded == [*map(matcher.grade, answers, codes)]


def test_a_verdict_says_what_was_read_and_why(matcher):
    verdict = matcher.grade("STEMI", " i21.4 ")
    assert verdict.read_as == ("I213",)
    assert "(I21.3)" in verdict.reason
    assert "(I21.4) in its ST elevation" in verdict.reason


@pytest.mark.parametrize(
    ("code", "message"),
    [("5849", "ICD-9"), ("E8497", "ICD-9"), ("", "not an ICD-10-CM"), ("A11", "give its title")],
)
def test_a_label_that_cannot_be_scored_is_explained(matcher, code, message):
    with pytest.raises(GreenwhiteError, match=message):
        matcher.grade("AKI", code)


def test_a_retired_code_grades_through_its_relative(level):
    assert level("surgical site infection", "T814XXA") == "exact"


def test_an_unknown_code_grades_by_its_title(level):
    title = "Zorblax nephritis, unspecified"
    assert level("likely zorblax nephritis", "A11", title) == "exact"
    assert level("pneumonia", "A11", title) == "none"


def test_a_users_names_earn_credit_and_change_the_fingerprint(matcher, extended):
    assert extended.grade("Nierenversagen", "N179").level == "exact"
    assert matcher.grade("Nierenversagen", "N179").level == "none"
    assert extended.fingerprint != matcher.fingerprint


@settings(max_examples=200, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join))
def test_no_text_raises_or_earns_credit_for_a_disease_it_does_not_name(matcher, answer):
    assert matcher.grade(answer, "E8352").level == "none"


def test_only_the_start_of_a_very_long_answer_is_read(level):
    assert level("Pneumonia" + " " * 10**6 + "ruled out", "J189") == "exact"


def test_titles_and_clinical_names_answer_their_own_codes(level):
    terminology = load_terminology()
    for code in terminology.codes()[::100]:
        if title := terminology.title(code):
            assert level(title.upper(), code) == "exact", title
        for name in terminology.clinical_names(code):
            assert name.kind is Kind.CLUE or level(name.text, code) != "none", name


def test_the_development_set_grades_as_well_as_it_did(level):
    graded = [(row["expected"], level(row["answer"], row["icd_code"])) for row in PAIRS]
    assert sum(got == "none" for want, got in graded if want != "none") <= 3
    assert sum(got != "none" for want, got in graded if want == "none") <= 1
    assert sum(want != got for want, got in graded) <= 35


def test_the_benchmark_prints_the_same_under_another_hash_seed(matcher, tmp_path):
    sample = tmp_path / "pairs.csv"
    lines = DEVELOPMENT.read_text(encoding="utf-8").splitlines()
    sample.write_text("\n".join(lines[::12]).replace(",category,", ",none,"), encoding="utf-8")
    printed = subprocess.run(
        [sys.executable, BENCHMARKS / "matcher_accuracy.py", "--errors", sample],
        env={**os.environ, "PYTHONHASHSEED": "7", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    mislabelled = [row for row in PAIRS[11::12] if row["expected"] == "category"]
    verdicts = [matcher.grade(row["answer"], row["icd_code"]) for row in mislabelled]
    credited = [verdict for verdict in verdicts if verdict.level != "none"]
    assert credited
    assert all(verdict.reason in printed for verdict in credited)
