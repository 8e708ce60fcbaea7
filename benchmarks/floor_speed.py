"""The search for a run's floors, against scoring one list on each of its episodes."""

import random
import time

from greenwhite.episode import Label
from greenwhite.scoring.episode_score import load_scorer
from greenwhite.scoring.floors import Truth, find_floors
from greenwhite.terminology import load_terminology

EPISODES, LABELS, CODES = 12_000, 13, 6_000


def main() -> None:
    terminology, scorer, dice = load_terminology(), load_scorer(), random.Random(0)
    diseases = sorted(code for code in terminology.codes() if code < "R" and len(code) > 3)
    named = [(code, terminology.title(code)) for code in dice.sample(diseases, CODES)]
    weights = [1 / rank for rank in range(1, CODES + 1)]
    stays = [list(dict.fromkeys(dice.choices(named, weights, k=LABELS))) for _ in range(EPISODES)]

    start = time.perf_counter()
    find_floors([Truth(stay, stay[0][0]) for stay in stays], scorer.matcher)
    searching = time.perf_counter() - start

    start = time.perf_counter()
    for stay in stays:
        labels = [
            Label(icd_code=code, title=title, seq_num=n, is_scored=True, is_principal=n == 1)
            for n, (code, title) in enumerate(stay, 1)
        ]
        scorer.score([title or code for code, title in dice.choices(named, weights, k=5)], labels)
    scoring = time.perf_counter() - start
    print(f"Floors {searching:.1f} s, scoring {scoring:.1f} s: {searching / scoring:.2f} times")


if __name__ == "__main__":
    main()
