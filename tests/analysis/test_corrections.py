import csv
import json
import shutil
from pathlib import Path

import pytest

from greenwhite.analysis.corrections import analyse_corrections
from greenwhite.analysis.criteria import load_settings
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.medcorr.grading import TITLES
from invented import greenwhite
from release.releases import RELEASES, unpack
from reviews import prompt_of
from scripted_server import ScriptedServer, error

CASES = 40
FIXED = "The drug is amoxicillin."


def write_notes(path, word="finding", labelled=True):
    """Each case twice: note 2n has an error in sentence 1, and note 2n + 1 has none."""
    header = ["Text ID", "Text", "Sentences", "Error Flag", "Error Type", "Error Sentence ID"]
    rows = [[*header, "Corrected Sentence"]]
    for n in range(2 * CASES):
        history = " ".join(f"{word}{n // 2}x{place}" for place in range(20)) + "."
        plan = FIXED if n % 2 else "The drug is warfarin."
        # The space after the correction counts in the official ROUGE, and the logs lack it.
        key = [0, "NA", -1, "NA"] if n % 2 else [1, "drug" if n < 20 else "dose", 1, f"{FIXED} "]
        rows.append([f"secret-{n}", f"{history} {plan}", f"0 {history}\n1 {plan}", *key])
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows(row if labelled else row[:3] for row in rows)


def script(request):
    """`never` finds no error. `flaky` and `garbled` are perfect but for the first case."""
    model, prompt = request["model"], prompt_of(request)
    if "finding0x0" in prompt and model in ("flaky", "garbled"):
        return error(503, "Overloaded") if model == "flaky" else "No idea."
    if "warfarin" in prompt and model != "never":
        return json.dumps({"is_error": True, "sentence_id": 1, "corrected_sentence": FIXED})
    return json.dumps({"is_error": False, "reasoning": "It is sound."})


def run(tag, model, *flags, code=0):
    with ScriptedServer(script) as server:
        target = ("--base-url", server.url, "--model", model, "--tag", tag)
        return greenwhite("medcorr", "run", "--method", "fewshot", *target, *flags, code=code)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        Path("configs").mkdir()
        Path("configs/agent_configs.yaml").write_text(
            "providers: {openai: {retry_seconds: 0, max_attempts: 1}}"
        )
        write_notes(Path("own.csv"))
        write_notes(Path("other.csv"), word="symptom")
        write_notes(Path("bare.csv"), labelled=False)
        for model in ("perfect", "never", "flaky", "garbled"):
            run(model, model, "--notes", "own.csv", code=int(model == "flaky"))
        run("warm", "perfect", "--notes", "own.csv", "--temperature", 0.7)
        run("elsewhere", "never", "--notes", "other.csv")
        run("bare", "perfect", "--notes", "bare.csv")
    return folder


@pytest.fixture
def study(played):
    shutil.copytree(played, ".", dirs_exist_ok=True)


def analyse(*tags, **options):
    return analyse_corrections(Workspace(Path("outputs")), load_settings(), tags, **options)


def summary_of(tag):
    return Path(f"outputs/medcorr/runs/{tag}/summary.json")


def assert_figures_are_the_stored_ones(rows):
    assert rows
    for row in rows:
        stored = json.loads(summary_of(row["tag"].removeprefix("medcorr:")).read_text())["metrics"]
        for name in TITLES:
            assert row[name] == stored["scores"][name]
            if "intervals" in stored:
                assert [row[f"{name}_low"], row[f"{name}_high"]] == stored["intervals"][name]
                assert row[f"{name}_floor"] == stored["floors"][name]


def test_a_report_agrees_with_the_runs_own_summaries_and_holds_no_note(study):
    found = analyse()
    assert_figures_are_the_stored_ones(found.experiments)
    assert not [note for note in found.notes if "trimmed" in note]
    assert not [word for word in ("secret", "finding0", "amoxicillin") if word in repr(found)]


def test_a_models_failure_is_wrong_and_an_unfinished_note_is_left_out(study):
    found = analyse("flaky", "medcorr:garb*")
    figures = [
        (row["episodes"], row["flag_accuracy"], row["complete"]) for row in found.experiments
    ]
    assert figures == [(78, 1, False), (80, 78 / 80, True)]
    [pair] = found.differences
    assert (pair["episodes"], pair["difference"]) == (78, 0) and "incomplete" in pair["caveats"]
    assert "78 of 80 notes" in found.notes[0]


def test_twins_are_one_case_and_a_run_prints_its_interval_and_floor(study):
    assert [row["patients"] for row in analyse("never").experiments] == [CASES]
    printed = " ".join(run("never", "never", "--notes", "own.csv").out.split())
    assert "Flag accuracy 0.5000 0.3520\N{EN DASH}0.6480 0.5000" in printed


