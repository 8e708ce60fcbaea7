import json
import re
import socket

import httpx2
import pytest
from a2a.helpers import get_message_text, new_data_part, new_text_part
from a2a.types import TaskState

from doors import a2a_agent, as_message, assess, freeze_cases, green_agent, policy, results_in
from invented import greenwhite


async def as_data(updater, results):
    await updater.add_artifact([new_data_part({"action": policy(results)})])
    await updater.complete(updater.new_agent_message([new_text_part("Done.")]))


async def in_one_task(updater, results):
    await updater.add_artifact([new_text_part(json.dumps({"action": policy(results)}))])
    await updater.requires_input()


async def failing_on_coughs(updater, results):
    if "Cough" in "".join(results):
        raise RuntimeError("my own fault")
    await as_message(updater, results)


@pytest.mark.parametrize("protocol", ["0.3", "1.0"])
@pytest.mark.parametrize("answer", [as_message, as_data, in_one_task])
def test_an_agent_may_answer_in_any_of_the_protocols_ways(run, answer, protocol):
    with a2a_agent(answer, protocol) as agent:
        summary = run("--agent", agent.url).json
    assert {(row["status"], row["turns"], row["repairs"]) for row in summary["episodes"]} == {
        ("submitted", 4, 0)
    }
    assert summary["config"]["agent"] == "Scripted doctor"
    assert [len(messages) for messages in agent.contexts.values()] == [4] * 4
    assert not re.search("tool_error|N179|Hyperkalemia", str(agent.contexts))


def test_a_failure_leaves_the_run_incomplete_until_the_agent_is_back_on_any_port(run):
    with a2a_agent(failing_on_coughs) as agent:
        rows = run("--agent", agent.url, code=1).json["episodes"]
    assert [row["status"] for row in rows] == ["submitted", "agent_error", "submitted", "submitted"]
    with a2a_agent() as agent:
        assert run("--agent", agent.url).json["episodes"][1]["turns"] == 4
    assert len(agent.contexts) == 1


def test_a_rejected_task_is_a_miss(run):
    with a2a_agent(lambda updater, results: updater.reject()) as agent:
        assert run("--agent", agent.url).json["metrics"]["statuses"] == {"refusal": 4}


@pytest.mark.gate
def test_a_card_cannot_send_charts_to_another_server(run):
    with a2a_agent() as other, a2a_agent(card_url=other.url) as named:
        run("--agent", named.url)
    assert (len(named.contexts), len(other.contexts)) == (4, 0)


@pytest.mark.gate
def test_restricted_charts_stay_on_this_machine_unless_allowed(run, monkeypatch):
    freeze_cases(synthetic=False)
    assert "--allow-remote" in greenwhite("a2a", "--episodes", "episodes.jsonl", code=1).err
    with a2a_agent() as agent:
        assert "restricted charts" in run("--agent", agent.url, tag="local").err
        agent.contexts.clear()
        monkeypatch.setattr("greenwhite.experiments.plan.is_loopback", lambda url: False)
        assert "--allow-remote" in run("--agent", agent.url, code=1).err
        assert not agent.contexts
        run("--agent", agent.url, "--allow-remote")


def test_an_address_with_no_agent_is_named_without_its_secrets(run):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{silent.getsockname()[1]}"
        said = run("--agent", f"http://me:hunter2@{place}/?key=hunter2", code=1).err
    assert f"No A2A agent answers at http://{place}" in said and "hunter2" not in said


@pytest.fixture(scope="module")
def green(tmp_path_factory):
    folder = tmp_path_factory.mktemp("green")
    freeze_cases(folder / "episodes.jsonl")
    with green_agent("a2a", "--port", "0", "--episodes", "episodes.jsonl", cwd=folder) as url:
        assert url.startswith("http://127.0.0.1:")
        yield url


def ending(events):
    status = events[-1].status_update.status
    return status.state, get_message_text(status.message)


def asking(agent, **config):
    return {"participants": {"doctor": agent.url}, "config": config}


@pytest.mark.gate
def test_results_hold_only_aggregates_and_shards_add_up(green):
    with a2a_agent() as agent:
        events = assess(green, asking(agent))
        shards = [assess(green, asking(agent, shard_index=n, num_shards=5)) for n in range(5)]
    assert ending(events)[0] == TaskState.TASK_STATE_COMPLETED
    assert events[1].status_update.status.state == TaskState.TASK_STATE_WORKING
    assert not re.search("(?i)kidney|N17|pneumonia|vomiting|hadm", str(events))
    whole, parts = results_in(events), [results_in(shard) for shard in shards]
    assert [part["episodes"] for part in parts] == [1, 1, 1, 1, 0]
    for name in ("principal_top1", "f1"):
        total, count = (sum(part[key][name] for part in parts) for key in ("totals", "counts"))
        assert total / count == pytest.approx(whole[name], abs=1e-5)


def test_it_speaks_the_version_that_agentbeats_does(green):
    with a2a_agent(protocol="0.3") as agent, httpx2.Client(trust_env=False, timeout=120) as http:
        card = http.get(f"{green}.well-known/agent-card.json").json()
        text = {"kind": "text", "text": json.dumps(asking(agent, num_instances=2))}
        message = {"kind": "message", "messageId": "1", "role": "user", "parts": [text]}
        call = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
        task = http.post(card["url"], json=call).json()["result"]
        from_a_page = http.post(green, json=call, headers={"origin": "null"}).json()["result"]
    assert (task["status"]["state"], from_a_page["status"]["state"]) == ("completed", "rejected")
    assert task["artifacts"][0]["parts"][0]["data"]["episodes"] == 2


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("Hello", "A request looks like"),
        ({"participants": {}}, "participants"),
        ({"participants": {"doctor": "doors:as_function"}}, "must be an address"),
        ({"participants": {"doctor": "URL"}, "config": {"episodes": "x"}}, "unknown key"),
        ({"participants": {"doctor": "URL"}, "config": {"shard_index": 1}}, "shard_index"),
    ],
)
def test_a_bad_request_is_rejected(green, request_, cause):
    state, said = ending(assess(green, json.dumps(request_).replace("URL", green)))
    assert state == TaskState.TASK_STATE_REJECTED
    assert cause in said


def test_an_agent_cannot_complete_by_failing_on_the_hard_cases(green):
    with a2a_agent(failing_on_coughs) as agent:
        events = assess(green, asking(agent))
    assert ending(events)[0] == TaskState.TASK_STATE_FAILED
    assert results_in(events)["statuses"] == {"submitted": 3, "agent_error": 1}
