import pytest

from greenwhite.reflex.panel import CRITERIA, read_review

FLAT = dict.fromkeys(CRITERIA, 3)


@pytest.mark.parametrize(
    "written",
    [
        FLAT | {"final": {"reason": "Sound.", "score": 4}},
        {name.title(): {"Rating": "3/5"} for name in CRITERIA}
        | {"Final": {"Score": "4", "Rationale": "Sound."}},
        {"scores": FLAT, "final_score": 4, "Final Reason": "Sound."},
        {"review": FLAT | {"relevance": "N/A", "final": 4.0, "final_reason": "Sound."}},
    ],
)
def test_a_review_is_read_in_any_usual_layout(written):
    review = read_review(written)
    assert (review.validity.score, review.final.score, review.final.reason) == (3, 4, "Sound.")


@pytest.mark.parametrize("final", [0, 6, True, "N/A", None, "good", {"reason": "Sound."}])
def test_a_review_needs_a_final_score_from_one_to_five(final):
    with pytest.raises(ValueError, match="final"):
        read_review(FLAT | {"final": final})
