"""The reading on the run engine."""

from collections.abc import Iterator, Sequence
from typing import Any

from greenwhite.engine.log import Log
from greenwhite.engine.outcome import usage_of
from greenwhite.engine.recorder import Recorder
from greenwhite.engine.run import Run
from greenwhite.files.progress import Progress
from greenwhite.files.workspace import Workspace
from greenwhite.llm import (
    ModelFailure,
    ModelSettings,
    ProviderUnavailable,
    check_access,
    open_model,
)
from greenwhite.llm.access import terms_of
from greenwhite.llm.conversation import Conversation, Interrupted
from greenwhite.reading.clues import NamesFile
from greenwhite.reading.folder import READ, Event, Finished, Manifest, Readings
from greenwhite.reading.question import PROMPTS, Question
from greenwhite.reading.summary import Summary, summarise
from greenwhite.warehouse.pool import Pool

# In characters. A model that cannot take this much has no room for the question either.
_SHORTEST_PART = 2000
_OVERLAP = 100


class ReadingRun(Run[Manifest, Question, Summary]):
    measure = "named"

    def __init__(
        self,
        workspace: Workspace,
        pool: Pool,
        settings: ModelSettings,
        concurrency: int,
        allow_remote: bool,
    ) -> None:
        restricted, terms = pool.is_restricted, terms_of(pool.first().collection)
        check_access(settings, restricted=restricted, allow_remote=allow_remote, terms=terms)
        self._workspace, self._pool, self._settings = workspace, pool, settings
        self._names = NamesFile(workspace)
        self._hadm_ids = {question.id: question.hadm_id for question in map(Question, pool.read())}
        conditions = settings.identity() | {"prompts_hash": PROMPTS.hash()}
        folder = Readings(workspace, conditions)
        manifest = Manifest(
            tag=folder.tag,
            base_url=settings.base_url,
            prices=settings.prices,
            conditions=conditions,
            chart_ids=list(self._hadm_ids),
        )
        super().__init__(folder, manifest, concurrency)

    def cases(self, ids: Sequence[str]) -> Iterator[Question]:
        return map(Question, self._pool.read([self._hadm_ids[id_] for id_ in ids]))

    def difference(self, case: Question, started: Any) -> None:
        """A chart that differs has another id."""

    async def work(self) -> None:
        async with open_model(self._settings, self._at_once) as self._model:
            await self.finish(self._wanted.chart_ids)

    async def attempt(self, case: Question, log: Log[Event], trial: int) -> None:
        recorder = Recorder(self._model, log)
        try:
            given = await self._read(recorder, case, case.text)
            if usage_of(log.events).prompt_truncated:
                raise ModelFailure("The server seems to have cut the prompt.", "prompt_truncated")
            quotes = [list(filter(case.holds, own)) for own in given]
            discarded = [[quote for quote in own if not case.holds(quote)] for own in given]
            recorder.record(Finished(status=READ, quotes=quotes, discarded=discarded))
        except ModelFailure as failure:
            recorder.record(Finished(status=failure.status, detail=str(failure)))
        except ProviderUnavailable as failure:
            recorder.record(Interrupted(status=failure.status, detail=str(failure)))

    async def _read(self, recorder: Recorder, case: Question, text: str) -> list[list[str]]:
        """Too long a text is read in halves: leaving long charts out would lower the rate."""
        schema = case.schema(self._settings.needs_tight_schemas)
        try:
            return await Conversation(recorder).ask(case.prompt(text), schema, case.accept)
        except ModelFailure as failure:
            if failure.status != "context_exceeded" or len(text) < _SHORTEST_PART:
                raise
        middle = len(text) // 2
        first = await self._read(recorder, case, text[: middle + _OVERLAP])
        second = await self._read(recorder, case, text[middle - _OVERLAP :])
        return [list(dict.fromkeys(a + b)) for a, b in zip(first, second, strict=True)]

    def verdict(self, finished: Finished) -> tuple[float | None, bool]:
        named = [bool(quotes) for quotes in finished.quotes]
        return sum(named) / len(named) if named else None, finished.status == READ

    def summarise(self, manifest: Manifest, progress: Progress) -> Summary:
        read = ((case, self._folder.log(case.id).events) for case in self.cases(manifest.chart_ids))
        return summarise(self._workspace, self._pool, manifest, read, self._names)
