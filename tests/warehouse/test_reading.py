"""`audit --model`, on a copy of the shared work-up."""

import json
import re
import shutil
from pathlib import Path

import duckdb
import pytest

from greenwhite.episode import Label
from greenwhite.files.text import read_table
from greenwhite.files.workspace import Workspace
from greenwhite.reading.clues import NamesFile
from greenwhite.reading.question import Question
from greenwhite.terminology import Kind, LabelMasker, load_terminology
from greenwhite.terminology.names.clinical_names import read_entries
from invented import episode, greenwhite, workup_episode
from scripted_server import Response, ScriptedServer, completion, error
from warehouse.workup_rows import EMBOLUS, FIRST_STORY, HEART

WORKSPACE = Workspace(Path("outputs"))


@pytest.fixture
def audit(workup):
    WORKSPACE.root.mkdir()
    shutil.copy(workup.database, WORKSPACE.database)
    Path("configs").mkdir()
    Path("configs/agent_configs.yaml").write_text("providers: {openai: {max_attempts: 1}}")

    def call(server, *flags, code=0):
        target = ("--model", "m", "--base-url", server.url)
        return greenwhite("audit", *target, "--json", *flags, code=code).json["reading"]

    return call


def prompt_of(request):
    return request["messages"][0]["content"]


def quoting(**quotes_by_code):
    def script(request):
        labels = re.findall(r"^(\d+)\. (\S+)", prompt_of(request).split("</chart>")[1], re.M)
        return json.dumps({n: quotes_by_code.get(code.replace(".", ""), []) for n, code in labels})

    return script


def alter(statement):
    with duckdb.connect(WORKSPACE.database) as connection:
        return connection.execute(statement).fetchall()


def write_story(text):
    sections = "intermediate.int_sanitized_sections"
    alter(f"update {sections} set text = '{text}' where hadm_id = {FIRST_STORY}")


def test_a_quote_counts_only_if_it_is_in_the_chart_and_becomes_a_clue(audit):
    script = quoting(I2699=["filling  DEFECT"], N179=["renal shutdown", "___"], I10=["cough"])
    with ScriptedServer(script) as server:
        reading = audit(server)
    ((scored,),) = alter("select count(*) from answer_key.labels where is_scored")
    assert (reading["labels"]["read"], reading["labels"]["unread"]) == (scored, 0)
    named = reading["labels"]["named"]
    assert named["interval"][0] < named["mean"] == 1 / scored < named["interval"][1]
    assert reading["principal"]["named"]["count"] == 1
    assert reading["principal"]["read"] == reading["charts"]
    assert reading["discarded_quotes"] == 2  # the other chart with an embolus has no report
    (entry,) = read_entries(Path(reading["names_file"]))
    assert entry.names == (("filling DEFECT", Kind.CLUE, "I2699"),)
    assert not WORKSPACE.experiments.exists()


def test_the_detector_is_counted_on_the_same_labels_and_view(audit):
    alter("delete from audit.audit_residuals")
    for stage, hadm_id, exposure, code in [
        ("served", EMBOLUS, "admission", "N179"),
        ("served", HEART, "admission", "I110"),
        ("served", EMBOLUS, "hindsight", "I2699"),
        ("unmasked", EMBOLUS, "admission", "I2699"),
    ]:
        alter(f"""insert into audit.audit_residuals (stage, hadm_id, exposure, icd_code)
                  values ('{stage}', {hadm_id}, '{exposure}', '{code}')""")

    def script(request):
        return "I would rather not." if "I11.0" in prompt_of(request) else quoting()(request)

    with ScriptedServer(script) as server:
        reading = audit(server)
    assert reading["statuses"]["unparseable_reply"] == reading["principal"]["unread"] == 1
    assert reading["labels"]["detected"]["count"] == 1
    assert reading["principal"]["detected"]["count"] == 0
    assert reading["names_file"] is None and not list(WORKSPACE.readings.glob("*.csv"))


def test_no_chart_is_paid_for_twice_until_its_text_changes(audit):
    with ScriptedServer(quoting(K3580=["angry worm"])) as server:
        audit(server, "--limit", 3)
        audit(server, "--limit", 3)
        assert len(server.requests) == 3
        before = audit(server)
        assert len(server.requests) == before["charts"]
        write_story("An angry worm.")
        after = audit(server)
    assert len(server.requests) == before["charts"] + 1
    assert [one["labels"]["named"]["count"] for one in (before, after)] == [0, 1]


