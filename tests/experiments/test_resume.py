import errno
import json
import signal
import threading
from pathlib import Path

import pytest

from greenwhite.events import EventLog
from invented import by_turn, episode, freeze, reply, start_greenwhite, submit, turn_of
from scripted_server import Response, ScriptedServer, error, in_order

WORK_UP = by_turn(reply("ask_history"), reply("get_omr"), submit("AKI"))
LOG = Path("outputs/experiments/t/logs/hadm_1.jsonl")


def outcomes(summary):
    return [(r["hadm_id"], r["status"], r["tools"], r["calls"]) for r in summary["episodes"]]


WHOLE = [(n, "submitted", ["ask_history", "get_omr", "submit_diagnosis"], 3) for n in (1, 2, 3)]


def test_a_finished_run_asks_nothing_again_and_a_larger_limit_extends_it(run):
    with ScriptedServer(WORK_UP) as server:
        run(server, "--limit", 2)
        run(server, "--limit", 2)
        assert len(server.requests) == 6
        assert outcomes(run(server, "--limit", 3).json) == WHOLE
    assert len(server.requests) == 9


def test_a_log_cut_anywhere_resumes_without_asking_for_a_logged_reply(run):
    with ScriptedServer(WORK_UP) as server:
        run(server, "--limit", 1)
        whole = LOG.read_bytes()
        ends = [place for place, byte in enumerate(whole) if byte == ord("\n")]
        for size in [0, *(end + shift for end in ends for shift in (-9, 0, 1))]:
            LOG.write_bytes(whole[:size])
            logged = sum(size >= end for end in ends[1:-1:2])
            before = len(server.requests)
            assert outcomes(run(server, "--limit", 1).json) == WHOLE[:1]
            assert len(server.requests) - before == 3 - logged
            assert len(EventLog(LOG).events) == len(ends)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill -9", "Ctrl-C"])
def test_a_stopped_run_resumes_mid_episode_and_holds_its_tag_until_then(run, stop):
    waiting = threading.Semaphore(0)

    def stall_on_the_last_turn(request):
        if turn_of(request) < 2:
            return WORK_UP(request)
        waiting.release()
        return Response(delay=120)

    with ScriptedServer(stall_on_the_last_turn) as server:
        flags = ("--episodes", "episodes.jsonl", "--model", "scripted", "--base-url", server.url)
        with start_greenwhite("run", "--tag", "t", *flags) as process:
            try:
                assert all(waiting.acquire(timeout=60) for _ in range(3))
                assert "already running" in run(server, code=1).err
            finally:
                process.send_signal(stop)
            assert "Traceback" not in process.communicate(timeout=60)[1]
    with ScriptedServer(WORK_UP) as server:
        assert outcomes(run(server).json) == WHOLE
    assert [turn_of(request) for request in server.requests] == [2, 2, 2]


def test_an_exhausted_quota_stops_at_once_and_resumes(run):
    broke = error(429, "No credit", code="insufficient_quota")
    with ScriptedServer(in_order(reply("ask_history"), broke)) as server:
        assert "resumes" in run(server, "--concurrency", 1, code=1).err
    assert len(server.requests) == 2
    with ScriptedServer(WORK_UP) as server:
        assert outcomes(run(server).json) == WHOLE
    assert len(server.requests) == 8


def test_a_providers_failure_is_no_miss_but_leaves_the_run_incomplete(run):
    with ScriptedServer(in_order(submit("AKI"), error(500, "Down"))) as server:
        outcome = run(server, "--concurrency", 1, code=1)
    metrics = outcome.json["metrics"]
    assert metrics["statuses"] == {"submitted": 1, "provider_error": 2}
    assert (metrics["complete"], metrics["episodes"], metrics["top1"]) == (False, 1, 1)
    assert "incomplete" in outcome.err
    with ScriptedServer(WORK_UP) as server:
        assert run(server).json["metrics"]["statuses"] == {"submitted": 3}


def test_a_long_outage_ends_the_run_instead_of_failing_every_episode(run):
    freeze(episode(hadm_id) for hadm_id in range(1, 31))
    with ScriptedServer(in_order(error(503, "Down"))) as server:
        metrics = run(server, "--concurrency", 1, code=1).json["metrics"]
    assert metrics["statuses"] == {"provider_error": 20, "not_run": 10}


