import subprocess
import sys

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.terminology import (
    Kind,
    LabelMasker,
    Name,
    dotted,
    load_terminology,
    normalise,
    normalise_code,
    role,
)
from greenwhite.terminology.names.rules import rule_table
from greenwhite.terminology.names.words import stem


def test_codes_convert_between_their_written_forms():
    assert normalise_code(" n18.30 ") == "N1830"
    assert [dotted(code) for code in ("n1830", "N18.30", "I10")] == ["N18.30", "N18.30", "I10"]


def test_a_seventh_character_extends_the_title(terminology):
    assert terminology.title("S00.03XA") == "Contusion of scalp, initial encounter"
    assert terminology.title("S00.03XQ") is None


@pytest.mark.parametrize(
    ("code", "nearest"),
    [("N17.9", "N179"), ("T814XXA", "T814"), ("E8729X", "E8729"), ("U99", None)],
)
def test_a_retired_code_resolves_to_its_closest_current_ancestor(terminology, code, nearest):
    assert terminology.nearest_current(code) == nearest


def test_the_hierarchy_runs_both_ways(terminology):
    assert terminology.ancestors("I50.23") == ["I502", "I50"]
    assert terminology.children("N18.3") == ["N1830", "N1831", "N1832"]


def test_a_family_spans_levels_of_detail_but_not_opposites(terminology):
    assert terminology.family("I5023") == terminology.family("I509") is not None
    assert terminology.family("E875") != terminology.family("E876")


def test_a_combination_code_lists_its_components(terminology):
    assert any(code.startswith("N18") for code in terminology.components("E11.22"))


def test_a_fragment_of_a_title_is_only_a_clue(terminology):
    names = terminology.names("J96.01")
    assert Name("Acute respiratory failure with hypoxia", Kind.TITLE, "J9601") in names
    assert Name("respiratory failure", Kind.CLUE, "J9601") in names


@pytest.mark.parametrize(
    ("heading", "expected"),
    [("Hyponatremia:", True), ("CAD s/p CABG:", True), ("Imaging:", False), ("", False)],
)
def test_a_problem_heading_is_told_from_a_section_header(terminology, heading, expected):
    assert terminology.names_a_disease(heading) is expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Renal calculi", "kidney stone"),
        ("gastro-oesophageal haemorrhage, NOS", "gastroesophageal bleeding"),
        ("Sjögren's", "sjogrens"),
        ("C.O.P.D.", "copd"),
    ],
)
def test_forms_of_one_name_normalise_alike(one, other):
    assert normalise(one) == normalise(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("hypokalemia", "hyperkalemia"),
        ("diverticulitis", "diverticulosis"),
        ("hepatitis A", "hepatitis"),
        ("non-ST elevation", "ST elevation"),
        ("ulcer with bleeding", "ulcer without bleeding"),
    ],
)
def test_different_diseases_stay_apart(one, other):
    assert normalise(one) != normalise(other)


def test_no_row_of_the_word_roles_is_overruled_by_another_form_of_its_word():
    rows = rule_table("word_roles", "word", "role")
    assert [word for word, listed in rows if role(stem(word)) != listed] == []


def test_loading_imports_nothing_heavy():
    program = (
        "import sys, greenwhite.terminology as t; t.load_terminology().title('I10');"
        "sys.exit(bool({'numpy', 'simple_icd_10_cm'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_users_names_are_masked_for_descendants_too(tmp_path, label):
    path = tmp_path / "names.csv"
    path.write_text('ICD Code;Names\ni50.2;"tired pump|slow heart\nweary ticker"\n')
    masker = LabelMasker(load_terminology(path), [])
    assert masker.mask("weary tickers", [label("I5023")]) == "___"
    assert masker.mask("weary tickers", [label("I10")]) == "weary tickers"


def test_the_fingerprint_follows_the_users_file(tmp_path, terminology):
    path = tmp_path / "names.csv"
    fingerprints = {terminology.fingerprint}
    for name in ("tired pump", "weary pump"):
        path.write_text(f"icd_code,names\nI50,{name}\n")
        fingerprints.add(load_terminology(path).fingerprint)
    assert len(fingerprints) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("icd_code,names\nI50,pump\n428.0,pump\n", "line 3: '428.0' is not an ICD-10-CM code"),
        ("icd_code,names\nI50,\n", "line 2: no name"),
        ("icd_code,names\nI50,pump|?\n", "line 2: the name '\\?' has no letters"),
        ("icd_code,names,combines\nI50,pump,heart\n", "line 2: 'heart' is not"),
        ("icd_code,synonyms\nI50,pump\n", "at least one of the columns names"),
        ("icd_code,names,abbreviation\nI50,pump,TP\n", "rename the column abbreviation"),
        ("icd_code,names,abreviations\nI50,pump,TP\n", "abreviations to abbreviations"),
        ("icd_code,names,Names\nI50,pump,ticker\n", "two columns named names"),
        ("icd_code,names\n", "no rows"),
    ],
)
def test_a_mistake_in_a_users_file_is_explained(tmp_path, content, message):
    path = tmp_path / "names.csv"
    path.write_text(content)
    with pytest.raises(GreenwhiteError, match=message):
        load_terminology(path)
