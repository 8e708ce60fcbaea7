import json
from pathlib import Path

import pytest

from greenwhite import read_log
from greenwhite.green.memory import RememberedCase
from invented import by_turn, episode, freeze, reply, submit, turn_of
from scripted_server import ScriptedServer, error

STORIES = {"N179": "oliguria creatinine", "J189": "sputum crackles", "K3580": "rebound tenderness"}


def case(hadm_id, story, code=None, **fields):
    chart = {"sections": {"chief_complaint": f"{STORIES[story]} #{hadm_id}"}}
    return episode(hadm_id, (code or story,), chart, **fields)


def summarise(request):
    if turn_of(request) == 0:
        return reply("ask_history", summary="")
    history = json.loads(request["messages"][2]["content"])["data"][0]["text"]
    return submit("Gout", summary=history)


@pytest.fixture
def recalled(run):
    Path("configs/memory.yaml").write_text("{wave_size: 3, cases_per_turn: 1}")

    def read(tag="t"):
        logs = sorted(Path(f"outputs/experiments/{tag}/logs").iterdir())
        return [[n for e in read_log(log) for n in getattr(e, "recalled", [])] for log in logs]

    return read


def test_similar_cases_come_from_earlier_waves_with_their_outcome(run, recalled):
    stories = ["N179", "N179", "J189", "J189", "K3580", "K3580"]
    freeze(case(n, story) for n, story in enumerate(stories, 1))
    with ScriptedServer(summarise) as server:
        run(server, "--memory", "--concurrency", 1)
        run(server, "--memory", "--limit", 2)
    assert recalled() == [[], [], [], [3], [], []]
    [shown] = json.loads(server.requests[7]["messages"][2]["content"])["similar_cases"]
    assert shown["true_diagnoses"] == ["Pneumonia, unspecified organism (J18.9)"]
    assert len(Path("outputs/experiments/t/memory.jsonl").read_text().splitlines()) == 6


@pytest.mark.gate
def test_recall_never_depends_on_the_hidden_labels_or_returns_the_same_patient(run, recalled):
    earlier = [case(1, "N179"), case(2, "J189"), case(3, "K3580")]
    freeze(
        [*earlier, case(4, "J189", "N179"), case(5, "J189", "K3580"), case(6, "J189", subject_id=2)]
    )
    with ScriptedServer(summarise) as server:
        run(server, "--memory")
    assert recalled()[3:] == [[2], [2], []]


def test_whites_own_differential_recalls_its_diagnosis_group(run, recalled):
    freeze([case(1, "J189"), case(2, "N179"), case(3, "J189"), case(4, "K3580")])

    def suspect_the_kidney(request):
        return summarise(request) if turn_of(request) else reply("ask_history", ["AKI"], summary="")

    with ScriptedServer(suspect_the_kidney) as server:
        run(server, "--memory")
    assert recalled()[3] == [2]


def test_recall_is_the_same_at_any_concurrency_and_after_a_failure(run, recalled):
    freeze(case(n, list(STORIES)[n % 2]) for n in range(1, 10))

    def fail_the_fifth(request):
        return error(500, "Down") if "#5" in json.dumps(request) else summarise(request)

    with ScriptedServer(summarise) as server:
        run(server, "--memory", "--concurrency", 1, tag="steady")
    with ScriptedServer(fail_the_fifth) as server:
        assert run(server, "--memory", code=1).json["metrics"]["statuses"]["not_run"] == 3
    with ScriptedServer(summarise) as server:
        run(server, "--memory")
    assert recalled() == recalled("steady")
    assert all(recalled()[3:])
    stores = (
        Path(f"outputs/experiments/{tag}/memory.jsonl").read_bytes() for tag in ("t", "steady")
    )
    assert len(set(stores)) == 1


def shown_in(request):
    results = (json.loads(message["content"]) for message in request["messages"][2::2])
    return [case for result in results for case in result.get("similar_cases", [])]


def test_a_runaway_reply_is_recalled_in_brief_and_an_episodes_recall_is_bounded(run):
    Path("configs/memory.yaml").write_text(
        "{wave_size: 10, cases_per_turn: 10, cases_per_episode: 10}"
    )
    freeze(case(n, "J189") for n in range(1, 12))
    runaway = submit("Gout " * 100, *["Kuru " * 30] * 9, summary="sputum crackles " * 3000)
    with ScriptedServer(by_turn(reply("ask_history"), runaway)) as server:
        run(server, "--memory")
    shown = shown_in(server.requests[-1])
    assert 1 < len(shown) < 10
    assert len(json.dumps(shown, ensure_ascii=False)) < 12_100
    assert len(shown[0]["your_summary"]) == 1000
    assert [len(name) for name in shown[0]["you_submitted"][:-1]] == [200, 149, 149]


def test_a_long_outcome_is_recalled_from_its_principal_diagnosis_on():
    outcome = [f"{n:03} " + "x" * 96 for n in range(39)]
    fields = {"hadm_id": 1, "subject_id": 1, "wave": 0, "case_summary": "", "submitted": []}
    shown = RememberedCase(**fields, outcome=outcome).for_white()
    assert shown["true_diagnoses"] == [*outcome[:14], "and 25 more"]


def test_a_resumed_episode_keeps_the_cases_that_its_log_says_were_shown(run, recalled):
    freeze(case(n, "J189") for n in range(1, 5))
    script = by_turn(reply("ask_history"), reply("get_omr"), submit("Gout", summary="sputum"))
    log = Path("outputs/experiments/t/logs/hadm_4.jsonl")
    with ScriptedServer(script) as server:
        run(server, "--memory")
        *kept, step = log.read_text().splitlines()[:3]
        step = json.loads(step)
        step["observation"]["similar_cases"][0]["your_summary"] = "sputum " * 5000
        stored = "\n".join([*kept, json.dumps(step), ""])
        log.write_text(stored)
        run(server, "--memory")
    assert len(server.requests) == 12 + 2
    assert shown_in(server.requests[-1]) == step["observation"]["similar_cases"]
    assert log.read_text().startswith(stored)


def test_a_request_that_is_always_rejected_does_not_hold_up_the_later_waves(run, recalled):
    freeze(case(n, "J189") for n in range(1, 7))

    def reject_the_second(request):
        return error(400, "No.") if "#2" in json.dumps(request) else summarise(request)

    with ScriptedServer(reject_the_second) as server:
        statuses = run(server, "--memory", code=1).json["metrics"]["statuses"]
    assert statuses == {"submitted": 5, "request_rejected": 1}
    with ScriptedServer(summarise) as server:
        assert run(server, "--memory").json["metrics"]["complete"]
    assert len(server.requests) == 1
