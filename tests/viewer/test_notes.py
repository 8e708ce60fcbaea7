import json
import re
from pathlib import Path

import pytest

from greenwhite.llm.conversation import Interrupted
from invented import greenwhite
from viewer.reflex_runs import (
    CLEAN,
    NO_ERROR,
    ODD_IDS,
    blaming,
    call,
    finished,
    two_rounds,
    write_notes,
)


def note(viewer, note_id, tag="t"):
    return viewer.get(f"/api/runs/medcorr:{tag}/note", params={"note_id": note_id}).json()


def outcomes(viewer, **query):
    rows = viewer.get("/api/runs/medcorr:t", params=query).json()["rows"]
    return {row["note_id"]: row["outcome"] for row in rows}


def saved():
    page = Path("outputs/replay.html").read_text()
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def test_each_outcome_is_told_apart_filtered_and_searched(viewer):
    endings = {
        "found": finished(blaming(1)),
        "wrong_sentence": finished(blaming(0)),
        "overlooked": finished(NO_ERROR),
        "cleared": finished(NO_ERROR, CLEAN),
        "false_alarm": finished(blaming(0), CLEAN),
        "flagged": finished(blaming(0), None),
        "unflagged": finished(NO_ERROR, None),
        "no_answer": finished(None),
        "unfinished": Interrupted(status="provider_error", detail="Down."),
    }
    write_notes("t", {name: [end] for name, end in endings.items()})
    assert outcomes(viewer) == {name: name for name in endings}
    assert list(outcomes(viewer, outcome="cleared")) == ["cleared"]
    assert list(outcomes(viewer, search="TICK lyme borrelia")) == ["found", "wrong_sentence"]
    assert note(viewer, "unfinished")["problem"] == "Down."


def test_runs_are_listed_with_method_and_figures_but_not_explanations(viewer):
    folder = write_notes("t", {"a": [], "b": []}, "react")
    write_notes("why", {"a": []}, "reason")
    metrics = {"scores": {"flag_accuracy": 0.5}}
    notes = [{"finished": True}, {"finished": False}]
    folder.summary.write_text(json.dumps({"metrics": metrics, "notes": notes}))
    (run,) = viewer.get("/api/runs").json()
    assert (run["tag"], run["method"], run["planned"]) == ("medcorr:t", "react", 2)
    assert (run["figures"]["episodes"], run["figures"]["flag_accuracy"]) == (1, 0.5)
    assert "nothing to replay" in greenwhite("replay", "--tag", "why", code=1).err


def test_a_note_is_replayed_in_order_with_its_key_only_in_the_ending(viewer):
    write_notes("t", {"a": two_rounds()})
    story = note(viewer, "a")
    kinds = [frame["aside"]["kind"] for frame in story["frames"][1:]]
    assert kinds == ["search", "reflection", "review", "conclusion", "parser"]
    assert story["frames"][-1]["aside"]["answer"]["sentence_id"] == 1
    assert "Borrelia" in story.pop("ending")["key"]["corrected_sentence"]
    assert "Borrelia" not in json.dumps(story)


def test_few_shot_shows_its_examples_and_reasoning(viewer):
    write_notes("t", {"a": [call(), finished(blaming(0))]}, "fewshot", examples=["x", "y"])
    (frame,) = note(viewer, "a")["frames"]
    assert (frame["examples"], frame["reply"]["reasoning_summary"]) == (["x", "y"], "Ticks.")


def test_any_text_is_an_id_and_only_the_same_note_is_offered_beside(viewer):
    logs = {note_id: [finished(NO_ERROR)] for note_id in ODD_IDS}
    write_notes("t", logs)
    write_notes("same", logs)
    write_notes("other", logs, sentences=["Another note."])
    for note_id, following in zip(ODD_IDS, [*ODD_IDS[1:], None], strict=True):
        story = note(viewer, note_id)
        assert (story["note_id"], story["next"]) == (note_id, following)
        assert story["others"] == ["medcorr:same"]
    assert "no log" in note(viewer, "../manifest")["error"]
    assert "cannot be a tag" in note(viewer, "0", tag="..")["error"]


@pytest.mark.parametrize("part", ["logs/note_a.jsonl", "logs", "manifest.json", "."])
def test_no_link_is_followed_out_of_the_workspace(viewer, part):
    path = write_notes("t", {"a": [finished(NO_ERROR)]}).folder / part
    path.symlink_to(path.rename("elsewhere").resolve())
    assert "error" in note(viewer, "a")
    assert "tick" not in viewer.get("/api/runs/medcorr:t").text


def test_a_damaged_log_spoils_only_its_own_row(viewer):
    write_notes("t", {"a": [], "b": [finished(NO_ERROR)]}).log_path("a").write_text("oops\n")
    assert outcomes(viewer) == {"a": "unfinished", "b": "overlooked"}
    assert "Left out 1" in greenwhite("replay", "--tag", "t").err


@pytest.mark.parametrize("synthetic", [True, False])
def test_the_file_is_restricted_unless_the_notes_are_invented(synthetic):
    write_notes("t", {"a": two_rounds()}, synthetic=synthetic)
    done = greenwhite("replay", "--tag", "t", "--json")
    warned = ["restricted" in done.err, done.json["restricted"], bool(saved()["warning"])]
    assert warned == [not synthetic] * 3
    assert "<img" not in Path("outputs/replay.html").read_text()


def test_a_shared_tag_means_the_diagnosis_run_unless_prefixed(run):
    run("t", "--limit", 1)
    write_notes("t", {"1": two_rounds()})
    assert "--tag medcorr:t" in greenwhite("replay", "--tag", "t").err
    assert list(saved()["stories"]) == ["t/1"]
    assert "--tag" not in greenwhite("replay", "--tag", "t", "--tag", "medcorr:t").err
    assert list(saved()["stories"]) == ["t/1", "medcorr:t/1"]
    assert "t, medcorr:t" in greenwhite("replay", "--tag", "typo", code=1).err
