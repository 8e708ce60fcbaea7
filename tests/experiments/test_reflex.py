import threading
from pathlib import Path

import pytest

from greenwhite import read_log
from greenwhite.events import EventLog
from invented import LABELS, by_turn, episode, freeze, reply, submit
from reviews import (
    PASSAGES,
    asked,
    build_small_corpus,
    by_answer,
    cast,
    prompt_of,
    review,
    role_of,
    scores,
    seat_of,
)
from scripted_server import Response, ScriptedServer, completion, error

LOG = Path("outputs/experiments/t/logs/hadm_1.jsonl")
SEARCH = reply("search", query="creatinine rise")
SECOND_TRY = cast(
    by_turn(reply("ask_history"), SEARCH, submit("Gout"), reply("get_omr"), submit("AKI")),
    by_answer(Gout=2, AKI=5),
)


@pytest.fixture
def reflex(run):
    """One episode with a small corpus, giving the summary's row."""
    build_small_corpus()

    def call(server, *flags, code=0):
        return run(server, "--reflex", "--limit", 1, *flags, code=code).json["episodes"][0]

    return call


def basis():
    return next((e.basis, e.round) for e in read_log(LOG) if e.event == "conclusion")


def test_a_rejection_brings_a_reflection_and_more_evidence_but_costs_no_turn(reflex):
    with ScriptedServer(SECOND_TRY) as server:
        row = reflex(server)
    assert (row["diagnoses"], row["scores"]["top1"], basis()) == (["AKI"], 1, ("accepted", 2))
    assert row["tools"] == ["ask_history", "get_omr", "submit_diagnosis"]
    assert (row["turns"], row["cost"]) == (3, 2)
    assert row["calls"] == len(server.requests) == 5 + 10 + 1
    spent = [e.completion.prompt_tokens for e in read_log(LOG) if e.event == "model_call"]
    assert row["prompt_tokens"] == sum(spent)
    assert [(r["mean"], r["reflected"], r["hit_sources"]) for r in row["rounds"]] == [
        (2, True, [{"book": 1}]),
        (5, False, []),
    ]
    messages = asked(server, "agent")[-1]["messages"]
    assert [m["role"] for m in messages] == ["user", "assistant"] * 4 + ["user"]
    assert PASSAGES["kidney"] in messages[4]["content"]
    assert "Lesson 1" in messages[6]["content"]


@pytest.mark.gate
def test_the_panel_and_the_reflection_see_only_what_white_saw(reflex):
    with ScriptedServer(SECOND_TRY) as server:
        reflex(server)
    first, last = (prompt_of(asked(server, "evaluator")[place]) for place in (0, -1))
    assert "Three days of vomiting" in first
    assert PASSAGES["kidney"] in first
    assert "Weight" not in first
    assert "Weight" in last
    everything = str(server.requests)
    for hidden in ("Dry mucous", "Creatinine fell", "Kidneys of normal", "N179", "I10"):
        assert hidden not in everything
    assert not any(title in everything for title in LABELS.values())


@pytest.mark.parametrize(
    ("finals", "flags", "accepted"),
    [
        ((4, 4, 4, 4, 4), (), True),
        ((5, 5, 4, 3, 3), (), True),
        ((4, 4, 4, 4, 3), (), False),
        ((2, 5, 5, 5, 5), (), False),
        ((5, 5, 2, 5, 5), (), False),
        ((4, 4, 4, 4, 3), ("--min-mean", 3.8), True),
        ((2, 5, 5), ("--min-score", 2, "--evaluators", 3), True),
    ],
)
def test_both_the_mean_and_the_lowest_final_score_must_pass(reflex, finals, flags, accepted):
    with ScriptedServer(cast(by_turn(submit("AKI")), scores(*finals))) as server:
        [only] = reflex(server, "--rounds", 1, *flags)["rounds"]
    assert (only["accepted"], only["minimum"]) == (accepted, min(finals))
    assert len(server.requests) == 1 + len(finals)


def test_evaluators_run_at_once_and_alone_are_sampled_hot(reflex):
    together = threading.Barrier(5)

    def panel(request):
        together.wait(timeout=30)
        return review(5)

    with ScriptedServer(cast(by_turn(submit("AKI")), panel)) as server:
        reflex(server, "--concurrency", 1)
    assert [request["temperature"] for request in server.requests] == [0, 1, 1, 1, 1, 1]


def test_an_evaluator_that_fails_is_left_out_and_the_user_is_told(run):
    def panel(request):
        filtered = Response(body=completion(None, "content_filter"))
        return {1: review(9), 2: filtered}.get(seat_of(request), review(4))

    with ScriptedServer(cast(by_turn(submit("AKI")), panel)) as server:
        outcome = run(server, "--reflex", "--limit", 1)
    [only] = outcome.json["episodes"][0]["rounds"]
    assert (only["dropped_evaluators"], only["mean"], only["accepted"]) == (2, 4, True)
    assert "2 evaluators gave no usable review" in outcome.err


@pytest.mark.parametrize("failing", ["evaluator", "reflector", "agent"])
def test_a_later_failure_does_not_lose_a_list_even_across_a_resume(reflex, failing):
    working = cast(by_turn(submit("AKI")), scores(4, 4, 4, 4, 3))

    def script(request):
        if role_of(request) == failing and len(server.requests) > 1:
            return error(400, "Too long", code="context_length_exceeded")
        return working(request)

    with ScriptedServer(script) as server:
        assert reflex(server)["diagnoses"] == ["AKI"]
        requests = len(server.requests)
        LOG.write_bytes(b"".join(LOG.read_bytes().splitlines(keepends=True)[:-2]))
        assert reflex(server)["diagnoses"] == ["AKI"]
    assert len(server.requests) == requests
    assert "too long" in next(e.failure for e in read_log(LOG) if e.event == "conclusion")


