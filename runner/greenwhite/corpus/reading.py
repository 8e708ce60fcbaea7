"""Reads a source as chunks: its records are streamed, recognised by their fields, and split.

A source is a file, a folder, or a saved or published Hugging Face dataset.
"""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from greenwhite.corpus.recipes import BuildSettings
from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import UTF16_MARKS, column_key, decode, read_text

# Where it stands, for messages, and its fields.
Record = tuple[str, dict[str, Any]]
# Told why something is left out, and where it stands.
LeftOut = Callable[[str, str], None]

_JSON_LINES = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
_RECORDS = (*_JSON_LINES, ".parquet")
_TEXT = (".txt", ".md")
_READABLE = (*_RECORDS, *_TEXT, ".json", ".json.gz")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_NAMED = re.compile(r"([^=/\\]+)=(.+)")
_ROWS_AT_A_TIME = 64  # a row may be a whole guideline
# The guidelines' tags. The last five are scraped locally.
_PUBLISHERS = {
    "cco": "Cancer Care Ontario",
    "cdc": "Centers for Disease Control and Prevention",
    "cma": "Canadian Medical Association",
    "nice": "National Institute for Health and Care Excellence",
    "pubmed": "PubMed",
    "spor": "Strategy for Patient-Oriented Research",
    "who": "World Health Organization",
    "wikidoc": "WikiDoc",
    "aafp": "American Academy of Family Physicians",
    "cps": "Canadian Paediatric Society",
    "drugs": "Drugs.com",
    "gc": "GuidelineCentral",
    "idsa": "Infectious Diseases Society of America",
}
_UNREADABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Source:
    name: str
    location: Path | str  # a string is a dataset's name on the hub
    named: bool = False

    @classmethod
    def parse(cls, argument: str | Path) -> Self:
        """From PATH, a hub name, or either after NAME=."""
        text = str(argument)
        named = None if Path(text).exists() else _NAMED.fullmatch(text)
        name, place = named.groups() if named else ("", text)
        path = Path(place).expanduser()
        if place and path.exists():
            return cls(name or _default_name(path.resolve()), path.resolve(), bool(named))
        mistyped_path = place.lower().endswith(_READABLE) or path.parent.exists()
        if _HUB_NAME.fullmatch(place) and not mistyped_path:
            return cls(name or path.name, place, bool(named))
        raise GreenwhiteError(f"There is no file or folder '{place}'.")

    def records(self, left_out: LeftOut) -> Iterator[Record]:
        place = self.location
        if isinstance(place, str) or _is_saved_dataset(place):
            return _dataset(place)
        return _folder(place, left_out) if place.is_dir() else _file(place, place.name)


def _default_name(path: Path) -> str:
    if path.is_dir():  # MedRAG keeps each corpus in NAME/chunk
        return path.parent.name if path.name == "chunk" else path.name
    return Path(path.name.removesuffix(".gz")).stem


def _is_saved_dataset(folder: Path) -> bool:
    single = (folder / "state.json").is_file() and (folder / "dataset_info.json").is_file()
    return single or (folder / "dataset_dict.json").is_file()


def _folder(folder: Path, left_out: LeftOut) -> Iterator[Record]:
    files = sorted(_visible_files(folder), key=Path.as_posix)
    # Beside records, a text file is a README or a licence.
    wanted = _RECORDS if any(f.name.lower().endswith(_RECORDS) for f in files) else _TEXT
    for file in files:
        if file.name.lower().endswith(wanted):
            yield from _file(file, file.relative_to(folder).as_posix())
        else:
            left_out(f"files other than {', '.join(wanted)}", str(file))


def _visible_files(folder: Path) -> Iterator[Path]:
    for entry in folder.iterdir():
        if not entry.name.startswith("."):
            yield from _visible_files(entry) if entry.is_dir() else [entry]


def _file(path: Path, name: str) -> Iterator[Record]:
    lower = path.name.lower()
    if not lower.endswith(_READABLE):
        raise GreenwhiteError(f"{path} is of no known kind. The kinds are {', '.join(_READABLE)}.")
    if lower.endswith(_TEXT):
        yield str(path), {"id": name, "title": path.stem, "text": read_text(path)}
        return
    try:
        yield from _parquet(path) if lower.endswith(".parquet") else _json_lines(path)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise GreenwhiteError(f"Cannot read {path}: {error}") from error


def _json_lines(path: Path) -> Iterator[Record]:
    for number, line in enumerate(_lines(path), 1):
        place = f"{path}, line {number}"
        # Joining files leaves byte-order marks in the middle.
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            fields = json.loads(line, strict=False)
        except json.JSONDecodeError as error:
            raise GreenwhiteError(
                f"{place}: not JSON ({error.msg}, column {error.colno}). "
                "Each line must hold one whole record."
            ) from None
        if not isinstance(fields, dict):
            raise GreenwhiteError(f"{place}: each line must hold one JSON object.")
        yield place, fields


