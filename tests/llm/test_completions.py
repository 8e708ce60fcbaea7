import json

import pytest

from greenwhite.llm import Completion, UnreadableReply, last_object
from greenwhite.protocol import Reply
from greenwhite.white.prompting import reply_schema
from scripted_server import Response, ScriptedServer, completion, error, in_order


@pytest.fixture
def receive(ask, local):
    def read(body, schema=None):
        with ScriptedServer(in_order(Response(body=body))) as server:
            return ask(local(server.url), schema)

    return read


def test_a_reply_carries_its_counts_and_latency_and_survives_the_log(ask, local):
    answer = Response(body=completion("ok", usage=(40, 2)), delay=0.05)
    with ScriptedServer(in_order(answer)) as server:
        reply = ask(local(server.url))
    assert (reply.text, reply.prompt_tokens, reply.completion_tokens) == ("ok", 40, 2)
    assert reply.latency_seconds >= 0.05
    assert not reply.cut_off
    assert Completion.model_validate_json(reply.model_dump_json()) == reply


def test_a_server_that_ignores_the_schema_still_yields_the_answer(receive):
    reply = receive('{"a": "draft"}</think>Here:\n```json\n{"a": 1}\n```', {"type": "object"})
    assert last_object(reply.text, dict) == {"a": 1}


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
def test_reasoning_is_kept_and_stands_in_for_null_content(receive, field):
    both = receive(completion("answer", **{field: "thoughts"}))
    only = receive(completion(None, **{field: '{"a": 1}'}))
    assert (both.text, both.reasoning) == ("answer", "thoughts")
    assert only.text == only.reasoning == '{"a": 1}'


def test_reasoning_that_was_cut_off_is_returned_but_not_as_an_answer(receive):
    reply = receive(completion(None, "length", reasoning_content='Perhaps {"a": 1}, or'))
    assert (reply.cut_off, reply.text, reply.attempts) == (True, "", 1)


def test_content_in_parts_is_joined_without_the_thinking(receive):
    parts = [{"type": kind, "text": kind[:2]} for kind in ("thinking", "text", "text")]
    assert receive(completion(parts)).text == "tete"


def test_missing_usage_counts_as_zero_and_not_as_truncation(receive):
    reply = receive(completion("ok", None) | {"usage": None})
    assert (reply.prompt_tokens, reply.finish_reason, reply.prompt_truncated) == (0, "stop", False)


def test_surrogates_and_nuls_reach_neither_the_log_nor_the_next_request(converse, local):
    dirty = "a\ud83d b\0 😀"
    with ScriptedServer(in_order(Response(body=completion(dirty, reasoning=dirty)))) as server:
        [reply] = converse(local(server.url), [{"role": "user", "content": dirty}])
    logged = json.loads(reply.model_dump_json())
    sent = server.requests[0]["messages"][0]["content"]
    assert logged["text"] == logged["reasoning"] == sent == "a\ufffd b\ufffd 😀"


def test_a_strict_template_takes_a_conversation_with_an_empty_reply_in_it(converse, local):
    def strict_template(request):
        roles = [message["role"] for message in request["messages"] if message["content"].strip()]
        return (
            "ok" if roles == ["user", "assistant", "user"] else error(400, "Roles must alternate")
        )

    with ScriptedServer(strict_template) as server:
        [reply] = converse(local(server.url), turns("Hello", "", "Try again"), schema={})
    assert reply.text == "ok"


def turns(*texts):
    return [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(texts)]


DRAFT = '{"action": {"tool": "submit_diagnosis", "arguments": {"diagnoses": ["Gout"]}}} No, wait.'
LABS = {"tool": "get_labs", "arguments": {"page": 2}}


def calling(*calls, finish="tool_calls"):
    functions = [{"function": {"name": name, "arguments": given}} for name, given in calls]
    return completion(None, finish, tool_calls=functions, reasoning=DRAFT)


@pytest.mark.parametrize(
    "body",
    [
        calling(("get_labs", '{"page": 2}')),
        calling(("get_labs", {"page": 2}), finish="stop"),
        calling(("functions.get_labs<|channel|>commentary", '{"page": 2}')),
        calling(("assistant", json.dumps(LABS))),
        calling(("reply", json.dumps({"case_summary": "Cough", "action": LABS}))),
        completion(None, reasoning=DRAFT, function_call={"name": "get_labs"} | LABS),
    ],
)
def test_a_native_call_is_the_action_and_the_reasoning_is_not(receive, body):
    reply = receive(body, reply_schema(None))
    assert last_object(reply.text, Reply.model_validate).action.model_dump() == LABS
    assert reply.reasoning == DRAFT


@pytest.mark.parametrize(
    "body",
    [
        calling(),
        calling(("get_labs", '{"page": ')),
        calling(("reply", DRAFT[:-12])),
        calling(("get_labs", "[" * 5000)),
    ],
)
def test_a_broken_native_call_is_no_action(receive, body):
    with pytest.raises(UnreadableReply):
        last_object(receive(body, reply_schema(None)).text, Reply.model_validate)


def test_reasoning_that_was_never_closed_does_not_swallow_a_native_call(receive):
    body = calling(("get_labs", '{"page": 2}'))
    body["choices"][0]["message"] |= {"content": f"<think>{DRAFT}", "reasoning": None}
    reply = receive(body, reply_schema(None))
    assert (last_object(reply.text, dict), reply.reasoning) == ({"action": LABS}, f"<think>{DRAFT}")


def test_several_native_calls_all_reach_the_reader(receive):
    reply = receive(calling(("get_labs", ""), ("get_notes", None)), reply_schema(None))
    actions = [json.loads(line)["action"] for line in reply.text.splitlines()]
    assert actions == [{"tool": tool, "arguments": {}} for tool in ("get_labs", "get_notes")]


def test_where_no_action_is_asked_for_a_calls_arguments_are_the_reply(receive):
    reply = receive(calling(("json", '{"verdicts": []}')), {"properties": {"verdicts": {}}})
    assert last_object(reply.text, dict) == {"verdicts": []}


@pytest.mark.parametrize(
    "fault",
    [
        error(500, "error parsing tool call: raw='{schema: flagged for context length'"),
        error(400, "Tool choice is none, but model called a tool", code="tool_use_failed"),
        error(400, "Failed to generate JSON.", code="json_validate_failed"),
        Response(body=completion(None, "MALFORMED_FUNCTION_CALL")),
    ],
)
def test_a_server_that_cannot_parse_its_model_gives_an_empty_reply(converse, local, fault):
    with ScriptedServer(in_order(fault, "ok")) as server:
        first, second = converse(local(server.url), turns("a"), turns("b"), schema={})
    assert (first.text, first.attempts, bool(first.server_error)) == ("", 1, True)
    assert second.sent["response_format"] == {"type": "json_schema"}
