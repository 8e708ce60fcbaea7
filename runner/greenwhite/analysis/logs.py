"""What analysis takes from logs, since summaries do not hold it: who each patient was."""

from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from pydantic import ValidationError

from greenwhite.analysis.run import Run, digest
from greenwhite.analysis.stored import StoredSummary
from greenwhite.engine.log import last_of_kind
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Finished, Started
from greenwhite.experiments.manifest import Experiment
from greenwhite.experiments.play import scorer_for
from greenwhite.experiments.results import result_of
from greenwhite.experiments.summary import summary_of
from greenwhite.files.progress import Progress
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.cohort import Facts, select, stage

Profile = Mapping[str, Any]


def experiment_of(workspace: Workspace, run: Run) -> Experiment:
    return Experiment(workspace, run.setup.tag, Path(run.source).parent)


def read_profiles(
    workspace: Workspace, runs: Sequence[Run], progress: Progress
) -> dict[Run, dict[int, Profile]]:
    """Each run's, by admission. A chart's is read once, from whichever run has its log."""
    charts = {
        run: dict(zip(run.outcomes.admissions.tolist(), run.outcomes.charts.tolist(), strict=True))
        for run in runs
    }
    by_chart: dict[int, Profile] = {}
    for done, run in enumerate(runs):
        progress(f"Reading the logs of {run.name}", done, len(runs))
        experiment = experiment_of(workspace, run)
        for hadm_id, chart in charts[run].items():
            if chart not in by_chart and (started := opening_of(experiment, hadm_id)):
                by_chart[hash(started.episode_hash)] = profile_in(started)
    for run in runs:
        if not by_chart.keys() >= set(charts[run].values()):
            raise _without_logs(workspace, run)
    return {run: {id_: by_chart[chart] for id_, chart in charts[run].items()} for run in runs}


def opening_of(experiment: Experiment, hadm_id: int, trial: int = 1) -> Started | None:
    path = experiment.log_path(hadm_id, trial)
    with suppress(FileNotFoundError, ValidationError), path.open("rb") as log:
        return Started.model_validate_json(log.readline().removeprefix(BOM_UTF8))
    return None


def profile_in(started: Started) -> Profile:
    data = cast(dict[str, Any], started.observation.data)
    return cast(Profile, data.get("patient", data))  # a baseline opens with the whole chart


def within_cohort(
    workspace: Workspace, runs: Sequence[Run], cohort: Path, progress: Progress
) -> tuple[list[Run], list[str]]:
    """One study's runs, summarised again over the cohort. With them come notes on any left out."""
    facts: dict[int, Facts] = {}
    own_ids: dict[int, str] = {}
    for run in runs:
        if not (experiment := experiment_of(workspace, run)).exists():
            raise _without_logs(workspace, run)
        own_ids |= experiment.manifest().own_ids
        for hadm_id in set(run.outcomes.admissions.tolist()) - facts.keys():
            if found := _facts(experiment, hadm_id, run.setup.trials):
                facts[hadm_id] = found
    # One selection for all, so that a sample is the same in a run that has gaps.
    kept, flow = select([*facts.values()], "Finished in any run", cohort, own_ids=own_ids)
    ids, scorer = {case.hadm_id for case in kept}, scorer_for(workspace)
    narrowed, notes = [], []
    for done, run in enumerate(runs):
        progress(f"Scoring {run.name} on the cohort", done, len(runs))
        experiment = experiment_of(workspace, run)
        manifest = experiment.manifest()
        its = ids & run.pool
        keys = [key for key in manifest.cases_and_trials() if key[0] in its]
        results = [result_of(id_, experiment.log(id_, n).events, scorer, n) for id_, n in keys]
        if not any(result.finished for result in results):
            notes.append(f"Run '{run.name}' is left out: it finished no case of the cohort.")
            continue
        # A run's own criteria lead to these cases only if no other run brought more.
        own = manifest.cohort if facts.keys() <= run.pool else None
        whole = own.followed_by(flow) if own else flow
        if its != ids:
            last = stage("In this run", [facts[hadm_id] for hadm_id in its])
            whole = whole.model_copy(update={"stages": [*whole.stages, last]})
        summary = summary_of(manifest.model_copy(update={"cohort": whole}), results, scorer, cohort)
        stored = StoredSummary.model_validate_json(summary.model_dump_json())
        narrowed.append(replace(digest(stored, run.name, run.source), created=run.created))
    return narrowed, notes


def _facts(experiment: Experiment, hadm_id: int, trials: int) -> Facts | None:
    for trial in range(1, trials + 1):
        events = experiment.log(hadm_id, trial).events
        started, end = last_of_kind(events, Started), last_of_kind(events, Finished)
        if started and end:
            return Facts.of(started.case, profile_in(started), end.labels, started.outline)
    return None


def _without_logs(workspace: Workspace, run: Run) -> GreenwhiteError:
    return GreenwhiteError(
        f"Only logs say who the patients of '{run.name}' were, and some are missing from "
        f"{experiment_of(workspace, run).logs}. Copy them there, or choose other runs with --tag."
    )
