"""One row for each run, case and trial, for SQL, R or pandas."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import csv, parquet
from pydantic import BaseModel

from greenwhite.analysis.finding import find_runs
from greenwhite.analysis.logs import experiment_of, opening_of, profile_in
from greenwhite.analysis.run import Run, chapter_of
from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.results import EpisodeResult
from greenwhite.files.progress import Progress
from greenwhite.files.text import as_cell
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import drafting, refuse_other_files
from greenwhite.scoring.episode_score import METRICS, missed
from greenwhite.warehouse.cohort import split_of
from greenwhite.warehouse.groups import Groups, band_name

_SETUP = (
    "model:string provider:string agent:string prompt_name:string tool_style:string task:string "
    "baseline:bool temperature:double max_turns:int64 max_cost:int64 evidence:string "
    "masking:string cutoff_hours:int64 collection:string scorer_version:string"
)
_COLUMNS = (
    "tag:string hadm_id:int64 case_id:string subject_id:int64 trial:int64 split:string "
    f"{_SETUP} memory:bool reflex:bool age:int64 age_band:string sex:string race:string "
    "race_group:string admission_type:string admission_location:string principal:string "
    "chapter:string principal_recognisable:bool status:string finished:bool turns:int64 cost:int64 "
    "grace_used:bool first_answer:string confidence:double calls:int64 prompt_tokens:int64 "
    "completion_tokens:int64 "
    + " ".join(f"{prefix}{name}:double" for prefix in ("", "judge_") for name in METRICS)
)
_SCHEMA = pa.schema(tuple(column.split(":")) for column in _COLUMNS.split())
_BEGINNINGS = {".csv": b"hadm_id", ".parquet": b"PAR1"}


class _Rows(BaseModel):
    episodes: list[EpisodeResult]


def write_results(
    workspace: Workspace, tags: Sequence[str], output: Path, progress: Progress
) -> tuple[int, list[Run], list[str]]:
    """How many rows, of which runs, and notes on what is missing."""
    if (kind := output.suffix.lower()) not in _BEGINNINGS:
        raise GreenwhiteError(f"--output must end in .csv or .parquet, unlike {output}.")
    refuse_other_files(output, "results", _BEGINNINGS[kind], *[b"case_id"] * (kind == ".csv"))
    runs, notes = find_runs(workspace.experiments, tags, progress)
    written, writer = 0, csv.CSVWriter if kind == ".csv" else parquet.ParquetWriter
    with drafting(output) as stream, writer(stream, _SCHEMA) as table:
        for done, run in enumerate(runs):
            progress(f"Writing {run.name}", done, len(runs))
            rows = list(_rows(workspace, run))
            if any(row["finished"] and "age" not in row for row in rows):
                notes.append(f"Logs of '{run.name}' are missing, and so are their demographics.")
            if kind == ".csv":
                rows = [
                    {k: as_cell(v) if isinstance(v, str) else v for k, v in r.items()} for r in rows
                ]
            table.write_table(pa.Table.from_pylist(rows, _SCHEMA))
            written += len(rows)
    return written, runs, notes


def _rows(workspace: Workspace, run: Run) -> Iterator[dict[str, Any]]:
    """A miss scores 0, and an unfinished episode nothing, so a column's mean is the run's score."""
    setup, groups, experiment = run.setup, Groups(), experiment_of(workspace, run)
    shared = dict(setup) | {
        "tag": run.name,
        "memory": bool(setup.memory),
        "reflex": bool(setup.reflex),
    }
    stored = (workspace.experiments / run.source).read_text("utf-8-sig")
    for result in _Rows.model_validate_json(stored).episodes:
        row = shared | dict(result) | {"first_answer": next(iter(result.diagnoses), None)}
        if result.finished:
            miss = missed(result.principal is not None)
            row |= result.scores or miss
            row["chapter"] = result.principal and chapter_of(result.principal)
            unanswered = miss if run.metrics.judge and not result.scores else None
            judged = result.judge.scores if result.judge else unanswered
            row |= {f"judge_{name}": value for name, value in (judged or {}).items()}
        if started := opening_of(experiment, result.hadm_id, result.trial):
            profile = profile_in(started)
            age, sex, race = profile["age"], profile["gender"], profile["race"]
            row |= dict(profile) | {
                "split": split_of(started.case.subject_id),
                "age_band": None if age is None else band_name(*groups.band(age)),
                "sex": sex and groups.group("sex", sex),
                "race_group": race and groups.group("race", race),
            }
        yield row
