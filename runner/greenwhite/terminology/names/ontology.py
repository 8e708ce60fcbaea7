"""Reads an OBO ontology, such as the Disease Ontology or Mondo, as rows of clinical names."""

import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import LARGEST_TEXT, MIB, decode, read_text, require_regular
from greenwhite.terminology.names.codes import is_code, normalise_code
from greenwhite.terminology.names.words import tokens

_LINK = re.compile(r"ICD-?10-?CM\w*:\s*([^\s\"]+)", re.IGNORECASE)
_LOOSE_MATCH = re.compile(r"(?:broad|narrow|related|close)Match")
_EXACT_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s+EXACT\b([^\[]*)')
_ABBREVIATION = re.compile(r"\S*[A-Z]\S*[A-Z]\S*")
_SHORTEST_ABBREVIATION = 3


class Term(NamedTuple):
    names: list[str]  # its own, then its exact synonyms
    codes: set[str]  # every ICD-10-CM code or range that it links to
    is_loose: bool  # a link is marked as wider, narrower or merely related
    parents: list[str]


def is_an_ontology(path: Path, text: str) -> bool:
    """By its text too, since a browser may save one as doid.obo.txt."""
    return path.name.lower().endswith((".obo", ".obo.gz")) or "\n[Term]" in text


def unpacked_text(path: Path) -> str:
    if not path.name.lower().endswith(".obo.gz"):
        return read_text(path)
    try:
        require_regular(path)
        with gzip.open(path) as stream:
            raw = stream.read(LARGEST_TEXT + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise GreenwhiteError(f"Cannot unpack {path}: {error}.") from error
    if len(raw) > LARGEST_TEXT:
        raise GreenwhiteError(f"{path} unpacks to more than {LARGEST_TEXT // MIB} MiB, the limit.")
    return decode(raw, str(path))


def read_terms(text: str, path: Path) -> dict[str, Term]:
    """By id, without the obsolete ones."""
    import obonet

    # obonet parts stanzas at blank lines alone, which the format does not require.
    stripped = map(str.strip, io.StringIO(text, newline=None))
    lines = (line for line in stripped if line and line[0] != "!")
    spaced = "\n".join(f"\n{line}" if line[0] == "[" else line for line in lines)
    try:
        graph = obonet.read_obo(io.StringIO(f"ontology: any\n{spaced}"), include_clauses=True)
    except (ValueError, KeyError, TypeError) as error:
        fault = " ".join(str(error).split())[:200]
        raise GreenwhiteError(f"{path} is not an ontology in OBO format ({fault}).") from error
    return {key: _term(key, fields) for key, fields in graph.nodes(data=True) if "name" in fields}


def _term(key: str, fields: dict[str, Any]) -> Term:
    exact = filter(None, map(_EXACT_SYNONYM.match, fields.get("synonym", ())))
    names = [fields["name"], *(found[1] for found in exact if "DEPRECATED" not in found[2])]
    codes = set()
    for clause in fields["_clauses"].get("xref", ()):
        # Mondo lists near codes too, and says of each link what it is.
        kind = clause["trailing_modifier"] or ""
        if (link := _LINK.match(clause["value"])) and (
            "MONDO:equivalentTo" in kind or not key.startswith("MONDO:")
        ):
            codes.add(normalise_code(link[1]))
    loose = filter(_LOOSE_MATCH.search, fields.get("property_value", ()))
    is_loose = any(normalise_code(code) in codes for each in loose for code in _LINK.findall(each))
    unescaped = (
        " ".join(re.sub(r"\\(.)", r"\1", name).replace("|", " ").split()) for name in names
    )
    return Term([*dict.fromkeys(unescaped)], codes, is_loose, fields.get("is_a", []))


def one_to_one(terms: dict[str, Term]) -> Iterator[tuple[str, list[str]]]:
    """Each code that one term links to, and it to no other, with the names that are its alone."""
    links = Counter(code for term in terms.values() for code in term.codes)
    uses = Counter(name for term in terms.values() for name in {*map(str.lower, term.names)})
    for term in terms.values():
        for code in term.codes if len(term.codes) == 1 and not term.is_loose else ():
            if links[code] == 1 and is_code(code):
                yield code, [name for name in term.names if uses[name.lower()] == 1]


def is_an_abbreviation(name: str) -> bool:
    """True of "CJD" and "MEN2A", but not of "Creutzfeldt-Jakob" or a shouted "ACHONDROPLASIA"."""
    return len(name) < 9 and bool(_ABBREVIATION.fullmatch(name))


def ontology_rows(text: str, path: Path, known_words: set[str]) -> list[dict[str, str]]:
    """An abbreviation among the `known_words`, such as CHILD or CAP, has a meaning already."""
    rows = []
    for code, names in one_to_one(read_terms(text, path)):
        names = [n for n in names if len(n) >= _SHORTEST_ABBREVIATION and any(map(str.isalpha, n))]
        long = [name for name in names if not is_an_abbreviation(name)]
        short = [n for n in names if n not in long and "".join(tokens(n)) not in known_words]
        if long or short:
            cells = {"names": "|".join(long), "cased_abbreviations": "|".join(short)}
            rows.append({"icd_code": code} | cells)
    if not rows:
        raise GreenwhiteError(
            f"{path} links no term to an ICD-10-CM code one to one. "
            "A term needs a line such as `xref: ICD10CM:Q98.0`."
        )
    return rows
