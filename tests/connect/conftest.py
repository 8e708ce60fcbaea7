import sys

import pytest

from doors import as_model, freeze_cases
from invented import greenwhite
from scripted_server import ScriptedServer


@pytest.fixture(autouse=True)
def cases(in_an_empty_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    freeze_cases()
    yield
    sys.modules.pop("my_agent", None)


@pytest.fixture
def model():
    with ScriptedServer(as_model) as server:
        server.flags = ("--base-url", server.url, "--model", "scripted")
        yield server


@pytest.fixture
def run():
    def call(*flags, tag="t", code=0):
        pool = ("--episodes", "episodes.jsonl")
        return greenwhite("run", "--tag", tag, *pool, "--json", *flags, code=code)

    return call
