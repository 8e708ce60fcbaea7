"""A release's warehouse and corpus stay usable, and can be built upon."""

import json
import shutil
from pathlib import Path

import pytest

from greenwhite import load_episodes
from invented import greenwhite
from release import surface, viewing
from release.releases import repeat

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("own_study")]


def exported(*flags):
    greenwhite("export", *flags, "--output", "exported.jsonl")
    return [one.content_hash() for one in load_episodes("exported.jsonl")]


def assert_both_views_are_as_released(record):
    assert [exported(), exported("--evidence", "admission")] == list(record["episodes"].values())


def test_the_warehouse_gives_the_episodes_that_it_gave_then(record):
    assert_both_views_are_as_released(record)


def test_a_new_run_and_the_viewer_need_no_frozen_file(record):
    shutil.rmtree("outputs/episodes")
    today = repeat(["run", "--model", "plain", "--limit", 4])
    assert surface.requests_digest(today.requests) == record["runs"]["finished"]["requests"]
    greenwhite("export")
    with viewing.serving() as ask:
        assert str(record["first"]) in json.dumps(ask("/api/cases"))


def test_a_build_over_it_with_the_released_rules_lets_a_half_done_run_resume(record):
    greenwhite("build", "--mimic", "outputs/synthetic")
    assert_both_views_are_as_released(record)
    run = record["runs"]["half-warehouse"]
    assert len(repeat(run["command"]).requests) == run["calls_left"]


def test_the_same_seed_and_the_bundled_rules_give_episodes_of_the_released_form(record):
    """Invented text and masks may be improved, so the fields are pinned, and not their values."""
    frozen = Path(next(iter(record["episodes"])))

    def form():
        episodes = list(map(json.loads, frozen.read_text().splitlines()))
        assert {one["format_version"] for one in episodes} == {1}
        return {key for key in surface.keys(episodes) if ".sections." not in key}

    released = form()
    for folder in ("configs", "rules", "outputs"):
        shutil.rmtree(folder)
    greenwhite(*record["synth"])
    greenwhite("build", "--mimic", "outputs/synthetic")
    assert form() == released


def test_the_corpus_serves_new_runs_and_takes_another_source(record):
    for name in ("reflex", "medcorr:react"):
        today = repeat(record["runs"][name]["command"], "--tag", "afresh")
        assert "defines acute kidney injury" in json.dumps(today.requests)
    Path("more.jsonl").write_text(json.dumps({"id": "gout", "text": "Urate crystals mean gout."}))
    greenwhite("corpus", "build", "more.jsonl")
    for query, document in (("creatinine", "kidney"), ("urate", "gout")):
        assert greenwhite("corpus", "search", query, "--json").json[0]["doc_id"] == document
