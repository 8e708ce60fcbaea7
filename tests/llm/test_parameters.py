import asyncio
import json
import threading

import pytest

from greenwhite.llm import (
    ModelFailure,
    ProviderRefused,
    ProviderUnavailable,
    open_model,
    resolve_model,
)
from greenwhite.protocol import Reply
from greenwhite.white.prompting import reply_schema
from scripted_server import ScriptedServer, error, in_order

SCHEMA = {"type": "object", "properties": {"arguments": {"type": "object"}}}
HELLO = [{"role": "user", "content": "Hello"}]


def reasoning_model(request):
    if "max_tokens" in request:
        said = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
        return error(400, said, param="max_tokens")
    if "temperature" in request:
        said = (
            "'temperature' does not support 0 with this model. Only the default (1) is supported."
        )
        return error(400, said, param="temperature")
    return "ok"


def test_by_default_there_is_no_token_cap_and_the_schema_is_not_strict(ask, local):
    with ScriptedServer(in_order("ok")) as server:
        reply = ask(local(server.url), SCHEMA)
    [request] = server.requests
    assert set(request) == {"model", "messages", "temperature", "response_format"}
    expected = {"name": "reply", "schema": SCHEMA, "strict": False}
    assert request["response_format"]["json_schema"] == expected
    assert reply.sent == {
        "model": "gpt-4o",
        "temperature": 0,
        "response_format": {"type": "json_schema"},
    }


def test_rejected_parameters_are_renamed_or_dropped_and_remembered(converse, local):
    with ScriptedServer(reasoning_model) as server:
        settings = local(server.url, max_tokens=500, max_attempts=1, parameters={"seed": 7})
        first, second = converse(settings, HELLO, HELLO)
    assert (first.attempts, second.attempts) == (3, 1)
    assert first.sent == second.sent == {"model": "gpt-4o", "seed": 7, "max_completion_tokens": 500}
    assert first.dropped == second.dropped == ["temperature"]
    assert server.requests[-1] == second.sent | {"messages": HELLO}


def test_64_requests_rejected_together_all_settle_on_the_same_parameters(local):
    together = threading.Barrier(64, timeout=20)

    def script(request):
        together.wait()
        return reasoning_model(request)

    async def crowd(settings):
        async with open_model(settings, concurrency=64) as model:
            return await asyncio.gather(*(model.complete(HELLO) for _ in range(64)))

    with ScriptedServer(script) as server:
        replies = asyncio.run(crowd(local(server.url, max_tokens=5)))
    assert all(reply.sent == {"model": "gpt-4o", "max_completion_tokens": 5} for reply in replies)


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "This response_format type is unavailable now"),
        error(422, "Extra inputs are not permitted"),
        error(500, "Failed to parse grammar"),
    ],
)
@pytest.mark.parametrize("taken", [{"type": "json_object"}, None])
def test_a_rejected_response_format_steps_down_to_one_that_works(converse, local, refusal, taken):
    def script(request):
        return "ok" if request.get("response_format") in (taken, None) else refusal

    with ScriptedServer(script) as server:
        first, second = converse(local(server.url), HELLO, HELLO, schema=SCHEMA)
    assert first.sent.get("response_format") == second.sent.get("response_format") == taken
    assert (second.attempts, second.dropped) == (1, ["response_format"])


def test_a_request_that_fails_whatever_is_dropped_changes_nothing_for_the_next(converse, local):
    odd = [{"role": "user", "content": "odd"}]

    def script(request):
        return error(400, "Cannot read: temperature 39") if request["messages"] == odd else "ok"

    with ScriptedServer(script) as server:
        failed, later = converse(local(server.url), odd, HELLO, schema=SCHEMA)
    assert isinstance(failed, ProviderUnavailable)
    assert (later.sent["temperature"], later.sent["response_format"]["type"]) == (0, "json_schema")


def test_a_value_out_of_range_is_reported_rather_than_dropped(ask, local):
    too_large = error(400, "max_tokens is too large: 99999. This model supports at most 16384.")
    with (
        ScriptedServer(in_order(too_large, "ok")) as server,
        pytest.raises(ProviderRefused, match="max_tokens=99999"),
    ):
        ask(local(server.url, max_tokens=99999))


