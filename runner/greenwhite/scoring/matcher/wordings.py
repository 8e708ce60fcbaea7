"""Reads the terminology's names into terms, and finds those that an answer holds.

Reading all 70,000 names would take several seconds. So each is filed unread under its rarest
dependable word, and a file is read when an answer first holds that word. The files are cached.
"""

import json
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple, TypedDict

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.scoring.matcher.spelling import Abbreviations
from greenwhite.scoring.matcher.statements import Joint, Scope, essential_text, merged, read_clauses
from greenwhite.scoring.matcher.terms import (
    HEAD_SORTS,
    Lexicon,
    Phrase,
    Sort,
    Terms,
    changeable_stems,
    term,
    terms,
)
from greenwhite.terminology import Kind, Terminology
from greenwhite.terminology.names.cache import cached
from greenwhite.terminology.names.codes import CATEGORY_LENGTH
from greenwhite.terminology.names.words import prefixes, stem, tokens

_EITHER = re.compile(r"([\w-]+) (?:and|or) ([\w-]+)")
_BOTH = re.compile(r"\b(?:both|combined|mixed|with)\b", re.IGNORECASE)
_SEVENTH_CHARACTER = re.compile(r" (?:(?:initial|subsequent) encounter.*|sequela$)")

_Name = tuple[str, str, Kind]  # text, code and kind

_EXTERNAL_CAUSES = "VWXY"
_FEW_CATEGORIES = 2
_SHORTEST_SIDED_CODE = 5
_CONJUNCTIONS = ("and", "or")


class Wording(NamedTuple):
    """One name of one code."""

    code: str
    kind: Kind
    words: Terms
    lead: Phrase  # the name without its causes and companions
    companions: tuple[Phrase, ...]
    denied: tuple[Terms, ...]  # the "fistula" of "without fistula"


