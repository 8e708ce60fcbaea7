import csv
from pathlib import Path

import numpy as np
import pytest

from greenwhite.corpus import load_embedder
from greenwhite.files.progress import silent
from greenwhite.medcorr.examples import ExamplePicker, Neighbours, examples_in
from greenwhite.warehouse.medcorr import AnswerKey, Note, NoteSet


def note(note_id, text):
    return Note(note_id=str(note_id), text=text, sentences=text.split(". "))


def examples(notes):
    keys = {one.note_id: AnswerKey(is_error=bool(n % 2)) for n, one in enumerate(notes)}
    return examples_in(NoteSet(Path("train.csv"), notes, keys), {})


def story(name):
    return ". ".join(f"The {name} finding number {name}{n} was there" for n in range(8))


TRAIN = [note(n, story(f"w{n}x")) for n in range(20)]


def ids(picked):
    return [one.note.note_id for one in picked]


@pytest.mark.parametrize("shots", [1, 3, 4])
def test_random_examples_are_seeded_and_balanced(shots):
    first, again, other = (ExamplePicker(examples(TRAIN), shots, 0.3, s, None) for s in (1, 1, 2))
    picks = [first.pick(one) for one in TRAIN]
    assert picks[::-1] == [again.pick(one) for one in reversed(TRAIN)]
    assert picks != [other.pick(one) for one in TRAIN]
    assert {len(set(ids(picked))) for picked in picks} == {shots}
    wrong = {sum(one.answer.is_error for one in picked) for picked in picks}
    assert wrong == {shots // 2, (shots + 1) // 2}


class WordCounts:
    calls = 0

    def embed_documents(self, texts):
        self.calls += len(texts)
        return np.array([[text.count(f"w{n}x") for n in range(20)] for text in texts], dtype=float)

    def embed_query(self, text):
        return self.embed_documents([text])[0]


def test_nearest_examples_come_nearest_first_without_the_note_or_its_twins(tmp_path):
    asked = note("new", story("w3x") + ". Also w7x w7x and w5x")
    twins = [note("recased", asked.text.upper()), note("shortened", asked.text[90:-60])]
    train, embedder = [*TRAIN, *twins, asked], WordCounts()
    for _ in range(2):
        neighbours = Neighbours(embedder, train, tmp_path, silent)
        assert ids(ExamplePicker(examples(train), 2, 0.3, 0, neighbours).pick(asked)) == ["7", "5"]
    assert len(train) < embedder.calls < 2 * len(train)


@pytest.mark.gate
def test_no_medec_note_is_shown_another_version_of_its_own_case(shared_data):
    [path] = (shared_data / "medec").glob("*Validation*.csv")
    with path.open(newline="", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    notes = [note(row["Text ID"], row["Text"]) for row in rows]
    cases = {}
    for one in notes:
        cases.setdefault(tuple(one.text.split()[:25]), []).append(one)
    versions = [case for case in cases.values() if len(case) > 1]
    assert len(versions) > 200

    class TwinsFirst:
        def ranked(self, _note):
            return range(len(case) + len(TRAIN))

    for case in versions:
        picker = ExamplePicker(examples([*case, *TRAIN]), 1, 0.3, 0, TwinsFirst())
        assert {ids(picker.pick(one))[0] for one in case} == {"0"}


@pytest.mark.slow
def test_a_real_embedder_finds_the_related_note(tmp_path):
    train = [note("lung", "He coughs and has lobar pneumonia"), note("bone", "Her hip is broken")]
    embedder = load_embedder("sentence-transformers/all-MiniLM-L6-v2")
    picker = ExamplePicker(
        examples(train), 1, 0.3, 0, Neighbours(embedder, train, tmp_path, silent)
    )
    assert ids(picker.pick(note("a", "A fall fractured the femur"))) == ["bone"]
    assert ids(picker.pick(note("b", "Fever with sputum and a chest infiltrate"))) == ["lung"]