def test_the_config_can_switch_response_format_and_temperature_off(ask, local, configure):
    configure("openai: {response_format: none, temperature: null}")
    with ScriptedServer(in_order("ok")) as server:
        ask(local(server.url), SCHEMA)
    assert set(server.requests[0]) == {"model", "messages"}


@pytest.mark.parametrize("times", [1, 2, 3])
def test_an_unrelated_400_never_changes_the_format_of_later_calls(converse, local, times):
    with ScriptedServer(in_order(*[error(400, "Something went wrong")] * times, "ok")) as server:
        first, later = converse(local(server.url), HELLO, HELLO, schema=SCHEMA)
    assert first.dropped == ([] if times == 1 else ["response_format"])
    assert later.sent["response_format"] == {"type": "json_schema"}


@pytest.mark.parametrize("said", ["Invalid schema", "Cannot read temperature 39", "Had to stop"])
def test_what_the_server_has_accepted_outlives_an_error_that_mentions_it(converse, local, said):
    with ScriptedServer(in_order("ok", error(400, said), "ok")) as server:
        settings = local(server.url, parameters={"stop": "END"})
        first, _, later = converse(settings, HELLO, HELLO, HELLO, schema=SCHEMA)
    assert later.sent == first.sent


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "Not with this model", param="reasoning_effort", code="unsupported_value"),
        error(400, "reasoning_effort 'minimal' is not supported"),
        error(422, "reasoning_effort: Input should be 'low', 'medium' or 'high'"),
    ],
)
def test_a_refused_value_that_the_user_chose_stops_the_run(ask, local, refusal):
    with (
        ScriptedServer(in_order(refusal, "ok")) as server,
        pytest.raises(ProviderRefused, match="reasoning_effort=minimal"),
    ):
        ask(local(server.url, parameters={"reasoning_effort": "minimal"}))


@pytest.mark.parametrize("temperature", [0, 0.7])
def test_a_refused_temperature_stops_the_run_if_the_user_gave_it(ask, temperature):
    with ScriptedServer(reasoning_model) as server, pytest.raises(ProviderRefused, match="--temp"):
        ask(resolve_model(base_url=server.url, temperature=temperature))


def window_of_32768(prompt):
    def script(request):
        cap = request.get("max_tokens", 0)
        said = (
            f"This model's maximum context length is 32768 tokens. However, you requested {cap} "
            f"output tokens and your prompt contains {prompt} input tokens."
        )
        return "ok" if prompt + cap <= 32768 else error(400, said)

    return ScriptedServer(script)


@pytest.mark.parametrize("cap", [32000, 32768, 100_000])
def test_a_cap_that_fills_the_window_stops_the_run_and_names_the_flag(ask, local, cap):
    with window_of_32768(900) as server, pytest.raises(ProviderRefused, match="--max-tokens"):
        ask(local(server.url, max_tokens=cap))


def test_a_long_prompt_is_too_long_only_if_it_is_so_without_the_cap(ask, converse, local):
    with window_of_32768(30_000) as server:
        first, _ = converse(local(server.url, max_tokens=8000), HELLO, HELLO)
    assert (first.text, first.dropped) == ("ok", ["max_tokens"])
    assert ["max_tokens" in request for request in server.requests] == [True, False] * 2
    with window_of_32768(40_000) as server, pytest.raises(ModelFailure, match="too long"):
        ask(local(server.url, max_tokens=8000))


def test_a_server_that_takes_only_strict_schemas_gets_one_that_fits_any_action(converse, local):
    def anthropic(request):
        wanted = request.get("response_format", {}).get("json_schema", {})
        if not wanted.get("strict"):
            return error(400, "response_format.json_schema.strict: Input should be True")
        written = json.dumps(wanted["schema"])
        assert written.count('"type": "object"') == written.count('"additionalProperties": false')
        action = wanted["schema"]["properties"]["action"]["properties"]
        assert action["arguments"]["type"] == "string"
        return json.dumps({"action": {"tool": "get_labs", "arguments": '{"page": 2}'}})

    with ScriptedServer(anthropic) as server:
        _, second = converse(local(server.url), HELLO, HELLO, schema=reply_schema(None))
    assert (second.attempts, second.dropped) == (1, [])
    assert Reply.model_validate_json(second.text).action.arguments == {"page": 2}
