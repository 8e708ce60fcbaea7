"""A run's outputs, derived from its logs: the submission or explanations, and a summary."""

from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from greenwhite.engine.log import last_of_kind
from greenwhite.engine.outcome import Outcome, completion, outcome_of, total_usage
from greenwhite.episode import Record
from greenwhite.files.writing import replacing
from greenwhite.medcorr import grading
from greenwhite.medcorr.answer import Answer
from greenwhite.medcorr.explanations import Explanation, add_explanations, fingerprint
from greenwhite.medcorr.manifest import Manifest, NoteFinished, NoteStarted, RunFolder
from greenwhite.medcorr.plan import Plan
from greenwhite.medcorr.scoring import score_lines
from greenwhite.warehouse.medcorr import AnswerKey, Note


class NoteResult(Outcome):
    note_id: str
    answer: Answer | None = None
    examples: list[str] = []
    grade: grading.Grade | None = None
    key: AnswerKey | None = Field(default=None, exclude=True)
    note: Note | None = Field(default=None, exclude=True)


class Summary(Record):
    format_version: Literal[1] = 1
    created: datetime
    config: dict[str, Any]
    metrics: dict[str, Any]
    notes: list[NoteResult]
    output: Path
    path: Path = Field(exclude=True)
    stored_cases: int = Field(exclude=True, description="The file at `path` covers the whole tag.")


def write_outputs(plan: Plan, manifest: Manifest) -> Summary:
    """Stores the tag's submission and summary, and returns the summary of the selected notes."""
    places = {note.note_id: place for place, note in enumerate(plan.source.notes)}
    note_ids = sorted(manifest.note_ids, key=lambda note_id: places.get(note_id, -1))
    results = {note_id: _graded(plan, read_result(plan.folder, note_id)) for note_id in note_ids}
    whole, selected = list(results.values()), [results[note.note_id] for note in plan.notes]
    if manifest.method == "reason":
        add_explanations(plan.output, _explanations(plan))
    else:
        _write_submission(plan.folder.submission, whole)
        # A run that got nowhere must not empty a file that another run wrote.
        if plan.output != plan.folder.submission and any(row.finished for row in selected):
            _write_submission(plan.output, selected)
    summary = _summary(plan, manifest, whole)
    with replacing(summary.path) as stream:
        stream.write(summary.model_dump_json(indent=1) + "\n")
    return summary if len(selected) == len(whole) else _summary(plan, manifest, selected)


def _write_submission(path: Path, results: Sequence[NoteResult]) -> None:
    with replacing(path) as stream:
        stream.writelines(line + "\n" for line in _lines(results))


def _summary(plan: Plan, manifest: Manifest, results: list[NoteResult]) -> Summary:
    return Summary(
        created=datetime.now(UTC),
        config={
            **manifest.model_dump(
                mode="json", exclude={"format_version", "conditions", "note_ids", "trials"}
            ),
            **manifest.conditions,
            "notes": plan.source.path.name,
            "greenwhite_version": version("greenwhite"),
        },
        metrics={
            **completion(results),
            "scores": None if manifest.method == "reason" else _scores(plan, results),
            **_uncertainty(results),
            **total_usage(results, manifest.prices),
        },
        notes=results,
        output=plan.output,
        path=plan.folder.summary,
        stored_cases=len(manifest.note_ids),
    )


def read_result(folder: RunFolder, note_id: str) -> NoteResult:
    events = folder.log(note_id).events
    started, end = last_of_kind(events, NoteStarted), last_of_kind(events, NoteFinished)
    return NoteResult(
        note_id=note_id,
        answer=end.answer if end else None,
        examples=started.examples if started else [],
        key=end.key if end else None,
        note=started.note if started else None,
        **dict(outcome_of(events)),
    )


def _graded(plan: Plan, row: NoteResult) -> NoteResult:
    key = plan.source.keys.get(row.note_id, row.key)
    if not (row.finished and key) or plan.manifest.method == "reason":
        return row
    grade = grading.grade(row.answer, key, plan.reference.get(row.note_id))
    return row.model_copy(update={"grade": grade})


def _uncertainty(results: Sequence[NoteResult]) -> dict[str, Any]:
    graded = {row.note_id: (row.note, row.grade) for row in results if row.note and row.grade}
    if not graded:
        return dict.fromkeys(("cases", "intervals", "floors"))
    # In the order of ids, as an analysis has them, so that both draw the same resamples.
    notes, grades = zip(*(graded[note_id] for note_id in sorted(graded)), strict=True)
    cases = grading.cases_of(notes)
    return {
        "cases": len(set(cases)),
        "intervals": {name: one.interval for name, one in grading.estimates(cases, grades).items()},
        "floors": grading.floors(grades),
    }


def _lines(results: Sequence[NoteResult]) -> list[str]:
    return [grading.line_of(row.note_id, row.answer) for row in results if row.answer]


def _scores(plan: Plan, results: Sequence[NoteResult]) -> dict[str, Any] | None:
    """A model's own failure has no line, and is scored as the official scorer does: as wrong."""
    reference = {}
    for row in results:
        if row.finished and row.note_id in plan.reference:
            reference[row.note_id] = plan.reference[row.note_id]
        elif key := row.key:  # the note came from another file
            reference[row.note_id] = grading.expected_of(key)
    return score_lines(_lines(results), reference).model_dump() if reference else None


def _explanations(plan: Plan) -> list[Explanation]:
    """Of the whole set, so that explaining it in parts adds up."""
    answers = ((note, read_result(plan.folder, note.note_id).answer) for note in plan.source.notes)
    return [
        Explanation(
            note_id=note.note_id,
            explains=fingerprint(note, plan.source.keys[note.note_id]),
            model=plan.model.model,
            reasoning=answer.reasoning,
        )
        for note, answer in answers
        if answer
    ]
