"""Runs with searches, reviews and reflections, for the route tests and the browser's."""

from pathlib import Path

from greenwhite.corpus import Hit
from greenwhite.files.workspace import Workspace
from greenwhite.llm import Completion
from greenwhite.llm.conversation import ModelCall
from greenwhite.medcorr.answer import Answer
from greenwhite.medcorr.manifest import Manifest, NoteFinished, NoteLog, NoteStarted, RunFolder
from greenwhite.protocol import Action
from greenwhite.reflex.panel import Review, Reviewed
from greenwhite.reflex.rounds import Concluded, Moved, Reflected, Searched
from greenwhite.warehouse.medcorr import AnswerKey, Note
from invented import by_turn, reply, submit
from reviews import by_answer, cast, review, seat_of

TAGS = "</script><img src=x>"
ODD_IDS = ["..", "../../x", "a b/c?d#e%20", TAGS, "0", "note"]
SENTENCES = [f"A tick bit him. {TAGS}", "The cause is Rickettsia."]
KEY = AnswerKey(is_error=True, sentence_id=1, corrected_sentence="The cause is Borrelia.")
CLEAN = AnswerKey(is_error=False)
NO_ERROR = Answer(is_error=False)


def second_try():
    """Gout is rejected, with evaluator 2 unreadable. The second list is accepted."""
    panel = by_answer(Gout=2, injury=5)
    agent = by_turn(
        reply("ask_history"),
        reply("search", query="creatinine rise"),
        reply("search"),
        submit("Gout"),
        reply("get_omr"),
        submit("Acute kidney injury"),
    )
    return cast(agent, lambda request: "No." if seat_of(request) == 2 else panel(request))


def blaming(sentence):
    return Answer(
        reasoning="Ticks.", is_error=True, sentence_id=sentence, corrected_sentence="It is Lyme."
    )


def call(caller="agent", text="{}"):
    return ModelCall(caller=caller, completion=Completion(text=text))


def finished(answer, key=KEY):
    return NoteFinished(status="answered" if answer else "no_answer", answer=answer, key=key)


def two_rounds():
    def moved(number, tool, **arguments):
        action = Action(tool=tool, arguments=arguments)
        return [call(), Moved(round=number, summary="A bite.", thought=TAGS, action=action)]

    hit = {"source": "book", "title": TAGS, "doc_id": "d", "paragraph_id": "0", "score": 0.5}
    hits = [Hit(**hit, text=f"{TAGS} Ticks carry it. " * size) for size in range(1, 9)]
    reviews = [Review.model_validate_json(review(final)) for final in (4, 5)]
    return [
        *moved(1, "search", query="tick"),
        Searched(round=1, query="tick", hits=hits, seconds=0),
        call("reflector"),
        Reflected(round=1, text=f"Answer sooner. {TAGS}"),
        *moved(2, "final_mistake", is_error=True, corrected_sentence="It is Lyme."),
        call("evaluator 2.1"),
        call("evaluator 2.2"),
        Reviewed(round=2, reviews=reviews, dropped=[], mean=4.5, minimum=4, accepted=True),
        Concluded(round=2, basis="accepted"),
        call("parser"),
        finished(blaming(1)),
    ]


def write_notes(tag, logs, method="reflex", synthetic=True, sentences=SENTENCES, examples=()):
    """`logs` holds the events after the first, by note id."""
    folder = RunFolder(Workspace(Path("outputs")), tag)
    folder.logs.mkdir(parents=True)
    gate = {"reflex": {"rounds": 3, "min_mean": 4.25, "min_score": 3}} if method == "reflex" else {}
    about = {"tag": tag, "method": method, "synthetic": synthetic, "base_url": None, "prices": None}
    folder.save(Manifest(**about, conditions={"model": "m", **gate}, note_ids=list(logs)))
    for note_id, events in logs.items():
        note = Note(note_id=note_id, text=" ".join(sentences), sentences=sentences)
        log = NoteLog(folder.log_path(note_id))
        for event in [NoteStarted(note=note, examples=list(examples)), *events]:
            log.append(event)
    return folder
