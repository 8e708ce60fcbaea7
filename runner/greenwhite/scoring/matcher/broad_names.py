"""The answers that may earn a label and others with it, for the search for a floor."""

from collections import defaultdict
from functools import lru_cache

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.terminology import Terminology
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, lineage
from greenwhite.terminology.names.rules import split_cell


class BroadNames:
    """For I50.23: its own name, "heart failure", and "hypertensive heart and kidney disease"."""

    def __init__(self, terminology: Terminology) -> None:
        self._terminology = terminology
        self._name = lru_cache(maxsize=1 << 15)(self._plain_name)
        self._umbrellas: dict[str, list[str]] = defaultdict(list)
        for name, covers in rule_table("umbrella_diagnoses", "diagnosis", "covers"):
            for start in split_cell(covers):
                self._umbrellas[start].append(name)
        links = rule_table("linked_diagnoses", "diagnoses", "may_add", "example")
        for firsts, added, example in links:
            for start in split_cell(f"{firsts}|{added}"):
                self._umbrellas[start].append(example)
        self._combinations: dict[str, list[str | None]] = defaultdict(list)
        for code in filter(terminology.clinical_names, terminology.codes()):
            for part in terminology.components(code):
                names = [self._name(code), terminology.title(code)]
                names.append(f"{self._name(code)} with {self._name(part)}")
                self._combinations[part[:CATEGORY_LENGTH]] += names

    def of(self, icd_code: str) -> list[str]:
        names: list[str | None] = []
        for code in (icd_code, *self._terminology.components(icd_code)):
            names += [self._terminology.family(code), *map(self._name, lineage(code))]
            names += self._combinations.get(code[:CATEGORY_LENGTH], ())
            for length in range(len(code), 0, -1):
                names += self._umbrellas.get(code[:length], ())
        return list(dict.fromkeys(filter(None, names)))

    def _plain_name(self, code: str) -> str | None:
        return next(iter(self._terminology.synonyms(code)), None) or self._terminology.title(code)
