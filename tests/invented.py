"""Invented episodes, scripted replies and a way to call the command line."""

import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from greenwhite.cli import main
from greenwhite.episode import Chart, Label, MimicEpisode

LABELS = {
    "N179": "Acute kidney failure, unspecified",
    "I10": "Essential (primary) hypertension",
    "E875": "Hyperkalemia",
    "J189": "Pneumonia, unspecified organism",
    "K3580": "Unspecified acute appendicitis",
    "R509": "Fever, unspecified",
}
CHART = {
    "profile": {
        "age": 62,
        "gender": "F",
        "race": "WHITE",
        "admission_type": "URGENT",
        "admission_location": "EMERGENCY ROOM",
    },
    "note_id": "1-DS-1",
    "sections": {
        "chief_complaint": "Passing little urine",
        "history_of_present_illness": "Three days of vomiting.",
        "physical_exam": "Dry mucous membranes.",
        "hospital_course": "Creatinine fell with fluids.",
    },
    "radiology": [
        {
            "note_id": "1-RR-2",
            "charttime": "2150-03-01 13:00",
            "exam_name": "RENAL U.S.",
            "linked_by": "hadm_id",
            "text": "FINDINGS: Kidneys of normal size.",
        }
    ],
    "measurements": [
        {"date": "2150-02-27", "days_from_admission": -2, "name": "Weight", "value": "150"}
    ],
    "measurements_on_record": 4,
}


def labels(*codes):
    return [
        Label(
            icd_code=code,
            title=LABELS[code],
            seq_num=position,
            is_scored=code[0] != "R",
            is_principal=position == 1,
        )
        for position, code in enumerate(codes, 1)
    ]


def episode(hadm_id=1, codes=("N179", "I10", "R509"), chart=None, **fields):
    fields = {"subject_id": hadm_id, "synthetic": True, "synthetic_notes": True} | fields
    chart = Chart.model_validate(CHART | (chart or {}))
    return MimicEpisode(hadm_id=hadm_id, chart=chart, labels=labels(*codes), **fields)


def lab(item_id, test, value, flag=None, fluid="Blood", **fields):
    first = {"value": value, "flag": flag, "hours": 0.5}
    return {"item_id": item_id, "test": test, "fluid": fluid, "first": first, **fields}


WORKUP_CHART = {
    "profile": CHART["profile"] | {"complaint": "Vomiting, weakness"},
    "sections": {
        "history_of_present_illness": "Three days of vomiting.",
        "past_medical_history": "Hypertension.",
        "physical_exam": "Dry mucous membranes.",
    },
    "home_medications": ["lisinopril"],
    "earlier_diagnoses": [{"title": "Gout, unspecified", "days_before": 400}],
    "vitals": [{"hours": 0, "is_triage": True, "heartrate": 104, "sbp": 96, "dbp": 58}],
    "labs": [
        lab(
            *(50912, "Creatinine", "3.1", "high"),
            **{"unit": "mg/dL", "range": "0.4-1.1", "category": "Chemistry"},
            latest={"value": "2.4", "flag": "high", "hours": 14.0},
            before={"value": "0.9", "hours": -2160.0},
        ),
        lab(50971, "Potassium", "5.9", "high", unit="mEq/L", range="3.3-5.1"),
        lab(50983, "Sodium", "139", unit="mEq/L", range="133-145"),
        lab(51301, "White Blood Cells", "12.2", "high", unit="K/uL", range="4-10"),
        lab(51516, "WBC", "2", fluid="Urine", unit="#/hpf", range="0-5"),
    ],
}


def workup_episode(hadm_id=1, codes=("N179", "E875", "I10"), chart=None, **fields):
    """Hypertension is given."""
    fields = {"task": "workup", "evidence": "admission", "cutoff_hours": 24} | fields
    case = episode(hadm_id, codes, WORKUP_CHART | (chart or {}), **fields)
    given = {"is_scored": False, "is_given": True}
    own = [x.model_copy(update=given) if x.icd_code == "I10" else x for x in case.labels]
    return case.model_copy(update={"labels": own})


def freeze(episodes, path="episodes.jsonl"):
    Path(path).write_text("".join(one.model_dump_json() + "\n" for one in episodes))
    return str(path)


def reply(tool, suspects=(), summary="A patient.", **arguments):
    return json.dumps(
        {
            "case_summary": summary,
            "current_diagnosis_list": list(suspects),
            "reasoning_summary": "It comes next.",
            "action": {"tool": tool, "arguments": arguments},
        }
    )


def submit(*diagnoses, **fields):
    return reply("submit_diagnosis", diagnoses, diagnoses=list(diagnoses), **fields)


def turn_of(request):
    return len(request["messages"]) // 2


def by_turn(*replies):
    """A script that takes every conversation through the same replies."""
    return lambda request: replies[min(turn_of(request), len(replies) - 1)]


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def greenwhite(*arguments, code=0):
    """Runs the command in this process. Any exception but an exit fails the test."""
    out, err = StringIO(), StringIO()
    argv = ["greenwhite", *map(str, arguments)]
    with patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            outcome = Outcome(stop.code or 0, out.getvalue(), err.getvalue())
    assert outcome.code == code, outcome.err
    return outcome


def start_greenwhite(*arguments, **options):
    command = [sys.executable, "-m", "greenwhite", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )
