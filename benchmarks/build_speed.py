"""A cold build against DuckDB merely scanning the same gzipped files, and what follows a build.

    python benchmarks/build_speed.py [--size tenth|full] [--task workup] [--cohort N] [--data DIR]

Memory is the sum over a command's processes, read from /proc, so this needs Linux.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import duckdb
from build_data import FULL_ADMISSIONS, write_files

from greenwhite.sources.tables import table_specs

PARTS = {"hundredth": 100, "tenth": 10, "full": 1}
GIB = 2**30


def scan(data, task):
    started = time.perf_counter()
    for path in data.glob("*/*.csv.gz"):
        query = "select max(strlen(columns(*))) from read_csv(?, all_varchar = true)"
        if table_specs()[path.name.removesuffix(".csv.gz")].task in (None, task):
            duckdb.execute(query, [str(path)]).fetchall()
    return time.perf_counter() - started


def resident_bytes(pid):
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, children))
    return 0


def start(workspace, *arguments):
    command = [sys.executable, "-m", "greenwhite", *arguments, "--workspace", workspace]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def measure(workspace, *arguments):
    """Seconds, and peak memory in GiB."""
    started, peak = time.perf_counter(), 0
    process = start(workspace, *arguments)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process.pid))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    if process.returncode:
        sys.exit(f"greenwhite {arguments[0]} failed.")
    return time.perf_counter() - started, peak / GIB


def until_first_request(workspace):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/v1"
        started = time.perf_counter()
        process = start(workspace, "run", "--provider", "vllm", "--model", "m", "--base-url", url)
        try:
            with server.accept()[0] as connection:
                connection.recv(1)
                return time.perf_counter() - started
        finally:
            process.kill()
            process.wait()


def show_slowest_steps(workspace):
    results = json.loads((workspace / "dbt" / "target" / "run_results.json").read_text())["results"]
    seconds = {r["unique_id"].split(".")[2]: r["execution_time"] for r in results}
    for name in sorted(seconds, key=seconds.get, reverse=True)[:12]:
        print(f"  {name}: {seconds[name]:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=PARTS, default="tenth")
    parser.add_argument("--task", choices=["replay", "workup"], default="replay")
    parser.add_argument("--no-notes", action="store_true", help="A work-up of the tables alone.")
    parser.add_argument("--memory", action="store_true", help="Time no scan, and stop once built.")
    parser.add_argument("--masking", choices=["labels", "blind"], default="labels")
    parser.add_argument("--cohort", type=int, metavar="N", help="Build only N random cases.")
    parser.add_argument("--data", type=Path, help="Keep the synthetic files here, or reuse them.")
    parser.add_argument("--workspace", type=Path, help="A new folder, to keep the warehouse in.")
    options = parser.parse_args()
    if options.no_notes and options.task != "workup":
        parser.error("--no-notes needs --task workup")
    with tempfile.TemporaryDirectory() as scratch:
        data = options.data or Path(scratch, "data")
        workspace = options.workspace or Path(scratch, "outputs")
        workspace.mkdir()
        if not data.exists():
            admissions, is_workup = FULL_ADMISSIONS // PARTS[options.size], options.task == "workup"
            print(f"Writing {admissions:,} admissions to {data}", flush=True)
            write_files(data, admissions, dense_labs=is_workup, notes=not options.no_notes)
        build = ("build", "--mimic", data, "--task", options.task, "--masking", options.masking)
        if options.cohort:
            cohort = Path(scratch, "sample.yaml")
            cohort.write_text(f"sample: {{size: {options.cohort}}}")
            build += ("--cohort", cohort)

        before = None if options.memory else scan(data, options.task)
        cold, memory = measure(workspace, *build)
        print(f"Cold build: {cold:.1f} s, in {memory:.1f} GiB")
        show_slowest_steps(workspace)
        print(f"Warehouse: {(workspace / 'mimic_subset.duckdb').stat().st_size / GIB:.1f} GiB")
        if before is None:
            return
        after = scan(data, options.task)
        print(f"Scan: {before:.1f} s before the build, {after:.1f} s after it")
        print(f"The build took {cold / ((before + after) / 2):.1f} times the scan")
        print(f"Build with nothing changed: {measure(workspace, *build)[0]:.1f} s")
        waits = sorted(until_first_request(workspace) for _ in range(5))
        print(f"From `run` to its first request: {', '.join(f'{s:.1f}' for s in waits)} s")
        export = ("export", "--limit", "1000000", "--output", Path(scratch, "all.jsonl"))
        print("Exporting the cohort: {:.1f} s, in {:.1f} GiB".format(*measure(workspace, *export)))


if __name__ == "__main__":
    main()
