"""`build --cohort` must give what a whole build would, and never pass for a whole build."""

import json
import random
import shutil
from pathlib import Path

import duckdb
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.sweep import SweepEntry, open_entry
from greenwhite.files.selection import shuffled
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.cohort import Cohort, Facts, select
from greenwhite.warehouse.cohort_build import CohortPlan
from invented import greenwhite, submit
from scripted_server import ScriptedServer
from tiny_mimic import TinyMimic
from warehouse.plain_dbt import dbt
from warehouse.test_omissions import admit_odd

OUTPUTS = Workspace(Path("outputs"))
STUDY = """
hadm_ids: ids.txt
age: [30, null]
sex: [F, M]
admission_type: [urgent, EW EMER., OBSERVATION ADMIT]
admission_location: [EMERGENCY ROOM, PHYSICIAN REFERRAL, TRANSFER FROM HOSPITAL]
principal: A00-N99
any_label: [I, E]
one_per_patient: true
sample: {size: 8, seed: 3}
"""


def exported(workspace, *flags):
    greenwhite("export", "--workspace", workspace, *flags, "--output", "exported.jsonl")
    return Path("exported.jsonl").read_bytes()


def ids_in(table, workspace=OUTPUTS):
    with duckdb.connect(workspace.database, read_only=True) as warehouse:
        return {id_ for (id_,) in warehouse.sql(f"select hadm_id from {table}").fetchall()}


def cohort_file(text, name="other.yaml"):
    Path(name).write_text(text)
    return name


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A folder with the data, study.yaml, a whole warehouse and one of that cohort."""
    folder = tmp_path_factory.mktemp("cohort")
    greenwhite("synth", "--admissions", 400, "--to", folder / "data")
    build = ("build", "--mimic", folder / "data", "--workspace")
    greenwhite(*build, folder / "whole")
    listed = sorted(ids_in("intermediate.int_stays", Workspace(folder / "whole")))[20:]
    (folder / "ids.txt").write_text("\n".join(map(str, listed)))
    (folder / "study.yaml").write_text(STUDY)
    greenwhite(*build, folder / "part", "--cohort", folder / "study.yaml")
    return folder


@pytest.fixture
def build(study):
    """Builds again in a copy of the cohort's workspace."""
    shutil.copytree(study / "part", OUTPUTS.root)
    return lambda *flags, code=0: greenwhite("build", "--mimic", study / "data", *flags, code=code)


@pytest.mark.slow
def test_the_episodes_are_those_of_a_whole_build(study):
    cohort, part = ("--cohort", study / "study.yaml"), Workspace(study / "part")
    wanted = exported(study / "whole", *cohort)
    assert part.episodes().read_bytes() == exported(part.root) == wanted
    for flags in ((), ("--evidence", "admission"), ("--split", "train"), ("--limit", 3)):
        assert exported(part.root, *cohort, *flags) == exported(study / "whole", *cohort, *flags)
    assert len(ids_in("chart.chart_profiles", part)) == len(wanted.splitlines()) == 8
    masked = ids_in("intermediate.int_sanitized_sections", part)
    assert len(masked) < len(ids_in("answer_key.cases", Workspace(study / "whole"))) / 3


@pytest.mark.slow
def test_reports_and_runs_say_that_they_cover_the_cohort(study, build):
    for report in ("schema", "cohort", "leakage"):
        assert "Only the cohort study is built" in OUTPUTS.report(report).read_text()
    assert greenwhite("audit", "--json").json["admissions"] == 8
    again = build("--cohort", study / "study.yaml", "--json").json
    assert (again["reused"], again["cohort"], again["episodes"]) == (True, "study", 8)
    with ScriptedServer(lambda _: submit("AKI")) as server:
        summary = greenwhite("run", "--model", "m", "--base-url", server.url, "--json").json
    assert summary["config"]["cohort"]["criteria"]["sample"] == {"size": 8, "seed": 3}


@pytest.mark.slow
def test_no_other_cohort_or_case_is_served(study):
    part = ("--workspace", study / "part")
    shutil.copy(study / "study.yaml", "study.yaml")
    Path("ids.txt").write_text("\n".join((study / "ids.txt").read_text().split()[1:]))
    for other in ("study.yaml", cohort_file("sex: F")):
        assert "Build again" in greenwhite("export", *part, "--cohort", other, code=1).err
    refusal = greenwhite("export", *part, "--hadm-ids", "ids.txt", code=1).err
    assert "which is all that this warehouse holds" in refusal


@pytest.mark.slow
def test_verify_blames_the_cohort_for_cases_that_are_not_built(study, build):
    whole = ("--workspace", study / "whole")
    with ScriptedServer(lambda _: submit("AKI")) as server:
        greenwhite("run", *whole, "--model", "m", "--base-url", server.url, "--tag", "all")
    greenwhite("lock", "--tag", "all", *whole, "--output", "all.lock")
    outcome = greenwhite("verify", "all.lock", code=1)
    assert "holds only the cohort study" in outcome.out + outcome.err
    assert "source data differs" not in outcome.out + outcome.err


