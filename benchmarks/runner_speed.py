"""The runner against the limit that a server's latency sets, and against Inspect on the same loop.

    python benchmarks/runner_speed.py [--inspect PYTHON_WITH_INSPECT]
    python benchmarks/runner_speed.py --memory

The server's replies are scripted, so nothing here says anything about a model. Times are taken at
the server, from its first request to its last reply.
"""

import argparse
import asyncio
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
from pathlib import Path

from aiohttp import web

from greenwhite.experiments.results import EpisodeResult
from greenwhite.green.tools import Toolbox
from greenwhite.protocol import Action
from greenwhite.warehouse.episode_file import load_episodes

EPISODES, CONCURRENCY, LATENCY = 320, 64, 0.2
with (Path(__file__).parent / "data" / "matcher_development.csv").open(encoding="utf-8") as pairs:
    ANSWERS = [row["answer"] for row in csv.DictReader(pairs)][:200]
ACTIONS = [
    Action(tool="ask_history"),
    Action(tool="read_note_section", arguments={"section": "physical_exam"}),
    *(Action(tool=f"get_{kind}") for kind in ("radiology", "microbiology", "omr", "procedures")),
    Action(tool="submit_diagnosis"),
]
LIMIT = EPISODES / CONCURRENCY * len(ACTIONS) * LATENCY
GREENWHITE = [sys.executable, "-m", "greenwhite"]


class Server:
    """On asyncio, since a thread per connection would take much of the time being measured."""

    def __init__(self, latency):
        self.latency, self.calls, self.first, self.last = latency, 0, None, None
        self._loop = asyncio.new_event_loop()
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._answer)
        runner = web.AppRunner(app, access_log=None)
        self._loop.run_until_complete(runner.setup())
        self._loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0, backlog=256).start())
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    async def _answer(self, request):
        self.first = self.first or time.perf_counter()
        body = await request.read()
        messages = json.loads(body)["messages"]
        action = ACTIONS[len(messages) // 2]
        # Each case gets a list of its own, so that scoring cannot be done once for all.
        diagnoses = random.Random(messages[min(2, len(messages) - 1)]["content"]).sample(ANSWERS, 5)
        arguments = {"diagnoses": diagnoses} if action is ACTIONS[-1] else action.arguments
        reply = {
            "current_diagnosis_list": diagnoses,
            "action": {"tool": action.tool, "arguments": arguments},
        }
        await asyncio.sleep(self.latency)
        self.calls, self.last = self.calls + 1, time.perf_counter()
        message = {"role": "assistant", "content": json.dumps(reply)}
        tokens = len(body) // 3
        return web.json_response(
            {
                **{"id": "1", "object": "chat.completion", "created": 0, "model": "scripted"},
                "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens},
            }
        )


def measure(command, folder, episodes, latency=LATENCY):
    """Seconds at the server, and the process's peak memory in MB."""
    server = Server(latency)
    process = subprocess.Popen([*command, server.url], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status or server.calls != episodes * len(ACTIONS):
        sys.exit(f"{command} exited with {status} after {server.calls} calls.")
    return server.last - server.first, usage.ru_maxrss / 1024


def run_command(episodes):
    flags = ["--tag", f"n{episodes}", "--limit", str(episodes), "--concurrency", str(CONCURRENCY)]
    return [*GREENWHITE, "run", *flags, "--provider", "vllm", "--model", "scripted", "--base-url"]


def prepare(folder, episodes):
    for arguments in (
        ["synth", "--admissions", str(int(episodes * 1.6)), "--to", "data"],
        ["build", "--mimic", "data", "--limit", str(EPISODES)],
    ):
        subprocess.run([*GREENWHITE, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def rows_in_megabytes(folder, episodes):
    """What the summary's rows take as objects."""
    [path] = (folder / "outputs" / "experiments").glob(f"n{episodes}_*.json")
    saved = json.loads(path.read_bytes())["episodes"]
    tracemalloc.start()
    rows = [EpisodeResult.model_validate_json(json.dumps(row)) for row in saved]
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / 2**20 if rows else 0


def write_inspect_cases(folder):
    """Inspect is handed Green's results ready made, and so does less work than the runner."""
    frozen = folder / "outputs" / "episodes" / f"mimic_greenwhite_episodes_limit{EPISODES}.jsonl"
    tools = Toolbox()
    cases = [
        [tools.first_observation(episode.chart).as_text()]
        + [tools.serve(episode.chart, action)[0].as_text() for action in ACTIONS[:-1]]
        for episode in load_episodes(frozen)
    ]
    (folder / "cases.json").write_text(json.dumps(cases))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inspect", help="A Python that has inspect-ai and openai installed.")
    parser.add_argument("--memory", action="store_true", help="Compare 1,000 and 12,000 episodes.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare(folder, 12_000 if options.memory else EPISODES)
        if options.memory:
            for episodes in (1_000, 12_000):
                _, peak = measure(run_command(episodes), folder, episodes, latency=0)
                rows = rows_in_megabytes(folder, episodes)
                print(
                    f"{episodes:,} episodes: peak memory {peak:.0f} MB; result rows {rows:.0f} MB"
                )
            return
        started = time.perf_counter()
        subprocess.run([*GREENWHITE, "--help"], check=True, stdout=subprocess.DEVNULL)
        print(f"greenwhite --help: {time.perf_counter() - started:.2f} s")
        runs = {"greenwhite": run_command(EPISODES)}
        if options.inspect:
            write_inspect_cases(folder)
            loop = Path(__file__).with_name("inspect_loop.py").resolve()
            runs["Inspect"] = [options.inspect, str(loop), str(CONCURRENCY)]
        for name, command in runs.items():
            seconds, _ = measure(command, folder, EPISODES)
            print(f"{name}: {seconds:.2f} s, {seconds / LIMIT:.2f} times the {LIMIT:.1f} s limit")


if __name__ == "__main__":
    main()
