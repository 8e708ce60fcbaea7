"""What an agent that reads nothing can score: for each metric, the best fixed list of answers.

The search is greedy. Each label proposes the names that may earn it, broad ones included. Grading
is slow, so a name is taken to earn the labels that proposed it until it leads, and is graded then.
A run that always gives the chosen list scores exactly the floor.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from greenwhite.protocol import MAX_DIAGNOSES
from greenwhite.scoring.episode_score import CREDIT, LEAST_CREDIT, METRICS, Scores, count_pairs
from greenwhite.scoring.matcher import Matcher
from greenwhite.terminology import dotted, normalise_code

# A code and the data set's title of it. The code is empty where there are only words.
Named = tuple[str, str | None]
Values = NDArray[np.float64]
# A number for each episode, with a bit for each of its labels.
Bits = NDArray[np.uint64]

_BITS = 64
_SUBCATEGORY = 4
_CANDIDATES = 400
# While searching, an answer is graded against these and against the labels that proposed it.
_COMMON_LABELS = 300


class Truth(NamedTuple):
    """An episode's scored labels, the key of its principal one, and its given labels."""

    labels: Sequence[Named]
    principal: str | None
    given: Sequence[Named] = ()


@dataclass(frozen=True)
class Floors:
    answers: dict[str, list[str]]
    scores: list[Scores]


def find_floors(
    episodes: Sequence[Truth], matcher: Matcher, known_lists: Iterable[Sequence[str]] = ()
) -> Floors:
    """`known_lists` are tried too, and are the floor wherever they beat what the search finds."""
    if not episodes:
        return Floors({}, [])
    board, known = _Board(episodes, matcher), [list(answers) for answers in known_lists]
    answers, columns = {}, {}
    if any(episode.given for episode in episodes):
        board.given = _Board([Truth(episode.given, None) for episode in episodes], matcher)
    for suffix, least in LEAST_CREDIT.items():
        promising = _Search(board, matcher, least).promising_lists()
        if board.given:  # where a first answer is passed over, the second one counts
            names = promising["principal_top3"][0] + promising["top3"][0] + promising["recall"][0]
            for measure in ("top1", "principal_top1"):
                three = promising[measure.replace("1", "3")][0]
                promising[measure] += (_grown(board, [n], names, measure, least) for n in three)
        for measure, lists in promising.items():
            scored = [(board.score(one, measure, least), one) for one in [*lists, *known]]
            name = measure + suffix
            columns[name], answers[name] = max(scored, key=lambda s: round(np.nansum(s[0]), 9))
    table = np.array([columns[name] for name in METRICS]).T.tolist()
    scores = [
        {name: None if np.isnan(value) else value for name, value in zip(METRICS, row, strict=True)}
        for row in table
    ]
    return Floors({name: answers[name] for name in METRICS}, scores)


def _grown(
    board: "_Board", best: list[str], names: list[str], measure: str, least: int
) -> list[str]:
    """Puts in the name that gains most, wherever it gains most, until none gains."""
    while True:
        longer = [[*best[:at], n, *best[at:]] for at in range(len(best) + 1) for n in names]
        found = max([best, *longer], key=lambda one: np.nansum(board.score(one, measure, least)))
        if found is best:
            return best
        best = found


