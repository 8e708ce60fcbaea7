"""Cultures: what was sent and what grew, as table rows and as the discharge note quotes them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from functools import cache
from itertools import count
from typing import NamedTuple

from greenwhite.synthetic.case import Case
from greenwhite.synthetic.library import load, rate
from greenwhite.synthetic.population import provider_id
from greenwhite.synthetic.tables import Row

_DILUTION = re.compile(r"(<=|=>|)(.*)")


@dataclass(frozen=True)
class Specimen:
    item: tuple[int, str]
    test: tuple[int, str]
    negative: str
    positive: str = ""
    routine: float = 0
    sets: int = 1
    hours: int = 48


@dataclass(frozen=True)
class Organism:
    item: tuple[int, str]
    names: tuple[str, ...]
    code: str = ""
    resistance: dict[str, float] = field(default_factory=dict)


class Antibiotic(NamedTuple):
    itemid: int
    sensitive: str
    resistant: str


class Culture(NamedTuple):
    specimen: Specimen
    collected: datetime
    organism: Organism | None
    resistant: dict[str, bool]


@cache
def specimens() -> dict[str, Specimen]:
    return load("microbiology/specimens.yaml", dict[str, Specimen])


@cache
def organisms() -> dict[str, Organism]:
    return load("microbiology/organisms.yaml", dict[str, Organism])


@cache
def antibiotics() -> dict[str, Antibiotic]:
    return load("microbiology/antibiotics.yaml", dict[str, Antibiotic])


def cultures(case: Case) -> list[Culture]:
    dice, stay = case.dice, case.stay
    sent: dict[str, Culture] = {}
    for problem in case.problems:
        organism = organisms()[case.organisms[problem]] if problem.organisms else None
        shares = organism.resistance if organism else {}
        resistant = {drug: dice.chance(share) for drug, share in shares.items()}
        for key, grows in problem.cultures.items():
            if grows or key not in sent:
                collected = stay.arrived + dice.hours(0.3, 9)
                sent[key] = Culture(
                    specimens()[key], collected, organism if grows else None, resistant
                )
    for key, specimen in specimens().items():
        if key not in sent and dice.chance(specimen.routine * min(stay.days / 3, 2)):
            sent[key] = Culture(specimen, dice.moment(stay.arrived, stay.discharged), None, {})
    return sorted(sent.values(), key=lambda culture: culture.collected)


def quoted(case: Case, culture: Culture) -> str:
    specimen = culture.specimen
    result = f"{culture.organism.item[1]}." if culture.organism else case.say(specimen.negative)
    return f"___ {specimen.item[1]}\n{specimen.test[1]} (Final ___: {result.strip()}"


class Laboratory:
    """Numbers the specimens and the rows of `microbiologyevents`."""

    def __init__(self) -> None:
        self._event_ids = count(1)
        self._specimen_ids = count(1_000_001)

    def rows(self, case: Case, sent: list[Culture]) -> Iterator[Row]:
        for culture in sent:
            for _ in range(culture.specimen.sets):
                yield from self._specimen_rows(case, culture)

    def _specimen_rows(self, case: Case, culture: Culture) -> Iterator[Row]:
        dice, specimen, collected = case.dice, culture.specimen, culture.collected
        stored = collected + dice.hours(specimen.hours * 0.8, specimen.hours * 1.3)
        in_ed = collected < case.stay.admitted
        unlinked = dice.chance(rate("ed_culture_unlinked" if in_ed else "ward_culture_unlinked"))
        comment = case.say(specimen.positive if culture.organism else specimen.negative)
        if dice.chance(rate("culture_comment_blanked")):
            comment = "___"
        test = (
            case.person.subject_id,
            None if unlinked else case.stay.hadm_id,
            next(self._specimen_ids),
            provider_id(dice) if unlinked and dice.chance(0.3) else None,
            datetime.combine(collected, time()),
            None if dice.chance(rate("culture_without_time")) else collected,
            *specimen.item,
            1,
            datetime.combine(stored, time()),
            stored,
            *specimen.test,
        )
        isolate = (*culture.organism.item, 1, None) if culture.organism else (None,) * 4
        panel = culture.resistant.items() if culture.organism else ()
        for sensitivity in [_sensitivity(*tested) for tested in panel] or [(None,) * 6]:
            yield next(self._event_ids), *test, *isolate, *sensitivity, comment


@cache
def _sensitivity(drug: str, resistant: bool) -> Row:
    antibiotic = antibiotics()[drug]
    dilution = antibiotic.resistant if resistant else antibiotic.sensitive
    comparison, value = _DILUTION.findall(dilution)[0]
    padded = (comparison or "=").ljust(10)
    return antibiotic.itemid, drug, dilution, padded, value, "R" if resistant else "S"
