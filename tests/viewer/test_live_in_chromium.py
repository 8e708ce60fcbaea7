import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripted_server import error
from viewer.clicking import press

pytestmark = pytest.mark.slow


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
    expect(page.get_by_text("Waiting for turn 3")).to_be_visible()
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


@pytest.mark.parametrize("status", [500, 429])
def test_a_wait_shows_its_length_attempt_and_last_error(cases, model, served, page, status):
    config = Path("configs/agent_configs.yaml")
    config.write_text(config.read_text().replace("max_attempts: 1", "max_attempts: 5"))
    model.hold_at, replies = 0, model.script
    model.script = lambda asked: replies(asked) and error(status, "Busy", {"Retry-After": "60"})
    page.goto(f"{served}#/live")
    press(page, "Start")
    expect(page.get_by_text(re.compile(r"Waited [1-9] s for script. Attempt 1.$"))).to_be_visible()
    model.go.set()
    failing = rf"Attempt 1 failed; the next is in \d+ s. Last error: HTTP {status}: Busy"
    expect(page.locator(".notice.warning")).to_contain_text(re.compile(failing))
    press(page, "Stop")
    expect(page.locator(".notice.warning")).to_have_count(0)


def test_another_server_lists_a_run_with_its_model_and_its_cause(
    cases, model, command, served, page
):
    model.script = lambda _: error(404, "No such model", code="model_not_found")
    command("episode", code=1)
    page.goto(f"{served}#/live")
    expect(page.locator("tbody td")).to_contain_text(["Admission 1", "Provider refused", "script"])
    page.locator("a.main").click()
    expect(page.locator(".heading .chip").first).to_have_text("script")
    expect(page.get_by_role("alert")).to_contain_text("does not serve the model")
    assert "--" not in page.get_by_role("alert").inner_text()


def test_following_outlasts_a_failed_poll_and_a_player(cases, model, served, page):
    model.hold_at = 1
    page.goto(f"{served}#/live")
    press(page, "Start")
    expect(page.get_by_text("Waiting for turn 2")).to_be_visible()
    page.route("**/api/live/*", lambda route: route.abort())
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    page.unroute_all()
    expect(page.get_by_role("alert")).to_have_count(0)

    page.request.post(f"{served}api/play/open", data={"player": "A", "hadm_id": 1})
    expect(page.get_by_text("This case is being played")).to_be_visible()
    page.reload()
    expect(page.locator(".differential")).to_have_count(0)
    press(page, "Stop")
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()
    model.go.set()
    page.locator("[name=case]").nth(1).check()
    press(page, "Start")
    expect(page.locator(".labels").first).to_contain_text("J18.9")
