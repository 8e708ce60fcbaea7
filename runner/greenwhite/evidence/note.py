"""The sections of the discharge note. The rule table note_sections says which there are."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from pydantic import JsonValue

from greenwhite.evidence.kind import Kind, Request, Result, ToolError, as_items
from greenwhite.files.bundle import SEED_DIR, rule_files
from greenwhite.files.text import read_table
from greenwhite.protocol import Observation, Stored, Task

_ALIASES = {
    "hpi": "history_of_present_illness",
    "pmh": "past_medical_history",
    "physical_examination": "physical_exam",
    "brief_hospital_course": "hospital_course",
    "admission_medications": "medications_on_admission",
    "major_surgical_or_invasive_procedure": "major_procedures",
}


class UnknownSection(ToolError):
    """Holds what was asked for. Green, which knows the other tools, words the refusal."""


class Note(Stored):
    note_id: str | None = None
    sections: dict[str, str] = {}

    always_written = ("note_id", "sections")


class EarlierDiagnosis(Stored):
    title: str
    days_before: int


class Background(Note):
    home_medications: list[str] = []
    earlier_diagnoses: list[EarlierDiagnosis] = []


class _Sections(Kind):
    part = Background
    tasks: ClassVar[tuple[Task, ...]] = ("replay",)
    never_masked = ("section", "medications")

    def __init__(self) -> None:
        # With the bundled ones, so that the prompt does not tell which sections a user has closed.
        tables = (SEED_DIR / "note_sections.csv", rule_files()["note_sections"])
        served = [row for path in tables for row in _served(path, path.stat().st_mtime_ns)]
        on_arrival = {name for name, exposure in served if exposure == "admission"}
        offered = (name for name, _ in served if name in on_arrival or "replay" in self.tasks)
        self.names = list(dict.fromkeys(offered))
        self.history = [name for name in self.names if name in on_arrival - {"physical_exam"}]

    def _read(self, chart: Note, names: Sequence[str], if_empty: str) -> Result:
        items = [{"section": n, "text": chart.sections[n]} for n in names if n in chart.sections]
        return Result(" ".join(filter(None, ["note.discharge", chart.note_id])), items, if_empty)

    def _present(self, chart: Note) -> list[str]:
        return [name for name in self.names if name in chart.sections]

    def _available(self, chart: Note) -> str:
        return f"Available sections: {', '.join(self._present(chart)) or 'none'}."


class History(_Sections):
    name = "ask_history"
    description = "the whole history, once."
    title = "History"

    def serve(self, chart: Note, request: Request) -> Result | Observation:
        history = self._read(
            chart, self.history, f"No history is recorded. {self._available(chart)}"
        )
        if not request.is_repeat or request.page > 1:
            return history
        return Observation(
            tool=self.name,
            status="history_already_returned",
            source=history.source,
            message="You have the history already. Use read_note_section for one section.",
            data={"available_sections": [*self._present(chart)]},
        )

    def everything(self, chart: Note) -> dict[str, Result]:
        return {}


class NoteSection(_Sections):
    name = "read_note_section"
    title = "Note section"

    def __init__(self) -> None:
        super().__init__()
        self.description = f"one section of the note: {', '.join(self.names)}."
        self.arguments = {"section": {"enum": [*self.names]}}

    def serve(self, chart: Note, request: Request) -> Result:
        asked = request.arguments.get("section")
        if not isinstance(asked, str) or not asked.strip():
            choices = f"The sections are {', '.join(self.names)}."
            raise ToolError(f'read_note_section needs the argument "section". {choices}')
        key = _key(asked)
        name = next((n for k in (key, _ALIASES.get(key)) for n in self.names if _key(n) == k), None)
        if name is None:
            raise UnknownSection(asked)
        return self._read(
            chart, [name], f"This chart has no {name} section. {self._available(chart)}"
        )

    def everything(self, chart: Note) -> dict[str, Result]:
        return {"note_sections": self._read(chart, self.names, "No section is available.")}

    def usual_requests(self) -> Sequence[dict[str, JsonValue]]:
        later = (name for name in self.names if name not in (*self.history, "major_procedures"))
        return [{"section": name} for name in later]


class WorkupHistory(History):
    """With the home medications and earlier diagnoses, which even a chart without a note has."""

    tasks = ("workup",)
    description = "the whole history, with home medications and earlier diagnoses, once."
    other_names = r"medicat|medicine|\bmeds?\b|med_?rec|(?:earlier|prior|previous|past)_?diagnos"

    def _read(self, chart: Note, names: Sequence[str], if_empty: str) -> Result:
        assert isinstance(chart, Background)
        note = super()._read(chart, names, if_empty)
        items, sources = [*note.items], [note.source] if note.items else []
        if chart.home_medications:
            items.append({"section": "home_medications", "medications": chart.home_medications})
            sources.append("ed.medrecon")
        if chart.earlier_diagnoses:
            earlier = as_items(chart.earlier_diagnoses)
            items.append({"section": "earlier_diagnoses", "results": earlier})
            sources.append("hosp.diagnoses_icd, of earlier stays")
        return Result(", ".join(sources) or note.source, items, if_empty)

    def everything(self, chart: Note) -> dict[str, Result]:
        return {"background": self._read(chart, [], "No medication or earlier stay is recorded.")}


class WorkupSection(NoteSection):
    tasks = ("workup",)


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    return re.sub(r"[^a-z]+", "_", name[:100].lower()).strip("_")


@lru_cache(maxsize=8)
def _served(table: Path, _saved: int) -> list[tuple[str, str]]:
    rows = (row for _, row in read_table(table, ["note_type", "exposure", "served_as"]))
    return [
        (row["served_as"], row["exposure"])
        for row in rows
        if row["note_type"] == "discharge" and row["exposure"] != "blocked" and row["served_as"]
    ]
