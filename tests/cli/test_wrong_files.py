"""Something else, or something enormous, given where a small file belongs."""

import csv
import gzip
import json
import os
from pathlib import Path

import pytest

from greenwhite import GreenwhiteError, load_episodes
from greenwhite.files.selection import read_hadm_ids
from greenwhite.files.text import read_table
from greenwhite.files.writing import replacing
from greenwhite.medcorr.spec import _read_ids
from invented import by_turn, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer

COMMANDS = {
    "episodes": "run --dry-run --episodes given",
    "hadm ids": "run --dry-run --episodes episodes.jsonl --hadm-ids given",
    "pairs": "match --pairs given",
    "sweep": "sweep --dry-run given",
    "config": "build --config given",
    "notes": "medcorr score --submission given --reference given",
}


def enormous(path):
    with path.open("wb") as stream:
        stream.truncate(5 * 2**30)  # sparse, so it takes no space


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.mkdir, "is a folder"),
        (os.mkfifo, "is a pipe or a device"),
        (enormous, "MiB"),
        (lambda path: path.write_bytes(gzip.compress(b"107\n")), "is compressed"),
        (lambda path: path.write_bytes(b"PK\x03\x04"), "is a workbook"),
        (lambda path: path.symlink_to("gone"), "No such file"),
    ],
)
def test_the_wrong_kind_of_file_is_refused_by_name(command, make, cause):
    freeze([episode()])
    make(Path("given"))
    refusal = greenwhite(*COMMANDS[command].split(), code=1).err
    assert "given" in refusal
    assert cause in refusal


def test_an_output_never_replaces_a_pipe():
    os.mkfifo("pipe")
    with pytest.raises(GreenwhiteError, match="not a file"), replacing(Path("pipe")):
        pass
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{}", "needs a header row"), ("id\n1\n{}\n", "line 3: a cell is longer than 131,072")],
)
@pytest.mark.parametrize("csv_limit", [131_072, 2_000_000])
def test_an_enormous_line_is_refused(text, cause, csv_limit, request):
    before = csv.field_size_limit(csv_limit)
    request.addfinalizer(lambda: csv.field_size_limit(before))
    Path("table").write_text(text.format("7" * 200_000))
    with pytest.raises(GreenwhiteError, match=cause):
        read_table(Path("table"), ["id"])


def test_a_bad_id_is_named_by_its_own_line():
    Path("ids").write_text("107\n# a comment\n" + "7" * 5000)
    with pytest.raises(GreenwhiteError, match=r"line 3: '7{40}' is not"):
        read_hadm_ids(Path("ids"))


@pytest.mark.parametrize(
    "text",
    [
        "a-1\n# the hard one\na-7  # this\n",
        "['a-1', 'a-7']",
        '[\n  "a-1",\n  "a-7"\n]',
        '"","Text.ID"\n"1","a-1"\n"2","a-7"\n',
        "text_ids\na-1\na-7\n",
    ],
)
def test_note_ids_are_read_as_people_save_them(text):
    Path("ids").write_text(text)
    assert _read_ids("ids") == ["a-1", "a-7"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda one: json.dumps(one, indent=2).encode(), r"jq -c '\.'"),
        (lambda one: json.dumps([one]).encode(), r"jq -c '\.\[\]'"),
        (lambda one: json.dumps(one).encode("utf-16"), "is in UTF-16"),
        (lambda one: json.dumps(one).encode()[:-9], "cut off"),
        (lambda one: b'{"format_version": 2, "cases": []}', "format_version 2"),
        (lambda one: b'{"format_version": 1, "event": "started"}', "a run's log"),
        (lambda one: b"\n", "holds no episodes"),
    ],
)
def test_an_episode_file_in_another_form_is_told_apart(spoil, cause):
    Path("given").write_bytes(spoil(episode().model_dump()))
    with pytest.raises(GreenwhiteError, match=cause):
        list(load_episodes("given"))


def test_a_header_alone_is_no_list_of_pairs():
    Path("pairs.csv").write_text("answer,icd_code\n")
    assert "no rows" in greenwhite("match", "--pairs", "pairs.csv", code=1).err


def test_a_sheet_whose_ids_were_sorted_alone_is_refused():
    with ScriptedServer(by_turn(submit("AKI", "hypertension"))) as server:
        greenwhite("run", "--tag", "t", "--base-url", server.url, "--episodes", freeze([episode()]))
    greenwhite("score", "t", "--review-sheet", "sheet.csv")
    first, second = (row for _, row in read_table(Path("sheet.csv"), ["pair_id"]))
    sheet = "pair_id,icd_code,grade\n{},{},Exact.\n"
    Path("sheet.csv").write_text(sheet.format(first["pair_id"], first["icd_code"]))
    greenwhite("score", "t", "--graded", "sheet.csv")
    Path("sheet.csv").write_text(sheet.format(first["pair_id"], second["icd_code"]))
    assert "sorted without" in greenwhite("score", "t", "--graded", "sheet.csv", code=1).err
