"""Error-correction files become notes and answers. Each dbt run here takes many files at once."""

import csv
import io
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import greenwhite.medcorr
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.medcorr import AnswerKey, load_notes, store
from warehouse.plain_dbt import dbt

SAMPLE = Path(greenwhite.medcorr.__file__).with_name("sample")
with (SAMPLE / "notes.csv").open(newline="") as stream:
    HEADER, *ROWS = csv.reader(stream)
# Characters on which the encodings differ.
ROWS[1][1] += ' He said "d\u00e9j\u00e0 vu" \u2013 37 \u00b0C; fine.'


def saved(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue()


def edited(row, **cells):
    """The sample with cells of one row changed. Row 0 has an error in sentence 4 of 0 to 5."""
    keys = [heading.lower().replace(" ", "_") for heading in HEADER]
    changed = [cells.get(key, cell) for key, cell in zip(keys, ROWS[row], strict=True)]
    return saved([HEADER, *ROWS[:row], changed, *ROWS[row + 1 :]])


def relabelled(spellings):
    return [[spellings.get(cell, cell) for cell in row] for row in ROWS]


CLEAN = saved([HEADER, *ROWS], lineterminator="\n")
SAME = {
    "excel": ("\ufeff" + CLEAN.replace("\n", "\r\n") + ",,,,,,,,\r\n" * 3).encode(),
    "windows": saved([["Notes"], [], HEADER, *ROWS], delimiter=";").encode("cp1252"),
    "unicode-text": saved([map(str.upper, HEADER), *ROWS], delimiter="\t").encode("utf-16"),
    "pandas": saved(
        [["", *HEADER]]
        + [[n, *row] for n, row in enumerate(relabelled({"NA": "", "1": "1.0", "-1": "-1.0"}))]
        + [[8] + [""] * 9]
    ).encode(),
    "r": saved(
        [[h.replace(" ", ".") for h in HEADER], *relabelled({"-1": "NA"}), ["NA"] * 9],
        quoting=csv.QUOTE_ALL,
    ).encode(),
    "formatted": saved([HEADER, *relabelled({"1": "1E+00", "0": "0,0"})])
    .replace("ten days", "ten\u00a0days")
    .encode(),
    "reordered": saved([row[::-1] for row in [HEADER, *ROWS]]).encode(),
}
UNLABELLED = {
    "no-columns": saved([row[:3] for row in [HEADER, *ROWS]]),
    "empty-columns": saved([HEADER, *(row[:3] + [""] * 6 for row in ROWS)]),
}
WARNED = {
    "Error Sentence differs from the numbered sentence: sample-0 (sentence 4)": edited(
        0, error_sentence="Something else."
    ),
    "Corrected Sentence is the same as Error Sentence: sample-0": edited(
        0, corrected_sentence=ROWS[0][6]
    ),
    "Error Flag is 0, so Error Type is ignored: sample-1 (diagnosis)": edited(
        1, error_type="diagnosis"
    ),
    "a line numbered out of sequence was joined to the sentence before it: sample-1 (sentence 3)": (
        edited(1, sentences=ROWS[1][2].replace("\n4 ", "\n5 "))
    ),
    "the official scorer accepts only a-z, 0-9 and hyphens in Text ID: Note_1": edited(
        1, text_id="Note_1"
    ),
    "a character was lost to a wrong encoding: sample-1": edited(1, text="37 \ufffdC"),
}
REFUSED = {
    "Text ID is empty: line 7": edited(0, text_id=""),
    "Text ID is repeated: sample-0 (again on line 12)": edited(1, text_id="sample-0"),
    "Text ID holds white space, which a submission cannot: a b": edited(0, text_id="a b"),
    "Text is empty: sample-0": edited(0, text=""),
    "Sentences is empty or not numbered from 0: sample-1": edited(1, sentences="1 Gout."),
    "the file is partly labelled, and Error Flag is empty: sample-1": edited(1, error_flag="NA"),
    "Error Flag is neither 0 nor 1: sample-0 (0.6)": edited(0, error_flag="0.6"),
    "Error Sentence ID is not a whole number: sample-0 (3.6)": edited(0, error_sentence_id="3.6"),
    "Error Flag is 0, yet a sentence or a correction is given: sample-1": edited(
        1, error_sentence_id="0"
    ),
    "Error Flag is 0, yet a sentence or a correction is given: sample-3": edited(
        3, error_sentence_id="", corrected_sentence="Gout."
    ),
    "Error Flag is 1, yet Error Sentence ID names no sentence: sample-0": edited(
        0, error_sentence_id="-1"
    ),
    "Error Flag is 1, yet Corrected Sentence is empty: sample-0": edited(
        0, corrected_sentence="NA"
    ),
    "Error Sentence ID points past the last sentence: sample-0 (6, last is 5)": edited(
        0, error_sentence_id="6"
    ),
    "Error Sentence is another sentence than Error Sentence ID says: sample-0 (4, not 5)": edited(
        0, error_sentence_id="5"
    ),
}


def written(folder, contents):
    paths = {name: folder / f"{number}.csv" for number, name in enumerate(contents)}
    for name, content in contents.items():
        paths[name].write_bytes(content if isinstance(content, bytes) else content.encode())
    return paths


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("medcorr") / "Zo\u00eb's [1]: $HOME")


