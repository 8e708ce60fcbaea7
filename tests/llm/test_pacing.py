import asyncio
import threading
import time

from greenwhite.llm import ProviderRefused, ProviderUnavailable, open_model
from scripted_server import Response, ScriptedServer, error, in_order


def together(settings, prompts, concurrency):
    async def crowd():
        async with asyncio.timeout(60), open_model(settings, concurrency) as model:
            calls = (model.complete([{"role": "user", "content": text}]) for text in prompts)
            return await asyncio.gather(*calls, return_exceptions=True)

    return asyncio.run(crowd())


def test_every_call_gets_through_a_steady_rate_limit(local):
    lock, free_at = threading.Lock(), 0.0

    def one_at_a_time(request):
        nonlocal free_at
        with lock:
            if (wait := free_at - time.monotonic()) > 0:
                return error(429, "Rate limit reached", {"retry-after-ms": str(wait * 1000)})
            free_at = time.monotonic() + 0.03
        return "ok"

    with ScriptedServer(one_at_a_time) as server:
        replies = together(local(server.url), ["Hello"] * 16, 16)
    assert [getattr(reply, "text", reply) for reply in replies] == ["ok"] * 16


def test_a_rate_limit_spends_no_attempt_while_another_call_is_being_answered(local):
    limited, answered = threading.Semaphore(0), threading.Event()

    def script(request):
        if request["messages"][0]["content"] == "slow":
            assert all(limited.acquire(timeout=20) for _ in range(5))
            answered.set()
        limited.release()
        return "ok" if answered.is_set() else error(429, "Rate limit reached")

    with ScriptedServer(script) as server:
        _, reply = together(local(server.url, max_attempts=2), ["slow", "limited"], 2)
    assert (reply.text, reply.attempts > 5) == ("ok", True)


def test_a_rate_limit_that_lets_nothing_through_is_an_outage(local):
    with ScriptedServer(in_order(error(429, "Rate limit reached"))) as server:
        replies = together(local(server.url), ["Hello"] * 8, 4)
    assert {type(reply) for reply in replies} == {ProviderUnavailable}


def test_a_refusal_ends_the_calls_that_wait_and_spares_the_one_in_flight(local):
    arrived = threading.Barrier(4, timeout=20)
    answers = {
        "backing off": error(503, "Busy", {"Retry-After": "500"}),
        "limited": error(429, "Rate limit reached", {"Retry-After": "500"}),
        "refused": Response(402, delay=0.1),
        "in flight": Response(body="ok", delay=0.2),
    }

    def script(request):
        arrived.wait()
        return answers[request["messages"][0]["content"]]

    with ScriptedServer(script) as server:
        replies = together(local(server.url), [*answers, "queued", "queued"], 4)
    assert replies.pop(3).text == "ok"
    assert all(isinstance(one, ProviderRefused) and "quota" in str(one) for one in replies)
    assert len(server.requests) == 4
