"""Labels that a user gave in words, and for which no code is sure."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenwhite.episode import Label
from greenwhite.scoring.episode_score import load_scorer


def worded(*titles):
    return [
        Label(icd_code="", title=title, seq_num=n, is_scored=True, is_principal=n == 1)
        for n, title in enumerate(titles, 1)
    ]


@given(st.text(min_size=1, max_size=80).filter(lambda text: any(map(str.isalpha, text))))
def test_a_labels_own_words_always_score(level, words):
    assert level(words, "", words) == "exact"
    assert level(words, "J189", words) == "exact"


@pytest.mark.parametrize(
    ("answer", "words", "expected"),
    [
        ("meigs' syndrome", "Meigs syndrome", "exact"),
        ("Kounis syndrome (I24.8)", "Kounis syndrome", "exact"),
        ("Kounis", "Kounis syndrome", "exact"),
        ("Erdheim Chester disease", "Erdheim-Chester disease (ECD)", "exact"),
        ("ECD", "Erdheim-Chester disease (ECD)", "exact"),
        ("No Kounis syndrome", "Kounis syndrome", "none"),
        ("Syndrome", "Kounis syndrome", "none"),
        ("Sweet syndrome", "Kounis syndrome", "none"),
        ("Cushing syndrome", "Cushing disease", "category"),
        ("HER2-negative breast cancer", "HER2-positive breast cancer", "none"),
        ("Kounis syndrome or Sweet syndrome or gout", "Sweet syndrome", "none"),
        ("Myocardial infarction", "Kounis syndrome masquerading as myocardial infarction", "none"),
    ],
)
def test_other_wordings_are_graded_against_the_words(level, answer, words, expected):
    assert level(answer, "", words) == expected


def test_two_labels_without_codes_are_told_apart():
    labels = worded("Kounis syndrome", "Meigs syndrome")
    score = load_scorer().score(["Meigs syndrome", "Meigs syndrome"], labels)
    assert score.scores["principal_top3"] == 0
    assert (score.scores["top1"], score.scores["recall"]) == (1, 0.5)
    assert score.matches[0].icd_code == "Meigs syndrome"
