"""The experiments of a workspace, finished or not, as the browser may see them."""

import threading
from collections.abc import Collection
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.events import Finished, read_log
from greenwhite.experiments.manifest import Experiment, Manifest
from greenwhite.experiments.person import HUMAN
from greenwhite.files.workspace import Workspace
from greenwhite.scoring.episode_score import TITLES
from greenwhite.viewer.files import Cached, inside, is_inside
from greenwhite.viewer.frames import Json, gate_of
from greenwhite.viewer.listing import Listing, Row, how_it_ended, logs_in
from greenwhite.viewer.story import tell
from greenwhite.viewer.summaries import Verdicts, latest_summaries, read_head

SEALED = "This case is being played, so every run of it is held back until the answer is submitted."
_SHOWN = {
    *("provider", "model", "baseline", "max_turns", "max_cost"),
    *("task", "cutoff_hours", "evidence", "masking", "synthetic", "synthetic_notes"),
    *("collection", "published", "agent", "prompt", "tool_style"),
}
_FIGURES = ("episodes", *TITLES, "intervals", "mean_cost", "workup")
_SMALL_FILES = 5000
_BIG_LISTINGS = 4


class Library:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._manifests = Cached(
            lambda path: Experiment(workspace, path.parent.name).manifest(), _SMALL_FILES
        )
        self._heads = Cached(read_head, _SMALL_FILES)
        self._endings = Cached(how_it_ended, _SMALL_FILES)
        self._listings: dict[str, tuple[Path | None, Listing]] = {}
        self._reading = threading.Lock()

    def runs(self) -> list[Json]:
        summaries, runs = latest_summaries(self._workspace), []
        for tag in self._tags():
            try:
                runs.append(self._describe(tag, summaries.get(tag)))
            except GreenwhiteError as error:
                runs.append({"tag": tag, "problem": str(error)})
        return runs

    def run(self, tag: str) -> Json:
        return self._describe(tag, latest_summaries(self._workspace).get(tag))

    def rows(self, tag: str, sealed: Collection[int]) -> list[Row]:
        manifest = self._manifest(tag)
        with self._reading:
            rows = self._listing(tag).rows(manifest.hadm_ids, sealed)
        return [row.known_as(manifest.own_ids.get(row.hadm_id)) for row in rows]

    def story(self, tag: str, hadm_id: int, sealed: Collection[int]) -> Json:
        manifest = self._manifest(tag)
        conditions = manifest.conditions
        if hadm_id in sealed:
            raise GreenwhiteError(SEALED)
        events = read_log(inside(self._workspace, self._experiment(tag).log_path(hadm_id)))
        with self._reading:
            verdicts = self._listing(tag).verdicts
        events = [verdicts.applied_to(hadm_id, e) if isinstance(e, Finished) else e for e in events]
        story = tell(events, labels_without_submission=conditions.provider != HUMAN, sealed=sealed)
        story |= {"tag": tag, "hadm_id": hadm_id, "latest_scorer": verdicts.scorer}
        story |= {"memory": conditions.memory is not None, "gate": gate_of(conditions.reflex)}
        story |= verdicts.caveats | {"open_data": manifest.open_data}
        return story | conditions.model_dump(include={"provider", "model", "baseline"})

    def around(self, tag: str, hadm_id: int) -> Json:
        """The episodes before and after this one, and the other runs of its case and task."""
        manifest = self._manifest(tag)
        hadm_ids, study = manifest.hadm_ids, attrgetter("conditions.task", "conditions.collection")
        place = hadm_ids.index(hadm_id) if hadm_id in hadm_ids else 0
        others = [
            t for t, m in self._readable().items() if t != tag and study(m) == study(manifest)
        ]
        return {
            "previous": self._first_logged(tag, hadm_ids[:place][::-1]),
            "next": self._first_logged(tag, hadm_ids[place + 1 :]),
            "others": [other for other in others if self._first_logged(other, [hadm_id])],
        }

    def in_play(self) -> set[int]:
        """The admissions that some person has opened and not finished."""
        people = [tag for tag, m in self._readable().items() if m.conditions.provider == HUMAN]
        progress = (item for tag in people for item in self.progress(tag).items())
        return {hadm_id for hadm_id, state in progress if state == "open"}

    def progress(self, tag: str) -> dict[int, str]:
        logs = logs_in(self._experiment(tag).logs)
        ends = {hadm_id: self._endings(Path(file.path)) for hadm_id, file in logs.items()}
        return {id_: "open" if isinstance(end, str) else "done" for id_, end in ends.items()}

    def _tags(self) -> list[str]:
        manifests = self._workspace.experiments.glob("*/manifest.json")
        return sorted(path.parent.name for path in manifests if is_inside(self._workspace, path))

    def _readable(self) -> dict[str, Manifest]:
        manifests = {}
        for tag in self._tags():
            with suppress(GreenwhiteError):
                manifests[tag] = self._manifest(tag)
        return manifests

    def _experiment(self, tag: str) -> Experiment:
        experiment = Experiment(self._workspace, tag)
        inside(self._workspace, experiment.logs)
        return experiment

    def _manifest(self, tag: str) -> Manifest:
        experiment = self._experiment(tag)
        path = inside(self._workspace, experiment.folder / "manifest.json")
        return self._manifests(path) if path.exists() else experiment.manifest()

    def _first_logged(self, tag: str, hadm_ids: list[int]) -> int | None:
        experiment = self._experiment(tag)
        return next((id_ for id_ in hadm_ids if experiment.log_path(id_).exists()), None)

    def _describe(self, tag: str, summary: Path | None) -> Json:
        manifest, head = self._manifest(tag), summary and self._heads(summary)
        conditions = manifest.conditions
        return {
            "tag": tag,
            **conditions.model_dump(include=_SHOWN),
            "open_data": manifest.open_data,
            "memory": conditions.memory is not None,
            "gate": gate_of(conditions.reflex),
            "planned": len(manifest.hadm_ids),
            "figures": head and {name: head.metrics.get(name) for name in _FIGURES},
            **(head.caveats if head else {}),
        }

    def _listing(self, tag: str) -> Listing:
        summary = latest_summaries(self._workspace).get(tag)
        known = self._listings.pop(tag, None)
        if known is None or known[0] != summary:
            is_person = self._manifest(tag).conditions.provider == HUMAN
            known = (summary, Listing(self._experiment(tag).logs, Verdicts(summary), is_person))
        self._listings[tag] = known
        if len(self._listings) > _BIG_LISTINGS:
            del self._listings[next(iter(self._listings))]
        return known[1]
