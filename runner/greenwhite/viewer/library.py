"""The experiments of a workspace, finished or not, as the browser may see them."""

import threading
from collections.abc import Collection
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.events import Finished, read_log
from greenwhite.experiments.manifest import Experiment, Manifest
from greenwhite.experiments.person import GAVE_UP, HUMAN
from greenwhite.files.workspace import Workspace
from greenwhite.viewer.files import Cached, inside, is_inside
from greenwhite.viewer.frames import Json, caveats_of, settings_of
from greenwhite.viewer.listing import Listing, Row, how_it_ended, key_of, logs_in
from greenwhite.viewer.story import tell
from greenwhite.viewer.summaries import Verdicts, read_head, summaries_by_tag

SEALED = "This case is being played, so every run of it is held back until the answer is submitted."
_SHOWN = {
    *("provider", "model", "baseline", "max_turns", "max_cost"),
    *("task", "cutoff_hours", "evidence", "masking", "synthetic", "synthetic_notes"),
    *("collection", "published", "agent", "prompt", "tool_style"),
}
_SMALL_FILES = 5000
_BIG_LISTINGS = 4


class Library:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._manifests = Cached(
            lambda path: Experiment(workspace, path.parent.name).manifest(), _SMALL_FILES
        )
        self._abouts = Cached(lambda path: self._read_about(path.parent.name), _SMALL_FILES)
        self._heads = Cached(read_head, _SMALL_FILES)
        self._endings = Cached(how_it_ended, _SMALL_FILES)
        self._listings: dict[str, tuple[list[Path], Listing]] = {}
        self._reading = threading.Lock()

    def runs(self) -> list[Json]:
        summaries, runs = summaries_by_tag(self._workspace), []
        for tag in self._tags():
            try:
                runs.append(self._describe(tag, summaries[tag]))
            except GreenwhiteError as error:
                runs.append({"tag": tag, "problem": str(error)})
        return runs

    def run(self, tag: str) -> Json:
        return self._describe(tag, summaries_by_tag(self._workspace)[tag])

    def rows(self, tag: str, sealed: Collection[int]) -> list[Row]:
        manifest = self._manifest(tag)
        with self._reading:
            rows = self._listing(tag).rows(manifest.cases_and_trials(), sealed)
        return [row.known_as(manifest.own_ids.get(row.hadm_id)) for row in rows]

    def story(self, tag: str, id_: int | str, sealed: Collection[int]) -> Json:
        about, (hadm_id, trial) = self._about(tag), key_of(id_)
        if hadm_id in sealed:
            raise GreenwhiteError(SEALED)
        events = read_log(inside(self._workspace, self._experiment(tag).log_path(hadm_id, trial)))
        with self._reading:
            verdicts = self._listing(tag).verdicts
        events = [
            verdicts.applied_to((hadm_id, trial), e) if isinstance(e, Finished) else e
            for e in events
        ]
        story = tell(events, labels_without_submission=about["provider"] != HUMAN, sealed=sealed)
        place = {"hadm_id": hadm_id, "trial": trial, "latest_scorer": verdicts.scorer}
        return story | about | verdicts.caveats | place

    def others(self, tag: str, id_: int | str) -> Json:
        """The other runs of this case and task, and this run's other trials of it."""
        manifest, (hadm_id, trial) = self._manifest(tag), key_of(id_)
        study = attrgetter("conditions.task", "conditions.collection")
        alike = (t for t, m in self._readable().items() if study(m) == study(manifest))
        trials = (n for n in range(1, manifest.trials + 1) if n != trial)
        return {
            "others": [t for t in alike if t != tag and self._has_log(t, hadm_id, 1)],
            "other_trials": [n for n in trials if self._has_log(tag, hadm_id, n)],
        }

    def in_play(self) -> set[int]:
        """The admissions that some person has opened and not finished."""
        people = [tag for tag, m in self._readable().items() if m.conditions.provider == HUMAN]
        progress = (item for tag in people for item in self.progress(tag).items())
        return {hadm_id for hadm_id, state in progress if state == "open"}

    def progress(self, tag: str) -> dict[int, str]:
        def state(end: Finished | str) -> str:
            return "open" if isinstance(end, str) else GAVE_UP if end.status == GAVE_UP else "done"

        logs = logs_in(self._experiment(tag).logs)
        return {key[0]: state(self._endings(Path(file.path))) for key, file in logs.items()}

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

    def _has_log(self, tag: str, hadm_id: int, trial: int) -> bool:
        return self._experiment(tag).log_path(hadm_id, trial).exists()

    def _about(self, tag: str) -> Json:
        """Kept, since it hashes every id of the run and each story carries it."""
        self._manifest(tag)  # Refuses a tag that is missing or leads out of the workspace.
        return self._abouts(self._experiment(tag).folder / "manifest.json")

    def _read_about(self, tag: str) -> Json:
        manifest = self._manifest(tag)
        conditions = manifest.conditions
        return {
            **manifest.model_dump(include={"open_data", "trials"}),
            **conditions.model_dump(include=_SHOWN),
            **settings_of(conditions.model_dump(mode="json"), manifest.hadm_ids),
            "tag": tag,
            "memory": conditions.memory is not None,
            "planned": len(manifest.hadm_ids) * manifest.trials,
        }

    def _describe(self, tag: str, summaries: list[Path]) -> Json:
        head = next(filter(None, map(self._heads, summaries)), None)
        return self._about(tag) | {
            "figures": head and head.figures,
            "damaged_summary": bool(summaries) and not self._heads(summaries[0]),
            **(caveats_of(head.metrics) if head else {}),
        }

    def _listing(self, tag: str) -> Listing:
        summaries = summaries_by_tag(self._workspace)[tag]
        known = self._listings.pop(tag, None)
        if known is None or known[0] != summaries:
            is_person = self._manifest(tag).conditions.provider == HUMAN
            known = (summaries, Listing(self._experiment(tag).logs, Verdicts(summaries), is_person))
        self._listings[tag] = known
        if len(self._listings) > _BIG_LISTINGS:
            del self._listings[next(iter(self._listings))]
        return known[1]
