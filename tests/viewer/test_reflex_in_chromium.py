from pathlib import Path

import pytest
from playwright.sync_api import expect

from greenwhite.reflex.rounds import Concluded
from reviews import PASSAGES
from viewer.reflex_runs import (
    CLEAN,
    NO_ERROR,
    ODD_IDS,
    TAGS,
    call,
    finished,
    second_try,
    two_rounds,
    write_notes,
)

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)


def test_a_reflex_run_is_stepped_through_with_greens_turns(run, model, command, address, page):
    Path("book.jsonl").write_text(f'{{"id": "k", "title": "k", "text": "{PASSAGES["kidney"]}"}}')
    command("corpus", "build", "book.jsonl", "--embedder", "none")
    run("plain", "--limit", 1)
    model.script = second_try()
    run("r", "--reflex", "--limit", 1, "--min-mean", 4.5)
    home = address("plain", "r")
    page.goto(home)
    expect(page.locator("tr", has_text="Reflex").locator("a")).to_have_text("r")
    page.goto(f"{home}#/runs/r/1")
    steps = [
        ("Turn 1", 1, 0),
        ("Search: creatinine rise", 1, 1),
        (PASSAGES["kidney"], 1, 1),
        ("Proposed listGout", 1, 1),
        ("VerdictRejectedMean2 needs 4.5", 1, 1),
        ("Lesson 1WhiteTurn 2", 2, 1),
        ("Not a turn", 2, 2),
        ("An evaluator was dropped", 2, 2),
        ("accepted the answer of round 2", 3, 2),
        ("N17.9", 3, 2),
    ]
    for text, turns, cost in steps:
        expect(page.locator(".scene")).to_contain_text(text)
        expect(page.locator(".meter b")).to_have_text([f"{turns} / 4", f"{cost} / 30"])
        assert ("N17.9" in page.locator("main").inner_text()) == (text == "N17.9")
        page.keyboard.press("ArrowRight")
    page.goto(f"{home}#/runs/r/1?step=5&beside=plain")
    expect(page.locator(".lane").nth(0)).to_contain_text("Rejected")
    expect(page.locator(".lane").nth(1)).to_contain_text("N17.9")


def test_notes_of_any_id_are_found_replayed_and_compared_on_a_phone(address, page):
    write_notes("t", {note_id: two_rounds() for note_id in ODD_IDS} | {"z": [finished(NO_ERROR)]})
    write_notes("few", {"..": [call(), finished(NO_ERROR)]}, "fewshot", examples=["train-7"])
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address("t", "few"))
    page.get_by_role("link", name="t", exact=True).click()
    page.get_by_role("button", name="Error found").click()
    expect(page.locator("a.main")).to_have_text(ODD_IDS)
    page.locator("a.main").last.click()
    for note_id in reversed(ODD_IDS):
        expect(page.locator("h1")).to_have_text(f"Note {note_id}")
        page.keyboard.press("[")

    for text in (TAGS, "3 more", "Answer sooner", "needs 4.25", "round 2", "Sentence 1 is wrong"):
        expect(page.locator(".stack")).to_contain_text(text)
        expect(page.locator(".sentences li").first).to_have_text(f"0A tick bit him. {TAGS}")
        expect(page.locator("img, .marked, .key")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.keyboard.press("ArrowRight")
    page.reload()
    expect(page.locator(".key")).to_contain_text("Borrelia")
    page.get_by_label("Compare with another run").select_option("few")
    expect(page.locator(".answer .chip")).to_have_text(["Error found", "Error missed"])
    page.keyboard.press("Home")
    expect(page.locator(".lane").nth(1)).to_contain_text("train-7")


def test_a_note_that_ran_out_of_rounds_is_not_shown_as_rightly_cleared(address, page):
    cleared = [finished(NO_ERROR, CLEAN)]
    write_notes("t", {"a": cleared, "b": [Concluded(basis="rounds_ended"), *cleared]})
    page.goto(address("t") + "#/runs/medcorr:t")
    expect(page.locator("td .chip")).to_have_text(["Rightly no error", "Ran out of rounds"])
    page.locator("a.main").last.click()
    page.get_by_role("button", name="Result").click()
    expect(page.locator(".answer")).to_contain_text("Ran out of roundsNo answer was accepted")
