from pathlib import Path

import pytest

from invented import episode, freeze, greenwhite

SEAT = {"player": "Player A", "hadm_id": 1}
ANSWER = {"diagnoses": ["Acute kidney injury"]}

pytestmark = pytest.mark.usefixtures("cases")


def test_a_play_is_an_experiment_that_can_be_scored_again(move):
    move(1, "get_radiology", suspects=["Acute kidney injury", "</think> {"])
    move(2, "submit_diagnosis", **ANSWER)
    move(1, "submit_diagnosis", hadm_id=3, **ANSWER)
    assert len(list(Path("outputs/experiments").glob("*.json"))) == 1
    summary = greenwhite("score", "play-player-a", "--json").json
    assert (summary["config"]["provider"], summary["config"]["model"]) == ("human", "Player A")
    assert (summary["metrics"]["complete"], summary["metrics"]["top1"]) == (True, 0.5)
    first = summary["episodes"][0]
    assert (first["turns"], first["cost"], first["standings"][0]) == (2, 2, [1, 0, 1.0, 1.0])


def test_the_picker_shows_the_profile_alone(viewer):
    offered = viewer.get("/api/cases").json()["cases"]
    assert offered[0] == {"hadm_id": 1, "profile": episode().chart.profile.model_dump()}


@pytest.mark.gate
def test_no_route_gives_the_labels_of_a_case_in_play(run, viewer, move, labels_in):
    run("a")
    name = viewer.post("/api/live", json={"hadm_id": 1, "provider": "scripted"}).json()["name"]
    while viewer.get(f"/api/live/{name}").json()["running"]:
        pass
    routes = ["/api/runs/a", "/api/runs/a/1", f"/api/live/{name}"]
    assert all(labels_in(viewer.get(route)) for route in routes)

    responses = [viewer.post("/api/play/open", json=SEAT), move(1, "ask_history")]
    others = ["/api/runs", "/api/cases", "/api/runs/play-player-a", "/api/runs/play-player-a/1"]
    others += ["/api/live/earlier", "/api/play/case?player=Player A&hadm_id=1"]
    responses += [viewer.get(route) for route in routes + others]
    assert [labels_in(response) for response in responses] == [[]] * len(responses)
    assert viewer.get("/api/runs/a?search=hypertension").json()["rows"] == []
    assert viewer.post("/api/live", json={"hadm_id": 1, "provider": "scripted"}).status_code == 400

    assert labels_in(move(2, "submit_diagnosis", **ANSWER))
    assert all(labels_in(viewer.get(route)) for route in routes)


@pytest.mark.gate
def test_another_cases_memory_does_not_give_them_either(run, viewer):
    Path("configs/memory.yaml").write_text("wave_size: 1")
    run("a", "--memory")
    assert "hypertension" in viewer.get("/api/runs/a/2").text
    viewer.post("/api/play/open", json=SEAT)
    assert "hypertension" not in viewer.get("/api/runs/a/2").text


@pytest.mark.gate
def test_a_play_that_ran_out_never_shows_its_labels(viewer, move, labels_in):
    responses = [move(turn, "get_omr") for turn in range(1, 6)]
    assert responses[-1].json()["ending"]["status"] == "budget_exhausted"
    responses.append(viewer.post("/api/play/open", json=SEAT))
    responses += [viewer.get(f"/api/runs/play-player-a{rest}") for rest in ("", "/1")]
    assert [(r.status_code, labels_in(r)) for r in responses] == [(200, [])] * len(responses)
    greenwhite("replay", "--tag", "play-player-a")
    assert "hypertension" not in Path("outputs/replay.html").read_text()


def test_a_player_is_told_no_budget_numbers(move):
    told = move(1, "get_radiology").text
    assert "normal size" in told
    assert not [word for word in ("budget", "cost", "charged", "max_turns") if word in told]


def test_a_case_left_open_resumes_with_its_budget_spent(move, open_viewer):
    for turn in (1, 2, 3):
        move(turn, "get_omr")
    restarted = open_viewer()
    restarted.post("/api/play/open", json=SEAT | {"hadm_id": 2})
    assert len(restarted.post("/api/play/open", json=SEAT).json()["frames"]) == 4
    assert move(4, "get_omr").json()["frames"][-1]["evidence"]["status"] == "final_answer_required"
    assert restarted.get("/api/play?player=Player A").json()["progress"] == {
        "1": "open",
        "2": "open",
    }


