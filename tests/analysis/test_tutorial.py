"""The manual's study, on the open demos, with scripted models whose skill is planted."""

import csv
import json
import random
import re
import shlex
from pathlib import Path

import duckdb
import pytest

from greenwhite import load_episodes
from greenwhite.files.bundle import PROJECT_DIR
from invented import greenwhite, reply, submit
from scripted_server import ScriptedServer

PAGE = (PROJECT_DIR / "docs" / "study.md").read_text()


def planted(episodes):
    """Right in 80% of trials after gathering evidence, and in 20% from one prompt."""

    def answer(request):
        messages = request["messages"]
        is_baseline = "The whole chart" in messages[0]["content"]
        if len(messages) < 5 and not is_baseline:
            return reply("get_vitals" if len(messages) == 1 else "ask_history")
        seen = json.loads(re.search(r'(?m)^{"status".*', messages[0]["content"])[0])["data"]
        alike = [e for e in episodes if e.chart.profile.model_dump() == seen.get("patient", seen)]
        dice = random.Random(f"{request['model']} {request.get('seed')} {messages[0]}")
        is_right = dice.random() < (0.2 if is_baseline else 0.8)
        return submit(
            next(x.title for x in alike[0].labels if x.is_principal) if is_right else "gout"
        )

    return answer


@pytest.mark.slow
def test_the_study_runs_as_printed(shared_data):
    for text in re.findall(r"(?s)```yaml\n(.*?)```", PAGE):
        Path(text.split()[1]).write_text(text)
    lines = "".join(re.findall(r"(?s)```sh\n(.*?)```", PAGE)).splitlines()
    fetch, build, *commands = (shlex.split(line, comments=True)[1:] for line in lines)
    assert fetch == ["fetch", "open-demo"]
    greenwhite(*build[:-1], shared_data / "mimic-iv-demo")
    greenwhite("export", "--limit", 999, "--output", "all.jsonl")

    said = {}
    with ScriptedServer(planted(list(load_episodes("all.jsonl")))) as server:
        Path("configs").mkdir()
        local = {name: {"base_url": server.url} for name in ("openai", "ollama")}
        Path("configs/agent_configs.yaml").write_text(json.dumps({"providers": local}))
        for command in commands:
            said[" ".join(command[:2])] = greenwhite(*command).out
            if "--by" in command:
                assert all(Path(path).exists() for path in re.findall(r"`(outputs/.*?)`", PAGE))
                tests = list(
                    csv.DictReader(Path("outputs/tables/comparisons.csv").read_text().splitlines())
                )

    planned = [t for t in tests if (t["comparison"], t["metric"]) == ("baseline", "principal_top1")]
    assert [(test["verdict"], test["caveats"]) for test in planned] == [("higher", "")] * 3
    assert "Agentic against baseline, by group" in said["compare --by"]
    assert "gpt-4o_agentic is better than llama_baseline" in said["compare gpt-4o_agentic"]
    means = "select avg(principal_top1) from 'results.parquet' where tag = ?"
    for test in planned:
        [(mean,)] = duckdb.execute(means, [test["experiment"]]).fetchall()
        assert mean == pytest.approx(float(test["score"]))
