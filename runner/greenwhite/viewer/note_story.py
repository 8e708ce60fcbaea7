"""One note of an error-correction run, as a row and as a replay. Its key is only in the ending."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from greenwhite.engine.log import last_of_kind
from greenwhite.errors import GreenwhiteError
from greenwhite.medcorr.manifest import NoteEvent, NoteFinished, NoteLog, NoteStarted
from greenwhite.reflex.rounds import Concluded
from greenwhite.viewer.frames import CUT_PROMPT, Frames, Json, stop_of

# Such a note is scored as "no error", which the model never said.
_OUT_OF_ROUNDS = b'"basis":"rounds_ended"'


class NoteRow(NamedTuple):
    """`text` is searched. `answer` and `key` name the wrong sentence, or say there is none."""

    note_id: str
    outcome: str
    status: str
    text: str
    answer: str | None = None
    key: str | None = None
    correction: str | None = None
    error_type: str | None = None
    prompt_cut: bool = False
    principal_outcome: None = None

    @property
    def id(self) -> str:
        return self.note_id


class Gist(NamedTuple):
    """What a list needs of a log: its first event, and its ending or why there is none."""

    started: NoteStarted | None
    end: NoteFinished | str
    out_of_rounds: bool = False
    prompt_cut: bool = False

    def row(self, note_id: str) -> NoteRow:
        words = [note_id, self.started.note.text if self.started else ""]
        if isinstance(end := self.end, str):
            return NoteRow(note_id, "unfinished", end, "\n".join([*words, end]).lower())
        answer, key = (
            (f"Sentence {side.sentence_id}" if side.is_error else "No error") if side else None
            for side in (end.answer, end.key)
        )
        correction = end.answer.corrected_sentence if end.answer else None
        wanted = [end.key.corrected_sentence, end.key.error_type] if end.key else [None, None]
        text = "\n".join(filter(None, [*words, end.status, correction, *wanted])).lower()
        outcome = _outcome(end, self.out_of_rounds)
        shown = (answer, key, correction, wanted[1])
        return NoteRow(note_id, outcome, end.status, text, *shown, self.prompt_cut)


def read_gist(path: Path) -> Gist:
    # The lines between, with their passages, are nearly all of a log.
    content = path.read_bytes().rstrip()
    marks = (_OUT_OF_ROUNDS in content, CUT_PROMPT in content)
    with suppress(ValidationError):
        return Gist(
            NoteStarted.model_validate_json(content[: content.find(b"\n")]),
            NoteFinished.model_validate_json(content[content.rfind(b"\n") + 1 :]),
            *marks,
        )
    try:
        events = NoteLog(path).events
    except GreenwhiteError:
        return Gist(None, "damaged_log")
    why = stop_of(events).get("stop", "unfinished")
    return Gist(
        last_of_kind(events, NoteStarted), last_of_kind(events, NoteFinished) or why, *marks
    )


def tell_note(events: Sequence[NoteEvent]) -> Json:
    started, end = last_of_kind(events, NoteStarted), last_of_kind(events, NoteFinished)
    if started is None:
        return {"sentences": [], "frames": [], "ending": None}
    frames = Frames()
    frames.show(examples=started.examples)
    for event in events:
        frames.follow(event)
    story: Json = {"sentences": started.note.sentences, "frames": frames, "ending": None}
    story |= stop_of(events)
    if end:
        frames.end(end.status, events)
        story["ending"] = end.model_dump(include={"status", "detail", "answer", "key"})
        concluded = last_of_kind(events, Concluded)
        out_of_rounds = concluded is not None and concluded.basis == "rounds_ended"
        story["ending"]["outcome"] = _outcome(end, out_of_rounds)
        if end.answer:
            _place_answer(frames[-1], end.answer.model_dump())
    return story


def _place_answer(frame: Json, answer: Json) -> None:
    """The log holds the last reply only as the ending's answer: the parser's, or few-shot's one."""
    if frame.get("aside", {}).get("kind") == "parser":
        frame["aside"]["answer"] = answer
    elif "examples" in frame and not frame["reply"]:
        frame["reply"] = {"reasoning_summary": answer["reasoning"], "answer": answer}


def _outcome(end: NoteFinished, out_of_rounds: bool) -> str:
    """By the flag and the sentence. The correction's wording is for `medcorr score` to judge."""
    answer, key = end.answer, end.key
    if answer is None:
        return "no_answer"
    if out_of_rounds:
        return "out_of_rounds"
    if key is None:
        return "flagged" if answer.is_error else "unflagged"
    if not key.is_error:
        return "false_alarm" if answer.is_error else "cleared"
    if not answer.is_error:
        return "overlooked"
    return "found" if answer.sentence_id == key.sentence_id else "wrong_sentence"
