"""Laboratory results, ordered by name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from pydantic import JsonValue

from greenwhite.errors import GreenwhiteError
from greenwhite.evidence.kind import Item, Kind, Request, Result, ToolError
from greenwhite.evidence.orders.lab_names import BLOOD, LabNames, Test, lab_names
from greenwhite.evidence.orders.lab_order import (
    DEFAULT,
    DEFAULT_PANEL,
    Order,
    price_of,
    read_order,
    unpaid,
)
from greenwhite.evidence.orders.wording import LONGEST_ECHO, Words, load_tables, written_names
from greenwhite.evidence.written import SOURCE, WrittenResults, answers_to, as_rows, written
from greenwhite.files.bundle import CONFIG_DIR
from greenwhite.files.settings import read_yaml
from greenwhite.protocol import Observation, Stored

_SOURCE = "hosp.labevents"
_ARGUMENTS = ("tests", "test", "labs", "lab", "panels", "panel", "names", "name", "test_name")


class Reading(Stored):
    """`hours` is from arrival to when the specimen was taken."""

    value: str
    flag: str | None = None
    hours: float


class Lab(Stored):
    """`before` is the last result from before this visit."""

    item_id: int
    test: str
    fluid: str | None = None
    category: str | None = None
    unit: str | None = None
    range: str | None = None
    first: Reading
    latest: Reading | None = None
    before: Reading | None = None


class LabResults(WrittenResults):
    labs: list[Lab] = []


class Labs(Kind):
    part = LabResults
    tasks = ("workup",)
    name = "order_labs"
    description = (
        'laboratory tests or panels by their usual names, such as ["CBC", "BMP", "lipase", '
        '"urine sodium"]. Blood unless you name another fluid. Each one costs, so order what you '
        "need. Hours are from arrival."
    )
    arguments = {"tests": {"type": "array", "items": {"type": "string"}, "minItems": 1}}
    title = "Labs"
    other_names = (
        r"^(?!.*(?:micro|cultur|radiol|imag)).*(?:\blabs?\b|laborator|lab(?:event|result|test|work)"
        r"|blood|chemistr|urin|panel|\btests?\b|troponin|\b(?:cbc|bmp|cmp|lfts?|abg)\b)"
    )
    never_masked = ("test", "fluid", "unit", "range", "flag")

    def __init__(self) -> None:
        self._names = lab_names(load_tables())

    def serve(self, chart: LabResults, request: Request) -> Result:
        order = self._order(request.arguments)
        due = unpaid(order, [self._order(one) for one in request.earlier], self._names)
        if due and request.page > 1:
            raise ToolError('Order these tests without "page" first.')
        price = sum(price_of(test, request.lab_prices) for test in due)
        if written(chart, "labs") or any(one.name for one in written(chart)):
            return self._serve_written(chart, order, price)
        done = _Done(chart.labs, self._names)
        found = [lab for test in order.tests for lab in done.of(test)]
        for name in dict.fromkeys([*order.written, *order.unknown]):
            found += done.called(name)
        message = " ".join(self._remarks(order, done))
        rows = _table(list({id(lab): lab for lab in found}.values()))
        return Result(_SOURCE, rows, message, price=price, message=message or None)

    def _serve_written(self, chart: LabResults, order: Order, price: int) -> Result:
        asked = [*map(str, order.tests), *order.unknown, *order.advice]
        found = {name: answers_to(name, chart, "labs") for name in [*asked, *order.written]}
        results = [one for one in written(chart) if any(one in some for some in found.values())]
        missing = ", ".join(name[:LONGEST_ECHO] for name in asked if not found[name])
        message = missing and f"No result by this name, so neither normal nor abnormal: {missing}."
        return Result(SOURCE, as_rows(results), message, price=price, message=message or None)

    def everything(self, chart: LabResults) -> dict[str, Result]:
        rows = _table(chart.labs) or as_rows(written(chart, "labs"))
        return {"labs": Result(_SOURCE, rows, "No laboratory test was done.")}

    def usual_requests(self) -> Sequence[dict[str, JsonValue]]:
        return [{"tests": ["CBC with differential", "CMP", "coags", "lactate", "urinalysis"]}]

    def catalogue(self) -> list[Item]:
        entries = sorted(self._names.entries.values(), key=lambda entry: not entry.members)
        return [{"name": e.name, "also": [*e.also], "is_panel": bool(e.members)} for e in entries]

    def count(
        self, chart: LabResults, served: Sequence[tuple[Request, Observation]]
    ) -> dict[str, int]:
        """A test within a panel that was ordered with it, or before it, is no further order."""
        # Results in words have no flags, and a whole cell of them does not say what was ordered.
        if written(chart):
            return {}
        orders = [self._order(request.arguments) for request, _ in served]
        new = (unpaid(order, orders[:at], self._names) for at, order in enumerate(orders))
        tests = [test for tests in new for test in tests if test]
        pages = (seen.data for _, seen in served if isinstance(seen.data, list))
        shown = [row for page in pages for row in page if isinstance(row, dict)]
        seen = {_identity(row) for row in shown}
        done = _Done(chart.labs, self._names)
        abnormal = [x for x in chart.labs if x.first.flag or (x.latest and x.latest.flag)]
        return {
            "orders": len(tests),
            "orders_done": sum(bool(done.of(test)) for test in tests),
            "abnormal": len(abnormal),
            "abnormal_seen": sum(_identity(_row(lab)) in seen for lab in abnormal),
        }

    def rules(self) -> str:
        return self._names.tables.digest

    def check_prices(self, prices: Mapping[str, int]) -> None:
        """A bundled price may be for a test that the user's own tables have dropped."""
        for name in prices.keys() - {DEFAULT, DEFAULT_PANEL, *self._names.entries, *_priced()}:
            meant = [test.entry.name for test in self._names.find(name)]
            raise GreenwhiteError(
                f"configs/tools.yaml: lab_prices: unknown key '{name}'; did you mean "
                f"'{(meant or self._names.nearest(name))[0]}'? The keys are {DEFAULT}, "
                f"{DEFAULT_PANEL}, and the names in lab_tests.csv and lab_panels.csv."
            )

    def _order(self, arguments: Mapping[str, JsonValue]) -> Order:
        given = (written_names(arguments[key], key) for key in _ARGUMENTS if key in arguments)
        if not (written := [name for names in given for name in names]):
            raise ToolError('order_labs needs "tests": a list of names, such as ["CBC", "lipase"].')
        return read_order(tuple(written), self._names)

    def _remarks(self, order: Order, done: "_Done") -> list[str]:
        parts = (part for test in order.tests for part in (test.parts if done.of(test) else [test]))
        missing = ", ".join(dict.fromkeys(str(part) for part in parts if not done.of(part)))
        remarks = [f"Not done, so neither normal nor abnormal: {missing}."] if missing else []
        noted = (one.entry for test in order.tests for one in (test, *test.parts))
        remarks += dict.fromkeys(entry.note for entry in noted if entry.note)
        for name, whole in order.unknown.items():
            if not (done.called(name) or done.called(whole)):
                remarks.append(
                    f'Unknown name "{name[:LONGEST_ECHO]}": nothing was done under that name. '
                    f"The nearest are {', '.join(self._names.nearest(name))}."
                )
        return remarks + [f'"{n[:LONGEST_ECHO]}": {said}.' for n, said in order.advice.items()]


