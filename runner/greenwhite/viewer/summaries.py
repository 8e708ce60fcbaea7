"""Reads from summaries just what the viewer shows: headline figures, and the latest verdicts."""

import os
import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from greenwhite.events import Finished
from greenwhite.files.workspace import Workspace
from greenwhite.scoring.episode_score import TITLES, Match, Scores
from greenwhite.viewer.files import is_inside
from greenwhite.viewer.frames import Json, caveats_of

_NAME = re.compile(r"(.+)_\d{8}T\d+Z\.json")
_ROWS_BEGIN = b',\n "episodes": ['
_ROWS_END = b"\n ]\n}"
_HEAD_BYTES = 1 << 20
_FIGURES = ("episodes", *TITLES, "intervals", "mean_cost", "workup")


class Head(BaseModel):
    config: dict[str, Any]
    metrics: dict[str, Any]

    @property
    def figures(self) -> Json:
        """A floor without its list is the commonest labels' score, which fixed lists can beat."""
        floors = self.metrics.get("floors") or {}
        searched = {name: floors.get(name) for name in floors.get("answers", ())}
        return {name: self.metrics.get(name) for name in _FIGURES} | {"floors": searched}


class _Row(BaseModel):
    hadm_id: int
    trial: int = 1
    diagnoses: list[str]
    labels: list[str]
    scores: Scores | None
    matches: list[Match]


class _Body(Head):
    episodes: list[_Row]


class Verdicts:
    """`greenwhite score` leaves logs as they were, so a summary's verdicts outrank theirs."""

    def __init__(self, newest_first: Sequence[Path]) -> None:
        self.scorer: str | None = None
        self.caveats: Json = {}
        self._rows: dict[tuple[int, int], _Row] = {}
        for path in newest_first:
            try:
                body = _Body.model_validate_json(path.read_bytes().removeprefix(BOM_UTF8))
            except ValidationError:
                self.caveats["damaged_summary"] = True
                continue
            self.scorer = body.config.get("scorer_version")
            self.caveats |= caveats_of(body.metrics)
            self._rows = {(row.hadm_id, row.trial): row for row in body.episodes if row.scores}
            break

    def applied_to(self, key: tuple[int, int], end: Finished) -> Finished:
        row = self._rows.get(key)
        scored = [label.key for label in end.labels if label.is_scored]
        # An episode may have been played again since the summary.
        if row is None or (row.diagnoses, row.labels) != (end.diagnoses, scored):
            return end
        latest = {"scores": row.scores, "matches": row.matches, "scorer": self.scorer}
        return end.model_copy(update=latest)


def summaries_by_tag(workspace: Workspace) -> defaultdict[str, list[Path]]:
    """Newest first."""
    found = defaultdict(list)
    for path in sorted(workspace.experiments.glob("*.json"), reverse=True):
        if (name := _NAME.fullmatch(path.name)) and is_inside(workspace, path):
            found[name[1]].append(path)
    return found


def read_head(path: Path) -> Head | None:
    """The rows come last and are nearly all of the file, so a list of runs does without them."""
    with path.open("rb") as stream:
        head, found, _ = stream.read(_HEAD_BYTES).partition(_ROWS_BEGIN)
        if found:
            stream.seek(-len(_ROWS_BEGIN), os.SEEK_END)
        is_whole = found and stream.read().rstrip().endswith(_ROWS_END)
    text = head + b"}" if is_whole else path.read_bytes()
    try:
        return Head.model_validate_json(text.removeprefix(BOM_UTF8))
    except ValidationError:
        return None
