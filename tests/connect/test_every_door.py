"""One policy gets the same scores however it comes in, and the manual's examples run."""

import asyncio
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from doors import (
    a2a_agent,
    as_function,
    assess,
    freeze_cases,
    green_agent,
    mcp_client,
    outcomes,
    policy,
    results_in,
    sit,
    summary_of,
)
from greenwhite import evaluate, training_environment
from greenwhite.analysis.criteria import load_settings
from greenwhite.analysis.report import analyse
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.files.workspace import Workspace
from invented import by_turn, greenwhite
from scripted_server import ScriptedServer

PAGE = (PROJECT_DIR / "docs" / "agents.md").read_text()
# The examples read a warehouse. With a cost of 4, the policy's third request is refused.
POOL = ("--episodes", "episodes.jsonl", "--max-cost", "4")


def examples(heading, language):
    [section] = [part for part in PAGE.split("\n## ") if part.startswith(f"{heading}\n")]
    return re.findall(rf"(?s)```{language}\n(.*?)```", section)


def commands(heading):
    lines = "".join(examples(heading, "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines]


@pytest.fixture
def expected(model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    summary = greenwhite("run", "--tag", "plain", "--model", "gpt-4o", "--json", *POOL).json
    rows = outcomes(summary)
    assert [row["scores"]["principal_top3"] for row in rows] == [1, 1, 0, None]
    assert all(row["grace_used"] for row in rows)
    return rows


def test_a_prompt(expected):
    init, run = commands("Your prompt")
    greenwhite(*init)
    assert outcomes(greenwhite(*run, *POOL, "--json").json) == expected


def test_native_calls_and_their_conversations(expected):
    [run], [export] = commands("Native tool calls"), commands("Fine-tuning")
    assert outcomes(greenwhite(*run, *POOL, "--json").json) == expected
    assert greenwhite(*export, "--json").json["conversations"] == 2


def test_a_function(expected):
    summary = evaluate(as_function, episodes="episodes.jsonl", max_cost=4)
    assert outcomes(summary.model_dump()) == expected


def test_mcp(expected):
    async def take(arguments):
        async with mcp_client(*arguments, *POOL) as client:
            await sit(client)

    [settings] = examples("MCP", "json")
    asyncio.run(take(json.loads(settings)["mcpServers"]["greenwhite"]["args"]))
    assert outcomes(summary_of("assistant")) == expected


def test_a2a_in_both_directions(expected):
    (run, serve), [request] = commands("A2A"), examples("A2A", "json")
    with a2a_agent() as agent, green_agent(*serve[:3], "--port", "0", *POOL) as url:
        assert outcomes(greenwhite(*run[:-1], agent.url, *POOL, "--json").json) == expected
        results = results_in(assess(url, request.replace(run[-1], agent.url)))
    assert outcomes(summary_of(results["tag"])) == expected
    assert results["f1"] == pytest.approx(sum(row["scores"]["f1"] for row in expected) / 4)


def test_inspect(expected, model):
    from inspect_ai.log import read_eval_log

    [arguments] = commands("Inspect")
    arguments[arguments.index("--model") + 1] = "openai-api/local/scripted"
    subprocess.run(
        [
            *(Path(sys.executable).with_name("inspect"), *arguments),
            *("-T", "episodes=episodes.jsonl", "-T", "max_cost=4", "--display", "none"),
        ],
        env=os.environ
        | {"LOCAL_BASE_URL": model.url, "LOCAL_API_KEY": "none", "HOME": str(Path.cwd())},
        check=True,
    )
    [log] = map(read_eval_log, Path("logs").glob("*.eval"))
    assert log.status == "success", log.error
    summary = summary_of("inspect-*")
    assert outcomes(summary) == expected
    shown = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert shown == pytest.approx({name: summary["metrics"][name] for name in shown})
    assert (len(shown), summary["config"]["temperature"]) == (7, 0)
    assert "Hyperkalemia" not in log.model_dump_json()


def inspected(model, names, flags, **options):
    from inspect_ai import eval

    return eval(
        "greenwhite/diagnose",
        task_args={"episodes": "episodes.jsonl", **flags},
        model=[f"openai-api/local/{name}" for name in names],
        model_base_url=model.url,
        model_args={"api_key": "none"},
        display="none",
        **options,
    )


@pytest.mark.slow
def test_a_case_that_inspect_stops_is_a_miss_and_a_tag_is_for_one_model(model):
    [log] = inspected(model, "a", {"tag": "stopped"}, message_limit=4)
    assert {score.metrics["mean"].value for score in log.results.scores} == {0}
    assert summary_of("stopped")["metrics"]["statuses"] == {"no_answer": 4}

    logs = inspected(model, "ab", {"tag": "shared"}, max_tasks=2)
    assert sorted(log.status for log in logs) == ["error", "success"]
    assert Path("outputs/experiments/shared/logs/hadm_1.jsonl").read_text().count('"finished"') == 1


@pytest.mark.gate
def test_inspect_needs_consent_for_restricted_charts():
    from greenwhite.connect.inspect_task import diagnose

    freeze_cases(synthetic=False)
    with pytest.raises(Exception, match="allow_remote=true"):
        diagnose(episodes="episodes.jsonl")
    assert len(diagnose(episodes="episodes.jsonl", allow_remote=True).dataset) == 4


def test_training(expected):
    kind = training_environment(episodes="episodes.jsonl", max_cost=4, metric="f1")
    environment, rewards = kind(), []
    for row in kind.rows:
        environment.reset(**row)
        results = []
        while '"submitted"' not in "".join(results):
            action = policy(results)
            results.append(getattr(environment, action["tool"])(**action["arguments"]))
        rewards.append(environment.get_reward())
    assert rewards == [row["scores"]["f1"] for row in expected]


@pytest.mark.slow
def test_trl_trains_on_the_example(monkeypatch):
    """A tiny random model takes one real step on scripted rollouts."""
    trl, transformers = pytest.importorskip("trl"), pytest.importorskip("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.chat_template = (Path(trl.__file__).parent / "chat_templates/qwen3.jinja").read_text()
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "head_dim": 2}
    tiny = transformers.Qwen3ForCausalLM(
        transformers.Qwen3Config(vocab_size=len(tokenizer), **sizes)
    )
    settings = {"max_steps": 1, "use_cpu": True, "bf16": False, "max_completion_length": 1000}
    settings |= {"num_generations": 2, "per_device_train_batch_size": 2, "report_to": []}

    class Scripted(trl.GRPOTrainer):
        def __init__(self, model, **others):
            arguments = trl.GRPOConfig("trained", **settings)
            super().__init__(tiny, args=arguments, processing_class=tokenizer, **others)

        def _generate_single_turn(self, prompts, *_, **__):
            results = tokenizer.decode(prompts[0]).split("<tool_response>")[1:]
            call = json.dumps(policy(results)).replace('"tool"', '"name"')
            text = "Done." if "submitted" in str(results) else f"<tool_call>\n{call}\n</tool_call>"
            return [tokenizer.encode(f"{text}<|im_end|>")] * len(prompts), None, None

    monkeypatch.setattr(trl, "GRPOTrainer", Scripted)
    [example], names = examples("Reinforcement learning", "python"), {}
    exec(example.replace("metric=", "episodes='episodes.jsonl', limit=1, metric="), names)
    [*_, logged] = names["trainer"].state.log_history
    assert logged["tools/failure_frequency"] == 0
    assert 0.9 < logged["reward"] < 1


def test_the_python_examples_run_as_printed(monkeypatch, capsys):
    (module, call), [run] = examples("Your Python", "python"), commands("Your Python")
    Path("my_agent.py").write_text(module)
    with ScriptedServer(by_turn("AKI\nGout")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        assert greenwhite(*run, *POOL, "--json").json["metrics"]["top1"] == 0.75
        exec(call.replace("limit=", "episodes='episodes.jsonl', limit="), {})
    assert float(capsys.readouterr().out) == pytest.approx(1 / 3)

    Path("outputs/episodes").mkdir()
    freeze_cases("outputs/episodes/mimic_greenwhite_episodes.jsonl")
    exec(*examples("Green alone", "python"), {})
    assert capsys.readouterr().out == "1 0.0\n2 0.0\n3 0.0\n4 0.0\n"


def test_compare_tests_prompt_tool_style_and_agent_each_alone(expected):
    Path("terse.txt").write_text("Diagnose.")
    model = ("--model", "gpt-4o", *POOL)
    greenwhite("run", "--tag", "terse", "--prompt", "terse.txt", *model)
    greenwhite("run", "--tag", "native", "--tools", "native", *model)
    greenwhite("run", "--tag", "own", "--agent", "doors:as_function", *POOL)
    report = analyse(Workspace(Path("outputs")), load_settings())
    rows, shown = report.differences, str([one.findings for one in report.comparisons])
    assert {(r["comparison"], r["experiment"], r["reference"], r["caveats"]) for r in rows} == {
        ("prompts", "terse", "plain", ""),
        ("tool_style", "native", "plain", ""),
        ("agents", "own", "plain", ""),
    }
    assert "prompt terse against default prompt" in shown