class _Board:
    """Every episode's labels side by side. An answer is graded once against each distinct label."""

    def __init__(self, episodes: Sequence[Truth], matcher: Matcher) -> None:
        counts = Counter(label for episode in episodes for label in episode.labels)
        # Rarest first: an answer that fits two labels takes the one that others are less likely to.
        distinct = sorted(counts, key=lambda label: (counts[label], label[0]))
        numbers = {label: number for number, label in enumerate(distinct)}
        keys = [code or title for code, title in distinct]
        self.sizes = np.array([len(episode.labels) for episode in episodes])
        # The number after the last label's fills short rows, and is never credited.
        self._labels = np.full((len(episodes), max(self.sizes.max(), 1)), len(distinct))
        self.principal = np.zeros(self._labels.shape, dtype=bool)
        for row, episode in enumerate(episodes):
            own = sorted(numbers[label] for label in episode.labels)
            self._labels[row, : len(own)] = own
            self.principal[row, : len(own)] = [keys[n] == episode.principal for n in own]
        self.every = self._labels < len(distinct)
        self.distinct, self._matcher = distinct, matcher
        self.given: _Board | None = None
        self._within_reach = matcher.sieve(distinct)
        self._credits: dict[str, dict[int, int]] = defaultdict(dict)

    def hits(self, answer: str, least: int, among: Set[int] | None = None) -> NDArray[np.bool_]:
        """With `among`, the answer is graded against those labels alone."""
        credits, numbers = self._credits[answer], self._within_reach(answer)
        for number in (numbers if among is None else numbers & among) - credits.keys():
            credits[number] = CREDIT[self._matcher.grade(answer, *self.distinct[number]).level]
        return self.holding([number for number, credit in credits.items() if credit >= least])

    def holding(self, numbers: list[int]) -> NDArray[np.bool_]:
        is_listed = np.zeros(len(self.distinct) + 1, dtype=bool)
        is_listed[numbers] = True
        return is_listed[self._labels]

    def counts(self, among: NDArray[np.bool_]) -> list[int]:
        return list(np.bincount(self._labels[among], minlength=len(self.distinct)).tolist())

    def score(self, answers: Sequence[str], measure: str, least: int) -> Values:
        """Each episode's, as the scorer gives it; NaN where that is None."""
        depth = int(measure[-1]) if "top" in measure else MAX_DIAGNOSES
        answers = answers[: MAX_DIAGNOSES if self.given else depth]
        counted = np.array([self._is_counted(answer) for answer in answers], dtype=bool)
        counted = counted.reshape(-1, len(self.sizes))
        hits = np.array([self.hits(answer, least) for answer in answers], dtype=bool)
        hits = hits.reshape(-1, *self.every.shape) & (counted.cumsum(axis=0) <= depth)[..., None]
        if measure.startswith("principal"):
            found = (hits & self.principal).any(axis=(0, 2))
            return np.where(self.principal.any(axis=1), found, np.nan)
        if "top" in measure:
            return np.asarray(hits.any(axis=(0, 2)), dtype=float)
        pairs = np.array([count_pairs(grid) for grid in hits.swapaxes(0, 1)])
        given = counted.sum(axis=0)
        out_of = {"precision": given, "recall": self.sizes, "f1": (given + self.sizes) / 2}
        return np.asarray(pairs / np.maximum(out_of[measure], 1))

    def _is_counted(self, answer: str) -> NDArray[np.bool_]:
        """False in each episode where it names a given label and no scored one."""
        if not self.given:
            return np.ones(len(self.sizes), dtype=bool)
        earns, is_given = (
            b.hits(answer, CREDIT["category"]).any(axis=1) for b in (self, self.given)
        )
        return np.asarray(earns | ~is_given)


def _bits(flags: NDArray[np.bool_]) -> Bits:
    """The search overlooks any label past the 64th. The score does not."""
    kept = flags[:, :_BITS]
    return np.asarray(kept @ (np.uint64(1) << np.arange(kept.shape[1], dtype=np.uint64)))


def _proposals(board: _Board, matcher: Matcher, is_exact: bool) -> dict[str, list[int]]:
    """The names that most labels, or most principal ones, propose, and the labels that do."""
    proposers: dict[str, list[int]] = defaultdict(list)
    kin: dict[str, list[int]] = defaultdict(list)
    for number, (written, title) in enumerate(board.distinct):
        code = normalise_code(written)
        if title and not code:
            for name in dict.fromkeys(
                [title.lower(), *([] if is_exact else matcher.broader_than(title))]
            ):
                proposers[name].append(number)
            continue
        for name in [] if is_exact else matcher.broad_names.of(code):
            proposers[name].append(number)
        # A title may also earn its neighbours, even exactly: "Other specified sepsis" earns A41.9.
        kin[code[:_SUBCATEGORY]].append(number)
        proposers[f"{title} ({dotted(code)})" if title else dotted(code)] = kin[code[:_SUBCATEGORY]]
    kept: list[str] = []
    for counts in (board.counts(board.every), board.counts(board.principal)):
        ranked = sorted(
            proposers, key=lambda name: (-sum(counts[n] for n in proposers[name]), len(name))
        )
        kept += ranked[:_CANDIDATES]
    # A tie goes to the earlier name, and "AKI" reads better than "vancomycin-induced AKI".
    return {name: proposers[name] for name in sorted(kept, key=len)}


