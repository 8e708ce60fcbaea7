"""Measures the matcher on labelled pairs: python benchmarks/matcher_accuracy.py PAIRS.csv ...

Each file has the columns answer, icd_code and expected (exact, category or none).
"""

import argparse
import sys
from pathlib import Path
from typing import get_args

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import read_table
from greenwhite.scoring.matcher import Level, load_matcher
from greenwhite.scoring.statistics import wilson


def share(name: str, outcomes: list[bool]) -> str:
    if not outcomes:
        return f"  {name:<23} no such pairs"
    hits, total = sum(outcomes), len(outcomes)
    low, high = wilson(hits / total, total)
    return f"  {name:<23} {hits / total:6.1%}  ({low:.1%} to {high:.1%})  {hits} of {total}"


def measure(path: Path, show_errors: bool) -> None:
    matcher = load_matcher()
    pairs = []
    print(path)
    for line, row in read_table(path, ["answer", "icd_code", "expected"]):
        expected = row["expected"]
        if expected not in get_args(Level):
            raise GreenwhiteError(f"{path}, line {line}: {expected!r} is not a level.")
        verdict = matcher.grade(row["answer"], row["icd_code"])
        pairs.append((expected, verdict.level))
        if show_errors and verdict.level != expected:
            print(f"  line {line}, {expected} graded {verdict.level}: {row['answer']!r}.", end=" ")
            print(verdict.reason)
    print(share("right answers credited", [got != "none" for want, got in pairs if want != "none"]))
    print(share("wrong answers credited", [got != "none" for want, got in pairs if want == "none"]))
    print(share("levels agreed", [want == got for want, got in pairs]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true", help="print each disagreement")
    arguments = parser.parse_args()
    try:
        for path in arguments.pairs:
            measure(path, arguments.errors)
    except GreenwhiteError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
