import pytest

from greenwhite.llm import RequestRejected
from scripted_server import Response, ScriptedServer, completion, error, in_order

TEXTS = ["chart " * 600, "ok", "note " * 600, "ok", "scan " * 300]
MESSAGES = [{"role": ("user", "assistant")[i % 2], "content": t} for i, t in enumerate(TEXTS)]
TURNS = [MESSAGES[:end] for end in (1, 3, 5)]


def counting(count, **usage):
    """A server whose prompt tokens are `count` of each message's, at two tokens a word."""

    def script(request):
        sizes = [2 * len(message["content"].split()) for message in request["messages"]]
        return Response(body=completion("ok") | {"usage": {"prompt_tokens": count(sizes)} | usage})

    return ScriptedServer(script)


def dropping_oldest(window):
    def count(sizes):
        while len(sizes) > 1 and sum(sizes) > window:
            sizes = sizes[1:]
        return min(sum(sizes), window)

    return count


def outcome(reply):
    if isinstance(reply, RequestRejected):
        assert "OLLAMA_CONTEXT_LENGTH" in str(reply)
        return "cut"
    return "doubtful" if reply.prompt_truncated else "whole"


@pytest.mark.parametrize(
    ("provider", "window", "outcomes"),
    [
        ("openai", 4096, "whole whole whole"),
        ("openai", 2500, "whole whole cut"),
        ("openai", 2048, "whole cut cut"),
        ("openai", 512, "doubtful doubtful doubtful"),
        ("ollama", 4096, "whole whole whole"),
        ("ollama", 2048, "whole cut cut"),
        ("ollama", 512, "cut cut cut"),
    ],
)
def test_a_cut_prompt_is_rejected_from_the_turn_it_happens(
    converse, local, provider, window, outcomes
):
    with counting(dropping_oldest(window)) as server:
        replies = converse(local(server.url, provider=provider), *TURNS)
    assert [outcome(reply) for reply in replies] == outcomes.split()


def test_ollamas_cut_is_found_even_where_the_count_still_grows(converse, local):
    longer = [*MESSAGES[:2], {"role": "user", "content": "note " * 1600}]
    with counting(dropping_oldest(4096)) as server:
        replies = converse(local(server.url, provider="ollama"), MESSAGES[:1], longer)
    assert [outcome(reply) for reply in replies] == ["whole", "cut"]


def counted(tokens):
    return Response(body=completion("ok") | {"usage": {"prompt_tokens": tokens}})


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([error(503, "Busy"), counted(2048), counted(9)], "cut"),
        ([error(429, "Slow down"), counted(2048), counted(9)], "cut"),
        ([error(503, "Busy")], "doubtful"),
    ],
)
def test_a_fault_during_the_test_does_not_pass_a_prompt_as_whole(converse, local, after, expected):
    with ScriptedServer(in_order(counted(2048), *after)) as server:
        [reply] = converse(local(server.url, provider="ollama"), MESSAGES)
    assert outcome(reply) == expected


def leaving_out_what_is_cached():
    cache = []

    def count(sizes):
        same = 0
        while same < min(len(cache), len(sizes)) and cache[same] == sizes[same]:
            same += 1
        cache[:] = sizes
        return sum(sizes[same:])

    return count


@pytest.mark.parametrize("provider", ["openai", "ollama"])
@pytest.mark.parametrize(
    "counter",
    [leaving_out_what_is_cached, lambda: lambda _: 1500, lambda: lambda _: 7, lambda: len],
    ids=["cache", "constant", "small constant", "messages"],
)
def test_a_cache_or_careless_counting_rejects_nothing(converse, local, provider, counter):
    with counting(counter()) as server:
        replies = converse(local(server.url, provider=provider), *TURNS)
    assert "cut" not in map(outcome, replies)


def test_tokens_that_the_server_says_were_cached_raise_no_doubt(converse, local):
    with counting(lambda sizes: 50, prompt_tokens_details={"cached_tokens": 4000}) as server:
        replies = converse(local(server.url), *TURNS)
    assert ({outcome(reply) for reply in replies}, len(server.requests)) == ({"whole"}, 3)


def test_ollama_is_not_tested_again_at_a_length_that_it_has_read_whole(converse, local):
    with counting(sum) as server:
        converse(local(server.url, provider="ollama"), *[MESSAGES] * 5)
    assert len(server.requests) == 5 + 1
