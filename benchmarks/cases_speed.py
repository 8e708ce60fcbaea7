"""A build of many own cases, against one of four.

    GREENWHITE_TEST_DATA=DIR python benchmarks/cases_speed.py [--cases 15000]

The texts are CodiEsp's reports, repeated. Each diagnosis is in words, and most occur once.
"""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path

from build_speed import measure

from greenwhite.terminology import load_terminology

ADJECTIVES = ["", "", "Primary ", "Atypical ", "Recurrent ", "Isolated "]


def write_cases(path, count):
    source = Path(os.environ["GREENWHITE_TEST_DATA"], "codiesp", "train_en.jsonl")
    texts = [json.loads(line)["text"] for line in source.read_text().splitlines()]
    terminology, chance = load_terminology(), random.Random(0)
    titles = [terminology.title(code) for code in terminology.codes() if code < "R"]
    with path.open("w") as stream:
        for number in range(count):
            words = chance.choice(ADJECTIVES) + chance.choice(titles).split(",")[0].lower()
            text = f"{texts[number % len(texts)]} This was thought to be {words}."
            stream.write(json.dumps({"case_prompt": text, "final_diagnosis": words}) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=15_000)
    seconds = []
    with tempfile.TemporaryDirectory() as scratch:
        for count in (4, parser.parse_args().cases):
            cases = Path(scratch, f"{count}.jsonl")
            write_cases(cases, count)
            taken, memory = measure(Path(scratch, str(count)), "build", "--cases", cases)
            seconds.append(taken)
            print(f"{count:,} cases: {taken:.0f} s, in {memory:.1f} GiB")
    print(f"The ratio is {seconds[1] / seconds[0]:.1f}")


if __name__ == "__main__":
    main()
