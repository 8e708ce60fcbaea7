"""Reads the modality and regions of a study, from an order or from the name of a report."""

import re
from functools import lru_cache
from typing import NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.evidence.kind import Item
from greenwhite.evidence.orders.wording import Phrases, Tables, values, words_of

_PLAIN_FILM = "X-ray"
_JOINS = {("and",), ("or",), ("plus",), ("then",)}


class Exam(NamedTuple):
    """In an order, what is left empty may be anything."""

    modality: str = ""
    regions: frozenset[str] = frozenset()

    def is_answered_by(self, done: "Exam") -> bool:
        is_there = not self.regions or not self.regions.isdisjoint(done.regions)
        return is_there and self.modality in ("", done.modality)


class ExamNames:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.catalogue: list[Item] = []
        meanings: dict[str, Exam] = {}
        for place, (name, modality, regions, also) in tables.rows("imaging_words"):
            if not (modality or regions):
                raise GreenwhiteError(f"{place}: '{name}' needs a modality or a region.")
            exam = Exam(modality, frozenset(values(regions)))
            meanings |= dict.fromkeys([name, *values(also)], exam)
            if modality and regions:
                self.catalogue.append({"name": name, "also": values(also), "is_panel": False})
        self._modalities = list(dict.fromkeys(e.modality for e in meanings.values() if e.modality))
        self._phrases = Phrases(meanings)

    def ordered(self, text: str) -> list[Exam]:
        """Two in "CXR and head CT", and one in "CT chest, abdomen and pelvis"."""
        clauses = self._clauses(text)
        modality = next((clause.modality for clause in clauses if clause.modality), "")
        exams: dict[str, frozenset[str]] = {}
        for clause in clauses:
            modality = clause.modality or modality
            exams[modality] = exams.get(modality, frozenset()) | clause.regions
        # "CT or MRI of the head".
        everywhere = frozenset[str]().union(*exams.values())
        return [Exam(modality, regions or everywhere) for modality, regions in exams.items()]

    def done(self, name: str) -> list[Exam]:
        exams = [exam for one in name.split(";") for exam in self.ordered(one)]
        return [Exam(exam.modality or _PLAIN_FILM, exam.regions) for exam in exams]

    def _clauses(self, text: str) -> list[Exam]:
        found: list[list[Exam]] = [[]]
        for phrase, exam in self._phrases.scan(words_of(re.sub(r"[,;+\n]", " and ", text))):
            if exam:
                found[-1].append(exam)
            elif phrase in _JOINS:
                found.append([])
        return [self._merged(exams) for exams in found if exams]

    def _merged(self, exams: list[Exam]) -> Exam:
        named = {exam.modality for exam in exams}
        modality = next((modality for modality in self._modalities if modality in named), "")
        return Exam(modality, frozenset[str]().union(*(exam.regions for exam in exams)))


exam_names = lru_cache(maxsize=4)(ExamNames)
