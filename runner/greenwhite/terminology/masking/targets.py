"""Chooses the names that give a label away, and prepares them once for all its admissions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from greenwhite.terminology.masking.index import NameIndex
from greenwhite.terminology.masking.other_senses import ANYWHERE, Regions, regions_of
from greenwhite.terminology.masking.passage import Keys, fold_to_ascii, key
from greenwhite.terminology.masking.spelling import NoteSpeller
from greenwhite.terminology.masking.widening import Neighbours, neighbours_of
from greenwhite.terminology.names.catalogue import Terminology, names_inside
from greenwhite.terminology.names.clinical_names import Kind, Name, read_entries
from greenwhite.terminology.names.codes import (
    CATEGORY_LENGTH,
    SYMPTOM_CHAPTER,
    dotted,
    lineage,
    normalise_code,
)
from greenwhite.terminology.names.rules import RULES, rule_table
from greenwhite.terminology.names.titles import is_a_list, read_title, trim
from greenwhite.terminology.names.words import (
    GRAMMAR,
    SAYING_NOTHING,
    Role,
    normalise,
    role,
    stem,
    tokens,
)

_UNSCORED_CHAPTERS = "RVWXYZ"
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SHORT_FORM = re.compile(r"(?<![\w-])[A-Za-z]?[A-Z][a-z]?[A-Z][A-Za-z0-9-]*")
_NAMED_AFTER = re.compile(r"(?i)([^\W\d_][\w'’-]{3,}) (?:disease|syndrome)")  # noqa: RUF001
_FEWEST_INITIALS = 3

# A code, a title and whether it is scored. A diagnosis in a user's words has an empty code.
LabelToMask = tuple[str, str, bool]


class Selection:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology = terminology
        # Related labels have the same ancestors.
        self.from_entry = lru_cache(maxsize=1 << 12)(lambda code: set(self._from_entry(code)))

    def from_title(self, title: str, code: str) -> Iterator[Name]:
        """The names in a title. A symptom that comes with the disease is left as evidence."""
        reading = read_title(title)
        yield from names_inside(title, code)
        yield from (Name(head, Kind.CLUE, code) for head in reading.heads)
        for companion in reading.companions:
            if not self.is_symptom(companion):
                yield Name(companion, Kind.CLUE, code)

    def from_words(self, words: str) -> Iterator[Name]:
        """Unlike a coder's, a clinician's brackets hold another name or the abbreviation."""
        yield from self._terminology.names_of_words(words)
        plain, asides = " ".join(_BRACKETED.sub(" ", words).split()), _BRACKETED.findall(words)
        for wording in [plain, *(aside for aside in asides if self._could_be_a_name(aside))]:
            yield Name(wording, Kind.SYNONYM, "")
            yield from self.from_title(wording, "")
            if (eponym := _NAMED_AFTER.fullmatch(wording)) and self._could_be_a_name(eponym[1]):
                yield Name(eponym[1], Kind.CLUE, "")
        initials = "".join(word[0] for word in tokens(plain) if role(stem(word)) not in GRAMMAR)
        short_forms = [aside.strip() for aside in asides if _SHORT_FORM.fullmatch(aside.strip())]
        if len(initials) >= _FEWEST_INITIALS and initials.isalpha():
            short_forms.append(initials.upper())
        yield from (Name(short, Kind.CASED_ABBREVIATION, "") for short in short_forms)

    def _could_be_a_name(self, text: str) -> bool:
        """False of "left", "severe", "kidney" and an abbreviation."""
        roles = {role(word) for word in normalise(text)}
        is_short = bool(_SHORT_FORM.fullmatch(text.strip()))
        return not (is_short or roles.isdisjoint({Role.DISEASE, Role.LESION, Role.OTHER}))

    def _from_entry(self, code: str) -> Iterator[Name]:
        """The names in the title and inclusion terms of exactly this code."""
        for name in self._terminology.tabular_names(code):
            if name.kind is Kind.TITLE:
                yield from self.from_title(name.text, code)
            elif name.kind is not Kind.INCLUSION:
                yield name

    def from_tabular_list(self, code: str, title: str) -> Iterator[Name]:
        """The names of a scored label that need no seed row."""
        terminology = self._terminology
        yield from self.from_title(title, code)
        yield from self.from_entry(code)
        # A code that has been subdivided since has handed its inclusion terms down.
        for child in terminology.children(code):
            yield from self.from_entry(child)
        own = set(normalise(title))
        for ancestor in terminology.ancestors(code):
            heading = terminology.title(ancestor) or ""
            # A seventh character says when, not what: the entry above it is the label's own.
            is_own_entry = ancestor.ljust(6, "X") == code[:6]
            if is_own_entry or own.issuperset(normalise(heading)) or not _is_grab_bag(heading):
                yield from self.from_entry(ancestor)
            else:
                names = names_inside(heading, ancestor)
                yield from (name for name in names if _stays_within(name.text, own))

    def seed_codes(self, code: str, is_scored: bool) -> list[tuple[str, ...]]:
        """Groups of codes whose clinical names are masked. Labels of one family share a group."""
        terminology = self._terminology
        if not (is_scored or code.startswith(_unscored_diagnoses())):
            return []
        groups = []
        for related in [code, *terminology.components(code)]:
            levels = lineage(related)
            if related == code:
                levels += terminology.children(code)
            for level in filter(terminology.clinical_names, levels):
                family = terminology.family(level)
                groups.append(tuple(terminology.family_codes(family)) if family else (level,))
            if family := terminology.family(related):
                groups.append(tuple(terminology.family_codes(family)))
        return list(dict.fromkeys(groups))

    def ambiguous_names(self, code: str) -> Iterator[Name]:
        """Names such as MG, which mean the disease only in a patient who is known to have it."""
        for related in [code, *self._terminology.components(code)]:
            for level in lineage(related):
                yield from _ambiguous_names().get(level, ())

    def synonyms(self, code: str) -> list[str]:
        """The clinical names that the code has or inherits, without its family's."""
        return [name for level in lineage(code) for name in self._terminology.synonyms(level)]

    def every_disease_name(self, scored_titles: Iterable[str]) -> Iterator[Name]:
        """The names to mask when the labels must make no difference."""
        terminology = self._terminology
        codes = terminology.codes()
        diseases = [code for code in codes if code[0] not in _UNSCORED_CHAPTERS]
        titles = {*scored_titles, *filter(None, map(terminology.title, diseases))}
        # Titles that differ only in side, encounter or the like have the same names.
        names = {name for title in set(map(trim, titles)) for name in self.from_title(title, "")}
        for code in diseases:
            for term in terminology.inclusion_terms(code):
                names.update(filter(self._stands_alone, names_inside(trim(term), "")))
        for code in filter(is_a_diagnosis, codes):
            names.update(terminology.clinical_names(code))
        names = {n for n in names if n.kind is not Kind.CLUE or self._stands_alone(n)}
        findings = {frozenset(normalise(text)) for (text,) in rule_table("findings", "finding")}
        for name in names:
            words = frozenset(normalise(name.text))
            if words not in findings and (name.kind is Kind.SYNONYM or words not in self._symptoms):
                yield name

    def _stands_alone(self, name: Name) -> bool:
        """False of a word such as "cocaine" or "wound", which needs its entry to mean a disease."""
        if name.text.count(" ") > 1 or name.kind is Kind.CASED_ABBREVIATION:
            return True
        words = normalise(name.text)
        if len(words) != 1:
            return True
        kind = role(words[0])
        return kind is Role.DISEASE or (kind is Role.OTHER and self._spread[words[0]] <= 1)

    @cached_property
    def _spread(self) -> Counter[str]:
        """How many categories use each stem in their titles."""
        titles: dict[str, list[str]] = {}
        for code in self._terminology.codes():
            titles.setdefault(code[:CATEGORY_LENGTH], []).append(
                self._terminology.title(code) or ""
            )
        stems = ({*map(stem, set(tokens(" ".join(group))))} for group in titles.values())
        return Counter(word for group in stems for word in group)

    def is_symptom(self, text: str) -> bool:
        return frozenset(normalise(text)) in self._symptoms

    @cached_property
    def _symptoms(self) -> set[frozenset[str]]:
        return {
            frozenset(normalise(name.text))
            for code in self._terminology.codes()
            if code.startswith(SYMPTOM_CHAPTER) and not is_a_diagnosis(code)
            for name in self._terminology.tabular_names(code)
            if name.kind is Kind.CORE
        }


