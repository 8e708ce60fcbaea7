"""Runs an experiment to its end. Run again, it does only what its logs do not already hold."""

import gc
from collections.abc import Iterable
from contextlib import AsyncExitStack
from functools import partial

from greenwhite.engine.log import last_of_kind
from greenwhite.engine.tally import Tally
from greenwhite.engine.usage import usage_of
from greenwhite.engine.workers import OUTAGE, run_resumable, until_outage
from greenwhite.episode import MimicEpisode
from greenwhite.events import Event, Finished
from greenwhite.experiments import remembering
from greenwhite.experiments.judging import Judge
from greenwhite.experiments.log import EventLog
from greenwhite.experiments.lookahead import looking_ahead
from greenwhite.experiments.plan import Plan
from greenwhite.experiments.play import play
from greenwhite.experiments.results import principal_hit
from greenwhite.experiments.scorer import scorer_for
from greenwhite.experiments.summary import Summary, summarise
from greenwhite.files.progress import Progress, silent
from greenwhite.green.agent import Green
from greenwhite.green.memory import Memory
from greenwhite.llm import ChatModel, open_model
from greenwhite.llm.chat import RequestRejected
from greenwhite.llm.conversation import Interrupted


def run_plan(plan: Plan, progress: Progress = silent) -> Summary:
    plan.check_access()
    experiment = plan.experiment
    with experiment.locked():
        manifest = experiment.reconcile(plan.manifest)
        if experiment.binding_manifest():
            plan.check_logs()
        experiment.adopt(manifest)
        run = _Run(plan, Tally(progress, len(plan.pool.hadm_ids), "principal top-1"))
        run_resumable(run.all_episodes())
        # Curves and floors wait until now, so that no request waits for them.
        summary = summarise(experiment, manifest, run.scorer, progress, len(plan.pool.hadm_ids))
    return summary.model_copy(update={"judge_failed": bool(run.judge and run.judge.has_failed)})


class _Run:
    def __init__(self, plan: Plan, tally: Tally) -> None:
        self._plan = plan
        self._tally = tally
        self.judge: Judge | None = None
        self._memory: Memory | None = None
        self.scorer = scorer_for(plan.workspace)

    async def all_episodes(self) -> None:
        plan, concurrency = self._plan, self._plan.spec.concurrency
        async with AsyncExitStack() as stack:
            at_once = concurrency * (plan.reflex.settings.evaluators if plan.reflex else 1)
            white = await stack.enter_async_context(open_model(plan.white, at_once))
            self._white: ChatModel = white
            if plan.judge == plan.white:
                self.judge = Judge(plan.white, white)
            elif plan.judge:
                model = await stack.enter_async_context(open_model(plan.judge, concurrency))
                self.judge = Judge(plan.judge, model)
            self._lookahead = await stack.enter_async_context(looking_ahead(self.scorer.matcher))
            # The terminology is large and permanent; collecting it again would stall every worker.
            gc.freeze()
            stack.callback(gc.unfreeze)
            if settings := plan.manifest.conditions.memory:
                self._memory = remembering.new_memory(settings, self.scorer)
                await self._in_waves(self._memory)
            else:
                await self._together(plan.pool.read())

    async def _in_waves(self, memory: Memory) -> None:
        pool, size = self._plan.pool, memory.settings.wave_size
        store = remembering.Store(self._plan.experiment.memory)
        rejected_in_a_row = 0
        for wave, start in enumerate(range(0, len(pool.hadm_ids), size)):
            hadm_ids = pool.hadm_ids[start : start + size]
            await self._together(pool.read(hadm_ids))
            logs = [self._log(id_).events for id_ in hadm_ids]
            gaps = [events for events in logs if not last_of_kind(events, Finished)]
            rejected_in_a_row = rejected_in_a_row + len(gaps) if gaps == logs else 0
            # A gap gives later waves another memory than a whole run has, so the run waits for an
            # outage to end. For a request that is always rejected, it would wait for ever.
            if not all(map(_was_rejected, gaps)) or rejected_in_a_row >= OUTAGE:
                return
            found = (remembering.case_to_remember(events, wave) for events in logs)
            cases = [case for case in found if case]
            store.add(cases)
            for case in cases:
                memory.add(case)

    async def _together(self, episodes: Iterable[MimicEpisode]) -> None:
        await until_outage(episodes, self._one_episode, self._plan.spec.concurrency)

    async def _one_episode(self, episode: MimicEpisode) -> bool:
        plan, log = self._plan, self._log(episode.hadm_id)
        if not last_of_kind(log.events, Finished):
            green = Green(
                episode,
                rules=plan.manifest.conditions.tools,
                scorer=self.scorer,
                memory=self._memory,
                baseline=plan.spec.baseline,
            )
            await play(
                green, self._white, plan.policy, log, partial(self._lookahead, episode.labels)
            )
        if self.judge:
            await self.judge.review(log)
        end = last_of_kind(log.events, Finished)
        self._tally.add(
            hit=principal_hit(end) if end else None,
            failed=not (end and end.scores),
            tokens=usage_of(log.events).tokens,
        )
        return end is not None

    def _log(self, hadm_id: int) -> EventLog:
        return EventLog(self._plan.experiment.log_path(hadm_id))


def _was_rejected(events: list[Event]) -> bool:
    return any(
        isinstance(e, Interrupted) and e.status == RequestRejected.status for e in events[-1:]
    )
