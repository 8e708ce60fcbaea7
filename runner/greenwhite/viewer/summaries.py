"""Reads from summaries just what the viewer shows: headline figures, and the latest verdicts."""

import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from greenwhite.events import Finished
from greenwhite.files.workspace import Workspace
from greenwhite.scoring.episode_score import Match, Scores
from greenwhite.viewer.files import is_inside

_NAME = re.compile(r"(.+)_\d{8}T\d+Z\.json")
_ROWS_BEGIN = b',\n "episodes": ['
_HEAD_BYTES = 1 << 20


class Head(BaseModel):
    config: dict[str, Any]
    metrics: dict[str, Any]

    @property
    def caveats(self) -> dict[str, Any]:
        """Where the run was not what its settings say."""
        return {
            "labels_in_chart": self.metrics.get("labels_in_chart"),
            "dropped_parameters": sorted(self.metrics.get("dropped_parameters") or ()),
        }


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

    def __init__(self, path: Path | None = None) -> None:
        self.scorer: str | None = None
        self.caveats: dict[str, Any] = {}
        self._rows: dict[int, _Row] = {}
        if path:
            try:
                body = _Body.model_validate_json(path.read_bytes())
            except ValidationError:
                return
            self.scorer = body.config.get("scorer_version")
            self.caveats = body.caveats
            self._rows = {
                row.hadm_id: row for row in body.episodes if row.scores and row.trial == 1
            }

    def applied_to(self, hadm_id: int, end: Finished) -> Finished:
        row = self._rows.get(hadm_id)
        scored = [label.key for label in end.labels if label.is_scored]
        # An episode may have been played again since the summary.
        if row is None or (row.diagnoses, row.labels) != (end.diagnoses, scored):
            return end
        latest = {"scores": row.scores, "matches": row.matches, "scorer": self.scorer}
        return end.model_copy(update=latest)


def latest_summaries(workspace: Workspace) -> dict[str, Path]:
    paths = sorted(workspace.experiments.glob("*.json"))
    named = ((_NAME.fullmatch(path.name), path) for path in paths)
    return {name[1]: path for name, path in named if name and is_inside(workspace, path)}


def read_head(path: Path) -> Head | None:
    """The rows come last and are nearly all of the file, so a list of runs does without them."""
    with path.open("rb") as stream:
        head, found, _ = stream.read(_HEAD_BYTES).partition(_ROWS_BEGIN)
        text = head + (b"}" if found else stream.read())
    try:
        return Head.model_validate_json(text)
    except ValidationError:
        return None
