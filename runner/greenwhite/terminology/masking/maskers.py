"""Replaces the names and codes of diagnoses with MIMIC's own de-identification mark."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, partial, reduce
from itertools import chain

from greenwhite.terminology.masking.index import Match, NameIndex
from greenwhite.terminology.masking.passage import Passage, Reading, readings
from greenwhite.terminology.masking.targets import (
    LabelToMask,
    Profile,
    Selection,
    Target,
    Targets,
    add_title,
    is_a_diagnosis,
    keys_of,
)
from greenwhite.terminology.masking.widening import modifiers, widen
from greenwhite.terminology.names.catalogue import Terminology
from greenwhite.terminology.names.codes import (
    CATEGORY_LENGTH,
    SYMPTOM_CHAPTER,
    lineage,
    normalise_code,
)
from greenwhite.terminology.names.rules import fingerprint_of, rule_table
from greenwhite.terminology.names.titles import is_coder_worded
from greenwhite.terminology.names.words import Role, stems_with_role

MASK = "___"

Span = tuple[int, int]

_ADJACENT = re.compile(r"[ \t\xa0-]*")
_OPENERS = {")": "(", "]": "["}


class LabelMasker:
    """Masks the diagnoses of one admission at a time. Threads can share one masker.

    `known_labels` are prepared at once, and any other label when it is first met.
    """

    def __init__(self, terminology: Terminology, known_labels: Iterable[LabelToMask] = ()) -> None:
        self._targets = Targets(terminology)
        self.for_admission(known_labels)

    def mask(self, text: str, labels: Sequence[LabelToMask]) -> str:
        return self.for_admission(labels).mask_all([text])[0]

    def for_admission(self, labels: Iterable[LabelToMask]) -> "AdmissionMasker":
        return AdmissionMasker(self._targets, labels)


class AdmissionMasker:
    """Masks texts that have the same labels. It is small, so that a whole cohort's can be kept."""

    __slots__ = ("_indexes", "_known", "_targets")

    def __init__(self, known: Targets, labels: Iterable[LabelToMask]) -> None:
        self._known = known
        self._targets = [known[label] for label in labels]
        # Labels of one family share an index, which is searched once.
        self._indexes = tuple({index for target in self._targets for index in target.indexes})

    def mask_all(self, texts: Sequence[str]) -> list[str]:
        """Each text is masked as it would be alone, but the labels are gone through only once."""
        read = [readings(text, self._known.word_keys, self._matters) for text in texts]
        vocabulary = set().union(*[passage.keys for each in read for _, passage in each])
        # Most short texts hold no word that any label's name is filed under.
        if self._known.anchors.isdisjoint(vocabulary):
            return list(texts)
        search = _Search(self._targets, self._indexes, vocabulary)
        return [_mask(text, each, search.find) for text, each in zip(texts, read, strict=True)]

    def _matters(self, word: str) -> bool:
        return word in self._known.words and any(word in index.words for index in self._indexes)


class _Search:
    """Looks for those of an admission's names and codes that could be made of a vocabulary."""

    def __init__(
        self, targets: list[Target], indexes: Iterable[NameIndex], vocabulary: set[str]
    ) -> None:
        self._targets = targets
        self._indexes: dict[str, list[NameIndex]] = {}
        for index in indexes:
            if not vocabulary.isdisjoint(index.anchors):
                for anchor in index.leads(vocabulary):
                    self._indexes.setdefault(anchor, []).append(index)
        self._coded = [target for target in targets if target.category in vocabulary]
        self._wanted = {*self._indexes, *(target.category for target in self._coded)}
        self._profiles: dict[NameIndex, Profile] = {}

    def find(self, passage: Passage) -> list[Match]:
        if self._wanted.isdisjoint(passage.keys):
            return []
        where = passage.positions(self._wanted)
        leads: dict[NameIndex, list[str]] = {}
        for anchor in where:
            for index in self._indexes.get(anchor, ()):
                leads.setdefault(index, []).append(anchor)
        mentions: dict[Profile, set[Match]] = {}
        for index, anchors in leads.items():
            profile = self._profiles.get(index) or self._profile(index)
            if found := index.find(passage, anchors, where, profile.regions):
                mentions.setdefault(profile, set()).update(found)
        matches: list[Match] = []
        for profile, each in mentions.items():
            matches += widen(passage, each, profile.telltale, profile.neighbours)
        for target in self._coded:
            positions = where.get(target.category, ())
            matches += _find_codes(passage, positions, target.code, target.related_codes)
        return matches

    def _profile(self, index: NameIndex) -> Profile:
        sharing = [target.profile for target in self._targets if index in target.indexes]
        profile = self._profiles[index] = reduce(Profile.merged, sharing)
        return profile


