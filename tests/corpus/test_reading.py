import gzip
import json
import sys
from itertools import pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from greenwhite.corpus.reading import Source, read_chunks
from greenwhite.corpus.recipes import load_corpus_config
from greenwhite.errors import GreenwhiteError

RECORDS = [
    {"id": "a", "title": "Ménière", "text": "Vertigo \u2013 and tinnitus."},
    {"id": "b", "title": "Gout", "text": "Urate crystals."},
]
CHUNKS = [("notes", r["title"], r["id"], "0", r["text"]) for r in RECORDS]
LINES = "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS)


def chunks(argument, left_out=None):
    def note(what, place):
        left_out.append((what, place))

    return list(read_chunks(Source.parse(argument), load_corpus_config().build, note))


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {"id": "9f", "source": "who", "title": "None", "raw_text": "<p>", "clean_text": "T"},
            ("World Health Organization", "", "9f", "0", "T"),
        ),
        ({"source": "gc", "title": "A", "text": "T"}, ("GuidelineCentral", "A", "1", "0", "T")),
        (
            {"doc_id": "d", "paragraph_id": 7, "source": "WikiDoc", "title": "A", "text": "T"},
            ("WikiDoc", "A", "d", "7", "T"),
        ),
        (
            {"id": "Anatomy_Gray_12", "title": "Gray", "content": "T", "contents": "Gray. T"},
            ("notes", "Gray", "Anatomy_Gray", "12", "T"),
        ),
        (
            {"id": 5, "wiki_id": 88.0, "paragraph_id": 0, "title": "A", "text": "T" * 1500},
            ("notes", "A", "88", "0", "T" * 1500),
        ),
        ({"ID": 3, "Title ": None, "Text": "a\0b\ud83d"}, ("notes", "", "3", "0", "a b")),
    ],
)
def test_each_layout_keeps_its_source_title_and_ids(jsonl, record, expected):
    assert chunks(jsonl("notes.jsonl", [record])) == [expected]


def test_long_text_is_split_with_overlap_and_nothing_lost(jsonl):
    sentences = [f"Finding number {n} is noted." for n in range(200)]
    found = chunks(jsonl("notes.jsonl", [" ".join(sentences)]))
    assert [chunk.paragraph_id for chunk in found] == [str(n) for n in range(len(found))]
    assert all(950 < len(chunk.text) <= 1000 for chunk in found[:-1])
    assert all(any(sentence in chunk.text for chunk in found) for sentence in sentences)
    for before, after in pairwise(chunk.text for chunk in found):
        assert 150 < len(before) - before.index(after[:25]) <= 200


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.jsonl", LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("notes.jsonl", LINES.replace("\n", "\r").encode("cp1252")),
        ("notes.JSONL", LINES.encode("utf-16")),
        ("notes.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)),
        ("notes.jsonl.gz", LINES.encode()),
    ],
    ids=["windows", "cp1252", "utf-16", "gzip", "unpacked"],
)
def test_a_file_reads_the_same_however_it_was_saved(name, content):
    Path(name).write_bytes(content)
    assert chunks(name) == CHUNKS


def test_parquet_reads_as_jsonl_does():
    pq.write_table(pa.Table.from_pylist(RECORDS), "notes.parquet")
    assert chunks("notes.parquet") == CHUNKS


def test_a_medrag_folder_is_named_after_its_corpus_and_its_readme_is_reported(jsonl):
    jsonl("notes/chunk/2.jsonl", RECORDS[1:])
    jsonl("notes/chunk/1.jsonl", RECORDS[:1])
    Path("notes/chunk/README.md").write_text("About these files")
    left_out = []
    assert chunks("notes/chunk", left_out) == CHUNKS
    assert [Path(place).name for _, place in left_out] == ["README.md"]


def test_a_folder_of_text_gives_a_document_a_file():
    Path("notes/ear").mkdir(parents=True)
    Path("notes/ear/Vertigo.txt").write_bytes("Ménière\r\ndisease".encode("cp1252"))
    assert chunks("mine=notes") == [("mine", "Vertigo", "ear/Vertigo.txt", "0", "Ménière\ndisease")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not JSON"),
        ("[1]", "one JSON object"),
        ('{"question": "q", "answer": "a"}', "no known layout has the fields question, answer"),
        ('{"text": {"Overview": "T"}}', "text must be text, not dict"),
        ('{"id": "x", "content": "T", "contents": "T"}', "DOCUMENT_PARAGRAPH"),
    ],
)
def test_a_bad_record_is_named_by_file_and_line(line, cause):
    Path("notes.jsonl").write_text(f'{{"text": "fine"}}\n\n{line}\n')
    with pytest.raises(GreenwhiteError, match=rf"notes\.jsonl, line 3: .*{cause}"):
        chunks("notes.jsonl")


@pytest.mark.parametrize("name", ["notes.jsonl.gz", "notes.parquet", "notes.pdf"])
def test_a_broken_or_foreign_file_is_named(name):
    Path(name).write_bytes(gzip.compress(LINES.encode())[:-12])
    with pytest.raises(GreenwhiteError, match=name):
        chunks(name)


def test_a_mistyped_path_is_not_taken_for_a_hub_name():
    Path("data").mkdir()
    assert Source.parse("MedRAG/textbooks") == Source("textbooks", "MedRAG/textbooks")
    for path in ("data/books", "dta/books.jsonl", "books", ""):
        with pytest.raises(GreenwhiteError, match="no file or folder"):
            Source.parse(path)


def test_a_dataset_without_its_extra_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "datasets", None)
    with pytest.raises(GreenwhiteError, match=r"greenwhite\[datasets\]"):
        chunks("MedRAG/textbooks")


@pytest.mark.slow
def test_saved_and_hub_datasets_read_as_jsonl_does(monkeypatch):
    datasets = pytest.importorskip("datasets")
    first, second = (datasets.Dataset.from_list([record]) for record in RECORDS)
    splits = datasets.DatasetDict(train=first, validation=second)
    splits.save_to_disk("splits")
    first.save_to_disk("single")
    assert chunks("notes=splits") == CHUNKS
    assert chunks("notes=single") == CHUNKS[:1]
    monkeypatch.setattr(datasets, "load_dataset", {"someone/notes": splits}.__getitem__)
    assert chunks("someone/notes") == CHUNKS
