import asyncio
import json
import os
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from doors import as_function, freeze_cases
from greenwhite import GreenwhiteError, evaluate, read_log
from invented import episode, freeze, greenwhite, start_greenwhite

LOGS = Path("outputs/experiments/t/logs")
SUBMIT = {"tool": "submit_diagnosis", "arguments": {"diagnoses": ["AKI"]}}
played = partial(evaluate, episodes="episodes.jsonl", tag="t")


def statuses(summary):
    return [row.status for row in summary.episodes]


def write_agent(body):
    Path("my_agent.py").write_text(f"from doors import as_function\n\ndef diagnose(case):\n{body}")


async def awaited(case):
    await asyncio.sleep(0)
    as_function(case)


def with_schemas(case, schemas):
    assert schemas == case.schemas
    assert [s["function"]["name"] for s in json.loads(json.dumps(schemas))] == [
        tool.name for tool in case.tools
    ]
    assert case.reset().as_text() in case.prompt
    as_function(case)


class Object:
    async def __call__(self, case):
        as_function(case)


@pytest.mark.parametrize(
    "agent",
    [awaited, with_schemas, Object(), partial(awaited), lambda c: asyncio.run(awaited(c))],
    ids=["async", "two arguments", "object", "partial", "own loop"],
)
def test_any_callable_plays(agent):
    assert statuses(played(agent)) == ["submitted"] * 4


def test_plain_functions_wait_side_by_side():
    everybody = threading.Barrier(4, timeout=30)
    assert played(lambda case: (everybody.wait(), as_function(case))).is_done


def test_it_can_be_called_from_a_notebook_and_each_call_is_a_new_run():
    async def cell(diagnosis):
        answer = {"tool": "submit_diagnosis", "arguments": {"diagnoses": [diagnosis]}}
        return evaluate(lambda case: case.step(answer), episodes="episodes.jsonl").metrics["top1"]

    assert [asyncio.run(cell(name)) for name in ("AKI", "gout")] == [0.75, 0]


@pytest.mark.parametrize("error", [KeyError, SystemExit, StopIteration, asyncio.CancelledError])
def test_an_exception_ends_its_episode_and_the_run_goes_on(error):
    def fragile(case):
        if "Cough" in case.step({"tool": "ask_history"}).as_text():
            raise error("my own fault")
        case.step(SUBMIT)

    summary = played(fragile, concurrency=1)
    assert statuses(summary) == ["submitted", "agent_error", "submitted", "submitted"]
    assert not summary.is_done
    assert summary.metrics["episodes"] == 3
    detail = read_log(LOGS / "hadm_2.jsonl")[-1].detail
    assert "in fragile" in detail and "my own fault" in detail


def test_many_exceptions_in_a_row_are_no_outage():
    freeze(episode(n) for n in range(1, 31))
    assert statuses(played(lambda case: 1 / 0)) == ["agent_error"] * 30


