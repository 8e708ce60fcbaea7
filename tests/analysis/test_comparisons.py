import json

import pytest

from analysis.studies import analysed, row, rows, save
from greenwhite.green.tools import load_tool_rules

TUNED, BASE = "google/medgemma-27b-text-it", "google/gemma-3-27b-it"


def pairs(report):
    return {(r["comparison"], r["experiment"], r["reference"]) for r in report.differences}


def section(report, name):
    return next(one for one in report.comparisons if one.name == name)


def test_each_comparison_varies_one_thing_taken_from_the_configuration():
    save("baseline")
    save("b", model="zeta", provider="vllm")
    save("c", max_turns=5)
    save("d", memory={})
    save("e", rows("1100", episode_hash="cut"), evidence="admission")
    save("f", rows("1100", episode_hash="blind"), masking="blind")
    save("two_things", model="omega", max_cost=99)
    save("real", model="real", synthetic=False, synthetic_notes=False)
    path = save("g")
    summary = json.loads(path.read_text())
    summary["config"]["reflex"] = {"rounds": 5}
    path.write_text(json.dumps(summary))
    report = analysed()
    assert pairs(report) == {
        ("models", "b", "baseline"),
        ("budgets", "baseline", "c"),
        ("memory", "d", "baseline"),
        ("evidence", "e", "baseline"),
        ("masking", "f", "baseline"),
        ("reflex", "g", "baseline"),
    }
    assert {found["caveats"] for found in report.differences} == {""}


def test_a_baseline_has_no_budget():
    save("agent")
    save("whole", baseline=True, max_turns=3)
    save("whole_z", baseline=True, max_turns=7, model="zeta")
    report = analysed()
    assert pairs(report) == {("baseline", "agent", "whole"), ("models", "whole_z", "whole")}
    assert [found["mean_cost"] for found in report.experiments] == [1, None, None]


def test_a_fine_tune_is_set_against_its_base_as_the_config_names_them():
    save("tuned", "1110", model=f"/weights/{TUNED.upper()}")
    assert f"--model {BASE}" in section(analysed(), "fine_tuning").skipped
    save("base", "1000", model=BASE)
    [found] = [r for r in analysed().differences if r["comparison"] == "fine_tuning"]
    assert (found["experiment"], found["difference"]) == ("tuned", 0.5)


def test_a_skipped_comparison_names_the_run_that_would_supply_it():
    save("a_memory", memory={})
    save("plain")
    assert (
        "Repeat 'plain' under a new tag, with --baseline" in section(analysed(), "baseline").skipped
    )


def test_differences_are_over_episodes_both_finished_and_failures_are_misses():
    save("a", rows("11x0?1")[::-1], model="a")
    save("b", rows("0111", first=2), model="b")
    [found] = analysed().differences
    assert found["episodes"] == 3
    assert (found["score"], found["reference_score"]) == pytest.approx((2 / 3, 1 / 3))
    assert "pools differ" in found["caveats"] and "incomplete" in found["caveats"]


def test_principal_comparisons_leave_out_episodes_without_a_principal_diagnosis():
    save("a", [*rows("00"), row(3, None, principal=None)], model="a")
    save("b", [*rows("10"), row(3, 1, principal=None)], model="b")
    [found] = analysed(metric="principal_top1").differences
    assert (found["episodes"], found["difference"]) == (2, 0.5)


def test_runs_with_no_episode_in_common_are_not_compared():
    save("a", model="a")
    save("b", rows("11", first=9), model="b")
    assert "Run them on the same pool" in section(analysed(), "models").skipped


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"temperature": 0.7}, "temperature"),
        ({"prompts_hash": "q"}, "prompts"),
        ({"scorer": "2.b"}, "scorer version"),
        ({"tools": load_tool_rules().model_copy(update={"page_characters": 900})}, "tool costs"),
        ({"episodes": [*rows("11"), *rows("00", 3, episode_hash="new")]}, "chart differs in 2"),
    ],
)
def test_a_second_difference_is_said_in_the_table_and_on_the_figure(change, said):
    save("a", model="a")
    save("b", model="b", **change)
    report = analysed()
    models = section(report, "models")
    assert not report.differences[0]["controlled"]
    assert said in models.tables[0].note and said in models.charts[1].footnote


def test_one_id_for_two_patients_is_not_a_shared_episode():
    save("a", "1111", model="a")
    save("b", [*rows("11"), *rows("00", 3, subject_id=77)], model="b")
    [found] = analysed().differences
    assert (found["episodes"], found["difference"]) == (2, 0)
    assert "2 shared ids have another patient" in found["caveats"]


def test_a_person_is_compared_with_models_whatever_their_sampling_settings():
    save("model")
    save("play-ann", provider="human", model="Ann", temperature=None, response_format="none")
    report = analysed()
    assert report.differences[0]["controlled"]
    assert section(report, "models").tables[0].rows[0][:2] == ["scripted", "Ann (human)"]


def test_two_runs_of_one_configuration_stay_apart():
    save("first", "1111")
    save("second", "0000", provider="azure")
    save("memory", memory={})
    report = analysed()
    assert sorted(found["difference"] for found in report.differences) == [-0.5, 0.5]
    assert "'first' and 'second' have the same configuration" in report.notes[0]
    assert [cells[2] for cells in section(report, "memory").tables[0].rows] == [
        "no memory [first]",
        "no memory [second]",
    ]


def test_holm_is_over_one_comparison_and_decides_the_reading():
    for model, hits in (("a", "000000"), ("b", "111111"), ("c", "000000")):
        save(model, hits, model=model)
    save("memory", "111111", model="a", memory={})
    found = {(r["experiment"], r["reference"]): r for r in analysed().differences}
    assert (found["b", "a"]["p"], found["b", "a"]["p_holm"]) == (1 / 32, 3 / 32)
    assert found["b", "a"]["verdict"] == "too few cases to tell"
    assert (found["memory", "a"]["p_holm"], found["memory", "a"]["verdict"]) == (1 / 32, "higher")


@pytest.mark.parametrize(("size", "verdict"), [(25, "too few"), (100, "alike within 5")])
def test_equal_scores_are_called_alike_only_with_enough_patients(size, verdict):
    for model in "ab":
        save(model, "10" * size, model=model)
    assert analysed().differences[0]["verdict"].startswith(verdict)


def test_among_many_models_the_figure_turns_each_pair_towards_the_highest_scorer():
    for model, hits in zip("abcdef", (1, 2, 6, 3, 4, 5), strict=True):
        save(model, ("1" * hits).ljust(10, "0"), model=model)
    models = section(analysed(), "models")
    heading, *lines = models.charts[1].panels[0].lines
    assert (heading.label, len(models.tables[0].rows)) == ("Against c", 15)
    drawn = {line.label: line.estimates[0] for line in lines}
    assert {name: found.mean for name, found in drawn.items()} == pytest.approx(
        {"f": -0.1, "e": -0.2, "d": -0.3, "b": -0.4, "a": -0.5}
    )
    assert all(x.interval[0] < x.mean < x.interval[1] for x in drawn.values())
