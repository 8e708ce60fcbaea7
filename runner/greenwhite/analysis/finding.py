"""Finds the summary that counts for each folder and tag, and says what it passed over."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import from_json

from greenwhite.analysis.run import Run, digest
from greenwhite.analysis.stored import Head, StoredSummary
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress, silent
from greenwhite.files.settings import describe_problems

_SUMMARY_NAME = re.compile(r"_\d{8}T\d{6,}Z")
# A summary opens with its date and configuration, so a superseded one need not be read whole.
_HEAD_BYTES = 16_384
_BOM = b"\xef\xbb\xbf"


class _Candidate(NamedTuple):
    path: Path
    source: str
    head: Head


def find_runs(
    folder: Path, tags: Sequence[str] = (), progress: Progress = silent
) -> tuple[list[Run], list[str]]:
    """The runs, and notes that name files only by their place under `folder`."""
    notes: list[str] = []
    found = _candidates(folder, notes)
    if not tags:
        started = (path.parent.name for path in sorted(folder.glob("*/manifest.json")))
        notes += [
            f"Run '{tag}' is left out: it has no readable summary. Finish it, or write one with "
            f"`greenwhite score {tag}`."
            for tag in started
            if not any(candidates[0].head.config.tag == tag for candidates in found.values())
        ]
    names = _chosen(found, tags) if found else []
    runs: dict[tuple[str, object], Run] = {}
    for done, name in enumerate(names):
        progress(f"Reading {name}", done, len(names))
        if run := _latest(name, found[name], notes):
            first = runs.setdefault((run.setup.tag, run.created), run)
            if first is not run:
                notes.append(f"{run.source} is a copy of {first.source}, and counts once.")
    if not runs:
        remedy = "Make one with `greenwhite run`, or name another --workspace."
        raise GreenwhiteError(" ".join([f"{folder} holds no readable summary.", *notes, remedy]))
    return list(runs.values()), notes


def _candidates(folder: Path, notes: list[str]) -> dict[str, list[_Candidate]]:
    found: dict[str, list[_Candidate]] = {}
    for path in _json_files(folder):
        source = path.relative_to(folder)
        try:
            head = _head(path)
        except (OSError, ValueError) as problem:
            notes.append(_left_out(source.as_posix(), problem))
            continue
        if head:
            name = "/".join([*source.parent.parts, head.config.tag])
            found.setdefault(name, []).append(_Candidate(path, source.as_posix(), head))
    return found


def _json_files(folder: Path) -> Iterator[Path]:
    seen = set()
    for place, folders, files in os.walk(folder, followlinks=True):
        if (real := Path(place).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        logs = {"logs"} if "manifest.json" in files else set()
        folders[:] = sorted(name for name in set(folders) - logs if not name.startswith("."))
        for name in sorted(files):
            if name.lower().endswith(".json") and not name.startswith("."):
                yield Path(place, name)


def _head(path: Path) -> Head | None:
    """None for a file that neither its name nor its keys make out to be a summary."""
    with path.open("rb") as stream:
        opening = stream.read(_HEAD_BYTES).removeprefix(_BOM)
    values = _partly(opening)
    if list(values)[:4] != ["format_version", "created", "config", "metrics"]:
        values = _partly(path.read_bytes().removeprefix(_BOM))
    has_keys = "created" in values and ("format_version" in values or "metrics" in values)
    if not (has_keys or _SUMMARY_NAME.search(path.name) or b'"episodes_hash"' in opening):
        return None
    if not values:
        raise ValueError("it is not a summary in JSON")
    if isinstance(version := values.get("format_version"), int) and version > 1:
        raise ValueError(f"it has format {version}, which needs a newer greenwhite")
    return Head.model_validate(values)


def _partly(text: bytes) -> dict[str, Any]:
    try:
        values = from_json(text, allow_partial=True)
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}


def _chosen(found: dict[str, list[_Candidate]], tags: Sequence[str]) -> list[str]:
    chosen: set[str] = set()
    for pattern in tags or ["*"]:
        # A bare tag means the run at the top, and reaches into subfolders only if there is none.
        names = [name for name in found if name == pattern or fnmatchcase(name, pattern)] or [
            name for name in found if fnmatchcase(name.rpartition("/")[2], pattern)
        ]
        if not names:
            close = get_close_matches(pattern, list(found), n=1)
            hint = f"Did you mean '{close[0]}'?" if close else f"The tags are {', '.join(found)}."
            raise GreenwhiteError(f"No readable summary is tagged '{pattern}'. {hint}")
        chosen.update(names)
    return sorted(chosen, key=lambda name: (name.count("/"), name))


def _latest(name: str, candidates: list[_Candidate], notes: list[str]) -> Run | None:
    newest_first = sorted(candidates, key=lambda one: one.head.created, reverse=True)
    for passed_over, (path, source, head) in enumerate(newest_first):
        try:
            summary = StoredSummary.model_validate_json(path.read_bytes().removeprefix(_BOM))
            run = digest(summary, name, source)
        except (OSError, ValueError) as problem:
            notes.append(_left_out(source, problem))
            continue
        if passed_over:
            notes.append(f"Run '{name}' is shown as of an earlier summary, {source}.")
        larger = max(newest_first[passed_over:], key=lambda one: one.head.config.limit)
        if larger.head.config.limit > head.config.limit:
            notes.append(
                f"The latest summary of '{name}' has {head.config.limit:,} episodes, and an "
                f"earlier one {larger.head.config.limit:,}. `greenwhite score {head.config.tag}` "
                "counts them all."
            )
        return run
    return None


def _left_out(source: str, problem: OSError | ValueError) -> str:
    if isinstance(problem, ValidationError):
        reason = f"it is damaged ({describe_problems(problem)})"
    elif isinstance(problem, OSError):
        reason = f"it cannot be read ({problem.strerror})"
    else:
        reason = str(problem)
    return f"{source} is left out: {reason}."
