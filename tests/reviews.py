"""Scripted evaluators and reflections, for any task that uses the reflection loop."""

import json
import re
from pathlib import Path

from greenwhite.reflex.panel import CRITERIA
from invented import greenwhite

PASSAGES = {
    "potassium": "Peaked T waves are the first sign of a high serum potassium.",
    "kidney": "A rise in creatinine within two days defines acute kidney injury.",
    "goiter": "TSH receptor antibodies cause Graves disease, with goiter and tremor.",
}


def build_small_corpus(passages=PASSAGES):
    lines = (json.dumps({"id": key, "title": key, "text": text}) for key, text in passages.items())
    Path("book.jsonl").write_text("\n".join(lines))
    greenwhite("corpus", "build", "book.jsonl", "--embedder", "none")


def review(final, others=3):
    ratings = {name: {"reason": f"On {name}.", "score": others} for name in CRITERIA}
    return json.dumps(ratings | {"final": {"reason": f"Worth {final}.", "score": final}})


def prompt_of(request):
    return request["messages"][0]["content"]


def role_of(request):
    prompt = prompt_of(request)
    if "You are evaluator" in prompt:
        return "evaluator"
    if "# Your reflection\n" in prompt:
        return "reflector"
    return "parser" if "Put their conclusion into the required form" in prompt else "agent"


def seat_of(request):
    return int(re.search(r"You are evaluator (\d+)", prompt_of(request))[1])


def asked(server, role):
    return [request for request in server.requests if role_of(request) == role]


def cast(agent, panel=lambda request: review(5), parser=None):
    """One script from a script for each role. Each reflection is told apart by its number."""

    def reflector(request):
        earlier = len(re.findall(r"\d+\. Lesson \d+", prompt_of(request)))
        return json.dumps({"reflection": f"Lesson {earlier + 1}"})

    roles = {"agent": agent, "evaluator": panel, "reflector": reflector, "parser": parser}
    return lambda request: roles[role_of(request)](request)


def scores(*finals):
    return lambda request: review(finals[seat_of(request) - 1])


def by_answer(**final_by_word):
    """Every evaluator scores an answer by the first of these words that it holds."""

    def panel(request):
        answer = prompt_of(request).partition("# The colleague's answer")[2]
        return review(next(final for word, final in final_by_word.items() if word in answer))

    return panel
