"""The models that a release's runs were made with, and are resumed with. A request names one."""

import json
import re
from itertools import count

from invented import by_turn, reply, submit, turn_of
from reviews import by_answer, cast, prompt_of
from scripted_server import Response, completion, error

DIAGNOSES = ("Essential hypertension", "Hyperlipidemia", "Acute kidney injury")
CORRECTION = "The patient is given another drug."

HISTORY, ANSWER = reply("ask_history", DIAGNOSES[:1]), submit(*DIAGNOSES)
WORK_UP = (
    HISTORY,
    reply("read_note_section", section="physical_exam"),
    *map(reply, ("get_radiology", "get_microbiology", "get_omr", "get_procedures")),
    ANSWER,
)


def native_call(reasoning):
    function = {"name": "get_radiology", "arguments": "{}"}
    calls = [{"id": "call-1", "type": "function", "function": function}]
    body = completion(None, "tool_calls", (90, 9), reasoning_content=reasoning, tool_calls=calls)
    return Response(body=body)


def note_step(tool, **arguments):
    action = {"tool": tool, "arguments": arguments}
    return json.dumps({"observation": "Seen.", "thought": "Considered.", "action": action})


def note_answer(_request):
    answer = {"is_error": True, "sentence_id": 1, "corrected_sentence": CORRECTION}
    return json.dumps({"reasoning": "The findings disagree.", **answer})


def verdicts(request):
    label = re.search(r"Labels:\W+([A-Z][\w.]+)", prompt_of(request))[1]
    grades = [(label, "exact"), (None, "none"), (None, "none")]
    entries = [
        {"answer": number, "label": code, "level": level, "reason": "So."}
        for number, (code, level) in enumerate(grades, 1)
    ]
    return json.dumps({"verdicts": entries})


def second_thoughts(request):
    """Each round is a fresh conversation, and only a reflection changes the answer."""
    reflected = "Lesson 1" in prompt_of(request)
    correction = CORRECTION if reflected else "A first guess."
    final = note_step("final_mistake", is_error=True, corrected_sentence=correction)
    return final if turn_of(request) else NOTE_SEARCH


NOTE_SEARCH = note_step("search", query="creatinine rise")
NOTE_FINAL = note_step("final_mistake", is_error=True, corrected_sentence=CORRECTION)
INVENTED_RESULT = f'{reply("get_omr")}\nResult: {{"weight": 150}}\n{reply("get_radiology")}'
LONG_SUMMARY = "Pain, fever and nausea on admission, with a history of hypertension. " * 750

MODELS = {
    "plain": by_turn(*WORK_UP),
    "brief": by_turn(HISTORY, reply("get_radiology"), ANSWER),
    "at-once": by_turn(ANSWER),
    "judge": verdicts,
    "near-miss": by_turn(
        *map(reply, ("get_past_medical_history", "get_blood_cultures")),
        reply("submit_diagnoses", diagnoses=["Gout"]),
        HISTORY,
        ANSWER,
    ),
    "several-actions": by_turn(INVENTED_RESULT, HISTORY, ANSWER),
    "native-call": by_turn(
        native_call(f"I could send {reply('get_omr')}, but imaging says more."),
        native_call("Imaging says more."),
        reply("get_procedures"),
        HISTORY,
        ANSWER,
    ),
    "repaired": by_turn("The history, please.", '{"action": {"tool": ', HISTORY, ANSWER),
    "long-winded": by_turn(
        HISTORY, reply("get_radiology"), submit(*DIAGNOSES, summary=LONG_SUMMARY)
    ),
    "reflective": cast(
        by_turn(
            reply("get_past_medical_history"),
            reply("search", query="creatinine rise"),
            submit("Gout"),
            HISTORY,
            ANSWER,
        ),
        by_answer(Gout=2, Hyperlipidemia=5),
    ),
    "corrector": note_answer,
    "searcher": cast(by_turn(NOTE_SEARCH, NOTE_SEARCH, NOTE_FINAL), parser=note_answer),
    "hasty-searcher": cast(
        by_turn(
            f"{note_step('search', query='tremor')}\nNothing found.\n{NOTE_SEARCH}",
            native_call(f"I could send {NOTE_SEARCH}, but will not."),
            NOTE_SEARCH,
            NOTE_FINAL,
        ),
        parser=note_answer,
    ),
    "reflective-searcher": cast(second_thoughts, by_answer(guess=2, drug=5), note_answer),
}


def answer(request):
    return MODELS[request["model"]](request)


def down_after(replies):
    served = count(1)
    return lambda request: answer(request) if next(served) <= replies else error(503, "Overloaded")
