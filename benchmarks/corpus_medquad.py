"""Finds MedQuAD's answers from their questions: python benchmarks/corpus_medquad.py FILE DIR

FILE holds id, title (the question) and text (the answer). The corpus in DIR is built without
titles, or reused. Many questions have several answers: a chunk of any of them counts as a hit.
"""

import argparse
import os
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from greenwhite.cli.terminal import progress
from greenwhite.corpus import SearchSettings, build_corpus, open_corpus
from greenwhite.corpus.reading import Source
from greenwhite.errors import GreenwhiteError
from greenwhite.scoring.statistics import wilson

SEARCHES = (
    "fulltext+none",
    "semantic+none",
    "hybrid+none",
    "hybrid+cosine",
    "fulltext+cross-encoder",
    "semantic+cross-encoder",
    "hybrid+cross-encoder",
)


def answers_by_question(path: Path) -> dict[str, set[str]]:
    answers = defaultdict(set)
    for _, record in Source.parse(path).records(print):
        answers[" ".join(record["title"].lower().split())].add(record["id"])
    return answers


def measure(folder: Path, settings: SearchSettings, cases: list[tuple[str, set[str]]]) -> str:
    corpus = open_corpus(folder, settings)
    corpus.search("a first search, which reads the index")
    ranks, times = [], []
    for question, answers in cases:
        started = time.perf_counter()
        hits = corpus.search(question)
        times.append(1000 * (time.perf_counter() - started))
        ranks.append(next((n for n, hit in enumerate(hits, 1) if hit.doc_id in answers), np.inf))
    first, five, twenty = (float(np.mean(np.array(ranks) <= k)) for k in (1, 5, 20))
    low, high = wilson(twenty, len(cases))
    median, slow = np.percentile(times, [50, 95])
    return (
        f"{first:.3f}  {five:.3f}  {twenty:.3f} ({low:.2f} to {high:.2f})  "
        f"{median:6.0f} {slow:6.0f}  {os.getloadavg()[0]:4.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("medquad", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--embedder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--reranker", default="cross-encoder/ms-marco-MiniLM-L6-v2")
    parser.add_argument("--questions", type=int, default=500, help="a larger sample extends it")
    parser.add_argument("--searches", nargs="+", choices=SEARCHES, default=SEARCHES)
    args = parser.parse_args()
    with progress("Building the corpus") as report:
        built = build_corpus(
            args.folder, [args.medquad], embedder=args.embedder, titles=False, progress=report
        )
    cases = sorted(answers_by_question(args.medquad).items())
    random.Random(0).shuffle(cases)
    sample = cases[: args.questions]
    print(f"{built.chunks:,} chunks; {len(sample):,} of {len(cases):,} distinct questions")
    print(f"{'':<24}R@1    R@5    R@20  (95% interval)      ms    p95  load")
    for search in args.searches:
        mode, rerank = search.split("+")
        settings = SearchSettings(mode=mode, rerank=rerank, reranker=args.reranker)
        print(f"{search:<24}{measure(args.folder, settings, sample)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except GreenwhiteError as error:
        sys.exit(str(error))
