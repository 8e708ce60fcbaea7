"""Splits a file that DuckDB cannot scan into cells. What they mean is decided in SQL.

No message quotes a cell: it may be a patient's note.
"""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import column_key
from greenwhite.sources.tables import SourceFile

# MIMIC's longest note has about 60,000 characters.
MAX_ROW_CHARACTERS = 2_000_000
# A stray NUL is read like any control character. A run of them is a gap left by a failed copy.
_HOLE = "\0" * 16
_EXCEL_CELL_LIMIT = 32_767
_BATCH_CHARACTERS = 16_000_000
_UNDECODED = re.compile("[\udc80-\udcff]")
_PSQL_FOOTER = re.compile(r"\((\d+) rows?\)")

Row = tuple[int, Sequence[str]]


def cell_batches(source: SourceFile) -> Any:
    """An Arrow stream of the rows that are not blank: `source_line`, then each column as text."""
    import pyarrow as pa

    schema = pa.schema({"source_line": "int64", **dict.fromkeys(source.present_columns, "string")})
    batches = (pa.record_batch(list(zip(*rows, strict=True)), schema) for rows in _batches(source))
    return pa.RecordBatchReader.from_batches(schema, batches)


def _batches(source: SourceFile) -> Iterator[list[list[Any]]]:
    columns = list(source.present_columns)
    nulls = [set(source.null_words[column]) for column in columns]
    typed = [column in source.integers + source.times + source.numbers for column in columns]
    batch, size, longest_note = [], 0, 0
    for line, cells in read_cells(source):
        row = [
            None if (bare := cell.strip()) in null else bare if is_typed else cell
            for cell, null, is_typed in zip(cells, nulls, typed, strict=True)
        ]
        if "text" in columns:
            longest_note = max(longest_note, len(cells[columns.index("text")]))
        if any(row):
            batch.append([line, *row])
            # A note is its table's last column; the rest of a row is small.
            size += 200 + len(cells[-1])
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
    if longest_note == _EXCEL_CELL_LIMIT:
        source.remark(
            f"The longest note in {source.path} has {longest_note:,} characters, which is all that "
            "an Excel cell holds. Longer notes have probably lost their end."
        )


def read_cells(source: SourceFile) -> Iterator[Row]:
    """The wanted cells of each row, with the row's first line (in Parquet, its number)."""
    return _parquet_rows(source) if source.parquet_parts else _csv_rows(source)


def place(source: SourceFile, line: int) -> str:
    return f"{source.path}, {'row' if source.parquet_parts else 'line'} {line}"


def read_lines(source: SourceFile) -> Iterator[str]:
    opener: Any = gzip.open if source.gzipped else open
    options = {"encoding": source.encoding, "errors": "surrogateescape", "newline": ""}
    with refusing_damage(source), opener(source.path, "rt", **options) as stream:
        for number, line in enumerate(iter(partial(stream.readline, MAX_ROW_CHARACTERS), ""), 1):
            if _HOLE in line:
                raise GreenwhiteError(
                    f"{place(source, number)} is not text. Download or export the table again."
                )
            if len(line) == MAX_ROW_CHARACTERS:
                raise GreenwhiteError(
                    f"{place(source, number)} passes the limit of {len(line):,} characters."
                )
            if not line.isascii() and _UNDECODED.search(line):
                source.remark(f"{source.path} is not UTF-8, and was read as Windows-1252.")
                yield line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
            else:
                yield line


@contextmanager
def refusing_damage(source: SourceFile) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise GreenwhiteError(cut_off(str(source.path))) from error
    except OSError as error:
        cause = f"Cannot read {source.path}: {error.strerror}."
        raise GreenwhiteError(cause if error.strerror else cut_off(str(source.path))) from error


def cut_off(path: str) -> str:
    return f"{path} is cut off or damaged. Download or copy it again."


@contextmanager
def open_parquet(source: SourceFile, part: int) -> Iterator[Any]:
    import pyarrow.parquet as pq

    path = source.parquet_parts[part]
    try:
        with refusing_damage(source), pq.ParquetFile(path) as file:
            yield file
    except (ValueError, NotImplementedError) as error:
        raise GreenwhiteError(f"{path} is cut off, or is not a flat Parquet table.") from error


def _csv_rows(source: SourceFile) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    lines = islice(read_lines(source), source.lines_above_header, None)
    reader = csv.reader(lines, delimiter=source.delimiter, skipinitialspace=True, strict=True)
    wanted, width = list(source.present_columns.values()), len(source.columns)
    # A stray pair of quotes is valid CSV, but turns the rows between them into one value.
    swallowed = re.compile(rf"\n[\w.-]*(?:{re.escape(source.delimiter)}[^\n]*?){{2}}")
    line, count = source.lines_above_header + 1, 0
    try:
        header = next(reader)
        line += 1
        for cells in reader:
            start, line = line, source.lines_above_header + reader.line_num + 1
            if len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
                text = "".join(cells).strip()
                footer = _PSQL_FOOTER.fullmatch(text)
                if not text or (footer and int(footer[1]) == count):
                    continue
                raise GreenwhiteError(
                    f"{place(source, start)} has {len(cells)} values, but the header has {width}. "
                    "The file is cut off, or a quote or delimiter is out of place."
                )
            if line > start + 1 and any(
                swallowed.search(cells[n]) for n in source.one_line_positions
            ):
                raise GreenwhiteError(f"{place(source, start)}: stray quotes enclose several rows.")
            if cells != header:
                count += 1
                yield start, [cells[position] for position in wanted]
    except csv.Error as error:
        cause = "a quote is out of place or never closed"
        if "limit" in str(error):
            cause += f", or a value passes the limit of {MAX_ROW_CHARACTERS:,} characters"
        raise GreenwhiteError(f"{place(source, line)}: {cause}.") from error


def _parquet_rows(source: SourceFile) -> Iterator[Row]:
    number = 0
    for part in range(len(source.parquet_parts)):
        with open_parquet(source, part) as file:
            names = {column_key(name): name for name in file.schema_arrow.names}
            wanted = [names[source.columns[n]] for n in source.present_columns.values()]
            for batch in file.iter_batches(1024, columns=wanted):
                for cells in zip(*(_as_text(batch[name]) for name in wanted), strict=True):
                    number += 1
                    yield number, cells


def _as_text(column: Any) -> list[str]:
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_timestamp(column.type):
        column = pc.local_timestamp(column).cast(pa.timestamp("s"), safe=False)
    elif pa.types.is_floating(column.type):
        return ["" if value is None else str(value) for value in column.to_pylist()]
    return [value or "" for value in column.cast(pa.string()).to_pylist()]
