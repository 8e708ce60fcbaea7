"""How often the test of variation between groups rejects at 0.05, in simulated studies.

python benchmarks/subgroup_tests.py [STUDIES]
"""

import sys

import numpy as np

from greenwhite.analysis.interaction import varies_by_group


def study(random, sizes, rates, trials=1, by_admission=False):
    """`rates` holds each group's accuracy in the two runs. A patient's admissions are alike."""
    group_of_patient = np.repeat(np.arange(len(sizes)), sizes)
    patients = np.repeat(np.arange(sum(sizes)), random.geometric(1 / 3, sum(sizes)))
    groups = group_of_patient[patients]
    if by_admission:
        firsts = np.diff(patients, prepend=-1) > 0
        groups = np.where(firsts, groups, random.choice(group_of_patient, len(patients)))
    chances = np.array(rates)[groups]
    # Each run suits some patients, which leaves every group's mean as it is.
    chances += random.uniform(-1, 1, (sum(sizes), 2))[patients] * np.minimum(chances, 1 - chances)
    scores = random.binomial(trials, chances) / trials
    return patients, groups, scores[:, 0] - scores[:, 1]


ALIKE = (0.6, 0.4)
NO_VARIATION = {
    "15 and 16 patients": {"sizes": [15, 16], "rates": [ALIKE] * 2},
    "5 and 26": {"sizes": [5, 26], "rates": [ALIKE] * 2},
    "8 and 200, at 15% against 5%": {"sizes": [8, 200], "rates": [(0.15, 0.05)] * 2},
    "20 at 55% against 45%, 200 at 15% against 5%": {
        "sizes": [20, 200],
        "rates": [(0.55, 0.45), (0.15, 0.05)],
    },
    "Four groups of 6 to 120, three trials": {
        "sizes": [6, 20, 50, 120],
        "rates": [ALIKE] * 4,
        "trials": 3,
    },
    "Groups that change between a patient's admissions": {
        "sizes": [20, 30, 50],
        "rates": [ALIKE] * 3,
        "by_admission": True,
    },
    "100 and 900": {"sizes": [100, 900], "rates": [ALIKE] * 2},
}
PLANTED = {
    f"A gain of 30 points in one of two groups of {size}, three trials": {
        "sizes": [size, size],
        "rates": [(0.7, 0.4), (0.4, 0.4)],
        "trials": 3,
    }
    for size in (15, 50, 100)
}


def rejected(design, studies):
    random = np.random.default_rng(1)
    return np.mean([varies_by_group(*study(random, **design)) < 0.05 for _ in range(studies)])


if __name__ == "__main__":
    for name, design in (NO_VARIATION | PLANTED).items():
        print(f"{name}: {rejected(design, int(sys.argv[1]) if sys.argv[1:] else 1000):.1%}")