@pytest.mark.slow
def test_another_cohort_or_none_is_built_again(study, build):
    asks_the_chart = "has: [microbiology, radiology]\none_per_patient: true\nsample: {size: 5}"
    for text in (asks_the_chart, "complaint: pain"):
        cohort = ("--cohort", cohort_file(text))
        assert not build(*cohort, "--json").json["reused"]
        wanted = exported(study / "whole", *cohort)
        assert exported(OUTPUTS.root, *cohort) == wanted
        assert len(ids_in("answer_key.cases")) == len(wanted.splitlines())
    assert "Only the cohort" not in build().out
    assert exported(OUTPUTS.root, "--limit", 999) == exported(study / "whole", "--limit", 999)


@pytest.mark.slow
def test_a_sweep_builds_no_other_masking_from_an_edited_cohort(build):
    build("--cohort", cohort_file("sample: {size: 6, seed: 1}"))
    cohort_file("sample: {size: 6, seed: 2}")
    entry = SweepEntry(tag="blind", masking="blind", model="m")
    with pytest.raises(GreenwhiteError, match="other criteria"), open_entry(OUTPUTS, entry, None):
        pass


@pytest.mark.slow
def test_a_cohort_without_cases_leaves_the_last_warehouse(build):
    refusal = build("--cohort", cohort_file("age: [200, null]"), code=1).err
    assert "No case is left after 'Aged 200 and over'" in refusal
    assert len(ids_in("answer_key.cases")) == 8


@pytest.mark.slow
def test_plain_dbt_cannot_pass_a_cohort_off_as_every_case(study, build):
    copy = Workspace(OUTPUTS.root.resolve())
    dbt(copy, "build", "--select", "labels+", GREENWHITE_MIMIC=str(study / "data"))
    assert "greenwhite build" in greenwhite("export", code=1).err


@pytest.mark.slow
@pytest.mark.parametrize("masking", ["labels", "blind"])
def test_a_workup_is_that_of_a_whole_build(study, masking):
    cohort = ("--cohort", cohort_file("has: labs\nsample: {size: 12}"))
    flags = ("--mimic", study / "data", "--task", "workup", "--masking", masking)
    greenwhite("build", *flags, "--workspace", "whole")
    greenwhite("build", *flags, *cohort)
    assert OUTPUTS.episodes().read_bytes() == exported("whole", *cohort)


@pytest.mark.slow
def test_the_draw_passes_over_stays_that_have_no_note_or_are_set_aside():
    mimic, order = TinyMimic(), shuffled(list(range(1, 301)), 0)
    for hadm_id in order[:150]:
        mimic.admit(hadm_id, None)
    admit_odd(mimic, order[150])
    for hadm_id in order[151:]:
        mimic.admit(hadm_id, "HPI: Unwell.")
    cohort = cohort_file("sample: {size: 3}")
    greenwhite("build", "--mimic", mimic.write(Path("data")), "--cohort", cohort)
    frozen = OUTPUTS.episodes().read_text().splitlines()
    assert [json.loads(line)["hadm_id"] for line in frozen] == order[151:154]


@pytest.mark.parametrize("one_per_patient", [False, True])
def test_no_admission_that_is_left_unbuilt_can_change_the_draw(one_per_patient):
    for seed in range(200):
        chance = random.Random(seed)
        cohort = Cohort(one_per_patient=one_per_patient, sample={"size": 4, "seed": seed})
        cases = [Facts(id_, chance.randrange(15), {}, None, [], None) for id_ in range(40)]
        needed = CohortPlan(path=Path("c"), cohort=cohort, spare_factor=1)._needed(cases, 1, 0, 1)
        fewer = [case for case in cases if case.hadm_id in needed or chance.random() < 0.5]
        assert (
            select(fewer, "", None, cohort=cohort)[0] == select(cases, "", None, cohort=cohort)[0]
        )


@pytest.mark.slow
def test_own_cases_are_chosen_by_their_own_ids():
    rows = (f"case-{n},She has had a cough for {n} days.,J18.9\n" for n in range(2, 32))
    Path("cases.csv").write_text("id,text,diagnosis\n" + "".join(rows))
    Path("ids.txt").write_text("case-9\ncase-3\ncase-20\n")
    cohort = ("--cohort", cohort_file("hadm_ids: ids.txt"))
    greenwhite("build", "--cases", "cases.csv", "--workspace", "whole")
    greenwhite("build", "--cases", "cases.csv", *cohort)
    assert OUTPUTS.episodes().read_bytes() == exported("whole", *cohort)
    assert exported(OUTPUTS.root, *cohort) == exported("whole", *cohort)
