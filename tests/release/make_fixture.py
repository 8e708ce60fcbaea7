"""Writes NAME.tar.xz beside this file: a user's folder as the greenwhite on the path leaves it.

Its `record.json` says what that greenwhite did and offered. See docs/contributing.md.
"""

import json
import os
import shutil
import sys
import tarfile
from contextlib import chdir, contextmanager
from pathlib import Path

import greenwhite as package
from invented import greenwhite, reply
from release import surface, viewing
from release.scripted_models import ANSWER, HISTORY, answer, down_after
from reviews import build_small_corpus
from scripted_server import ScriptedServer

# A warehouse records where its sources were, so that place is the same for whoever runs this.
STUDY = Path("/tmp/study")
SYNTH = ["synth", "--admissions", "24", "--seed", "0"]
FULL = "outputs/episodes/mimic_greenwhite_episodes.jsonl"
FIRST_DAY = "outputs/episodes/first_day.jsonl"

RUN, NOTES = f"run --episodes {FULL}", "medcorr run --ids sample-1,sample-2 --method"
JUDGE = "--judge --judge-model judge"
# Each run's command, and after how many replies its provider goes down, if it does.
RUNS = {
    "finished": (f"{RUN} --model plain --limit 4", None),
    "first-day": (f"run --episodes {FIRST_DAY} --model plain --limit 4", None),
    "tight": (f"{RUN} --model plain --limit 4 --max-turns 3", None),
    "baseline": (f"{RUN} --model at-once --limit 4 --baseline", None),
    "judged": (f"{RUN} --model brief --limit 4 {JUDGE}", None),
    "memory": (f"{RUN} --model brief --limit 12 --memory", None),
    "reflex": (f"{RUN} --model reflective --limit 2 --reflex", None),
    "interrupted": (f"{RUN} --model plain --limit 3", 10),
    "killed": (f"{RUN} --model plain --limit 3", 10),
    "torn": (f"{RUN} --model plain --limit 3", 10),
    "untagged": (f"{RUN} --model brief --limit 2", 4),
    "untagged-memory": (f"{RUN} --model brief --limit 2 --memory", 4),
    "untagged-reflex": (f"{RUN} --model reflective --limit 1 --reflex", 9),
    "half-warehouse": ("run --model brief --limit 2 --sample random --seed 3", 4),
    "half-baseline": (f"{RUN} --model at-once --limit 2 --baseline", 1),
    "half-judged": (f"{RUN} --model brief --limit 3 {JUDGE}", 7),
    "half-memory": (f"{RUN} --model brief --limit 12 --memory", 32),
    "half-reflex": (f"{RUN} --model reflective --limit 2 --reflex", 13),
    "near-miss": (f"{RUN} --model near-miss --limit 1", 3),
    "several-actions": (f"{RUN} --model several-actions --limit 1", 1),
    "native-call": (f"{RUN} --model native-call --limit 1", 3),
    "repaired": (f"{RUN} --model repaired --limit 1", 2),
    "long-memory": (f"{RUN} --model long-winded --limit 12 --memory", 32),
    "medcorr:fewshot": (f"{NOTES} fewshot --model corrector", None),
    "medcorr:react": (f"{NOTES} react --model searcher", None),
    "medcorr:reflex": (f"{NOTES} reflex --model reflective-searcher", None),
    "medcorr:half-fewshot": (f"{NOTES} fewshot --model corrector", 1),
    "medcorr:half-react": (f"{NOTES} react --model searcher", 6),
    "medcorr:half-reflex": (f"{NOTES} reflex --model reflective-searcher", 12),
    "medcorr:several-actions": (f"{NOTES} react --model hasty-searcher", 2),
    "medcorr:untagged": (f"{NOTES} react --model searcher --steps 6", 5),
}


def make_cases():
    greenwhite(*SYNTH)
    greenwhite("build", "--mimic", "outputs/synthetic")
    greenwhite("export", "--evidence", "admission", "--output", FIRST_DAY)
    build_small_corpus()


def make_runs():
    Path("configs").mkdir()
    Path("configs/agent_configs.yaml").write_text("providers: {openai: {max_attempts: 1}}")
    runs = {name: make_run(name, *how) for name, how in RUNS.items()}
    # A kill leaves a reply without its step, or half a line, and nothing that comes after.
    kill(runs["killed"], lambda lines: lines[:-2])
    kill(runs["torn"], lambda lines: [*lines[:-3], lines[-3][:60]])
    with ScriptedServer(answer) as server:
        greenwhite("episode", "--model", "brief", "--base-url", server.url)
    shutil.rmtree("configs")
    greenwhite("init")
    return runs


