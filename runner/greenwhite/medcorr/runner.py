"""Runs a plan to its end. Run again, it does only what its logs do not already hold."""

import asyncio

from greenwhite.engine.log import last_of_kind
from greenwhite.engine.recorder import Recorder
from greenwhite.engine.tally import Tally
from greenwhite.engine.usage import usage_of
from greenwhite.engine.workers import run_resumable, until_outage
from greenwhite.files.progress import Progress, silent
from greenwhite.llm import ChatModel, ModelFailure, ProviderUnavailable, open_model
from greenwhite.llm.conversation import Interrupted
from greenwhite.medcorr.events import NoteFinished, NoteLog, NoteStarted
from greenwhite.medcorr.plan import Plan
from greenwhite.medcorr.summary import Summary, write_outputs
from greenwhite.warehouse.medcorr import Note


def run_plan(plan: Plan, progress: Progress = silent) -> Summary:
    with plan.folder.locked():
        manifest = plan.folder.reconcile(plan.manifest)
        if plan.folder.binding_manifest():
            _check_logs(plan)
        plan.folder.adopt(manifest)
        run_resumable(_all_notes(plan, Tally(progress, len(plan.notes), "flag")))
        return write_outputs(plan, manifest)


def _check_logs(plan: Plan) -> None:
    """Another file may use the same ids for other notes."""
    for note in plan.notes:
        started = last_of_kind(NoteLog(plan.folder.log_path(note.note_id)).events, NoteStarted)
        if started and started.note != note:
            raise plan.folder.conflict(f"the text of note {note.note_id} differs")


async def _all_notes(plan: Plan, tally: Tally) -> None:
    concurrency = plan.spec.concurrency
    async with open_model(plan.model, concurrency * plan.solver.calls_at_once) as model:

        async def finish(note: Note) -> bool:
            log = NoteLog(plan.folder.log_path(note.note_id))
            if not last_of_kind(log.events, NoteFinished):
                await _answer(plan, model, note, log)
            end = last_of_kind(log.events, NoteFinished)
            answer, hit = end.answer if end else None, None
            if end and end.key and plan.spec.method != "reason":
                hit = answer is not None and answer.is_error == end.key.is_error
            tally.add(hit=hit, failed=answer is None, tokens=usage_of(log.events).tokens)
            return end is not None

        await until_outage(plan.notes, finish, concurrency)


async def _answer(plan: Plan, model: ChatModel, note: Note, log: NoteLog) -> None:
    recorder, key = Recorder(model, log), plan.source.keys.get(note.note_id)
    examples = await asyncio.to_thread(plan.solver.examples_for, note)
    recorder.record(NoteStarted(note=note, examples=[one.note.note_id for one in examples]))
    try:
        answer = await plan.solver.answer(recorder, note, examples)
        recorder.record(NoteFinished(status="answered", answer=answer, key=key))
    except ModelFailure as failure:
        recorder.record(NoteFinished(status=failure.status, detail=str(failure), key=key))
    except ProviderUnavailable as failure:
        recorder.record(Interrupted(status=failure.status, detail=str(failure)))
