"""Finds the test or panel that one name stands for. A name that is only near is never taken."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process, utils

from greenwhite.errors import GreenwhiteError
from greenwhite.evidence.orders.wording import Phrases, Tables, Words, values, words_of

BLOOD = "Blood"
_ANY_FLUID = "any"
_ROLES = ("fluid", "spelling", "filler", "optional", "qualifier")


@dataclass(frozen=True, eq=False)
class Entry:
    """A row of lab_tests, which has `items`, or of lab_panels, which has `members`."""

    name: str
    fluids: list[str]
    also: list[str]
    note: str
    items: frozenset[Words] = frozenset()
    members: tuple[tuple["Entry", str | None], ...] = ()

    def allows(self, fluid: str | None) -> bool:
        return fluid is not None and not {fluid, _ANY_FLUID}.isdisjoint(self.fluids)

    def taken_in(self, fluid: str | None) -> "Test":
        return Test(self, fluid if fluid and self.allows(fluid) else self.fluids[0])


class Test(NamedTuple):
    """A test or a panel, in one fluid."""

    entry: Entry
    fluid: str

    def __str__(self) -> str:
        name = self.entry.name
        return name if self.fluid == self.entry.fluids[0] else f"{name} ({self.fluid.lower()})"

    @property
    def parts(self) -> list["Test"]:
        """A panel's single tests, or the test itself."""
        return _parts(self)


@lru_cache(maxsize=4096)
def _parts(test: Test) -> list[Test]:
    members = (entry.taken_in(fluid or test.fluid) for entry, fluid in test.entry.members)
    return [part for member in members for part in member.parts] or [test]


class LabNames:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._read_words()
        self.entries: dict[str, Entry] = {}
        self._index: dict[Words | str, list[Entry]] = {}
        labels = []
        for place, (name, fluids, items, also, note) in tables.rows("lab_tests"):
            keys = frozenset(map(self.item_key, values(items)))
            self._add(place, Entry(name, values(fluids) or [BLOOD], values(also), note, keys))
            labels += [(label, self.entries[name]) for label in values(items)]
        for place, (name, fluids, tests, also, note) in tables.rows("lab_panels"):
            members = tuple(self._member(place, test) for test in values(tests))
            fluid = values(fluids) or [BLOOD]
            self._add(place, Entry(name, fluid, values(also), note, members=members))
        # Last, so that a name comes before a label that reads the same.
        for label, entry in labels:
            if not self.fluids.issuperset(words := self.words(label)):
                self._enter(words, entry)
        self._written = {n: e.name for e in self.entries.values() for n in (e.name, *e.also)}

    def words(self, text: str) -> Words:
        """In one spelling, without fillers. A fluid is one word, as d_labitems names it."""
        read = self._respellings.scan(words_of(text))
        words = [word for said, meant in read for word in (said if meant is None else meant)]
        # "Anti-GBM antibody", "hepatitis serology panel".
        once = [word for word in ("antibody", "panel") if word in words]
        return (*(word for word in words if word not in once), *once)

    def item_key(self, label: str) -> Words:
        """The same for "Sodium", "Sodium, Urine" and "Sodium, Whole Blood"."""
        words = self.words(label)
        return tuple(sorted([word for word in words if word not in self.fluids] or words))

    def fluid_of(self, written: str | None) -> str:
        return next(iter(self.words(written or "")), BLOOD)

    def find(self, name: str, usual: str | None = None) -> list[Test]:
        """One for each fluid named. If none is, then in the `usual` fluid where it can be."""
        words = self.words(name)
        named = list(dict.fromkeys(word for word in words if word in self.fluids))
        if entries := self._look_up(words):
            usual = None if named else usual
            fitting = (e for fluid in (usual, BLOOD) for e in entries if e.allows(fluid))
            return [next(fitting, entries[0]).taken_in(usual)]
        # "Blood" may be part of the name, as in "CSF white blood cells".
        for fluids in ([fluid for fluid in named if fluid != BLOOD], named):
            entries = self._look_up(tuple(word for word in words if word not in fluids))
            tests = [next((Test(e, f) for e in entries if e.allows(f)), None) for f in fluids]
            if tests and all(tests):
                return [test for test in tests if test]
        return []

    def nearest(self, name: str) -> list[str]:
        found = process.extract(
            name, list(self._written), scorer=_likeness, processor=utils.default_process, limit=12
        )
        return list(dict.fromkeys(self._written[written] for written, _, _ in found))[:3]

    def _look_up(self, words: Words) -> list[Entry]:
        """Optional words are dropped one kind at a time, and "panel" last."""
        fewer = tuple(word for word in words if word not in self._optional or word == "panel")
        fewest = tuple(word for word in fewer if word != "panel")
        forms = [words, tuple(word for word in words if word != "panel"), fewer, fewest]
        keys = (key for form in (*forms, (*fewest, "panel")) if form for key in _keys(form))
        return next((self._index[key] for key in keys if key in self._index), [])

    def _read_words(self) -> None:
        respellings: dict[str, Words] = {}
        self.fluids, self.qualifiers, self._optional = {BLOOD}, set[str](), set[str]()
        for place, (role, means, written) in self.tables.rows("lab_words"):
            if role not in _ROLES:
                raise GreenwhiteError(f"{place}: the role must be one of {', '.join(_ROLES)}.")
            if role in ("optional", "qualifier"):
                (self._optional if role == "optional" else self.qualifiers).update(
                    words_of(written)
                )
                continue
            if role == "fluid":
                self.fluids.add(means)
            meant = (means,) if role == "fluid" else words_of(means)
            respellings |= dict.fromkeys(values(written), meant)
        self._respellings = Phrases(respellings)

    def _add(self, place: str, entry: Entry) -> None:
        if entry.name in self.entries:
            raise GreenwhiteError(f"{place}: '{entry.name}' has a row already.")
        for position, fluid in enumerate(entry.fluids):
            if fluid not in self.fluids and not (position and fluid == _ANY_FLUID):
                choices = ", ".join(sorted(self.fluids))
                raise GreenwhiteError(f"{place}: '{fluid}' is not one of the fluids {choices}.")
        self.entries[entry.name] = entry
        for name in (entry.name, *entry.also):
            words = self.words(name)
            for other in self._index.get(tuple(sorted(words)), []):
                if other is not entry and other.fluids[0] == entry.fluids[0]:
                    raise GreenwhiteError(f"{place}: '{name}' is a name of {other.name} already.")
            self._enter(words, entry)

    def _enter(self, words: Words, entry: Entry) -> None:
        for key in _keys(words):
            self._index.setdefault(key, []).append(entry)

    def _member(self, place: str, name: str) -> tuple[Entry, str | None]:
        if name in self.entries:
            return self.entries[name], None
        if not (tests := self.find(name)):
            raise GreenwhiteError(f"{place}: '{name}' is no test, nor a panel from a row above.")
        return tests[0]


def _keys(words: Words) -> Iterator[Words | str]:
    """In any order ("calcium, total"), or run together ("ddimer")."""
    yield tuple(sorted(words))
    yield "".join(words)


def _likeness(asked: str, known: str, **_: object) -> float:
    return fuzz.ratio(asked, known) + fuzz.token_set_ratio(asked, known)


lab_names = lru_cache(maxsize=4)(LabNames)
