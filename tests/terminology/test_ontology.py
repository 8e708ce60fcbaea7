import gzip

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.scoring.matcher import load_matcher
from greenwhite.terminology import MASK, LabelMasker, load_terminology
from greenwhite.terminology.names.clinical_names import name_rows

# The names are invented, so that no seed row can pass a test in the ontology's place.
ONTOLOGY = """format-version: 1.2
data-version: releases/2026-01-01
ontology: sample

[Term]
id: X:1
name: Varnél-Oquist syndrome
synonym: "glimmering marrow disease" EXACT []
synonym: "VOQS" EXACT OMO:0003012 []
synonym: "CAP" EXACT OMO:0003012 []
synonym: "dull marrow" RELATED []
synonym: "marrow trouble" BROAD []
synonym: "twice told fever" EXACT []
xref: ICD10CM:D61.01
xref: ICD9CM:284.01

[Term]
id: X:2
name: Brindle fever
synonym: "twice told fever" EXACT []
xref: ICD10CM:A78 ! a comment

[Term]
id: X:3
name: first of a shelf
xref: ICD10CM:Q87.89

[Term]
id: X:4
name: second of a shelf
xref: ICD10CM:Q87.89

[Term]
id: X:5
name: disease of two codes
xref: ICD10CM:E75.21
xref: ICD10CM:E75.22

[Term]
id: X:6
name: disease of a range
xref: ICD10CM:A15-A19

[Term]
id: X:7
name: withdrawn disease
xref: ICD10CM:A78
is_obsolete: true

[Term]
id: X:8
name: narrower disease
xref: ICD10CM:G71.11
property_value: skos:broadMatch "ICD10CM:G71.11" xsd:string

[Term]
id: MONDO:1
name: Tessary palsy
xref: ICD10CM:G51.0 {source="MONDO:equivalentTo"}
xref: ICD10CM:G51.8 {source="MONDO:relatedTo"}

[Typedef]
id: part_of
name: part of
"""
ROWS = [
    ("D6101", "Varnél-Oquist syndrome|glimmering marrow disease", "VOQS"),
    ("A78", "Brindle fever", ""),
    ("G510", "Tessary palsy", ""),
]


def saved(tmp_path, content=ONTOLOGY, name="sample.obo"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def rows(path):
    return [tuple(row.values()) for _, row in name_rows(path)]


def test_only_exact_synonyms_and_one_to_one_links_are_taken(tmp_path):
    assert rows(saved(tmp_path)) == ROWS


def test_an_ontologys_names_are_masked_and_credited(tmp_path):
    path, label = saved(tmp_path), ("D6101", "Constitutional (pure) red blood cell aplasia", True)
    note = "Known glimmering marrow disease. VOQS since birth."
    assert MASK not in LabelMasker(load_terminology()).mask(note, [label])
    assert LabelMasker(load_terminology(path)).mask(note, [label]) == "Known ___. ___ since birth."
    assert load_matcher().grade("Varnel-Oquist syndrome", "D6101").level == "none"
    assert load_matcher(path).grade("Varnel-Oquist syndrome", "D6101").level == "exact"
    assert load_matcher(path).grade("dull marrow", "D6101").level == "none"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sample.obo.gz", gzip.compress(ONTOLOGY.encode())),
        ("windows.obo.gz", gzip.compress(ONTOLOGY.replace("\n", "\r\n").encode())),
        ("sample.obo.txt", ONTOLOGY),
        ("windows.obo", ONTOLOGY.replace("\n", "\r\n").encode("utf-8-sig")),
        ("notepad.obo", ONTOLOGY.encode("utf-16")),
        ("tight.obo", ONTOLOGY.replace("\n\n", "\n")),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_an_ontology_is_the_same_however_it_was_saved(tmp_path, name, content):
    path = saved(tmp_path, content, name)
    assert rows(path) == ROWS
    assert load_terminology(path).fingerprint == load_terminology(saved(tmp_path)).fingerprint


@pytest.mark.parametrize(("name", "pack"), [("odd.obo", bytes), ("odd.obo.gz", gzip.compress)])
def test_only_a_line_end_ends_a_line(tmp_path, name, pack):
    text = ONTOLOGY.replace("[Term]\n", '[Term]\ndef: "One\u2028two\x85three." []\n')
    assert rows(saved(tmp_path, pack(text.encode()), name)) == ROWS


def test_another_release_has_other_fingerprints_though_its_names_are_the_same(tmp_path):
    first = saved(tmp_path)
    second = saved(tmp_path, ONTOLOGY.replace("2026-01-01", "2026-02-01"), "newer.obo")
    assert rows(first) == rows(second)
    assert load_terminology(first).fingerprint != load_terminology(second).fingerprint
    assert load_matcher(first).fingerprint != load_matcher(second).fingerprint


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.obo.gz", gzip.compress(ONTOLOGY.encode())[:90], "Cannot unpack"),
        ("page.obo", "<html>\n<body>Not found</body>\n", "not an ontology in OBO format"),
        ("genes.obo", "[Term]\nid: GO:1\nname: binding\n", "links no term"),
    ],
    ids=["cut short", "a web page", "no links"],
)
def test_a_file_that_gives_no_names_is_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(GreenwhiteError, match=cause):
        load_terminology(saved(tmp_path, content, name))
