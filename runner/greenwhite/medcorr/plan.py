"""Turns a request into everything an error-correction run needs, calling no model."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from greenwhite.engine.folder import default_tag
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress
from greenwhite.files.workspace import Workspace
from greenwhite.llm import ModelSettings, check_access
from greenwhite.medcorr import explanations, methods
from greenwhite.medcorr.answer import PROMPTS
from greenwhite.medcorr.manifest import Manifest, RunFolder
from greenwhite.medcorr.scoring import Expected, read_reference
from greenwhite.medcorr.spec import SAMPLE, MedcorrSpec
from greenwhite.medcorr.submission import parse_submission
from greenwhite.warehouse.medcorr import Note, NoteSet, load_notes

_TERMS = (
    "greenwhite cannot tell whether these notes may leave it: MEDEC-MS is public, but MEDEC-UW "
    "and any hospital's own notes are not."
)


@dataclass(frozen=True)
class Plan:
    """`output` is the submission or, for `reason`, the explanations."""

    spec: MedcorrSpec
    model: ModelSettings
    source: NoteSet
    notes: list[Note]
    reference: dict[str, Expected]
    solver: methods.Solver
    folder: RunFolder
    manifest: Manifest
    output: Path


def make_plan(
    workspace: Workspace, spec: MedcorrSpec, progress: Progress, warn: Callable[[str], None]
) -> Plan:
    methods.refuse_foreign_flags(spec)
    model, files = spec.model_settings(), _files(spec)
    synthetic = all(path.resolve().parent == SAMPLE.resolve() for path in files)
    check_access(model, restricted=not synthetic, allow_remote=spec.allow_remote, terms=_TERMS)
    if spec.output:
        _refuse_to_overwrite(spec.output, spec.method == "reason")

    source, *train = load_notes(workspace, files, progress, warn)
    notes, tight = spec.select(source), model.needs_tight_schemas
    if spec.method == "reason":
        solver = methods.explaining(source, tight)
    elif spec.method == "fewshot":
        solver = methods.few_shot(workspace, spec, next(iter(train), None), tight, progress, warn)
    else:
        solver = methods.searching(workspace, spec, tight)

    conditions = model.identity() | solver.conditions | {"prompts_hash": PROMPTS.hash()}
    settings = json.dumps([conditions, [note.model_dump() for note in source.notes]])
    tag = default_tag(f"{spec.method}-{model.model}", settings) if spec.tag is None else spec.tag
    folder = RunFolder(workspace, tag)
    manifest = Manifest(
        tag=tag,
        method=spec.method,
        conditions=conditions,
        synthetic=synthetic,
        base_url=model.base_url,
        prices=model.prices,
        note_ids=[note.note_id for note in notes],
    )
    is_reason = spec.method == "reason"
    usual = explanations.usual_path(workspace, source) if is_reason else folder.submission
    # The marts trim a correction, and the official figures depend on its not being trimmed.
    reference = read_reference(source.path) if source.keys and not is_reason else {}
    output = spec.output or usual
    return Plan(spec, model, source, notes, reference, solver, folder, manifest, output)


def _files(spec: MedcorrSpec) -> list[Path]:
    """The notes, then any training set. The invented sample stands in only as a whole."""
    if spec.notes:
        return [spec.notes, *filter(None, [spec.train])]
    if spec.method == "reason":
        return [SAMPLE / "train.csv"]
    train = [spec.train or SAMPLE / "train.csv"] if spec.method == "fewshot" else []
    return [SAMPLE / "notes.csv", *train]


def _refuse_to_overwrite(path: Path, with_explanations: bool) -> None:
    """An earlier output may be replaced; the user's notes, or anything else, may not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        return
    with path.open(encoding="utf-8", errors="replace") as stream:
        first = stream.readline(100_000).strip()
    is_ours = '"explains":' in first if with_explanations else parse_submission([first]).answers
    if first and not is_ours:
        raise GreenwhiteError(f"{path} exists and holds something else. Choose another --output.")
