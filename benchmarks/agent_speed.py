"""Episodes a second on one core, for each way into Green from Python, beside Green alone.

python benchmarks/agent_speed.py EPISODES.jsonl
"""

import os
import random
import subprocess
import sys
import tempfile
import time

from greenwhite import Green, evaluate, load_episodes, training_environment
from greenwhite.green.tools import Toolbox
from greenwhite.scoring.episode_score import load_scorer

WAYS = ("Green alone", "training_environment", "evaluate")
ASKS = {
    "replay": [("read_note_section", {"section": "physical_exam"}), ("get_omr", {})],
    "workup": [("order_labs", {"tests": ["CBC", "BMP", "troponin"]}), ("get_vitals", {})],
}


def seconds_of(way, path):
    """Each case is played once, so that few of its verdicts are remembered ones."""
    episodes, dice = list(load_episodes(path)), random.Random(0)
    titles = [label.title for episode in episodes for label in episode.labels if label.title]
    scorer, toolbox = load_scorer(), Toolbox(task=episodes[0].task)

    def actions():
        asks = [("ask_history", {}), *ASKS[episodes[0].task], ("get_radiology", {})]
        return [*asks, ("submit_diagnosis", {"diagnoses": dice.sample(titles, 5)})]

    def play(case):
        case.reset()
        for tool, arguments in actions():
            case.step({"tool": tool, "arguments": arguments}).as_text()

    kind = training_environment(episodes=path, metric="f1")
    started = time.perf_counter()
    if way == "Green alone":
        for episode in episodes:
            play(Green(episode, toolbox=toolbox, scorer=scorer))
    elif way == "training_environment":
        environment = kind()
        for row in kind.rows:
            environment.reset(**row)
            for tool, arguments in actions():
                getattr(environment, tool)(**arguments)
            environment.get_reward()
    else:
        with tempfile.TemporaryDirectory() as workspace:
            assert evaluate(play, episodes=path, workspace=workspace).is_done
    return (time.perf_counter() - started) / len(episodes)


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    if len(sys.argv) == 3:
        sys.exit(print(seconds_of(sys.argv[2], sys.argv[1])))
    # A process each, since the matcher remembers its verdicts.
    each = {way: float(subprocess.check_output([sys.executable, *sys.argv, way])) for way in WAYS}
    for way, seconds in each.items():
        print(
            f"{way}: {1 / seconds:,.0f} a second, {seconds / each[WAYS[0]]:.2f} times Green's time"
        )
