"""Subgroups, cohorts, asked pairs and tidy rows, from real runs of scripted models."""

import csv
import json
import re
import shutil
import sys
from pathlib import Path

import duckdb
import numpy as np
import pytest

from greenwhite.analysis.grouping import grouped
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.warehouse.groups import Groups
from invented import CHART, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer

RACES = ["WHITE"] * 26 + ["WHITE - RUSSIAN"] * 4 + ["BLACK/AFRICAN"] * 8 + ["ASIAN - KOREAN"] * 2


def script(request):
    """`plain` is never right. `keen` is right for women, and the judge agrees with nothing else."""
    prompt = request["messages"][0]["content"]
    if request["model"] == "judge":
        verdict = (
            {"answer": 1, "level": "exact", "label": "N17.9"}
            if "gout" in prompt
            else {"answer": 1, "level": "none", "label": None}
        )
        return json.dumps({"verdicts": [verdict]})
    return submit("AKI" if request["model"] == "keen" and '"gender":"F"' in prompt else "=gout")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with pytest.MonkeyPatch.context() as patch, ScriptedServer(script) as server:
        patch.chdir(folder)
        people = (
            CHART["profile"] | {"age": 30 + n, "gender": "FM"[n % 2], "race": race}
            for n, race in enumerate(RACES)
        )
        freeze(episode(9000 + n, chart={"profile": one}) for n, one in enumerate(people))
        run = (
            "run",
            "--episodes",
            "episodes.jsonl",
            "--base-url",
            server.url,
            "--judge-model",
            "judge",
        )
        greenwhite(*run, "--tag", "keen", "--model", "keen", "--repeats", 2)
        greenwhite(*run, "--tag", "plain", "--model", "plain")
        greenwhite(*run[:-2], "--tag", "once", "--model", "plain", "--baseline", "--temperature", 1)
    return folder


@pytest.fixture
def study(played):
    shutil.copytree(played, ".", dirs_exist_ok=True)


def compare(*flags, code=0):
    return greenwhite("compare", "--no-figures", *flags, code=code)


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def test_repeats_are_one_experiment_tested_by_case(study):
    [models] = [d for d in compare("--json").json["differences"] if d["comparison"] == "models"]
    assert (models["episodes"], abs(models["difference"]), models["caveats"]) == (40, 0.5, "")
    assert "across trials" in Path("outputs/report.html").read_text()
    assert not list(Path("outputs").rglob("*.png"))


def test_a_planted_variation_is_found_and_no_small_group_shows(study):
    tests = compare("keen", "plain", "--by", "sex,age", "--by", "race", "--json").json[
        "subgroup_tests"
    ]
    assert {(t["variable"], t["varies"]) for t in tests} == {
        ("sex", True),
        ("age", False),
        ("race", False),
    }
    rows = rows_of("outputs/experiments/subgroups.csv")
    assert list(rows[0]) == [
        "tag",
        "variable",
        "group",
        "episodes",
        "metric",
        "value",
        "low",
        "high",
    ]
    keen = {
        r["group"]: (r["episodes"], r["value"])
        for r in rows
        if (r["tag"], r["metric"]) == ("keen", "top1")
    }
    assert (keen["F"], keen["M"], keen["White"][0], keen["All others"][0]) == (
        ("20", "1.0"),
        ("20", "0.0"),
        "30",
        "10",
    )
    shared = Path("outputs/report.html").read_text() + str(rows)
    assert not re.search(r"Asian|KOREAN|\b90\d\d\b", shared)


def test_a_cohort_gives_the_figures_of_its_cases_and_changes_no_summary(study):
    before = sorted(Path("outputs/experiments").glob("*.json"))
    Path("women.yaml").write_text("sex: F\ncomplaint: urine\nhas: radiology")
    [tested] = compare("keen", "once", "--cohort", "women.yaml", "--json").json["differences"]
    assert (tested["episodes"], tested["score"], tested["reference_score"]) == (20, 1, 0)
    assert "Cohort: women" in Path("outputs/tables/overview.md").read_text()
    assert "Sex: F, 20" in Path("outputs/tables/methods.md").read_text()
    assert sorted(Path("outputs/experiments").glob("*.json")) == before