def _lines(path: Path) -> Iterator[str]:
    """The encodings of `read_text`, a line at a time."""
    with path.open("rb") as file:
        # By content, since browsers unpack a download and keep its name.
        raw = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        if raw.peek(2).startswith(UTF16_MARKS):
            yield from io.TextIOWrapper(raw, "utf-16", errors="replace")
            return
        # Latin-1 only finds the line ends, and gives each line's bytes back unchanged.
        for number, line in enumerate(io.TextIOWrapper(raw, "latin-1"), 1):
            yield decode(line.encode("latin-1"), f"{path}, line {number}")


def _parquet(path: Path) -> Iterator[Record]:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        rows = (row for batch in file.iter_batches(_ROWS_AT_A_TIME) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"{path}, row {number}", row


def _dataset(location: Path | str) -> Iterator[Record]:
    try:
        import datasets
    except ImportError as error:
        raise GreenwhiteError(
            f"Reading {location} as a Hugging Face dataset needs an extra: "
            "pip install 'greenwhite[datasets]'."
        ) from error
    load = datasets.load_dataset if isinstance(location, str) else datasets.load_from_disk
    try:
        loaded = load(str(location))  # mapped from disk, not held in memory
    except Exception as error:  # the hub, its HTTP client and each format have their own
        raise GreenwhiteError(f"Cannot load the dataset {location}: {error}") from error
    for split, rows in sorted(loaded.items()) if isinstance(loaded, dict) else [("", loaded)]:
        for number, row in enumerate(rows.with_format(None), 1):
            yield f"{location} {split}".rstrip() + f", row {number}", row


class Chunk(NamedTuple):
    source: str
    title: str
    doc_id: str
    paragraph_id: str  # empty until a whole document is split
    text: str


def tidied(text: str) -> str:
    """Without NULs and half characters, which JSON allows and Arrow and tokenizers do not."""
    return _UNREADABLE.sub(" ", text).replace("\r\n", "\n").strip()


def read_chunks(source: Source, settings: BuildSettings, left_out: LeftOut) -> Iterator[Chunk]:
    from semantic_text_splitter import TextSplitter

    splitter = TextSplitter(settings.chunk_size, overlap=settings.chunk_overlap)
    for number, (place, record) in enumerate(source.records(left_out), 1):
        fields = {column_key(name): value for name, value in record.items()}
        try:
            chunk = _recognise(fields)
        except ValueError as error:
            raise GreenwhiteError(f"{place}: {error}.") from None
        chunk = chunk._replace(
            source=chunk.source or source.name, doc_id=chunk.doc_id or str(number)
        )
        if fields.get("source") == "icrc":
            left_out("ICRC documents, which are not part of ClinicalCorp", place)
        elif not chunk.text:
            left_out("records without text", place)
        elif chunk.paragraph_id:
            yield chunk
        else:
            for paragraph, text in enumerate(splitter.chunks(chunk.text)):
                yield chunk._replace(paragraph_id=str(paragraph), text=text)


def _recognise(fields: dict[str, Any]) -> Chunk:
    def field(*names: str) -> str:
        return next(filter(None, (_as_text(name, fields.get(name)) for name in names)), "")

    source, title = field("source"), field("title")
    if "clean_text" in fields:  # the guidelines, which spell a missing title "None"
        publisher = _PUBLISHERS.get(source.lower(), source)
        return Chunk(
            publisher, "" if title == "None" else title, field("id"), "", field("clean_text")
        )
    if {"id", "content", "contents"} <= fields.keys():  # MedRAG's textbooks and StatPearls
        doc_id, _, paragraph_id = field("id").rpartition("_")
        if not (doc_id and paragraph_id):
            raise ValueError("a MedRAG id must read DOCUMENT_PARAGRAPH")
        return Chunk(source, title, doc_id, paragraph_id, field("content"))
    if fields.keys() & {"text", "content"}:  # MedWiki, scraped or chunked guidelines, and others
        doc_id = field("doc_id", "wiki_id", "id", "_id", "url")
        publisher = _PUBLISHERS.get(source, source)
        return Chunk(publisher, title, doc_id, field("paragraph_id"), field("text", "content"))
    raise ValueError(
        f"no known layout has the fields {', '.join(fields) or '(none)'}. "
        "A record needs its text in text, clean_text or content"
    )


def _as_text(name: str, value: Any) -> str:
    if value is None or value != value:  # pandas writes a missing value as NaN
        return ""
    if isinstance(value, float) and value.is_integer():  # and the ids beside it as floats
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"{name} must be text, not {type(value).__name__}")
    return tidied(str(value))
