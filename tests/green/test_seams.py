"""What it takes to add a kind of evidence, a section, a field, an agent or a trial."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from greenwhite import Green, GreenwhiteError, MimicEpisode, read_log
from greenwhite.episode import Chart
from greenwhite.events import EventLog
from greenwhite.evidence import KINDS
from greenwhite.evidence.kind import Kind, Result
from greenwhite.experiments.plan import ExperimentSpec, open_plan
from greenwhite.experiments.play import play
from greenwhite.experiments.runner import DiagnosisRun
from greenwhite.files.workspace import Workspace
from greenwhite.green.tools import load_tool_rules, titles
from greenwhite.protocol import Stored
from invented import by_turn, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer


class Tracings(Stored):
    tracings: list[str] = []


class Ecg(Kind):
    part = Tracings
    name = "get_ecg"
    description = "electrocardiograms."
    title = "ECG"
    price = 3
    other_names = "ekg"

    def serve(self, chart, request):
        return Result("ecg", [{"text": text} for text in chart.tracings], "None was taken.")


class WiderChart(Tracings, Chart):
    pass


class WiderEpisode(MimicEpisode):
    chart: WiderChart
    ward: str | None = None


def wider(**chart):
    plain = episode().model_dump()
    return WiderEpisode.model_validate(plain | {"chart": plain["chart"] | chart})


def test_a_new_field_changes_the_hash_only_of_episodes_that_use_it():
    assert wider().content_hash() == episode().content_hash()
    assert wider().model_dump_json() == episode().model_dump_json()
    assert wider(tracings=["Sinus rhythm."]).content_hash() != episode().content_hash()


def test_one_declaration_gives_a_tool_its_price_title_refusals_and_place_in_the_baseline(
    monkeypatch,
):
    monkeypatch.setattr("greenwhite.green.tools.KINDS", [*KINDS, Ecg])
    case = wider(tracings=["Sinus rhythm."])
    green = Green(case)
    green.reset()
    assert green.step({"tool": "get_ecg"}).data == [{"text": "Sinus rhythm."}]
    assert (green.cost, titles()["get_ecg"]) == (3, "ECG")
    assert "Use get_ecg" in green.step({"tool": "read_ekg_strip"}).message
    assert "Sinus rhythm." in Green(case, baseline=True).reset().as_text()


def test_the_prices_that_init_writes_are_the_declared_ones():
    costs = load_tool_rules().costs
    assert {kind.name: costs[kind.name] for kind in KINDS} == {k.name: k.price for k in KINDS}


def test_a_section_added_to_the_rules_is_offered_and_served():
    greenwhite("init")
    with Path("rules/note_sections.csv").open("a") as rules:
        rules.write("discharge,travel_history,admission,travel_history,Known on arrival\n")
    green = Green(episode(chart={"sections": {"travel_history": "Peru."}}))
    green.reset()
    assert "travel_history" in green.tools[1].description
    asked = {"tool": "read_note_section", "arguments": {"section": "Travel history"}}
    assert green.step(asked).data == green.step({"tool": "ask_history"}).data != None  # noqa: E711


@pytest.mark.parametrize("move", ["ask_history", {}, {"tool": 7}, {"tool": "x", "arguments": [1]}])
def test_a_malformed_action_is_explained_and_costs_nothing(move):
    green = Green(episode())
    green.reset()
    with pytest.raises(GreenwhiteError, match="no action"):
        green.step(move)
    assert (green.turns, green.cost) == (0, 0)


def test_an_agent_without_a_model_gets_the_same_log():
    class Program:
        model, own_tools = None, ()

        async def play(self, case, journal):
            case.reset()
            case.step({"tool": "submit_diagnosis", "arguments": {"diagnoses": ["AKI"]}})

    asyncio.run(play(Green(episode()), Program(), EventLog(Path("log.jsonl"))))
    assert [event.event for event in read_log("log.jsonl")] == ["started", "step", "finished"]


def test_each_trial_has_its_own_log_and_row_and_resumes_alone():
    frozen = freeze([episode(1), episode(2)])
    with ScriptedServer(by_turn(submit("AKI"))) as server:
        spec = ExperimentSpec(tag="t", episodes=frozen, model="m", base_url=server.url)
        with open_plan(Workspace(Path("outputs")), spec) as plan:
            plan = replace(plan, manifest=plan.manifest.model_copy(update={"trials": 2}))
            DiagnosisRun(plan).execute()
            plan.experiment.log_path(1, trial=2).unlink()
            rows = DiagnosisRun(plan).execute().episodes
    assert [(row.hadm_id, row.trial) for row in rows] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert len(server.requests) == 5
