import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from greenwhite.files.workspace import Workspace
from greenwhite.medcorr.spec import SAMPLE
from greenwhite.warehouse.medcorr import load_notes
from invented import by_turn, greenwhite
from reviews import (
    PASSAGES,
    asked,
    build_small_corpus,
    by_answer,
    cast,
    prompt_of,
    review,
    scores,
    seat_of,
)
from scripted_server import ScriptedServer, error, in_order

GRAVES = "A 36-year-old woman is diagnosed with Graves disease."
RUN = Path("outputs/medcorr/runs/t")


def step(tool, **arguments):
    action = {"tool": tool, "arguments": arguments}
    return json.dumps({"observation": "Seen.", "thought": "Considered.", "action": action})


def final(correction=None):
    return step("final_mistake", is_error=bool(correction), corrected_sentence=correction)


def answer(correction=None, sentence_id=0, **more):
    fields = {"sentence_id": sentence_id if correction else -1, "corrected_sentence": correction}
    return json.dumps({"is_error": bool(correction), **fields, **more})


SEARCH = step("search", query="goiter and tremor")


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    """dbt runs once: on the sample, and on a copy of it without labels that is not ours."""
    folder = tmp_path_factory.mktemp("loaded")
    with (SAMPLE / "notes.csv").open(newline="") as stream:
        header, *rows = (row[:3] for row in csv.reader(stream))
    rows[0][0], rows[1][1:] = "../Ward/7", ["Another note.", "0 Another note."]
    with (folder / "own.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])
    files = [SAMPLE / "notes.csv", SAMPLE / "train.csv", folder / "own.csv"]
    load_notes(Workspace(folder / "outputs"), files)
    return folder


@pytest.fixture
def medcorr(loaded):
    shutil.copytree(loaded, ".", dirs_exist_ok=True)
    Path("configs").mkdir()
    Path("configs/agent_configs.yaml").write_text(
        "providers: {openai: {retry_seconds: 0, max_attempts: 1}}"
    )

    def call(server, method, *flags, tag="t", code=0):
        command = ["reason"] if method == "reason" else ["run", "--method", method]
        target = ("--base-url", server.url, "--model", "scripted", "--tag", tag, "--json")
        return greenwhite("medcorr", *command, *target, *flags, code=code)

    return call


@pytest.fixture
def on_graves(medcorr):
    """The submission for the note whose error is in sentence 0."""
    build_small_corpus()

    def call(server, method, *flags):
        medcorr(server, method, "--ids", "sample-2", *flags)
        return (RUN / "submission.txt").read_text()

    return call


def test_a_run_scores_its_submission_as_the_score_command_does(medcorr):
    def script(request):
        is_graves = "TSH receptor" in prompt_of(request).partition("# The note to check")[2]
        return answer(f"0 | {GRAVES}") if is_graves else answer()

    with ScriptedServer(script) as server:
        figures = medcorr(server, "fewshot", "--output", "mine.txt").json["metrics"]["scores"]
    lines = Path("mine.txt").read_text().splitlines()
    assert lines[1:3] == ["sample-1 0 -1 NA", f'sample-2 1 0 "{GRAVES}"']
    assert (figures["flag_accuracy"], figures["sentence_accuracy"]) == (5 / 8, 5 / 8)
    files = ("--submission", "mine.txt", "--reference", SAMPLE / "notes.csv")
    assert figures.items() <= greenwhite("medcorr", "score", *files, "--json").json.items()


@pytest.mark.gate
@pytest.mark.parametrize("method", ["fewshot", "react", "reflex"])
def test_no_request_holds_the_notes_own_answer(on_graves, method):
    if method == "fewshot":
        script, flags = in_order(answer()), ("--train", SAMPLE / "notes.csv", "--shots", 6)
    else:
        script, flags = cast(by_turn(final()), parser=in_order(answer())), ()
    with ScriptedServer(script) as server:
        on_graves(server, method, *flags)
    assert "primary hypothyroidism" in str(server.requests)
    assert "Graves" not in str(server.requests)


def test_an_impossible_answer_is_repaired_and_a_failure_is_a_miss_with_no_line(medcorr):
    with ScriptedServer(in_order(answer(GRAVES, 5), answer("NA"), answer(GRAVES))) as server:
        assert medcorr(server, "fewshot", "--ids", "sample-2").json["notes"][0]["repairs"] == 2
    assert "from 0 to 4" in server.requests[1]["messages"][-1]["content"]
    with ScriptedServer(in_order("I see no error.")) as server:
        outcome = medcorr(server, "fewshot", "--ids", "sample-1,sample-2")
    assert outcome.json["metrics"]["statuses"] == {"unparseable_reply": 1, "answered": 1}
    assert outcome.json["metrics"]["scores"]["flag_accuracy"] == 0.5
    assert (RUN / "submission.txt").read_text() == f'sample-2 1 0 "{GRAVES}"\n'
    assert "failed on 1 notes" in outcome.err


def test_explanations_add_up_over_runs_and_the_examples_then_show_them(medcorr):
    with ScriptedServer(in_order(json.dumps({"reasoning": "Because\tof this."}))) as server:
        medcorr(server, "reason", "--sample", 5, tag="why")
        path = medcorr(server, "reason", "--skip", 0, tag="why").json["output"]
    assert len(server.requests) == len(Path(path).read_text().splitlines()) == 12
    assert {request["temperature"] for request in server.requests} == {1}
    with ScriptedServer(in_order(answer(reasoning="All agrees."))) as server:
        row = medcorr(server, "fewshot", "--sample", 1).json["notes"][0]
        medcorr(server, "fewshot", "--sample", 1, "--no-reasoning", tag="plain")
        foreign = ("--train", SAMPLE / "notes.csv", "--reasoning", path)
        assert "explains none" in medcorr(server, "fewshot", *foreign, tag="u", code=1).err
    assert [prompt_of(request).count("of this.") for request in server.requests] == [3, 0]
    assert row["answer"]["reasoning"] == "All agrees."


@pytest.mark.parametrize(
    ("correction", "line"), [(GRAVES, f'sample-2 1 0 "{GRAVES}"\n'), (None, "sample-2 0 -1 NA\n")]
)
def test_react_searches_and_answers_and_the_parser_formats(on_graves, correction, line):
    agent = by_turn(step("guess"), step("search"), step("final_mistake"), SEARCH, final(correction))
    with ScriptedServer(cast(agent, parser=in_order(answer(correction)))) as server:
        assert on_graves(server, "react") == line
    results = [m["content"] for m in asked(server, "agent")[-1]["messages"][2::2]]
    causes = ("no such tool", "needs", "is_error: Field required", PASSAGES["goiter"])
    assert all(cause in result for cause, result in zip(causes, results, strict=True))
    assert "Steps left: 17" in results[-1]
    parsed = [PASSAGES["goiter"] in prompt_of(request) for request in asked(server, "parser")]
    assert parsed == [True] * bool(correction)


@pytest.mark.parametrize(
    "reply",
    [
        {"action": {"tool": "Final Mistake", "arguments": {"is_error": "no"}}},
        {"action": {"tool": "final_mistake", "is_error": False}},
        {"action": "final_mistake", "arguments": {"is_error": False}},
        {"action": "final_mistake", "is_error": False},
    ],
)
def test_an_action_is_read_wherever_its_arguments_stand(on_graves, reply):
    with ScriptedServer(in_order(json.dumps(reply))) as server:
        assert on_graves(server, "react") == "sample-2 0 -1 NA\n"
    assert len(server.requests) == 1


def test_a_panel_that_cannot_be_read_is_a_failure_and_not_no_error(on_graves):
    def panel(request):
        return review(5) if seat_of(request) <= 2 else "This is wrong. Final: 1"

    with ScriptedServer(cast(by_turn(final(GRAVES)), panel)) as server:
        assert on_graves(server, "reflex") == ""
    assert json.loads((RUN / "summary.json").read_text())["metrics"]["statuses"] == {"no_review": 1}


@pytest.mark.parametrize(
    "first",
    [
        f"At first {answer()}, but then {answer(GRAVES, 9)}",
        f"At first {answer()}, but then {answer('Graves').replace('Graves', 'a ' + chr(34) + 'b')}",
        answer(f"0 | {GRAVES}", 1),
        answer("..."),
    ],
)
def test_a_draft_or_a_muddled_answer_is_not_submitted(on_graves, first):
    with ScriptedServer(in_order(first, answer(f"0 {GRAVES}"))) as server:
        assert on_graves(server, "fewshot") == f'sample-2 1 0 "{GRAVES}"\n'
    assert len(server.requests) == 2


def test_a_run_that_gets_no_reply_leaves_earlier_outputs_whole(medcorr):
    with ScriptedServer(in_order(answer(reasoning="So."))) as server:
        explained = Path(medcorr(server, "reason", "--sample", 2, tag="a").json["output"])
        medcorr(server, "fewshot", "--output", "mine.txt", tag="b")
    before = explained.read_text(), Path("mine.txt").read_text()
    with ScriptedServer(in_order(error(503, "Down"))) as server:
        medcorr(server, "reason", tag="c", code=1)
        medcorr(server, "fewshot", "--output", "mine.txt", tag="d", code=1)
    assert (explained.read_text(), Path("mine.txt").read_text()) == before


def test_react_repairs_a_reply_that_runs_on_or_is_odd_and_a_logged_verdict_stands(on_graves):
    runs_on = f"{SEARCH}\nResult: an invented passage.\n{final()}"
    odd = json.dumps({"action": {"tool": "search", "arguments": "[" * 1100}})
    unstorable = json.dumps({"action": {"tool": "search", "arguments": r'{"query": "\ud800"}'}})
    agent = by_turn(runs_on, odd, unstorable, final(GRAVES))
    with ScriptedServer(cast(agent, parser=in_order(answer(GRAVES)))) as server:
        assert GRAVES in on_graves(server, "react")
        [log] = (RUN / "logs").iterdir()
        events = [json.loads(line) for line in log.read_text().splitlines()]
        assert [event["event"] for event in events[2:7:2]] == ["repair", "repair", "move"]
        events[1]["completion"]["text"], events[5]["completion"]["text"] = SEARCH, runs_on
        log.write_text("\n".join(json.dumps(event, separators=(",", ":")) for event in events[:-1]))
        assert GRAVES in on_graves(server, "react")
    assert len(server.requests) == 5


def test_react_goes_to_the_parser_after_twenty_steps(on_graves):
    with ScriptedServer(cast(by_turn(SEARCH), parser=in_order(answer(GRAVES)))) as server:
        assert GRAVES in on_graves(server, "react")
    assert (len(asked(server, "agent")), len(asked(server, "parser"))) == (20, 1)


def test_reflections_accumulate_until_the_panel_accepts(on_graves):
    def agent(request):
        lessons = prompt_of(request).count(". Lesson")
        return [SEARCH, final("She has gout."), final(GRAVES)][lessons]

    parser = in_order(answer(), answer(GRAVES))
    with ScriptedServer(cast(agent, by_answer(gout=2, Graves=4), parser)) as server:
        assert GRAVES in on_graves(server, "reflex")
    roles = ("agent", "evaluator", "reflector", "parser")
    assert [len(asked(server, role)) for role in roles] == [4 + 1 + 1, 10, 2, 2]
    [opening] = asked(server, "agent")[-1]["messages"]
    assert "1. Lesson 1\n2. Lesson 2" in opening["content"]
    unanswered, rejected = map(prompt_of, asked(server, "reflector"))
    assert "ran out of steps" in unanswered
    assert rejected.count("completeness 3; final 2: Worth 2.") == 5
    assert "is_error must be true" in server.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(("move", "reviews"), [(final(GRAVES), 25), (SEARCH, 0)])
def test_after_the_last_round_the_conclusion_is_no_error(on_graves, move, reviews):
    with ScriptedServer(cast(by_turn(move), scores(5, 5, 5, 5, 2))) as server:
        assert on_graves(server, "reflex") == "sample-2 0 -1 NA\n"
    assert len(asked(server, "evaluator")) == reviews
    assert (len(asked(server, "reflector")), asked(server, "parser")) == (4, [])


def test_an_outage_leaves_a_note_out_and_the_same_command_completes_it(medcorr):
    build_small_corpus()
    agent, flags = by_turn(SEARCH, final(GRAVES)), ("--ids", "sample-2")
    with ScriptedServer(cast(agent, parser=in_order(error(500, "Down")))) as server:
        metrics = medcorr(server, "reflex", *flags, code=1).json["metrics"]
    assert (metrics["complete"], metrics["scores"]) == (False, None)
    assert (RUN / "submission.txt").read_text() == ""
    with ScriptedServer(in_order(answer(GRAVES))) as server:
        assert medcorr(server, "reflex", *flags).json["metrics"]["scores"]["flag_accuracy"] == 1
        assert "method was reflex" in medcorr(server, "react", *flags, code=1).err
    assert len(server.requests) == 1


def test_notes_are_selected_by_sample_skip_or_ids(medcorr):
    Path("ids.csv").write_bytes(b"\xef\xbb\xbfText ID;Why\r\nsample-7;a\r\nsample-3;b\r\n")
    with ScriptedServer(in_order(answer())) as server:

        def chosen(*flags):
            return [int(r["note_id"][-1]) for r in medcorr(server, "fewshot", *flags).json["notes"]]

        assert chosen("--skip", 6) == [6, 7]
        assert chosen("--ids", "sample-7, sample-3") == chosen("--ids", "ids.csv") == [3, 7]
        assert set(chosen("--sample", 2)) < set(chosen("--sample", 4)) != {0, 1, 2, 3}
        assert min(chosen("--skip", 5, "--sample", 2)) >= 5


def test_a_smaller_selection_leaves_the_tags_submission_and_figures_whole(medcorr):
    with ScriptedServer(in_order(answer())) as server:
        whole = medcorr(server, "fewshot").json
        medcorr(server, "fewshot", "--sample", 2, "--output", "two.txt")
    stored = json.loads((RUN / "summary.json").read_text())
    assert (stored["metrics"], stored["notes"]) == (whole["metrics"], whole["notes"])
    lines = [len(p.read_text().splitlines()) for p in (RUN / "submission.txt", Path("two.txt"))]
    assert lines == [8, 2]


@pytest.mark.parametrize(
    ("method", "flags", "cause"),
    [
        ("fewshot", ("--ids", "sample-9"), "has no note sample-9"),
        ("fewshot", ("--ids", "sample-1", "--skip", 1), "cannot go with"),
        ("fewshot", ("--skip", 8), "leaves none"),
        ("fewshot", ("--shots", 14), "Lower --shots"),
        ("fewshot", ("--train", "own.csv"), "has no labels"),
        ("fewshot", ("--notes", "own.csv", "--shots", 2), "need --train"),
        ("fewshot", ("--output", "own.csv"), "holds something else"),
        ("fewshot", ("--rounds", 2), "--rounds has no effect"),
        ("reason", ("--train", "own.csv"), "has no labels"),
        ("react", (), "corpus build"),
    ],
)
def test_a_mistaken_request_is_explained_before_any_call(medcorr, method, flags, cause):
    with ScriptedServer(in_order(answer())) as server:
        assert cause in medcorr(server, method, *flags, code=1).err
    assert not server.requests


def test_unlabelled_notes_with_any_ids_get_a_submission_and_no_scores(medcorr):
    with ScriptedServer(in_order(answer())) as server:
        medcorr(server, "fewshot", "--shots", 0, "--ids", "sample-1", tag="first")
        reused = medcorr(server, "fewshot", "--notes", "own.csv", tag="first", code=1)
        outcome = medcorr(server, "fewshot", "--notes", "own.csv")
    assert "the text of note sample-1 differs" in reused.err
    assert outcome.json["metrics"]["scores"] is None
    assert (RUN / "submission.txt").read_text().startswith("../Ward/7 0 -1 NA\n")
    assert all(re.fullmatch(r"note_[\w-]+\.jsonl", p.name) for p in (RUN / "logs").iterdir())


def test_a_users_notes_do_not_leave_the_machine_unasked(medcorr, monkeypatch):
    monkeypatch.setattr("greenwhite.medcorr.runner.open_model", pytest.fail)
    remote = ("--base-url", "https://models.invalid/v1", "--provider", "vllm", "--model", "m")
    for flag in ("--notes", "--train"):
        refused = greenwhite(
            "medcorr", "run", "--method", "fewshot", flag, "own.csv", *remote, code=1
        )
        assert "--allow-remote" in refused.err
