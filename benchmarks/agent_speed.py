"""Episodes a second on one core, for each way into Green from Python, beside Green alone.

python benchmarks/agent_speed.py EPISODES.jsonl
"""

import os
import random
import subprocess
import sys
import tempfile
import timeit
from statistics import fmean

from greenwhite import Green, evaluate, load_episodes, training_environment
from greenwhite.green.tools import Toolbox
from greenwhite.scoring.episode_score import load_scorer

ROLLOUTS = 4000
WAYS = ("Green alone", "training_environment", "evaluate")
ASKS = {
    "replay": [("read_note_section", {"section": "physical_exam"}), ("get_omr", {})],
    "workup": [("order_labs", {"tests": ["CBC", "BMP", "troponin"]}), ("get_vitals", {})],
}


def seconds_of(way, path):
    """For an episode of each pass. The answers are drawn afresh every time."""
    episodes, dice = list(load_episodes(path)), random.Random(0)
    titles = [label.title for episode in episodes for label in episode.labels if label.title]
    scorer, toolbox = load_scorer(), Toolbox(task=episodes[0].task)
    kind = training_environment(episodes=path, metric="f1")

    def actions():
        asks = [("ask_history", {}), *ASKS[episodes[0].task], ("get_radiology", {})]
        return [*asks, ("submit_diagnosis", {"diagnoses": dice.sample(titles, 5)})]

    def play(case):
        case.reset()
        for tool, arguments in actions():
            case.step({"tool": tool, "arguments": arguments}).as_text()

    def alone():
        for episode in episodes:
            play(Green(episode, toolbox=toolbox, scorer=scorer))

    def training():
        environment = kind()
        for row in kind.rows:
            environment.reset(**row)
            for tool, arguments in actions():
                getattr(environment, tool)(**arguments)
            environment.get_reward()

    def whole_run():
        with tempfile.TemporaryDirectory() as workspace:
            assert evaluate(play, episodes=path, workspace=workspace).is_done

    one_pass = dict(zip(WAYS, (alone, training, whole_run), strict=True))[way]
    passes = max(2, ROLLOUTS // len(episodes))
    return [
        seconds / len(episodes)
        for seconds in timeit.repeat(one_pass, "gc.enable()", repeat=passes, number=1)
    ]


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    if len(sys.argv) == 3:
        sys.exit(print(*seconds_of(sys.argv[2], sys.argv[1])))
    alone = None
    for way in WAYS:
        # A process each, since the matcher remembers what it has read.
        passes = [*map(float, subprocess.check_output([sys.executable, *sys.argv, way]).split())]
        mean = fmean(passes)
        alone = alone or mean
        rates = f"{1 / mean:,.0f} a second ({1 / passes[0]:,.0f} on the first pass)"
        print(f"{way}: {rates}, {mean / alone:.2f} times Green's time")
