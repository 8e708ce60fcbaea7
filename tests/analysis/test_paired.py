import numpy as np
import pytest
from scipy.stats import binomtest, permutation_test

from greenwhite.analysis.contrasts import differences, holm, sign_flip


def one_each(values):
    return np.arange(len(values)), np.array(values, dtype=float)


def test_with_one_admission_each_the_test_is_mcnemars_exact_one():
    p = sign_flip(*one_each([1] * 9 + [-1] * 3 + [0] * 40))
    assert p == pytest.approx(binomtest(9, 12).pvalue)


def test_beyond_enumeration_the_test_is_seeded_and_near_the_exact_value():
    sample = one_each([1] * 41 + [-1] * 26)
    assert sign_flip(*sample) == sign_flip(*sample)
    assert sign_flip(*sample) == pytest.approx(binomtest(41, 67).pvalue, abs=0.004)


def test_a_sampled_p_value_is_never_zero():
    assert 0 < sign_flip(*one_each([1] * 200)) < 1e-4


def test_fractional_scores_agree_with_scipy_despite_rounding_in_ties():
    values = [0.1, 0.2, -0.3, 0.7, 0.1, -0.2, 0.6, 0.3]
    expected = permutation_test([values], np.sum, permutation_type="samples").pvalue
    assert sign_flip(*one_each(values)) == pytest.approx(expected)


def test_twenty_admissions_of_one_patient_are_one_piece_of_evidence():
    patients, values = np.array([7] * 20 + [8, 9]), np.array([1.0] * 20 + [0, 0])
    [found] = differences([(patients, values)])
    assert (found.p, found.interval[0]) == (1, 0)


def test_the_test_holds_its_size_under_clustering_where_flipping_admissions_does_not():
    random, by_patient, by_admission = np.random.default_rng(1), [], []
    for _ in range(400):
        patients = np.repeat(np.arange(25), random.geometric(0.25, 25))
        # Each patient suits one run better, and neither run is better overall.
        lean = random.uniform(-0.45, 0.45, 25)[patients]
        hits = random.random((2, len(patients))) < [0.5 + lean, 0.5 - lean]
        values = hits[0].astype(float) - hits[1]
        by_patient.append(sign_flip(patients, values) < 0.05)
        by_admission.append(binomtest(sum(values > 0), sum(values != 0)).pvalue < 0.05)
    assert 0.015 < np.mean(by_patient) < 0.07 < 0.15 < np.mean(by_admission)


def test_the_interval_is_near_the_normal_one_and_ignores_its_neighbours():
    sample = one_each([1] * 100 + [-1] * 60 + [0] * 240)
    [alone] = differences([sample])
    half = 1.96 * sample[1].std() / 20
    assert alone.interval == pytest.approx((0.1 - half, 0.1 + half), abs=0.008)
    assert differences([one_each([1, 0]), (sample[0], -sample[1]), sample])[2] == alone


@pytest.mark.parametrize(("value", "bounds"), [(0, (-0.071, 0.071)), (-1, (-1, -0.857))])
def test_identical_differences_do_not_give_a_certain_interval(value, bounds):
    assert differences([one_each([value] * 50)])[0].interval == pytest.approx(bounds, abs=0.001)


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.7]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])
