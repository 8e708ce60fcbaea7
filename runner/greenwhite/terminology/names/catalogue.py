"""The terminology: codes, their hierarchy, their families and their names."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from greenwhite.files.text import read_text
from greenwhite.terminology.masking.index import NameIndex
from greenwhite.terminology.masking.passage import Keys, Passage
from greenwhite.terminology.names.clinical_names import SEED_PATH, Entry, Kind, Name, read_entries
from greenwhite.terminology.names.codes import lineage, normalise_code
from greenwhite.terminology.names.rules import RULES, fingerprint_of
from greenwhite.terminology.names.tabular import Tabular
from greenwhite.terminology.names.titles import read_title
from greenwhite.terminology.names.words import tokens

# Raise when a change to the code of names/ or masking/ alters any name or mask.
VERSION = 1


class Terminology:
    """Methods take a code in any written form, and return dotless codes."""

    def __init__(self, name_files: list[Path]) -> None:
        self._tabular = Tabular()
        self._entries: dict[str, list[Entry]] = {}
        self._worded: dict[str, list[Name]] = {}
        for entry in (entry for path in name_files for entry in read_entries(path)):
            if entry.code:
                self._entries.setdefault(entry.code, []).append(entry)
            else:
                self._worded.setdefault(" ".join(tokens(entry.diagnosis)), []).extend(entry.names)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the version, the code list, a rule or a name, and with nothing else."""
        names = {
            code: [(entry.disease, entry.names, entry.combines) for entry in entries]
            for code, entries in self._entries.items()
        }
        return fingerprint_of(
            VERSION, self._tabular.version, RULES.contents(), names | self._worded
        )

    def codes(self) -> list[str]:
        """Every code with names of its own. A seventh character adds none."""
        return sorted({*self._tabular.codes(), *self._entries})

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
        written = set(" ".join([*self._tabular.wordings(), *clinical]).split())
        return set(tokens(" ".join(written)))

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
        for code in self._entries:
            for name in self.clinical_names(code):
                if name.kind is not Kind.CLUE:
                    index.add(name)
        return index, keys


def names_inside(title: str, code: str) -> list[Name]:
    reading = read_title(title)
    return [
        *(Name(text, Kind.CORE, code) for text in reading.cores),
        *(Name(text, Kind.CASED_ABBREVIATION, code) for text in reading.acronyms),
        *(Name(text, Kind.CLUE, code) for text in reading.fragments),
    ]


def load_terminology(extra_names: Path | None = None) -> Terminology:
    """The project's terminology, with the names in a user's own file if one is given."""
    return _load(extra_names, read_text(extra_names) if extra_names else "")


@lru_cache(maxsize=8)
def _load(extra_names: Path | None, _content: str) -> Terminology:
    return Terminology([SEED_PATH, extra_names] if extra_names else [SEED_PATH])
