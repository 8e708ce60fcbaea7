import pytest

from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.files.text import read_table
from greenwhite.terminology import BlindMasker, dotted
from greenwhite.terminology.names.catalogue import VERSION
from greenwhite.terminology.names.rules import fingerprint_of

pytestmark = pytest.mark.gate

RETIRED = ("T814XXA", "Infection following a procedure, initial encounter", True)


@pytest.fixture(scope="module")
def labels(terminology, label):
    codes = [*terminology.codes()[::40], "R051", "R079", "R110", "R918", "R942", "Z794", "W19XXXA"]
    return [RETIRED, *(label(code) for code in codes if terminology.title(code))]


@pytest.fixture(scope="module")
def blind(terminology, labels):
    return BlindMasker(terminology, labels)


def test_every_scored_title_and_code_is_masked_whole(blind, labels):
    for code, title, is_scored in labels:
        if is_scored:
            masked = blind.mask(f"{title}; {code.lower()}; {dotted(code)}")
            assert not any(map(str.isalnum, masked)), masked


@pytest.mark.parametrize(
    "mention",
    [
        "HTN",
        "type 2 diabetes",
        "acute on chronic systolic CHF",
        "fracture of the left femur",
        "pneu-\nmonia",
        "septic shock",
        "delirium",
        "kwashiorkor",
        "J18.9",
        "N179",
        "Chest pain, unspecified",
        "Abnormal results of pulmonary function studies",
        "Long term (current) use of insulin",
        "Unspecified fall, initial encounter",
    ],
)
def test_diseases_codes_and_coders_titles_are_masked(blind, mention):
    assert blind.mask(f"Known {mention}; seen today.") == "Known ___; seen today."


@pytest.mark.parametrize(
    "text",
    [
        "Cough, nausea, chest pain, left arm weakness, headache, fever, dizziness and syncope.",
        "She was well until yesterday, and met her PCP follow up nurse in the ICU.",
        "NAD. RRR, S1 S2. No CVA tenderness, no edema. The wound is clean. 98% RA.",
        "WBC-7.2 Hgb-12.0 Plt ___ PT-12 Na-140 Ca 9.1, IgG normal, SBP 120s",
        "Vitamin B12, an antipsychotic and NSAIDs q12h. L4-L5 and T12 are intact.",
        "THE HEART IS NORMAL AS COMPARED TO PRIOR. ALL LINES ARE IN PLACE. NO GROWTH.",
        "No Known Allergies / Adverse Drug Reactions. Denies sore throat, myalgias or back pain.",
        "AF VSS. Dry MM. No accessory muscle use, no TTP, no erythema. Incision CDI. VF full.",
        "HCV Ab-NEGATIVE HIV Ab-NEG Protein-TR Monos-5. Influenza A by PCR and Lyme serology sent.",
        "NPH 20 Units, Mucinex DM, Artificial Tears, flu vaccine. DVT prophylaxis with SCDs.",
        "Seen in the ED by MD on HD 2. UA, CD and MG are left to the labels.",
    ],
)
def test_symptoms_findings_and_ordinary_words_are_left_alone(blind, text):
    assert blind.mask(text) == text


def test_blind_masks_change_only_with_the_terminologys_version(blind):
    recorded = {1: "fe3ca2d2254d8768", 2: "a54a0cbcfdd3fce9"}
    rows = read_table(PROJECT_DIR / "benchmarks/data/matcher_development.csv", ["answer"])[:1935]
    digest = fingerprint_of([blind.mask(row["answer"]) for _, row in rows])[:16]
    assert (VERSION, digest) == max(recorded.items()), f"Raise VERSION, and record {digest} for it."


def test_names_from_disk_mask_as_others_do_and_a_users_words_stay_off_it(
    terminology, labels, blind, tmp_path, monkeypatch
):
    monkeypatch.setenv("GREENWHITE_CACHE", str(tmp_path))
    uncached = BlindMasker(terminology, [*labels, ("", "Zorblax quuxitis", True)])
    assert not list(tmp_path.glob("blind*"))
    names = [name.text for code in terminology.codes()[::15] for name in terminology.names(code)]
    assert list(map(blind.mask, names)) == list(map(uncached.mask, names))


def test_names_on_disk_are_not_taken_for_those_of_other_titles(terminology, labels, blind):
    other = BlindMasker(terminology, [*labels, ("A000", "Zorblax quuxitis, unspecified", True)])
    assert blind.mask("zorblax quuxitis") != other.mask("zorblax quuxitis") == "___"