def test_restricted_figures_that_tell_of_few_patients_come_with_a_warning():
    people = (CHART["profile"] | {"gender": "FM"[n % 2]} for n in range(12))
    freeze(episode(n, chart={"profile": one}, synthetic=False) for n, one in enumerate(people))
    Path("women.yaml").write_text("sex: F")
    Path("few.yaml").write_text("sample: {size: 3}")
    with ScriptedServer(script) as server:
        run = ("run", "--episodes", "episodes.jsonl", "--base-url", server.url, "--model", "plain")
        greenwhite(*run, "--tag", "all")
        greenwhite(*run, "--tag", "most", "--limit", 11)
        greenwhite(*run, "--tag", "women", "--cohort", "women.yaml", "--limit", 2)
    assert "subtraction" in compare("all", "most", "--by", "sex").err
    assert "Do not share" not in compare("--tag", "all", "--by", "sex").err
    assert "under 5 patients" in compare("--tag", "all", "--cohort", "few.yaml").err
    assert "tell of each" in greenwhite("lock", "--tag", "women", "--output", "w.lock").err

    compare("all", "women", "--cohort", "women.yaml")
    methods = Path("outputs/tables/methods.md").read_text()
    assert "Sex: F, 6; In this run, 2. Scores are over 2 cases" in methods
    assert "chosen beforehand, in a file" in methods


def test_any_two_runs_are_compared_in_words(study):
    for pair in (("keen", "once"), ("once", "keen")):
        said = compare(*pair).out
        assert "keen is better than once" in said
        assert all(word in said for word in ("baseline", "temperature", "trials"))
    assert "too few cases" in compare("plain", "once").out


def test_the_judges_scores_can_be_tested(study):
    [tested] = compare("keen", "plain", "--metric", "judge_top1", "--json").json["differences"]
    assert (tested["score"], tested["reference_score"], tested["verdict"]) == (0.5, 1, "lower")
    assert "--judge" in compare("keen", "once", "--metric", "judge_top1", code=1).err
    assert "judged" in compare("--metric", "judge_f1", "--by", "sex").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["keen"], "two runs"),
        (["keen", "keen"], "different"),
        (["keen", "plan"], "Did you mean 'plain'"),
        (["--by", "sexx"], "did you mean 'sex'"),
    ],
)
def test_a_mistake_is_named(study, flags, cause):
    assert cause in compare(*flags, code=1).err


def test_without_logs_a_run_borrows_anothers_patients_or_says_so(study):
    shutil.rmtree("outputs/experiments/plain")
    assert compare("--by", "sex", "--json").json["groups"]
    assert "Only logs say" in compare("--tag", "plain", "--by", "sex", code=1).err


def test_the_methods_are_from_the_record(study):
    compare()
    methods = Path("outputs/tables/methods.md").read_text()
    stated = ("synthetic patients", "40 cases of 40 patients", "temperature 1.0 (once)", "2 times")
    assert all(text in methods for text in (*stated, "judge graded 80 of 80", "were masked"))


@pytest.mark.parametrize("name", ["results.csv", "results.parquet"])
def test_tidy_rows_give_the_reported_means(study, name):
    assert greenwhite("results", "--output", name, "--json").json["rows"] == 160
    query = f"select tag, sex, avg(top1), avg(judge_top1), max(trial) from '{name}' group by all"
    assert set(duckdb.sql(query).fetchall()) == {
        *(("keen", "F", 1, 0, 2), ("keen", "M", 0, 1, 2)),
        *(
            (tag, sex, 0, judged, 1)
            for tag, judged in (("plain", 1), ("once", None))
            for sex in "FM"
        ),
    }
    answers = {answer for (answer,) in duckdb.sql(f"select first_answer from '{name}'").fetchall()}
    assert answers == {"AKI", "'=gout" if name.endswith("csv") else "=gout"}
    Path("mine.csv").write_text("hadm_id\n1\n")
    assert "holds no results" in greenwhite("results", "--output", "mine.csv", code=1).err


@pytest.mark.parametrize(
    ("variable", "counts", "expected"),
    [
        ("age", {20: 2, 50: 9, 70: 6, 91: 1}, {"18 to 64": 11, "65 and over": 7}),
        ("age", {20: 6, 70: 7, None: 1}, {"65 to 79": 7, "All others": 7}),
        ("race", {"WHITE": 9, "ASIAN": 3, "OTHER": 3}, {"White": 9, "All others": 6}),
        ("gender", {"F": 30, "M": 4}, {}),
    ],
)
def test_small_groups_are_merged_so_that_none_can_be_worked_out(variable, counts, expected):
    # Three admissions each: it is patients who count.
    profiles = [{variable: value} for value, count in counts.items() for _ in range(count * 3)]
    patients = np.arange(len(profiles)) // 3
    found = grouped(variable.replace("gender", "sex"), profiles, patients, Groups(), 5)
    assert {name: inside.sum() // 3 for name, inside in found.items()} == expected


def test_the_test_of_variation_keeps_its_rate_and_finds_a_planted_effect(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(PROJECT_DIR / "benchmarks"), *sys.path])
    monkeypatch.setattr("greenwhite.analysis.interaction.SHUFFLES", 199)
    from subgroup_tests import NO_VARIATION, PLANTED, rejected

    rates = [rejected(design, 200) for design in NO_VARIATION.values()]
    assert max(rates) < 0.1 and 0.025 < np.mean(rates) < 0.065
    assert rejected([*PLANTED.values()][1], 100) > 0.85
