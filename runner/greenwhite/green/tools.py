"""The evidence tools. They are given the chart alone, so they cannot reveal a label."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from greenwhite.episode import Chart, Record
from greenwhite.green.near_misses import Guess, guess
from greenwhite.green.paging import Item, paginate
from greenwhite.protocol import MAX_DIAGNOSES, SUBMIT, Action, Observation, Tool

HISTORY = (
    "chief_complaint",
    "history_of_present_illness",
    "review_of_systems",
    "past_medical_history",
    "family_history",
    "social_history",
    "allergies",
    "medications_on_admission",
)
SECTIONS = (*HISTORY, "physical_exam", "pertinent_results", "major_procedures", "hospital_course")

_SECTION_NAMES: list[JsonValue] = list(SECTIONS)
_DIAGNOSES: dict[str, JsonValue] = {"type": "array", "items": {"type": "string"}, "minItems": 1}
TOOLS = [
    Tool(name="ask_history", description="the whole history, once."),
    Tool(
        name="read_note_section",
        description=f"one section of the note: {', '.join(SECTIONS)}.",
        arguments={"section": {"enum": _SECTION_NAMES}},
    ),
    Tool(name="get_radiology", description="imaging reports."),
    Tool(name="get_microbiology", description="cultures, organisms and sensitivities."),
    Tool(name="get_omr", description="measurements such as weight and blood pressure."),
    Tool(name="get_procedures", description="procedures done during the stay."),
    Tool(
        name=SUBMIT,
        description=f"ends the case with your ranked diagnoses, at most {MAX_DIAGNOSES}.",
        arguments={"diagnoses": _DIAGNOSES},
    ),
]
_NAMES = [*(tool.name for tool in TOOLS), *SECTIONS]
_BLOCKED_SECTION = r"diagnos|discharge|disposition|instruction|follow|assessment|condition"
_SECTION_ALIASES = {
    "hpi": "history_of_present_illness",
    "pmh": "past_medical_history",
    "physical_examination": "physical_exam",
    "brief_hospital_course": "hospital_course",
    "admission_medications": "medications_on_admission",
    "major_surgical_or_invasive_procedure": "major_procedures",
}


class ToolError(Exception):
    """Green cannot serve the action. The message is for White."""


@dataclass(frozen=True)
class _Evidence:
    source: str
    items: list[Item]
    if_empty: str
    left_out: str | None = None


def first_observation(chart: Chart) -> Observation:
    return Observation(source="hosp.admissions, hosp.patients", data=chart.profile.model_dump())


def whole_chart(chart: Chart) -> Observation:
    """Every page of every tool at once, for the baseline."""
    everything = {"note_sections": _sections(chart, SECTIONS, "No section is available.")}
    everything |= {name.removeprefix("get_"): read(chart) for name, read in _RECORDS.items()}
    data: dict[str, Any] = {"patient": chart.profile.model_dump()}
    for name, evidence in everything.items():
        data[name] = {"source": evidence.source, "data": evidence.items or evidence.if_empty}
        if evidence.left_out:
            data[name]["omitted"] = evidence.left_out
    return Observation(source="the whole chart", data=data)


def serve(
    chart: Chart,
    action: Action,
    page_characters: int,
    history_given: bool,
    other_tools: Sequence[str] = (),
) -> Observation:
    tool = action.tool
    if tool in _RECORDS:
        evidence = _RECORDS[tool](chart)
    elif tool == "read_note_section":
        section = _section_name(action.arguments.get("section"))
        absent = f"This chart has no {section} section. {_available(chart)}"
        evidence = _sections(chart, [section], absent)
    elif tool == "ask_history":
        evidence = _sections(chart, HISTORY, f"No history is recorded. {_available(chart)}")
        if history_given and _page_number(action) == 1:
            return Observation(
                tool=tool,
                status="history_already_returned",
                source=evidence.source,
                message="You have the history already. Use read_note_section for one section.",
                data={"available_sections": [name for name in SECTIONS if name in chart.sections]},
            )
    else:
        raise ToolError(_no_such_tool(action, other_tools))
    return _page(action, evidence, page_characters)


def _page(action: Action, evidence: _Evidence, page_characters: int) -> Observation:
    tool, number = action.tool, _page_number(action)
    pages: list[Any] = paginate(evidence.items, page_characters)
    if not pages:
        return Observation(
            tool=tool, status="empty", source=evidence.source, message=evidence.if_empty
        )
    if number > len(pages):
        raise ToolError(f"There is no page {number}; the last one is {len(pages)}.")
    omissions = [evidence.left_out]
    if rest := [item for page in pages[number:] for item in page]:
        omissions.append(
            f"This is page {number} of {len(pages)}. Left out: {_describe(rest)}. "
            f'Repeat the action with the argument "page": {number + 1} for more.'
        )
    omitted = " ".join(filter(None, omissions)) or None
    return Observation(tool=tool, source=evidence.source, data=pages[number - 1], omitted=omitted)


def _describe(items: list[Item]) -> str:
    if "section" in items[0]:
        return f"text of {', '.join(dict.fromkeys(item['section'] for item in items))}"
    return f"{len(items)} later {'entry' if len(items) == 1 else 'entries'}"


def _page_number(action: Action) -> int:
    page = action.arguments.get("page")
    if page is None:
        return 1
    if not re.fullmatch(r"[1-9][0-9]{0,5}", str(page)):
        raise ToolError('"page" must be a whole number, from 1.')
    return int(str(page))


def _section_name(asked: JsonValue) -> str:
    choices = f"The sections are {', '.join(SECTIONS)}."
    if not isinstance(asked, str) or not asked.strip():
        raise ToolError(f'read_note_section needs the argument "section". {choices}')
    name = re.sub(r"[^a-z]+", "_", asked.lower()).strip("_")
    name = _SECTION_ALIASES.get(name, name)
    if name in SECTIONS:
        return name
    meant = guess(asked, _NAMES)
    # "past_diagnoses" is a section by another name, but "discharge_medications" is not.
    is_open = meant.is_close and (meant.name != SUBMIT or "submit" in name)
    if re.search(_BLOCKED_SECTION, name) and ("discharge" in name or not is_open):
        blocked = "That section is blocked, since it would give the answer away."
        advice = _advice(meant, "") if meant.is_close else ""
        raise ToolError(" ".join(filter(None, [blocked, advice, choices])))
    raise ToolError(f"{_advice(meant, 'There is no such section.')} {choices}")


def _no_such_tool(action: Action, other_tools: Sequence[str]) -> str:
    if "diagnoses" in action.arguments:
        meant = Guess(SUBMIT, is_close=True)
    else:
        meant = guess(action.tool, [*_NAMES, *other_tools])
    tools = ", ".join([*(tool.name for tool in TOOLS), *other_tools])
    return f"{_advice(meant, 'There is no such tool.')} The tools are {tools}."


def _advice(meant: Guess, unknown: str) -> str:
    reason = f"{meant.withheld} not available here." if meant.withheld else unknown
    if meant.name is None:
        return reason
    call = meant.name
    if call in SECTIONS:
        call = f'read_note_section with "section": "{call}"'
    elif call == SUBMIT:
        call = f"{SUBMIT} to give your own diagnoses"
    pointer = f"The nearest is {call}." if meant.withheld else f"Use {call}."
    return f"{reason} {pointer}".strip()


def _available(chart: Chart) -> str:
    names = [name for name in SECTIONS if name in chart.sections]
    return f"Available sections: {', '.join(names) or 'none'}."


def _sections(chart: Chart, names: Sequence[str], if_empty: str) -> _Evidence:
    items = [{"section": n, "text": chart.sections[n]} for n in names if n in chart.sections]
    return _Evidence(" ".join(filter(None, ["note.discharge", chart.note_id])), items, if_empty)


def _items(records: Sequence[Record]) -> list[Item]:
    return [record.model_dump(exclude_none=True) for record in records]


def _measurements(chart: Chart) -> _Evidence:
    further = chart.measurements_on_record - len(chart.measurements)
    left_out = f"Left out: {further} measurements further from the admission."
    items = _items(chart.measurements)
    return _Evidence(
        "hosp.omr", items, "No measurements are available.", left_out if further > 0 else None
    )


_RECORDS: dict[str, Callable[[Chart], _Evidence]] = {
    "get_radiology": lambda chart: _Evidence(
        "note.radiology", _items(chart.radiology), "No radiology reports are available."
    ),
    "get_microbiology": lambda chart: _Evidence(
        "hosp.microbiologyevents", _items(chart.microbiology), "No microbiology is available."
    ),
    "get_omr": _measurements,
    "get_procedures": lambda chart: _Evidence(
        "hosp.procedures_icd, hosp.hcpcsevents",
        _items(chart.procedures),
        "No procedures are available.",
    ),
}
