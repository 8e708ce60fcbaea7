"""No test here may connect to anything but its own server: opening another model is stubbed."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from greenwhite.llm import Completion
from invented import by_turn, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer, error

REMOTE = "https://models.invalid/v1"
KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def opened(monkeypatch):
    addresses = []

    class Stub:
        async def complete(self, messages, schema=None, temperature=None):
            return Completion(text=submit("AKI"))

    @asynccontextmanager
    async def open_stub(settings, concurrency=1):
        addresses.append(settings.base_url)
        yield Stub()

    for module in ("runner", "rescoring", "play"):
        monkeypatch.setattr(f"greenwhite.experiments.{module}.open_model", open_stub)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    freeze([episode(synthetic=False)])
    return addresses


def command(name, *flags, code=0):
    return greenwhite(name, "--episodes", "episodes.jsonl", *flags, code=code)


@pytest.mark.gate
@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "--base-url", REMOTE),
        ("episode", "--base-url", REMOTE),
        ("run", "--base-url", "http://127.0.0.1:1/v1", "--judge", "--judge-base-url", REMOTE),
    ],
)
def test_real_data_goes_to_a_remote_endpoint_only_when_allowed(opened, arguments):
    assert "--allow-remote" in command(*arguments, code=1).err
    assert opened == []
    command(*arguments, "--allow-remote")
    assert REMOTE in opened


@pytest.mark.gate
def test_judging_saved_logs_is_guarded_too(opened):
    command("run", "--tag", "t", "--base-url", REMOTE, "--allow-remote")
    assert "PhysioNet" in greenwhite("score", "t", "--judge", code=1).err
    assert len(opened) == 1


def test_synthetic_data_and_approved_providers_need_no_flag(opened):
    Path("configs").mkdir()
    Path("configs/agent_configs.yaml").write_text(
        f"providers: {{ours: {{base_url: '{REMOTE}', model: m, approved: true}}}}"
    )
    command("run", "--provider", "ours")
    freeze([episode(synthetic=True)])
    command("run", "--base-url", REMOTE)
    assert opened == [REMOTE, REMOTE]


def test_a_file_that_hides_a_real_episode_among_synthetic_ones_is_refused(opened):
    freeze([episode(1), episode(2, synthetic=False)])
    assert "real and synthetic" in command("run", "--base-url", REMOTE, code=1).err


def test_a_hosted_endpoint_without_a_key_fails_at_once(opened, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    freeze([episode()])
    assert "OPENAI_API_KEY" in command("run", code=1).err
    assert opened == []
    assert not Path("outputs").exists()


@pytest.mark.parametrize("response", [submit("AKI"), error(500, f"Bad key {KEY}")])
def test_the_key_is_in_no_file_or_message(run, response):
    Path(".env").write_text(f"OPENAI_API_KEY={KEY}\n")
    with ScriptedServer(by_turn(response)) as server:
        outcome = run(server, code=int(not isinstance(response, str)))
    assert KEY in server.headers[0]["authorization"]
    written = [path.read_text() for path in Path("outputs").rglob("*") if path.is_file()]
    assert len(written) >= 5
    assert not [text for text in (*written, outcome.out, outcome.err) if KEY in text]
