"""The rows of a CSV file, a workbook, a JSON file or a Parquet file, by their headings."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import (
    LARGEST_TEXT,
    MIB,
    ROWS_ABOVE_HEADER,
    column_key,
    parse_grid,
    read_text,
)

IsHeader = Callable[[list[str]], bool]

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    place: str  # for an error to name
    cells: Sequence[tuple[str, Any]]  # a heading may come twice


class NoHeader(GreenwhiteError):
    pass


def read_rows(path: Path, is_header: IsHeader, warn: Callable[[str], None]) -> Iterator[Row]:
    """The format is told by the content, since a file's ending is often wrong."""
    with path.open("rb") as stream:
        start = stream.read(4)
    if start == b"PAR1":
        return _parquet(path)
    if start in _WORKBOOK_MARKS:
        return _workbook(path, is_header, warn)
    text = read_text(path)
    if text.lstrip().startswith(("{", "[")):
        return _json(path, text)
    if not (grid := parse_grid(text, path, is_header)):
        raise NoHeader
    return (_row(f"{path}, line {line}", grid.headings, cells) for line, cells in grid.rows)


def _row(place: str, headings: Iterable[Any], cells: Iterable[Any]) -> Row:
    return Row(place, [(str(h).strip(), cell) for h, cell in zip(headings, cells, strict=False)])


def _json(path: Path, text: str) -> Iterator[Row]:
    """One object to a line, one after another over many lines, or an array of them."""
    decoder, position, line = json.JSONDecoder(strict=False), 0, 1
    while True:
        start = json.decoder.WHITESPACE.match(text, position).end()  # type: ignore[attr-defined]
        if start == len(text):
            return
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            fault = getattr(error, "msg", "nested too deeply, or a number is too long")
            raise GreenwhiteError(f"{path}, line {line} is not whole JSON: {fault}.") from None
        is_array = isinstance(value, list)
        for number, one in enumerate(value if is_array else [value], 1):
            place = f"{path}, entry {number}" if is_array else f"{path}, line {line}"
            if not isinstance(one, dict):
                raise GreenwhiteError(f"{place} is not an object with a case's fields.")
            yield _row(place, one, one.values())
        line += text.count("\n", start, position)


def _parquet(path: Path) -> Iterator[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        batches = pq.ParquetFile(path).iter_batches(batch_size=256)
        for number, one in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield _row(f"{path}, row {number}", one, one.values())
    except (pa.ArrowException, OSError) as error:
        raise GreenwhiteError(f"{path} is not a whole Parquet file: {error}") from None


def _workbook(path: Path, is_header: IsHeader, warn: Callable[[str], None]) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    if path.stat().st_size > LARGEST_TEXT:
        raise GreenwhiteError(f"{path} is larger than {LARGEST_TEXT // MIB} MiB. Use Parquet.")
    try:
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = {
                name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
    except CalamineError as error:
        raise GreenwhiteError(
            f"{path} is no workbook that can be read ({error}). If it is a zip, unpack it."
        ) from None
    tables = {
        name: above
        for name, rows in sheets.items()
        for above, cells in reversed([*enumerate(rows[: ROWS_ABOVE_HEADER + 1])])
        if is_header([column_key(str(cell)) for cell in cells])
    }
    if not tables:
        raise NoHeader
    (name, above), *others = tables.items()
    if others:
        warn(f"Only the sheet '{name}' of {path} is read, not '{others[0][0]}'.")
    for number, cells in enumerate(sheets[name][above + 1 :], above + 2):
        yield _row(f"{path}, row {number}", sheets[name][above], cells)
