"""Runs dbt as a subprocess: in process it would keep DuckDB's lock on the warehouse."""

import atexit
import gc
import hashlib
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import PROJECT_DIR, RULES_VARIABLE, own_rules
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import full_disk_in, make_folder
from greenwhite.warehouse.build_settings import PLAN_VARIABLE, resolve_settings
from greenwhite.warehouse.failures import explain, failed_nodes, unscanned_tables
from greenwhite.warehouse.sources import COPIES_FOLDER, COPIES_VARIABLE, copy_after_failed_scan

_FAILURES_SHOWN = 3
_SECONDS_BETWEEN_LOOKS = 0.1


def run_dbt(
    arguments: Sequence[str],
    artefacts: Path,
    environment: dict[str, str],
    progress: Progress = silent,
    database: Path | None = None,
) -> None:
    """Run one dbt command, writing only under `artefacts`. A failure raises with its cause."""
    artefacts = artefacts.resolve()
    make_folder(artefacts)
    start_in = None
    if {"#", "?"} & set(folder := environment.get("GREENWHITE_WORKSPACE", "")):
        # dbt reads the database's path as a URL, which would end there.
        start_in, environment = folder, {**environment, "GREENWHITE_WORKSPACE": "."}
    command = [sys.executable, "-P", "-m", __name__, str(os.getpid()), *arguments]
    command += ["--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR)]
    command += ["--target-path", str(artefacts / "target"), "--log-path", str(artefacts / "logs")]
    command += ["--log-format", "json", "--log-level-file", "info", "--no-use-colors"]
    command += ["--log-format-file", "text"]
    # A user's DBT_* variables are meant for their own projects.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    inherited[RULES_VARIABLE] = str(own_rules())
    inherited[COPIES_VARIABLE] = str(artefacts / COPIES_FOLDER)
    copied: set[str] = set()
    while watcher := _failure_of(command, start_in, {**inherited, **environment}, progress):
        if watcher.full_disk:
            raise watcher.full_disk
        failed, nodes = failed_nodes(artefacts, watcher.invocation)
        if tables := unscanned_tables(failed, nodes) - copied:
            progress(f"reading {', '.join(sorted(tables))} row by row", 0, 1)
            copy_after_failed_scan(tables, environment, artefacts / COPIES_FOLDER)
            copied |= tables
            continue
        causes = [explain(result, nodes, database) for result in failed[:_FAILURES_SHOWN]]
        causes = causes or watcher.errors[-_FAILURES_SHOWN:]
        log = artefacts / "logs" / "dbt.log"
        raise GreenwhiteError("\n".join([*causes, f"dbt failed; its log is {log}."]))


def _failure_of(
    command: list[str], start_in: str | None, environment: dict[str, str], progress: Progress
) -> "_Watcher | None":
    watcher = _Watcher(progress)
    with subprocess.Popen(
        command,
        cwd=start_in,
        env={**environment, "DO_NOT_TRACK": "1", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                watcher.read(line)
        except BaseException:
            process.kill()
            raise
    return watcher if process.returncode else None


class _Watcher:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.invocation = ""
        self.errors: list[str] = []
        self.full_disk: OSError | None = None

    def read(self, line: str) -> None:
        self.full_disk = self.full_disk or full_disk_in(line)
        try:
            event = json.loads(line)
            info, data = event["info"], event["data"]
        except (ValueError, KeyError, TypeError):
            self.errors.append(line.rstrip())
            return
        self.invocation = info["invocation_id"]
        if info["level"] == "error":
            self.errors.append(info["msg"])
        node = data.get("node_info", {})
        started = info["name"] == "LogStartLine" and node.get("resource_type") != "operation"
        if started:
            doing = "tests" if node.get("resource_type") == "test" else node.get("node_name", "")
            self._progress(doing, data["index"] - 1, data["total"])


def project_files() -> list[Path]:
    project = PROJECT_DIR / "warehouse"
    return [*project.rglob("*.sql"), *project.rglob("*.yml"), PROJECT_DIR / "dbt_project.yml"]


def digest(paths: Iterable[Path]) -> str:
    digests = sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in paths)
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def write_lineage(workspace: Workspace) -> Path:
    """Describes the project, not the data, so it needs no build and never locks the warehouse."""
    scratch = workspace.dbt / "docs"
    environment = {
        # The work-up has every model of the replay task, and its own.
        **resolve_settings(workspace, task="workup").environment(),
        "GREENWHITE_CASES": "any file, since none is read",
        PLAN_VARIABLE: '{"cohort": {}}',
        "GREENWHITE_WORKSPACE": str(scratch.resolve()),
    }
    everything = ["--vars", "document_medcorr: true"]
    run_dbt(["parse", *everything], scratch, environment)
    arguments = ["docs", "generate", "--static", "--no-compile", "--empty-catalog", *everything]
    run_dbt(arguments, scratch, environment)
    return (scratch / "target" / "static_index.html").replace(workspace.root / "lineage.html")


def _end_with(parent: int) -> None:
    """After kill -9, an orphan would go on writing where the next build has its draft."""
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)


if __name__ == "__main__":
    # The subprocess: its first argument is the build's process id, and the rest are dbt's.
    threading.Thread(target=_end_with, args=(int(sys.argv.pop(1)),), daemon=True).start()
    # dbt starts and parses faster without the usual, frequent collections.
    gc.set_threshold(200_000)
    # The last thing at exit. To free dbt's objects one by one would take a second.
    status = [1]
    atexit.register(lambda: os._exit(status[0]))

    from dbt.cli.main import cli

    from greenwhite.warehouse.dbt_shortcuts import take_shortcuts

    take_shortcuts()
    try:
        cli()
    except SystemExit as end:
        status[0] = int(bool(end.code))
        sys.stdout.flush()
