"""Recalls earlier cases that resemble what White has seen and proposed. It never sees the labels
of the case in play."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np
from pydantic import Field, JsonValue

from greenwhite.episode import Record
from greenwhite.files.settings import Settings
from greenwhite.protocol import Observation, Reply

# A shared diagnosis group says more than a shared word.
_GROUP_WEIGHT = 3.0

# In characters. Without them, one runaway reply would fill the context of every later episode.
_LONGEST_SUMMARY = 1_000
_LONGEST_NAME = 200
_LONGEST_SUBMITTED = 600
_LONGEST_OUTCOME = 1_400
_MOST_IN_AN_EPISODE = 12_000

Grouper = Callable[[str], Iterable[str]]


class MemorySettings(Settings):
    wave_size: int = Field(default=10, ge=1)
    cases_per_turn: int = Field(default=2, ge=1)
    cases_per_episode: int = Field(default=5, ge=1)


class RememberedCase(Record):
    format_version: Literal[1] = 1
    hadm_id: int
    subject_id: int
    wave: int
    case_summary: str
    submitted: list[str]
    outcome: list[str]

    def for_white(self) -> dict[str, JsonValue]:
        return {
            "your_summary": _shortened(self.case_summary, _LONGEST_SUMMARY),
            "you_submitted": _first(self.submitted, _LONGEST_SUBMITTED),
            "true_diagnoses": _first(self.outcome, _LONGEST_OUTCOME),
        }


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _first(names: list[str], room: int) -> list[JsonValue]:
    kept: list[JsonValue] = []
    for name in (_shortened(name, _LONGEST_NAME) for name in names):
        room -= len(name)
        if room < 0:
            return [*kept, f"and {len(names) - len(kept)} more"]
        kept.append(name)
    return kept


class Memory:
    """Cases indexed by keyword and by diagnosis group. `groups` gives the groups of a diagnosis."""

    def __init__(self, settings: MemorySettings, groups: Grouper) -> None:
        self.settings = settings
        self.cases: list[RememberedCase] = []
        self._groups = groups
        self._postings: dict[str, list[int]] = defaultdict(list)
        self._lengths: list[float] = []

    def add(self, case: RememberedCase) -> None:
        # A summary with every word in it would resemble every case.
        terms = self.terms([case.case_summary[:_LONGEST_SUMMARY]], case.outcome)
        for term in terms:
            self._postings[term].append(len(self.cases))
        self._lengths.append(math.sqrt(len(terms) or 1))
        self.cases.append(case)

    def terms(self, texts: Iterable[str], diagnoses: list[str]) -> set[str]:
        words = re.findall(r"[^\W\d_]{4,}", " ".join([*texts, *diagnoses]).lower())
        return {*words, *(f"#{group}" for name in diagnoses for group in self._groups(name))}

    def most_similar(self, terms: set[str]) -> Iterable[RememberedCase]:
        """Best first; ties go to the earlier case. One that shares nothing is never returned."""
        similarity = np.zeros(len(self.cases))
        for term in sorted(terms & self._postings.keys()):
            cases = self._postings[term]
            rarity = math.log(1 + len(self.cases) / len(cases))
            similarity[cases] += rarity * (_GROUP_WEIGHT if term.startswith("#") else 1)
        similarity /= self._lengths
        return (self.cases[n] for n in np.argsort(-similarity, kind="stable") if similarity[n] > 0)


class Recollection:
    """One episode's use of the memory."""

    def __init__(self, memory: Memory, subject_id: int) -> None:
        self._memory = memory
        self._subject_id = subject_id
        self._seen: set[str] = set()
        self._shown: set[int] = set()
        self._characters = 0

    def recall(self, observation: Observation, reply: Reply | None) -> list[RememberedCase]:
        """Those of the now most similar cases that White has not been shown yet."""
        memory, settings = self._memory, self._memory.settings
        room = settings.cases_per_episode - len(self._shown)
        if room <= 0:
            return []
        self._seen |= memory.terms(_strings(observation.data), [])
        proposed = memory.terms([reply.case_summary], reply.current_diagnosis_list) if reply else ()
        similar = memory.most_similar(self._seen.union(proposed))
        others = (case for case in similar if case.subject_id != self._subject_id)
        best = [case for _, case in zip(range(settings.cases_per_turn), others, strict=False)]
        new = []
        for case in [case for case in best if case.hadm_id not in self._shown][:room]:
            size = _size(case.for_white())
            if self._characters + size <= _MOST_IN_AN_EPISODE:
                self._characters += size
                self._shown.add(case.hadm_id)
                new.append(case)
        return new

    def recalled_already(
        self, observation: Observation, hadm_ids: list[int], shown: Sequence[JsonValue]
    ) -> None:
        """In place of `recall`, for a turn that is in the log."""
        self._seen |= self._memory.terms(_strings(observation.data), [])
        self._shown.update(hadm_ids)
        self._characters += sum(map(_size, shown))


def _size(shown: JsonValue) -> int:
    return len(json.dumps(shown, ensure_ascii=False))


def _strings(data: JsonValue) -> Iterable[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _strings(value)
