"""Results that a user's own case gives in words. The usual tools serve them, by their names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from greenwhite.evidence.kind import Item
from greenwhite.evidence.orders.exam_names import exam_names
from greenwhite.evidence.orders.lab_names import LabNames, Test, lab_names
from greenwhite.evidence.orders.wording import load_tables, words_of
from greenwhite.protocol import Stored

SOURCE = "the case"
ANY_TEST = "Here order_labs takes any test by name, such as an ECG or a biopsy."
Group = Literal["labs", "imaging", "vitals"]

_VAGUE = frozenset(
    words_of("and or with for a an panel count scan laboratory lab work other additional basic")
)


class WrittenResult(Stored):
    """`name` runs from group to test, as in "Blood tests: CBC: Hemoglobin". A result without one
    is a whole cell of them, and answers any order."""

    group: Group
    name: str | None = None
    text: str


class WrittenResults(Stored):
    written_results: list[WrittenResult] = []


def written(chart: object, group: Group | None = None) -> list[WrittenResult]:
    assert isinstance(chart, WrittenResults)
    return [one for one in chart.written_results if group in (None, one.group)]


def as_rows(results: Iterable[WrittenResult]) -> list[Item]:
    return [({"test": one.name} if one.name else {}) | {"text": one.text} for one in results]


def answers_to(order: str, chart: object, group: Group) -> list[WrittenResult]:
    """A named result is found through either tool, since an echo or a smear could be of both."""
    names = lab_names(load_tables())
    return [
        result
        for result in written(chart)
        # A blood gas has a temperature too.
        if result.group != "vitals"
        and (_answers(order, result.name, names) if result.name else result.group == group)
    ]


@lru_cache(maxsize=1 << 14)
def _answers(order: str, name: str, names: LabNames) -> bool:
    levels, asked, tests = name.split(": "), _words(order, names), names.find(order)
    if asked and asked <= _words(name, names):
        return True
    if tests:
        return _is_among(tests, levels, names)
    exams = exam_names(names.tables)
    if ordered := [exam for exam in exams.ordered(order) if exam.modality]:
        done = [exam for exam in exams.ordered(name) if exam.modality]
        # A study that names no region may be of any.
        return any(
            a.is_answered_by(b._replace(regions=b.regions or a.regions))
            for a in ordered
            for b in done
        )
    # "Skin biopsy with immunofluorescence" finds "Skin biopsy".
    own = (_words(level, names) for level in levels)
    return any(words <= asked and not names.fluids.issuperset(words) for words in own)


def _is_among(tests: Sequence[Test], levels: Sequence[str], names: LabNames) -> bool:
    """Whether a level is a test ordered, or the last one shares a part with it."""
    fluids = (one.fluid for level in levels[:-1] for one in names.find(level))
    said = (word for level in levels[:-1] for word in names.words(level) if word in names.fluids)
    found = names.find(levels[-1], next(said, None) or next(fluids, None))
    parts = {part for test in tests for part in test.parts}
    is_shared = any(part in parts for test in found for part in test.parts)
    return is_shared or any(test in tests for level in levels for test in names.find(level))


def _words(text: str, names: LabNames) -> frozenset[str]:
    return frozenset(names.words(text)) - _VAGUE
