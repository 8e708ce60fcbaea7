"""Vital signs and laboratory values, from what they are on arrival back to the patient's usual."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import load
from greenwhite.synthetic.problems import Problem, Range


class Test(NamedTuple):
    label: str
    normal: Range
    decimals: int = 0


class Panel(NamedTuple):
    """`share` is how often it is ordered when no problem bears on it; 1 means daily."""

    share: float
    tests: dict[str, Test]


@cache
def panels() -> dict[str, Panel]:
    return load("measurements.yaml", dict[str, Panel])


@cache
def _formats() -> dict[str, str]:
    tests = (item for panel in panels().values() for item in panel.tests.items())
    return {key: f"%.{test.decimals}f" for key, test in tests}


@cache
def _daily_scatter() -> dict[str, float]:
    """A test with a narrow normal range, such as sodium, also moves little from day to day."""
    return {
        key: 0.6 * (high - low) / (high + low)
        for panel in list(panels().values())[1:]
        if panel.share == 1
        for key, (_, (low, high), _) in panel.tests.items()
    }


@dataclass
class Measurements:
    usual: dict[str, float]
    on_arrival: dict[str, float]
    ordered: list[Panel]
    # Whatever `later` gave a note, for the laboratory's table to agree with.
    repeats: list[tuple[float, dict[str, float]]] = field(default_factory=list)

    def as_facts(self) -> dict[str, str]:
        formats = _formats()
        facts = {key: formats[key] % value for key, value in self.on_arrival.items()}
        for key in ("creat", "hgb"):
            facts[f"usual_{key}"] = formats[key] % self.usual[key]
        return facts

    def later(self, dice: Dice, recovered: float) -> dict[str, float]:
        """The daily tests, once this share of the way back to usual."""
        usual, arrival, random = self.usual, self.on_arrival, dice.random
        values = _made_consistent(
            {
                key: (arrival[key] + (usual[key] - arrival[key]) * recovered)
                * (1 + scatter * (random() - 0.5))
                for key, scatter in _daily_scatter().items()
            }
        )
        self.repeats.append((recovered, values))
        return values


def measure(dice: Dice, chronic: Sequence[Problem], acute: Sequence[Problem]) -> Measurements:
    affected = {key for problem in (*chronic, *acute) for key in (*problem.values, *problem.raises)}
    vitals, *laboratory = panels().values()
    ordered = [
        panel
        for panel in laboratory
        if dice.chance(panel.share) or not affected.isdisjoint(panel.tests)
    ]
    random = dice.random
    usual = {
        key: low + random() * (high - low)
        for panel in (vitals, *ordered)
        for key, (_, (low, high), _) in panel.tests.items()
    }
    _apply(dice, chronic, usual)
    on_arrival = dict(usual)
    _apply(dice, acute, on_arrival)
    offset = dice.between(8, 22)
    for values in (usual, on_arrival):
        values["dbp"] = 0.45 * values["sbp"] + offset
    return Measurements(_made_consistent(usual), _made_consistent(on_arrival), ordered)


def lab_line(panel: Panel, values: dict[str, float]) -> str:
    """As the laboratory system prints it, with a star on what is out of range."""
    formats, results = _formats(), []
    for key, (label, (low, high), _) in panel.tests.items():
        text = formats[key] % values[key]
        results.append(f"{label}-{text}" if low <= float(text) <= high else f"{label}-{text}*")
    return " ".join(results)


def _apply(dice: Dice, problems: Sequence[Problem], values: dict[str, float]) -> None:
    for problem in problems:
        for key, span in problem.values.items():
            values[key] = dice.between(*span)
        for key, span in problem.raises.items():
            values[key] += dice.between(*span)


def _made_consistent(values: dict[str, float]) -> dict[str, float]:
    """Recompute the values that a clinician can check against the others."""
    values["hct"] = values["hgb"] * 100 / values["mchc"]
    values["rbc"] = values["hct"] * 10 / values["mcv"]
    values["mch"] = values["hgb"] * 10 / values["rbc"]
    values["cl"] = round(values["na"]) - round(values["hco3"]) - round(values["gap"])
    if "inr" in values:
        values["pt"] = values["inr"] * 10.9
    return values
