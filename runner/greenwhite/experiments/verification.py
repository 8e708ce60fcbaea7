"""Says whether a workspace gives a lock's episodes, and if not, why."""

import shlex
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.engine.folder import differences
from greenwhite.episode import MimicEpisode
from greenwhite.experiments.locks import PARTLY_KEPT, episode_hashes, origin_of
from greenwhite.experiments.manifest import conditions_of
from greenwhite.experiments.play import scorer_for
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.reflex.choices import PROMPTS as REFLEX_PROMPTS
from greenwhite.scoring.episode_score import Scorer
from greenwhite.warehouse.lock_file import Lock, Origin, Table
from greenwhite.warehouse.provenance import provenance_of

_BUILT = {"task": "The task", "cutoff_hours": "The cut-off in hours", "masking": "The masking mode"}


class Verdict(NamedTuple):
    """`notes` are of differences that leave the episodes alike."""

    alike: int
    different: list[int | str]
    missing: list[int | str]
    not_started: int
    causes: list[str]
    notes: list[str]


def verify_lock(
    workspace: Workspace,
    lock: Lock,
    command: Callable[..., str],
    episodes: Path | None = None,
    progress: Progress = silent,
) -> Verdict:
    """`command` spells out a greenwhite command for this workspace."""
    hashes, first = episode_hashes(workspace, lock, episodes, progress)
    missing, different, alike = [], [], 0
    for case in lock.cases:
        if case.hadm_id not in hashes:
            missing.append(case.case_id or case.hadm_id)
        elif case.hash not in (None, hashes[case.hadm_id]):
            different.append(case.case_id or case.hadm_id)
        alike += bool(case.hash) and case.hash == hashes.get(case.hadm_id)
    scorer, causes = scorer_for(workspace), []
    if missing or different:
        build = f"`{command('build', *_build_flags(lock.conditions))}`"
        causes = list(_other_kind(lock.conditions, first, build))
        if episodes:
            causes.append(
                f"{episodes} was frozen from other cases, sources or rules, or was edited. "
                "Verify without --episodes, and then export it again with --lock."
            )
        elif missing and (cohort := provenance_of(workspace.database).cohort):
            causes.append(f"This warehouse holds only the cohort {cohort}. Run {build}.")
        elif lock.origin and lock.conditions.get("collection") == first.collection:
            here = origin_of(workspace, lock, None, progress)
            causes += _other_inputs(lock.origin, here, build)
            causes = causes or list(_other_remains(lock, lock.origin, here, build))
        causes = causes or [
            "No recorded input differs, so the warehouse may be out of date. "
            f"Run {build} with --rebuild."
            if lock.origin
            else "The lock records no sources or rules, so the cause cannot be named. "
            "Ask its author which data and rule tables were used."
        ]
    unstarted = len(lock.cases) - len(lock.episode_hashes)
    return Verdict(alike, different, missing, unstarted, causes, list(_notes(lock, first, scorer)))


def _build_flags(asked: dict[str, Any]) -> list[str]:
    flags = ["--cases", "FILE"] if asked.get("collection") else []
    for name in _BUILT:
        if asked.get(name) is not None:
            flags += [f"--{name.replace('_', '-')}", str(asked[name])]
    return flags


def _other_kind(asked: dict[str, Any], here: MimicEpisode, build: str) -> Iterator[str]:
    if (cases := asked.get("collection")) != here.collection:
        yield (
            f"The lock is of {cases or 'MIMIC'}, and these cases are of "
            f"{here.collection or 'MIMIC'}. Run {build} "
            + (f"on a file named {cases}, with its extension." if cases else "with --mimic DIR.")
        )
        return
    for name, words in _BUILT.items():
        was, now = asked.get(name), getattr(here, name)
        if was != now and None not in (was, now):
            yield f"{words} is {was} in the lock, and {now} here. Run {build}."
    if asked["task"] == here.task and asked["evidence"] != here.evidence:
        yield f"The view is {asked['evidence']} in the lock, and {here.evidence} here (--evidence)."
    for name, what, flag in (
        ("synthetic", "tables", "mimic"),
        ("synthetic_notes", "notes", "notes"),
    ):
        if asked[name] != getattr(here, name):
            where = "in the lock, and not here" if asked[name] else "here, and not in the lock"
            made = " `greenwhite synth` writes them." * asked[name]
            yield f"The {what} are synthetic {where}. Run {build} with another --{flag}.{made}"
    if asked.get("published", False) != here.published:
        how = "without" if here.published else "with"
        yield f"Only one side declared its cases open. Run {build} {how} --open-data."


