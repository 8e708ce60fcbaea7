"""Which warehouses are open. No test here connects to anything: opening a model is stubbed."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import duckdb
import pytest

from greenwhite.llm import Completion
from greenwhite.sources.open_demos import is_open_demo
from greenwhite.sources.tables import table_specs
from greenwhite.synthetic import is_derived, is_synthetic, write_dataset, write_notes
from greenwhite.warehouse.provenance import read_provenance
from invented import greenwhite, submit

pytestmark = pytest.mark.gate

REMOTE = "https://models.invalid/v1"
# is_synthetic, is_derived, is_open_demo, unknown_patient_rows, unknown_admission_rows
DEMO = (False, False, True, 0, 0)
REAL = (False, False, False, 0, 0)
ABSENT = (None, None, None, 0, 0)
INVENTED = (True, False, False, 5, 5)
WRITTEN_FOR_THESE = (True, True, False, 0, None)


def audited(task="workup", rest=DEMO, **tables):
    connection = duckdb.connect()
    connection.execute(f"""
        create schema audit; create schema intermediate;
        create table intermediate.int_masking_settings as
            select 'labels' as masking, '' as terminology, '{task}' as task;
        create table audit.audit_source_tables (
            source_table text, is_synthetic bool, is_derived bool, is_open_demo bool,
            unknown_patient_rows int, unknown_admission_rows int)
    """)
    read = [name for name, spec in table_specs().items() if spec.task in (None, task)]
    rows = [(name, *row) for name in read if (row := tables.get(name, rest))]
    values = ", ".join(map(str, rows)).replace("None", "null")
    connection.execute(f"insert into audit.audit_source_tables values {values}")
    return connection


@pytest.mark.parametrize("task", ["replay", "workup"])
@pytest.mark.parametrize(
    ("notes", "is_open"),
    [
        (ABSENT, True),
        (INVENTED, True),
        (WRITTEN_FOR_THESE, True),
        ((True, True, False, 1, 0), False),
        ((True, True, False, 0, 1), False),
        (REAL, False),
    ],
)
def test_the_demo_is_open_unless_its_notes_tell_of_other_real_patients(task, notes, is_open):
    made = read_provenance(audited(task, discharge=notes))
    assert made.open_data == is_open
    assert ("ODbL" in made.sentence, "restricted" in made.sentence) == (is_open, not is_open)


@pytest.mark.parametrize("table", table_specs())
def test_one_table_that_is_foreign_or_was_not_examined_is_enough(table):
    for row in (REAL, (False, None, None, 0, 0), None):
        assert not read_provenance(audited(**{table: row})).open_data


def test_synthetic_data_is_not_called_open():
    made = read_provenance(audited(rest=INVENTED, omr=ABSENT))
    assert (made.synthetic, made.open_data) == (True, False)


def test_a_warehouse_from_before_the_checksums_is_not_open():
    connection = audited("replay")
    connection.execute("alter table audit.audit_source_tables drop is_open_demo")
    assert not read_provenance(connection).open_data


def test_notes_for_existing_admissions_are_told_from_invented_ones(tmp_path):
    write_dataset(tmp_path / "a", 1, seed=1)
    write_notes(tmp_path / "a", tmp_path / "b", seed=1)
    assert [is_derived(tmp_path / name / "note/discharge.csv.gz") for name in "ab"] == [False, True]


def change_one_byte(path):
    """In the time that gzip's header states, so that the rows and the size stay as they are."""
    content = bytearray(path.read_bytes())
    content[4] ^= 1
    path.write_bytes(content)


def test_a_changed_byte_is_vouched_for_by_nothing_that_lies_beside_it(shared_data, tmp_path):
    write_dataset(tmp_path, 1, seed=1)
    patients = tmp_path / "hosp/patients.csv.gz"
    shutil.copyfile(shared_data / "mimic-iv-demo/hosp/patients.csv.gz", patients)
    assert is_open_demo(patients)
    change_one_byte(patients)
    assert not is_open_demo(patients)
    assert not is_synthetic(patients)


def test_a_file_of_another_size_is_not_read(tmp_path, monkeypatch):
    (tmp_path / "labevents.csv.gz").write_bytes(b"gigabytes")
    monkeypatch.setattr(Path, "read_bytes", lambda path: pytest.fail(f"{path} was read"))
    assert not is_open_demo(tmp_path / "labevents.csv.gz")


@pytest.fixture
def opened(monkeypatch):
    addresses = []

    class Stub:
        async def complete(self, messages, schema=None, temperature=None):
            return Completion(text=submit("AKI"))

    @asynccontextmanager
    async def open_stub(settings, concurrency=1):
        addresses.append(settings.base_url)
        yield Stub()

    monkeypatch.setattr("greenwhite.experiments.runner.open_model", open_stub)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    return addresses


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "tampered"),
    [
        (("--task", "workup"), "mimic-iv-demo/hosp/labevents.csv.gz"),
        (("--notes", "notes"), "mimic-iv-demo/hosp/omr.csv.gz"),
    ],
    ids=["workup", "replay"],
)
def test_the_demo_goes_anywhere_until_one_byte_changes(shared_data, opened, flags, tampered):
    for demo in ("mimic-iv-demo", "mimic-iv-ed-demo"):
        shutil.copytree(shared_data / demo, demo, copy_function=shutil.copyfile)
    if "--notes" in flags:
        greenwhite("synth", "--notes-for", "mimic-iv-demo", "--to", "notes")
    build = ("build", "--mimic", "mimic-iv-demo", *flags)
    run = ("run", "--base-url", REMOTE, "--limit", 2)

    assert "The data is open" in greenwhite(*build).out
    reports = [path.read_text() for path in Path("outputs").rglob("*_report.md")]
    assert ["The data is open" in report for report in reports] == [True] * 3
    assert greenwhite(*run, "--tag", "open", "--json").json["config"]["open_data"]
    assert opened == [REMOTE]

    change_one_byte(Path(tampered))
    assert not greenwhite(*build, "--json").json["open_data"]
    for tag in ("open", "new"):
        assert "--allow-remote" in greenwhite(*run, "--tag", tag, "--limit", 3, code=1).err
    assert opened == [REMOTE]