def test_a_reflection_may_be_plain_prose(reflex):
    def script(request):
        return "Ask for more." if role_of(request) == "reflector" else SECOND_TRY(request)

    with ScriptedServer(script) as server:
        assert reflex(server)["repairs"] == 0
    assert "Ask for more." in server.requests[-7]["messages"][-1]["content"]


def test_with_memory_the_panel_is_told_that_recalled_cases_are_other_patients(reflex):
    with ScriptedServer(SECOND_TRY) as server:
        reflex(server, "--memory")
    assert all("not this patient" in prompt_of(request) for request in server.requests)


def test_when_rounds_end_the_best_rated_list_is_submitted(reflex):
    lists = by_turn(submit("Gout"), submit("AKI"), submit("Asthma"))
    with ScriptedServer(cast(lists, by_answer(Gout=1, AKI=3, Asthma=2))) as server:
        row = reflex(server, "--rounds", 3)
    assert (row["diagnoses"], row["turns"], basis()) == (["AKI"], 1, ("best_rated", 2))
    assert len(asked(server, "reflector")) == 2
    assert "1. Lesson 1" in prompt_of(asked(server, "reflector")[1])


@pytest.mark.parametrize(
    ("last", "expected"),
    [(submit("Asthma"), "Gout"), (submit("AKI"), "AKI"), (reply("get_omr", ["Asthma"]), "Gout")],
)
def test_when_greens_budget_ends_no_further_round_begins(reflex, last, expected):
    agent = by_turn(submit("Gout"), reply("ask_history"), reply("get_omr"), last)
    with ScriptedServer(cast(agent, by_answer(Gout=2, AKI=3, Asthma=1))) as server:
        row = reflex(server, "--max-turns", 2)
    assert (row["status"], row["diagnoses"]) == ("submitted", [expected])
    assert (row["turns"], row["cost"], row["grace_used"]) == (3, 1, True)
    assert len(asked(server, "reflector")) == 1


def test_endless_searching_ends_with_whites_own_differential(reflex):
    with ScriptedServer(cast(by_turn(reply("search", ["AKI"], query="creatinine")))) as server:
        row = reflex(server, "--rounds", 2, "--steps", 3)
    assert (row["diagnoses"], row["turns"], basis()) == (["AKI"], 1, ("differential", None))
    assert [(r["steps"], r["reviewed"]) for r in row["rounds"]] == [(3, False), (3, False)]
    assert str(server.requests[-1]).count(PASSAGES["kidney"]) == 1


@pytest.mark.parametrize(
    ("move", "status"), [(SEARCH, "no_answer"), (reply("get_omr"), "budget_exhausted")]
)
def test_nothing_stands_in_for_a_white_that_names_no_diagnosis(reflex, move, status):
    with ScriptedServer(cast(by_turn(move))) as server:
        row = reflex(server, "--rounds", 1, "--max-turns", 3)
    assert (row["status"], row["scores"], row["finished"]) == (status, None, True)


def test_a_log_cut_at_any_line_resumes_without_asking_for_a_logged_reply(reflex):
    with ScriptedServer(SECOND_TRY) as server:
        whole = reflex(server, "--evaluators", 2)
        lines = LOG.read_bytes().splitlines(keepends=True)
        for kept in range(1, len(lines)):
            LOG.write_bytes(b"".join(lines[:kept]))
            logged, before = LOG.read_bytes().count(b'"event":"model_call"'), len(server.requests)
            row = reflex(server, "--evaluators", 2)
            assert (row["diagnoses"], row["rounds"]) == (whole["diagnoses"], whole["rounds"])
            assert len(server.requests) - before == whole["calls"] - logged
            assert len(EventLog(LOG).events) == len(lines)


def test_an_outage_in_one_seat_keeps_the_other_seats_replies(reflex):
    def panel(request):
        return error(500, "Down") if seat_of(request) == 2 else Response(body=review(5), delay=0.1)

    with ScriptedServer(cast(by_turn(submit("AKI")), panel)) as server:
        assert reflex(server, code=1)["status"] == "provider_error"
    with ScriptedServer(cast(by_turn(submit("AKI")))) as server:
        assert reflex(server)["status"] == "submitted"
    assert [seat_of(request) for request in server.requests] == [2]


def test_a_tag_is_bound_to_its_loop_settings_and_its_corpus(reflex, run):
    with ScriptedServer(SECOND_TRY) as server:
        reflex(server)
        assert "reflex.rounds was 5, now 2" in run(server, "--reflex", "--rounds", 2, code=1).err
        build_small_corpus({"other": "Another book altogether."})
        assert "reflex.corpus" in run(server, "--reflex", code=1).err


def test_without_a_corpus_white_is_offered_no_search_and_the_user_is_told(run):
    freeze([episode()])
    with ScriptedServer(cast(by_turn(submit("AKI")))) as server:
        outcome = run(server, "--reflex")
        assert "--reflex" in run(server, "--rounds", 2, tag="u", code=1).err
        assert "--baseline" in run(server, "--reflex", "--baseline", tag="u", code=1).err
        assert "nowhere" in run(server, "--reflex", "--corpus", "nowhere", tag="u", code=1).err
    assert "no corpus" in outcome.err
    assert outcome.json["config"]["reflex"]["corpus"] is None
    assert "- search" not in prompt_of(server.requests[0])
