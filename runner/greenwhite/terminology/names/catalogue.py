"""The terminology: codes, their hierarchy, their families and their names."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from pathlib import Path

from greenwhite.terminology.masking.index import NameIndex
from greenwhite.terminology.masking.passage import Keys, Passage
from greenwhite.terminology.names.cache import cached
from greenwhite.terminology.names.clinical_names import SEED_PATH, Entry, Kind, Name, read_entries
from greenwhite.terminology.names.codes import lineage, normalise_code
from greenwhite.terminology.names.ontology import is_an_ontology, unpacked_text
from greenwhite.terminology.names.rules import RULES, fingerprint_of
from greenwhite.terminology.names.tabular import Tabular
from greenwhite.terminology.names.titles import read_title
from greenwhite.terminology.names.words import tokens

# Raise when a change to the code of names/ or masking/ alters any name or mask.
VERSION = 2


class Terminology:
    """Methods take a code in any written form, and return dotless codes."""

    def __init__(self, name_files: list[Path]) -> None:
        self._tabular = Tabular()
        self._texts = [(path, unpacked_text(path)) for path in name_files]
        # Files that were sound before are parsed only when a name is needed.
        written = (VERSION, self._tabular.version, RULES.texts, [text for _, text in self._texts])
        self.fingerprint: str = cached("terminology", fingerprint_of(*written), self._fingerprint)

    def _fingerprint(self) -> str:
        """Changes with the version, the code list, a rule, a name or an ontology, and no more."""
        names = {
            code: [(entry.disease, entry.names, entry.combines) for entry in entries]
            for code, entries in self._entries.items()
        }
        ontologies = (text for path, text in self._texts if is_an_ontology(path, text))
        return fingerprint_of(
            VERSION,
            self._tabular.version,
            RULES.contents(),
            names | self._worded,
            *(fingerprint_of(text.split()) for text in ontologies),
        )

    @cached_property
    def _rows(self) -> list[Entry]:
        return [entry for path, text in self._texts for entry in read_entries(path, text)]

    @cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        entries: dict[str, list[Entry]] = {}
        for entry in self._rows:
            if entry.code:
                entries.setdefault(entry.code, []).append(entry)
        return entries

    @cached_property
    def _worded(self) -> dict[str, list[Name]]:
        worded: dict[str, list[Name]] = {}
        for entry in self._rows:
            if not entry.code:
                worded.setdefault(" ".join(tokens(entry.diagnosis)), []).extend(entry.names)
        return worded

    def codes(self) -> list[str]:
        """Every code with names of its own. A seventh character adds none."""
        return sorted({*self._tabular.codes(), *self._entries})

    def seeded_codes(self) -> list[str]:
        """The codes that have a row in the seed or in the user's file."""
        return sorted(self._entries)

    def title(self, code: str) -> str | None:
        """The current title, or None for a retired or unknown code."""
        return self._tabular.title(normalise_code(code))

    def ancestors(self, code: str) -> list[str]:
        """The current codes above this one, from its parent to its category."""
        return self._tabular.ancestors(normalise_code(code))

    def children(self, code: str) -> list[str]:
        return self._tabular.children(normalise_code(code))

    def inclusion_terms(self, code: str) -> list[str]:
        return self._tabular.inclusion_terms(normalise_code(code))

    def nearest_current(self, code: str) -> str | None:
        """The code itself if it is current, else its closest current ancestor."""
        return next((c for c in lineage(normalise_code(code)) if self._tabular.title(c)), None)

    def family(self, code: str) -> str | None:
        """The disease that the code is a form of, at any level of detail."""
        return next((entry.disease for entry in self._inherited(code) if entry.disease), None)

    def family_codes(self, family: str) -> list[str]:
        """The codes listed under a family. Their descendants belong to it unless listed apart."""
        return list(self._families.get(family, ()))

    def components(self, code: str) -> list[str]:
        """The codes that a combination code combines."""
        return list(dict.fromkeys(c for entry in self._inherited(code) for c in entry.combines))

    def clinical_names(self, code: str) -> list[Name]:
        """What the seed and the user's file list under exactly this code."""
        entries = self._entries.get(normalise_code(code), ())
        return [name for entry in entries for name in entry.names]

    def names_of_words(self, diagnosis: str) -> list[Name]:
        """What the user's file lists for a diagnosis that has no code."""
        return self._worded.get(" ".join(tokens(diagnosis)), [])

    def synonyms(self, code: str) -> list[str]:
        """Those clinical names of exactly this code that are neither abbreviations nor clues."""
        return [name.text for name in self.clinical_names(code) if name.kind is Kind.SYNONYM]

    def tabular_names(self, code: str) -> list[Name]:
        """The title and inclusion terms of exactly this code, and the names inside them."""
        code = normalise_code(code)
        title = self._tabular.title(code)
        listed = [Name(title, Kind.TITLE, code)] if title else []
        listed += (Name(term, Kind.INCLUSION, code) for term in self._tabular.inclusion_terms(code))
        return [*listed, *(inner for name in listed for inner in names_inside(name.text, code))]

    def names(self, code: str) -> list[Name]:
        """The code's own names, then the clinical names that it inherits, nearest first."""
        inherited = (name for entry in self._inherited(code) for name in entry.names)
        return list(dict.fromkeys([*self.tabular_names(code), *inherited]))

    def names_a_disease(self, text: str) -> bool:
        """Whether `text` holds a clinical name or abbreviation of any disease."""
        index, keys = self._clinical_index
        passage = Passage(text, keys)
        leads = index.leads(set(passage.keys))
        return bool(leads and index.find(passage, leads, passage.positions(set(leads))))

    def vocabulary(self) -> set[str]:
        """Every word of every name, as a token."""
        clinical = (name.text for code in self._entries for name in self.clinical_names(code))
        return {*self._tabular.words(), *tokens(" ".join(clinical))}

    def official_vocabulary(self) -> set[str]:
        """The part of the vocabulary that ICD-10-CM itself uses."""
        return set(self._tabular.words())

    def _inherited(self, code: str) -> Iterator[Entry]:
        for level in lineage(normalise_code(code)):
            # The user's rows were read last, and overrule the seed's.
            yield from reversed(self._entries.get(level, ()))

    @cached_property
    def _families(self) -> dict[str, list[str]]:
        families: dict[str, list[str]] = {}
        for code, entries in self._entries.items():
            for family in {self.family(code), *(entry.disease for entry in entries)}:
                if family:
                    families.setdefault(family, []).append(code)
        return families

    @cached_property
    def _clinical_index(self) -> tuple[NameIndex, Keys]:
        keys = Keys()
        index = NameIndex(keys)
        for path, text in self._texts:
            # Apart, so that an edit to the user's few names does not index the seed again.
            if path == SEED_PATH:
                inputs = fingerprint_of(RULES.texts, text)
                index.add_cached("seed-names", inputs, partial(_coded_names, path, text))
            else:
                for name in _coded_names(path, text):
                    index.add(name)
        return index, keys


def _coded_names(path: Path, text: str) -> Iterator[Name]:
    names = (name for entry in read_entries(path, text) for name in entry.names)
    return (name for name in names if name.code and name.kind is not Kind.CLUE)


def names_inside(title: str, code: str) -> list[Name]:
    reading = read_title(title)
    return [
        *(Name(text, Kind.CORE, code) for text in reading.cores),
        *(Name(text, Kind.CASED_ABBREVIATION, code) for text in reading.acronyms),
        *(Name(text, Kind.CLUE, code) for text in reading.fragments),
    ]


def load_terminology(extra_names: Path | None = None) -> Terminology:
    """The project's terminology, with the names in a user's own file if one is given."""
    return _load(extra_names, unpacked_text(extra_names) if extra_names else "")


@lru_cache(maxsize=8)
def _load(extra_names: Path | None, _content: str) -> Terminology:
    return Terminology([SEED_PATH, extra_names] if extra_names else [SEED_PATH])