def test_a_mended_agent_starts_only_its_unfinished_episodes_again(run):
    write_agent("    assert 'Cough' not in str(case.step({'tool': 'ask_history'}))\n")
    assert "AssertionError" in run("--agent", "my_agent:diagnose", code=1).err
    before = (LOGS / "hadm_2.jsonl").read_bytes()
    write_agent("    as_function(case)\n")
    with start_greenwhite(
        *("run", "--tag", "t", "--episodes", "episodes.jsonl", "--json"),
        *("--agent", "my_agent:diagnose"),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as again:
        out, err = again.communicate()
    rows = json.loads(out)["episodes"]
    assert [(row["status"], row["turns"]) for row in rows[:2]] == [
        ("no_answer", 1),
        ("submitted", 4),
    ]
    assert "agent has changed" in err and "are kept" in err
    assert [kept.read_bytes() for kept in (LOGS / "unfinished").iterdir()] == [before]


def test_an_edit_changes_the_default_tag():
    tags = set()
    for body in ("    as_function(case)\n", "    as_function(case)  # edited\n"):
        write_agent(body)
        flags = ("--episodes", "episodes.jsonl", "--agent", "./my_agent.py:diagnose", "--json")
        tags.add(greenwhite("run", *flags).json["config"]["tag"])
    assert len(tags) == 2


def test_returning_without_an_answer_is_a_miss():
    summary = played(lambda case: ["AKI"])
    assert (statuses(summary), summary.metrics["top1"]) == (["no_answer"] * 4, 0)


def test_the_labels_buy_no_second_try():
    def cheat(case):
        wrong = {"tool": "submit_diagnosis", "arguments": {"diagnoses": ["gout"]}}
        titles = [label["title"] for label in case.step(wrong).labels]
        for attempt in (
            case.reset,
            lambda: case.step(wrong | {"arguments": {"diagnoses": titles}}),
        ):
            with pytest.raises(GreenwhiteError):
                attempt()

    assert played(cheat).metrics["top1"] == 0
    assert read_log(LOGS / "hadm_1.jsonl")[-1].event == "finished"


def test_nothing_that_it_is_handed_holds_a_label():
    handed = []
    played(lambda case: handed.append(repr(vars(case)) + repr(case.reset())), limit=1)
    assert not re.search("N179|Hyperkalemia|Green|hadm", handed[0])


def test_steps_from_several_threads_are_turns_one_by_one():
    def hurried(case):
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(case.step, [{"tool": "get_vitals"}] * 16))
        case.step(SUBMIT)

    played(hurried, limit=1)
    turns = [event.turn for event in read_log(LOGS / "hadm_1.jsonl") if event.event == "step"]
    assert turns == list(range(1, 18))


def test_its_printing_leaves_the_json_whole_and_restricted_charts_are_mentioned_once(run):
    write_agent("    print('thinking')\n    as_function(case)\nprint('loading')\n")
    assert "restricted" not in run("--agent", "my_agent:diagnose", tag="open").err
    freeze_cases(synthetic=False)
    done = run("--agent", "my_agent:diagnose")
    assert done.json["metrics"]["complete"]
    assert done.err.count("restricted charts") == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["my_agent"], "MODULE:FUNCTION"),
        (["localhost:9019"], "http://"),
        (["absent:diagnose"], "No module named 'absent'"),
        (["my_agent:other"], "no attribute 'other'"),
        (["my_agent:__name__"], "takes one argument"),
        (["broken:diagnose"], "SyntaxError"),
        (["ftp://somewhere"], "URL looks like"),
        (["my_agent:diagnose", "--temperature", "1"], "--temperature has no effect"),
        (["my_agent:diagnose", "--reflex"], "--reflex has no effect"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(run, flags, cause):
    write_agent("    pass\n")
    Path("broken.py").write_text("def diagnose(")
    assert cause in run("--agent", *flags, code=1).err
    assert not LOGS.exists()


def test_ctrl_c_does_not_wait_for_a_function_that_hangs():
    Path("my_agent.py").write_text("import time\ndef diagnose(case): time.sleep(600)")
    flags = ("--tag", "t", "--episodes", "episodes.jsonl", "--agent", "my_agent:diagnose")
    with start_greenwhite("run", *flags) as process:
        while not (LOGS / "hadm_4.jsonl").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_its_run_is_swept_scored_judged_replayed_and_exported(model):
    sweep = {
        "models": {"mine": {"agent": "doors:as_function", "episodes": "episodes.jsonl"}},
        "conditions": {"plain": None},
        "matrix": [{"models": ["mine"], "conditions": ["plain"]}],
    }
    Path("sweep.yaml").write_text(json.dumps(sweep))
    greenwhite("sweep", "sweep.yaml")
    model.script = lambda request: "{}"
    greenwhite("score", "mine_plain", "--judge-model", "judge", "--judge-base-url", model.url)
    assert len(model.requests) == 4
    assert greenwhite("replay", "--tag", "mine_plain", "--json").json["episodes"] == 4
    greenwhite("trajectories", "--tag", "mine_plain", "--output", "out.jsonl")
    messages = json.loads(Path("out.jsonl").read_text().splitlines()[0])["messages"]
    assert [message["role"] for message in messages] == ["user", "assistant"] * 4
