from concurrent.futures import ThreadPoolExecutor

import pytest

from greenwhite.terminology import LabelMasker, load_terminology
from greenwhite.terminology.names.catalogue import Terminology

pytestmark = pytest.mark.gate


@pytest.mark.parametrize(
    ("code", "mention"),
    [
        ("I5023", "I50.23"),
        ("I5023", "i5023"),
        ("I5023", "I50"),
        ("N183", "N18.30"),
        ("I10", "i10"),
        ("D649", "anaemia"),
        ("D649", "anemic"),
        ("K7460", "cirrhotic"),
        ("I2699", "pulmonary emboli"),
        ("I8500", "oesophageal varices"),
        ("K5090", "Crohn\u2019s"),
        ("G610", "Guillain\u2013Barre\u0301"),
        ("I4891", "atrial \ufb01brillation"),
        ("I509", "heart\xa0failure"),
        ("I509", "heart-failure"),
        ("I509", "heartfailure"),
        ("I509", "heart \r\n  failure"),
        ("J189", "pneu-\r\nmonia"),
        ("J189", "pneu\xadmonia"),
        ("I4891", "atrial fib-\nrillation"),
        ("K219", "gastro esophageal reflux"),
        ("J9690", "resp. failure"),
        ("J449", "C.O.P.D"),
        ("N390", "UTIs"),
        ("N1832", "CKD3b"),
        ("E119", "DMII"),
        ("E119", "diabetes2"),
        ("E119", "typeII DM"),
        ("E538", "vitamin B-12 deficiency"),
        ("J189", "pnuemonia"),
        ("E871", "hyponatermia"),
        ("K8590", "cholepancreatitis"),
    ],
)
def test_each_written_form_is_masked(mask, code, mention):
    assert mask(f"Known {mention}; seen today.", code) == "Known ___; seen today."


@pytest.fixture(scope="module")
def mask_without_seed(label):
    masker = LabelMasker(Terminology([]), [])
    return lambda text, code: masker.mask(text, [label(code)])


@pytest.mark.parametrize(
    ("code", "mention"),
    [
        ("S7290XA", "femoral fracture"),
        ("S7290XA", "fx of the left distal femur"),
        ("S7290XA", "Fracture, left femur"),
        ("C642", "renal cell carcinoma"),
        ("C642", "tumour in the upper pole of the kidney"),
        ("C61", "prostate ca"),
        ("C787", "hepatic mets"),
        ("N281", "cysts in both kidneys"),
        ("I350", "aortic valve is moderately stenotic"),
        ("I340", "mitral and tricuspid regurgitation"),
        ("F39", "affective disorder"),
        ("K7581", "NASH"),
        ("M720", "Dupuytren's"),
        ("G309", "Alzheimer's"),
        ("B356", "jock itch"),
        ("K8020", "cholelithiasis"),
        ("E11621", "foot ulcer"),
        ("E871", "hyponatremia"),
        ("N979", "infertility"),
        ("E872", "lactic acidosis"),
    ],
)
def test_the_tabular_list_alone_yields_clinical_names(mask_without_seed, code, mention):
    assert mask_without_seed(f"Known {mention}; seen today.", code) == "Known ___; seen today."


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("E871", "Na 121, hypernatremia, hypokalemia and acidosis"),
        ("E039", "hyperthyroidism"),
        ("L03116", "lymphangitis"),
        ("N179", "heart failure and kidney stones"),
        ("N179", "heart failure\nkidney stones"),
        ("I509", "Normal heart. Failure to thrive"),
        ("I509", "normal heart, failure to thrive"),
        ("I509", "normal heart\r\n\r\nFailure to thrive"),
        ("I10", "pulmonary hypertension"),
        ("J189", "grew Klebsiella pneumoniae"),
        ("A4151", "grew Escherichia coli"),
        ("T360X5A", "took penicillin"),
        ("J9601", "hypoxia"),
        ("C3490", "Ca 9.1, disc bulge at C34"),
        ("C787", "met with the family"),
        ("C9100", "a tall man; all normal; ALL OTHER SYSTEMS NEGATIVE"),
        ("I350", "as before. READ AS NORMAL"),
        ("M069", "98% RA, 95 on RA, RA pressure 8"),
        ("G35", "Ms. ___ is well. MS. ___ IS WELL. QTc 450 ms"),
        ("I340", "Mr. ___ had MR HEAD"),
        ("I2699", "pes planus, type: A"),
        ("F329", "ST depressions and depressed EF"),
        ("I69321", "dysphagia"),
        ("I639", "stroke volume"),
    ],
)
def test_evidence_and_other_diseases_are_left_alone(mask, code, text):
    assert mask(text, code) == text