def test_there_is_one_try_at_a_case(viewer, move):
    move(1, "submit_diagnosis", diagnoses=["Gout"])
    assert "one try" in move(2, "submit_diagnosis", **ANSWER).json()["error"]
    assert "one try" in move(1, "submit_diagnosis", player="player a", **ANSWER).json()["error"]
    assert viewer.post("/api/play/open", json=SEAT).json()["ending"]["scores"]["top1"] == 0


def test_a_move_sent_twice_is_charged_once(viewer, move):
    move(1, "get_radiology")
    assert "already taken" in move(1, "get_radiology").json()["error"]
    assert len(viewer.post("/api/play/open", json=SEAT).json()["frames"]) == 2


def test_under_another_budget_a_player_can_finish_but_not_begin(cases, viewer, move):
    move(1, "get_omr")
    freeze([episode(2, max_turns=50)], cases)
    assert "max_turns" in move(1, "get_omr", hadm_id=2).json()["error"]
    assert "max_turns" in viewer.get("/api/play/case", params=SEAT | {"hadm_id": 2}).text
    assert move(2, "submit_diagnosis", **ANSWER).json()["ending"]["scores"]["top1"] == 1


@pytest.mark.parametrize("name", ["", "../..", "x" * 41])
def test_an_unusable_name_is_refused(move, name):
    assert "Choose a name" in move(1, "get_omr", player=name).json()["error"]


def test_play_only_offers_no_run_and_no_model(run, open_viewer):
    run("a")
    viewer = open_viewer(play_only=True)
    assert {viewer.get(r).status_code for r in ("/api/runs", "/api/runs/a/1", "/api/live")} == {404}
    assert viewer.post("/api/play/open", json=SEAT).status_code == 200


@pytest.mark.parametrize(
    ("first", "second", "plays"),
    [
        ("Ben Okafor", " ben  OKAFOR", 1),
        ("Jose\u0301", "jos\xe9", 1),
        ("Strauß", "STRAUSS", 1),
        ("राम", "रीमा", 2),
        ("A. B.", "A-B", 2),
    ],
)
def test_names_are_one_player_only_if_they_differ_in_case_or_encoding(move, first, second, plays):
    move(1, "get_omr", player=first)
    told = [move(1, "get_omr", hadm_id=2, player=second), move(2, "get_omr", player=first)]
    assert [response.status_code for response in told] == [200, 200]
    assert len({response.json()["tag"] for response in told}) == plays
    assert move(2, "get_omr", hadm_id=2, player=second).json()["tag"] == told[0].json()["tag"]


@pytest.mark.gate
def test_looking_begins_nothing_and_giving_up_shows_no_labels(viewer, move, labels_in):
    looked = viewer.get("/api/play/case", params=SEAT)
    assert not Path("outputs/experiments").exists()
    move(1, "get_omr")
    assert "already taken" in viewer.post("/api/play/give-up", json=SEAT | {"turn": 1}).text
    ended = viewer.post("/api/play/give-up", json=SEAT | {"turn": 2})
    assert ended.json()["ending"]["status"] == "gave_up"
    assert (
        not labels_in(looked) + labels_in(ended) + labels_in(viewer.get("/api/runs/play-player-a"))
    )
    assert "one try" in move(2, "submit_diagnosis", **ANSWER).text


def test_a_case_opened_and_never_touched_is_put_back(viewer, move):
    def open_and_put_back():
        viewer.post("/api/play/open", json=SEAT)
        viewer.post("/api/play/give-up", json=SEAT | {"turn": 1})
        return [
            (run["planned"], run["figures"]["episodes"]) for run in viewer.get("/api/runs").json()
        ]

    assert open_and_put_back() == []
    move(1, "submit_diagnosis", hadm_id=2, **ANSWER)
    assert open_and_put_back() == [(1, 1)]


def test_a_case_whose_log_was_deleted_leaves_the_play(move):
    move(1, "get_omr")
    move(1, "submit_diagnosis", hadm_id=2, **ANSWER)
    Path("outputs/experiments/play-player-a/logs/hadm_1.jsonl").unlink()
    metrics = greenwhite("score", "play-player-a", "--json").json["metrics"]
    assert (metrics["complete"], metrics["episodes"]) == (True, 1)
