"""Each method, set up from a request: what it records of itself, and how it answers a note."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from greenwhite.corpus import load_embedder
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress
from greenwhite.files.settings import load_config
from greenwhite.files.workspace import Workspace
from greenwhite.llm.conversation import Journal
from greenwhite.medcorr import explanations, fewshot
from greenwhite.medcorr.answer import Answer
from greenwhite.medcorr.examples import Example, ExamplePicker, Neighbours, digest, examples_in
from greenwhite.medcorr.react import TOOLS, Checker
from greenwhite.medcorr.spec import ExampleChoice, MedcorrConfig, MedcorrSpec
from greenwhite.reflex.choices import Reflex, ReflexChoice, SearchChoice, refuse_unused
from greenwhite.warehouse.medcorr import Note, NoteSet


@dataclass(frozen=True)
class Solver:
    """`answer` is given the note and its examples, and so cannot see the note's own key."""

    conditions: dict[str, Any]
    answer: Callable[[Journal, Note, list[Example]], Awaitable[Answer]]
    examples_for: Callable[[Note], list[Example]] = field(default=lambda _note: [])
    calls_at_once: int = 1


def refuse_foreign_flags(spec: MedcorrSpec) -> None:
    own = {
        "fewshot": {*ExampleChoice.model_fields, *["embedder"] * (spec.examples == "nearest")},
        "react": {*SearchChoice.model_fields, "steps"},
        "reflex": {*SearchChoice.model_fields, *ReflexChoice.model_fields},
        "reason": set(),
    }[spec.method]
    others = spec.model_copy(update=dict.fromkeys(own))
    parts = (ExampleChoice, ReflexChoice, SearchChoice)
    refuse_unused(others, *parts, because=f"on this {spec.method} run")


def searching(workspace: Workspace, spec: MedcorrSpec, tight: bool) -> Solver:
    corpus, tools = spec.open_corpus(workspace), [tool.as_text() for tool in TOOLS]
    if spec.method == "react":
        steps = spec.steps or _config().react_steps
        return Solver(
            {"steps": steps, "corpus": corpus.identity(), "tools": tools},
            lambda journal, note, _: Checker(journal, note, corpus, tight).react(steps),
        )
    settings = spec.reflex_settings()
    return Solver(
        {"reflex": Reflex(settings, corpus).identity(), "tools": tools},
        lambda journal, note, _: Checker(journal, note, corpus, tight).reflex(settings),
        calls_at_once=settings.evaluators,
    )


def explaining(train: NoteSet, tight: bool) -> Solver:
    temperature = _config().reasoning_temperature
    return Solver(
        {"reasoning_temperature": temperature, "train_hash": digest(examples_in(train, {}))},
        lambda journal, note, _: fewshot.explain(
            journal, note, train.keys[note.note_id], temperature, tight
        ),
    )


def few_shot(
    workspace: Workspace,
    spec: MedcorrSpec,
    train: NoteSet | None,
    tight: bool,
    progress: Progress,
    warn: Callable[[str], None],
) -> Solver:
    config = _config()
    shots = config.shots if spec.shots is None else spec.shots
    if train is None or not shots:
        if spec.shots or spec.examples or spec.reasoning:
            raise GreenwhiteError("Examples need --train, and --shots of at least 1.")
        if shots:
            warn("Without --train there are no examples, so this run is zero-shot.")
        return Solver(
            {"shots": 0}, lambda journal, note, _: fewshot.check(journal, note, [], False, tight)
        )

    explained = _explanations(workspace, spec, train, warn)
    examples, neighbours = examples_in(train, explained), None
    conditions: dict[str, Any] = {
        "shots": shots,
        "examples": spec.examples or "random",
        "twin_overlap": config.twin_overlap,
        "explained_examples": len(explained),
        "train_hash": digest(examples),
    }
    if spec.examples == "nearest":
        embedder = load_embedder(spec.embedder)
        neighbours = Neighbours(embedder, train.notes, workspace.medcorr / "vectors", progress)
        conditions["embedder"] = embedder.name
    else:
        conditions["seed"] = spec.seed
    return Solver(
        conditions,
        lambda journal, note, shown: fewshot.check(journal, note, shown, bool(explained), tight),
        ExamplePicker(examples, shots, config.twin_overlap, spec.seed, neighbours).pick,
    )


def _explanations(
    workspace: Workspace, spec: MedcorrSpec, train: NoteSet, warn: Callable[[str], None]
) -> dict[str, str]:
    if spec.reasoning and spec.no_reasoning:
        raise GreenwhiteError("--reasoning and --no-reasoning contradict each other.")
    path = spec.reasoning or explanations.usual_path(workspace, train)
    if spec.no_reasoning or not (spec.reasoning or path.exists()):
        return {}
    found = explanations.read_explanations(path, train)
    if len(found) < len(train.notes):
        warn(f"Only {len(found):,} of {len(train.notes):,} examples have an explanation in {path}.")
    return found


def _config() -> MedcorrConfig:
    return load_config("medcorr.yaml", MedcorrConfig)
