"""Words the refusal of a tool or a section that does not exist, guessing what White meant."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from greenwhite.evidence.kind import Kind
from greenwhite.evidence.note import NoteSection
from greenwhite.protocol import SUBMIT, Action

# Each table is tried in order, on a name in the form of "get_blood_cultures".
_OTHER_NAMES = {
    SUBMIT: r"submi|answer|finish|diagnose(?!s)|finali[sz]e|conclude"
    r"|^(?:make|give|provide|propose|send|set|record|report|final)_.*diagnos|^diagnos[ie]s$",
    "search": r"search_?(?:corpus|web|medical_?(?:ref|lit|know))|literature|pubmed|guideline",
}
_SECTIONS_OTHER_NAMES = {
    "allergies": r"allerg",
    "medications_on_admission": r"(?:home|admission|outpatient|prior|past)_?(?:meds|medicat|drug)"
    r"|(?:med(?:s|ications?)|drugs?)_?(?:history|list|on_?adm|at_?(?:adm|home)|recon)",
    "family_history": r"family|\bfhx?\b",
    "social_history": r"social|smok|alcohol|substance|drug_?use|\bshx?\b",
    "history_of_present_illness": r"\bhpi\b|present(?:ing)?_?illness|symptom",
    "past_medical_history": r"\bpmhx?\b|comorbid|problem_?list|(?:medical|surgical)_?(?:history|hx)"
    r"|(?:past|prior|previous|chronic|existing).*(?:medical|history|diagnos|condition|illness)",
    "chief_complaint": r"complaint|\bcc\b|reason_?for",
    "review_of_systems": r"\bros\b|systems",
    "physical_exam": r"physical|\bexam(?:s|ine|ination)?\b",
    "pertinent_results": r"pertinent",
    "hospital_course": r"course",
}
# What clinicians would expect and Green does not have, and where the nearest thing to it is.
_WITHHELD = {
    r"\blabs?\b|laborator|labevents|labresults|blood|chemistr|urinalysis|\b(?:cbc|bmp|cmp)\b": (
        "Structured laboratory results are",
        "pertinent_results",
    ),
    r"medicat|medicine|\bmeds?\b|prescri|pharm|drug|\borders\b": (
        "Medication orders are",
        "medications_on_admission",
    ),
    r"\bicu|chartevents|ventilat": ("ICU events are", None),
    r"vital|waveform|telemetry": ("High-resolution vital signs are", "physical_exam"),
    r"diagnos(?!tic)|icd|\bcodes?\b|drg|billing": ("Diagnosis codes are", SUBMIT),
}
# What a work-up stops short of: the tool or section that it lacks, and the nearest that it has.
_NOT_YET = {
    r"procedur|operati(?:on|ve)|surgery": ("get_procedures", "Procedures are", None),
    r"pertinent": ("pertinent_results", "The note's results are", "order_labs"),
    r"course": ("hospital_course", "The hospital course is", None),
}
_VAGUE_NAMES = {
    "ask_history": r"history|\bhx\b|interview|ask_?patient",
    "read_note_section": r"note|section|summary|chart|record",
    "pertinent_results": r"result|\btests?\b|\be[ck]g\b",
    "search": r"search|look_?up|reference",
}
_SPELLINGS = (
    *("allergies", "complaint", "course", "culture", "cultures", "diagnose", "diagnoses"),
    *("diagnosis", "family", "history", "imaging", "laboratory", "medical", "medications"),
    *("microbiology", "physical", "procedures", "radiology", "section", "social", "submit"),
)
_READING = re.compile(r"^(?:functions?_|tools?_)?(?:get|read|ask|fetch|show|view)?_?")
_LONGEST_NAME = 100
_BLOCKED_SECTION = r"diagnos|discharge|disposition|instruction|follow|assessment|condition"


class Guess(NamedTuple):
    """A tool or section to point to. `is_close` if it is the very thing, by another name."""

    name: str | None = None
    withheld: str | None = None
    is_close: bool = False
    why: str = "not available here"


class Refusals:
    """`others` are the tools that White has from elsewhere."""

    def __init__(self, kinds: Mapping[str, Kind], others: Sequence[str] = ()) -> None:
        self._tools = [*kinds, SUBMIT, *others]
        self._sections = next((k.names for k in kinds.values() if isinstance(k, NoteSection)), [])
        own = {name: kind.other_names for name, kind in kinds.items() if kind.other_names}
        self._other_names = _OTHER_NAMES | own | _SECTIONS_OTHER_NAMES

    def no_such_tool(self, action: Action) -> str:
        is_answer = "diagnoses" in action.arguments
        meant = Guess(SUBMIT, is_close=True) if is_answer else self._guess(action.tool)
        advice = self._advice(meant, "There is no such tool.")
        return f"{advice} The tools are {', '.join(self._tools)}."

    def no_such_section(self, asked: str) -> str:
        meant, name = self._guess(asked), asked.lower()
        # "past_diagnoses" is a section by another name, but "discharge_medications" is not.
        is_open = meant.is_close and (meant.name != SUBMIT or "submit" in name)
        if re.search(_BLOCKED_SECTION, name) and ("discharge" in name or not is_open):
            advice = self._advice(meant, "") if meant.is_close else ""
            reason = f"That section is blocked, since it would give the answer away. {advice}"
        else:
            reason = self._advice(meant, "There is no such section.")
        return f"{reason.strip()} The sections are {', '.join(self._sections)}."

    def _advice(self, meant: Guess, unknown: str) -> str:
        reason = f"{meant.withheld} {meant.why}." if meant.withheld else unknown
        if (call := meant.name) is None:
            return reason
        if call in self._sections:
            call = f'read_note_section with "section": "{call}"'
        elif call == SUBMIT:
            call = f"{SUBMIT} to give your own diagnoses"
        pointer = f"The nearest is {call}." if meant.withheld else f"Use {call}."
        return f"{reason} {pointer}".strip()

    def _guess(self, asked: str) -> Guess:
        """What exists is looked for first, so that it is never said to be withheld."""
        names = [*self._tools, *self._sections]
        split = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", asked[:_LONGEST_NAME])
        words = re.findall(r"[a-z]+", split.lower())
        by_subject = {_subject(name): name for name in names}
        if close := _respelt(_subject("_".join(words)), list(by_subject)):
            return Guess(by_subject[close], is_close=True)
        plain = "_".join(_respelt(word, _SPELLINGS) or word for word in words)
        for pattern, (lacking, what, nearest) in _NOT_YET.items():
            if lacking not in names and _holds(plain, pattern):
                return Guess(nearest, what, why="not known yet: the patient has only just arrived")
        for name, pattern in self._other_names.items():
            if name in names and _holds(plain, pattern):
                return Guess(name, is_close=True)
        for pattern, (what, nearest) in _WITHHELD.items():
            if _holds(plain, pattern):
                return Guess(nearest if nearest in names else None, what)
        vague = (name for name, pattern in _VAGUE_NAMES.items() if _holds(plain, pattern))
        return Guess(next((name for name in vague if name in names), None))


def _holds(name: str, pattern: str) -> bool:
    """`\\b` in a pattern also stands for an underscore."""
    return any(re.search(pattern, form) for form in (name, name.replace("_", " ")))


def _subject(name: str) -> str:
    return _READING.sub("", name).replace("_", "")


def _respelt(word: str, known: Sequence[str]) -> str | None:
    slips = 2 if len(word) > 10 else 1 if len(word) > 4 else 0
    found = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=slips)
    return found[0] if found else None
