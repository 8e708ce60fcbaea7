from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from greenwhite.protocol import MAX_DIAGNOSES
from greenwhite.scoring.episode_score import _pair, load_scorer, measure
from invented import labels


def score(answers, *codes):
    return load_scorer().score(answers, labels(*codes))


def test_top_k_counts_any_label_and_the_principal_one_apart():
    scores = score(["Hypertension", "Gout", "AKI", "Hyperkalemia"], "N179", "I10", "E875").scores
    assert (scores["top1"], scores["principal_top1"], scores["principal_top3"]) == (1, 0, 1)
    assert (scores["precision"], scores["recall"]) == (3 / 4, 1)
    assert scores["f1"] == pytest.approx(6 / 7)


def test_a_fourth_answer_is_not_in_the_top_three():
    scores = score(["Gout", "Asthma", "Migraine", "AKI"], "N179").scores
    assert (scores["top3"], scores["recall"]) == (0, 1)


def test_repeating_an_answer_earns_nothing_more():
    result = score(["AKI", "Acute kidney injury", "N17.9"], "N179", "I10")
    assert [match.icd_code for match in result.matches] == ["N179", None, None]
    assert (result.scores["precision"], result.scores["recall"]) == (1 / 3, 1 / 2)


def test_pairing_finds_the_most_pairs_where_greed_would_not():
    scores = measure(np.array([[2, 1], [1, 0]]), labels("N179", "I10"))
    assert (scores["recall"], scores["recall_exact"]) == (1, 0.5)


def test_the_right_disease_in_other_detail_counts_but_not_as_exact():
    scores = score(["Pneumococcal pneumonia"], "J189").scores
    assert (scores["top1"], scores["top1_exact"]) == (1, 0)


def test_an_unscored_first_code_leaves_the_principal_metrics_undefined():
    scores = score(["Fever", "AKI"], "R509", "N179").scores
    assert (scores["top1"], scores["top3"], scores["recall"]) == (0, 1, 1)
    assert scores["principal_top1"] is scores["principal_top3_exact"] is None


def test_answers_past_the_cap_are_not_read():
    result = score(["Gout"] * MAX_DIAGNOSES + ["AKI"], "N179")
    assert (len(result.matches), result.scores["recall"]) == (MAX_DIAGNOSES, 0)


def test_as_many_answers_are_paired_as_scipy_can_pair():
    dice = np.random.default_rng(0)
    for _ in range(500):
        answers, size = dice.integers(1, 41, size=2)
        grid = dice.choice(3, (answers, size), p=[0.9, 0.06, 0.04])
        scores = measure(grid, labels("N179") * size)
        for name, hits in (("precision", grid > 0), ("precision_exact", grid == 2)):
            most = hits[linear_sum_assignment(hits, maximize=True)].sum()
            assert scores[name] == most / answers


def test_no_other_pairing_has_more_pairs_or_as_many_with_more_exact_ones():
    dice = np.random.default_rng(0)
    for _ in range(300):
        grid = dice.choice(3, (3, 4), p=[0.6, 0.2, 0.2])
        paired = _pair(grid)
        ways = [grid[range(3), columns] for columns in permutations(range(4), 3)]
        best = max((np.count_nonzero(way), way.sum()) for way in ways)
        assert (len(set(paired.values())), sum(grid[pair] for pair in paired.items())) == best
