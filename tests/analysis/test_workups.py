import csv
from pathlib import Path

import pytest

from analysis.studies import SPACE, analysed, row, rows, save
from analysis.test_headlines import charts, tables
from greenwhite.analysis.publishing import write_report
from greenwhite.analysis.run import UNKNOWN_TOOL

WORKUP = {"task": "workup", "evidence": "admission", "cutoff_hours": 24}
REAL = {"synthetic": False, "synthetic_notes": False}
PRINCIPAL = ["principal_top1", "principal_top3"]


def save_workup(tag, episodes="1100", **conditions):
    return save(tag, episodes, **{"model": tag} | WORKUP | conditions)


def pairs(report):
    return {(x["comparison"], x["experiment"], x["reference"]) for x in report.differences}


@pytest.mark.parametrize(
    ("config", "flag", "replay", "workup"),
    [
        ("alpha: 0.05", None, "top1", PRINCIPAL),
        ("metric: top1", None, "top1", PRINCIPAL),
        ("metric: f1", None, "f1", ["f1"]),
        ("metric: f1\nworkup_metric: top1", None, "f1", ["top1"]),
        ("metric: f1\nworkup_metric: recall", "top1", "top1", ["top1"]),
    ],
)
def test_work_ups_test_the_principal_unless_the_user_chose_otherwise(config, flag, replay, workup):
    Path("configs").mkdir()
    Path("configs/analysis.yaml").write_text(config)
    for model in "ab":
        save(f"replay-{model}", model=model)
        save_workup(model)
    tested = [(found["task"], found["metric"]) for found in analysed(metric=flag).differences]
    assert tested == [("replay", replay), *(("workup", metric) for metric in workup)]


def test_the_correction_is_over_both_tested_scores():
    save_workup("a", "000000")
    save_workup("b", "111111")
    assert [(x["p"], x["p_holm"]) for x in analysed().differences] == [(1 / 32, 1 / 16)] * 2


def test_the_tasks_share_no_pair_table_or_figure_though_both_are_named():
    for model in ("left", "right"):
        save(f"replay-{model}", model=f"replayed-{model}", evidence="admission")
        save_workup(f"worked-{model}")
    report = analysed("replay-*", "worked-*")
    assert pairs(report) == {("models", f"{t}-right", f"{t}-left") for t in ("replay", "worked")}
    shown = [part for section in report.sections for part in (*section.charts, *section.tables)]
    assert len({(type(part), part.name) for part in shown}) == len(shown)
    assert not [
        part.name for part in shown if "replayed-" in repr(part) and "worked-" in repr(part)
    ]
    [why] = report.notes
    assert "'worked-left'" in why and "never paired" in why


def test_collections_are_never_paired_though_their_cases_have_the_same_numbers():
    for model in ("left", "right"):
        for name in ("ward", "clinic"):
            save(f"{name}-{model}", model=model, collection=name, published=name == "clinic")
    report = analysed("ward-*", "clinic-*")
    assert pairs(report) == {("models", f"{c}-right", f"{c}-left") for c in ("ward", "clinic")}
    assert {row["collection"] for row in report.differences} == {"ward", "clinic"}
    assert [note[:7] for note in report.notes if "may have seen" in note] == ["clinic:"]


def test_two_cut_offs_meet_only_in_their_own_comparison():
    save_workup("day", model="a")
    save_workup("hours", rows("1000", episode_hash="less"), model="a", cutoff_hours=6)
    save_workup("other", model="b")
    report = analysed()
    assert pairs(report) == {("models", "other", "day"), ("cutoff", "day", "hours")}
    assert all(found["controlled"] for found in report.differences)
    assert "2 different cut-offs" in report.notes[0]
    assert [r[0] for r in report.overviews[0].tables[0].rows] == ["a", "a, work-up to 6 hours", "b"]


def test_each_task_counts_its_own_tools():
    episodes = rows("10", tools=["order_labs", "get_procedures", "get_procedures"])
    for model in "ab":
        save(f"replay-{model}", episodes, model=model)
        save_workup(model, episodes)
    shown = tables(analysed())
    replay, workup = (
        dict(zip(shown[name].headings, shown[name].rows[0], strict=True))
        for name in ("compare_tool_use", "workup_compare_tool_use")
    )
    assert (replay["procedures"], replay[UNKNOWN_TOOL], replay.get("labs")) == (
        "2.00",
        "1.00",
        None,
    )
    assert (workup["labs"], workup[UNKNOWN_TOOL], workup.get("procedures")) == (
        "1.00",
        "2.00",
        None,
    )


def test_a_work_ups_figures_reach_the_tables_the_csv_and_the_page():
    counts = {"orders": 4, "orders_done": 3, "abnormal": 5, "abnormal_seen": 1}
    episodes = [row(n, n % 2, counts=counts, confidence=c) for n, c in enumerate([0.9, 0.9, None])]
    save_workup("a", episodes, open_data=True, **REAL)
    save("replay", "?", baseline=True, **REAL)
    report = analysed("a")
    scores, orders, _ = report.overviews[0].tables
    assert scores.headings[2:] == ["Principal top-1", "Floor", "Principal top-3", "Floor", "F1"]
    assert [cell.split()[0] for cell in orders.rows[0]] == ["a", "1.0", "75.0", "20.0", "0.41", "2"]
    assert charts(report)["a/reliability"].panels[0].points == [(0.9, 0.5, 2)]
    assert all("open MIMIC-IV demo" in part.mark for part in charts(report).values())

    assert "Open Database License" in write_report(SPACE).read_text()
    with (SPACE.experiments / "summary_table.csv").open() as stream:
        found = [(r["task"], r["data"], r["orders_done"]) for r in csv.DictReader(stream)]
    assert found == [("replay", "MIMIC-IV", ""), ("workup", "open MIMIC-IV demo", "0.75")]


def test_a_run_that_predates_the_open_data_label_still_pairs_with_one_that_has_it():
    save("old", model="a", **REAL)
    save("new", model="b", open_data=True, **REAL)
    [pair] = analysed().differences
    assert pair["controlled"] and not pair["synthetic"]
