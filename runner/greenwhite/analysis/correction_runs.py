"""Reads error-correction runs, and pairs them on the notes that both finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import combinations
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from greenwhite.analysis.contrasts import CONFOUNDED, Shared
from greenwhite.analysis.factors import OF_A_MODEL_CALL, bare_model
from greenwhite.analysis.wording import counted
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import MEDCORR_PREFIX, Workspace
from greenwhite.medcorr import grading
from greenwhite.medcorr.grading import Grade
from greenwhite.medcorr.manifest import Manifest, RunFolder
from greenwhite.medcorr.spec import SAMPLE
from greenwhite.medcorr.summary import NoteResult, read_result
from greenwhite.scoring.statistics import Estimate
from greenwhite.warehouse.medcorr import AnswerKey, Note


class _Stored(BaseModel):
    format_version: Literal[1]
    created: datetime
    config: dict[str, Any]
    metrics: dict[str, Any]
    notes: list[NoteResult]


@dataclass(frozen=True)
class Graded:
    """`key` is None if the labels came only after the note was answered."""

    note: Note
    grade: Grade
    result: NoteResult
    key: AnswerKey | None


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    manifest: Manifest
    stored: _Stored
    notes: dict[str, Graded]

    @cached_property
    def cases(self) -> list[int]:
        return grading.cases_of([one.note for one in self.notes.values()])

    @cached_property
    def grades(self) -> list[Grade]:
        return [one.grade for one in self.notes.values()]

    @cached_property
    def scores(self) -> dict[str, Estimate]:
        return grading.estimates(self.cases, self.grades)

    def official(self, metric: str) -> Estimate:
        mean = self.stored.metrics["scores"][metric]
        return Estimate(mean=mean, interval=self.scores[metric].interval)

    def gap(self, metric: str) -> float:
        """Not zero for ROUGE if the summary has no grades, since logs hold corrections trimmed."""
        return abs((self.official(metric).mean or 0) - (self.scores[metric].mean or 0))

    @property
    def complete(self) -> bool:
        return sum(row.finished for row in self.stored.notes) == len(self.manifest.note_ids)

    @cached_property
    def synthetic(self) -> bool:
        """The manifest says no if only the examples were real."""
        sample = (SAMPLE / "notes.csv").read_text("utf-8")
        return self.manifest.synthetic or all(n.note.text in sample for n in self.notes.values())

    @property
    def data(self) -> str:
        return "synthetic notes" if self.synthetic else str(self.stored.config["notes"])

    @cached_property
    def settings(self) -> dict[str, Any]:
        found: dict[str, Any] = {"method": self.manifest.method, **self.manifest.conditions}
        reflex = dict(found.pop("reflex", {}))
        corpus = found.pop("corpus", None) or reflex.pop("corpus", None) or {}
        found |= {f"reflex.{name}": value for name, value in reflex.items()}
        return found | {f"corpus.{name}": value for name, value in corpus.items()}


def read_run(workspace: Workspace, tag: str) -> Run:
    """An error says why the run has no scores, and names no note or path."""
    folder = RunFolder(workspace, tag)
    if not folder.summary.exists():
        raise GreenwhiteError("it has no summary yet. Repeat its command to write one")
    try:
        manifest = folder.manifest()
        stored = _Stored.model_validate_json(folder.summary.read_bytes())
        finished = {row.note_id: row for row in stored.notes if row.finished}
        logs = {note_id: read_result(folder, note_id) for note_id in sorted(finished)}
    except (GreenwhiteError, OSError, ValidationError):
        raise GreenwhiteError("a file of it is damaged, or needs a newer greenwhite") from None
    if manifest.method == "reason":
        raise GreenwhiteError("it explains known answers, and has no scores")
    if not stored.metrics.get("scores"):
        raise GreenwhiteError("its notes have no answer key" if finished else "it finished no note")
    notes = {}
    for note_id, log in logs.items():
        row = finished[note_id]
        if log.note and (grade := row.grade or (log.key and grading.grade(row.answer, log.key))):
            notes[note_id] = Graded(log.note, grade, row, log.key)
    if len(notes) != stored.metrics["scores"]["counters"]["total_texts"]:
        raise GreenwhiteError("its logs lack notes or keys that were scored. Repeat its command")
    return Run(MEDCORR_PREFIX + tag, manifest, stored, notes)


def changed(run: Run, reference: Run) -> list[str]:
    """A setting that only one has, as `steps` beside `shots`, comes with another that differs."""
    ours, theirs = run.settings, reference.settings
    return [name for name in ours if name in theirs and ours[name] != theirs[name]]


def in_words(run: Run, reference: Run, names: Sequence[str]) -> str:
    def described(name: str) -> str:
        values = [one.settings[name] for one in (run, reference)]
        if name.endswith(("hash", "fingerprint", "parameters", "tools", "vector_index")):
            return name
        return f"{name} ({' against '.join(bare_model(str(value)) for value in values)})"

    return ", ".join(map(described, names))


@dataclass(frozen=True)
class Pair:
    """`varied` are the settings under study, and `others` those that differ as well."""

    run: Run
    reference: Run
    varied: list[str]
    others: list[str]

    @cached_property
    def shared(self) -> list[tuple[Graded, Graded]]:
        ours, theirs = self.run.notes, self.reference.notes
        return [(ours[n], theirs[n]) for n in ours if n in theirs and _same(ours[n], theirs[n])]

    @property
    def things(self) -> int:
        """One flag can change several of a search's settings, so they count as one."""
        return len({"corpus" if name.startswith("corpus.") else name for name in self.varied})

    @property
    def caveats(self) -> list[str]:
        run, reference, found = self.run, self.reference, []
        if self.things > 1:
            found.append(f"{CONFOUNDED}, as more than one thing differs")
        ours, theirs = (
            set(one.stored.metrics.get("dropped_parameters", ())) for one in (run, reference)
        )
        if others := self.others + ["the parameters that were refused"] * (ours != theirs):
            found.append(f"{CONFOUNDED}, as the runs also differ in {', '.join(others)}")
        if strangers := len(run.notes.keys() & reference.notes.keys()) - len(self.shared):
            found.append(f"another note or key leaves out {counted(strangers, 'shared id')}")
        if set(run.manifest.note_ids) != set(reference.manifest.note_ids):
            found.append("the selections differ, so only shared notes count")
        if not (run.complete and reference.complete):
            found.append("a run is incomplete, so only notes that both finished count")
        return found


