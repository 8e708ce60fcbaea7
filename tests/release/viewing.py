"""A real `greenwhite serve`, and a walk through every one of its routes."""

import json
import os
import signal
import time
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

from invented import start_greenwhite
from release.scripted_models import ANSWER, answer
from scripted_server import ScriptedServer

PLAYER = "Player A"


@contextmanager
def serving():
    """Gives `ask(path, body=None)`, which posts if there is a body."""
    with ScriptedServer(answer) as server:
        provider = {"OPENAI_BASE_URL": server.url, "OPENAI_MODEL": "brief"}
        process = start_greenwhite("serve", "--port", 0, env=os.environ | provider)
        try:
            said = process.stdout.readline() or process.stderr.read()
            assert "http://127.0.0.1" in said, said
            yield partial(_ask, next(word for word in said.split() if word.startswith("http")))
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=20)
        finally:
            process.kill()


def _ask(address, path, body=None):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
    method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
    connection.request(method, path, content, {"Content-Type": "application/json"})
    with connection.getresponse() as response:
        text = response.read().decode()
    connection.close()
    assert response.status == 200, f"{method} {path}: {response.status} {text}"
    return json.loads(text) if path.startswith("/api/") else text


def move(ask, hadm_id, turn, reply):
    seat = {"player": PLAYER, "hadm_id": hadm_id}
    return ask("/api/play/move", seat | {"turn": turn, "reply": json.loads(reply)})


def walk(ask, first, left_open):
    """Each route's answer. On the way, the case that was left open is finished."""
    answers = {
        "open": ask("/api/play/open", {"player": PLAYER, "hadm_id": left_open}),
        "move": move(ask, left_open, 3, ANSWER),
    }
    for path in (
        "/api/about",
        "/api/cases?page=1",
        "/api/play?player=Player+A",
        "/api/runs",
        "/api/runs/finished?outcome=&search=&page=1",
        *(f"/api/runs/{tag}/{first}" for tag in ("finished", "judged", "reflex", "baseline")),
        "/api/runs/medcorr:reflex",
        "/api/runs/medcorr:reflex/note?note_id=sample-1",
        "/api/live",
    ):
        answers[path] = ask(path)
    answers["start"] = ask("/api/live", {"hadm_id": first, "provider": "openai", "max_turns": 5})
    live = f"/api/live/{answers['start']['name']}"
    while (story := ask(live))["running"]:
        time.sleep(0.05)
    return answers | {"follow": story, "stop": ask(f"{live}/stop", {})}