def test_the_floor_is_a_fixed_sentence_where_that_beats_no_error(study):
    run("few", "never", "--notes", "own.csv", "--ids", "secret-0,secret-1,secret-2,secret-4")
    [row] = analyse("few").experiments
    assert [row[f"{name}_floor"] for name in TITLES] == [0.75, 0.75, 0.25]


def test_scores_are_split_by_the_keys_error_type(study):
    rows = analyse("never").overviews[0].tables[1].rows
    assert [(row[0], row[2], row[3].split()[0]) for row in rows] == [
        ("no error", "40", "100.0"),
        ("dose", "30", "0.0"),
        ("drug", "10", "0.0"),
    ]


def test_pairs_vary_one_thing_on_the_same_notes(study):
    found = analyse("perfect", "never", "warm", "elsewhere")
    assert [
        (row["comparison"], row["experiment"], row["reference"], row["controlled"], row["verdict"])
        for row in found.differences
    ] == [
        ("medcorr_models", "medcorr:perfect", "medcorr:never", True, "higher"),
        ("medcorr_models", "medcorr:warm", "medcorr:never", False, "higher"),
        ("medcorr_settings", "medcorr:warm", "medcorr:perfect", True, "too few cases to tell"),
    ]
    assert found.differences[0]["p_holm"] == 2 * found.differences[0]["p"]


def test_an_asked_pair_is_answered_in_sentences(study):
    [section] = analyse(asked=("never", "medcorr:warm")).comparisons
    text = " ".join(section.findings)
    assert text.startswith("'medcorr:warm' is better than 'medcorr:never', by 50.0 points.")
    assert "p < 0.001" in text and "model (never against perfect)" in text
    assert "temperature (0.0 against 0.7)" in text


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("elsewhere", "no finished note in common"),
        ("bare", "no answer key"),
        ("never", "two different"),
        ("absent", "two different"),
    ],
)
def test_a_pair_that_cannot_be_tested_is_refused(study, other, reason):
    with pytest.raises(GreenwhiteError, match=reason):
        analyse(asked=("never", other))


def test_runs_without_scores_are_passed_over_with_a_note(study):
    with ScriptedServer(script) as server:
        flags = ("--base-url", server.url, "--model", "never", "--train", "own.csv")
        greenwhite("medcorr", "reason", *flags, "--sample", 1, "--tag", "why")
    summary_of("never").write_text("{")
    found = analyse("bare", "never", "why")
    assert not found.overviews and analyse("absent") is None
    for note, reason in zip(found.notes, ("no answer key", "damaged", "explains"), strict=True):
        assert reason in note


def test_labels_that_come_after_the_answers_are_used(study):
    run("bare", "perfect", "--notes", "own.csv")
    [pair] = analyse(asked=("bare", "never")).differences
    assert (pair["episodes"], pair["difference"]) == (80, 0.5)


def test_trimmed_keys_in_an_older_run_make_no_difference_between_equal_answers(study):
    stored = json.loads(summary_of("warm").read_text())
    for note in stored["notes"]:
        del note["grade"]
    summary_of("warm").write_text(json.dumps(stored))
    found = analyse(asked=("warm", "perfect"), metric="rouge1_composite")
    assert found.differences[0]["difference"] == 0 and "trimmed" in found.notes[0]
    assert found.experiments[0]["rouge1_composite"] == found.experiments[1]["rouge1_composite"]


@pytest.mark.parametrize("release", RELEASES)
def test_released_runs_are_compared_and_marked_as_synthetic(release):
    unpack(release, ".")
    found = analyse()
    assert_figures_are_the_stored_ones(found.experiments)
    assert {"medcorr:fewshot", "medcorr:half-react"} <= {row["tag"] for row in found.experiments}
    [pair] = analyse(asked=("fewshot", "reflex")).differences
    assert pair["synthetic"] and not pair["controlled"]
    parts = [part for one in found.overviews for part in (*one.charts, *one.tables)]
    assert {part.mark for part in parts} == {"Synthetic notes: not a clinical result"}


def test_the_sample_is_synthetic_even_beside_real_examples(study):
    run("mixed", "never", "--train", "own.csv")
    assert analyse("mixed").experiments[0]["data"] == "synthetic notes"


def test_the_commands_cover_a_workspace_with_only_corrections(study):
    asked = ("compare", "perfect", "medcorr:never", "--no-figures")
    assert "'medcorr:perfect' is better than 'medcorr:never'" in greenwhite(*asked).out
    [tested] = greenwhite(*asked, "--metric", "flag_accuracy", "--json").json["differences"]
    assert (tested["metric"], tested["difference"]) == ("flag_accuracy", 0.5)
    assert len(greenwhite("analyze", "--no-figures", "--json").json["corrections"]) == 6
    page = Path("outputs/report.html").read_text()
    assert "by error type" in page and "secret-" not in page
    assert "No run is tagged" in greenwhite("compare", "perfect", "medcorr:x", code=1).err
    assert "no patients" in greenwhite(*asked, "--by", "sex", code=1).err
