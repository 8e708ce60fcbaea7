import csv
import json
from pathlib import Path

import pytest

from invented import by_turn, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer, error, in_order

WHITE = by_turn(submit("AKI", "Gout", "=high pressure in the pipes"))


def verdicts(*labels):
    entries = [
        {"answer": number, "label": label, "level": "exact" if label else "none", "reason": "So."}
        for number, label in enumerate(labels, 1)
    ]
    return json.dumps({"verdicts": entries})


def judge_flags(server):
    return ("--judge", "--judge-model", "arbiter", "--judge-base-url", server.url)


def test_the_judge_sees_answers_and_labels_but_neither_the_matcher_nor_white(run):
    with (
        ScriptedServer(WHITE) as white,
        ScriptedServer(in_order(verdicts("N17.9", None, "I10"))) as judge,
    ):
        summary = run(white, *judge_flags(judge), model="white-9000").json
    asked = json.dumps(judge.requests[0])
    assert all(text in asked for text in ("AKI", "N17.9: Acute kidney failure", "arbiter"))
    assert not [text for text in ("white-9000", "vomiting", "Read as") if text in asked]
    figures = summary["metrics"]["judge"]
    assert (figures["coverage"], figures["recall"], summary["metrics"]["recall"]) == (1, 1, 0.5)
    assert (figures["agreement"], figures["kappa"]) == pytest.approx((2 / 3, 0.4))


@pytest.mark.parametrize(
    ("bad", "judged"),
    [
        ("They all look fine.", 0),
        (error(500, "Down"), 0),
        (verdicts("N17.9"), 1),
        (verdicts("N17.9", "Z99.9", None), 2),
    ],
)
def test_an_unreadable_verdict_is_unjudged_not_wrong_and_can_be_asked_again(run, bad, judged):
    good = verdicts("N17.9", None, None)
    with ScriptedServer(WHITE) as white, ScriptedServer(in_order(good, bad)) as judge:
        flags = (*judge_flags(judge), "--limit", 2, "--concurrency", 1)
        summary = run(white, *flags, code=int(not isinstance(bad, str))).json
    figures = summary["metrics"]["judge"]
    assert (figures["answers_judged"], figures["top1"]) == (3 + judged, None)
    with ScriptedServer(in_order(good)) as judge:
        again = greenwhite("score", "t", "--judge-base-url", judge.url, "--json").json
    assert [request["model"] for request in judge.requests] == ["arbiter"]
    assert (again["metrics"]["judge"]["coverage"], again["metrics"]["judge"]["top1"]) == (1, 1)


def test_scoring_again_needs_only_the_logs_and_uses_the_present_terminology(run):
    with ScriptedServer(by_turn(submit("Zorblat's flux"))) as white:
        first = run(white).json
    Path("episodes.jsonl").unlink()
    assert greenwhite("score", "t", "--json").json["metrics"] == first["metrics"]
    Path("names.csv").write_text("icd_code,names\nN17.9,zorblat flux\n")
    Path("configs/paths.yaml").write_text("names: names.csv")
    second = greenwhite("score", "t", "--json").json
    assert (first["metrics"]["top1"], second["metrics"]["top1"]) == (0, 1)
    assert first["config"]["scorer_version"] != second["config"]["scorer_version"]


def test_an_unknown_tag_is_refused_with_those_that_exist(run):
    with ScriptedServer(WHITE) as white:
        run(white)
    assert "The tags there are t." in greenwhite("score", "other", code=1).err


def test_a_clinicians_sheet_is_blind_and_is_read_back_as_a_spreadsheet_saves_it(run):
    with ScriptedServer(WHITE) as white:
        run(white)
    greenwhite("score", "t", "--review-sheet", "sheet.csv")
    with Path("sheet.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert list(rows[0]) == ["pair_id", "answer", "icd_code", "label", "grade"]
    assert {row["answer"] for row in rows} == {"AKI", "Gout", "'=high pressure in the pipes"}
    assert "may hold grades" in greenwhite("score", "t", "--review-sheet", "sheet.csv", code=1).err

    grades = [f"{r['pair_id']};{'None' if r['answer'] == 'Gout' else 'Exact '}" for r in rows]
    Path("graded.csv").write_bytes("\r\n".join(["Pair ID;Grade", *grades]).encode("utf-8-sig"))
    found = greenwhite("score", "t", "--graded", "graded.csv", "--json").json["clinician_agreement"]
    assert found["matcher"] == pytest.approx({"pairs": 3, "agreement": 2 / 3, "kappa": 0.4})

    Path("graded.csv").write_text(f"pair_id,grade\n{rows[0]['pair_id']},maybe\n")
    assert "line 2: 'maybe'" in greenwhite("score", "t", "--graded", "graded.csv", code=1).err


def test_a_judge_that_is_down_is_soon_left_alone_and_the_command_fails_with_the_cause(run):
    freeze(episode(hadm_id) for hadm_id in range(1, 21))
    with ScriptedServer(WHITE) as white, ScriptedServer(in_order(error(503, "Asleep"))) as judge:
        outcome = run(white, *judge_flags(judge), "--concurrency", 1, code=1)
        assert len(judge.requests) == 6
        assert "Asleep" in greenwhite("score", "t", "--judge", "--concurrency", 1, code=1).err
    assert "Asleep" in outcome.err and "Asleep" in outcome.json["metrics"]["judge"]["problem"]
    assert outcome.json["metrics"]["statuses"] == {"submitted": 20}
    assert "Asleep" in greenwhite("score", "t").err
