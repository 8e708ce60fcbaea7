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
    ("Sipple syndrome", "E3123"),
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


@pairs(
    ("NF1", "Q8502"),
    ("MEN2A", "E3123"),
    ("murine typhus", "A750"),
    ("NSTE-ACS", "I2109"),
    ("STE-ACS", "I214"),
    ("foot drop", "M2133"),
    ("gephyrophobia", "F40243"),
    ("steroid-induced cataract", "H26109"),
    ("drug-induced hearing loss", "H9110"),
    ("drug-induced liver injury", "S36119A"),
    ("dementia in Alzheimer's disease", "G3183"),
)
def test_a_named_kind_is_not_read_as_the_plain_disease(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("spotted fever", "A7740"),
    ("hypoparathyroidism", "E201"),
    ("severe combined immunodeficiency", "D81810"),
)
def test_a_category_does_not_answer_a_stranger_filed_in_it(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("cerebral malaria", "B509"),
    ("plantar wart", "B079"),
    ("Pompe disease", "E7400"),
    ("E74.02", "E7400"),
    ("bullous pemphigoid", "L129"),
    ("steroid-induced cataract", "H269"),
    ("mitral stenosis with regurgitation", "I050"),
    ("myasthenic crisis", "G7000"),
    ("cholelithiasis with acute cholecystitis", "K8020"),
    ("imperforate anus with fistula", "Q423"),
    ("spinal meningioma", "D320"),
    ("HbSC disease", "D57219"),
    ("cardiac arrest", "I462"),
)
def test_more_or_less_than_the_label_says_is_not_exact(level, answer, code):
    assert level(answer, code) == "category"


@pairs(
    ("allergic rhinitis", "J309"),
    ("graft vs host disease", "D89813"),
    ("cholelithiasis without cholecystitis", "K8020"),
    ("Duchenne muscular dystrophy", "G7101"),
    ("Duchenne muscular dystrophy", "G710"),
    ("spinal meningioma", "D321"),
    ("ulcerative pancolitis", "K5100"),
    ("post-polypectomy bleed", "K91840"),
    ("likely drug-induced liver injury", "K719"),
    ("likely PUPPP", "O2686"),
    ("MEN type IIB", "E3123"),
    ("DCIS", "D0510"),
    ("trauma-related liver injury", "S36119A"),
)
def test_the_labels_own_level_of_detail_is_exact(level, answer, code):
    assert level(answer, code) == "exact"
