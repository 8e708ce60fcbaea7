import subprocess
import sys
from pathlib import Path

import pytest

from greenwhite import GreenwhiteError
from greenwhite.files.text import read_text
from greenwhite.terminology.names.clinical_names import read_entries
from invented import episode, freeze, greenwhite


def selected(*flags, code=0):
    outcome = greenwhite(
        "run", "--episodes", "episodes.jsonl", "--dry-run", "--json", *flags, code=code
    )
    return outcome.err if code else outcome.json["hadm_ids"]


@pytest.fixture(autouse=True)
def twenty_episodes(in_an_empty_folder):
    freeze(episode(hadm_id) for hadm_id in range(101, 121))


def test_a_random_pool_is_seeded_and_a_larger_one_extends_it():
    five, ten = (selected("--sample", "random", "--seed", 1, "--limit", n) for n in (5, 10))
    assert ten[:5] == five != list(range(101, 106))
    assert five != selected("--sample", "random", "--seed", 2, "--limit", 5)


@pytest.mark.parametrize(
    "content",
    [
        b"107\n103\n",
        b"107, 103, 107",
        b"# the hard ones\n107  # first\n\n103.0\n",
        b"\xef\xbb\xbfHADM_ID\r\n107\r\n103\r\n",
        b"subject_id;hadm_id\n101;107\n102;103\n",
        b',"hadm_id"\n0,107\n1,103\n',
        "107\r\n103\r\n".encode("utf-16"),
    ],
)
def test_an_id_list_is_read_as_people_save_it(content):
    Path("ids").write_bytes(content)
    assert selected("--hadm-ids", "ids") == [107, 103]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("107\n999\n", "999"), ("107\n1.07E+02\n", "line 2"), ("", "holds no hadm_id")],
)
def test_a_bad_id_list_is_refused_with_its_cause(content, cause):
    Path("ids").write_text(content)
    assert cause in selected("--hadm-ids", "ids", code=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "Sjögren", "½,107", "38.5°C, 5 µg", "„sehr groß“", "«\xa0santé\xa0»\rà\r"]
)
def test_a_short_text_is_read_exactly(text, encoding):
    Path("text").write_bytes(text.encode(encoding))
    assert read_text(Path("text")) == text.replace("\r", "\n")


@pytest.mark.parametrize("name", ["défaillance rénale", "Åse", "böbrek yetmezliği", "肾衰竭"])
@pytest.mark.parametrize("between", ["\nH810,", "|"])
def test_names_in_two_encodings_are_refused_rather_than_left_unmasked(name, between):
    utf8 = f"icd_code,names\nN179,{name}{between}".encode()
    Path("names.csv").write_bytes(utf8 + "Ménière\n".encode("latin-1"))
    with pytest.raises(GreenwhiteError, match=r"names\.csv mixes UTF-8 with another encoding"):
        read_entries(Path("names.csv"))


def test_an_unknown_encoding_is_refused():
    Path("text").write_bytes("Ménière".encode("mac_roman"))
    with pytest.raises(GreenwhiteError, match="UTF-8, UTF-16 or Windows-1252"):
        read_text(Path("text"))


def test_an_episode_file_survives_a_windows_editor():
    path = Path("episodes.jsonl")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert selected("--limit", 2) == [101, 102]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "line 20 is not an episode"),
        (lambda text: text.replace('"format_version":1', '"format_version":9'), "format_version 9"),
        (lambda text: text + text, "admission 101 twice"),
        (lambda text: "", "holds no episodes"),
    ],
)
def test_a_bad_episode_file_is_refused_with_its_cause(spoil, cause):
    path = Path("episodes.jsonl")
    path.write_text(spoil(path.read_text()))
    assert cause in selected(code=1)


def test_a_frozen_file_cannot_pass_for_another_view():
    assert "frozen with --evidence full" in selected("--evidence", "admission", code=1)


def test_match_explains_a_verdict_and_grades_a_file_in_order():
    assert greenwhite("match", "AKI", "N179").out.startswith("exact: ")
    Path("pairs.csv").write_text(
        "Pairs\nICD_Code;Answer\nE05.90;hypothyroidism\n\nn179;AKI\nI10;\n"
    )
    graded = greenwhite("match", "--pairs", "pairs.csv", "--json").json
    assert [pair["level"] for pair in graded] == ["none", "exact", "none"]
    assert all(pair["reason"] for pair in graded)
    Path("pairs.csv").write_text("answer,icd_code\nAKI,N179\nAKI,kidney\n")
    assert "line 3" in greenwhite("match", "--pairs", "pairs.csv", code=1).err


@pytest.mark.parametrize("command", ["run", "export", "audit"])
def test_commands_that_need_a_warehouse_say_how_to_get_one(command):
    assert "greenwhite build" in greenwhite(command, code=1).err


def test_help_imports_nothing_heavy():
    heavy = "{'dbt', 'duckdb', 'great_expectations', 'numpy', 'openai', 'pydantic'}"
    probe = f"import sys, greenwhite.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
