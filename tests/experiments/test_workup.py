import json
from pathlib import Path

import pytest

from greenwhite import Action, Green
from greenwhite.experiments.plan import ExperimentSpec, open_plan
from greenwhite.files.workspace import Workspace
from greenwhite.scoring.episode_score import METRICS, load_scorer
from greenwhite.scoring.floors import Truth, find_floors
from invented import by_turn, episode, freeze, greenwhite, reply, submit, workup_episode
from reviews import cast
from scripted_server import ScriptedServer, in_order


def started(**fields):
    green = Green(workup_episode(), **fields)
    return green, green.reset()


def scores_of(*diagnoses):
    green, _ = started()
    return green.step({"tool": "submit_diagnosis", "arguments": {"diagnoses": diagnoses}}).scores


def test_the_patient_arrives_with_a_complaint_a_history_and_vital_signs():
    green, first = started()
    assert first.data["complaint"] == "Vomiting, weakness"
    history = green.step({"tool": "ask_history"}).as_text()
    assert all(text in history for text in ("Hypertension", "lisinopril", "Gout"))
    assert green.step({"tool": "get_vitals"}).data[0]["heartrate"] == 104


@pytest.mark.gate
def test_hindsight_is_refused_even_where_a_hand_made_chart_holds_it():
    chart = {
        "sections": {"hospital_course": "Secret.", "pertinent_results": "Secret."},
        "procedures": [{"date": "2150-03-02", "code_system": "ICD", "title": "Secret"}],
    }
    green = Green(workup_episode(chart=chart))
    green.reset()
    asks = [{"tool": "get_procedures"}]
    asks += [{"tool": "read_note_section", "arguments": {"section": s}} for s in chart["sections"]]
    assert [green.step(ask).status for ask in asks] == ["tool_error"] * 3
    assert "Secret" not in Green(workup_episode(chart=chart), baseline=True).reset().as_text()


def test_the_replay_task_keeps_its_seven_tools_and_refuses_labs():
    green = Green(episode())
    assert "complaint" not in green.reset().data and len(green.tools) == 7
    refusal = green.step({"tool": "order_labs", "arguments": {"tests": ["CBC"]}})
    assert refusal.status == "tool_error" and "not available" in refusal.message


def test_naming_a_given_condition_neither_earns_nor_costs():
    assert scores_of("hypertension", "AKI", "HTN", "gout") == scores_of("AKI", "gout")
    assert scores_of("AKI", "gout")["precision"] == 0.5
    assert set(scores_of("hypertension").values()) == {0}


def test_floors_pass_over_given_conditions_as_the_scorer_does():
    stays = [("N179", "I10"), ("J189", "I10"), ("N179", "E875")]
    labelled = [workup_episode(codes=codes).labels for codes in stays]
    principal = labelled[0][1].model_copy(update={"is_given": False, "is_scored": True})
    labelled += [[principal.model_copy(update={"is_principal": True})]] * 3
    truths = [
        Truth(
            [(x.icd_code, x.title) for x in labels if x.is_scored],
            labels[0].icd_code,
            [(x.icd_code, x.title) for x in labels if x.is_given],
        )
        for labels in labelled
    ]
    scorer = load_scorer()
    floors = find_floors(truths, scorer.matcher, [["hypertension", "AKI", "pneumonia"]])
    for name in METRICS:
        real = [scorer.score(floors.answers[name], labels).scores[name] for labels in labelled]
        assert real == pytest.approx([row[name] for row in floors.scores]), name


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *[(0.7, 0.7), ("70%", 0.7), (70, 0.7), ("0.7", 0.7), (1, 1), (0, 0), (1e-7, 1e-7)],
        *[("high", None), (-1, None), (101, None), (True, None), ([0.7], None), (None, None)],
    ],
)
def test_a_confidence_is_read_as_models_write_it(written, read):
    assert Action(tool="submit_diagnosis", arguments={"confidence": written}).confidence == read


def test_a_run_reports_a_brier_score_over_the_episodes_that_state_a_confidence(run):
    freeze(workup_episode(hadm_id) for hadm_id in (1, 2, 3))
    answers = [("AKI", 0.8), ("Gout", 0.6), ("AKI", None)]
    replies = [reply("submit_diagnosis", diagnoses=[a], confidence=c) for a, c in answers]
    with ScriptedServer(in_order(*replies)) as server:
        summary = run(server, "--concurrency", 1).json
    assert "admitting physician" in server.requests[0]["messages"][0]["content"]
    figures = summary["metrics"]["workup"]
    assert (summary["config"]["task"], figures["confident_episodes"]) == ("workup", 2)
    assert figures["brier"] == pytest.approx((0.2**2 + 0.6**2) / 2)
    assert [(b["low"], b["accuracy"]) for b in figures["reliability"]] == [(0.6, 0), (0.8, 1)]
    assert "Brier score: 0.200" in greenwhite("score", "t").out


@pytest.mark.parametrize("flag", ["--baseline", "--memory", "--reflex"])
def test_every_condition_plays_a_work_up(run, flag):
    freeze(workup_episode(hadm_id) for hadm_id in (1, 2))
    with ScriptedServer(cast(by_turn(submit("AKI")))) as server:
        assert run(server, flag, "--dry-run").json["calls"] > 0
        summary = run(server, flag).json
    assert summary["metrics"]["principal_top1"] == 1
    assert ("Creatinine" in json.dumps(server.requests[0])) == (flag == "--baseline")


def test_the_judge_passes_over_a_given_condition_too(run):
    freeze([workup_episode()])
    labelled = enumerate(["I10", "N17.9"], 1)
    verdicts = [
        {"answer": n, "label": code, "level": "exact", "reason": ""} for n, code in labelled
    ]
    with ScriptedServer(
        in_order(submit("HTN", "AKI"), json.dumps({"verdicts": verdicts}))
    ) as server:
        judge = run(server, "--judge").json["metrics"]["judge"]
    assert (judge["principal_top1"], judge["precision"], judge["agreement"]) == (1, 1, 1)


def test_one_tag_or_file_never_holds_both_tasks(run):
    with ScriptedServer(by_turn(submit("AKI"))) as server:
        run(server)
        freeze(workup_episode(hadm_id) for hadm_id in (1, 2, 3))
        assert "task was replay, now workup" in run(server, code=1).err
        freeze([episode(1, evidence="admission"), workup_episode(2)])
        assert "mixes tasks" in run(server, tag="other", code=1).err


@pytest.mark.gate
def test_only_a_file_that_is_open_throughout_may_leave_the_machine():
    def may_leave(*marks):
        cases = enumerate(marks, 1)
        frozen = freeze(workup_episode(n, synthetic=False, open_data=mark) for n, mark in cases)
        with open_plan(Workspace(Path("outputs")), ExperimentSpec(episodes=frozen)) as plan:
            return not plan.manifest.is_restricted

    assert [may_leave(True, True), may_leave(True, False)] == [True, False]