def test_an_outage_leaves_labels_unread_until_the_command_is_repeated(audit):
    with ScriptedServer(lambda _: error(400, "Not today")) as server:
        failed = audit(server, "--limit", 2, code=1)
        assert not failed["complete"] and failed["labels"]["named"]["mean"] is None
        server.script = quoting()
        assert audit(server, "--limit", 2)["labels"]["read"] == failed["labels"]["unread"]


def test_a_chart_that_is_too_long_is_read_in_parts(audit):
    write_story("She slept. " * 900 + "An angry worm.")

    def script(request):
        if len(prompt_of(request)) > 4000:
            return error(400, "This model's maximum context length is 1000 tokens.")
        return quoting(K3580=["angry worm"] * ("worm" in prompt_of(request)))(request)

    with ScriptedServer(script) as server:
        labels = audit(server)["labels"]
    assert (labels["unread"], labels["named"]["count"]) == (0, 1)


@pytest.mark.parametrize(
    ("status", "answer"),
    [
        ("context_exceeded", error(400, "This model's maximum context length is 10 tokens.")),
        ("prompt_truncated", Response(body=completion('{"1": []}', usage=(5, 5)))),
        ("unparseable_reply", '{"2": []}'),
    ],
)
def test_a_failed_reading_is_not_a_clean_one(audit, status, answer):
    with ScriptedServer(lambda _: answer) as server:
        reading = audit(server, "--limit", 1, code=1)
    assert reading["statuses"] == {status: 1}
    assert (reading["labels"]["read"], reading["labels"]["unread"]) == (0, 1)


def test_restricted_charts_are_refused_to_a_remote_model(audit, monkeypatch):
    monkeypatch.setattr("greenwhite.reading.runner.open_model", None)  # nothing can connect
    refusal = greenwhite("audit", "--model", "m", "--base-url", "https://x.invalid/v1", code=1)
    assert "--allow-remote" in refusal.err and not WORKSPACE.readings.exists()


def test_a_flag_of_the_reading_is_refused_without_a_model():
    assert "--limit has no effect" in greenwhite("audit", "--limit", 5, code=1).err


@pytest.mark.parametrize(
    ("quote", "is_held"),
    [
        *((quote, True) for quote in ("DAYS of\nvomiting", "weakness", "Gout", "lisinopril")),
        *((quote, False) for quote in ("MI", "labs", "physical_exam", "text", "Hyperkalemia")),
    ],
)
def test_quotes_come_from_served_text_as_whole_words(quote, is_held):
    assert Question(workup_episode()).holds(quote) is is_held


def test_masks_numbers_and_ways_to_say_none_are_no_quotes():
    reply = {"1": ["___", "3.1", "None"], "2": "dry"}
    assert Question(episode()).accept(reply) == [[], ["dry"]]


def label(code, title):
    return Label(icd_code=code, title=title, seq_num=1, is_scored=True, is_principal=True)


def test_clues_are_plain_cells_that_the_masker_finds():
    names = NamesFile(WORKSPACE)
    quotes = ["=Chest bug", "chest BUG", "acute ___ zorbitis", 'wet "lung"|grippe. Snarf', "of the"]
    names.add(label("J189", "Pneumonia"), quotes)
    path = names.write()
    clues = [row["clues"] for _, row in read_table(path, ["clues"])]
    assert clues == ["Chest bug", "zorbitis", 'wet "lung', "grippe", "Snarf"]
    masker = LabelMasker(load_terminology(path)).for_admission([("J189", "Pneumonia", True)])
    assert masker.mask_all(["A chest bug, then grippe."]) == ["A ___, then ___."]


def test_a_label_without_a_code_is_known_by_its_words():
    names = NamesFile(WORKSPACE)
    for title in ("=Zorb syndrome", "Snarf disease"):
        names.add(label("", title), ["zorbitis"])
    assert [list(row.values()) for _, row in read_table(names.write(), ["clues"])] == [
        ["", "'=Zorb syndrome", "zorbitis"],
        ["", "Snarf disease", "zorbitis"],
    ]


def test_the_names_that_the_build_used_are_kept_and_edits_are_never_overwritten():
    Path("mine.csv").write_text("ICD code;names;clues\nj189;lung fever|old friend;chest bug\n")
    WORKSPACE.dbt.mkdir(parents=True)
    WORKSPACE.last_sources.write_text('{"mimic": ".", "notes": null, "names": "mine.csv"}')
    names = NamesFile(WORKSPACE)
    names.add(label("J189", "Pneumonia"), ["Chest bug", "grippe"])
    kept, added = read_entries(path := names.write())
    assert [kept] == read_entries(Path("mine.csv"))
    assert [name.text for name in added.names] == ["grippe"]
    path.write_text("edited")
    assert names.write().read_text() == "edited"