class _Done:
    """One chart's results, by item and fluid."""

    def __init__(self, labs: Sequence[Lab], names: LabNames) -> None:
        self._names = names
        self._labs = [(_item(names, lab.test, lab.fluid), lab) for lab in labs]
        self._places: dict[tuple[Words, str], list[int]] = {}
        for place, (key, _) in enumerate(self._labs):
            self._places.setdefault(key, []).append(place)

    def of(self, test: Test) -> list[Lab]:
        return [
            self._labs[place][1]
            for entry, fluid in test.parts
            for place in sorted(
                p for one in entry.items for p in self._places.get((one, fluid), ())
            )
        ]

    def called(self, name: str) -> list[Lab]:
        """By dictionary name: in the fluid that it means or names, or else in blood, or any."""
        key = self._names.item_key(name)
        labs = [(fluid, lab) for (item, fluid), lab in self._labs if item == key]
        named = self._names.fluids.intersection(self._names.words(name)) - set(key)
        meant = {test.fluid for test in self._names.find(name)}
        fluids = meant or named or {BLOOD} & {fluid for fluid, _ in labs}
        return [lab for fluid, lab in labs if not fluids or fluid in fluids]


@lru_cache(maxsize=4096)
def _item(names: LabNames, label: str, fluid: str | None) -> tuple[Words, str]:
    return names.item_key(label), names.fluid_of(fluid)


@lru_cache(maxsize=1)
def _priced() -> list[str]:
    return list(read_yaml(CONFIG_DIR / "tools.yaml")["lab_prices"])


def _table(labs: Sequence[Lab]) -> list[Item]:
    """Every row has the same keys, and a column that would be empty is left out."""
    rows = [_row(lab) for lab in labs]
    used = {key for row in rows for key, cell in row.items() if cell is not None}
    return [{key: cell for key, cell in row.items() if key in used} for row in rows]


def _row(lab: Lab) -> Item:
    latest, before = lab.latest, lab.before
    # The gas analyser has its own glucose and hemoglobin.
    is_gas = (lab.fluid, lab.category) == (BLOOD, "Blood Gas")
    return {
        "test": lab.test,
        "fluid": "Blood gas" if is_gas else lab.fluid,
        "value": lab.first.value,
        "flag": lab.first.flag,
        "unit": lab.unit,
        "range": lab.range,
        "hours": round(lab.first.hours, 1),
        "latest": latest and f"{_flagged(latest)} at {round(latest.hours, 1):g} h",
        "before": before and f"{_flagged(before)}, {_span(-before.hours)} before arrival",
    }


def _flagged(reading: Reading) -> str:
    return f"{reading.value} ({reading.flag})" if reading.flag else reading.value


def _span(hours: float) -> str:
    return f"{hours:.0f} h" if hours < 48 else f"{hours / 24:.0f} days"


def _identity(row: Item) -> tuple[object, ...]:
    return tuple(row.get(key) for key in ("test", "fluid", "value", "unit", "hours"))
