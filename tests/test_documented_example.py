import re
from pathlib import Path

from greenwhite.files.bundle import PROJECT_DIR
from invented import by_turn, episode, freeze
from scripted_server import ScriptedServer


def test_the_example_of_ones_own_white_runs_as_printed(monkeypatch, capsys):
    page = (PROJECT_DIR / "docs" / "python.md").read_text()
    [example] = re.findall(r"(?s)```python\n(.*?)```", page)
    Path("outputs/episodes").mkdir(parents=True)
    freeze([episode(7)], "outputs/episodes/mimic_greenwhite_episodes.jsonl")
    with ScriptedServer(by_turn("AKI\nGout")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        exec(example, {})
    assert capsys.readouterr().out == "7 1.0 0.5\n"
