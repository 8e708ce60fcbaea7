"""Diagnosis on the run engine: White plays each episode, and the judge reviews it."""

import gc
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from functools import partial

from greenwhite.engine.log import Log
from greenwhite.engine.outcome import outcome_of
from greenwhite.engine.run import Run
from greenwhite.engine.workers import OUTAGE
from greenwhite.episode import MimicEpisode
from greenwhite.events import Event, Finished, Started
from greenwhite.experiments import remembering
from greenwhite.experiments.judging import Judge
from greenwhite.experiments.lookahead import Lookahead, looking_ahead
from greenwhite.experiments.manifest import Manifest
from greenwhite.experiments.plan import Plan
from greenwhite.experiments.play import play, scorer_for
from greenwhite.experiments.results import principal_hit
from greenwhite.experiments.summary import Summary, summarise
from greenwhite.files.progress import Progress
from greenwhite.green.agent import Green
from greenwhite.green.memory import Memory
from greenwhite.green.tools import Toolbox
from greenwhite.llm import open_model
from greenwhite.llm.chat import AgentFailed, RequestRejected
from greenwhite.white.agent import Agent

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
_LASTING = {RequestRejected.status, AgentFailed.status}


class DiagnosisRun(Run[Manifest, MimicEpisode, Summary]):
    measure = "principal top-1"

    def __init__(self, plan: Plan) -> None:
        plan.check_access()
        super().__init__(plan.experiment, plan.manifest, plan.spec.concurrency)
        self._plan = plan
        self._judge: Judge | None = None
        self._memory: Memory | None = None
        self._scorer, asked = scorer_for(plan.workspace), plan.manifest.conditions
        self._toolbox = Toolbox(asked.tools, asked.task, bool(asked.collection))

    def cases(self, ids: Sequence[int]) -> Iterable[MimicEpisode]:
        return self._plan.pool.read(ids)

    def difference(self, case: MimicEpisode, started: Started) -> str | None:
        now = (case.content_hash(), case.max_turns, case.max_cost)
        is_same = (started.episode_hash, started.max_turns, started.max_cost) == now
        return None if is_same else f"the episode of {case.name} differs"

    async def work(self) -> None:
        plan, concurrency = self._plan, self._plan.spec.concurrency
        async with AsyncExitStack() as stack:
            at_once = concurrency * (plan.reflex.settings.evaluators if plan.reflex else 1)
            if plan.outsider and plan.outsider.open:
                opening = plan.outsider.open(plan.manifest.briefing)
                self._new_agent = await stack.enter_async_context(opening)
            else:
                model = await stack.enter_async_context(open_model(plan.white, at_once))
                self._new_agent = partial(plan.agent, model)
            if plan.judge and plan.judge != plan.white:
                model = await stack.enter_async_context(open_model(plan.judge, concurrency))
            self._judge = Judge(plan.judge, model) if plan.judge else None
            self._lookahead = await stack.enter_async_context(looking_ahead(self._scorer.matcher))
            # The terminology is large and permanent; collecting it again would stall every worker.
            gc.freeze()
            stack.callback(gc.unfreeze)
            # At Python's usual rate, collecting takes an eighth of a busy run's time.
            stack.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
            if settings := plan.manifest.conditions.memory:
                # A memory each, or the trials would not be independent.
                for trial in range(1, plan.manifest.trials + 1):
                    self._memory = remembering.new_memory(settings, self._scorer)
                    await self._in_waves(self._memory, trial)
            else:
                await self.finish(plan.pool.hadm_ids)

    async def attempt(self, case: MimicEpisode, log: Log[Event], trial: int) -> None:
        if not self._plan.outsider:
            one_of_several = trial if self._plan.manifest.trials > 1 else None
            return await self.play(case, self._new_agent(), log, self._lookahead, one_of_several)
        # What an outside agent had in mind is in no log, so it cannot be taken up midway.
        if log.events:
            log.start_over()
        await self.play(case, self._new_agent(), log)

    async def play(
        self,
        case: MimicEpisode,
        agent: Agent,
        log: Log[Event],
        ahead: Lookahead | None = None,
        trial: int | None = None,
    ) -> None:
        green = Green(
            case,
            toolbox=self._toolbox,
            scorer=self._scorer,
            memory=self._memory,
            baseline=self._plan.spec.baseline,
        )
        await play(green, agent, log, ahead and partial(ahead, case.labels), trial)

    async def review(self, log: Log[Event]) -> None:
        if self._judge:
            await self._judge.review(log)

    def verdict(self, finished: Finished) -> tuple[float | None, bool]:
        return principal_hit(finished), finished.scores is not None

    def summarise(self, manifest: Manifest, progress: Progress) -> Summary:
        plan, failed = self._plan, bool(self._judge and self._judge.has_failed)
        selected = plan.manifest.cases_and_trials()
        summary = summarise(plan.experiment, manifest, self._scorer, progress, selected)
        return summary.model_copy(update={"judge_failed": failed})

    async def _in_waves(self, memory: Memory, trial: int) -> None:
        experiment, hadm_ids = self._plan.experiment, self._plan.pool.hadm_ids
        store, size = remembering.Store(experiment.memory(trial)), memory.settings.wave_size
        rejected_in_a_row = 0
        for wave, start in enumerate(range(0, len(hadm_ids), size)):
            await self.finish(hadm_ids[start : start + size], trial)
            logs = [experiment.log(id_, trial).events for id_ in hadm_ids[start : start + size]]
            gaps = [one.status for one in map(outcome_of, logs) if not one.finished]
            rejected_in_a_row = rejected_in_a_row + len(gaps) if len(gaps) == len(logs) else 0
            # A gap gives later waves another memory than a whole run has, so the run waits for an
            # outage to end. For a request that is always rejected, it would wait for ever.
            if set(gaps) - _LASTING or rejected_in_a_row >= OUTAGE:
                return
            found = (remembering.case_to_remember(events, wave) for events in logs)
            cases = [case for case in found if case]
            store.add(cases)
            for case in cases:
                memory.add(case)
