"""What a reader is told of a score: its name, its floor, and what the run really was."""

import json
import re

import pytest

from analysis.studies import analysed, rows, save
from greenwhite.analysis.content import Curves, Dots, Scatter
from greenwhite.scoring.episode_score import METRICS

LISTS = {name: ["sepsis"] if "principal" in name else ["gout", "anemia"] for name in METRICS}


def amend(path, floor=0.25, answers=LISTS, **metrics):
    """Without `answers`, the floors are as the first release wrote them."""
    summary = json.loads(path.read_text())
    floors = summary["metrics"]["floors"]
    floors |= {name: floor / 2 if "principal" in name else floor for name in METRICS}
    floors["answers"] = answers
    if answers is None:
        del floors["answers"]
    summary["metrics"] |= metrics
    path.write_text(json.dumps(summary))


def tables(report):
    return {table.name: table for section in report.sections for table in section.tables}


def charts(report):
    return {chart.name: chart for section in report.sections for chart in section.charts}


def floors_drawn(chart):
    found = []
    for panel in chart.panels:
        if isinstance(panel, Dots):
            found += [line.floor for line in panel.lines]
        elif isinstance(panel, Curves | Scatter):
            found += panel.floors.values()
    return set(found) - {None}


@pytest.mark.parametrize("metric", ["top1", "top3_exact", "f1"])
def test_no_top_score_is_shown_without_saying_whose_and_the_principal_leads(metric):
    for model in "ab":
        amend(save(model, rows("1100", principal_recognisable=True), model=model))
    report = analysed(metric=metric)
    assert set(re.findall(r"(?i)(?:\w+ )?top-\d", repr(report.sections))) == {
        f"{whose} top-{k}" for whose in ("Principal", "label") for k in (1, 3)
    }
    shown, drawn = tables(report), charts(report)
    assert {
        shown["overview"].headings[2],
        shown["a/scores"].rows[0][0],
        shown["a/floors"].rows[0][0],
        shown["a/recognisable"].headings[2],
        drawn["a/scores"].panels[0].lines[0].label,
        report.overviews[0].charts[0].title.removesuffix(" by experiment"),
    } == {"Principal top-1"}
    assert {found["metric"] for found in report.differences} == {metric}


def test_each_score_stands_beside_its_own_floor_and_the_list_is_shown():
    amend(save("a"))
    shown = tables(analysed())
    overview = shown["overview"]
    assert overview.headings[2:6] == ["Principal top-1", "Floor", "Any label top-1", "Floor"]
    assert overview.rows[0][3:6:2] == ["12.5", "25.0"]
    assert "best fixed answer list" in overview.note and "commonest" not in overview.note
    assert ["Principal top-1", "12.5", "sepsis"] in shown["a/floors"].rows
    assert ["Any label top-3, exact", "25.0", "gout; anemia"] in shown["a/floors"].rows


def test_one_patients_diagnoses_are_not_listed_as_a_floor():
    amend(save("a", rows("10", subject_id=7)))
    assert "sepsis" not in repr(analysed().sections)


def test_a_floor_without_its_list_is_shown_nowhere_and_the_remedy_is():
    for model in "ab":
        amend(save(model, model=model), floor=0.374, answers=None)
    report = analysed()
    assert not any(map(floors_drawn, charts(report).values()))
    assert not {"37.4", "18.7"} & {c for t in tables(report).values() for r in t.rows for c in r}
    assert {row[f"{name}_floor"] for row in report.experiments for name in METRICS} == {None}
    assert "'a', 'b'" in report.notes[-1] and "greenwhite score TAG" in report.notes[-1]
    assert "greenwhite score TAG" in charts(report)["overview"].footnote


def test_runs_on_other_episodes_keep_their_own_floors_and_lend_none():
    amend(save("a", "1110", model="a"), floor=0.5)
    amend(save("b", "110", model="b"), floor=0.9, answers=None)
    amend(save("c", "10000", model="c"), floor=0.2)
    drawn = charts(analysed())
    assert drawn["compare_cost"].panels[0].floors == {1: 0.5, 3: 0.2}
    for name in ("overview", "compare_models"):
        assert [line.floor for line in drawn[name].panels[0].lines] == [0.5, None, 0.2]


def test_a_run_keeps_its_number_in_every_plot_and_no_heading_passes_for_its_tag():
    for tag, hits in {"best": "1111", "A": "1110", "B": "1000"}.items():
        spent = [row.model_copy(update={"prompt_tokens": 9, "calls": 1}) for row in rows(hits)]
        save(tag, spent, model=tag, baseline=tag == "best")
    report = analysed()
    cost, tokens = (
        charts(report)[f"compare_{what}"].panels[1].names for what in ("cost", "tokens")
    )
    assert (list(cost), list(tokens)) == ([2, 3], [1, 2, 3])
    assert cost.items() < tokens.items()
    assert not {"A", "B"} & set(" ".join(tables(report)["compare_models"].headings).split())


@pytest.mark.parametrize("leaky", "ab")
def test_a_run_with_labels_in_its_charts_is_never_called_plainly_masked(leaky):
    for model in "ab":
        amend(save(model, model=model), labels_in_chart=3 if model == leaky else None)
    report = analysed()
    [note] = report.notes
    assert f"'{leaky}' is not fully masked: in 3 episodes" in note
    marked = f"{leaky} (labels left in 3 charts)"
    for name in ("overview", "effort", "compare_tool_use", "compare_cost"):
        assert marked in [cells[0] for cells in tables(report)[name].rows]
    assert "label masking (labels left in 3 charts)" in charts(report)[f"{leaky}/scores"].subtitle
    assert f"3 of the charts of '{leaky}'" in charts(report)["compare_models_differences"].footnote
    assert {row["tag"] for row in report.experiments if row["labels_in_chart"]} == {leaky}


@pytest.mark.parametrize(("other", "controlled"), [([], False), (["reasoning_effort"], True)])
def test_a_refused_parameter_is_said_and_counts_as_a_difference(other, controlled):
    asked = {"parameters": {"reasoning_effort": "high"}}
    amend(save("a", model="a", **asked), dropped_parameters=["reasoning_effort"])
    amend(save("b", model="b", **asked), dropped_parameters=other)
    report = analysed()
    assert "'a', the server refused reasoning_effort" in report.notes[0]
    assert report.differences[0]["controlled"] is controlled
    assert report.experiments[0]["dropped_parameters"] == "reasoning_effort"
