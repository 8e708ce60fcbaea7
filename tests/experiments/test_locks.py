"""A lock tells another lab whether it has the same episodes, and nothing about them."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from greenwhite.files.bundle import EXAMPLE_CASES, SEED_DIR
from greenwhite.synthetic import MARKER
from greenwhite.warehouse.lock_file import is_lock, read_lock, write_lock
from invented import by_turn, episode, freeze, greenwhite, submit, workup_episode
from release.releases import RELEASES, unpack
from scripted_server import ScriptedServer

LOCK = Path("t.json")
FROZEN = ("--episodes", "episodes.jsonl")


def lock(*flags, tag="t", code=0):
    return greenwhite("lock", "--tag", tag, "--output", LOCK, *flags, code=code)


def verify(*flags, code=0):
    return greenwhite("verify", LOCK, *flags, "--json", code=code).json


def run_and_lock(*flags):
    with ScriptedServer(by_turn(submit("pneumonia"))) as server:
        greenwhite("run", "--tag", "t", "--model", "m", "--base-url", server.url, *flags)
    return lock("--json").json


@pytest.fixture
def locked():
    freeze(episode(hadm_id) for hadm_id in (3, 1, 2))
    run_and_lock(*FROZEN, "--max-turns", 7)


def test_a_run_from_a_frozen_file_locks_without_sources_and_verifies(locked):
    assert "Sources and rules are left out" in lock().err
    read = read_lock(LOCK)
    assert (read.hadm_ids, read.max_turns, read.origin) == ([3, 1, 2], 7, None)
    assert read.episode_hashes[1] == episode(1).content_hash()
    assert greenwhite("verify", LOCK, *FROZEN).out == "Verified. Episodes as in 't': 3 of 3.\n"


@pytest.mark.gate
def test_a_lock_holds_no_label_chart_prompt_address_or_path():
    case = episode()
    freeze([case])
    Path("own.txt").write_text("Think like a nephrologist.")
    Path("configs").mkdir()
    Path("configs/agent_configs.yaml").write_text(
        "providers: {openai: {parameters: {top_p: 0.5, user: sk-private, stop: [private]}}}"
    )
    with ScriptedServer(by_turn(submit("pneumonia"))) as server:
        model = ("--model", "/home/private/llama", "--base-url", server.url)
        greenwhite("run", "--tag", "t", "--prompt", "own.txt", *model, *FROZEN)
    lock()
    text = LOCK.read_text()
    secrets = [word for label in case.labels for word in (label.icd_code, label.title)]
    secrets += ["pneumonia", "nephrologist", "private", "127.0.0.1", str(Path.cwd())]
    assert [one for one in [*secrets, case.chart.profile.race] if one in text] == []
    content = json.loads(text)
    assert content["cases"] == [{"hadm_id": 1, "hash": case.content_hash()}]
    assert content["conditions"]["model"] == "llama"
    assert content["conditions"]["parameters"]["top_p"] == 0.5


def test_episodes_that_differ_or_are_missing_are_named(locked):
    freeze([episode(1), episode(2, codes=["I10"])])
    verdict = verify(*FROZEN, code=1)
    assert (verdict["alike"], verdict["different"], verdict["missing"]) == (1, [2], [3])


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (workup_episode(), "The task is replay in the lock, and workup here"),
        (episode(masking="blind"), "`greenwhite build --task replay --masking labels`"),
        (episode(evidence="admission"), "The view is full in the lock"),
        (episode(synthetic_notes=False), "The notes are synthetic in the lock"),
        (episode(collection="ward"), "these cases are of ward"),
    ],
)
def test_another_kind_of_episode_is_the_first_cause(locked, other, cause):
    freeze([other])
    assert cause in verify(*FROZEN, code=1)["causes"][0]


def test_what_would_change_only_the_scores_is_a_note(locked):
    was = read_lock(LOCK)
    other = {"versions": {"scorer": "0.old"}, "conditions": was.conditions | {"prompts_hash": "x"}}
    write_lock(was.model_copy(update=other), LOCK)
    Path("configs").mkdir()
    Path("configs/tools.yaml").write_text("costs: {ask_history: 7}")
    scorer, prices, prompts = verify(*FROZEN)["notes"]
    assert "scorer version is 0.old" in scorer
    assert "costs.ask_history was 1, now 7" in prices
    assert "prompts" in prompts


def test_a_half_done_run_locks_the_episodes_that_it_started(locked):
    logs = Path("outputs/experiments/t/logs")
    (logs / "hadm_2.jsonl").unlink()
    assert "without a hash: 1 of 3" in lock().err
    verdict = verify(*FROZEN)
    assert (verdict["alike"], verdict["not_started"]) == (2, 1)
    shutil.rmtree(logs)
    assert "nothing to lock" in lock(code=1).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lock_that_was_saved_again_is_still_read(locked, encoding):
    text = json.dumps(json.loads(LOCK.read_text()), indent=8, sort_keys=True)
    assert '"temperature": 0.0' in text
    LOCK.write_text(text.replace(": 0.0", ": 0"), encoding=encoding, newline="\r\n")
    assert is_lock(LOCK)
    assert verify(*FROZEN)["verified"]


@pytest.mark.parametrize(
    ("spoil", "sentence"),
    [
        (lambda text: text[:-40], "is damaged"),
        (lambda text: text.replace('"hadm_id": 3', '"hadm_id": 4'), "is damaged"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), "Upgrade"),
        (lambda _: episode().model_dump_json(), "is not a lock"),
        (lambda _: "", "is not a lock"),
        (lambda _: "\0DUCK", "is not a lock"),
    ],
)
def test_a_damaged_newer_or_wrong_file_gets_a_sentence(locked, spoil, sentence):
    LOCK.write_text(spoil(LOCK.read_text()))
    assert sentence in greenwhite("verify", LOCK, *FROZEN, code=1).err


def test_the_output_replaces_no_other_file(locked):
    LOCK.write_text("my thesis")
    assert "holds no lock" in lock(code=1).err
    assert LOCK.read_text() == "my thesis"


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_every_run_that_a_release_stored_locks_and_verifies(release):
    unpack(release, ".")
    tags = [path.parent.name for path in Path("outputs/experiments").glob("*/manifest.json")]
    assert "half-warehouse" in tags
    for tag in tags:
        assert lock("--json", tag=tag).json["has_sources"], tag
        assert verify()["verified"], tag


@pytest.mark.slow
def test_a_changed_rule_and_source_are_named_and_tables_saved_again_are_not():
    greenwhite("synth", "--admissions", 30, "--to", "data")
    for marker in Path("data").rglob(MARKER):  # An edited table would no longer count as invented.
        marker.unlink()
    greenwhite("build", "--mimic", "data")
    assert run_and_lock()["has_sources"]
    assert read_lock(LOCK).origin.sources["patients"].hash is None  # So small, it could be guessed.
    for path in Path("data/hosp").glob("*.csv.gz"):
        header, *rows = gzip.decompress(path.read_bytes()).decode().splitlines()
        text = "\r\n".join([header, *reversed(rows), ""])
        changed = text.replace("WHITE", "OTHER") if path.name.startswith("admissions") else text
        path.with_suffix("").write_text(changed)
        path.unlink()
    Path("rules").mkdir()
    Path("rules/title_filler_words.csv").write_text(
        (SEED_DIR / "title_filler_words.csv").read_text().rstrip().rpartition("\n")[0]
    )
    greenwhite("build", "--mimic", "data")
    source, rule = verify(code=1)["causes"]
    assert source.startswith("The source data differs: admissions (as many rows, other values).")
    assert rule.startswith("The rule table title_filler_words.csv differs.")
    assert "does not give this run's episodes" in lock().err
    assert read_lock(LOCK).origin is None


@pytest.mark.slow
def test_own_cases_are_locked_and_named_by_their_own_ids():
    cases = Path(shutil.copy(EXAMPLE_CASES, "."))
    greenwhite("build", "--cases", cases)
    assert run_and_lock()["has_sources"]
    assert verify()["alike"] == 4
    text = cases.read_text()
    first = read_lock(LOCK).cases[0].case_id
    cases.write_text(text.replace(" and ", " plus ", 1))
    greenwhite("build", "--cases", cases)
    verdict = verify(code=1)
    assert verdict["different"] + verdict["missing"] == [first]
    assert "cases (as many rows, other values)" in verdict["causes"][0]


def test_a_run_takes_a_locks_cases_and_budgets_and_refuses_other_charts(locked):
    again = ("run", "--lock", LOCK, *FROZEN, "--model", "m", "--json")
    with ScriptedServer(by_turn(submit("AKI"))) as server:
        freeze(episode(hadm_id) for hadm_id in (1, 2, 3, 4))
        summary = greenwhite(*again, "--base-url", server.url).json
        assert [row["hadm_id"] for row in summary["episodes"]] == [3, 1, 2]
        assert summary["config"]["max_turns"] == 7
        for cases in ([episode(1), episode(2)], [episode(1, ["I10"]), episode(2), episode(3)]):
            freeze(cases)
            assert "greenwhite verify" in greenwhite(*again, "--base-url", server.url, code=1).err
    assert len(server.requests) == 3
