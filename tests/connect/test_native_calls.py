import json
from pathlib import Path

import pytest

from doors import calling
from greenwhite import read_log
from invented import greenwhite
from scripted_server import Response, completion, error, in_order

HISTORY, VITALS = {"tool": "ask_history"}, {"tool": "get_vitals"}
LABS = {"tool": "order_labs", "arguments": {"tests": ["BMP"]}}
SUBMIT = {"tool": "submit_diagnosis", "arguments": {"diagnoses": ["AKI"]}}
LOG = Path("outputs/experiments/t/logs/hadm_1.jsonl")


@pytest.fixture
def play(run, model):
    def call(*replies, flags=(), code=0):
        model.script = in_order(*replies)
        done = run(*model.flags, "--tools", "native", "--limit", 1, *flags, code=code)
        for request in model.requests:
            assert_calls_are_answered(request["messages"])
        return done.json["episodes"][0]

    return call


def assert_calls_are_answered(messages):
    """As the API demands: each call by one tool message, straight after it."""
    waiting = []
    for message in messages:
        if message["role"] == "tool":
            assert message["tool_call_id"] == waiting.pop(0)
            continue
        assert not waiting
        waiting = [call["id"] for call in message.get("tool_calls", [])]
        assert all(waiting) and len(set(waiting)) == len(waiting)
        for call in message.get("tool_calls", []):
            assert isinstance(json.loads(call["function"]["arguments"]), dict)
    assert not waiting


def raw(*calls, **message):
    return Response(body=completion(None, "stop", tool_calls=list(calls), **message))


def test_the_tools_go_as_functions_and_no_json_is_asked_for(play, model):
    play(calling(SUBMIT))
    [request] = model.requests
    schemas = {t["function"]["name"]: t["function"]["parameters"] for t in request["tools"]}
    required = {name: schema["required"] for name, schema in schemas.items() if schema["required"]}
    assert required == {
        "read_note_section": ["section"],
        "order_labs": ["tests"],
        "submit_diagnosis": ["diagnoses"],
    }
    assert [n for n, s in schemas.items() if "page" not in s["properties"]] == ["submit_diagnosis"]
    assert "response_format" not in request
    assert "JSON" not in request["messages"][0]["content"]


def test_several_calls_are_turns_in_order(play, model):
    row = play(calling(HISTORY, LABS, content="First these."), calling(VITALS, SUBMIT, HISTORY))
    assert row["tools"] == ["ask_history", "order_labs", "get_vitals", "submit_diagnosis"]
    results = [json.loads(message["content"]) for message in model.requests[-1]["messages"][2:]]
    assert [result["tool"] for result in results] == ["ask_history", "order_labs"]
    assert read_log(LOG)[2].reply.reasoning_summary == "First these."


def test_calls_past_the_budget_do_not_use_up_the_step_to_submit(play):
    row = play(calling(HISTORY, VITALS, LABS, LABS), calling(SUBMIT), flags=("--max-turns", 2))
    assert (row["status"], row["grace_used"], row["turns"]) == ("submitted", True, 3)


def test_asking_again_after_the_warning_exhausts_the_budget(play):
    assert play(calling(HISTORY, VITALS), flags=("--max-turns", 2))["status"] == "budget_exhausted"


@pytest.mark.parametrize("arguments", ['{"tests": ["BMP"', "[1]", '"BMP"', "[" * 5000])
def test_broken_arguments_are_repaired_and_none_of_their_reply_is_served(play, arguments):
    good = {"id": "a", "function": {"name": "ask_history", "arguments": "{}"}}
    bad = {"id": "b", "function": {"name": "order_labs", "arguments": arguments}}
    row = play(raw(good, bad), calling(SUBMIT))
    assert (row["tools"], row["repairs"]) == (["submit_diagnosis"], 1)


@pytest.mark.parametrize("id_", [{}, {"id": ""}, {"id": "same"}])
@pytest.mark.parametrize("arguments", ["", "null", {}, None, {"page": 1}])
def test_calls_as_servers_write_them_are_served(play, id_, arguments):
    calls = [
        id_ | {"function": {"name": name, "arguments": arguments}}
        for name in ("functions.ask_history", "get_vitals")
    ]
    row = play(raw(*calls), calling(SUBMIT))
    assert (row["tools"], row["repairs"]) == (["ask_history", "get_vitals", "submit_diagnosis"], 0)


def test_signatures_and_reasoning_go_back_to_the_server_that_sent_them(play, model):
    signed = {"id": "a", "function": {"name": "ask_history"}, "extra_content": {"signature": "s"}}
    play(raw(signed, reasoning_content="Hm."), calling(VITALS, reasoning="Hm."), calling(SUBMIT))
    _, first, _, second, _ = model.requests[-1]["messages"]
    assert first["tool_calls"][0]["extra_content"] == {"signature": "s"}
    assert (first["content"], first["reasoning_content"]) == (None, "Hm.")
    assert second.keys() == {"role", "content", "tool_calls"}


def test_prose_is_repaired_and_then_a_miss(play):
    assert play("It is AKI.")["status"] == "unparseable_reply"


def test_a_server_without_functions_is_never_asked_without_them(play, model):
    row = play(error(400, "This model does not support tools"), code=1)
    assert "--tools json" in row["detail"]
    assert all(request["tools"] for request in model.requests)


def test_a_baseline_is_offered_only_the_submission(play, model):
    assert play(calling(HISTORY), calling(SUBMIT), flags=["--baseline"])["turns"] == 1
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == ["submit_diagnosis"]


def test_a_run_resumes_between_the_calls_of_one_reply(play, model):
    whole = play(calling(HISTORY, LABS, VITALS), calling(SUBMIT))
    last = model.requests.pop()
    LOG.write_bytes(b"".join(LOG.read_bytes().splitlines(keepends=True)[:3]))
    assert play(calling(SUBMIT))["tools"] == whole["tools"]
    assert model.requests[1:] == [last]


def test_a_tag_keeps_its_tool_style(play, run, model):
    play(calling(SUBMIT))
    assert "tool_style was native, now json" in run(*model.flags, code=1).err


def test_its_conversation_is_exported_as_it_was_sent(play, model):
    replies = (calling(HISTORY), "Let me think.", calling(VITALS, LABS, LABS))
    play(*replies, calling(SUBMIT), flags=("--max-turns", 3))
    greenwhite("trajectories", "--tag", "t", "--output", "out.jsonl")
    exported, sent = json.loads(Path("out.jsonl").read_text()), model.requests[-1]
    assert exported["messages"][3].pop("weight") == 0
    assert (exported["messages"][:-1], exported["tools"]) == (sent["messages"], sent["tools"])
    assert exported["messages"][-1]["tool_calls"][0]["function"]["name"] == "submit_diagnosis"
