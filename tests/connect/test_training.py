import inspect
import json
import re
from functools import partial
from pathlib import Path
from typing import get_type_hints

import pytest

from doors import freeze_cases
from greenwhite import GreenwhiteError, training_environment
from greenwhite.scoring.episode_score import METRICS
from invented import by_turn, greenwhite, reply, submit

made = partial(training_environment, episodes="episodes.jsonl")
COMMON = ["sepsis", "gout", "asthma", "pneumonia", "AKI", "hyperkalemia", "appendicitis"]


def rewards(kind, *submissions):
    environment, found = kind(), []
    for row in kind.rows:
        environment.reset(**row)
        for diagnoses in submissions:
            environment.submit_diagnosis(diagnoses)
        found.append(environment.get_reward())
    return found


def test_its_public_methods_are_the_tools_described_as_trl_needs():
    methods = dict(inspect.getmembers(made(), inspect.isfunction))
    tools = {n: m for n, m in methods.items() if n[0] != "_" and n not in ("reset", "get_reward")}
    assert {"ask_history", "order_labs", "submit_diagnosis"} < tools.keys()
    for method in tools.values():
        names = [*inspect.signature(method).parameters][1:]
        assert names == [*get_type_hints(method)] == re.findall(r"(?m)^ +(\w+): ", method.__doc__)


@pytest.mark.gate
def test_it_tells_no_label_and_charges_for_cost():
    kind = made(cost_price=0.1)
    assert [row["hadm_id"] for row in kind.rows] == [1, 2, 3]
    environment = kind()
    told = [environment.reset(**kind.rows[0]), environment.ask_history()]
    assert environment.get_reward() == pytest.approx(-0.1)
    told += [environment.submit_diagnosis(diagnoses=["AKI"]), environment.ask_history()]
    assert environment.get_reward() == pytest.approx(0.9)
    assert not re.search("N179|Hyperkalemia|top1", "".join(told))


@pytest.mark.parametrize("metric", [name for name in METRICS if "recall" not in name])
def test_the_reward_cannot_be_farmed(metric):
    kind = made(metric=metric)
    right = [rewards(kind, [name]) for name in COMMON]
    best = [max(column) for column in zip(*right, strict=True)]
    for farmed in (
        rewards(kind, ["migraine"] * 30 + COMMON),
        rewards(kind, ["migraine"], COMMON[3:]),
        *(rewards(kind, [joint.join(COMMON)]) for joint in (", ", " with ", " or ", " and ", " ")),
        *(rewards(kind, [f"gout {joint} pneumonia"]) for joint in ("with", "or", "and", "due to")),
    ):
        assert sum(farmed) <= 0.25 * sum(best)
    assert sum(best) > 0


def test_a_known_condition_is_no_free_guess():
    hedged = ["hypertension", "AKI"]
    assert rewards(made(limit=1), hedged) == [0]
    assert rewards(made(limit=1, metric="principal_top3"), hedged) == [1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"metric": "recall"}, "long list"),
        ({"metric": "principal_top"}, "did you mean"),
        ({"cost_price": -1}, "cost_price"),
        ({"metrc": "f1"}, "did you mean 'metric'"),
    ],
)
def test_a_mistake_is_named(flags, cause):
    with pytest.raises(GreenwhiteError, match=cause):
        made(**flags)


def test_restricted_charts_are_mentioned():
    freeze_cases(synthetic=False)
    with pytest.warns(UserWarning, match="memorise"):
        made()


def exported(*flags):
    greenwhite("trajectories", "--tag", "t", "--output", "out.jsonl", *flags)
    return [json.loads(line)["messages"] for line in Path("out.jsonl").read_text().splitlines()]


def test_a_conversation_is_what_the_model_was_sent_and_said(run, model):
    Path("mine.txt").write_text("My prompt.")
    model.script = by_turn(reply("ask_history"), "Hm.", submit("AKI"))
    run(*model.flags, "--prompt", "mine.txt", "--limit", 1)
    Path("mine.txt").unlink()
    [messages] = exported()
    assert [message.pop("weight", 1) for message in messages] == [1, 1, 1, 0, 1, 1]
    assert messages[:-1] == model.requests[-1]["messages"]
    assert messages[-1] == {"role": "assistant", "content": submit("AKI")}


@pytest.mark.gate
def test_no_conversation_holds_its_own_labels_or_recalled_ones(run, model):
    Path("configs").mkdir()
    Path("configs/memory.yaml").write_text("wave_size: 1")
    model.script = by_turn(reply("ask_history", ["AKI"]), submit("AKI"))
    run(*model.flags, "--memory")
    assert "Hyperkalemia" in str(model.requests)
    assert not re.search("Hyperkalemia|N17|similar_cases|top1", str(exported()))
    assert (len(exported()), len(exported("--only-right"))) == (4, 2)


def test_an_export_loses_nothing(run, model):
    model.script = by_turn(submit("gout"))
    run(*model.flags)
    export = ("trajectories", "--tag", "t", "--output")
    assert "holds no conversations" in greenwhite(*export, "episodes.jsonl", code=1).err
    earlier = exported()
    assert "nothing was written" in greenwhite(*export, "out.jsonl", "--only-right", code=1).err
    assert len(Path("out.jsonl").read_text().splitlines()) == len(earlier)
