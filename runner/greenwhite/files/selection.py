"""Which admissions make up a pool, and in what order."""

import hashlib
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import column_key, parse_grid, parse_table, read_text

Sample = Literal["evidence", "random"]
IdT = TypeVar("IdT", int, str)

_IDS_SHOWN = 5
_COMMENT = re.compile(r"(?<!\S)#.*")
_ENTRY = r"""[^\s,;"'\[\]]+"""
_ID_COLUMNS = ("case_id", "id", "hadm_id")


def shuffled(ids: list[IdT], seed: int) -> list[IdT]:
    """The order is stable, so a larger limit extends a sample without reshuffling it."""
    return sorted(ids, key=lambda id_: hashlib.sha256(f"{seed}:{id_}".encode()).digest())


def listing(ids: Sequence[object]) -> str:
    more = f" and {len(ids) - _IDS_SHOWN} more" * (len(ids) > _IDS_SHOWN)
    return ", ".join(str(id_)[:40] for id_ in ids[:_IDS_SHOWN]) + more


def listed_ids(path: Path, column: str, entry: str) -> Iterator[tuple[int, str]]:
    """A table's `column`, or else each match of `entry` in a plain list, with its line number."""
    text = read_text(path)
    bare = _COMMENT.sub("", text)
    # However it is spelled: R writes "Text.ID".
    spelled = column.replace("_", r"[ \xa0_.-]*")
    if heading := re.search(rf"(?i)\b{spelled}s?\b", bare):
        key = column_key(heading[0])
        rows = parse_table(text, path, [key])
        yield from ((line, row[key]) for line, row in rows if not row[key].startswith("#"))
        return
    for line, content in enumerate(io.StringIO(bare), 1):
        yield from ((line, found[0].strip()) for found in re.finditer(entry, content))


def read_ids(path: Path, own_ids: Mapping[int, str]) -> list[int | str]:
    """Of MIMIC's admissions, or of a user's cases if there are `own_ids`."""
    written = {str(id_): id_ for id_ in own_ids} | {own: id_ for id_, own in own_ids.items()}
    return read_own_ids(path, written) if own_ids else [*read_hadm_ids(path)]


def read_hadm_ids(path: Path) -> list[int]:
    """Ids from a table's hadm_id column, or from a plain list. Repeats count once."""
    ids = []
    for line, cell in listed_ids(path, "hadm_id", _ENTRY):
        if not re.fullmatch(r"\d{1,18}(?:\.0+)?", cell):
            raise GreenwhiteError(f"{path}, line {line}: '{cell[:40]}' is not an hadm_id.")
        ids.append(int(cell.partition(".")[0]))
    if not ids:
        raise GreenwhiteError(f"{path} holds no hadm_id.")
    return list(dict.fromkeys(ids))


def read_own_ids(path: Path, known: Mapping[str, int]) -> list[int | str]:
    """The hadm_id of each listed case, or its id as written if it is not `known`."""
    text = read_text(path)
    entries = [line.strip() for line in text.split("\n") if line.strip()]
    grid = parse_grid(text, path, lambda columns: not set(columns).isdisjoint(_ID_COLUMNS))
    if grid and known.keys().isdisjoint(grid.headings):
        columns = [column_key(heading) for heading in grid.headings]
        at = next(columns.index(name) for name in _ID_COLUMNS if name in columns)
        entries = [cells[at] for _, cells in grid.rows if cells[at]]
    ids: list[int | str] = []
    for entry in entries:
        # An id may itself hold a space, a comma or a #.
        bare = _COMMENT.sub("", entry).strip()
        whole = [
            one for one in (entry, entry.strip('"'), bare, bare.removesuffix(".0")) if one in known
        ]
        pieces = whole[:1] or re.findall(_ENTRY, bare)
        ids += [known[one] for one in pieces] if known.keys() >= set(pieces) else [bare]
    if not ids:
        raise GreenwhiteError(f"{path} holds no case id.")
    return list(dict.fromkeys(ids))
