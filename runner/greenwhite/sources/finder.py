"""Finds one table and learns from its header and first rows how it was saved."""

import codecs
import csv
import gzip
import re
from itertools import islice
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import DELIMITERS, column_key
from greenwhite.sources.cells import open_parquet, read_cells, read_lines, refusing_damage
from greenwhite.sources.folders import FLAGS, find_release, parquet_parts, table_paths
from greenwhite.sources.tables import SourceFile, TableSpec

# MIMIC's largest table here has 158 million rows, and its widest 25 columns.
MAX_GIGABYTES = 32
MAX_PARQUET_ROWS = 200_000_000
MAX_COLUMNS = 1000
_LINES_ABOVE_HEADER = 20
_IDS = ("subject_id", "hadm_id")
_NULL_WORDS = ["NA", "NULL", "null", "NaN", "nan", "NaT", "<NA>", "#N/A"]
# What the casts in warehouse/macros/reading.sql take as it stands.
_PLAIN_INTEGER = re.compile(r"-?[0-9]{1,18}(?:\.0+)?")
_PLAIN_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
_PLAIN_TIME = re.compile(r"\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or a workbook",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x1f\x8b": "gzipped twice",
    b"version https://git-lfs": "a Git LFS pointer",
}


def find_source(spec: TableSpec, named: Path) -> SourceFile:
    source = SourceFile(module=spec.module, table=spec.name, positions=dict.fromkeys(spec.columns))
    try:
        release = find_release(named, spec.module)
        paths = table_paths(release, spec.module, spec.name)
        if paths:
            source.path = paths[0]
            with refusing_damage(source):
                _inspect(source, spec, paths[0])
                source.warning = _other_forms(source, paths[0], paths[1:])
            return source
        places = f"{release / spec.module} or {release}"
        absent = f"{spec.name}.csv.gz, {spec.name}.csv or Parquet was not found in {places}"
        if spec.required:
            source.problem = f"Required table {absent} (see {FLAGS[spec.module]})."
        else:
            source.warning = f"{absent}; that evidence is unavailable."
    except GreenwhiteError as error:
        source.problem = str(error)
    return source


def _other_forms(source: SourceFile, path: Path, others: list[Path]) -> str | None:
    for other in others:
        if other.suffix.lower() not in (".csv", ".tsv", ".gz"):
            continue
        # What `gunzip --keep` leaves has the size that the gzip's last four bytes state.
        with path.open("rb") as stream:
            stream.seek(-4, 2)
            unpacked_size = int.from_bytes(stream.read(), "little")
        if not source.gzipped or unpacked_size != other.stat().st_size % 2**32:
            raise GreenwhiteError(f"{path} and {other.name} differ. Move one of them away.")
    ignored = ", ".join(other.name for other in others)
    return f"Reading {path}, not {ignored} beside it." if others else None


def _inspect(source: SourceFile, spec: TableSpec, path: Path) -> None:
    source.parquet_parts = parquet_parts(path)
    if sum(file.stat().st_size for file in source.files) > MAX_GIGABYTES * 10**9:
        raise GreenwhiteError(f"{path} passes the limit of {MAX_GIGABYTES} GB for a table.")
    if not source.parquet_parts:
        _recognise_format(source, path)
    if source.parquet_parts:
        _read_schema(source)
    else:
        _read_header(source, spec)
    _place_columns(source, spec)

    first_rows = islice(read_cells(source), 20 if _is_note(spec) else 1000)
    sample = [cells for _, cells in first_rows if "".join(cells).strip()]
    plain = dict.fromkeys(spec.integers, _PLAIN_INTEGER) | dict.fromkeys(spec.times, _PLAIN_TIME)
    plain |= dict.fromkeys(spec.numbers, _PLAIN_NUMBER)
    for index, column in enumerate(source.present_columns):
        values = {cells[index] for cells in sample}
        # Where missing text is left empty, NA is something that somebody wrote.
        is_free_text = column not in plain
        is_literal = is_free_text and ("" in values or column in spec.never_null)
        source.null_words[column] = ["", "\\N", *([] if is_literal else _NULL_WORDS)]
        values -= set(source.null_words[column])
        if not is_free_text:
            source.is_plain &= all(map(plain[column].fullmatch, values))
    source.is_plain &= not source.remarks


