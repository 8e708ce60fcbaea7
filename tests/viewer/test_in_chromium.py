import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from invented import episode, freeze, greenwhite
from scripted_server import error

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)


@pytest.fixture(params=["served", "file"])
def replay(request, run, caveats):
    """The address of two runs, from the server or in a file."""
    run("a")
    run("b", "--max-turns", 2)
    caveats("b")
    if request.param == "served":
        return request.getfixturevalue("served")
    greenwhite("replay", "--tag", "a", "--tag", "b")
    return Path("outputs/replay.html").resolve().as_uri()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_run_is_filtered_and_stepped_through_by_keyboard(replay, page, model):
    calls, fetched = len(model.requests), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(replay)
    page.get_by_role("link", name="a", exact=True).click()
    page.get_by_role("button", name="No label in top 3").click()
    expect(page.locator("a.main")).to_have_text(["3"])
    page.get_by_role("button", name="All").click()
    page.get_by_label("Search episodes").fill("hypertension")
    expect(page.locator("a.main")).to_have_text(["1"])
    page.reload()
    expect(page.locator("a.main")).to_have_text(["1"])
    page.locator("a.main").click()

    expect(page.locator(".counter")).to_have_text("Step 1 of 4")
    page.keyboard.press("ArrowRight")
    expect(page.locator("mark")).to_have_count(2)
    expect(page.locator(".differential li")).to_have_text(["Hyperkalemia↑ up 1", "Dehydrationnew"])
    expect(page.locator(".dropped s")).to_have_text("Gout")
    page.reload()
    expect(page.get_by_role("meter", name="Cost")).to_contain_text("1 / 30")
    page.keyboard.press("End")
    expect(page.locator(".labels li").first).to_contain_text(
        re.compile("N17.9.*principal.*answer 1")
    )
    page.keyboard.press("]")
    expect(page.locator("h1")).to_have_text("Admission 2")
    assert len(model.requests) == calls
    assert all(url.startswith(replay) for url in fetched)


def test_the_principal_score_leads_and_the_other_is_called_any_label(replay, page):
    hits = ["Principal top-1", "Principal top-3", "Any label top-1", "Any label top-3"]
    page.goto(replay)
    expect(page.locator("th")).to_have_text(["Run", "White", "Episodes", *hits, "F1", "Data"])
    page.set_viewport_size({"width": 800, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") == 800
    page.goto(f"{replay}#/runs/a")
    verdicts = page.locator("tbody tr").nth(1).locator(".chip")
    expect(verdicts).to_have_text(["Principal not in top 3", "Any label 2nd or 3rd"])
    page.goto(f"{replay}#/runs/a/2?step=end")
    expect(page.locator(".tile dt")).to_have_text([*hits, "Precision", "Recall", "F1"])
    expect(page.locator(".tile.right dt")).to_have_text(["Any label top-3"])


def test_a_runs_caveats_go_wherever_its_settings_do(replay, page):
    said = [re.compile("labels left in 2 charts"), "Server refused reasoning_effort"]
    for place, heading in (("", "Runs"), ("/b", "b"), ("/b/1", "Admission 1")):
        page.goto(f"{replay}#/runs{place}")
        expect(page.locator("h1")).to_have_text(heading)
        expect(page.locator(".caveat")).to_have_text(said)
    page.goto(f"{replay}#/runs/a/1")
    expect(page.locator(".caveat")).to_have_count(0)


def test_markup_from_a_chart_or_a_model_is_shown_as_text(replay, page):
    for step, side in ((1, ".white"), (2, ".green")):
        page.goto(f"{replay}#/runs/a/1?step={step}")
        expect(page.locator(side)).to_contain_text("</script><img src=x")
        expect(page.locator("img")).to_have_count(0)
    refusal = (
        "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    )
    assert page.evaluate(refusal) == "TypeError"


def test_two_runs_step_together_and_fit_a_phone(replay, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{replay}#/runs/a/1?step=2")
    page.get_by_label("Compare with another run").select_option("b")
    expect(page.locator(".lane")).to_have_count(2)
    press(page, "Next step")
    expect(page.locator(".lane").nth(0)).to_contain_text("Kidneys of normal size")
    expect(page.locator(".lane").nth(1)).to_contain_text("That was not served")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_restricted_file_says_so_on_the_page(run, cases, page):
    freeze([episode(synthetic=False)], cases)
    run("real")
    greenwhite("replay", "--tag", "real")
    page.goto(Path("outputs/replay.html").resolve().as_uri() + "#/runs/real/1")
    expect(page.get_by_role("alert")).to_contain_text("This file is restricted")


def test_a_live_run_is_watched_stopped_and_run_to_its_end(cases, model, served, page):
    model.hold_at = 2
    page.goto(f"{served}#/live")
    press(page, "Start")
    expect(page.locator(".green")).to_contain_text("Kidneys of normal size")
    press(page, "Stop")
    expect(page.get_by_text("The run was stopped.")).to_be_visible()
    assert "N17" not in page.content()

    page.get_by_label("Cost budget").fill("7")
    press(page, "Start")
    expect(page.get_by_text("Working on turn 3")).to_be_visible()
    model.go.set()
    expect(page.locator(".labels").first).to_contain_text("N17.9")
    expect(page.get_by_role("meter", name="Cost")).to_contain_text("3 / 7")


def test_live_errors_come_in_plain_words(cases, model, served, page):
    model.script = lambda _: error(401, "Incorrect API key")
    page.goto(f"{served}#/live")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("key")
    page.get_by_label("Provider").select_option("openai")
    expect(page.locator(".sidebar")).to_contain_text("Set OPENAI_API_KEY")
    expect(page.get_by_role("button", name="Start")).to_be_disabled()


def test_a_person_plays_a_case_to_its_budget_and_is_saved(cases, command, served, page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{served}#/play")
    page.get_by_label("Your name").fill("Player A/B")
    press(page, "Choose a case")
    page.locator("a.choice").first.click()
    page.get_by_label("Differential").fill("Acute kidney injury\n\nGout")
    page.get_by_label("Note section").select_option("physical_exam")
    for evidence, name in enumerate(("Read section", "Next page", "Radiology"), 2):
        press(page, name)
        expect(page.locator(".chart .panel")).to_have_count(evidence)
    expect(page.locator(".chart")).to_contain_text("Physical exam, page 2")

    page.reload()
    expect(page.get_by_label("Differential")).to_have_value("Acute kidney injury\nGout")
    press(page, "History")
    expect(page.get_by_role("button", name="Procedures")).to_be_disabled()
    expect(page.get_by_role("meter")).to_have_count(0)
    assert "N17" not in page.content()
    press(page, "Submit diagnoses")
    expect(page.locator(".labels").first).to_contain_text("N17.9")

    (row,) = command("score", "play-player-a-b").json["episodes"]
    assert (row["scores"]["top1"], row["turns"], row["grace_used"]) == (1, 5, True)
