"""Error correction on the run engine."""

import asyncio
from collections.abc import Iterable, Sequence

from greenwhite.engine.log import Log
from greenwhite.engine.recorder import Recorder
from greenwhite.engine.run import Run
from greenwhite.files.progress import Progress
from greenwhite.llm import ModelFailure, ProviderUnavailable, open_model
from greenwhite.llm.conversation import Interrupted
from greenwhite.medcorr.manifest import Manifest, NoteEvent, NoteFinished, NoteStarted
from greenwhite.medcorr.plan import Plan
from greenwhite.medcorr.summary import Summary, write_outputs
from greenwhite.warehouse.medcorr import Note


class CorrectionRun(Run[Manifest, Note, Summary]):
    measure = "flag"

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.folder, plan.manifest, plan.spec.concurrency)
        self._plan = plan

    def cases(self, ids: Sequence[str]) -> Iterable[Note]:
        notes = {note.note_id: note for note in self._plan.notes}
        return (notes[id_] for id_ in ids)

    def difference(self, case: Note, started: NoteStarted) -> str | None:
        return None if started.note == case else f"the text of note {case.note_id} differs"

    async def work(self) -> None:
        plan = self._plan
        at_once = plan.spec.concurrency * plan.solver.calls_at_once
        async with open_model(plan.model, at_once) as self._model:
            await self.finish(plan.manifest.note_ids)

    async def attempt(self, case: Note, log: Log[NoteEvent], trial: int) -> None:
        solver, recorder = self._plan.solver, Recorder(self._model, log)
        key = self._plan.source.keys.get(case.note_id)
        examples = await asyncio.to_thread(solver.examples_for, case)
        recorder.record(NoteStarted(note=case, examples=[one.note.note_id for one in examples]))
        try:
            answer = await solver.answer(recorder, case, examples)
            recorder.record(NoteFinished(status="answered", answer=answer, key=key))
        except ModelFailure as failure:
            recorder.record(NoteFinished(status=failure.status, detail=str(failure), key=key))
        except ProviderUnavailable as failure:
            recorder.record(Interrupted(status=failure.status, detail=str(failure)))

    def verdict(self, finished: NoteFinished) -> tuple[float | None, bool]:
        answer, key, hit = finished.answer, finished.key, None
        if key and self._plan.spec.method != "reason":
            hit = answer is not None and answer.is_error == key.is_error
        return hit, answer is not None

    def summarise(self, manifest: Manifest, progress: Progress) -> Summary:
        return write_outputs(self._plan, manifest)
