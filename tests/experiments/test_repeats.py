import json
from pathlib import Path

import pytest

from invented import by_turn, episode, freeze, greenwhite, reply, submit
from scripted_server import ScriptedServer, error

FOLDER = Path("outputs/experiments/t")


def by_seed(request):
    """The 60-year-old is always right, the 70-year-old in trial 2, and the 80-year-old never."""
    prompt = request["messages"][0]["content"]
    is_right = '"age":60' in prompt or ('"age":70' in prompt and request.get("seed") == 2)
    return submit("AKI" if is_right else "gout")


@pytest.fixture
def server(run):
    profile = episode().chart.profile.model_dump()
    freeze(episode(age, chart={"profile": profile | {"age": age}}) for age in (60, 70, 80))
    with ScriptedServer(by_seed) as server:
        yield server


def seeds(server):
    return sorted(request.get("seed", 0) for request in server.requests)


def test_trials_have_their_own_seeds_and_figures(run, server):
    done = run(server, "--repeats", 2)
    metrics, trials = done.json["metrics"], done.json["metrics"]["trials"]
    assert seeds(server) == [1, 1, 1, 2, 2, 2]
    assert (metrics["top1"], metrics["episodes"], metrics["patients"]) == (0.5, 6, 3)
    assert trials["means"]["top1"] == pytest.approx([1 / 3, 2 / 3])
    assert trials["sd"]["top1"] == pytest.approx(18**-0.5)
    assert (trials["all_right"]["top1"], trials["any_right"]["top1"]) == pytest.approx(
        (1 / 3, 2 / 3)
    )
    assert "temperature of 0" in done.err


def test_one_trial_is_as_ever_and_can_be_raised_later(run, server):
    single = run(server).json
    assert seeds(server) == [0, 0, 0]
    assert "trials" not in single["metrics"] | single["config"]
    logs = {path: path.read_bytes() for path in (FOLDER / "logs").iterdir()}
    assert sorted(path.name for path in logs) == [f"hadm_{n}.jsonl" for n in (60, 70, 80)]

    assert len(run(server, "--repeats", 3).json["episodes"]) == 9
    assert seeds(server) == [0, 0, 0, 2, 2, 2, 3, 3, 3]
    assert logs == {path: path.read_bytes() for path in logs}
    fewer = run(server, "--repeats", 2, "--limit", 2).json
    keys = [(row["hadm_id"], row["trial"]) for row in fewer["episodes"]]
    assert keys == [(60, 1), (60, 2), (70, 1), (70, 2)]
    assert len(json.loads(Path(fewer["path"]).read_text())["episodes"]) == 9


def test_trials_that_were_never_begun_can_be_given_up(run, server):
    server.script = lambda r: error(401, "No key") if r["seed"] == 2 else by_seed(r)
    run(server, "--repeats", 30, "--concurrency", 1, code=1)
    server.script = by_seed
    stored = json.loads(Path(run(server, "--repeats", 2).json["path"]).read_text())
    assert (stored["config"]["trials"], stored["metrics"]["complete"]) == (2, True)


def test_identical_trials_narrow_no_interval(run, server):
    server.script = lambda request: by_seed(request | {"seed": 1})
    once, often = (run(server, "--repeats", n, tag=f"t{n}").json["metrics"] for n in (1, 4))
    assert once["intervals"] == often["intervals"]


@pytest.mark.parametrize("said", ["Unknown parameter: 'seed'.", "seed must be at most 0"])
def test_a_server_that_takes_no_seed_is_called_without(run, server, said):
    server.script = lambda request: error(400, said) if "seed" in request else submit("AKI")
    metrics = run(server, "--repeats", 2).json["metrics"]
    assert (metrics["top1"], metrics["dropped_parameters"]) == (1, {})


def test_a_panel_gets_no_seed(run, server):
    review = json.dumps({"score": 5})
    server.script = lambda request: submit("AKI") if "seed" in request else review
    run(server, "--repeats", 2, "--limit", 1, "--reflex", "--rounds", 1, "--evaluators", 2)
    assert {0, 1, 2} == set(seeds(server))


def test_each_trial_remembers_only_its_own_answers(run, server):
    Path("configs/memory.yaml").write_text("wave_size: 1")
    server.script = lambda request: by_turn(
        reply("ask_history", ["AKI"], f"Summary {request['seed']}"),
        submit("AKI", summary=f"Summary {request['seed']}"),
    )(request)
    run(server, "--repeats", 2, "--memory")
    recalls = [
        r
        for r in server.requests
        if "similar_cases" in r["messages"][-1]["content"][1:] and r["messages"][1:]
    ]
    assert {request["seed"] for request in recalls} == {1, 2}
    assert all(f"Summary {3 - request['seed']}" not in str(request) for request in recalls)


def test_a_run_with_trials_is_forecast_scored_and_replayed(run, server):
    assert run(server, "--repeats", 3, "--dry-run").json["episodes"] == 9
    run(server, "--repeats", 2)
    assert "Any right" in greenwhite("score", "t").out
    assert greenwhite("replay", "--tag", "t", "--json").json["episodes"] >= 3