def is_a_diagnosis(code: str) -> bool:
    return code[0] not in _UNSCORED_CHAPTERS or code.startswith(_unscored_diagnoses())


@cache
def _ambiguous_names() -> dict[str, tuple[Name, ...]]:
    return {entry.code: entry.names for entry in read_entries(RULES.files["ambiguous_names"])}


@cache
def _unscored_diagnoses() -> tuple[str, ...]:
    return tuple(code for (code,) in rule_table("unscored_diagnoses", "icd_code"))


@lru_cache(maxsize=1 << 12)
def _is_grab_bag(title: str) -> bool:
    return title.startswith("Other") or is_a_list(title)


def _stays_within(text: str, own: set[str]) -> bool:
    """Whether a name brings in no disease or site beyond those of the label's title."""
    words = normalise(text)
    return not own.isdisjoint(words) and all(
        word in own or role(word) in {Role.GENERIC, Role.QUALIFIER} for word in words
    )


class Profile(NamedTuple):
    """What decides how far a mention of a label reaches, and whether it is the label's at all."""

    telltale: frozenset[str]
    neighbours: frozenset[Neighbours]
    regions: Regions

    def merged(self, other: "Profile") -> "Profile":
        return Profile(
            self.telltale | other.telltale,
            self.neighbours | other.neighbours,
            self.regions | other.regions,
        )


