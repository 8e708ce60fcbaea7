"""Turns the records of ClinicalCorp's sources, each in its own layout, into chunks."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from greenwhite.corpus.recipes import BuildSettings
from greenwhite.corpus.records import LeftOut, Source
from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import column_key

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
