import json
import socket
import time
from contextlib import nullcontext
from email.utils import formatdate

import pytest

from greenwhite.llm import ModelFailure, ProviderRefused, ProviderUnavailable, RequestRejected
from greenwhite.llm.responses import Fault
from scripted_server import Response, ScriptedServer, completion, error, in_order


def broken_off(**problem):
    return Response(body={"choices": [completion("{}")["choices"][0] | {"error": problem}]})


def through_openrouter(raw):
    return error(400, "Provider returned error", metadata={"raw": raw})


PASSING = {
    "rate limit": error(429, "Too many tokens per minute", code="rate_limit_exceeded"),
    "server error": error(500, "The server had an error"),
    "overloaded": error(529, "Overloaded"),
    "cache full of other requests": error(500, "Context size has been exceeded."),
    "gateway page": Response(502, b"<html><h1>Bad Gateway</h1></html>"),
    "reset": Response(drop=True),
    "short body": Response(body=b"{", headers={"Content-Length": "9", "Connection": "close"}),
    "bad compression": Response(body=b"plain", headers={"Content-Encoding": "gzip"}),
    "no choices": Response(body={"choices": [], "prompt": [{"content_filter_results": {}}]}),
    "null message": Response(body={"choices": [{"message": None}]}),
    "error in a 200": Response(body={"error": {"message": "Upstream timed out"}}),
    "not JSON": Response(body=b"\xff\xfe"),
    "cut body": Response(body=b'{"choices": [{"message": {"content": "Troponin flagged as high'),
    "aborted": Response(body=completion('{"a', "abort")),
    "out of resources": Response(body=completion("{}", "insufficient_system_resource")),
    "unknown ending": Response(body=completion("{}", "network_error")),
    "error in the choice": broken_off(code=502, message="Provider disconnected"),
    "credit held by other requests": error(402, "Too much in flight", {"Retry-After": "0"}),
    "filter down": error(503, "The content filtering service is unavailable"),
    "odd Retry-After": error(503, "Busy", {"Retry-After": "soon"}),
}


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_a_passing_fault_is_retried(ask, local, fault):
    with ScriptedServer(in_order(fault, "ok")) as server:
        reply = ask(local(server.url))
    assert (reply.text, reply.attempts, len(server.requests)) == ("ok", 2, 2)


def test_a_slow_reply_is_given_up_and_retried(ask, local):
    with ScriptedServer(in_order(Response(body="late", delay=30), "ok")) as server:
        assert ask(local(server.url, timeout_seconds=0.4)).text == "ok"


