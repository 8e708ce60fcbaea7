import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from greenwhite.viewer.cases import Cases
from invented import by_turn, episode, freeze, greenwhite, reply, workup_episode

OPEN = {"synthetic": False, "synthetic_notes": False, "open_data": True}
VITALS = [
    {"hours": 0, "is_triage": True, "temperature": 101.2, "heartrate": 104, "sbp": 96, "pain": "0"},
    {"hours": 2.5, "is_triage": False, "temperature": 37, "heartrate": 88, "rhythm": "Sinus ___"},
]
SEAT = {"player": "Player A", "hadm_id": 1}

expect.set_options(timeout=20_000)


@pytest.fixture
def workups(cases):
    """The second patient is the first with other labels, and with no test done."""
    bare = {"labs": [], "radiology": [], "vitals": VITALS}
    first = workup_episode(1, chart={"vitals": VITALS}, **OPEN)
    return freeze([first, workup_episode(2, ("J189",), bare, **OPEN)], cases)


@pytest.fixture
def both_tasks(run, model, request):
    run("replay")
    request.getfixturevalue("workups")
    model.script = by_turn(
        *(reply("ask_history"), reply("get_vitals")),
        reply("order_labs", tests=["creatinine", "sodium", "lipase"]),
        reply("submit_diagnosis", diagnoses=["Hypertension", "AKI"], confidence=0.8),
    )
    run("workup")


@pytest.mark.gate
def test_a_player_learns_nothing_of_tests_prices_or_labels_unasked(workups, viewer, move, cases):
    told = [viewer.post("/api/play/open", json=SEAT | {"hadm_id": n}).json() for n in (1, 2)]
    assert told[0] | {"hadm_id": 2} == told[1]
    about = viewer.get("/api/about").json()
    assert "CBC" in [entry["name"] for entry in about["catalogues"]["order_labs"]]
    ordered = move(1, "order_labs", tests=["creatinine"]).text
    assert "3.1" in ordered
    assert not [word for word in ("cost", "price", "counts", "is_given") if word in ordered]

    freeze([workup_episode(2, ("J189",), {"labs": [], "radiology": []})], cases)
    Path("configs").mkdir()
    Path("configs/tools.yaml").write_text("lab_prices: {default: 9}")
    assert viewer.get("/api/about").json() == about


def test_the_tasks_are_not_set_side_by_side_and_open_data_has_its_notice(both_tasks, viewer):
    assert viewer.get("/api/runs/workup/1").json()["others"] == []
    assert viewer.get("/api/runs/workup").json()["rows"][0]["answer"] == "AKI"
    assert greenwhite("replay", "--tag", "workup", "--json").json["restricted"] is False
    assert "Open Database License" in Path("outputs/replay.html").read_text()


def test_a_replay_run_is_open_by_its_manifest_alone(run, cases, viewer):
    freeze([episode(synthetic=False)], cases)
    run("a")
    manifest = Path("outputs/experiments/a/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"open_data": True}))
    assert viewer.get("/api/runs/a/1").json()["open_data"]
    assert "restricted" not in greenwhite("replay", "--tag", "a").err


def test_a_replay_case_is_open_in_play_by_its_pool_alone(cases, viewer, monkeypatch):
    freeze([episode(synthetic=False)], cases)
    pool = Cases.pool
    monkeypatch.setattr(Cases, "pool", lambda self: replace(pool(self), open_data=True))
    assert viewer.post("/api/play/open", json=SEAT).json()["open_data"]


@pytest.mark.slow
def test_a_work_up_is_read_from_a_file(both_tasks, page):
    greenwhite("replay", "--tag", "workup", "--tag", "replay")
    address = Path("outputs/replay.html").resolve().as_uri()
    page.goto(address)
    expect(page.locator("h2.task")).to_have_text(["Diagnosis", "Work-up"])
    page.set_viewport_size({"width": 800, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") == 800
    expect(page.locator("body > .notice")).to_contain_text("Open Database License")
    page.goto(f"{address}#/runs/workup/1")
    expect(page.locator(".heading .chip")).to_contain_text(["Work-up, 24 h", "Open data"])
    expect(page.get_by_label("Compare with another run")).to_have_count(0)
    expect(page.locator(".green")).to_contain_text("Vomiting, weakness")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".names li")).to_have_text(["lisinopril"])
    expect(page.locator(".records td")).to_have_text(["Gout, unspecified", "400"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".abnormal")).to_have_text(["101.2 ↑", "104 ↑"])
    expect(page.locator("mark")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(
        ["Creatinine", "3.1 ↑at 0.5 h", "2.4 ↑at 14 h", "mg/dL", "0.4-1.1", "0.990 days"]
    )
    expect(page.locator(".abnormal")).to_have_count(2)
    expect(page.locator(".green .notice")).to_contain_text("Not done")
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("End")
    expect(page.locator(".labels li").first).to_contain_text("answer 1")
    expect(page.locator(".labels.given code")).to_have_text(["I10"])
    expect(page.locator(".passed b")).to_have_text(["Hypertension"])
    expect(page.locator(".workup dd")).to_have_text(["80%", "2 of 3", "1 of 3"])


@pytest.mark.slow
def test_a_work_up_is_watched_live(both_tasks, served, page):
    page.goto(f"{served}#/live")
    expect(page.locator(".complaint").first).to_have_text("Vomiting, weakness")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".workup dd").first).to_have_text("80%")
    expect(page.locator(".heading .chip")).to_contain_text(["Work-up, 24 h", "Open data"])


@pytest.mark.slow
def test_a_person_orders_by_keyboard_and_states_a_confidence(workups, command, served, page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{served}#/play/A")
    page.get_by_role("link", name="Vomiting, weakness").first.click()
    labs, keys = page.get_by_role("combobox", name="Labs"), page.keyboard
    for typed, presses in (
        ("complete bl", ["Enter"]),
        ("lipa", ["Enter", "Backspace"]),
        ("potass", ["ArrowUp", "Enter"]),
        ("<b>zebra", ["Enter"]),
    ):
        labs.press_sequentially(typed)
        for key in presses:
            keys.press(key)
    expect(page.locator(".order .chip")).to_have_text(
        [f"{name} \N{MULTIPLICATION SIGN}" for name in ("CBC", "potass", "<b>zebra")]
    )
    keys.press("Enter")
    expect(page.locator(".chart .panel").last).to_contain_text("White Blood Cells")
    expect(page.locator(".order .chip")).to_have_count(0)

    page.get_by_role("combobox", name="Radiology").fill("renal ultrasound")
    page.get_by_role("button", name="Order radiology").click()
    expect(page.locator(".chart .panel").last).to_contain_text("Kidneys of normal size")
    page.get_by_label("Differential").fill("Acute kidney injury")
    for confidence in ("170", "1"):
        page.get_by_label("Confidence").fill(confidence)
        page.get_by_role("button", name="Submit diagnoses").click()
    expect(page.locator(".workup dd").first).to_have_text("1%")
    (row,) = command("score", "play-a").json["episodes"]
    assert (row["confidence"], row["turns"]) == (0.01, 3)
