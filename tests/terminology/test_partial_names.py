"""Wordings that name a label without being one of its listed names."""

import pytest

from greenwhite.terminology import LabelMasker, load_terminology


@pytest.mark.parametrize(
    ("code", "text", "left"),
    [
        ("G8220", "Has tropical spastic paraplegia.", "Has ___."),
        ("H3090", "Old serpiginous choroiditis.", "Old ___."),
        ("L539", "Rash of erythema multiforme today", "Rash of ___ today"),
        ("L539", "Rash of erythema\nmultiforme today", "Rash of ___ today"),
    ],
)
def test_a_rare_modifier_goes_with_the_mention(mask, code, text, left):
    assert mask(text, code) == left


def test_a_word_from_a_name_in_the_same_category_goes_with_the_mention(mask):
    assert mask("Known dyserythropoietic anemia.", "D649") == "Known ___."


@pytest.mark.parametrize(
    "text", ["A serpiginous track on the foot.", "Spastic gait.", "Papillary muscle intact."]
)
def test_a_modifier_stays_away_from_a_mention(mask, text):
    assert mask(text, "G8220 H3090 C649") == text


def test_a_modifier_in_another_item_or_sentence_stays(mask):
    assert mask("Gait spastic. Paraplegia", "G8220") == "Gait spastic. ___"
    assert mask("Anemia\nSicca symptoms", "D649") == "___\nSicca symptoms"


def test_histology_goes_with_a_tumour_but_not_with_another_disease(mask):
    assert mask("A chromophobe carcinoma.", "C649") == "A ___."
    assert mask("A tubular abscess.", "L0291") == "A tubular ___."


def test_the_type_of_a_tumour_goes_with_its_metastasis_only(mask):
    assert mask("Found leiomyosarcoma metastases.", "C787") == "Found ___."
    assert mask("Father had melanoma.", "C787") == "Father had melanoma."


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("N135", "narrowing of the ureter"),
        ("K222", "narrowing of the esophagus"),
        ("H269", "opacification of the lens"),
        ("E0590", "hyperfunction of the thyroid"),
        ("Q510", "aplastic uterus"),
    ],
)
def test_a_site_with_another_word_for_its_lesion_is_masked(mask, code, name):
    assert mask(f"Showed {name}.", code) == "Showed ___."


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("D3500", "feocromocitoma"),
        ("D696", "trombocitopenia"),
        ("I429", "cardiomiopatia"),
        ("F209", "skizofrenia"),
        ("F209", "shizofrenia"),
        ("B659", "scistosomiasis"),
    ],
)
def test_a_long_disease_word_spelt_by_sound_is_masked(mask, code, word):
    assert mask(f"Showed {word}.", code) == "Showed ___."


@pytest.mark.parametrize(
    ("code", "word"),
    [("I409", "zorbomyocarditis"), ("J636", "pneumoconiozis"), ("I409", "miocarditis")],
)
def test_listing_a_word_for_one_code_does_not_unmask_it_for_another(tmp_path, mask, code, word):
    names = tmp_path / "names.csv"
    names.write_text(f"icd_code,names\nA000,tropical {word}\n")
    widened = load_terminology(names)
    masked = LabelMasker(widened).mask(f"Showed {word}.", [(code, widened.title(code), True)])
    assert masked == mask(f"Showed {word}.", code) == "Showed ___."


def test_a_listed_compound_that_denies_the_disease_stays(mask):
    assert mask("Non-epileptic events.", "G40909") == "Non-epileptic events."


def test_two_surnames_of_three_are_masked(mask):
    assert mask("Has Lemli-Opitz.", "E7872") == "Has ___."


@pytest.mark.parametrize(
    ("code", "name"), [("D235", "pilomatricoma"), ("H11421", "chemosis"), ("Q447", "Alagille")]
)
def test_a_rare_disease_filed_under_a_broad_code_is_masked(mask, code, name):
    assert mask(f"Showed {name}.", code) == "Showed ___."
