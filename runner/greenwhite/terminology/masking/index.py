"""Finds names in a passage.

Each name is filed under one anchor word. A set intersection tells which anchors a passage holds,
and only the words around those are looked at in Python.
"""

import sys
from collections.abc import Callable, Iterable, Iterator

from greenwhite.terminology.masking.name_forms import (
    AnchoredForms,
    Stems,
    abbreviation_forms,
    anchored_forms,
    rarity,
    token_rarity,
)
from greenwhite.terminology.masking.other_senses import (
    ANYWHERE,
    Regions,
    innocent_contexts,
    is_abbreviation_here,
    lies_elsewhere,
)
from greenwhite.terminology.masking.passage import Keys, Passage
from greenwhite.terminology.masking.phrasing import WINDOW, locate
from greenwhite.terminology.names.cache import cached
from greenwhite.terminology.names.clinical_names import ABBREVIATIONS, Kind, Name

Match = tuple[int, int]  # the positions of the first and the last word

_LOOKAHEAD = 3


class _Node(dict[str, "_Node"]):
    """A trie of names as sets of words, rarest word first."""

    __slots__ = ("names",)

    def __init__(self) -> None:
        self.names: tuple[Stems, ...] = ()


class _Tries(dict[str, _Node]):
    """Builds an anchor's trie when a text first holds it, which most anchors never see."""

    __slots__ = ("filed",)

    def __init__(self) -> None:
        self.filed: dict[str, list[Stems]] = {}

    def __missing__(self, anchor: str) -> _Node:
        root = _Node()
        for stems in set(self.filed.get(anchor, ())):
            node = root
            for word in sorted(set(stems), key=rarity)[1:]:
                if word not in node:
                    node[word] = _Node()
                node = node[word]
            node.names += (stems,)
        self[anchor] = root
        return root


class _Shapes(dict[str, "_Shapes"]):
    """Where an exact phrase could lie around an anchor, as a trie of the tokens that follow it."""

    __slots__ = ("extents",)

    def __init__(self) -> None:
        self.extents: tuple[tuple[int, int, str], ...] = ()  # words before, length, first word


