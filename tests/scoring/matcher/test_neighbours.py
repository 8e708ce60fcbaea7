import pytest


def pairs(*cases):
    return pytest.mark.parametrize(("answer", "code"), cases)


@pairs(
    ("factor VIII deficiency", "D67"),
    ("factor 8 deficiency", "D67"),
    ("factor XI deficiency", "D66"),
    ("hemophilia B", "D66"),
    ("group A strep sepsis", "A401"),
    ("CRPS type II", "G9050"),
)
def test_another_numeral_or_letter_earns_nothing(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("Plasmodium vivax malaria", "B52"),
    ("Plasmodium malariae malaria", "B519"),
    ("P. ovale malaria", "B519"),
    ("Shigella sonnei dysentery", "A031"),
)
def test_another_species_earns_nothing(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("marasmus", "E40"),
    ("kwashiorkor", "E41"),
    ("Christmas disease", "D66"),
    ("German measles", "B059"),
    ("Pompe disease", "E7401"),
    ("Sipple syndrome", "E3121"),
    ("Duchenne muscular dystrophy", "G7102"),
    ("central diabetes insipidus", "N251"),
)
def test_the_name_of_a_sibling_or_excluded_code_earns_nothing(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("hemophilia", "D67"),
    ("factor 9 deficiency", "D67"),
    ("strep sepsis", "A401"),
    ("malaria", "B52"),
    ("quartan malaria", "B529"),
    ("bacillary dysentery", "A031"),
    ("malnutrition", "E40"),
    ("marasmus", "E46"),
    ("Sipple syndrome", "E3122"),
    ("CKD stage 3", "N184"),
)
def test_the_labels_own_type_and_the_whole_disease_keep_their_credit(level, answer, code):
    assert level(answer, code) != "none"


@pairs(
    ("diabetes with 3 ulcers", "E11621"),
    ("diabetes x 10 yrs", "E119"),
    ("diabetes (confidence 0.8)", "E119"),
    ("diabetes 80", "E119"),
)
def test_a_count_is_not_a_type(level, answer, code):
    assert level(answer, code) != "none"