def test_a_full_disk_gets_a_plain_message_and_resumes(run, monkeypatch):
    append = EventLog.append

    def fill_up(log, event):
        if len(log.events) == 4:
            with log.path.open("ab") as stream:
                stream.write(b'{"format_version":1,"eve')
            raise OSError(errno.ENOSPC, "No space left on device")
        append(log, event)

    with ScriptedServer(WORK_UP) as server:
        with monkeypatch.context() as patch:
            patch.setattr(EventLog, "append", fill_up)
            assert "No space left" in run(server, "--concurrency", 1, code=1).err
        assert outcomes(run(server).json) == WHOLE
    assert len(server.requests) == 9


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--model", "other"), "model was scripted, now other"),
        (("--max-turns", 5), "max_turns was 20, now 5"),
        (("--baseline",), "baseline was False"),
        (("--sample", "random"), "sample was evidence"),
        (("--hadm-ids", "ids.txt"), "other admissions"),
        (("--episodes", "changed.jsonl"), "admission 2 differs"),
    ],
)
def test_a_tag_is_refused_under_another_configuration(run, flags, reason):
    Path("ids.txt").write_text("2\n1\n")
    freeze([episode(1), episode(2, ("J189",))], "changed.jsonl")
    with ScriptedServer(WORK_UP) as server:
        run(server)
        assert reason in run(server, *flags, code=1).err
        assert outcomes(run(server).json) == WHOLE
    assert len(server.requests) == 9


def test_a_first_attempt_that_got_no_reply_does_not_bind_the_tag(run):
    with ScriptedServer(in_order(error(404, "No such model", code="model_not_found"))) as server:
        run(server, "--max-turns", 9, model="misspelt", code=1)
    with ScriptedServer(WORK_UP) as server:
        assert outcomes(run(server).json) == WHOLE


def test_a_damaged_log_is_named_and_left_as_it_is(run):
    with ScriptedServer(WORK_UP) as server:
        run(server)
        damaged = LOG.read_bytes().replace(b'"step"', b'"st', 1)
        LOG.write_bytes(damaged)
        assert "hadm_1.jsonl, line 3" in run(server, code=1).err
    assert LOG.read_bytes() == damaged


@pytest.mark.parametrize(
    "saved",
    [
        lambda lines: "".join(json.dumps(json.loads(line)) + "\n" for line in lines),
        lambda lines: "".join(json.dumps(json.loads(x), sort_keys=True) + "\r\n" for x in lines),
        lambda lines: "\ufeff" + "\n".join(lines),
    ],
    ids=["spaces", "sorted, CRLF", "BOM"],
)
def test_logs_that_were_saved_again_are_kept_and_still_bind_the_tag(run, saved):
    with ScriptedServer(WORK_UP) as server:
        run(server)
        for log in LOG.parent.iterdir():
            log.write_text(saved(log.read_text().splitlines()), newline="")
        assert "model was" in run(server, model="other", code=1).err
        assert outcomes(run(server).json) == WHOLE
    assert len(server.requests) == 9


def test_a_log_that_cannot_be_read_is_never_deleted(run):
    with ScriptedServer(WORK_UP) as server:
        run(server, "--limit", 1)
        LOG.write_text(LOG.read_text(), encoding="utf-16")
        before = LOG.read_bytes()
        assert "hadm_1.jsonl" in run(server, "--limit", 1, code=1).err
    assert LOG.read_bytes() == before


def test_a_smaller_selection_leaves_the_tags_stored_figures_whole(run):
    with ScriptedServer(WORK_UP) as server:
        run(server)
        outcome = run(server, "--limit", 1)
    assert outcomes(outcome.json) == WHOLE[:1] and "has all 3" in outcome.err
    for path in Path("outputs/experiments").glob("t_*.json"):
        stored = json.loads(path.read_text())
        assert outcomes(stored) == WHOLE and stored["metrics"]["complete"]


def test_an_exhausted_quota_keeps_the_replies_that_were_on_their_way(run):
    slow = Response(body=submit("AKI"), delay=0.5)
    with ScriptedServer(
        in_order(slow, slow, error(429, "No", code="insufficient_quota"))
    ) as server:
        run(server, code=1)
    with ScriptedServer(in_order(submit("AKI"))) as server:
        run(server)
    assert len(server.requests) == 1
