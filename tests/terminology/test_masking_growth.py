import cProfile
import pstats

import pytest

from greenwhite.terminology import MASK


def calls(work, *arguments):
    with cProfile.Profile() as profile:
        work(*arguments)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("repeated", "code"),
    [
        ("pneumonia ", "J189"),
        ("heart failure ", "I5023"),
        ("heart failure of ", "I5023"),
        ("pneumonia-", "J189"),
        ("diabetes type 2 ", "E119"),
    ],
)
def test_twice_as_long_a_run_of_label_words_is_twice_the_work(mask, repeated, code):
    assert MASK in mask(repeated * 20, code)  # which also prepares the label
    short, long = (calls(mask, repeated * times, code) for times in (100, 200))
    assert long < 2.2 * short