@pytest.mark.parametrize("fault", [PASSING["server error"], PASSING["reset"]])
def test_retries_are_bounded_and_then_the_provider_is_unavailable(ask, local, fault):
    with ScriptedServer(in_order(fault)) as server, pytest.raises(ProviderUnavailable) as raised:
        ask(local(server.url, max_attempts=4))
    assert (raised.value.status, len(server.requests)) == ("provider_error", 4)


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, which are recorded instead of waited for."""
    seconds = []

    async def record(delay):
        seconds.append(delay)

    monkeypatch.setattr("greenwhite.llm.served.sleep", record)
    return seconds


def test_waits_double_with_jitter_up_to_a_minute(ask, local, waits):
    with ScriptedServer(in_order(*[PASSING["overloaded"]] * 8, "ok")) as server:
        ask(local(server.url, max_attempts=9, retry_seconds=1))
    shares = [wait / most for wait, most in zip(waits, [1, 2, 4, 8, 16, 32, 60, 60], strict=True)]
    assert all(0.5 <= share <= 1 for share in shares)
    assert len(set(shares)) == 8


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
def test_retry_after_is_honoured(ask, local, waits, form):
    headers = {
        "seconds": {"Retry-After": "100"},
        "milliseconds": {"retry-after-ms": "100000"},
        "date": {"Retry-After": formatdate(time.time() + 110, usegmt=True)},
    }[form]
    with ScriptedServer(in_order(error(429, "Slow down", headers), "ok")) as server:
        ask(local(server.url))
    assert 100 <= waits[0] < 140


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (error(401, "Incorrect API key provided"), "Set OPENAI_API_KEY"),
        (error(403, "Forbidden"), "Set OPENAI_API_KEY"),
        (Response(400, [{"error": {"message": "API key not valid."}}]), "Set OPENAI_API_KEY"),
        (error(404, "The model `x` does not exist."), "--model"),
        (error(400, "Invalid model name passed in model=x"), "--model"),
        (error(429, "You exceeded your current quota", code="insufficient_quota"), "quota"),
        (error(429, "You exceeded your current quota", type="insufficient_quota"), "quota"),
        (error(400, "Your credit balance is too low"), "quota"),
        (error(400, "You have reached your specified API usage limits."), "quota"),
        (through_openrouter('{"error": {"code": "insufficient_quota"}}'), "quota"),
        (
            error(400, "Model o3 is enabled only for api versions 2024-12-01-preview and later"),
            "AZURE_OPENAI_API_VERSION",
        ),
        (error(403, "This resource has been temporarily blocked: content policy"), "blocked the"),
        (error(429, "Your access was terminated for breaking our policies"), "blocked the"),
        (error(401, "Token flagged for renewal"), "Set OPENAI_API_KEY"),
        (error(402, "Payment required"), "quota"),
        (error(429, "Daily limit", {"Retry-After": "86400"}), "pause of 86400 s"),
    ],
)
def test_a_fault_that_would_hit_every_request_stops_the_run_at_once(ask, local, fault, advice):
    with ScriptedServer(in_order(fault)) as server, pytest.raises(ProviderRefused, match=advice):
        ask(local(server.url), schema={"type": "object"})
    assert len(server.requests) == 1


def test_nothing_listening_locally_stops_the_run_after_a_brief_retry(ask, local, waits):
    with socket.socket() as deaf, pytest.raises(ProviderRefused, match="Nothing is listening"):
        deaf.bind(("127.0.0.1", 0))
        ask(local(f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", max_attempts=8, retry_seconds=1))
    assert 1 <= sum(waits) <= 2


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        (error(400, "The response was filtered", code="content_filter"), "content_filtered"),
        (Response(body=completion(None, "content_filter")), "content_filtered"),
        (error(400, "Too long", code="context_length_exceeded"), "context_exceeded"),
        (error(400, "maximum context length is 8192; reduce max_tokens"), "context_exceeded"),
        (error(400, "prompt is too long: 210000 tokens > 200000 maximum"), "context_exceeded"),
        (
            error(400, "request (6031 tokens) exceeds the available context size"),
            "context_exceeded",
        ),
        (error(400, "Output blocked by content filtering policy"), "content_filtered"),
        (
            error(400, "Access to this content is limited", code="invalid_prompt"),
            "content_filtered",
        ),
        (Response(body=completion("{}", "SAFETY")), "content_filtered"),
        (broken_off(code=403, message="Your input was flagged for violence"), "content_filtered"),
        (Response(body=completion("{}", "model_context_window_exceeded")), "context_exceeded"),
        (through_openrouter('{"error": {"message": "prompt is too long"}}'), "context_exceeded"),
        (Response(413), "context_exceeded"),
        (Response(body=completion(None, refusal="I cannot help with that.")), "refusal"),
    ],
)
def test_an_episodes_own_failure_has_a_status_and_is_not_retried(ask, local, fault, status):
    with ScriptedServer(in_order(fault)) as server, pytest.raises(ModelFailure) as raised:
        ask(local(server.url, max_tokens=100), schema={"type": "object"})
    assert (raised.value.status, len(server.requests)) == (status, 1)


def test_an_unexplained_400_is_not_held_against_the_model_nor_quotes_the_chart(ask, local):
    echo = Response(422, {"detail": [{"msg": "Bad", "input": "temperature 39, context length"}]})
    with ScriptedServer(in_order(echo)) as server, pytest.raises(RequestRejected) as raised:
        ask(local(server.url))
    assert str(raised.value).endswith("(HTTP 422: Bad).")
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [429, 413])
def test_a_request_above_the_whole_rate_limit_is_neither_retried_nor_a_miss(ask, local, status):
    said = "Request too large for m on tokens per min (TPM): Limit 30000, Requested 41000."
    with (
        ScriptedServer(in_order(error(status, said), "ok")) as server,
        pytest.raises(RequestRejected, match="rate limit"),
    ):
        ask(local(server.url))


@pytest.mark.parametrize(
    ("greetings_answered", "status"), [(2, "reply_cut_off"), (1, None), (0, None)]
)
def test_a_reply_that_never_ends_is_a_miss_only_while_the_server_is_well(
    ask, local, monkeypatch, greetings_answered, status
):
    greetings = iter(range(greetings_answered))

    async def post(request):
        if "Cough" not in str(request["messages"]) and next(greetings, None) is not None:
            return json.dumps(completion("OK")).encode()
        raise Fault("timeout", "no reply")

    monkeypatch.setattr("greenwhite.llm.served.connect", lambda *_: nullcontext(post))
    with pytest.raises(ModelFailure if status else ProviderUnavailable) as raised:
        ask(local("http://127.0.0.1/v1"))
    assert raised.value.status == (status or "provider_error")
