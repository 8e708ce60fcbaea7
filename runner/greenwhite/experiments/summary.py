"""An experiment's summary file: what reproduces it, its figures, and a row per episode."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from greenwhite.episode import Record
from greenwhite.experiments.manifest import Experiment, Manifest
from greenwhite.experiments.metrics import Figures, run_metrics, trial_metrics, workup_metrics
from greenwhite.experiments.results import EpisodeResult, result_of
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import timestamped
from greenwhite.files.writing import replacing
from greenwhite.scoring.episode_score import Scorer

_IN_CONFIG = {"base_url", "prices", "open_data", "agent_versions", "cohort", "chosen_in"}


class Summary(Record):
    """The file at `path` always covers the whole tag, which has `stored_cases` episodes."""

    format_version: Literal[1] = 1
    created: datetime
    config: dict[str, Any]
    metrics: Figures
    episodes: list[EpisodeResult]
    path: Path = Field(exclude=True)
    stored_cases: int = Field(exclude=True)
    judge_failed: bool = Field(default=False, exclude=True)

    @property
    def is_done(self) -> bool:
        return self.metrics["complete"] and not self.judge_failed


def summarise(
    experiment: Experiment,
    manifest: Manifest,
    scorer: Scorer,
    progress: Progress = silent,
    selected: Sequence[tuple[int, int]] | None = None,
) -> Summary:
    """Stores the tag's summary, and returns that of the `selected` cases and trials."""
    results, keys = [], manifest.cases_and_trials()
    for hadm_id, trial in keys:
        result = result_of(hadm_id, experiment.log(hadm_id, trial).events, scorer, trial)
        results.append(result.model_copy(update={"case_id": manifest.own_ids.get(hadm_id)}))
        progress("summarising", len(results), len(keys))
    whole = write_summary(experiment, manifest, results, scorer)
    if selected is None or len(selected) == len(results):
        return whole
    by_key = {(result.hadm_id, result.trial): result for result in results}
    return summary_of(manifest, [by_key[key] for key in selected], scorer, whole.path)


def write_summary(
    experiment: Experiment, manifest: Manifest, results: Sequence[EpisodeResult], scorer: Scorer
) -> Summary:
    path = experiment.folder.with_name(f"{timestamped(manifest.tag)}.json")
    summary = summary_of(manifest, results, scorer, path)
    with replacing(path) as stream:
        # A row at a time: the whole text of a large run would be held three times over.
        head = summary.model_dump_json(indent=1, exclude={"episodes"}).removesuffix("\n}")
        stream.write(f'{head},\n "episodes": [')
        for position, row in enumerate(results):
            stream.write(f"{',' if position else ''}\n  {row.model_dump_json()}")
        stream.write("\n ]\n}\n")
    return summary


def summary_of(
    manifest: Manifest, results: Sequence[EpisodeResult], scorer: Scorer, path: Path
) -> Summary:
    hashes = "".join(result.episode_hash or "" for result in results if result.trial == 1)
    metrics = run_metrics(results, manifest.prices, scorer.matcher)
    if manifest.conditions.task == "workup":
        metrics["workup"] = workup_metrics([result for result in results if result.finished])
    if (trials := max(result.trial for result in results)) > 1:
        metrics["trials"] = trial_metrics(results, trials)
    leaks, ids = manifest.labels_in_chart, {result.hadm_id for result in results}
    metrics["labels_in_chart"] = None if leaks is None else len(ids.intersection(leaks))
    floor_answers = metrics["floors"]["answers"]
    return Summary(
        created=datetime.now(UTC),
        config={
            "tag": manifest.tag,
            **manifest.conditions.model_dump(mode="json"),
            **manifest.model_dump(mode="json", include=_IN_CONFIG),
            **({"prompt_name": manifest.prompt.name} if manifest.prompt else {}),
            "task": manifest.conditions.task,
            "commonest_labels": {
                "any": floor_answers.get("f1", []),
                "principal": floor_answers.get("principal_top3", []),
            },
            "limit": len(ids),
            **({"trials": trials} if trials > 1 else {}),
            "judge": next((result.judge.judge for result in results if result.judge), None),
            "episodes_hash": hashlib.sha256(hashes.encode()).hexdigest(),
            "terminology_hash": scorer.terminology,
            "scorer_version": scorer.version,
            "greenwhite_version": version("greenwhite"),
        },
        metrics=metrics,
        episodes=list(results),
        path=path,
        stored_cases=len(manifest.hadm_ids) * manifest.trials,
    )
