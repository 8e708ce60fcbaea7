"""One episode in the terminal, event by event."""

from textwrap import indent

from pydantic import JsonValue

from greenwhite.cli.terminal import say, say_table
from greenwhite.episode import Label
from greenwhite.events import Event, Finished, Started, Step
from greenwhite.llm.conversation import Interrupted, Repair
from greenwhite.protocol import Observation
from greenwhite.scoring.episode_score import TITLES, Match
from greenwhite.terminology import dotted


def show_event(event: Event) -> None:
    match event:
        case Started(case=case):
            origin = " (synthetic)" if case.synthetic else ""
            budgets = f"{event.max_turns} turns, cost {event.max_cost}"
            say(f"{case.name[0].upper()}{case.name[1:]}{origin}; budget: {budgets}", "bold")
            _show_observation(event.observation)
        case Step(reply=reply):
            arguments = " ".join(str(value) for value in reply.action.arguments.values())
            say(f"\nTurn {event.turn}. White: {reply.action.tool} {arguments}", "bold")
            say(f"  Summary: {reply.case_summary}")
            say(f"  Differential: {'; '.join(reply.current_diagnosis_list) or '-'}")
            say(f"  Reasoning: {reply.reasoning_summary}")
            _show_observation(event.observation, f", total cost {event.cost}")
        case Repair():
            say(
                f"\nWhite's reply was unreadable, and is asked for again: {event.problem}", "yellow"
            )
        case Interrupted():
            say(f"\n{event.status}: {event.detail}", "red")
        case Finished():
            _show_ending(event)


def _show_observation(observation: Observation, cost: str = "") -> None:
    source = f" [{observation.source}]" if observation.source else ""
    say(f"Green: {observation.status}{source}{cost}", "green")
    for text in (observation.message, _outline(observation.data), observation.omitted):
        if text:
            say(indent(text, "  "))


def _outline(data: JsonValue) -> str:
    if isinstance(data, list):
        return "\n".join(f"- {indent(_outline(item), '  ').lstrip()}" for item in data)
    if not isinstance(data, dict):
        return "" if data is None else str(data)
    texts = {key: text for key, value in data.items() if (text := _outline(value))}
    short = "; ".join(f"{key}: {text}" for key, text in texts.items() if "\n" not in text)
    long = (f"{key}:\n{indent(text, '  ')}" for key, text in texts.items() if "\n" in text)
    return "\n".join(filter(None, [short, *long]))


def _why(match: Match) -> str:
    return " ".join([match.reason, *(f"Also: {credit.reason}" for credit in match.also)])


def _answered_by(label: Label, matches: list[Match]) -> str:
    if not label.is_scored:
        return "(given)" if label.is_given else "(not scored)"
    naming = (m for m in matches if label.key in (m.icd_code, *(c.icd_code for c in m.also)))
    return "; ".join(match.answer for match in naming)


def _show_ending(end: Finished) -> None:
    grace = ", using the grace step" if end.grace_used else ""
    say(f"\n{end.status} after {end.turns} turns at cost {end.cost}{grace}", "bold")
    if end.scores is None:
        return say(f"There is no score. {end.detail or ''}")
    say_table(["Answer", "Level", "Why"], ([m.answer, m.level, _why(m)] for m in end.matches))
    say_table(
        ["Label", "Title", "Answered by"],
        (
            [
                (dotted(label.icd_code) or "no code") + " (principal)" * label.is_principal,
                label.title,
                _answered_by(label, end.matches),
            ]
            for label in end.labels
        ),
    )
    scores = ((title, end.scores[name]) for name, title in TITLES.items())
    say(", ".join(f"{title} {score:.2f}" for title, score in scores if score is not None), "bold")
