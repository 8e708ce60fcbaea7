"""Reads the terminology's names into terms, and finds those that an answer holds.

Reading all 70,000 names would take several seconds. So each is filed unread under its rarest
dependable word, and a file is read when an answer first holds that word.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.scoring.matcher.spelling import Abbreviations
from greenwhite.scoring.matcher.statements import Joint, Scope, merged, read_clauses, reword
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
from greenwhite.terminology.names.words import prefixes, stem, tokens

_NONESSENTIAL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_EITHER = re.compile(r"([\w-]+) (?:and|or) ([\w-]+)")
_BOTH = re.compile(r"\b(?:both|combined|mixed|with)\b", re.IGNORECASE)
_SEVENTH_CHARACTER = re.compile(r" (?:(?:initial|subsequent) encounter.*|sequela$)")

_Name = tuple[str, str, Kind]  # text, code and kind

_EXTERNAL_CAUSES = "VWXY"
_SHORTEST_SIDED_CODE = 5
_CONJUNCTIONS = ("and", "or")


class Wording(NamedTuple):
    """One name of one code."""

    code: str
    kind: Kind
    words: Terms
    lead: Phrase  # the name without its causes and companions
    companions: tuple[Phrase, ...]


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, punctuation or seventh character."""
    key = " ".join(tokens(text))
    return _SEVENTH_CHARACTER.sub("", key) if "encounter" in key or "sequela" in key else key


def is_legible(text: str) -> bool:
    """False of Chinese or Arabic, whose letters the normaliser drops."""
    return text.isascii() or "Lo" not in map(unicodedata.category, text)


def essential_text(name: str) -> str:
    """The tabular list brackets the words that a diagnosis may have or lack."""
    return reword(_NONESSENTIAL.sub("", name))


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
        for words, joint, scope in read_clauses(text):
            phrase = self._lexicon.phrase(words)
            if scope is Scope.DENIED:
                stated += [phrase] if joint is Joint.COMMA and not phrase.head and stated else []
            elif scope is Scope.STATED and not (joint is Joint.PLACE and phrase.is_a_name):
                stated.append(phrase)
            else:
                rest += merged([phrase]).words
                companions += [merged([phrase])] if scope is Scope.COMPANION and phrase.head else []
        lead = merged(stated)
        return Wording(code, kind, frozenset([*lead.words, *rest]), lead, tuple(companions))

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
        self, terminology: Terminology, reader: NameReader, abbreviations: Abbreviations
    ) -> None:
        self._reader = reader
        self._abbreviations = abbreviations
        self._titled: dict[str, list[_Name]] = {}
        self._unread: dict[str, list[_Name]] = {}
        self._read: dict[str, list[Wording]] = {}
        self._file = cache(self._read_file)
        self._dependable_term = cache(self._find_dependable_term)
        cues = rule_table("answer_cues", "phrase", "cue")
        self._cue_words = frozenset(word for phrase, _ in cues for word in phrase.split())
        names = [*_names(terminology)]
        for name in names:
            if name[2] is Kind.TITLE:
                self._titled.setdefault(text_key(name[0]), []).append(name)
        self._names = [name for name in names if _is_searched(*name)]
        split = [
            essential_text(text).lower().replace(",", " ,").split() for text, _, _ in self._names
        ]
        self._counts = Counter(chain.from_iterable(split))
        self._denials = frozenset(
            min(phrase.split(), key=self._counts.__getitem__)
            for phrase, cue in cues
            if cue == "denies_next"
        )
        for name, words in zip(self._names, split, strict=True):
            self._add(name, words)

    def titled(self, text: str) -> list[Wording]:
        """The codes whose official title is this very text."""
        return [self._reader.read(*name) for name in self._titled.get(text_key(text), ())]

    def within(self, words: Terms) -> list[Wording]:
        """The names that are made of these words alone."""
        filed = (word for word in sorted(words) if word in self._unread or word in self._read)
        return [name for word in filed for name in self._file(word) if name.words <= words]

    def _add(self, name: _Name, words: list[str]) -> None:
        rarest, fewest = "", len(self._names)
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if word in self._denials:
                break
            if self._counts[word] < fewest and (found := self._dependable_term(word)):
                is_optional = before in _CONJUNCTIONS or after in _CONJUNCTIONS
                if not is_optional and before not in prefixes():
                    rarest, fewest = found, self._counts[word]
        if rarest:
            self._unread.setdefault(rarest, []).append(name)
            return
        for wording in self._reader.readings(*name):
            if wording.lead.words:
                self._read.setdefault(max(wording.words), []).append(wording)

    def _find_dependable_term(self, word: str) -> str:
        """The term that the word becomes wherever it stands, if there is one."""
        if not word.isalpha() or word in self._cue_words or word in prefixes():
            return ""
        if stem(word) in changeable_stems() or self._abbreviations.is_one(word):
            return ""
        found = terms(word)
        return found[0] if found and found[0] not in changeable_stems() else ""

    def _read_file(self, word: str) -> list[Wording]:
        unread = (self._reader.readings(*name) for name in self._unread.get(word, ()))
        # A name that was read without its rarest word was misread.
        found = (name for name in chain.from_iterable(unread) if word in name.words)
        return [*self._read.get(word, ()), *found]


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


def _is_searched(text: str, code: str, kind: Kind) -> bool:
    """A code for one side is left out, since it is reached from its parent."""
    if kind is Kind.SYNONYM:
        return True
    is_sided = " left " in f"{text} " or " right " in f"{text} "
    return code[0] not in _EXTERNAL_CAUSES and not (is_sided and len(code) >= _SHORTEST_SIDED_CODE)
