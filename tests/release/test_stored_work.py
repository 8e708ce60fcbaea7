"""Whatever a release left in a user's folder opens whole, and what is half done resumes."""

import csv
import json
import re
from pathlib import Path

import pytest

from greenwhite import Green, load_episodes, read_log
from invented import greenwhite
from release import surface, viewing
from release.releases import cut_to, repeat, runs_of_every_release


def whole_lines(folder):
    contents = {path: path.read_bytes() for path in Path(folder).rglob("*.jsonl")}
    return {path: content[: content.rfind(b"\n") + 1] for path, content in contents.items()}


def assert_holds(today, released):
    assert cut_to(released, today) == released


def test_episodes_keep_their_content_and_their_hashes(study, record):
    for path, hashes in record["episodes"].items():
        episodes = list(load_episodes(path))
        assert [one.content_hash() for one in episodes] == hashes
        stored = list(map(json.loads, Path(path).read_text().splitlines()))
        assert_holds([one.model_dump(mode="json") for one in episodes], stored)


def test_every_log_reads_back_whole(study):
    logs = whole_lines("outputs/experiments") | whole_lines("outputs/episode_logs")
    assert any(path.parent.name == "episode_logs" for path in logs)
    for path, content in logs.items():
        if path.name != "memory.jsonl":
            events = [event.model_dump(mode="json") for event in read_log(path)]
            assert_holds(events, list(map(json.loads, content.splitlines())))


@pytest.mark.parametrize(("release", "name"), runs_of_every_release())
def test_the_same_command_asks_only_for_the_replies_that_are_not_logged(study, record, name):
    run = record["runs"][name]
    before = whole_lines(run["folder"])
    today = repeat(run["command"])
    assert today.summary["config"]["tag"] == run["tag"]
    assert len(today.requests) == run["calls_left"]
    expected = run["resumed"]
    if name == "medcorr:several-actions":  # the second note is begun today, so it gets a repair
        expected = [expected[0], expected[1] | {"repairs": 1}]
    assert_holds(surface.outcomes(today.summary), expected)
    assert not set(run["keys"]) - surface.keys(today.summary)
    after = whole_lines(run["folder"])
    assert {path: after[path][: len(content)] for path, content in before.items()} == before
    if memory := after.get(Path(run["folder"], "memory.jsonl")):
        remembered = [json.loads(line)["hadm_id"] for line in memory.splitlines()]
        assert remembered == [row["hadm_id"] for row in run["resumed"]]
    if run["calls_left"]:
        assert not repeat(run["command"]).requests


@pytest.mark.parametrize("name", ["finished", "first-day", "tight", "baseline"])
def test_the_default_task_sends_a_model_the_very_same_requests(study, record, name):
    run = record["runs"][name]
    today = repeat(run["command"], "--tag", "afresh")
    assert today.summary["config"]["prompts_hash"] == run["prompts_hash"]
    assert surface.requests_digest(today.requests) == run["requests"]


def test_scoring_again_gives_the_same_outcomes_and_leaves_the_logs_alone(study, record):
    before = whole_lines("outputs/experiments")
    for name in ("finished", "tight", "judged", "reflex", "memory", "interrupted", "native-call"):
        today = greenwhite("score", name, "--json").json
        assert_holds(surface.outcomes(today), record["runs"][name]["stored"])
    assert greenwhite("score", "judged", "--json").json["metrics"]["judge"]["coverage"] == 1
    played = greenwhite("score", "play-player-a", "--json").json["episodes"]
    assert [row["status"] for row in played] == ["submitted", "unfinished"]
    assert whole_lines("outputs/experiments") == before


def test_a_released_summary_is_compared_with_one_of_today(study, record):
    repeat(record["runs"]["finished"]["command"], "--tag", "today", "--max-turns", 15)
    found = greenwhite("compare", "--tag", "finished", "--tag", "today", "--json").json
    assert found["differences"] and "budgets" not in found["skipped"]


@pytest.mark.slow
def test_analysis_leaves_out_no_released_summary(study):
    paths = Path("outputs/experiments").glob("*.json")
    stored = {s["config"]["tag"]: s["metrics"] for s in map(json.loads, map(Path.read_text, paths))}
    greenwhite("analyze")
    with Path("outputs/experiments/summary_table.csv").open() as stream:
        top1 = {row["tag"]: row["top1"] for row in csv.DictReader(stream)}
    assert top1.keys() == stored.keys()
    for tag, metrics in stored.items():
        assert float(top1[tag] or -1) == pytest.approx(
            -1 if metrics["top1"] is None else metrics["top1"], abs=1e-3
        )


def test_every_run_goes_into_a_replay_file(study, record):
    runs = record["runs"]
    names = [f"medcorr:{r['tag']}" if "medcorr" in name else r["tag"] for name, r in runs.items()]
    flags = [word for name in names for word in ("--tag", name)]
    written = greenwhite("replay", *flags, "--limit", 1, "--json").json
    assert written["episodes"] == len(runs)
    assert "Hyperlipidemia" in Path(written["path"]).read_text()


def test_the_viewer_keeps_its_routes_and_a_case_left_open_can_be_finished(study, record):
    log = Path(f"outputs/experiments/play-player-a/logs/hadm_{record['left_open']}.jsonl")
    before = log.read_bytes()
    with viewing.serving() as ask:
        assert ask(f"/{re.search(r'static/[a-z.]+', ask('/'))[0]}")
        answers = viewing.walk(ask, record["first"], record["left_open"])
    lost = {r: set(keys) - surface.keys(answers[r]) for r, keys in record["routes"].items()}
    assert not {route: keys for route, keys in lost.items() if keys}
    assert len(answers["/api/runs"]) == len(record["runs"]) + 1
    assert log.read_bytes().startswith(before)
    assert (read_log(log)[-1].status, read_log(log)[-1].turns) == ("submitted", 3)


def test_green_keeps_the_attributes_that_follow_an_episode(study, record):
    green = Green(next(load_episodes(next(iter(record["episodes"])))), max_turns=5, max_cost=9)
    green.reset()
    green.step({"tool": "get_radiology"})
    assert green.step({"tool": "submit_diagnosis", "arguments": {"diagnoses": ["Gout"]}}).done
    assert (green.turns, green.cost, green.events[-1]) == (2, 2, green.result)


@pytest.mark.parametrize("command", ["audit", "export", "corpus search creatinine"])
def test_the_warehouse_and_the_corpus_answer_with_the_released_keys(study, record, command):
    printed = greenwhite(*command.split(), "--json").json
    assert not set(record["printed"][command]) - surface.keys(printed)
