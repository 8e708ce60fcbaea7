import re
import time
from pathlib import Path

import pytest

from invented import episode, freeze, greenwhite, reply, submit
from scripted_server import error, in_order

pytestmark = pytest.mark.usefixtures("cases", "model")


def start(viewer, **changes):
    return viewer.post("/api/live", json={"hadm_id": 1, "provider": "scripted"} | changes)


def follow(viewer, started, until=lambda story: not story["running"]):
    deadline = time.monotonic() + 20
    while not until((response := viewer.get(f"/api/live/{started.json()['name']}")).json()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return response


@pytest.mark.gate
def test_turns_arrive_without_labels_until_the_submission(run, viewer, model, labels_in):
    run("a")
    model.hold_at = 2
    started = start(viewer, max_cost=9)
    waiting = follow(viewer, started, lambda story: len(story["frames"]) == 3)
    assert waiting.json()["budget"] == {"turns": 4, "cost": 9}
    assert not labels_in(waiting) + labels_in(viewer.get("/api/runs/a/1"))
    assert "under way" in start(viewer, hadm_id=2).json()["error"]
    model.go.set()
    assert follow(viewer, started).json()["ending"]["labels"][0]["icd_code"] == "N17.9"


@pytest.mark.gate
def test_a_stopped_run_ends_at_once_and_without_labels(viewer, model, labels_in):
    model.hold_at = 1
    started = start(viewer)
    follow(viewer, started, lambda story: len(story["frames"]) == 2)
    viewer.post(f"/api/live/{started.json()['name']}/stop", json={})
    stopped = follow(viewer, started, lambda _: True)
    assert (stopped.json()["running"], stopped.json()["ending"]) == (False, None)
    assert not labels_in(stopped)


@pytest.mark.gate
@pytest.mark.parametrize(
    ("said", "status"), [(reply("get_omr"), "budget_exhausted"), ("Hm.", "unparseable_reply")]
)
def test_a_run_without_an_answer_shows_no_labels(open_viewer, model, labels_in, said, status):
    model.script = lambda _: said
    viewer = open_viewer()
    started = start(viewer)
    for ended in (follow(viewer, started), follow(open_viewer(), started)):
        assert (ended.json()["ending"]["status"], labels_in(ended)) == (status, [])


def test_a_refused_key_is_explained_and_not_shown(viewer, model, monkeypatch):
    monkeypatch.setenv("SCRIPTED_KEY", "hush-hush-key")
    model.script = lambda _: error(401, "Incorrect API key: hush-hush-key")
    ended = follow(viewer, start(viewer))
    assert "key" in ended.json()["problem"]
    assert "hush" not in ended.text + viewer.get("/api/live").text


def test_each_provider_says_what_it_lacks(viewer):
    providers = {one["name"]: one for one in viewer.get("/api/live").json()["providers"]}
    assert providers["scripted"] == {"name": "scripted", "model": "script"}
    assert "Set OPENAI_API_KEY" in providers["openai"]["problem"]
    assert "needs a model. Set it in configs/" in providers["vllm"]["problem"]


@pytest.mark.parametrize("field", ["base_url", "api_key", "model", "allow_remote"])
def test_the_browser_cannot_choose_more_than_a_providers_name(viewer, model, field):
    assert f"unknown key '{field}'" in start(viewer, **{field: model.url}).json()["error"]
    assert not model.requests


@pytest.mark.gate
def test_real_charts_need_consent_to_leave_the_machine(open_viewer, model, monkeypatch):
    # The scripted server stands in for a remote one.
    monkeypatch.setattr("greenwhite.llm.access.is_loopback", lambda _url: False)
    real = Path(freeze([episode(synthetic=False)]))
    assert "--allow-remote" in start(open_viewer(real)).json()["error"]
    assert not model.requests
    allowed = open_viewer(real, allow_remote=True)
    assert follow(allowed, start(allowed)).json()["ending"]["status"] == "submitted"


def test_a_restarted_viewer_knows_each_runs_model_and_cause(open_viewer, viewer, model):
    model.script = lambda _: error(401, "Incorrect API key")
    started = start(viewer)
    before = follow(viewer, started).json()
    restarted = open_viewer()
    assert follow(restarted, started).json() == before
    assert (before["model"], "Incorrect API key" in before["problem"]) == ("script", True)
    [listed] = restarted.get("/api/live/earlier").json()["runs"]
    assert (listed["name"], listed["status"]) == (before["name"], "provider_refused")


def test_the_terminal_tells_of_a_provider_that_keeps_failing(cases, model, monkeypatch):
    config = Path("configs/agent_configs.yaml")
    config.write_text(config.read_text().replace("max_attempts: 1", "max_attempts: 2"))
    monkeypatch.setattr("greenwhite.cli.terminal._SECONDS_OF_FAILURE", 0)
    model.script = in_order(error(503, "Busy", {"Retry-After": "2"}), submit("Gout"))
    told = greenwhite("run", "--limit", 1, "--episodes", cases).err
    assert re.search(r"Waited \d+ s for script. Attempt 1.* Last error: HTTP 503: Busy", told)
