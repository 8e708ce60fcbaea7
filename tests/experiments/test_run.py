import json
from pathlib import Path

import pytest

from greenwhite import read_log
from invented import by_turn, episode, freeze, greenwhite, reply, submit
from scripted_server import Response, ScriptedServer, completion, error, in_order

WORK_UP = by_turn(
    reply("ask_history"),
    reply("get_radiology", ["Gout", "AKI"]),
    submit("Acute kidney injury (N17.9)", "Gout"),
)


def kinds(hadm_id=1):
    return [event.event for event in read_log(f"outputs/experiments/t/logs/hadm_{hadm_id}.jsonl")]


def test_a_run_writes_logs_and_a_summary_in_selection_order(run):
    freeze(episode(hadm_id) for hadm_id in (3, 1, 2))
    with ScriptedServer(WORK_UP) as server:
        run(server)
    [path] = Path("outputs/experiments").glob("t_*.json")
    summary = json.loads(path.read_text())
    assert [row["hadm_id"] for row in summary["episodes"]] == [3, 1, 2]
    row = summary["episodes"][0]
    assert (row["status"], row["turns"], row["cost"], row["grace_used"]) == (
        "submitted",
        3,
        3,
        False,
    )
    assert row["tools"] == ["ask_history", "get_radiology", "submit_diagnosis"]
    assert (row["scores"]["f1"], row["judge"], summary["metrics"]["top1"]) == (0.5, None, 1)
    assert summary["config"]["synthetic"] is True
    assert all(summary["config"][f"{x}_hash"] for x in ("episodes", "prompts", "terminology"))
    assert kinds() == ["started", *["model_call", "step"] * 3, "finished"]


def test_accuracy_by_turn_and_cost_follows_whites_own_list(run):
    with ScriptedServer(WORK_UP) as server:
        metrics = run(server).json["metrics"]
    by_turns = [(p["turn"], p["top1"], p["top3"]) for p in metrics["by_turn"]]
    assert by_turns == [(1, 0, 0), (2, 0, 1), (3, 1, 1)]
    assert [(p["cost"], p["top3"]) for p in metrics["by_cost"]] == [(0, 0), (1, 1), (3, 1)]


def test_the_conversation_only_grows_and_alternates_through_repair_and_grace(run):
    script = in_order("I would ask about urine.", reply("get_omr"), reply("get_omr"), submit("AKI"))
    with ScriptedServer(script) as server:
        [row] = run(server, "--limit", 1, "--max-turns", 2).json["episodes"]
    assert (row["turns"], row["repairs"], row["calls"], row["grace_used"]) == (3, 1, 4, True)
    last = server.requests[-1]["messages"]
    assert [m["role"] for m in last] == ["user", "assistant"] * 3 + ["user"]
    assert all(r["messages"] == last[: len(r["messages"])] for r in server.requests)
    assert "final_answer_required" in last[-1]["content"]
    assert kinds()[:4] == ["started", "model_call", "repair", "model_call"]


def test_a_draft_inside_reasoning_is_neither_acted_on_nor_sent_back(run):
    thinking = f"<think>{submit('Gout')}</think>```json\n{reply('get_omr')}\n```"
    with ScriptedServer(in_order(thinking, submit("AKI"))) as server:
        [row] = run(server, "--limit", 1).json["episodes"]
    assert row["tools"] == ["get_omr", "submit_diagnosis"]
    assert "Gout" not in json.dumps(server.requests[1])


@pytest.mark.parametrize(
    ("response", "status", "calls"),
    [
        ("No JSON here.", "unparseable_reply", 3),
        (Response(body=completion(submit("AKI"), "length")), "reply_cut_off", 1),
        (error(400, "Filtered", code="content_filter"), "content_filtered", 1),
        (reply("get_omr", ["AKI"]), "budget_exhausted", 3),
    ],
)
def test_a_models_own_failure_has_no_score_but_counts_as_a_miss(run, response, status, calls):
    with ScriptedServer(in_order(submit("AKI"), response)) as server:
        summary = run(server, "--limit", 2, "--concurrency", 1, "--max-turns", 2).json
    metrics = summary["metrics"]
    assert summary["episodes"][1]["scores"] is None
    assert (metrics["statuses"], metrics["complete"]) == ({"submitted": 1, status: 1}, True)
    assert (
        metrics["top1"] == metrics["by_turn"][-1]["top1"] == metrics["by_cost"][-1]["top1"] == 0.5
    )
    assert len(server.requests) == 1 + calls


