"""Writes runs into one HTML file that needs no server."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.manifest import Experiment
from greenwhite.files.workspace import DEFAULT_POOL_SIZE, MEDCORR_PREFIX, Workspace
from greenwhite.files.writing import replacing
from greenwhite.sources.open_demos import OPEN_DATA_NOTICE
from greenwhite.viewer.filtering import PAGE_SIZE, Rows, as_json, can_open
from greenwhite.viewer.frames import Json
from greenwhite.viewer.library import Library
from greenwhite.viewer.listing import Row
from greenwhite.viewer.note_library import NoteLibrary
from greenwhite.viewer.note_story import NoteRow
from greenwhite.viewer.page import standalone_page

_RESTRICTED_CHARTS = (
    "This file is restricted: it holds charts that are not synthetic. Share it only with people "
    "who have their own PhysioNet access to MIMIC-IV, and never publish it."
)
_RESTRICTED_CASES = (
    "This file is restricted: it holds cases that were not declared open. Share it only as the "
    "terms of those cases allow."
)
_RESTRICTED_NOTES = (
    "This file is restricted: it holds notes that are not the invented sample. Share it only as "
    "the terms of those notes allow."
)


class ReplayFile(NamedTuple):
    path: Path
    episodes: int
    left_out: int
    restricted: bool
    warnings: list[str]


class _Run(NamedTuple):
    about: Json
    rows: Rows
    story: Callable[[Any], Json]
    restriction: str

    def case_of(self, row: Row | NoteRow) -> Hashable:
        id_ = row.hadm_id if isinstance(row, Row) else row.note_id
        return self.about.get("task"), self.about.get("collection"), id_


def write_replay(
    workspace: Workspace, tags: list[str], output: Path, limit: int = DEFAULT_POOL_SIZE
) -> ReplayFile:
    """`limit` cases or notes of each run, with all their trials."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise GreenwhiteError(f"{output} should end in .html, or a browser will not open it.")
    library, notes = Library(workspace), NoteLibrary(workspace)
    runs, rows, restrictions = [], {}, {}
    stories: dict[str, Json] = {}
    note_tags = notes.tags()
    names = dict.fromkeys(_full_name(workspace, tag, note_tags) for tag in tags)
    opened = [_open(library, notes, tag) for tag in names]
    for tag, run, kept in zip(names, opened, _shared_first(opened, limit), strict=True):
        if not kept:
            raise GreenwhiteError(f"The run '{tag}' has no episode to show yet.")
        runs.append(run.about | {"left_out": len(run.rows) - len(kept)})
        rows[tag] = [as_json(row) for row in kept]
        told = {f"{tag}/{row.id}": run.story(row.id) for row in kept}
        stories |= told
        parts = [run.about, *told.values()]
        if not all(part.get("synthetic", True) or part.get("open_data") for part in parts):
            restrictions[run.restriction] = True
    data: Json = {"runs": runs, "rows": rows, "stories": stories, "page_size": PAGE_SIZE}
    has_demo = any(run.get("open_data") and not run.get("collection") for run in runs)
    notice = OPEN_DATA_NOTICE if has_demo else None
    data |= {"warning": " ".join(restrictions) or None, "notice": notice}
    with replacing(output) as stream:
        stream.write(standalone_page(data))
    shadowed = [
        f"'{tag}' is the diagnosis run. For the error-correction run, "
        f"give --tag {MEDCORR_PREFIX}{tag}."
        for tag in names
        if MEDCORR_PREFIX + tag in note_tags and MEDCORR_PREFIX + tag not in names
    ]
    left_out = sum(run["left_out"] for run in runs)
    return ReplayFile(
        output, len(stories), left_out, bool(restrictions), [*restrictions, *shadowed]
    )


def _shared_first(runs: Sequence[_Run], limit: int) -> list[Rows]:
    """The cases that most runs hold, in one order for all, so that they can stand side by side."""
    held = [dict.fromkeys(run.case_of(row) for row in run.rows if can_open(row)) for run in runs]
    ranked = [case for case, _ in Counter(case for cases in held for case in cases).most_common()]
    taken = (set([case for case in ranked if case in cases][:limit]) for cases in held)
    return [
        [row for row in run.rows if can_open(row) and run.case_of(row) in cases]
        for run, cases in zip(runs, taken, strict=True)
    ]


def _full_name(workspace: Workspace, tag: str, note_tags: list[str]) -> str:
    """A bare tag is the diagnosis run where there is one, so no later run changes its meaning."""
    if tag.startswith(MEDCORR_PREFIX) or Experiment(workspace, tag).exists():
        return tag
    if MEDCORR_PREFIX + tag in note_tags:
        return MEDCORR_PREFIX + tag
    if note_tags:
        known = [run["tag"] for run in Library(workspace).runs()] + note_tags
        raise GreenwhiteError(f"No run is tagged '{tag}'. The tags there are {', '.join(known)}.")
    return tag


def _open(library: Library, notes: NoteLibrary, tag: str) -> _Run:
    if tag.startswith(MEDCORR_PREFIX):
        return _Run(notes.run(tag), notes.rows(tag), partial(notes.story, tag), _RESTRICTED_NOTES)
    sealed = library.in_play()
    story = partial(library.story, tag, sealed=sealed)
    about = library.run(tag)
    restriction = _RESTRICTED_CASES if about.get("collection") else _RESTRICTED_CHARTS
    return _Run(about, library.rows(tag, sealed), story, restriction)
