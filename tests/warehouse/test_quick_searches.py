"""The quick searches that spare most text a costly one must never change what is found."""

import random
import re

import duckdb
import pytest
from jinja2 import Environment

from greenwhite.files.bundle import PROJECT_DIR

pytestmark = pytest.mark.gate

GAPS = [" "] * 12 + [*"\n\t.,;:=-_/(é中\u2013\u2014\u0130\u212a", "", " -", " \u2013", ". ", "  "]
TITLES = {
    "I10": "Essential (primary) hypertension",
    "J189": "Pneumonia, unspecified organism",
    "H8109": "Ménière's disease",
    "M1A9": "Chronic gout",
    "QA00": "Tic",
    "N179_3fa1": "Kidney injury",
    "_9c2e": "ITP type 2",
}


def sql(template):
    files = ["reading", "text", "own_cases", "headers", "text_gates"]
    macros = [(PROJECT_DIR / f"warehouse/macros/{name}.sql").read_text("utf-8") for name in files]
    whole = Environment().from_string("".join([*macros, template]))
    return whole.render(ref=str, hidden_labels=lambda: "diagnoses")


def jumbled(phrases, count):
    dice = random.Random(0)
    for _ in range(count):
        words = " ".join(dice.choices(phrases, k=dice.randint(1, 3))).split()
        text = "".join(dice.choice(GAPS) + word for word in [*words, ""])
        yield dice.choice([str, str.lower, str.upper])(text)


def database_of(texts):
    database = duckdb.connect()
    database.execute(
        """create table texts as select
           1 as hadm_id, '' as tool, unnest($1) as text, unnest(range(len($1))) as section""",
        [texts],
    )
    return database


def spaced(text):
    # Python alone lowers a dotted capital I to two characters.
    lower = text.replace("\u0130", "i").lower()
    return f" {re.sub('[^a-z0-9_]+', ' ', lower).strip()} "


def test_no_text_with_an_inline_header_is_passed_over():
    phrases = ["Final diagnosis", "primary dx", "Physical exam", "CT HEAD", "she was well"]
    query = sql(
        """select {{ may_hold_inline_header('text') }}, count(*) from texts
           where regexp_matches(text, {{ inline_header_pattern('physical +exam') }}) group by 1"""
    )
    [(is_searched, count)] = database_of([*jumbled(phrases, 5000)]).sql(query).fetchall()
    assert is_searched and count > 300


@pytest.mark.parametrize("kinds", [["code"], ["title"], ["code", "title"]])
def test_the_gates_find_what_a_search_of_every_text_for_every_label_finds(kinds):
    forms = {}
    for key, title in TITLES.items():
        forms[key, "title"] = [title]
        if code := key.partition("_")[0]:
            forms[key, "code"] = [code, f"{code[:3]} {code[3:]}"]
    texts = [*jumbled([form for each in forms.values() for form in each], 3000)]
    database = database_of(texts)
    database.execute(
        "create table diagnoses as select 1 as hadm_id, unnest(?) as icd_code, unnest(?) as title",
        [[*TITLES], [*TITLES.values()]],
    )
    database.execute(
        """create view int_diagnosis_titles as select icd_code, title as long_title from diagnoses;
           create view int_cohort as select 1 as hadm_id;
           create view int_masking_settings as select 'labels' as masking"""
    )
    expected = {
        (1, f"no_label_{kind}_is_served", "", number, key)
        for number, text in enumerate(map(spaced, texts))
        for (key, kind), each in forms.items()
        if kind in kinds and any(spaced(form) in text for form in each)
    }
    found = database.sql(sql(f"{{{{ labels_in('texts', {kinds}) }}}}")).fetchall()
    assert sorted(found) == sorted(expected)
    assert {row[-1] for row in found} == {key for key, kind in forms if kind in kinds}
