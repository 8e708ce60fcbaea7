"""Rows of `labevents` and `d_labitems`, with the values that a case's note quotes."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import count
from typing import NamedTuple

from greenwhite.synthetic.case import Case
from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import load, rate
from greenwhite.synthetic.measurements import Test, panels
from greenwhite.synthetic.tables import Row, Table, csv_line

_SLOW_TESTS = {"a1c", "tsh", "iron", "b12"}
_LEAST_TROPONIN = 0.01


class Item(NamedTuple):
    itemid: int
    label: str
    category: str
    unit: str
    comment: str = ""


class Result(NamedTuple):
    """`cells` runs from `value` to `flag`. Both texts are CSV already, as there are many rows."""

    itemid: int
    cells: str
    comments: str


@cache
def _items() -> dict[str, dict[str, Item]]:
    return load("lab_items.yaml", dict[str, dict[str, Item]])


def dictionary_rows() -> Iterator[Row]:
    for fluid, items in _items().items():
        yield from ((item.itemid, item.label, fluid, item.category) for item in items.values())


class LabEvents:
    def __init__(self, dice: Dice, table: Table) -> None:
        self._dice, self._table = dice, table
        self._specimen_ids = count(1)

    def write(self, case: Case) -> None:
        dice, stay, measured = self._dice, case.stay, case.measurements
        if dice.chance(rate("labs_before_visit")):
            in_clinic = stay.arrived - dice.hours(48, 144)
            self._draw(case, in_clinic, _blood(_daily_keys(), measured.usual), linked=False)
        drawn = stay.arrived + dice.hours(0.2, 1)
        linked = drawn >= stay.admitted or not dice.chance(rate("ed_labs_unlinked"))
        for panel in measured.ordered:
            slow = not _SLOW_TESTS.isdisjoint(panel.tests)
            self._draw(case, drawn, _blood(panel.tests, measured.on_arrival), linked, slow)
        if not case.presentation.elective:
            urinalysis = f"pH-{dice.pick(('5.5', '6.0', '6.5'))} {case.say('{urinalysis}')}"
            self._draw(case, drawn + dice.hours(0, 1), map(_urine, urinalysis.split()), linked)
        minutes = (stay.discharged - drawn).total_seconds() / 60
        for recovered, values in measured.repeats:
            again = drawn + timedelta(minutes=int(recovered * minutes))
            self._draw(case, again, _blood(_daily_keys(), values), linked=True)

    def _draw(
        self, case: Case, at: datetime, results: Iterable[Result], linked: bool, slow: bool = False
    ) -> None:
        dice, table = self._dice, self._table
        stored = at + (dice.hours(8, 48) if slow else dice.hours(0.3, 2))
        times = f"{at},{'' if dice.chance(rate('lab_without_storetime')) else stored}"
        hadm_id = case.stay.hadm_id if linked else ""
        specimen = f"{case.person.subject_id},{hadm_id},{next(self._specimen_ids)}"
        priority = "STAT" if case.stay.arrived < at < case.stay.admitted else "ROUTINE"
        table.add_lines(
            [
                f"{number},{specimen},{itemid},,{times},{cells},{priority},{comments}"
                for number, (itemid, cells, comments) in enumerate(results, table.rows + 1)
            ]
        )


@cache
def _blood_tests() -> dict[str, Test]:
    return {key: test for panel in panels().values() for key, test in panel.tests.items()}


@cache
def _daily_keys() -> list[str]:
    _, *laboratory = panels().values()
    return [key for panel in laboratory if panel.share == 1 for key in panel.tests]


def _blood(keys: Iterable[str], values: dict[str, float]) -> list[Result]:
    tests = _blood_tests()
    return [_blood_result(key, round(values[key], tests[key].decimals)) for key in keys]


@cache
def _blood_result(key: str, number: float) -> Result:
    item, (_, (low, high), decimals) = _items()["Blood"][key], _blood_tests()[key]
    text = f"{number:.{decimals}f}"
    # MIMIC's de-identification tends to blank a value that has a comment, but not its number.
    value, valuenum, comments = "___" if item.comment else text, text, item.comment
    if key == "trop" and number < _LEAST_TROPONIN:
        value, valuenum, comments = "", "", f"<{_LEAST_TROPONIN}.  {item.comment}"
    flag = "" if low <= number <= high else "abnormal"
    cells = csv_line((value, valuenum, item.unit, f"{low:g}", f"{high:g}", flag))
    return Result(item.itemid, cells, csv_line((comments,)))


@cache
def _urine(quoted: str) -> Result:
    """From a note's `Protein-30*`. What is negative or off the scale is only in the comment."""
    key, text = quoted.split("-")
    item, value = _items()["Urine"][key], text.removesuffix("*")
    flag = "" if value == text else "abnormal"
    if value == "NEG" or value.startswith(">"):
        return Result(item.itemid, f",,{item.unit},,,{flag}", f"{text}.")
    valuenum = "" if value.isalpha() else value
    return Result(item.itemid, f"{value},{valuenum},{item.unit},,,{flag}", "")
