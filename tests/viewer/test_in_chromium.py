import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import doors
from greenwhite.episode import Label
from invented import by_turn, episode, freeze, greenwhite, reply, submit, turn_of
from scripted_server import Response, completion, error
from viewer.clicking import press, top_of

pytestmark = pytest.mark.slow


@pytest.fixture
def replay(run, caveats, address):
    run("a")
    run("b", "--max-turns", 2)
    caveats("b")
    return address("a", "b")


def test_a_run_is_filtered_and_stepped_through_by_keyboard(replay, page, model):
    calls, fetched = len(model.requests), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(replay)
    page.get_by_role("link", name="a", exact=True).click()
    page.get_by_role("button", name="No label in top 3").click()
    expect(page.locator("a.main")).to_have_text(["3"])
    page.get_by_role("group", name="Any label").get_by_role("button", name="All").click()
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
    page.goto(f"{replay}#/runs/a/1")
    expect(page.get_by_role("link", name="Next case")).to_be_visible()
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


def test_principal_misses_are_listed_and_stepped_through_under_the_filter(
    run, cases, model, address, page
):
    stays = [("K3580", "N179"), ("N179",), ("J189",), ("N179",), ("J189",), ("R509", "N179")]
    refused = {"profile": {**episode().chart.profile.model_dump(), "age": 33}}
    freeze(
        [episode(n, stay, refused if n == 5 else None) for n, stay in enumerate(stays, 1)], cases
    )
    model.script = lambda asked: "No." if '"age":33' in str(asked) else submit("AKI")
    figures = run("a").json["metrics"]
    page.goto(address("a") + "#/runs/a")
    misses = page.get_by_role("button", name="Principal not in top 3")
    expect(misses.locator("small")).to_have_text(str(round(5 * (1 - figures["principal_top3"]))))
    misses.click()
    expect(page.locator("a.main")).to_have_text(["1", "3", "5"])
    page.locator("a.main").first.click()
    expect(page.locator("h1")).to_have_text("Admission 1")
    page.keyboard.press("End")
    for following in (3, 5):
        page.get_by_role("link", name="Next case").click()
        expect(page.locator("h1")).to_have_text(f"Admission {following}")
    expect(page.get_by_role("link", name="Next case")).to_have_count(0)
    page.get_by_role("link", name="a (Principal not in top 3)").click()
    expect(page.locator("a.main")).to_have_text(["1", "3", "5"])
    page.get_by_role("button", name="Any label top-1").click()
    expect(page.locator("a.main")).to_have_text(["1"])


def test_back_and_the_breadcrumb_return_to_the_same_place_in_a_list(run, cases, address, page):
    freeze([episode(n, ("J189",)) for n in range(1, 81)], cases)
    run("a", "--max-turns", 1)
    page.goto(address("a", limit=80) + "#/runs/a?principal=missed")
    press(page, "Next")
    for leave in (page.go_back, page.locator(".crumbs a").nth(1).click):
        page.get_by_role("link", name="80", exact=True).click()
        expect(page.locator("h1")).to_have_text("Admission 80")
        leave()
        expect(page.locator(".pager")).to_contain_text("Page 2 of 2")
        expect(page.locator("[aria-pressed=true]").first).to_contain_text("not in top 3")
        if leave == page.go_back:
            expect(page.get_by_role("link", name="80", exact=True)).to_be_in_viewport()


def test_a_step_opens_at_its_top_with_the_evidence_above_the_reply(run, cases, address, page):
    long = "Line.\n" * 150
    chart = {"sections": {"chief_complaint": long}}
    chart["radiology"] = [episode().chart.radiology[0].model_dump() | {"text": long}]
    freeze([episode(chart=chart)], cases)
    run("a")
    run("b")
    home = address("a", "b")
    for width, query in ((1280, "&beside=b"), (360, "")):
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(f"{home}#/runs/a/1?step=2{query}")
        expect(page.locator(".lane")).to_have_count(1 + bool(query))
        assert top_of(page, ".panel.green") < top_of(page, ".panel.white")
        page.locator(".action").first.scroll_into_view_if_needed()
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text("RENAL U.S.").first).to_be_in_viewport()


def test_every_credit_has_its_reason_and_the_submitted_list_is_shown(
    run, cases, model, served, page
):
    titles = {"I110": "Hypertensive heart disease with heart failure", "I5023": "Heart failure"}
    labels = [
        Label(icd_code=code, title=title, seq_num=n, is_scored=True, is_principal=n == 1)
        for n, (code, title) in enumerate(titles.items(), 1)
    ]
    freeze([episode().model_copy(update={"labels": labels})], cases)
    answer = "acute on chronic systolic heart failure"
    model.script = by_turn(reply("submit_diagnosis", ["Gout"], diagnoses=[answer]))
    summary = Path(run("a").json["path"])
    page.goto(f"{served}#/runs/a/1")
    expect(page.locator(".body > .differential li")).to_have_text([answer])
    expect(page.get_by_text("Gout")).to_be_hidden()
    page.keyboard.press("End")
    expect(page.locator(".tile.right").first).to_contain_text("Principal top-1")
    expect(page.locator(".labels .chips")).to_have_text(["also answer 1", "answer 1"])
    expect(page.locator(".also")).to_contain_text(re.compile(r"I11\.0 \w+"))

    stored = json.loads(summary.read_text())
    del stored["episodes"][0]["matches"][0]["also"]
    summary.with_name("a_29990101T000000000000Z.json").write_text(json.dumps(stored))
    page.reload()
    expect(page.get_by_text("The first answer also names the principal label")).to_be_visible()


