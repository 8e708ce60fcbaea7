"""The sdist and the wheel, and every command of the wheel installed away from the checkout."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from typer.main import get_command

from file_server import file_server
from greenwhite.cli import app
from greenwhite.files.bundle import PROJECT_DIR
from invented import by_turn, reply, submit
from scripted_server import ScriptedServer, in_order

pytestmark = pytest.mark.slow

BUNDLED = ("configs/", "warehouse/", "dbt_project.yml", "profiles.yml")
# What a used checkout holds beside its tracked files. None of it may be published.
PRIVATE = (
    ".env",
    ".user.yml",
    ".venv/pyvenv.cfg",
    "configs/.env",
    "data/mimic-iv/hosp/patients.csv",
    "episodes.jsonl",
    "logs/dbt.log",
    "mimiciv/3.1/hosp/patients.csv",
    "outputs/episodes.jsonl",
    "runner/greenwhite/__pycache__/config.pyc",
    "target/manifest.json",
    "warehouse/mimic.duckdb",
)


def call(*command, code=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stderr if code else done.stdout


def files_under(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}


def commands_of(group):
    for name, command in group.commands.items():
        below = commands_of(command) if hasattr(command, "commands") else [()]
        yield from ((name, *rest) for rest in below)


@pytest.fixture(scope="module")
def sources():
    listing = call("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT_DIR)
    return {name for name in listing.split("\0") if (PROJECT_DIR / name).is_file()}


@pytest.fixture(scope="module")
def dist(tmp_path_factory, sources):
    """The sdist of a used checkout, and the wheel built from that sdist."""
    checkout, dist = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("dist")
    for name in (*sources, *PRIVATE):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_bytes((PROJECT_DIR / name).read_bytes() if name in sources else b"")
    call(sys.executable, "-m", "build", "--outdir", dist, checkout)
    shutil.rmtree(checkout)
    return dist


def test_the_sdist_holds_the_sources_and_nothing_private(dist, sources):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    assert held == sources | {"PKG-INFO"}


def test_the_wheel_holds_the_package_its_data_and_the_licence(dist, sources):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        held = set(wheel.namelist())
    package = {name.removeprefix("runner/") for name in sources if name.startswith("runner/")}
    data = {f"greenwhite/bundled/{name}" for name in sources if name.startswith(BUNDLED)}
    assert {name for name in held if ".dist-info/" not in name} == package | data
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in held)


class Installed:
    """Calls the installed command in `folder`, and remembers what was called."""

    def __init__(self, environment, folder):
        self.folder, self.called = folder, []
        self._program = environment / "bin" / "greenwhite"
        clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self._options = {"cwd": folder, "env": clean | {"PATH": os.defpath}}

    def __call__(self, *arguments, code=0):
        self.called.append(arguments)
        return call(self._program, *arguments, code=code, **self._options)

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def start(self, *arguments):
        self.called.append(arguments)
        command = [self._program, *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._options)


def test_every_command_works_anywhere_and_writes_nothing_into_the_package(dist, tmp_path):
    environment, folder = tmp_path / "mon python é", tmp_path / "données d'été"
    folder.mkdir()
    [wheel] = dist.glob("*.whl")
    call(sys.executable, "-m", "venv", environment)
    constraints = shutil.copy(PROJECT_DIR / "constraints.txt", tmp_path)
    install = ("-m", "pip", "install", "--constraint", constraints, f"{wheel}[embedded]")
    call(environment / "bin" / "python", "-I", *install)
    installed = files_under(environment)

    greenwhite = Installed(environment, folder)
    try_the_demo(greenwhite)
    assert [path.name for path in folder.iterdir()] == ["outputs"]
    build_with_own_settings(greenwhite)
    build_the_example_cases(greenwhite)
    fetch_from_a_wrong_mirror(greenwhite)
    run_and_report(greenwhite)
    bring_an_agent(greenwhite)
    correct_errors(greenwhite)
    browse(greenwhite)

    for command in commands_of(get_command(app)):
        assert any(called[: len(command)] == command for called in greenwhite.called), command
    assert files_under(environment) == installed


def try_the_demo(greenwhite):
    shown = greenwhite("demo", "--limit", "1")
    assert "1 submitted" in shown
    assert "not clinical skill" in shown
    outputs = greenwhite.folder / "outputs"
    assert all((outputs / page).exists() for page in ("replay.html", "report.html"))
    assert "gpt-4o_blind" in greenwhite("sweep", "configs/experiments.yaml", "--dry-run", "--json")


def build_with_own_settings(greenwhite):
    assert "rules/clinical_names.csv" in greenwhite.json("init")["written"]
    (greenwhite.folder / "configs" / "tools.yaml").write_text("costs: {ask_history: 7}")
    greenwhite("synth", "--admissions", "40", "--to", "invented")
    greenwhite("build", "--mimic", "invented", "--rebuild")
    assert greenwhite.json("audit")
    assert "lineage.html" in greenwhite("docs")
    greenwhite("export", "--limit", "3", "--output", "three.jsonl")
    assert len((greenwhite.folder / "three.jsonl").read_bytes().splitlines()) == 3


def build_the_example_cases(greenwhite):
    greenwhite("build", "--cases", "example_cases.csv", "--workspace", "own")
    assert greenwhite.json("export", "--workspace", "own")["episodes"] == 4


def fetch_from_a_wrong_mirror(greenwhite):
    """The real files are not in the repository, but the wheel's checksums can refuse others."""
    with file_server() as mirror:
        mirror.files["/mimic-iv-demo/LICENSE.txt"] = b"another file"
        assert "checksum" in greenwhite("fetch", "open-demo", "--from", mirror.url, code=1)


