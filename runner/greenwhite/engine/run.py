"""A run: work keyed by case and trial. Run again, it does only what its logs do not hold."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from greenwhite.engine.folder import CaseId, ManifestT, TaggedFolder
from greenwhite.engine.log import Log, event_named
from greenwhite.engine.outcome import outcome_of
from greenwhite.engine.workers import until_outage
from greenwhite.files.progress import Progress, silent
from greenwhite.llm.chat import AgentFailed, ProviderRefused

CaseT = TypeVar("CaseT")
SummaryT = TypeVar("SummaryT")


class Run(ABC, Generic[ManifestT, CaseT, SummaryT]):
    """It holds the lock, the manifest, resuming and the tally. A task fills in the rest."""

    # What the progress bar calls the share of hits.
    measure: ClassVar[str]

    def __init__(self, folder: TaggedFolder[ManifestT], wanted: ManifestT, at_once: int) -> None:
        self._folder, self._wanted, self._at_once = folder, wanted, at_once
        self._tally = _Tally()

    @abstractmethod
    def cases(self, ids: Sequence[Any]) -> Iterable[CaseT]:
        """In the order of `ids`, read as they are needed."""

    @abstractmethod
    def difference(self, case: CaseT, started: Any) -> str | None:
        """Why this is not the case that a log was started on, though it has the same id."""

    @abstractmethod
    async def work(self) -> None:
        """Opens the models, and calls `finish` with the ids, at once or in parts."""

    @abstractmethod
    async def attempt(self, case: CaseT, log: Log[Any], trial: int) -> None:
        """Takes one trial on from wherever its log ends."""

    @abstractmethod
    def verdict(self, finished: Any) -> tuple[float | None, bool]:
        """The hit, if there is an answer key, and whether the agent answered at all."""

    @abstractmethod
    def summarise(self, manifest: ManifestT, progress: Progress) -> SummaryT: ...

    async def review(self, log: Log[Any]) -> None:
        """Follows every trial, whether it was finished now or before."""

    @contextmanager
    def opened(self) -> Iterator[ManifestT]:
        """Holds the tag. A caller with a loop of its own plays and summarises inside this."""
        with self._folder.locked():
            manifest = self._folder.reconcile(self._wanted)
            if self._folder.binding_manifest():
                self._check_logs()
            self._folder.adopt(manifest)
            yield manifest

    def execute(self, progress: Progress = silent) -> SummaryT:
        self._progress = progress
        with self.opened() as manifest:
            try:
                asyncio.run(self.work())
            except ProviderRefused as refusal:
                advice = "The run stopped; the same command resumes it."
                raise ProviderRefused(f"{refusal} {advice}") from None
            # Curves and floors wait until now, so that no request waits for them.
            return self.summarise(manifest, progress)

    async def finish(self, ids: Sequence[CaseId], only_trial: int | None = None) -> None:
        trials = [only_trial] if only_trial else range(1, self._wanted.trials + 1)
        # A trial at a time, so that a run which is stopped has whole trials.
        work = (
            (case, self._folder.log(id_, trial), trial)
            for trial in trials
            for id_, case in zip(ids, self.cases(ids), strict=True)
        )
        await until_outage(work, lambda item: self._one_trial(*item), self._at_once)

    async def _one_trial(self, case: CaseT, log: Log[Any], trial: int) -> bool:
        """False if it may have met an outage."""
        if not event_named(log.events, "finished"):
            await self.attempt(case, log, trial)
        await self.review(log)
        end = event_named(log.events, "finished")
        hit, answered = self.verdict(end) if end else (None, False)
        outcome = outcome_of(log.events)
        self._tally.add(hit, answered, outcome.tokens)
        total = len(self._wanted.case_ids) * self._wanted.trials
        self._progress(self._tally.worded(self.measure), self._tally.done, total)
        return end is not None or outcome.status == AgentFailed.status

    def _check_logs(self) -> None:
        logged = [id_ for id_ in self._wanted.case_ids if self._folder.log_path(id_).exists()]
        for id_, case in zip(logged, self.cases(logged), strict=True):
            started = event_named(self._folder.log(id_).events, "started")
            if started and (difference := self.difference(case, started)):
                raise self._folder.conflict(difference)


@dataclass
class _Tally:
    done: int = 0
    keyed: int = 0
    hits: float = 0
    failures: int = 0
    tokens: int = 0

    def add(self, hit: float | None, answered: bool, tokens: int) -> None:
        self.done += 1
        self.keyed += hit is not None
        self.hits += hit or 0
        self.failures += not answered
        self.tokens += tokens

    def worded(self, measure: str) -> str:
        accuracy = f"{measure} {self.hits / self.keyed:.0%}, " if self.keyed else ""
        return f"{accuracy}{self.failures} failed, {self.tokens:,} tokens"
