import re

import pytest

from greenwhite.terminology import Role, role
from greenwhite.terminology.names.rules import rule_table, split_cell
from greenwhite.terminology.names.words import stem, tokens

pytestmark = pytest.mark.gate


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("J90", "No pericardial or joint effusion."),
        ("K279", "No oral ulcers."),
        ("K5660", "No biliary\nobstruction."),
        ("S2241XA", "No fracture of the left skull base."),
        ("K8020", "No renal stones."),
        ("C61", "Mother had breast cancer."),
        ("F10239", "Denies opioid withdrawal."),
    ],
)
def test_the_same_lesion_at_an_unrelated_site_is_evidence(mask, code, text):
    assert mask(text, code) == text


@pytest.mark.parametrize(
    ("codes", "text", "lesion"),
    [
        ("J90", "The effusion is larger.", "effusion"),
        ("J90", "No pericardial or left lung effusion.", "effusion"),
        ("J90", "Normal pericardium\nEffusion is larger", "ffusion"),
        ("J90", "Swollen knee and effusion", "effusion"),
        ("L89154", "Heel ulcer", "ulcer"),
        ("K4090", "bladder herniation", "herniation"),
        ("C787", "colon cancer", "cancer"),
        ("S2241XA S0291XA", "calvarial fracture", "fracture"),
    ],
)
def test_a_lesion_whose_site_could_be_the_labels_is_masked(mask, codes, text, lesion):
    assert lesion not in mask(text, codes)


@pytest.mark.parametrize(
    ("code", "innocent", "mention"),
    [
        ("C787", "achieved 4 METs", "has mets"),
        ("D469", "seen by two MDs", "has MDS"),
        ("E871", "2 g low sodium diet", "has low sodium"),
        ("F319", "bipolar\ncautery", "is bipolar"),
        ("I7101", "blunt dissection", "extensive dissection"),
        ("G20", "PD catheter", "PD\nCatheter removed"),
        ("G912", "NPH 10 units", "NPH 3 years ago"),
        ("C9100", "ALL: penicillin", "ALL: in remission"),
        ("I219", "Lives in Grand Rapids, MI", "Asthma, MI"),
        ("J189", "pneumonia vaccine", "pneumonia treatment"),
        ("I82411", "DVT prophylaxis", "DVT catheter-directed lysis"),
        ("M3119", "mild TTP in RLQ", "TTP in remission"),
        ("K767", "for 24 HRS", "type 1 HRS"),
        ("G7000", "Lasix 40 MG", "has MG"),
        ("D571", "SCDs in place", "24M with SCD"),
        ("I200", "UA was negative", "admitted with UA"),
        ("B59", "sent to PCP", "hypoxia due to PCP"),
    ],
)
def test_a_word_is_masked_only_in_its_disease_sense(mask, code, innocent, mention):
    assert mask(innocent, code) == innocent
    assert "___" in mask(mention, code)


@pytest.mark.parametrize(
    ("code", "text"),
    [("E119", "diabetic diet"), ("I509", "heart failure clinic"), ("B182", "HCV viral load")],
)
def test_a_phrase_that_gives_the_diagnosis_away_stays_masked(mask, code, text):
    assert mask(text, code).startswith("___ ")


@pytest.mark.parametrize("text", ["walks one block; ROS complete", "normal heart; failure to eat"])
def test_a_name_does_not_cross_a_semicolon(mask, text):
    assert mask(text, "I442 I509") == text


def test_no_context_or_site_spares_a_full_title(masker):
    labels = [("J90", "Effusion", True), ("J189", "Pneumonia", True)]
    assert masker.mask("knee effusion; pneumonia vaccine", labels) == "knee ___; ___ vaccine"


@pytest.mark.parametrize(
    ("code", "mention"),
    [
        ("F10239", "EtOH w/d"),
        ("G40909", "sz d/o"),
        ("T401X1A", "heroin OD"),
        ("I739", "periph vasc dz"),
        ("K5660", "bowel obstr"),
        ("D509", "Fe def"),
        ("E871", "hyponat"),
        ("D696", "thrombocytop"),
        ("K7030", "Laennec's"),
        ("M109", "tophaceous"),
    ],
)
def test_shorthand_clippings_and_lone_eponyms_are_masked(mask, code, mention):
    assert mask(f"Known {mention}; seen today.", code) == "Known ___; seen today."


@pytest.mark.parametrize(
    ("code", "mention"),
    [("E872", "lactic acidemia"), ("E872", "gap acidosis"), ("M726", "nec fasc")],
)
def test_the_telling_half_of_a_name_is_not_left_behind(mask, code, mention):
    assert mask(f"Known {mention}; seen today.", code) == "Known ___; seen today."


def test_every_context_is_a_valid_pattern_filed_under_words_as_they_are_read():
    for words, *patterns in rule_table("innocent_contexts", "words", "preceded_by", "followed_by"):
        assert any(re.compile(pattern).pattern for pattern in patterns), words
        for word in split_cell(words):
            assert word in {"<name>", "<abbreviation>", " ".join(tokens(word))}


def test_no_shorthand_takes_over_a_word_that_has_a_meaning_of_its_own():
    for (cell,) in rule_table("chart_shorthand", "shortened_to"):
        for short in split_cell(cell):
            assert role(stem(short)) is Role.OTHER, short
