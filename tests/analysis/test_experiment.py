import pytest

from analysis.studies import analysed, row, rows, save
from greenwhite.analysis.run import chapter_of
from greenwhite.experiments.results import JudgeResult
from greenwhite.scoring.judge import JudgeVerdict


def table(report, name):
    return next(t for t in report.details[0].tables if t.name.endswith(f"/{name}"))


def test_an_incomplete_run_is_scored_on_what_finished_and_says_so_on_every_figure():
    save("a", "11x0????")
    report = analysed()
    [found] = report.experiments
    assert (found["top1"], found["episodes"], found["complete"]) == (0.5, 4, False)
    assert found["statuses"] == "4 provider_error, 3 submitted, 1 budget_exhausted"
    assert all("incomplete: 4 of 8" in chart.subtitle for chart in report.details[0].charts)
    assert "(incomplete)" in report.overviews[0].charts[0].panels[0].lines[0].label


@pytest.mark.parametrize(("size", "said"), [(25, "up to ±14"), (100, "")])
def test_a_small_sample_is_called_small(size, said):
    save("a", "10" * size)
    notes = " ".join(analysed().overviews[0].notes)
    assert said in notes and bool(notes) == bool(said)


def test_chapters_split_inside_a_letter():
    codes = ("B20", "D3A00", "D499", "D62", "H5462", "H6690", "O9A12", "T814XXA", "U071")
    assert [chapter_of(code).split(",")[0] for code in codes] == [
        *("Infectious", "Neoplasms", "Neoplasms", "Blood", "Eye", "Ear", "Pregnancy", "Injury"),
        "Special purposes",
    ]


def test_accuracy_by_chapter_follows_the_principal_diagnosis():
    save("a", [*rows("1", principal="J189"), *rows("10x", 2), row(9, 1, principal=None)])
    assert [cells[:3] for cells in table(analysed(), "chapters").rows] == [
        ["Genitourinary", "3", "33.3 (6.1\N{EN DASH}79.2)"],
        ["Respiratory", "1", "100.0 (20.7\N{EN DASH}100.0)"],
    ]


def test_invented_tools_share_one_name_and_sequences_add_up():
    invented = [row(n, 1, tools=[f"tool {n}", f"other {n}"]) for n in range(1, 4)]
    rare = [row(n, 1, tools=["get_omr"] * n) for n in range(4, 13)]
    save("a", invented + rare)
    found = table(analysed(), "sequences").rows
    assert found[0] == ["(no such tool) \N{MULTIPLICATION SIGN}2", "3", "25.0"]
    assert found[-1][:2] == ["2 other sequences", "2"]


def judged(hadm_id, ours, theirs, model="j"):
    judge = JudgeResult(
        judge={"model": model},
        verdicts=[JudgeVerdict(level="exact" if theirs else "none", icd_code=None, reason="")],
        scores=row(hadm_id, theirs).scores,
        prompt_tokens=0,
        completion_tokens=0,
    )
    return row(hadm_id, ours, judge=judge)


def test_matcher_and_judge_are_set_side_by_side():
    save("a", [judged(1, 1, 1), judged(2, 0, 1), judged(3, 0, 1), *rows("x", 4)], model="j")
    report = analysed()
    assert [cell[:4] for cell in table(report, "judge").rows[0][1:]] == ["25.0", "75.0"]
    chart = report.details[0].charts[-1]
    grades = chart.panels[1]
    assert (grades.columns[0], grades.rows["Matcher: none"]) == ("exact", [2, 0, 0])
    assert "judged its own answers" in chart.footnote


def test_a_partly_judged_run_shows_one_judges_agreement_and_no_judges_score():
    save("a", [judged(1, 1, 1), judged(2, 1, 0, model="another"), *rows("1", 3)])
    report = analysed()
    chart = report.details[0].charts[-1]
    [grades] = chart.panels
    assert grades.rows["Matcher: exact"] == [1, 0, 0] and "1 of 3 answers" in chart.footnote
    assert report.experiments[0]["judge_top1"] is None


def test_tokens_and_dollars_are_per_finished_episode():
    unfinished = rows("?", 3)[0].model_copy(update={"prompt_tokens": 9000})
    finished = rows("10", prompt_tokens=1000, completion_tokens=100)
    save("a", [*finished, unfinished], prices={"prompt": 2, "completion": 10})
    [found] = analysed().experiments
    assert (found["mean_tokens"], found["mean_dollars"]) == pytest.approx((1100, 0.003))