def make_run(name, command, replies):
    tag = name.removeprefix("medcorr:")
    command = [*command.split(), *([] if "untagged" in tag else ["--tag", tag])]
    with ScriptedServer(down_after(replies) if replies else answer) as server:
        flags = ("--base-url", server.url, "--concurrency", 1, "--json")
        summary = greenwhite(*command, *flags, code=1 if replies else 0).json
    tag = summary["config"]["tag"]
    folder = f"outputs/{'medcorr/runs' if command[0] == 'medcorr' else 'experiments'}/{tag}"
    asked = surface.requests_digest(server.requests)
    run = {"command": command, "tag": tag, "folder": folder, "requests": asked}
    return run | {"stored": surface.outcomes(summary)}


def kill(run, cut):
    folder = Path(run["folder"])
    _, under_way, not_begun = (folder / f"logs/hadm_{x['hadm_id']}.jsonl" for x in run["stored"])
    under_way.write_bytes(b"".join(cut(under_way.read_bytes().splitlines(keepends=True))))
    for path in (not_begun, *folder.parent.glob(f"{folder.name}_*.json")):
        path.unlink()


def make_play(finished, left_open):
    with viewing.serving() as ask:
        for hadm_id, last in ((finished, ANSWER), (left_open, reply("get_blood_cultures"))):
            ask("/api/play/open", {"player": viewing.PLAYER, "hadm_id": hadm_id})
            viewing.move(ask, hadm_id, 1, HISTORY)
            viewing.move(ask, hadm_id, 2, last)


@contextmanager
def undone_afterwards():
    shutil.copytree("outputs", "kept")
    yield
    shutil.rmtree("outputs")
    Path("kept").rename("outputs")


def observe(runs, first, left_open):
    """What the release itself makes of the folder, for later versions to match."""
    with undone_afterwards(), viewing.serving() as ask:
        answers = viewing.walk(ask, first, left_open)
    with undone_afterwards():
        printed = {
            command: sorted(surface.keys(greenwhite(*command.split(), "--json").json))
            for command in ("audit", "export", "corpus search creatinine")
        }
    with undone_afterwards():
        for run in runs.values():
            with ScriptedServer(answer) as server:
                summary = greenwhite(*run["command"], "--base-url", server.url, "--json").json
            run["calls_left"] = len(server.requests)
            run["resumed"] = surface.outcomes(summary)
            run["keys"] = sorted(surface.keys(summary))
            run["prompts_hash"] = summary["config"].get("prompts_hash")
    names = surface.exported_names()
    return {
        "runs": runs,
        "synth": SYNTH,
        "first": first,
        "left_open": left_open,
        "episodes": {
            path: [one.content_hash() for one in package.load_episodes(path)]
            for path in (FULL, FIRST_DAY)
        },
        "printed": printed,
        "routes": {route: sorted(surface.keys(body)) for route, body in answers.items()},
        "commands": sorted(surface.commands()),
        "names": names,
        "python": sorted(set(surface.python_names(names))),
    }


def pack(archive):
    """Without dbt's artefacts and the data quality site, which every build writes afresh."""
    sources = Path("outputs/dbt/sources.json")
    left_out = {"dbt", "data_docs"}
    files = [p for p in Path().rglob("*") if p.is_file() and left_out.isdisjoint(p.parts)]
    local = {sys.prefix, str(Path(package.__file__).parents[2]), f"{Path.home()}/"}
    for path in (*files, sources):
        content = path.read_bytes()
        assert not [place for place in local if os.fsencode(place) in content], path
    nobody = {"uid": 0, "gid": 0, "uname": "", "gname": ""}
    with tarfile.open(archive, "w:xz") as tar:
        for path in sorted([*files, sources]):
            tar.add(path, filter=lambda entry: entry.replace(**nobody, deep=False))


def main(name):
    archive = Path(__file__).resolve().with_name(f"{name}.tar.xz")
    STUDY.mkdir()
    try:
        with chdir(STUDY):
            make_cases()
            runs = make_runs()
            ids = [one.hadm_id for one in package.load_episodes(FULL)]
            make_play(ids[0], ids[-1])
            Path("record.json").write_text(json.dumps(observe(runs, ids[0], ids[-1]), indent=1))
            pack(archive)
    finally:
        shutil.rmtree(STUDY)


if __name__ == "__main__":
    main(*sys.argv[1:])