class NameIndex:
    """Must be given the `keys` with which its passages are read."""

    def __init__(self, keys: Keys, is_blind: bool = False) -> None:
        self._keys = keys
        self._contexts = innocent_contexts(is_blind)
        self.anchors: set[str] = set()
        self.words: set[str] = set()
        self._tries = _Tries()
        self._shapes = _Shapes()
        self._exact: set[str] = set()
        self._unstemmed: set[str] = set()
        self._abbreviations: dict[str, set[Name]] = {}

    def add(self, name: Name) -> None:
        if name.kind in ABBREVIATIONS:
            anywhere = name._replace(code="")
            for words in abbreviation_forms(name.text):
                self._abbreviations.setdefault(self._file(words), set()).add(anywhere)
            return
        forms = self._forms(name)
        for anchor, stems in self._with_variants(forms.stemmed):
            self._add_stemmed(anchor, stems)
        for unstemmed in forms.unstemmed:
            self.add_unstemmed(list(unstemmed))

    def _forms(self, name: Name) -> AnchoredForms:
        return anchored_forms(name.text, name.kind is Kind.SYNONYM, self._keys.respell)

    def _add_stemmed(self, anchor: str, *forms: Stems) -> None:
        self.anchors.add(anchor)
        self.words.update(*forms)
        self._tries.filed.setdefault(anchor, []).extend(forms)

    def _with_variants(self, forms: Iterable[tuple[str, Stems]]) -> Iterator[tuple[str, Stems]]:
        for anchor, stems in forms:
            yield anchor, stems
            for word in self._keys.variants.keys() & stems:
                for variant in self._keys.variants[word]:
                    varied = tuple(variant if each == word else each for each in stems)
                    yield min(varied, key=rarity), varied

    def add_cached(self, kind: str, inputs: str, names: Callable[[], Iterable[Name]]) -> None:
        """Adds many names, from disk if it can. `inputs` must change with them or the keys."""
        filed, others = cached(kind, inputs, lambda: self._prepare(names()))
        for anchor, forms in filed.items():
            stems = [tuple(map(sys.intern, form.split("\t"))) for form in forms]
            self._add_stemmed(anchor, *stems)
        for text, name_kind, code in others:
            self.add(Name(text, Kind(name_kind), code))

    def _prepare(self, names: Iterable[Name]) -> tuple[dict[str, list[str]], list[Name]]:
        """The stemmed forms by their anchors, and the few names that need more than those."""
        filed: dict[str, set[str]] = {}
        others = []
        for name in names:
            if name.kind not in ABBREVIATIONS:
                forms = self._forms(name)
                for anchor, stems in self._with_variants(forms.stemmed):
                    filed.setdefault(anchor, set()).add("\t".join(stems))
                if not forms.unstemmed:
                    continue
            others.append(name)
        return {anchor: list(each) for anchor, each in filed.items()}, others

    def add_exact(self, words: list[str]) -> None:
        """Match these tokens in this order, whatever lies between or around them."""
        if words:
            self._exact.add(self._file(words))

    def add_unstemmed(self, words: list[str]) -> None:
        """Match these very tokens, unless their context is an innocent one."""
        self._unstemmed.add(self._file(words))

    def _file(self, words: list[str]) -> str:
        at = words.index(min(words, key=token_rarity)) if len(words) > 1 else 0
        anchor = self._keys[words[at]]
        self.anchors.add(anchor)
        self.words.add(anchor)
        shapes = self._shapes
        for word in (anchor, *words[at + 1 : at + 1 + _LOOKAHEAD]):
            if word not in shapes:
                shapes[word] = _Shapes()
            shapes = shapes[word]
        if (extent := (at, len(words), words[0])) not in shapes.extents:
            shapes.extents += (extent,)
        return " ".join(words)

    def leads(self, vocabulary: set[str]) -> list[str]:
        """The anchors in a vocabulary, less those whose names all need a word that it lacks."""
        return [
            anchor
            for anchor in vocabulary & self.anchors
            if anchor in self._shapes
            or (node := self._tries[anchor]).names
            or not node.keys().isdisjoint(vocabulary)
        ]

    def find(
        self,
        passage: Passage,
        leads: list[str],
        where: dict[str, list[int]],
        regions: Regions = ANYWHERE,
    ) -> list[Match]:
        """`where` gives the positions of the leads. A match inside another is left out."""
        matches: list[Match] = []
        worded: set[Match] = set()
        keys = passage.keys
        for anchor in leads:
            node, shapes = self._tries[anchor], self._shapes.get(anchor)
            for position in where[anchor]:
                if node.names:
                    worded.add((position, position))
                if node:
                    start = position - WINDOW if position > WINDOW else 0
                    nearby = set(keys[start : position + WINDOW + 1])
                    if words := node.keys() & nearby:
                        _find_phrases(node, words, passage, position, nearby, worded)
                if shapes is not None:
                    self._find_literals(shapes, passage, position, matches)
        # Longest first, since a name inside one that is masked needs no second look.
        covered = -1
        for match in sorted(worded, key=_longest_first) if len(worded) > 1 else worded:
            if match[1] > covered and not (
                self._is_innocent(passage, match) or lies_elsewhere(passage, *match, regions)
            ):
                matches.append(match)
                covered = match[1]
        return _outermost(matches) if len(matches) > 1 else matches

    def _is_innocent(self, passage: Passage, match: Match) -> bool:
        if (verdict := passage.innocent.get(match)) is None:
            verdict = passage.innocent[match] = self._contexts.spare(passage, *match)
        return verdict

    def _find_literals(
        self, shapes: _Shapes, passage: Passage, position: int, matches: list[Match]
    ) -> None:
        words = passage.tokens
        at = position
        while True:
            for before, length, opening in shapes.extents:
                first = position - before
                if first >= 0 and words[first] == opening and first + length <= len(words):
                    match = (first, first + length - 1)
                    if self._is_literal(passage, match):
                        matches.append(match)
            at += 1
            if at == len(words) or words[at] not in shapes:
                return
            shapes = shapes[words[at]]

    def _is_literal(self, passage: Passage, match: Match) -> bool:
        first, last = match
        phrase = " ".join(passage.tokens[first : last + 1])
        if phrase in self._exact:
            return True
        if phrase in self._unstemmed and not self._is_innocent(passage, match):
            return True
        for name in self._abbreviations.get(phrase, ()):
            if is_abbreviation_here(name, passage, first, last, self._contexts):
                return True
        return False


def _find_phrases(
    node: _Node, words: set[str], passage: Passage, at: int, nearby: set[str], matches: set[Match]
) -> None:
    """`words` are those that lead on from the node and are `nearby`."""
    located = passage.located
    for word in words:
        child = node[word]
        for stems in child.names:
            if (sought := (stems, at)) not in located:
                located[sought] = locate(stems, passage, at)
            if match := located[sought]:
                matches.add(match)
        if child and (further := child.keys() & nearby):
            _find_phrases(child, further, passage, at, nearby, matches)


def _longest_first(match: Match) -> tuple[int, int]:
    return match[0], -match[1]


def _outermost(matches: list[Match]) -> list[Match]:
    kept = [(-1, -1)]
    for match in sorted(matches):
        if match[0] == kept[-1][0]:
            kept[-1] = match
        elif match[1] > kept[-1][1]:
            kept.append(match)
    return kept[1:]