@pytest.mark.parametrize(
    ("codes", "text", "expected"),
    [
        ("I5023", "with acute on chronic systolic CHF today", "with ___ today"),
        ("I5023", "# CHF, acute on chronic: diuresed", "# ___: diuresed"),
        ("E119", "type II diabetes, diabetes (type 2) and more", "___, ___ and more"),
        ("N1830", "CKD 3; stage IIIa CKD.", "___; ___."),
        ("N189", "CKD, chronic cough", "___, chronic cough"),
        ("J189", "pneumonia 3 weeks ago", "___ 3 weeks ago"),
        ("N179", "AKI 2/2 poor intake", "___ 2/2 poor intake"),
    ],
)
def test_telltale_qualifiers_go_with_the_name(mask, codes, text, expected):
    assert mask(text, codes) == expected


@pytest.mark.parametrize(
    ("codes", "text", "expected"),
    [
        ("I10 E785", "HTN/HLD\r\n", "___/___\r\n"),
        ("I10 E785", "é HTN HLD\t é", "é ___\t é"),
        ("J189", "No pneumonia.", "No ___."),
        ("I350", "SEVERE AS SEEN ON ECHO", "SEVERE ___ SEEN ON ECHO"),
        ("I350", "AS EF 55% as above", "___ EF 55% as above"),
        ("M069", "2) DM2\n3) RA", "2) DM2\n3) ___"),
        ("I340", "severe MR. ___ agrees", "severe ___. ___ agrees"),
        ("M069", "RA on methotrexate, 98% RA", "___ on methotrexate, 98% RA"),
        ("E1122", "CKD", "___"),
        ("I639", "stroke work-up", "___ work-up"),
    ],
)
def test_only_the_mention_changes(mask, codes, text, expected):
    assert mask(text, codes) == expected


def test_an_unscored_label_loses_only_its_code_and_title(mask):
    text = "Chest pain, unspecified (R07.9). Chest pain with fainting and syncope."
    assert mask(text, "R079 R55") == "___ (___). Chest pain with fainting and syncope."


def test_an_unscored_diagnosis_loses_its_clinical_names(mask):
    assert mask("in septic shock", "R6521") == "in ___"


def test_a_lookalike_is_masked_when_it_is_the_labels_own_code(masker):
    assert masker.mask("c34", [("C34", "Malignant neoplasm of bronchus and lung", True)]) == "___"


def test_a_retired_title_is_not_corrected_out_of_reach(masker):
    label = ("Q999", "Pneumonnia of xenocardiomyopathy", True)
    assert masker.mask("xenocardiomyopathy; Pneumonnia. Of xenocardiomyopathy", [label]) == (
        "___; ___"
    )


def test_one_admissions_labels_do_not_mask_anothers_text(terminology, label):
    masker = LabelMasker(terminology, [label("I10"), label("J189")])
    assert masker.mask("HTN, pneu-\nmonia", [label("I10")]) == "___, pneu-\nmonia"


def test_threads_can_share_a_masker_that_is_still_meeting_labels(terminology, masker, label):
    labels = [label(code) for code in terminology.codes()[::700] if terminology.title(code)] * 4
    text = ". ".join(title for _, title, _ in labels[:70])
    shared = LabelMasker(terminology, [])
    with ThreadPoolExecutor(4) as pool:
        masked = list(pool.map(lambda one: shared.mask(text, [one]), labels))
    assert masked == [masker.mask(text, [one]) for one in labels]


@pytest.mark.parametrize(
    ("code", "text", "left"),
    [
        ("Q379", "Born. Bilateral cleft palate repaired.", "Born. Bilateral ___ repaired."),
        ("M2560", "Due to joint stiffness", "Due to ___"),
        ("G919", "Scans showed hydrocephalia", "Scans showed ___"),
        ("D649", "After anemization", "After ___"),
        ("K900", "In celiac patients; celiac trunk", "In ___; celiac trunk"),
    ],
)
def test_rarer_forms_of_a_name_are_masked(code, text, left):
    terminology = load_terminology()
    assert LabelMasker(terminology).mask(text, [(code, terminology.title(code), True)]) == left