class _Search:
    def __init__(self, board: _Board, matcher: Matcher, least: int) -> None:
        self._board, self._least = board, least
        proposals = _proposals(board, matcher, least == CREDIT["exact"])
        self._names, self._proposers = list(proposals), proposals
        self._common = set(range(len(board.distinct))[-_COMMON_LABELS:])
        self._graded: dict[str, Bits] = {}
        self._table = np.zeros((len(proposals), len(board.sizes)), dtype=np.uint64)
        for row, numbers in enumerate(proposals.values()):
            self._table[row] = _bits(board.holding(numbers))

    def promising_lists(self) -> dict[str, list[list[str]]]:
        board = self._board
        every, principal = _bits(board.every), _bits(board.principal)
        single = self._short_list(every, 1)
        return {
            "top1": [single],
            "top3": [self._short_list(every, 3)],
            "principal_top1": [self._short_list(principal, 1)],
            "principal_top3": [self._short_list(principal, 3)],
            # No list's precision is above that of its best answer.
            "precision": [single],
            "recall": [self._long_list(every, 1 / np.maximum(board.sizes, 1))[0]],
            "f1": [single, *self._f1_lists(every)],
        }

    def _short_list(self, wanted: Bits, length: int) -> list[str]:
        """One hit is all that an episode needs. Each place is chosen again, given the others."""
        answers = [""] * length
        weights = np.ones(len(wanted))
        for place in [*range(length)] * min(length, 2):
            others = [answer for answer in answers[:place] + answers[place + 1 :] if answer]
            unmet = wanted.copy()
            for answer in others:
                unmet[(self._earns(answer) & wanted) != 0] = 0
            answers[place] = self._best(unmet, weights, answers[place])
        return [answer for answer in answers if answer]

    def _long_list(self, unmet: Bits, weights: Values) -> tuple[list[str], list[Values]]:
        """Each answer takes one label. With the list come its pairs after each answer."""
        answers: list[str] = []
        pairs = [np.zeros(len(unmet))]
        while len(answers) < MAX_DIAGNOSES and (answer := self._best(unmet, weights)):
            earned = self._earns(answer) & unmet
            unmet = unmet ^ (earned & -earned)
            answers.append(answer)
            pairs.append(pairs[-1] + (earned != 0))
        return answers, pairs

    def _f1_lists(self, every: Bits) -> Iterable[list[str]]:
        """What a pair is worth depends on the list's length, so the search is made twice."""
        sizes = np.maximum(self._board.sizes, 1)
        length = int(np.median(sizes))
        for _ in range(2):
            answers, pairs = self._long_list(every, 1 / (sizes + length))
            length = int(np.argmax([(found / (sizes + n)).sum() for n, found in enumerate(pairs)]))
            yield answers[:length]

    def _best(self, unmet: Bits, weights: Values, held: str = "") -> str:
        """The name that gains most once graded, or none. `held` stays unless it is beaten."""

        def gain(answer: str) -> float:
            return round(float(((self._earns(answer) & unmet) != 0) @ weights), 9)

        gains = np.einsum("ne,e->n", (self._table & unmet) != 0, weights).round(9)
        while gains.any():
            row = int(gains.argmax())
            name, hoped = self._names[row], gains[row]
            self._table[row], gains[row] = self._earns(name), gain(name)
            if gains[row] >= hoped:
                return max(held or name, name, key=gain)
        return held

    def _earns(self, answer: str) -> Bits:
        if answer not in self._graded:
            among = self._common.union(self._proposers[answer])
            self._graded[answer] = _bits(self._board.hits(answer, self._least, among))
        return self._graded[answer]