class _Files(TypedDict):
    """A term's names are one text, with a line of JSON for each, which loads far faster."""

    titled: dict[str, str]  # for a title's key, its codes with spaces between them
    by_rarest: dict[str, str]
    by_last: dict[str, str]  # those with no dependable word, by their last term from A to Z
    common: list[str]  # the terms that the names of many categories hold


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, punctuation or seventh character."""
    key = " ".join(tokens(text))
    return _SEVENTH_CHARACTER.sub("", key) if "encounter" in key or "sequela" in key else key


def is_legible(text: str) -> bool:
    """False of Chinese or Arabic, whose letters the normaliser drops."""
    return text.isascii() or "Lo" not in map(unicodedata.category, text)


class NameReader:
    def __init__(self, lexicon: Lexicon, abbreviations: Abbreviations) -> None:
        self._lexicon = lexicon
        self._abbreviations = abbreviations
        self.read = lru_cache(maxsize=1 << 16)(self._read)

    def _read(self, text: str, code: str, kind: Kind) -> Wording:
        text = essential_text(text)
        if kind is not Kind.TITLE:
            text = self._abbreviations.spell_out(text)
        stated: list[Phrase] = []
        rest: list[str] = []
        companions: list[Phrase] = []
        denied: list[Terms] = []
        for words, joint, scope in read_clauses(text):
            phrase = self._lexicon.phrase(words)
            if scope is Scope.DENIED:
                is_detail = joint is Joint.COMMA and not phrase.head
                stated += [phrase] if is_detail and stated else []
                denied += [] if is_detail else [frozenset(phrase.words)]
            elif scope is Scope.STATED and not (joint is Joint.PLACE and phrase.is_a_name):
                stated.append(phrase)
            else:
                rest += merged([phrase]).words
                companions += [merged([phrase])] if scope is Scope.COMPANION and phrase.head else []
        lead = merged(stated)
        said = frozenset([*lead.words, *rest])
        return Wording(code, kind, said, lead, tuple(companions), tuple(denied))

    def readings(self, text: str, code: str, kind: Kind) -> Iterator[Wording]:
        """The name, and each side of an "and", which in a title means "or"."""
        yield self.read(text, code, kind)
        if kind is Kind.SYNONYM or (" and " not in text and " or " not in text):
            return
        for found in _EITHER.finditer(text):
            sorts = {self._lexicon.sort(term("".join(tokens(word)))) for word in found.groups()}
            are_alike = sorts == {Sort.SITE} or sorts <= set(HEAD_SORTS)
            if are_alike and not _BOTH.search(text, 0, found.start()):
                for word in found.groups():
                    yield self.read(text[: found.start()] + word + text[found.end() :], code, kind)


class WordingIndex:
    def __init__(
        self,
        terminology: Terminology,
        reader: NameReader,
        abbreviations: Abbreviations,
        fingerprint: str,
    ) -> None:
        self._terminology = terminology
        self._reader = reader
        self._file = cache(self._read_file)
        self._files: _Files = cached(
            "names", fingerprint, lambda: _Filer(terminology, reader, abbreviations).files
        )

    @cached_property
    def common(self) -> Terms:
        """Any other term all but names its disease, as "Klinefelter" and "Gnathostoma" do."""
        return frozenset(self._files["common"])

    def titled(self, text: str) -> list[Wording]:
        """The codes whose official title is this very text."""
        codes = self._files["titled"].get(text_key(text), "").split()
        title = self._terminology.title
        return [self._reader.read(title(code) or "", code, Kind.TITLE) for code in codes]

    def within(self, words: Terms) -> list[Wording]:
        """The names that are made of these words alone."""
        by_rarest, by_last = self._files["by_rarest"], self._files["by_last"]
        filed = (word for word in sorted(words) if word in by_rarest or word in by_last)
        return [name for word in filed for name in self._file(word) if name.words <= words]

    def _read_file(self, word: str) -> list[Wording]:
        by_last = self._readings(self._files["by_last"].get(word, ""))
        by_rarest = self._readings(self._files["by_rarest"].get(word, ""))
        return [
            *(name for name in by_last if name.lead.words and max(name.words) == word),
            # A name that was read without its rarest word was misread.
            *(name for name in by_rarest if word in name.words),
        ]

    def _readings(self, names: str) -> Iterator[Wording]:
        for text, code, kind in map(json.loads, names.splitlines()):
            yield from self._reader.readings(text, code, Kind(kind))


class _Filer:
    def __init__(
        self, terminology: Terminology, reader: NameReader, abbreviations: Abbreviations
    ) -> None:
        self._reader = reader
        self._abbreviations = abbreviations
        self._dependable_term = cache(self._find_dependable_term)
        self.files = _Files(titled={}, by_rarest={}, by_last={}, common=[])
        cues = rule_table("answer_cues", "phrase", "cue")
        self._cue_words = frozenset(word for phrase, _ in cues for word in phrase.split())
        names, titled = [*_names(terminology)], self.files["titled"]
        for text, code, kind in names:
            if kind is Kind.TITLE:
                key = text_key(text)
                titled[key] = f"{titled.get(key, '')} {code}"
        names = [name for name in names if _is_searched(*name)]
        split = [essential_text(text).lower().replace(",", " ,").split() for text, _, _ in names]
        self._counts = Counter(chain.from_iterable(split))
        self._denials = frozenset(
            min(phrase.split(), key=self._counts.__getitem__)
            for phrase, cue in cues
            if cue == "denies_next"
        )
        for name, words in zip(names, split, strict=True):
            self._add(name, words)
        self.files["common"] = _common_terms(names)

    def _add(self, name: _Name, words: list[str]) -> None:
        rarest, fewest = "", math.inf
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if word in self._denials:
                break
            if self._counts[word] < fewest and (found := self._dependable_term(word)):
                is_optional = before in _CONJUNCTIONS or after in _CONJUNCTIONS
                if not is_optional and before not in prefixes():
                    rarest, fewest = found, self._counts[word]
        if rarest:
            _file(name, rarest, self.files["by_rarest"])
            return
        for last in {max(each.words) for each in self._reader.readings(*name) if each.lead.words}:
            _file(name, last, self.files["by_last"])

    def _find_dependable_term(self, word: str) -> str:
        """The term that the word becomes wherever it stands, if there is one."""
        if not word.isalpha() or word in self._cue_words or word in prefixes():
            return ""
        if stem(word) in changeable_stems() or self._abbreviations.is_one(word):
            return ""
        found = terms(word)
        return found[0] if found and found[0] not in changeable_stems() else ""


def _file(name: _Name, word: str, files: dict[str, str]) -> None:
    files[word] = f"{files.get(word, '')}{json.dumps(name)}\n"


def _names(terminology: Terminology) -> Iterator[_Name]:
    for code in terminology.codes():
        if title := terminology.title(code):
            yield title, code, Kind.TITLE
        for text in terminology.inclusion_terms(code):
            yield text, code, Kind.INCLUSION
        for name in terminology.clinical_names(code):
            # An abbreviation of one word is spelled out before the index is asked.
            if name.kind is Kind.SYNONYM or (name.kind is not Kind.CLUE and " " in name.text):
                yield name.text, code, Kind.SYNONYM


def _common_terms(names: list[_Name]) -> list[str]:
    texts: dict[str, list[str]] = {}
    for text, code, _ in names:
        texts.setdefault(code[:CATEGORY_LENGTH], []).append(text)
    held = ({*map(term, {*tokens(" ".join(group))})} for group in texts.values())
    spread = Counter(chain.from_iterable(held))
    return sorted(word for word, categories in spread.items() if categories > _FEW_CATEGORIES)


def _is_searched(text: str, code: str, kind: Kind) -> bool:
    """A code for one side is left out, since it is reached from its parent."""
    if kind is Kind.SYNONYM:
        return True
    is_sided = " left " in f"{text} " or " right " in f"{text} "
    return code[0] not in _EXTERNAL_CAUSES and not (is_sided and len(code) >= _SHORTEST_SIDED_CODE)
