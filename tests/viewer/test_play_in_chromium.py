import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from invented import episode, freeze, workup_episode
from viewer.clicking import press

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def agreeing(page):
    page.on("dialog", lambda dialog: dialog.accept())


def moves(hadm_id=1, tag="play-a"):
    log = Path(f"outputs/experiments/{tag}/logs/hadm_{hadm_id}.jsonl")
    events = map(json.loads, log.read_text().splitlines())
    return [event["reply"] for event in events if event["event"] == "step"]


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Choose a case")
    expect(page.locator("h1")).to_have_text("Choose a case")


def answer(page, diagnoses):
    page.get_by_label("Differential").fill(diagnoses)
    press(page, "Submit diagnoses")


def test_a_person_plays_a_case_to_its_budget_and_is_saved(cases, command, served, page):
    page.goto(f"{served}#/play")
    sit_down(page, "Player A/B")
    page.locator("a.choice").first.click()
    page.get_by_label("Differential").fill("Acute kidney injury\n\nGout")
    page.get_by_label("Note section").select_option("physical_exam")
    for evidence, name in enumerate(("Read section", "Radiology", "Next page"), 2):
        press(page, name)
        expect(page.locator(".chart .panel")).to_have_count(evidence)
    expect(page.locator(".chart")).to_contain_text("Physical exam, page 2")

    page.reload()
    expect(page.get_by_label("Differential")).to_have_value("Acute kidney injury\n\nGout")
    press(page, "History")
    expect(page.get_by_role("button", name="Procedures")).to_be_disabled()
    expect(page.get_by_role("meter")).to_have_count(0)
    assert "N17" not in page.content()
    assert not re.search(r'[a-z]_[a-z]|"page"', " ".join(page.locator(".notice").all_inner_texts()))
    press(page, "Submit diagnoses")
    expect(page.locator(".labels").first).to_contain_text("N17.9")

    (row,) = command("score", "play-player-a-b").json["episodes"]
    assert (row["scores"]["top1"], row["turns"], row["grace_used"]) == (1, 5, True)


@pytest.mark.parametrize("pause", [150, 350])
def test_a_double_click_is_one_turn_wherever_its_second_half_lands(cases, served, page, pause):
    freeze([episode(chart={"sections": {"physical_exam": "Dry. " * 9000}})], cases)
    page.goto(f"{served}#/play/A/1")
    page.get_by_label("Note section").select_option("physical_exam")
    press(page, "Read section")
    for name, panels in (("Radiology", 3), ("Next page", 4)):
        control = page.get_by_role("button", name=name)
        control.click()
        page.wait_for_timeout(pause)
        control.last.click(force=True)
        expect(control.last).to_be_enabled()
        expect(page.locator(".chart .panel")).to_have_count(panels)
    press(page, "Radiology")
    expect(page.get_by_text("Kidneys of normal size")).to_be_in_viewport()
    assert len(moves()) == 3


def test_what_was_typed_outlives_the_page_until_the_case_ends(cases, served, page):
    page.goto(f"{served}#/play/A/1")
    page.get_by_text("Notes (optional)").click()
    typed = {"Differential": "Gout", "Summary": "Dry.", "Reasoning": "Half a thou"}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    page.goto("about:blank")
    page.goto(f"{served}#/play/A/2")
    expect(page.get_by_label("Differential")).to_have_value("")
    page.goto(f"{served}#/play/A/1")
    for label, text in typed.items():
        expect(page.get_by_label(label)).to_have_value(text)
    press(page, "Submit diagnoses")
    expect(page.locator(".labels").first).to_contain_text("N17.9")
    assert moves()[0]["reasoning_summary"] == "Half a thou"
    assert "Gout" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_move_whose_answer_is_lost_is_neither_lost_nor_charged_again(cases, served, page):
    def arrives_unanswered(route):
        route.fetch()
        route.abort()

    page.goto(f"{served}#/play/A/1")
    page.get_by_label("Differential").fill("Gout")
    page.route("**/api/play/**", arrives_unanswered)
    press(page, "Radiology")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.unroute_all()
    page.get_by_label("Differential").fill("Gout\nAKI")
    press(page, "History")
    expect(page.get_by_role("alert")).to_contain_text("now up to date")
    expect(page.locator(".chart")).to_contain_text("Kidneys of normal size")
    page.route("**/api/play/move", arrives_unanswered)
    press(page, "Submit diagnoses")
    expect(page.locator(".answers b")).to_have_text(["Gout", "AKI"])
    assert [move["action"]["tool"] for move in moves()] == ["get_radiology", "submit_diagnosis"]


