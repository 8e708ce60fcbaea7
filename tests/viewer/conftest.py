import json
import os
import re
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from greenwhite.files.workspace import Workspace
from greenwhite.viewer.app import create_app
from invented import by_turn, episode, freeze, greenwhite, reply, start_greenwhite, submit, turn_of
from scripted_server import ScriptedServer

WORKSPACE = Workspace(Path("outputs"))
MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!--"


@pytest.fixture
def cases():
    """Three frozen cases. The answer "acute kidney injury" is right for the first alone."""
    WORKSPACE.episodes().parent.mkdir(parents=True)
    sections = {"chief_complaint": f"Known ___ and ___. {MARKUP}", "physical_exam": "Dry. " * 3000}
    episodes = [
        episode(1, chart={"sections": sections}, principal_recognisable=True, max_turns=4),
        episode(2, ("J189", "E875"), max_turns=4),
        episode(3, ("K3580",), max_turns=4),
    ]
    return freeze(episodes, WORKSPACE.episodes())


@pytest.fixture
def model():
    """The provider "scripted". It holds back its reply from turn `hold_at` until `go` is set."""
    replies = by_turn(
        reply("ask_history", ["Gout", "Hyperkalemia"], summary=MARKUP),
        reply("get_radiology", ["Hyperkalemia", "Dehydration"]),
        submit("Acute kidney injury", "Hyperkalemia"),
    )

    def script(request):
        if turn_of(request) >= server.hold_at:
            server.go.wait(30)
        return replies(request)

    with ScriptedServer(script) as server:
        server.hold_at, server.go = 99, threading.Event()
        Path("configs").mkdir()
        Path("configs/agent_configs.yaml").write_text(
            f"default_provider: scripted\nproviders:\n  scripted: {{base_url: '{server.url}', "
            "model: script, api_key_env: SCRIPTED_KEY, retry_seconds: 0, max_attempts: 1}"
        )
        yield server
        server.go.set()


@pytest.fixture
def command():
    """Runs the command line in another thread, since Playwright keeps an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda *words, **how: thread.submit(greenwhite, *words, "--json", **how).result()


@pytest.fixture
def run(cases, model, command):
    return lambda tag, *flags, **how: command(
        "run", "--tag", tag, "--episodes", cases, *flags, **how
    )


@pytest.fixture
def caveats():
    """Writes into a run's summary that its charts leaked and a parameter was refused."""

    def add(tag):
        [path] = WORKSPACE.experiments.glob(f"{tag}_*.json")
        summary = json.loads(path.read_text())
        said = {"labels_in_chart": 2, "dropped_parameters": ["reasoning_effort"]}
        summary["metrics"] |= said
        path.write_text(json.dumps(summary))
        return said

    return add


@pytest.fixture
def open_viewer():
    def client(*arguments, **options):
        app = create_app(WORKSPACE, *arguments, **options)
        return TestClient(app, base_url="http://127.0.0.1")

    return client


@pytest.fixture
def viewer(open_viewer):
    return open_viewer()


@pytest.fixture
def move(viewer):
    def take(turn, tool, hadm_id=1, player="Player A", suspects=(), **arguments):
        said = {
            "current_diagnosis_list": suspects,
            "action": {"tool": tool, "arguments": arguments},
        }
        seat = {"player": player, "hadm_id": hadm_id}
        return viewer.post("/api/play/move", json=seat | {"turn": turn, "reply": said})

    return take


@pytest.fixture
def labels_in():
    """Which parts of case 1's answer key a response holds."""
    marks = ("n179", "n17.9", "kidney failure", "hypertension", "r50", "recognisable", "_hash")
    return lambda response: [mark for mark in marks if mark in response.text.lower()]


@pytest.fixture
def served():
    """The address of a real `greenwhite serve`, which must end quietly on Ctrl-C."""
    process = start_greenwhite("serve", "--port", 0)
    try:
        yield next(word for word in process.stdout.readline().split() if word.startswith("http"))
        process.send_signal(signal.SIGINT)
        complaints = re.sub(r"Waited .*\n", "", process.communicate(timeout=20)[1])
        assert (complaints, process.returncode) == ("", 0)
    finally:
        process.kill()


@pytest.fixture(params=["served", "file"])
def address(request, command):
    """Where some runs can be browsed: at the server, or in a file."""

    def of(*tags, limit=50):
        if request.param == "served":
            return request.getfixturevalue("served")
        command("replay", "--limit", limit, *(word for tag in tags for word in ("--tag", tag)))
        return Path("outputs/replay.html").resolve().as_uri()

    return of


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def page(browser):
    """Fails the test on a script error or anything that the page's policy refuses."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        yield page
    assert not faults
