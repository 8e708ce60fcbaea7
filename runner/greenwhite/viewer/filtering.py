"""Filters a run's rows and cuts them into pages. static/standalone.js does the same in a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from greenwhite.viewer.frames import Json
from greenwhite.viewer.listing import Row
from greenwhite.viewer.note_story import NoteRow

PAGE_SIZE = 50
Rows = Sequence[Row | NoteRow]


@dataclass(frozen=True)
class Filter:
    principal: str = ""
    outcome: str = ""
    search: str = ""

    def kept(self, rows: Rows) -> Rows:
        for word in self.search.lower().split():
            rows = [row for row in rows if word in row.text]
        if self.principal:
            rows = [row for row in rows if row.principal_outcome == self.principal]
        return [row for row in rows if self.outcome in ("", row.outcome)]


def page_of(rows: Rows, asked: Filter, page: int) -> Json:
    """Each verdict is counted under the other filters, so a count is what a click will list."""
    rows = Filter(search=asked.search).kept(rows)
    asked = replace(asked, search="")
    kept = asked.kept(rows)
    shown, place = paged(len(kept), page)
    by_principal = (row.principal_outcome or "" for row in replace(asked, principal="").kept(rows))
    return {
        "rows": [as_json(row) for row in kept[shown]],
        "counts": Counter(row.outcome for row in replace(asked, outcome="").kept(rows)),
        "principal_counts": Counter(by_principal),
        **place,
    }


def place_of(rows: Rows, id_: int | str, asked: Filter) -> Json:
    """The rows before and after this one under the filter, and the page that lists it."""
    place = next((place for place, row in enumerate(rows) if row.id == id_), 0)
    before, after = asked.kept(rows[:place]), asked.kept(rows[place + 1 :])
    return {
        "previous": next((row.id for row in reversed(before) if can_open(row)), None),
        "next": next((row.id for row in after if can_open(row)), None),
        "page": page_holding(len(before)),
    }


def can_open(row: Row | NoteRow) -> bool:
    return row.status not in ("sealed", "damaged_log")


def as_json(row: Row | NoteRow) -> Json:
    return row._asdict() | {"id": row.id}


def page_holding(place: int) -> int:
    return place // PAGE_SIZE + 1


def paged(total: int, page: int) -> tuple[slice, Json]:
    pages = page_holding(max(total - 1, 0))
    page = min(max(page, 1), pages)
    return slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), {"page": page, "pages": pages}