def test_back_shows_no_earlier_players_labels_and_a_name_is_one_in_any_case(cases, served, page):
    page.goto(f"{served}#/play")
    sit_down(page, "Ben Okafor")
    page.locator("a.choice").first.click()
    answer(page, "Gout")
    expect(page.locator(".labels").first).to_contain_text("N17.9")
    page.get_by_role("link", name="Cases", exact=True).click()
    page.get_by_role("link", name="Change player").click()
    expect(page.get_by_label("Your name")).to_have_value("")
    sit_down(page, "राम")
    page.evaluate("history.go(-3)")
    expect(page).to_have_url(re.compile("Okafor/1$"))
    expect(page.get_by_label("Your name")).to_be_visible()
    assert "N17" not in page.content()
    sit_down(page, "ben  okafor")
    expect(page.locator(".heading .chip")).to_have_text(["Ben Okafor", "1 played"])


def test_a_tap_begins_nothing_and_a_case_given_up_is_a_miss(cases, command, served, page):
    page.goto(f"{served}#/play/A/2")
    expect(page.locator(".desk")).to_contain_text("Nothing is recorded")
    assert not Path("outputs/experiments").exists()
    page.goto(f"{served}#/play/A/1")
    expect(page.locator("h1")).to_have_text("Admission 1")
    press(page, "Radiology")
    press(page, "Give up this case")
    expect(page.get_by_text("no answer, so a miss")).to_be_visible()
    assert "N17" not in page.content()
    page.get_by_role("link", name="Cases", exact=True).click()
    expect(page.locator(".choice .chip")).to_have_text(["Given up"])
    metrics = command("score", "play-a").json["metrics"]
    assert (metrics["complete"], metrics["statuses"], metrics["top1"]) == (True, {"gave_up": 1}, 0)


def test_the_answer_limit_is_held_and_the_next_case_is_the_next(cases, served, page):
    freeze([episode(n) for n in range(1, 54)], cases)
    page.goto(f"{served}#/play/A")
    press(page, "Next")
    expect(page.locator(".pager")).to_contain_text("Page 2")
    page.reload()
    page.locator("a.choice").first.click()
    expect(page.locator(".desk")).to_contain_text("At most 40")
    answer(page, "Gout\n" * 41)
    expect(page.get_by_role("alert")).to_contain_text("That is 41 diagnoses")
    answer(page, "Gout")
    page.get_by_role("link", name="Next case").click()
    expect(page.locator("h1")).to_have_text("Admission 52")
    page.get_by_role("link", name="Cases", exact=True).click()
    expect(page.locator(".pager")).to_contain_text("Page 2")


def test_two_tabs_share_a_draft_and_the_later_answer_is_told_that_it_came_late(cases, served, page):
    other = page.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    for tab in (page, other):
        tab.goto(f"{served}#/play/A/1")
    page.get_by_label("Differential").fill("Gout")
    expect(other.get_by_label("Differential")).to_have_value("Gout")
    press(other, "Submit diagnoses")
    expect(other.locator(".answers b")).to_have_text(["Gout"])
    answer(page, "AKI")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("already ended.*Your list: AKI"))


def test_the_next_player_gets_neither_the_last_ones_draft_nor_their_links(cases, served, page):
    for name, typed in (("राम", "Gout"), ("रीमा", "AKI")):
        page.goto(f"{served}#/play")
        sit_down(page, name)
        page.locator("a.choice").first.click()
        expect(page.get_by_label("Differential")).to_have_value("")
        page.get_by_label("Differential").fill(typed)
    tab = page.context.new_page()
    tab.goto(f"{served}#/play/राम/1")
    expect(tab.get_by_label("Your name")).to_have_value("रीमा")


def test_a_work_up_is_finished_after_a_build_of_other_cases(cases, served, page):
    freeze([workup_episode(9)], cases)
    page.goto(f"{served}#/play/A/9")
    for kind, name, panels in (("Labs", "CBC", 2), ("Labs", "cbc", 2), ("Radiology", "flurb", 3)):
        page.get_by_role("combobox", name=kind).fill(name)
        press(page, f"Order {kind.lower()}")
        expect(page.get_by_role("combobox", name=kind)).to_have_value("")
        expect(page.locator(".chart .panel")).to_have_count(panels)
    expect(page.locator(".chart")).to_contain_text("leave the radiology box empty")
    freeze([episode(1)], cases)
    page.goto(f"{served}#/play/A")
    page.get_by_role("link", name="Admission 9").click()
    expect(page.get_by_role("button", name="Order labs")).to_be_visible()
    answer(page, "AKI")
    expect(page.locator(".tile.right").first).to_contain_text("Principal top-1")
