import json
from collections import Counter
from pathlib import Path

import pytest

from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.cohort import split_of
from greenwhite.warehouse.pool import PoolRequest, open_pool
from invented import CHART, by_turn, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer


def patient(hadm_id, codes, chart=None, subject_id=None, **profile):
    chart = {"profile": CHART["profile"] | profile, **(chart or {})}
    return episode(hadm_id, codes, chart, subject_id=subject_id or hadm_id)


CASES = [
    patient(1, ["N179", "I10"], age=18, admission_type="EW EMER."),
    patient(2, ["J189", "N179"], {"radiology": []}, age=65, gender="M"),
    patient(3, ["K3580"], {"sections": {"chief_complaint": "Pain, in the chest"}}, age=66),
    patient(4, ["R509", "I10"], subject_id=3, age=None, admission_location="PACU"),
    patient(5, ["E875"], {"measurements": []}, gender="female", admission_type="DIRECT EMER."),
]


def chosen(text, cases=CASES, **flags):
    Path("cohort.yaml").write_text(text)
    request = PoolRequest(episodes=freeze(cases), cohort="cohort.yaml", **flags)
    with open_pool(Workspace(Path("outputs")), request) as pool:
        return pool


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("", [1, 2, 3, 4, 5]),
        ("sex:\nprincipal: null\nsample:", [1, 2, 3, 4, 5]),
        ("age: [18, 65]", [1, 2, 5]),
        ("age: [65, null]", [2, 3]),
        ("sex: F", [1, 3, 4, 5]),
        ("sex: [male]", [2]),
        ("admission_type: emergency", [1, 5]),
        ("admission_type: [ew emer, ELECTIVE]", [1]),
        ("admission_location: PACU", [4]),
        ("principal: n17.9", [1]),
        ("principal: [R, J10-J18]", [2, 4]),
        ("any_label: [N17, E80-E86]", [1, 2]),
        ("complaint: chest pain", [3]),
        ("complaint: [little urine, chest fever]", [1, 2, 4, 5]),
        ("has: [imaging, get_omr]", [1, 3, 4]),
        ("sex: F\nany_label: I10\nage: [0, 120]", [1]),
    ],
)
def test_each_criterion_keeps_its_cases(text, ids):
    assert chosen(text).hadm_ids == ids


def test_a_value_that_no_case_has_is_marked():
    stages = chosen("principal: [N179, Q9]\ncomplaint: [urine, dyspnoea]").flow.stages
    assert [stage.criterion for stage in stages[1:]] == [
        "Principal diagnosis: N17.9 or Q9 (no case)",
        "Complaint: urine or dyspnoea (no case)",
    ]


def test_one_for_each_patient_does_not_depend_on_the_order():
    ids = chosen("one_per_patient: true").hadm_ids
    assert len(ids) == 4 and len({3, 4} & set(ids)) == 1
    assert chosen("one_per_patient: true", CASES[::-1]).hadm_ids == ids[::-1]


def test_listed_ids_outside_the_pool_are_counted_and_a_sample_can_grow():
    Path("ids.csv").write_text("hadm_id\n5\n1\n2\n77\n")
    small, large = (chosen(f"hadm_ids: ids.csv\nsample: {{size: {n}}}") for n in (2, 9))
    assert (small.hadm_ids, sorted(large.hadm_ids)) == (large.hadm_ids[:2], [1, 2, 5])
    assert "1 of its ids" in small.flow.stages[1].criterion


def test_the_splits_part_a_cohort_by_patient_and_never_change():
    cases = [episode(n, subject_id=n // 3) for n in range(3, 120)]
    splits = ("train", "validation", "test")
    parts = [chosen("sample: {size: 100}", cases, split=split).hadm_ids for split in splits]
    assert sorted(n for part in parts for n in part) == sorted(
        chosen("sample: {size: 100}", cases).hadm_ids
    )
    assert [{split_of(n // 3) for n in part} for part in parts] == [{split} for split in splits]
    assert Counter(map(split_of, range(10_000))) == {
        "test": 1522,
        "validation": 1519,
        "train": 6959,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("agee: [1, 2]", "did you mean 'age'"),
        ("age: 65", "[18, 65]"),
        ("age: [65, 18]", "youngest"),
        ("admission_type: [urgent, emergancy]", "did you mean 'emergency'"),
        ("principal: heart failure", "no start of an ICD-10 code"),
        ("principal: [N17, I25-I20]", "'I25-I20'"),
        ("principal: [N17, I5O]", "'I5O'"),
        ("complaint: ''", "complaint"),
        ("sample: 20", "size: 200"),
        ("hadm_ids: [1]", "a file of ids"),
        ("has: lab", "did you mean 'labs'"),
        ("sex: []", "sex"),
        ("hadm_ids: absent.csv", "absent.csv"),
        ("sex: M\nage: [0, 20]", "No case is left after 'Sex: M'"),
    ],
)
def test_a_mistake_is_named(text, cause):
    Path("cohort.yaml").write_text(text)
    flags = ("--episodes", freeze(CASES), "--cohort", "cohort.yaml", "--model", "m", "--dry-run")
    assert cause in greenwhite("run", *flags, code=1).err


def test_the_summary_holds_the_criteria_and_counts_and_a_tag_keeps_its_cohort(run):
    freeze(CASES)
    Path("women.yaml").write_text("sex: F\nage: [0, 120]")
    with ScriptedServer(by_turn(submit("AKI"))) as server:
        flow = run(server, "--cohort", "women.yaml", "--limit", 2).json["config"]["cohort"]
        assert flow["criteria"] == {"age": [0, 120], "sex": ["F"]}
        assert [(s["cases"], s["patients"]) for s in flow["stages"]] == [
            (5, 4),
            (4, 4),
            (3, 3),
            (2, 2),
        ]
        assert "other admissions" in run(server, code=1).err
        assert "cohort" not in run(server, tag="all").json["config"]
    assert "hadm" not in json.dumps(flow)