@pytest.fixture(scope="module")
def paths(workspace, tmp_path_factory):
    contents = {"clean": CLEAN, "blank": saved([HEADER, ["NA"] * 9])} | SAME | UNLABELLED | WARNED
    paths = written(tmp_path_factory.mktemp("files"), contents)
    paths |= {"notes": SAMPLE / "notes.csv", "train": SAMPLE / "train.csv"}
    store.built(workspace, store.read_files(list(paths.values())), lambda *_: None)
    return paths


@pytest.fixture
def load(workspace, paths, monkeypatch):
    """Loads what is built already, and fails if that would take another build."""
    monkeypatch.setattr(store, "run_dbt", lambda *_: pytest.fail("built again"))

    def load(name):
        warnings = []
        return load_notes(workspace, [paths[name]], warn=warnings.append)[0], warnings

    return load


def test_the_sample_is_balanced_and_has_an_error_in_sentence_0(load, workspace):
    (notes, warnings), (train, train_warnings) = load("notes"), load("train")
    assert warnings == train_warnings == []
    assert [note.note_id for note in train.notes] == [f"sample-train-{n}" for n in range(12)]
    assert sum(key.is_error for key in train.keys.values()) == 6
    assert [key.sentence_id for key in notes.keys.values()] == [4, None, 0, None, 4, None, 4, None]
    assert all(" ".join(note.sentences) == note.text for note in notes.notes + train.notes)
    assert notes.keys["sample-1"] == AnswerKey(is_error=False)
    assert notes.keys["sample-2"] == AnswerKey(
        is_error=True,
        sentence_id=0,
        error_sentence="A 36-year-old woman is diagnosed with primary hypothyroidism.",
        corrected_sentence="A 36-year-old woman is diagnosed with Graves disease.",
        error_type="diagnosis",
    )
    assert not workspace.database.exists()


@pytest.mark.parametrize("name", SAME)
def test_a_file_gives_the_same_notes_however_it_was_saved(load, name):
    (clean, _), (other, warnings) = load("clean"), load(name)
    assert clean.notes[1].text == ROWS[1][1]
    assert (other.notes, other.keys, warnings) == (clean.notes, clean.keys, [])


@pytest.mark.parametrize("name", UNLABELLED)
def test_an_unlabelled_file_has_notes_and_no_keys(load, name):
    unlabelled, warnings = load(name)
    assert (unlabelled.notes, unlabelled.keys, warnings) == (load("clean")[0].notes, {}, [])


@pytest.mark.parametrize("message", WARNED)
def test_a_doubtful_note_is_kept_with_a_warning(load, paths, message):
    notes, warnings = load(message)
    assert warnings == [f"{paths[message]}: {message}."]
    assert len(notes.notes) == len(notes.keys) == 8


def test_a_file_of_blank_rows_is_refused(load):
    with pytest.raises(GreenwhiteError, match="holds no notes"):
        load("blank")


def test_a_file_may_be_named_twice(load, workspace, paths):
    asked = [paths["train"], paths["notes"], paths["train"]]
    sets = load_notes(workspace, asked)
    assert [(s.path, len(s.notes)) for s in sets] == list(zip(asked, [12, 8, 12], strict=True))


