"""Tests whether a difference between two runs is the same in every group of patients."""

import numpy as np
from numpy.typing import NDArray

from greenwhite.analysis.contrasts import Patients, Values
from greenwhite.scoring.statistics import SEED

SHUFFLES = 10_000
# From this many patients in every group, the statistic follows the chi-squared distribution.
LARGE_GROUP = 100
_VALUES_AT_ONCE = 2_000_000
# A few patients can be alike by luck, so each group's variance leans on the whole sample's.
_BORROWED_PATIENTS = 4
_ROUNDING = 1e-9


def varies_by_group(patients: Patients, groups: NDArray[np.int64], values: Values) -> float:
    """The p value of shuffling patients between the groups, which are numbered from 0.

    A patient counts once in each group that they are in, with their mean difference there.
    """
    cells, cell_of_row = np.unique(np.stack([groups, patients]), axis=1, return_inverse=True)
    means = np.bincount(cell_of_row, weights=values) / np.bincount(cell_of_row)
    sizes, pooled = np.bincount(cells[0]), means.var()
    if pooled < _ROUNDING:
        return 1.0
    starts = np.cumsum(sizes) - sizes

    def statistic(rows: Values) -> Values:
        """Welch's, since a group's differences may be more scattered without being larger."""
        centres = np.add.reduceat(rows, starts, axis=1) / sizes
        scatter = np.add.reduceat(rows**2, starts, axis=1) - sizes * centres**2
        weights = sizes * (sizes - 1 + _BORROWED_PATIENTS) / (scatter + _BORROWED_PATIENTS * pooled)
        overall = np.average(centres, axis=1, weights=weights, keepdims=True)
        return np.asarray((weights * (centres - overall) ** 2).sum(axis=1))

    observed = float(statistic(means[None])[0])
    if sizes.min() >= LARGE_GROUP:
        from scipy.stats import chi2

        return float(chi2.sf(observed, len(sizes) - 1))
    random, at_once, as_large = np.random.default_rng(SEED), 1 + _VALUES_AT_ONCE // len(means), 0
    for done in range(0, SHUFFLES, at_once):
        rows = random.permuted(np.tile(means, (min(at_once, SHUFFLES - done), 1)), axis=1)
        as_large += int(np.count_nonzero(statistic(rows) >= observed - _ROUNDING))
    return (1 + as_large) / (1 + SHUFFLES)