def test_principal_figures_are_split_by_recognisability_and_count_the_undefined(run):
    freeze(
        [
            episode(1, principal_recognisable=True),
            episode(2, ("J189", "N179"), principal_recognisable=False),
            episode(3, ("R509", "N179")),
        ]
    )
    with ScriptedServer(by_turn(submit("AKI"))) as server:
        metrics = run(server).json["metrics"]
    split = metrics["by_principal_recognisable"]
    assert (metrics["top1"], metrics["principal_top1"], metrics["principal_undefined"]) == (
        1,
        0.5,
        1,
    )
    assert (
        split["recognisable"]["principal_top1"],
        split["not_recognisable"]["principal_top1"],
    ) == (1, 0)
    assert metrics["floors"]["top1"] == 1


def test_tokens_are_summed_and_priced(run):
    answer = Response(body=completion(submit("AKI"), usage=(1000, 100)))
    with ScriptedServer(by_turn(answer)) as server:
        metrics = run(server, model="priced").json["metrics"]
        assert run(server, tag="free").json["metrics"]["dollars"] is None
    assert (metrics["prompt_tokens"], metrics["completion_tokens"]) == (3000, 300)
    assert metrics["dollars"] == pytest.approx(0.009)


def test_the_baseline_is_one_prompt_holding_what_the_tools_return(run):
    with ScriptedServer(by_turn(submit("AKI"))) as server:
        [row] = run(server, "--baseline", "--limit", 1).json["episodes"]
    [[prompt]] = [request["messages"] for request in server.requests]
    chart = episode().chart
    for text in (*chart.sections.values(), chart.radiology[0].text, "Weight"):
        assert text in prompt["content"]
    assert "get_radiology" not in prompt["content"]
    assert (row["turns"], row["cost"], row["scores"]["top1"]) == (1, 0, 1)


def test_the_baseline_serves_no_tool(run):
    with ScriptedServer(in_order(reply("get_omr"), submit("AKI"))) as server:
        [row] = run(server, "--baseline", "--limit", 1).json["episodes"]
    assert (row["tools"], row["repairs"]) == (["submit_diagnosis"], 1)


def test_a_dry_run_calls_nothing_writes_nothing_and_needs_no_key(run):
    forecast = greenwhite(
        "run", "--episodes", "episodes.jsonl", "--max-turns", 3, "--dry-run", "--json"
    )
    assert (forecast.json["hadm_ids"], forecast.json["calls"]) == ([1, 2, 3], 12)
    assert forecast.json["prompt_tokens"] > 12 * 300
    assert not Path("outputs").exists()


@pytest.mark.parametrize("tag", ["../up", "/tmp/x", "a/b", "..", "", "a\\b", ".hidden"])
def test_a_tag_cannot_name_a_path(run, tag):
    with ScriptedServer(WORK_UP) as server:
        assert "cannot be a tag" in run(server, tag=tag, code=1).err
    assert not Path("outputs").exists()


def test_the_episode_command_shows_each_turn_and_keeps_text_as_text(run):
    script = by_turn(reply("ask_history", summary="[red]\x1b]0;title\x07"), submit("AKI"))
    with ScriptedServer(script) as server:
        flags = ("--episodes", "episodes.jsonl", "--base-url", server.url, "--episode-index")
        shown = greenwhite("episode", *flags, 1).out
        assert "from 0 to 2" in greenwhite("episode", *flags, 3, code=1).err
    for text in ("Admission 2", "Turn 1", "Three days of vomiting", "[red]", "N17.9", "top-1 1.00"):
        assert text in shown
    assert "\x1b" not in shown


def test_progress_names_no_score_that_the_cases_cannot_have(run, monkeypatch):
    monkeypatch.setattr("greenwhite.cli.terminal._SECONDS_BETWEEN_LINES", 0)
    with ScriptedServer(WORK_UP) as server:
        assert "principal top-1 100%, 0 failed" in run(server).err
        freeze([episode(codes=("R509", "N179"))])
        assert "left. 0 failed" in run(server, tag="no-principal").err
