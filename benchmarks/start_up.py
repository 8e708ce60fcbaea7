"""The waits for `match` and for a run's first request, against importing three libraries.

python benchmarks/start_up.py WORKSPACE

The workspace must be built. Each round takes the three in turn, and the medians are compared.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from build_speed import until_first_request

import greenwhite
from greenwhite.terminology.names.cache import CACHE_VARIABLE

ROUNDS = 9


def seconds(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    workspace = parser.parse_args().workspace
    match = ("-m", "greenwhite", "match", "heart attack", "I21.9", "--workspace", workspace)
    waits = {
        "Bare import": lambda: seconds("-c", "import duckdb, openai, typer"),
        "match": lambda: seconds(*match),
        "A run's first request": lambda: until_first_request(workspace),
    }
    # As pip has done for the libraries.
    compileall.compile_dir(Path(greenwhite.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as cache:
        os.environ[CACHE_VARIABLE] = cache
        print(f"match, with nothing cached: {seconds(*match):.2f} s")
        rounds = [[wait() for wait in waits.values()] for _ in range(ROUNDS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    for name, time_taken in zip(waits, medians, strict=True):
        print(f"{name}: {time_taken:.2f} s, {time_taken / medians[0]:.2f} times the bare import")


if __name__ == "__main__":
    main()
