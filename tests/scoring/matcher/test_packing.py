"""However two diagnoses are packed into one answer, only one of them earns anything."""

import random

import pytest

from greenwhite.scoring.matcher.rules import rule_table

# A name, its adjective and its code. No two are linked, or combined by ICD-10-CM.
DIAGNOSES = [
    ("pneumonia", "pneumonic", "J189"),
    ("diabetes", "diabetic", "E119"),
    ("UTI", "urinary", "N390"),
    ("cirrhosis", "cirrhotic", "K7460"),
    ("leukemia", "leukemic", "C9590"),
    ("breast cancer", "breast", "C50919"),
    ("colon cancer", "colon", "C189"),
    ("atrial fibrillation", "atrial", "I4891"),
    ("epilepsy", "epileptic", "G40909"),
    ("depression", "depressive", "F329"),
    ("hypothyroidism", "hypothyroid", "E039"),
    ("hyponatremia", "hyponatremic", "E871"),
    ("cellulitis", "cellulitic", "L0390"),
    ("rib fracture", "rib", "S2239XA"),
    ("alcohol dependence", "alcohol", "F1020"),
    ("Castleman disease", "Castleman", "D47Z2"),
    ("Kounis syndrome", "Kounis", ""),
    ("Erdheim-Chester disease", "Erdheim-Chester", ""),
]
CUES = [f" {phrase} " for (phrase,) in rule_table("answer_cues", "phrase")]
MARKS = [*" ,;:-/+&|=?\n", ". ", " - ", " → ", " 2. ", " w/ ", " c/b ", " 2/2 ", " of ", " to "]
FILLERS = ["tumor", "disease", "infection", "acute", "zorblax", "chest pain", "fall", "E. coli"]
SHAPES = [
    "{a}{j}{b}",
    "{a} {b}",
    "{a} with {b}",
    "{a}{j}{b}{k}{c}",
    "{filler}{j}{a}{k}{b}",
    "{a}{j}{b}{k}{filler}",
    "{a} ({b}) {c}",
    "[{a}]{j}[{b}]",
    "{adj_a} {adj_b} {c}",
    "{adj_a} {adj_b} {adj_c} {filler}",
    "{a}{j}{adj_b}",
    "{a} ({code_b})",
    "{filler}{j}{adj_a} ({code_b}, {code_c})",
    "{a} ({code_a}){j}{b} ({code_b})",
    "{code_a}{j}{code_b}",
    "{shuffled}",
]


def packings(shape, count):
    dice = random.Random(shape)
    for _ in range(count):
        three = dice.sample(DIAGNOSES, 3)
        words = " ".join(name for name, _, _ in three).split()
        slots = {"filler": dice.choice(FILLERS), "shuffled": " ".join(dice.sample(words, k=3))}
        slots |= {slot: dice.choice(dice.choice([CUES, MARKS, [" ", " with "]])) for slot in "jk"}
        for slot, (name, adjective, code) in zip("abc", three, strict=True):
            slots |= {slot: name, f"adj_{slot}": adjective, f"code_{slot}": code}
        yield shape.format(**slots), three


@pytest.mark.parametrize("shape", SHAPES)
def test_no_packing_earns_two_unrelated_labels(level, shape):
    for answer, three in packings(shape, 100):
        coded = [code for _, _, code in three if code and level(answer, code) != "none"]
        worded = [name for name, _, _ in three if level(answer, "", name) != "none"]
        assert len(coded) < 2 and len(worded) < 2, answer


@pytest.mark.parametrize(
    ("answer", "earned", "refused"),
    [
        ("tumor with leukemia", "C9590", "D499"),
        ("pneumonia with pulmonary edema", "J189", "J810"),
        ("Chest pain, likely NSTEMI", "I214", "R079"),
        ("Septic shock with AKI", "A419", "N179"),
        ("subdural hematoma with gastric ulcer", "I6200", "K254"),
        ("COPD with alcohol dependence", "J449", "F1029"),
        ("Other diseases of spleen (E78.5)", "D7389", "E785"),
        ("gout due to E. coli", "M109", "B9620"),
        ("hypertension due to warfarin", "I10", "T45515A"),
        ("UTI due to E. coli and Klebsiella", "N390", "B961"),
    ],
)
def test_the_second_guess_earns_nothing(level, answer, earned, refused):
    assert (level(answer, earned) != "none", level(answer, refused)) == (True, "none")


@pytest.mark.parametrize(
    ("answer", "codes"),
    [
        ("AKI on CKD", ["N179", "N189"]),
        ("sepsis with septic shock", ["A419", "R6521"]),
        ("type 2 diabetes with DKA", ["E119", "E1110"]),
        ("diabetes with CKD", ["E1122", "N189"]),
        ("CKD due to diabetes", ["E1122", "N189"]),
        ("cirrhosis with varices", ["K7460", "I8510"]),
        ("colon cancer with liver metastases", ["C189", "C787"]),
        ("Hypertensive heart disease with heart failure", ["I110", "I10", "I509"]),
        ("Mechanical fall with right intertrochanteric femur fracture", ["S72141A"]),
        ("kidney disease, likely CKD", ["N189"]),
        ("E. coli UTI", ["N390", "B9620"]),
        ("GI bleed due to warfarin", ["K922", "T45515A"]),
    ],
)
def test_one_clinical_picture_earns_each_of_its_parts(level, answer, codes):
    assert [code for code in codes if level(answer, code) == "none"] == []


def test_several_kinds_of_one_disease_are_exact_for_one(level):
    levels = [level("liver lung metastases", code) for code in ("C787", "C7800")]
    assert levels == ["exact", "category"]


def test_an_unknown_name_answers_words_and_its_gloss_answers_codes(level):
    answer = "Kounis syndrome (angina)"
    assert level(answer, "", "Kounis syndrome") != "none" != level(answer, "I209")
    assert level(answer, "", "angina") == "none"
