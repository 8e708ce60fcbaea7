"""Writes runs into one HTML file that needs no server."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.manifest import Experiment
from greenwhite.files.workspace import DEFAULT_POOL_SIZE, Workspace
from greenwhite.files.writing import replacing
from greenwhite.sources.open_demos import OPEN_DATA_NOTICE
from greenwhite.viewer.frames import Json
from greenwhite.viewer.library import Library
from greenwhite.viewer.listing import PAGE_SIZE, Row
from greenwhite.viewer.note_library import PREFIX, NoteLibrary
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
    rows: Sequence[Row | NoteRow]
    story: Callable[[Any], Json]
    restriction: str


def write_replay(
    workspace: Workspace, tags: list[str], output: Path, limit: int = DEFAULT_POOL_SIZE
) -> ReplayFile:
    """The first `limit` episodes or notes of each run."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise GreenwhiteError(f"{output} should end in .html, or a browser will not open it.")
    library, notes = Library(workspace), NoteLibrary(workspace)
    runs, rows, restrictions = [], {}, {}
    stories: dict[str, Json] = {}
    note_tags = notes.tags()
    names = dict.fromkeys(_full_name(workspace, tag, note_tags) for tag in tags)
    for tag in names:
        run = _open(library, notes, tag)
        kept = [row for row in run.rows if row.status not in ("sealed", "damaged_log")][:limit]
        if not kept:
            raise GreenwhiteError(f"The run '{tag}' has no episode to show yet.")
        runs.append(run.about | {"left_out": len(run.rows) - len(kept)})
        rows[tag] = [row._asdict() for row in kept]
        told = {f"{tag}/{id_}": run.story(id_) for id_, *_ in kept}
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
        f"'{tag}' is the diagnosis run. For the error-correction run, give --tag {PREFIX}{tag}."
        for tag in names
        if PREFIX + tag in note_tags and PREFIX + tag not in names
    ]
    left_out = sum(run["left_out"] for run in runs)
    return ReplayFile(
        output, len(stories), left_out, bool(restrictions), [*restrictions, *shadowed]
    )


def _full_name(workspace: Workspace, tag: str, note_tags: list[str]) -> str:
    """A bare tag is the diagnosis run where there is one, so no later run changes its meaning."""
    if tag.startswith(PREFIX) or Experiment(workspace, tag).exists():
        return tag
    if PREFIX + tag in note_tags:
        return PREFIX + tag
    if note_tags:
        known = [run["tag"] for run in Library(workspace).runs()] + note_tags
        raise GreenwhiteError(f"No run is tagged '{tag}'. The tags there are {', '.join(known)}.")
    return tag


def _open(library: Library, notes: NoteLibrary, tag: str) -> _Run:
    if tag.startswith(PREFIX):
        return _Run(notes.run(tag), notes.rows(tag), partial(notes.story, tag), _RESTRICTED_NOTES)
    sealed = library.in_play()
    story = partial(library.story, tag, sealed=sealed)
    about = library.run(tag)
    restriction = _RESTRICTED_CASES if about.get("collection") else _RESTRICTED_CHARTS
    return _Run(about, library.rows(tag, sealed), story, restriction)
