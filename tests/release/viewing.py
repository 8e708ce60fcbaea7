"""What `greenwhite serve` serves, and a walk through every one of its routes."""

import json
import os
import time
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from fastapi.testclient import TestClient

from invented import greenwhite
from release.scripted_models import ANSWER, answer
from scripted_server import ScriptedServer

PLAYER = "Player A"


@contextmanager
def serving():
    """Gives `ask(path, body=None)`, which posts if there is a body."""
    # Taking the app from the server saves a process, which would load the terminology again.
    with patch("uvicorn.Server.run", autospec=True) as run:
        greenwhite("serve", "--port", 0)
    client = TestClient(run.call_args.args[0].config.app, base_url="http://127.0.0.1")
    with (
        ScriptedServer(answer) as server,
        patch.dict(os.environ, OPENAI_BASE_URL=server.url, OPENAI_MODEL="brief"),
    ):
        yield partial(_ask, client)


def _ask(client, path, body=None):
    response = client.get(path) if body is None else client.post(path, json=body)
    assert response.status_code == 200, f"{path}: {response.text}"
    return response.json() if path.startswith("/api/") else response.text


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