def _same(ours: Graded, theirs: Graded) -> bool:
    """Two files can give one id to different notes."""
    corrections = {one.key.corrected_sentence for one in (ours, theirs) if one.key}
    same_key = ours.grade.sentence_id == theirs.grade.sentence_id and len(corrections) < 2
    return same_key and ours.note.sentences == theirs.note.sentences


def pair_of(run: Run, reference: Run) -> Pair:
    names = [name for name in changed(run, reference) if name != "provider"]
    if "explained_examples" in names:  # the hash covers the explanations
        names = [name for name in names if name != "train_hash"]
    # A call's settings tend to come with its model, so they mark a pair and do not prevent it.
    varied = [name for name in names if name not in OF_A_MODEL_CALL] or names
    return Pair(run, reference, varied, [name for name in names if name not in varied])


def planned_pairs(runs: Sequence[Run]) -> list[Pair]:
    pairs = (pair_of(run, reference) for reference, run in combinations(runs, 2))
    return [pair for pair in pairs if pair.things == 1 and pair.shared]


def shared_scores(pair: Pair, metric: str) -> Shared:
    """A case stands in for a patient."""
    # Trimming always moves a score the same way, so on one side alone it would test as real.
    trimmed = pair.run.gap(metric) or pair.reference.gap(metric)
    rows = []
    for both in pair.shared:
        key = (both[0].key or both[1].key) if trimmed else None
        grades = (grading.grade(one.result.answer, key) if key else one.grade for one in both)
        rows.append([grade.scores[metric] for grade in grades])
    cases = pair.run.cases
    if len(rows) < len(cases):
        cases = grading.cases_of([ours.note for ours, _ in pair.shared])
    scores, reference_scores = np.array(rows).T
    return Shared(metric, np.array(cases), scores, reference_scores, pair.caveats)
