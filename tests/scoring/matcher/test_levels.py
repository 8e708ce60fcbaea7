import pytest


def pairs(*cases):
    return pytest.mark.parametrize(("answer", "code"), cases)


@pairs(("AKI", "N179"), ("pneumonia", "J189"), ("heart failure", "I509"), ("asthma", "J45909"))
def test_unspecified_needs_no_words(level, answer, code):
    assert level(answer, code) == "exact"


@pairs(
    ("Acute on chronic HFrEF exacerbation", "I5023"),
    ("Pancreatitis, acute", "K8590"),
    ("Nonrheumatic mitral (valve) insufficiency, severe", "I340"),
    ("1. **Likely** community-acquired pneumonia, right lower lobe", "J189"),
    ("Given the CT, pulmonary embolism", "I2699"),
    ("Hyperkalaemia", "E875"),
    ("Angio-oedema", "T783XXA"),
    ("atrial fibrilation", "I4891"),
    ("Hypothyroid on levothyroxine", "E039"),
)
def test_wording_order_and_spelling_do_not_matter(level, answer, code):
    assert level(answer, code) == "exact"


@pairs(("left leg cellulitis", "L03116"), ("Bladder neck cancer", "C675"), ("CKD3b", "N1832"))
def test_details_lead_down_the_code_tree(level, answer, code):
    assert level(answer, code) == "exact"


@pairs(("N18.30", "N183"), ("CKD stage 3a", "N183"), ("S72.145D", "S72145A"), ("K76.82", "K7290"))
def test_code_drift_and_the_seventh_character_are_allowed_for(level, answer, code):
    assert level(answer, code) == "exact"


@pairs(
    ("heart failure", "I5023"),
    ("Sepsis due to E. coli", "A419"),
    ("CKD stage 4", "N183"),
    ("acute pancreatitis", "K861"),
    ("arrhythmia", "I480"),
    ("splenic injury", "S36032A"),
    ("pancreatic duct leak", "K8689"),
)
def test_another_level_of_detail_is_category(level, answer, code):
    assert level(answer, code) == "category"


@pairs(("hypertension", "I129"), ("CKD", "I129"), ("HFpEF", "I110"), ("diabetic CKD", "N183"))
def test_a_combination_code_and_its_parts_answer_each_other(level, answer, code):
    assert level(answer, code) == "category"


@pairs(("MRSA bacteremia", "B9562"), ("Lisinopril-induced angioedema", "T464X5A"))
def test_a_germ_or_drug_named_as_the_cause_answers_its_own_code(level, answer, code):
    assert level(answer, code) == "category"


@pairs(("AF on warfarin", "T45515A"), ("opioid dependence", "T402X5A"))
def test_a_drug_that_is_not_blamed_is_no_adverse_effect(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("hypokalemia", "E875"),
    ("STEMI", "I214"),
    ("type 1 diabetes", "E119"),
    ("Type 2 diabetes with DKA", "E1010"),
    ("Type 2 diabetes with hyperglycemia", "E11649"),
    ("HFpEF", "I5022"),
    ("acute kidney injury", "N189"),
    ("benign neoplasm of colon", "C189"),
    ("metastatic lung cancer", "C7800"),
    ("duodenal ulcer", "K259"),
    ("gastric volvulus", "K562"),
    ("left hip fracture", "S72001A"),
    ("hyprkalemia", "E876"),
)
def test_an_opposite_or_another_organ_earns_nothing(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("aplastic anemia", "D509"),
    ("panic disorder", "F411"),
    ("hyponatremia", "E876"),
    ("E87", "E875"),
    ("sickle cell trait", "D571"),
    ("depression", "F319"),
)
def test_a_neighbour_in_a_family_or_category_is_another_disease(level, answer, code):
    assert level(answer, code) == "none"


@pairs(
    ("portal hypertension", "I10"),
    ("hypertension", "I2720"),
    ("diabetes insipidus", "E119"),
    ("heat stroke", "I639"),
    ("septic bursitis", "A419"),
)
def test_a_longer_name_is_not_the_shorter_one_inside_it(level, answer, code):
    assert level(answer, code) == "none"


@pairs(("infection", "A419"), ("cancer", "C3490"), ("heart disease", "I2510"), ("acute", "N179"))
def test_a_generic_word_earns_nothing(level, answer, code):
    assert level(answer, code) == "none"
