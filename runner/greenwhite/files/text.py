"""Reads small text files as editors and spreadsheets save them."""

import codecs
import csv
import io
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from greenwhite.errors import GreenwhiteError

DELIMITERS = ",;\t|"
MIB = 2**20
LARGEST_TEXT = 256 * MIB
LARGEST_SETTINGS = MIB
LONGEST_CELL = 131_072  # the csv module's own limit
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
ROWS_ABOVE_HEADER = 20

_CELL_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^,;|\t\r\n]*")
_NOT_TEXT = {
    (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "is compressed. Unpack it first",
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "is a workbook, a document or a zip. Save it as CSV or text",
    (b"{\\rtf",): "is rich text. Save it as plain text",
    (b"PAR1\x15",): "is a Parquet file, not text",
}


def open_bytes(path: Path) -> io.BufferedReader:
    """A text file, undecoded. Pipes and devices are refused: files are read more than once."""
    try:
        require_regular(path)
        stream = path.open("rb")
    except OSError as error:
        raise GreenwhiteError(f"Cannot read {path}: {error.strerror}.") from error
    for signatures, fault in _NOT_TEXT.items():
        if stream.peek().startswith(signatures):
            stream.close()
            raise GreenwhiteError(f"{path} {fault}.")
    return stream


def require_regular(path: Path) -> None:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
        raise GreenwhiteError(f"{path} is {kind}, not a file.")


def read_text(path: Path, limit: int = LARGEST_TEXT) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    return _decoded(path, limit).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(path: Path, limit: int = LARGEST_TEXT) -> str:
    with open_bytes(path) as stream:
        if (size := path.stat().st_size) > limit:
            raise GreenwhiteError(
                f"{path} holds {size / MIB:,.1f} MiB, and the limit is {limit // MIB} MiB. "
                "Is it the right file?"
            )
        raw = stream.read()
    text = decode(raw, str(path))
    if "\0" in text:
        raise GreenwhiteError(f"{path} is not a text file. Save it as UTF-8 text or CSV.")
    return text


def decode(raw: bytes, origin: str) -> str:
    """By its byte-order mark, or else as UTF-8, or else as Windows-1252."""
    # Libraries that guess by statistics misread short files.
    from bs4.dammit import UnicodeDammit

    if raw in (b"", codecs.BOM_UTF8, *UTF16_MARKS):
        return ""
    # Latin-1 takes any bytes, so that the library never goes on to guess.
    read = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252", "latin-1"])
    if read.original_encoding in ("cp1252", "latin-1") and _holds_utf8(raw):
        raise GreenwhiteError(
            f"{origin} mixes UTF-8 with another encoding. Retype the letters that an editor "
            "shows wrongly, and save it as UTF-8."
        )
    if read.original_encoding == "latin-1":
        raise GreenwhiteError(f"{origin} is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return read.unicode_markup or ""


def _holds_utf8(raw: bytes) -> bool:
    """Read as Windows-1252, such a cell would be garbled, and a name in it would go unmasked."""
    cells = _CELL_BEYOND_ASCII.finditer(raw)
    return any("\ufffd" not in cell[0].decode(errors="replace") for cell in cells)


def column_key(heading: str) -> str:
    """'ICD Code ', 'IcdCode', R's 'ICD.Code' and 'icd_code' name the same column."""
    return re.sub(r"[\s_.-]+|(?<=[a-z])(?=[A-Z])", "_", heading.strip()).lower()


def first_cells(path: Path) -> set[str]:
    """As column keys, the cells of the lines where a table's header may stand."""
    lines = read_text(path).split("\n", ROWS_ABOVE_HEADER + 1)[: ROWS_ABOVE_HEADER + 1]
    return {column_key(cell) for line in lines for cell in re.split(f'["{DELIMITERS}]', line)}


def read_table(
    path: Path, required: Sequence[str], verbatim: bool = False, optional: Sequence[str] = ()
) -> list[tuple[int, dict[str, str]]]:
    """The rows under the first line that names the `required` columns, with their line numbers.

    With `verbatim`, cells keep their outer whitespace and their own newlines.
    """
    text = _decoded(path) if verbatim else read_text(path)
    return parse_table(text, path, required, verbatim, optional)


def parse_table(
    text: str,
    path: Path,
    required: Sequence[str],
    verbatim: bool = False,
    optional: Sequence[str] = (),
) -> list[tuple[int, dict[str, str]]]:
    grid = parse_grid(text, path, lambda columns: set(required) <= set(columns), verbatim)
    if grid is None:
        raise GreenwhiteError(f"{path} needs a header row with the columns {', '.join(required)}.")
    columns = [column_key(heading) for heading in grid.headings]
    if twice := [name for name in (*required, *optional) if columns.count(name) > 1]:
        raise GreenwhiteError(f"{path} has two columns named {twice[0]}.")
    return [(line, dict(zip(columns, cells, strict=False))) for line, cells in grid.rows]


class Grid(NamedTuple):
    headings: list[str]
    rows: Iterator[tuple[int, list[str]]]


def parse_grid(
    text: str, path: Path, is_header: Callable[[list[str]], bool], verbatim: bool = False
) -> Grid | None:
    """The table under the first line whose column keys pass for its header."""
    lines = io.StringIO(text, newline="").readlines()
    for above, line in enumerate(lines[: ROWS_ABOVE_HEADER + 1]):
        start = [line[:LONGEST_CELL]]
        for delimiter in DELIMITERS:
            cells = next(csv.reader(start, delimiter=delimiter, skipinitialspace=True), [])
            if is_header([column_key(cell) for cell in cells]):
                return Grid(cells, _rows(path, lines, above + 1, cells, delimiter, verbatim))
    return None


def _rows(
    path: Path, lines: list[str], start: int, columns: list[str], delimiter: str, verbatim: bool
) -> Iterator[tuple[int, list[str]]]:
    padded = not verbatim or f"{delimiter} " in lines[start - 1]
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=padded, strict=True)
    try:
        for cells in reader:
            values = [cell.strip() for cell in cells]
            line = start + reader.line_num
            # The csv module's own limit is one for the process, and MIMIC's reader raises it.
            if max(map(len, cells), default=0) > LONGEST_CELL:
                raise csv.Error("field limit")
            if any(values[len(columns) :]):
                raise GreenwhiteError(
                    f"{path}, line {line}: more values than columns. "
                    f"Put quotes around text that holds {delimiter!r}."
                )
            if any(values):
                yield line, (cells if verbatim else values) + [""] * (len(columns) - len(values))
    except csv.Error as error:
        line = start + reader.line_num
        fault = f"broken quoting ({error})"
        if "field limit" in str(error):
            fault = f"a cell is longer than {LONGEST_CELL:,} characters, or a quote is not closed"
        raise GreenwhiteError(f"{path}, line {line}: {fault}.") from error


def as_cell(text: str) -> str:
    """Text that a spreadsheet will show as it is, and not run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