def test_a_cut_prompt_and_a_rejected_request_are_named(run, model, command, address, page):
    def script(asked):
        if turn_of(asked):
            return error(400, "Bad role") if asked["model"] == "strict" else submit("Gout")
        return Response(body=completion(reply("get_omr"), usage=(9, 9)))

    model.script = script
    run("a", "--limit", 1)
    run("b", "--limit", 1, "--model", "strict", code=1)
    home = address("a", "b")
    page.goto(f"{home}#/runs/a")
    expect(page.locator(".caveat")).to_contain_text(["cut prompts in 1 case", "Prompt may be cut"])
    page.locator("a.main").click()
    expect(page.locator(".white")).to_contain_text("may have cut the start of this prompt")
    page.goto(f"{home}#/runs/b/1?step=2")
    expect(page.locator(".white")).to_contain_text(re.compile("provider rejected.*Bad role", re.S))
    expect(page.locator(".timeline button").last).to_have_text("Request rejected")
    assert "no usable reply" not in page.locator("main").inner_text()


def test_runs_that_differ_look_different_and_a_damaged_summary_hides_nothing(run, address, page):
    good = Path(run("a").json["path"])
    good.with_name("a_29990101T000000000000Z.json").write_text(good.read_text()[:-40])
    run("b", "--max-cost", 9, "--temperature", 0.7)
    run("c", "--max-tokens", 500)
    page.goto(address("a", "b", "c"))
    a, b, c = (page.locator("tbody tr").nth(n) for n in range(3))
    expect(a.locator(".estimate b").first).to_have_text("33%")
    expect(a).to_contain_text(re.compile("Temperature 0Cost budget 30.*summary is damaged"))
    expect(b).to_contain_text("Temperature 0.7Cost budget 9")
    expect(c).to_contain_text("Max tokens 500")


def test_a_file_of_several_runs_takes_the_cases_that_they_share(run, address, page):
    Path("ids.txt").write_text("3\n2\n")
    run("a")
    run("b", "--hadm-ids", "ids.txt")
    page.goto(address("a", "b", limit=1) + "#/runs/a/2?beside=b")
    expect(page.locator(".lane")).to_have_count(2)


def test_each_trial_is_listed_and_can_stand_beside_another(run, model, address, page):
    answers = iter(["AKI"] * 2 + ["Gout"] * 2)
    model.script = lambda _: submit(next(answers))
    run("a", "--limit", 2, "--repeats", 2, "--concurrency", 1)
    page.goto(address("a"))
    expect(page.locator("tbody tr")).to_contain_text("2 trials")
    expect(page.get_by_text("Incomplete")).to_have_count(0)
    page.locator("a.main").click()
    expect(page.locator("a.main")).to_have_text(
        ["1 trial 1", "1 trial 2", "2 trial 1", "2 trial 2"]
    )
    page.locator("a.main").first.click()
    page.get_by_role("link", name="Next case").click()
    expect(page.locator(".heading")).to_contain_text("Trial 2 of 2")
    page.get_by_label("Compare with another run").select_option("Trial 1")
    expect(page.locator(".differential")).to_have_text(["Gout", "AKI"])


def test_an_outside_agent_is_replayed_on_imported_cases(cases, command, address, page, monkeypatch):
    lines = Path(doors.freeze_cases()).read_text().splitlines()
    monkeypatch.delitem(doors.HISTORIES, "Colic.")
    own = (
        json.loads(line) | {"collection": "ward", "case_id": f"bed/{n}"}
        for n, line in enumerate(lines)
    )
    Path(cases).write_text("".join(json.dumps(case) + "\n" for case in own))
    command("run", "--tag", "a", "--episodes", cases, "--agent", "doors:as_function", code=1)
    home = address("a")
    page.goto(f"{home}#/runs/a")
    page.get_by_role("link", name="bed/0").click()
    expect(page.locator(".heading")).to_contain_text(
        re.compile("Case bed/0.*doors:as_function.*ward")
    )
    expect(page.locator(".white h3")).to_have_count(0)
    page.locator(".timeline button").nth(3).click()
    expect(page.locator(".differential li")).to_have_text(doors.HISTORIES["Vomiting."])
    page.goto(f"{home}#/runs/a/3?step=end")
    expect(page.get_by_role("alert").last).to_contain_text(
        re.compile("agent failed.*ValueError", re.S)
    )
