import json
import re
from pathlib import Path

from invented import episode, freeze, greenwhite


def data_in(path="outputs/replay.html"):
    return json.loads(re.search(r'id="data">(.*?)</script>', Path(path).read_text())[1])


def test_the_file_holds_the_first_episodes_of_each_run(run):
    run("a")
    run("b")
    done = greenwhite("replay", "--tag", "a", "--tag", "b", "--limit", 2, "--output", "x/y.html")
    assert list(data_in("x/y.html")["stories"]) == ["a/1", "a/2", "b/1", "b/2"]
    assert "Left out 2 episodes" in done.err
    assert "restricted" not in done.err


def test_shared_cases_come_first_each_with_all_its_trials(run):
    Path("ids.txt").write_text("3\n2\n")
    run("a", "--repeats", 2)
    run("b", "--hadm-ids", "ids.txt")
    greenwhite("replay", "--tag", "a", "--tag", "b", "--limit", 1)
    assert list(data_in()["stories"]) == ["a/2", "a/2.trial2", "b/2"]


def test_markup_in_a_chart_stays_inside_the_data(run):
    run("a")
    greenwhite("replay", "--tag", "a")
    assert "</script><img" in data_in()["stories"]["a/1"]["frames"][0]["reply"]["case_summary"]
    assert "<img" not in Path("outputs/replay.html").read_text()


def test_one_real_run_makes_the_file_restricted(run, cases):
    run("invented")
    freeze([episode(synthetic=False)], cases)
    run("real")
    assert "restricted" in greenwhite("replay", "--tag", "invented", "--tag", "real").err
    assert "restricted" in data_in()["warning"]


def test_a_case_in_play_is_left_out(run, move):
    run("a")
    move(1, "get_omr")
    greenwhite("replay", "--tag", "a")
    assert list(data_in()["stories"]) == ["a/2", "a/3"]


def test_mistakes_get_a_sentence_and_spoil_no_file(run, cases):
    run("a")
    assert "The tags there are a" in greenwhite("replay", "--tag", "typo", code=1).err
    assert ".html" in greenwhite("replay", "--tag", "a", "--output", cases, code=1).err
    assert not Path("outputs/replay.html").exists()