def _recognise_format(source: SourceFile, path: Path) -> None:
    with path.open("rb") as stream:
        magic = stream.read(4)
    if magic == b"PAR1":
        source.parquet_parts = [path]
        return
    source.gzipped = magic.startswith(b"\x1f\x8b")
    with gzip.open(path) if source.gzipped else path.open("rb") as unpacked:
        head = unpacked.read(4096)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source.encoding = "utf-16"
    elif head[:8].count(0) == 4:
        source.encoding = "utf-16-le" if head[0] else "utf-16-be"
    text = head.decode(source.encoding, errors="replace").strip().lower()
    if not text:
        raise GreenwhiteError(f"{path} is empty. Download or export it again.")
    if text.startswith("<") and any(t in text for t in ("<!doctype", "<html", "<?xml", "<head")):
        raise GreenwhiteError(f"{path} is a web page, not a table. Log in and download it again.")
    for start, kind in _OTHER_FORMATS.items():
        if head.startswith(start):
            raise GreenwhiteError(f"{path} is {kind}. Save the table as CSV or Parquet.")


def _read_schema(source: SourceFile) -> None:
    rows = 0
    for part, path in enumerate(source.parquet_parts):
        with open_parquet(source, part) as file:
            schema, rows = file.schema_arrow, rows + file.metadata.num_rows
        if not part:
            first, source.columns = schema, [column_key(name) for name in schema.names]
        if set(schema.names) != set(first.names):
            raise GreenwhiteError(f"{path} has other columns than {source.parquet_parts[0].name}.")
        for column in schema:
            if column_key(column.name) in _IDS and str(column.type) in ("float", "halffloat"):
                raise GreenwhiteError(
                    f"{path}, column {column.name}: a 32-bit float has too few digits for an id."
                )
        # DuckDB would move a zoned time into this computer's zone, and force each part into the
        # types of the first.
        source.is_plain &= schema.equals(first) and not any(
            getattr(kind, "tz", None) for kind in schema.types
        )
    if rows > MAX_PARQUET_ROWS:
        raise GreenwhiteError(f"{source.path} passes the limit of {MAX_PARQUET_ROWS:,} rows.")


def _read_header(source: SourceFile, spec: TableSpec) -> None:
    lines = list(islice(read_lines(source), _LINES_ABOVE_HEADER + 1))
    readings = [
        (above, delimiter, _headings(line, delimiter))
        for above, line in enumerate(lines)
        for delimiter in DELIMITERS
    ]
    above, source.delimiter, source.columns = max(
        readings, key=lambda reading: len(set(reading[2]) & set(spec.columns))
    )
    source.lines_above_header = above
    # Notes that may have been through Excel are checked for its cell limit.
    from_windows = _is_note(spec) and lines[above].endswith("\r\n")
    source.is_plain = source.encoding == "utf-8-sig" and not above and not from_windows


def _headings(line: str, delimiter: str) -> list[str]:
    cells = csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)
    return [column_key(cell) for cell in next(cells, [])]


def _place_columns(source: SourceFile, spec: TableSpec) -> None:
    table = f"Table {spec.name} ({source.path})"
    if len(source.columns) > MAX_COLUMNS:
        raise GreenwhiteError(f"{table} passes the limit of {MAX_COLUMNS:,} columns.")
    renamed = {old: new for old, new in spec.former_names.items() if new not in source.columns}
    columns = [renamed.get(name, name) for name in source.columns]
    needed = [name for name in spec.columns if name not in spec.optional_columns]
    if missing := [name for name in needed if name not in columns]:
        raise GreenwhiteError(f"{table} has no column {', '.join(missing)}.")
    if twice := [name for name in spec.columns if columns.count(name) > 1]:
        raise GreenwhiteError(f"{table} has two columns named {twice[0]}.")
    source.positions.update({c: columns.index(c) for c in spec.columns if c in columns})
    source.integers = [name for name in source.present_columns if name in spec.integers]
    source.times = [name for name in source.present_columns if name in spec.times]
    source.numbers = [name for name in source.present_columns if name in spec.numbers]
    others = {*spec.integers, *spec.times, *spec.numbers, "text"}
    source.one_line_positions = [n for n, name in enumerate(columns) if name not in others]


def _is_note(spec: TableSpec) -> bool:
    return "text" in spec.columns
