import json
from pathlib import Path

import pytest

from invented import by_turn, episode, freeze, greenwhite, reply

EXPERIMENTS = Path("outputs/experiments")


def outcomes(viewer, tag="a", **query):
    rows = viewer.get(f"/api/runs/{tag}", params=query).json()["rows"]
    return {row["hadm_id"]: row["outcome"] for row in rows}


def test_an_empty_workspace_opens_and_says_how_to_get_cases(viewer):
    assert viewer.get("/api/runs").json() == []
    assert "greenwhite build" in viewer.get("/api/cases").json()["error"]
    assert not Path("outputs").exists()


def test_episodes_are_filtered_by_outcome_and_searched(run, viewer):
    run("a")
    assert viewer.get("/api/runs").json()[0]["figures"]["top1"] == pytest.approx(1 / 3)
    assert outcomes(viewer) == {1: "top1", 2: "top3", 3: "missed"}
    assert outcomes(viewer, outcome="missed") == {3: "missed"}
    assert list(outcomes(viewer, search="PNEUMONIA injury")) == [2]
    assert list(outcomes(viewer, search="K35.80")) == [3]


def test_the_principal_verdict_is_given_apart_from_any_labels(run, cases, viewer):
    codes = [("N179",), ("K3580", "N179"), ("E875", "N179"), ("R509", "N179")]
    freeze([episode(n, stay) for n, stay in enumerate(codes, 1)], cases)
    run("a")
    found = viewer.get("/api/runs/a").json()
    assert [row["outcome"] for row in found["rows"]] == ["top1"] * 4
    assert [row["principal_outcome"] for row in found["rows"]] == ["top1", "missed", "top3", None]
    figures = found["run"]["figures"]
    assert (figures["principal_top1"], figures["top1"]) == pytest.approx((1 / 3, 1))


def test_a_run_and_its_cases_carry_the_summarys_caveats(run, caveats, viewer):
    run("a")
    said = caveats("a")
    for shown in (viewer.get("/api/runs").json()[0], viewer.get("/api/runs/a/1").json()):
        assert {name: shown[name] for name in said} == said


def test_a_long_run_comes_a_page_at_a_time(run, viewer, monkeypatch):
    monkeypatch.setattr("greenwhite.viewer.filtering.PAGE_SIZE", 2)
    run("a")
    assert [list(outcomes(viewer, page=page)) for page in (1, 2, 9)] == [[1, 2], [3], [3]]


def test_each_frame_pairs_evidence_with_the_reply_to_it(run, viewer):
    run("a")
    run("b", "--limit", 2)
    story = viewer.get("/api/runs/a/2").json()
    assert [
        (f["evidence"]["tool"], f["reply"]["action"]["tool"], f["cost"]) for f in story["frames"]
    ] == [
        (None, "ask_history", 0),
        ("ask_history", "get_radiology", 1),
        ("get_radiology", "submit_diagnosis", 3),
    ]
    assert [answer["icd_code"] for answer in story["ending"]["answers"]] == [None, "E87.5"]
    assert (story["previous"], story["next"], story["others"]) == (1, 3, ["b"])
    assert viewer.get("/api/runs/a/3").json()["others"] == []


def test_the_judges_verdicts_appear_beside_the_matchers(run, model, viewer):
    run("a", "--limit", 1)
    assert viewer.get("/api/runs/a/1").json()["ending"]["judge"] is None
    verdict = {"answer": 1, "reason": "The same.", "label": "N17.9", "level": "exact"}
    model.script = lambda _: json.dumps({"verdicts": [verdict]})
    greenwhite("score", "a", "--judge-model", "umpire")
    ending = viewer.get("/api/runs/a/1").json()["ending"]
    assert ending["judge"] == "umpire"
    assert [answer["judge"] and answer["judge"]["reason"] for answer in ending["answers"]] == [
        "The same.",
        None,
    ]
    assert outcomes(viewer) == {1: "top1"}


def test_the_latest_summarys_verdicts_outrank_the_logs(run, viewer):
    summary = run("a").json
    assert outcomes(viewer)[1] == "top1"
    first = summary["episodes"][0]
    first["scores"] |= {"top1": 0.0, "top3": 0.0}
    first["matches"][0] |= {"level": "none", "icd_code": None}
    # This row stands for another attempt than the one in the log, so it must not apply.
    summary["episodes"][2] |= {"diagnoses": ["Appendicitis"], "scores": {"top1": 1, "f1": 1}}
    (EXPERIMENTS / "a_29990101T000000000000Z.json").write_text(json.dumps(summary))
    assert outcomes(viewer) == {1: "missed", 2: "top3", 3: "missed"}
    assert viewer.get("/api/runs/a/1").json()["ending"]["answers"][0]["level"] == "none"


def test_a_run_without_a_summary_is_followed_as_its_logs_grow(run, viewer):
    Path(run("a").json["path"]).unlink()
    log = EXPERIMENTS / "a/logs/hadm_1.jsonl"
    whole = log.read_bytes()
    log.write_bytes(b"".join(whole.splitlines(keepends=True)[:3]) + b'{"format_ver')
    assert viewer.get("/api/runs").json()[0]["figures"] is None
    assert outcomes(viewer)[1] == "unfinished"
    story = viewer.get("/api/runs/a/1").json()
    assert (len(story["frames"]), story["ending"]) == (2, None)
    log.write_bytes(whole)
    assert outcomes(viewer)[1] == "top1"


def test_damaged_files_spoil_only_themselves(run, viewer):
    Path(run("a").json["path"]).write_text("{")
    run("b")
    (EXPERIMENTS / "a/logs/hadm_2.jsonl").write_text("nonsense\n")
    (EXPERIMENTS / "b/manifest.json").write_text("{}")
    assert ["problem" in one for one in viewer.get("/api/runs").json()] == [False, True]
    assert outcomes(viewer) == {1: "top1", 2: "unfinished", 3: "missed"}
    assert "damaged" in viewer.get("/api/runs/a/2").json()["error"]
    assert viewer.get("/api/runs/a/1").status_code == 200


def test_a_models_failure_shows_what_it_wrote_and_the_labels(run, model, viewer):
    model.script = by_turn(reply("ask_history"), "No idea.")
    run("a", "--limit", 1)
    story = viewer.get("/api/runs/a/1").json()
    assert (story["frames"][-1]["unreadable"], len(story["frames"][-1]["repairs"])) == (
        "No idea.",
        2,
    )
    assert story["ending"]["labels"][0]["icd_code"] == "N17.9"
    assert outcomes(viewer) == {1: "no_answer"}