def run_and_report(greenwhite):
    with ScriptedServer(by_turn(reply("ask_history"), submit("pneumonia"))) as server:
        model = ("--provider", "vllm", "--model", "scripted", "--base-url", server.url)
        assert "pneumonia" in greenwhite("episode", "--episodes", "three.jsonl", *model)
        summary = greenwhite.json("run", "--tag", "a", "--limit", "3", *model)
        assert [(e["status"], e["cost"]) for e in summary["episodes"]] == [("submitted", 7)] * 3
        sweep = {
            "models": {"m": {"provider": "vllm", "model": "other", "base_url": server.url}},
            "conditions": {"short": {"limit": 3, "max_turns": 2}},
            "matrix": [{"models": ["m"], "conditions": ["short"]}],
        }
        (greenwhite.folder / "sweep.yaml").write_text(json.dumps(sweep))
        assert "m_short" in greenwhite("sweep", "sweep.yaml")
    assert greenwhite.json("score", "a")["episodes"][0]["diagnoses"] == ["pneumonia"]
    assert greenwhite("match", "AKI", "N179").startswith("exact: ")
    assert "scripted" in greenwhite("analyze", "--tag", "a")
    assert greenwhite.json("results", "--tag", "a", "--output", "results.parquet")["rows"] == 3
    assert "m_short" in greenwhite("compare", "--tag", "a", "--tag", "m_short")
    assert greenwhite.json("lock", "--tag", "a", "--output", "a.lock.json")["has_sources"]
    assert greenwhite.json("verify", "a.lock.json")["alike"] == 3
    assert greenwhite.json("replay", "--tag", "a")["episodes"] == 3
    assert (
        greenwhite.json("trajectories", "--tag", "a", "--output", "a.jsonl")["conversations"] == 3
    )


def bring_an_agent(greenwhite):
    answer = {"tool": "submit_diagnosis", "arguments": {"diagnoses": ["sepsis"]}}
    (greenwhite.folder / "mine.py").write_text(f"def diagnose(case): case.step({answer})")
    own = ("--agent", "mine:diagnose", "--prompt", "prompts/replay.txt", "--limit", "3")
    assert greenwhite.json("run", *own)["metrics"]["statuses"] == {"submitted": 3}
    assert "greenwhite[mcp]" in greenwhite("mcp", "--tag", "m", code=1)
    assert "greenwhite[a2a]" in greenwhite("a2a", code=1)


def correct_errors(greenwhite):
    greenwhite("corpus", "build", "--sample")
    assert "doxycycline" in greenwhite("corpus", "search", "Lyme disease").lower()
    answer = {"reasoning": "Sound.", "is_error": False, "sentence_id": -1}
    with ScriptedServer(in_order(json.dumps(answer | {"corrected_sentence": None}))) as server:
        model = ("--provider", "vllm", "--model", "scripted", "--base-url", server.url)
        assert "Explanations" in greenwhite("medcorr", "reason", *model)
        greenwhite("medcorr", "run", "--method", "fewshot", "--output", "answers.txt", *model)
    notes = PROJECT_DIR / "runner" / "greenwhite" / "medcorr" / "sample" / "notes.csv"
    shutil.copy(notes, greenwhite.folder)
    files = ("--submission", "answers.txt", "--reference", "notes.csv")
    assert greenwhite.json("medcorr", "score", *files)["flag_accuracy"] == 0.5


def browse(greenwhite):
    with greenwhite.start("serve", "--port", "0") as viewer:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\d+/", viewer.stdout.readline())

            def fetch(path):
                with build_opener(ProxyHandler({})).open(address + path, timeout=60) as response:
                    return response.read().decode()

            scripts = re.findall(r'src="static/([\w.]+)"', fetch(""))
            for script in scripts:
                imported = re.findall(r'from "\./([\w.]+)"', fetch(f"static/{script}"))
                scripts += set(imported) - set(scripts)
            assert {"served.js", "stage.js", "play.js"} <= set(scripts)
            assert {"a", "m_short"} <= {run["tag"] for run in json.loads(fetch("api/runs"))}
            assert json.loads(fetch("api/about"))
        finally:
            viewer.send_signal(signal.SIGINT)
    assert viewer.returncode == 0
