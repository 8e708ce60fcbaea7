"""Building the open MIMIC-IV demo, cold and after one name is edited, against importing dbt.

python benchmarks/small_build.py DEMO_FOLDER

The notes are synthetic. Each round takes the three in turn, and the medians are compared.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 3


def seconds(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    return time.perf_counter() - started


def one_round(demo, notes, workspace):
    names = workspace.with_suffix(".csv")
    build = ("-m", "greenwhite", "build", "--mimic", demo, "--notes", notes, "--names", names)
    times = [seconds("-c", "import dbt.cli.main")]
    for name in ("weak pump", "tired pump"):
        names.write_text(f"icd_code,names\nI50.2,{name} {workspace.name}\n")
        times.append(seconds(*build, "--workspace", workspace))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demo", type=Path)
    demo = parser.parse_args().demo
    with tempfile.TemporaryDirectory() as scratch:
        notes = Path(scratch, "notes")
        seconds("-m", "greenwhite", "synth", "--notes-for", demo, "--to", notes)
        rounds = [one_round(demo, notes, Path(scratch, f"round{n}")) for n in range(ROUNDS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    for name, taken in zip(
        ("Importing dbt", "Cold", "After a name is edited"), medians, strict=True
    ):
        print(f"{name}: {taken:.1f} s, {taken / medians[0]:.1f} times the import")


if __name__ == "__main__":
    main()
