"""Reads a misspelt, clipped or compound word as the disease or site that it contains."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import digits

from rapidfuzz.distance import OSA

from greenwhite.terminology.names.rules import rule_table, split_cell
from greenwhite.terminology.names.words import Role, prefixes, role, sound, stem

_SHORTEST = 7
_SHORTEST_CUT = 3
_SHORTEST_BY_SOUND = 8
_SHORTEST_SURNAME = 6


class NoteSpeller:
    """Leaves alone any word of the terminology, so "dysphasia" never becomes "dysphagia"."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = frozenset(known)
        self.respell = lru_cache(maxsize=1 << 16)(self._respell)
        self._shorthand = {
            stem(short): stem(word)
            for word, cell in rule_table("chart_shorthand", "word", "shortened_to")
            for short in split_cell(cell)
        }
        self._by_deletion: dict[str, list[str]] = {}
        self._by_sound: dict[str, str] = {}
        for word in sorted(self._known):
            if len(word) >= _SHORTEST_BY_SOUND and role(word) in {Role.DISEASE, Role.LESION}:
                self._by_sound[sound(word)] = word
            elif len(word) >= _SHORTEST_SURNAME and role(word) is Role.OTHER:
                # The stem of "Koehler" has lost its "o", as that of "oedema" has.
                for spelt in {word, word.replace("o", "e", 1)}:
                    self._by_sound.setdefault(sound(spelt), word)
            if len(word) >= _SHORTEST and role(word) in {Role.DISEASE, Role.LESION}:
                for shorter in _deletions(word):
                    self._by_deletion.setdefault(shorter, []).append(word)

    def clippings(self, word: str) -> Iterator[str]:
        """The ways to cut a long disease word short, such as "hyponat", that are no other word."""
        if role(stem(word)) is Role.DISEASE:
            starts = (word[:end] for end in range(_SHORTEST, len(word) - _SHORTEST_CUT + 1))
            yield from (start for start in starts if stem(start) not in self._known)

    def _respell(self, word: str) -> str:
        if word in self._shorthand:
            return self._shorthand[word]
        unnumbered = word.rstrip(digits)
        if unnumbered != word and role(stem(unnumbered)) is Role.DISEASE:
            return stem(unnumbered)
        if not _SHORTEST - 1 <= len(word) <= 40 or word in self._known or not word.isalpha():
            return word
        if role(word) not in {Role.OTHER, Role.DISEASE}:
            return word
        for shorter in _deletions(word):
            for candidate in self._by_deletion.get(shorter, ()):
                if _is_typo(word, candidate):
                    return candidate
        if alike := self._by_sound.get(sound(word)):
            return alike
        for cut in range(3, len(word) - 5):
            head, tail = word[:cut], stem(word[cut:])
            # "Antiepileptic" is a drug, and so evidence.
            is_compound = head != "anti" and (head in prefixes() or head[-1] in "eio")
            if is_compound and tail in self._known and role(tail) in {Role.DISEASE, Role.SITE}:
                return tail
        return word


def _is_typo(word: str, meant: str) -> bool:
    # Ordinary words lie one letter from the shorter and the commoner ones: "injection", "friction".
    if role(meant) is Role.LESION and len(meant) < 10:
        return False
    return word[0] == meant[0] and OSA.distance(word, meant) == 1


def _deletions(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]