class Target(NamedTuple):
    """All that is needed to find one label."""

    indexes: tuple[NameIndex, ...]
    profile: Profile
    category: str
    code: frozenset[str]
    related_codes: frozenset[str]


class Targets(dict[LabelToMask, Target]):
    """Prepares each label when it is first asked for."""

    def __init__(self, terminology: Terminology) -> None:
        self._terminology = terminology
        self._selection = Selection(terminology)
        self._speller = speller_of(terminology)
        self._seed_indexes: dict[tuple[str, ...], NameIndex] = {}
        self.word_keys = keys_of(terminology)
        # Of all the labels so far.
        self.words: set[str] = set()
        self.anchors: set[str] = set()

    def __missing__(self, label: LabelToMask) -> Target:
        code, title, is_scored = normalise_code(label[0]), label[1] or "", label[2]
        own = NameIndex(self.word_keys)
        add_title(own, title)
        if not code:
            for name in self._selection.from_words(title):
                own.add(name)
            profile = Profile(_telltale(title), frozenset(), ANYWHERE)
            return self.setdefault(
                label, Target((self._noted(own),), profile, "", frozenset(), frozenset())
            )
        own.add_exact(tokens(code))
        own.add_exact(tokens(dotted(code)))
        if is_scored:
            # An ancestor often lists the same name again.
            names = self._selection.from_tabular_list(code, title)
            for name in {name[:2]: name for name in names}.values():
                own.add(name)
        groups = self._selection.seed_codes(code, is_scored)
        synonyms = self._selection.synonyms(code) if groups else []
        for word in set(tokens(" ".join(name for name in synonyms if " " not in name))):
            for clipping in self._speller.clippings(word):
                own.add_unstemmed([clipping])
        is_named = is_scored or bool(groups)
        if is_named:
            for name in self._selection.ambiguous_names(code):
                own.add(name)
        related = [*lineage(code), *self._terminology.children(code)]
        category = code[:CATEGORY_LENGTH].lower()
        self.anchors.add(category)
        target = self[label] = Target(
            indexes=(self._noted(own), *map(self._seed_index, groups)),
            profile=Profile(
                _telltale(title) if is_scored else frozenset(),
                neighbours_of(self._terminology, code, synonyms) if is_named else frozenset(),
                regions_of(code, title, synonyms),
            ),
            category=category,
            code=frozenset({code.lower()}),
            related_codes=frozenset(map(str.lower, related)),
        )
        return target

    def _seed_index(self, codes: tuple[str, ...]) -> NameIndex:
        if codes not in self._seed_indexes:
            index = NameIndex(self.word_keys)
            for code in codes:
                for name in self._terminology.clinical_names(code):
                    index.add(name)
            # If two threads got here, both must use one index: labels that share it mask together.
            self._seed_indexes.setdefault(codes, self._noted(index))
        return self._seed_indexes[codes]

    def _noted(self, index: NameIndex) -> NameIndex:
        self.words.update(index.words)
        self.anchors.update(index.anchors)
        return index


def add_title(index: NameIndex, title: str) -> None:
    index.add_exact(tokens(title))
    if not title.isascii():
        index.add_exact(fold_to_ascii(title).split())


def keys_of(terminology: Terminology) -> Keys:
    return Keys(speller_of(terminology).respell, _listed_variants(terminology))


@lru_cache(maxsize=4)
def speller_of(terminology: Terminology) -> NoteSpeller:
    return NoteSpeller(map(key, terminology.vocabulary()))


@lru_cache(maxsize=4)
def _listed_variants(terminology: Terminology) -> dict[str, list[str]]:
    """For "myocarditis", "endomyocarditis": what would be read as it, had no clinical name held it.

    The speller leaves a known word alone, and to add a name must not unmask a mention.
    """
    official = NoteSpeller(map(key, words := terminology.official_vocabulary()))
    variants: dict[str, list[str]] = {}
    for word in sorted({*map(key, terminology.vocabulary() - words)}):
        meant = official.respell(word)
        # A name with "nonepileptic" in it is listed as another disease than epilepsy.
        if meant != speller_of(terminology).respell(word) and not word.startswith("non"):
            variants.setdefault(meant, []).append(word)
    return variants


def _telltale(title: str) -> frozenset[str]:
    words = map(key, tokens(title))
    return frozenset(word for word in words if role(word) not in SAYING_NOTHING and len(word) > 1)
