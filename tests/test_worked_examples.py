"""Each row of the docs' two worked examples is what its file really gives."""

import re
from importlib import import_module

from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.scoring.matcher import load_matcher
from greenwhite.scoring.matcher.answers import _take_codes, read_answer
from greenwhite.scoring.matcher.comparison import compare
from greenwhite.scoring.matcher.labels import read_label
from greenwhite.scoring.matcher.statements import read_clauses
from greenwhite.terminology import LabelMasker, load_terminology, normalise, normalise_code
from greenwhite.terminology.masking.other_senses import innocent_contexts
from greenwhite.terminology.masking.passage import Passage
from greenwhite.terminology.masking.phrasing import locate
from greenwhite.terminology.masking.targets import Targets, speller_of
from greenwhite.terminology.masking.widening import widen
from greenwhite.terminology.names.titles import read_title


def example(page, package):
    """The label, the text and, for each file, the results that the page shows."""
    text = (PROJECT_DIR / "docs" / page).read_text(encoding="utf-8")
    section = text.partition("step by step\n")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| `(\S+)\.py` \|.*\|(.*)\|$", section)
    for file, _ in rows:
        import_module(f"greenwhite.{package}.{file.replace('/', '.')}")
    shown = {file: re.findall("`(.*?)`", cell) for file, cell in rows}
    code = normalise_code(re.search("`(.*?)`", section)[1])
    return code, re.search("(?m)^> (.*)", section)[1], shown


def test_the_maskers_example_is_true():
    code, sentence, shown = example("terminology.md", "terminology")
    terminology = load_terminology()
    title = terminology.title(code)
    label = (code, title, True)
    targets = Targets(terminology)
    indexes, profile, *_ = targets[label]
    passage = Passage(sentence, targets.word_keys)
    leads = {lead for index in indexes for lead in index.leads(set(passage.keys))}
    where = passage.positions(leads)

    [name] = shown.pop("names/titles")
    assert name in read_title(title).fragments
    assert {*shown.pop("names/clinical_names")} < {name.text for name in terminology.names(code)}
    assert {*shown.pop("masking/targets")} < {word for index in indexes for word in index.anchors}
    mention = locate(normalise(name), passage, *where["thrombosis"])
    [widened] = widen(passage, [mention], profile.telltale, profile.neighbours)
    spared = [
        at
        for [at] in where.values()
        if innocent_contexts(False).spare(passage, at, at, "<abbreviation>")
    ]
    assert shown == {
        "names/tabular": [title],
        "masking/spelling": [speller_of(terminology).respell("thrombsis")],
        "masking/passage": [" ".join(passage.keys)],
        "masking/index": sorted(leads),
        "masking/phrasing": [passage.written(*mention)],
        "masking/other_senses": [passage.written(at, at) for at in spared],
        "masking/widening": [passage.written(*widened)],
        "masking/maskers": [LabelMasker(terminology).mask(sentence, [label])],
    }


def test_the_matchers_example_is_true():
    code, answer, shown = example("matching.md", "scoring.matcher")
    matcher = load_matcher()
    knowledge = matcher._knowledge
    spell_out, respell = knowledge.abbreviations.spell_out, knowledge.speller.respell
    text, codes = _take_codes(answer, knowledge.hierarchy.listed)
    clauses = read_clauses(spell_out(text), respell)
    [claim] = read_answer(answer, knowledge).claims
    label = read_label(code, None, knowledge)
    assert shown == {
        "answers": codes,
        "spelling": [spell_out("CHF"), respell("ishemia")],
        "statements": [f"{c.scope.name.lower()}: {' '.join(c.tokens)}" for c in clauses],
        "terms": [knowledge.lexicon.phrase(clauses[0].tokens).head],
        "claims": [*claim.codes],
        "labels": [label.family],
        "comparison": [compare(claim, label, knowledge).relation.name],
        "grading": [matcher.grade(answer, code).level],
    }