class BlindMasker:
    """Masks every known disease and code, so that where masks fall says nothing of the labels."""

    def __init__(self, terminology: Terminology, known_labels: Iterable[LabelToMask] = ()) -> None:
        labels = [
            (normalise_code(code), title or "", scored) for code, title, scored in known_labels
        ]
        self._keys = keys_of(terminology)
        self._index = NameIndex(self._keys, is_blind=True)
        for code, title, is_scored in labels:
            if is_scored or not _is_plain_symptom(code, title):
                add_title(self._index, title)
        scored = {title for _, title, is_scored in labels if is_scored}
        selection = Selection(terminology)
        names = partial(selection.every_disease_name, scored)
        # A user's own words for a diagnosis must not be written outside the workspace.
        if worded := [selection.from_words(title) for code, title, _ in labels if not code]:
            for name in chain(names(), *worded):
                self._index.add(name)
        else:
            inputs = fingerprint_of(terminology.fingerprint, sorted(scored))
            self._index.add_cached("blind-names", inputs, names)
        self._qualifiers = stems_with_role(Role.QUALIFIER)
        self._modifiers = modifiers()
        self._label_codes = {code.lower() for code, _, _ in labels if code}
        codes = self._label_codes.union(map(str.lower, terminology.codes()))
        self._codes = {level for code in codes for level in lineage(code)}
        self._categories = {code[:CATEGORY_LENGTH] for code in codes}

    def mask(self, text: str) -> str:
        return _mask(text, readings(text, self._keys, self._index.words.__contains__), self._find)

    def _find(self, passage: Passage) -> list[Match]:
        vocabulary = set(passage.keys)
        leads, categories = self._index.leads(vocabulary), vocabulary & self._categories
        if not (leads or categories):
            return []
        where = passage.positions(categories.union(leads))
        names = self._index.find(passage, leads, where)
        matches = list(widen(passage, names, self._qualifiers, self._modifiers))
        for category in categories:
            matches += _find_codes(passage, where[category], self._label_codes, self._codes)
        return matches


def _is_plain_symptom(code: str, title: str) -> bool:
    is_symptom = code.startswith(SYMPTOM_CHAPTER) and not is_a_diagnosis(code)
    return is_symptom and not is_coder_worded(title)


def _mask(text: str, read: list[Reading], find: Callable[[Passage], list[Match]]) -> str:
    spans = []
    for offset, passage in read:
        for first, last in find(passage):
            spans.append((offset + passage.edges[2 * first], offset + passage.edges[2 * last + 1]))
    return _replace(text, spans) if spans else text


def _find_codes(
    passage: Passage, positions: Iterable[int], certain: Container[str], likely: Container[str]
) -> list[tuple[int, int]]:
    """The first and last word of each code that starts at one of these positions.

    A `certain` code counts however it is written, a `likely` one unless it has an everyday meaning,
    and any code of the category when it has its dot. Both sets are dotless and lower case.
    """
    words = passage.tokens
    matches = []
    for at in positions:
        word = words[at]
        detail = words[at + 1] if len(word) == CATEGORY_LENGTH and at + 1 < len(words) else ""
        is_dotted = 0 < len(detail) <= 4 and passage.gap_after(at) == "." and _is_detail(detail)
        if is_dotted or (detail and word + detail in certain):
            matches.append((at, at + 1))
        elif word in certain or (word in likely and word not in _lookalikes()):
            matches.append((at, at))
    return matches


def _is_detail(token: str) -> bool:
    return token[0].isdigit() or token[0] == "x" or len(token) == 1 or token[1].isdigit()


@cache
def _lookalikes() -> frozenset[str]:
    return frozenset(code.lower() for (code,) in rule_table("code_lookalikes", "code"))


def _replace(text: str, spans: list[Span]) -> str:
    merged: list[Span] = []
    for start, end in sorted(set(spans)):
        if merged and (start <= merged[-1][1] or _ADJACENT.fullmatch(text, merged[-1][1], start)):
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    kept = []
    position = 0
    for start, end in merged:
        kept.append(text[position:start])
        # "Diabetes (type 2)" should not leave its closing bracket behind.
        opener = _OPENERS.get(text[end : end + 1])
        is_open = opener and text.count(opener, start, end) > text.count(text[end], start, end)
        position = end + 1 if is_open else end
    return MASK.join([*kept, text[position:]])
