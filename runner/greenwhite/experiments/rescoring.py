"""Scores saved logs again, and judges them if asked, without calling White."""

import asyncio
from itertools import count

from greenwhite.engine.log import last_of_kind
from greenwhite.engine.workers import for_each
from greenwhite.events import Judged
from greenwhite.experiments.judging import Judge
from greenwhite.experiments.manifest import Experiment, Manifest
from greenwhite.experiments.person import without_deleted
from greenwhite.experiments.plan import JudgeChoice
from greenwhite.experiments.summary import Summary, summarise
from greenwhite.files.progress import Progress
from greenwhite.files.settings import load_config
from greenwhite.llm import ModelChoice, ModelSettings, check_access, open_model
from greenwhite.llm.access import terms_of
from greenwhite.llm.providers import CONFIG_NAME, AgentConfigs
from greenwhite.scoring.episode_score import Scorer


def rescore(
    experiment: Experiment,
    scorer: Scorer,
    choice: JudgeChoice,
    allow_remote: bool,
    concurrency: int,
    progress: Progress,
) -> Summary:
    manifest = experiment.manifest()
    judge = choice.judge_settings(_default_judge(experiment, manifest)) if choice.wanted else None
    if judge:
        restricted, terms = manifest.is_restricted, terms_of(manifest.conditions.collection)
        check_access(judge, restricted=restricted, allow_remote=allow_remote, terms=terms)
    with experiment.locked():
        failed = judge and asyncio.run(_judge_all(experiment, judge, concurrency, progress))
        summary = summarise(experiment, without_deleted(experiment), scorer, progress)
    return summary.model_copy(update={"judge_failed": bool(failed)})


async def _judge_all(
    experiment: Experiment, settings: ModelSettings, concurrency: int, progress: Progress
) -> bool:
    """Whether the judge ever failed to answer."""
    keys, done = experiment.manifest().cases_and_trials(), count(1)
    async with open_model(settings, concurrency) as model:
        judge = Judge(settings, model, again=True)

        async def one(key: tuple[int, int]) -> None:
            await judge.review(experiment.log(*key))
            progress("judging", next(done), len(keys))

        await for_each(keys, one, concurrency)
    return judge.has_failed


def _default_judge(experiment: Experiment, manifest: Manifest) -> ModelChoice:
    """The judge that the logs name already, or else White's model."""
    for hadm_id in manifest.hadm_ids:
        if earlier := last_of_kind(experiment.log(hadm_id).events, Judged):
            return ModelChoice.pick(earlier.judge | {"base_url": earlier.base_url})
    if manifest.conditions.provider not in load_config(CONFIG_NAME, AgentConfigs).providers:
        return ModelChoice()  # a person or an outside agent played
    return ModelChoice.pick(manifest.conditions.model_dump() | {"base_url": manifest.base_url})
