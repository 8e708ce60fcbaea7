"""Each kind of rare name is both masked and credited, and its lookalikes are neither."""

import pytest

from greenwhite.scoring.matcher import load_matcher
from greenwhite.terminology import MASK

KINDS = {
    "joined or split": [("brainstem cancer", "C717"), ("postpoliomyelitis syndrome", "G14")],
    "a Latin plural": [("labia minora cancer", "C511"), ("labia majora carcinoma", "C510")],
    "an eponym by sound": [
        ("Creutzfeldt Jacob syndrome", "A8100"),
        ("Hirshsprung disease", "Q431"),
    ],
    "another head": [("Axenfeld syndrome", "Q150"), ("bird breeder's lung", "J672")],
    "a qualified title": [("Klinefelter's syndrome", "Q980"), ("Turner's syndrome", "Q960")],
    "an enzyme": [("alpha galactosidase deficiency", "E7521")],
    "a germ": [("fish tapeworm infestation", "B700")],
    "part of the label's name": [
        ("factor VIII deficiency", "D68311"),
        ("posthemorrhagic anemia", "D500"),
    ],
    "a conjunction": [("polyps and spots syndrome", "Q8589")],
}


@pytest.mark.parametrize(
    ("name", "code"),
    [pytest.param(*pair, id=f"{kind}: {pair[0]}") for kind in KINDS for pair in KINDS[kind]],
)
def test_a_rare_name_is_masked_and_credited(mask, name, code):
    assert MASK in mask(f"Followed for {name} since May.", code)
    assert load_matcher().grade(name, code).level != "none"


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ("Cellulite", "L0390"),
        ("Pontiac fever", "A78"),
        ("glanders", "A241"),
        ("melioidosis", "A240"),
        ("von Recklinghausen disease", "Q8502"),
        ("isolated aniridia", "G379"),
        ("Richter syndrome", "C9100"),
        ("acute glaucoma", "H4011"),
    ],
)
def test_a_lookalike_or_a_neighbour_earns_nothing(answer, code):
    assert load_matcher().grade(answer, code).level == "none"


@pytest.mark.gate
def test_every_listed_name_is_masked_under_its_own_code(terminology, masker):
    names = [(name, c) for c in terminology.seeded_codes() for name in terminology.synonyms(c)]
    assert len(names) > 20_000
    assert [(n, c) for n, c in names if MASK not in masker.mask(n, [(c, "", True)])] == []