def _other_inputs(locked: Origin, here: Origin, build: str) -> Iterator[str]:
    changed = []
    for name, was in locked.sources.items():
        if (now := here.sources.get(name)) and was.rows != now.rows:
            changed.append(f"{name} ({was.rows:,} rows in the lock, {now.rows:,} here)")
        elif now and name not in PARTLY_KEPT and _has_other_values(was, now):
            changed.append(f"{name} (as many rows, other values)")
    if changed:
        yield _other_sources(changed, build)
    rules = [name for name, was in locked.rules.items() if here.rules.get(name, was) != was]
    if locked.terminology == here.terminology:  # Such a file was edited after the build.
        rules = [name for name in rules if not name.startswith("terminology/")]
    for name in rules:
        yield (
            f"The rule table {name}.csv differs. Put the author's copy at rules/{name}.csv, or "
            f"remove yours if they had none, and run {build}."
        )
    is_named = any(name.startswith(("clinical_names", "terminology/")) for name in rules)
    if locked.terminology != here.terminology and not is_named:
        yield (
            "The warehouse was masked with other clinical names or another terminology. "
            f"Run {build} with the author's --names FILE, or with none if they had none."
        )


def _has_other_values(was: Table, now: Table) -> bool:
    return was.columns == now.columns and was.hash != now.hash


def _other_sources(changed: list[str], build: str) -> str:
    return (
        f"The source data differs: {', '.join(changed)}. Run {build} on the author's version of "
        "it, named with --mimic, --notes, --ed or --cases."
    )


def _other_remains(lock: Lock, locked: Origin, here: Origin, build: str) -> Iterator[str]:
    """What differs harmlessly too often, or as an effect, to be blamed while anything else does."""
    kept = PARTLY_KEPT.keys() & locked.sources.keys() & here.sources.keys()
    if names := [n for n in sorted(kept) if _has_other_values(locked.sources[n], here.sources[n])]:
        yield _other_sources([f"{name} (as many rows, other values)" for name in names], build)
    now = here.libraries | {"greenwhite": version("greenwhite")}
    for name, was in (lock.versions | locked.libraries).items():
        if now.get(name, was) != was:
            yield (
                f"{name} is {was} in the lock, and {now[name]} here. "
                f"Run `pip install {name}=={shlex.quote(was)}`, and then {build} with --rebuild."
            )


def _notes(lock: Lock, here: MimicEpisode, scorer: Scorer) -> Iterator[str]:
    asked = lock.conditions
    for name, now, effect in (
        ("greenwhite", version("greenwhite"), "a run may differ"),
        ("scorer", scorer.version, "scores may differ; see rules/matcher/"),
        ("terminology", scorer.terminology, "scores may differ; see rules/ and --names"),
    ):
        if (was := lock.versions.get(name, now)) != now:
            yield f"The {name} version is {was[:16]} in the lock and {now[:16]} here, so {effect}."
    if asked["task"] == here.task:
        today = conditions_of(here, asked.get("tool_style") == "native")
        if changes := differences(asked["tools"], today["tools"].model_dump(mode="json")):
            yield f"Tool prices or pages differ (configs/tools.yaml): {'; '.join(changes)}."
        if asked["prompts_hash"] != today["prompts_hash"]:
            yield "The bundled prompts, the tools' wording or the tables in rules/orders/ differ."
    if asked["reflex"] and asked["reflex"]["prompts_hash"] != REFLEX_PROMPTS.hash():
        yield "The prompts of the reflex panel differ."
    if asked.get("prompt"):
        yield "The run had its own --prompt, which a lock does not hold. Ask its author for it."