def test_each_wrong_row_is_refused_by_file_id_and_cause(workspace, paths, tmp_path):
    wrong = written(tmp_path, REFUSED)
    with pytest.raises(GreenwhiteError) as refusal:
        load_notes(workspace, [paths["clean"], *wrong.values()])
    lines = str(refusal.value).splitlines()
    assert {f"{path}: {message}." for message, path in wrong.items()} <= set(lines)
    assert len(lines) == len(wrong)
    assert str(paths["clean"]) not in str(refusal.value)
    assert len(list(workspace.root.rglob("*.duckdb"))) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no column Text ID"),
        (saved([HEADER]), "holds no notes"),
        (saved([row[:2] for row in [HEADER, *ROWS]]), "has no column Sentences"),
        (saved([row[:3] + row[4:] for row in [HEADER, *ROWS]]), "has no column Error Flag"),
        (CLEAN.replace("Corrected Text", "Error Flag"), "two columns named error_flag"),
        (CLEAN.replace("Corrected Text", "ERRORFLAG"), "two columns named Error Flag"),
        (CLEAN.replace('ten days.",1,', "ten days.,1,", 1), "line 7: broken quoting"),
        (CLEAN[: CLEAN.index("3 Early Lyme")], "broken quoting"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_layout_is_refused_before_any_build(load, workspace, tmp_path, content, message):
    path = written(tmp_path, {"broken": content})["broken"]
    with pytest.raises(GreenwhiteError, match=message) as refusal:
        load_notes(workspace, [path])
    assert str(path) in str(refusal.value)


def test_the_published_files_load_as_they_are(workspace, paths, shared_data):
    warnings = []
    files = sorted((shared_data / "medec").glob("MEDEC-MS-*.csv"))
    test, validation = load_notes(workspace, files, warn=warnings.append)
    assert warnings == []
    assert [note.note_id for note in test.notes] == [f"ms-test-{n}" for n in range(597)]
    assert [note.note_id for note in validation.notes] == [f"ms-val-{n}" for n in range(574)]
    notes = {note.note_id: note for note in test.notes + validation.notes}
    keys = test.keys | validation.keys
    errors = 0
    for file in files:
        with file.open(encoding="utf-8", newline="") as stream:
            for row in (row for row in csv.DictReader(stream) if row["Error Flag"] == "1"):
                numbered = notes[row["Text ID"]].sentences[keys[row["Text ID"]].sentence_id]
                assert numbered.split() == row["Error Sentence"].split()
                errors += 1
    assert errors == sum(key.is_error for key in keys.values()) == 630
    run_together = notes["ms-test-529"].sentences
    assert (len(run_together), run_together[30:33]) == (43, ["Glucose negative", "Protein", "+"])

    # The files loaded earlier are still built.
    load_notes(workspace, [paths["clean"]], progress=lambda *_: pytest.fail("built again"))


@pytest.mark.slow
def test_two_commands_load_at_once_and_a_damaged_database_is_built_again(tmp_path):
    script = (
        "import sys; from pathlib import Path; from greenwhite.files.workspace import Workspace\n"
        "from greenwhite.warehouse.medcorr import load_notes\n"
        "print(len(load_notes(Workspace(Path(sys.argv[1])), [Path(sys.argv[2])])[0].notes))"
    )
    files = [SAMPLE / name for name in ("notes.csv", "train.csv", "notes.csv")]
    commands = [[sys.executable, "-c", script, tmp_path, file] for file in files]
    processes = [subprocess.Popen(c, stdout=subprocess.PIPE, text=True) for c in commands]
    assert [process.communicate()[0] for process in processes] == ["8\n", "12\n", "8\n"]
    databases = list(tmp_path.rglob("*.duckdb"))
    assert len(databases) == 2
    for database in databases:
        database.write_text("damaged")
    assert [len(s.notes) for s in load_notes(Workspace(tmp_path), files)] == [8, 12, 8]


@pytest.mark.slow
def test_plain_dbt_builds_the_marts_and_passes_their_unit_tests(tmp_path):
    workspace = Workspace(tmp_path / "plain")
    process, _ = dbt(
        workspace,
        "build",
        "--select",
        "tag:medcorr",
        "--no-use-colors",
        GREENWHITE_MEDCORR=str(SAMPLE),
    )
    assert process.returncode == 0, process.stdout
    assert len(re.findall(r"PASS \w+::\w+", process.stdout)) == 3
    assert not workspace.database.exists()
    with duckdb.connect(workspace.root / "medcorr_marts.duckdb") as connection:
        counts = connection.sql("select file, count(*) from medcorr.medcorr_notes group by all")
        assert dict(counts.fetchall()) == {"notes.csv": 8, "train.csv": 12}
        visible = (
            "select column_name from information_schema.columns where table_schema = 'medcorr'"
        )
        assert {name for (name,) in connection.sql(visible).fetchall()} == {
            *("file", "note_id", "note_number", "text", "sentence_id", "sentence")
        }
