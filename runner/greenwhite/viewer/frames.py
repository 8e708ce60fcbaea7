"""Cuts a log into frames, for either task: something shown to the agent, and its reply to that.

What is shown is Green's `evidence`, or else an `aside`: a search, a review, a reflection and the
like. A reply that has a `round` never reached Green, and so is not a turn.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from greenwhite.engine.log import last_of_kind
from greenwhite.llm.conversation import AGENT, CallFailed, Interrupted, Logged, ModelCall, Repair
from greenwhite.reflex.panel import Reviewed
from greenwhite.reflex.rounds import Concluded, Moved, Reflected, Searched

Json = dict[str, Any]
# A list finds this in a log without parsing it.
CUT_PROMPT = b'"prompt_truncated":true'

_ASIDE_OF_ROLE = {"evaluator": "review", "reflector": "reflection"}
_ASIDE_FIELDS: dict[str, Any] = {
    "search": {"query": True, "hits": {"__all__": {"source", "title", "text", "score"}}},
    "review": dict.fromkeys(["reviews", "dropped", "mean", "minimum", "accepted"], True),
    "reflection": {"text": True},
    "conclusion": {"basis": True, "failure": True},
}


class Frames(list[Json]):
    def show(self, **shown: Any) -> None:
        """Opens a frame. The cost stays as it was, unless `shown` gives one."""
        spent = {"cost": self[-1]["cost"]} if self and "cost" in self[-1] else {}
        self.append({"reply": None, "repairs": [], **spent, **shown})

    def unanswered(self) -> Json:
        """The frame for the agent's next reply. An action that was refused logged no result."""
        if self[-1]["reply"]:
            self._aside("refusal")
        return self[-1]

    def follow(self, event: Logged) -> None:
        """Takes in the events that every task's log may hold, and passes over the others."""
        if isinstance(event, ModelCall):
            place = self._place_of(event.caller)
            place["thinking"] = event.completion.reasoning
            if event.completion.prompt_truncated:
                place["prompt_cut"] = True
        elif isinstance(event, CallFailed):
            self._place_of(event.caller)["failure"] = event.detail
        elif isinstance(event, Repair):
            who = "" if event.caller == AGENT else f"{event.caller.capitalize()}: "
            self._place_of(event.caller)["repairs"].append(who + event.problem)
        elif isinstance(event, Moved):
            self.unanswered()["reply"] = {
                "round": event.round,
                "case_summary": event.summary,
                "reasoning_summary": event.thought,
                "action": event.action.model_dump(),
                "proposed": event.action.submitted,
            }
        elif isinstance(event, Searched | Reviewed | Reflected | Concluded):
            told = event.model_dump(include={"round": True, **_ASIDE_FIELDS[event.event]})
            self._aside(event.event).update(told)

    def end(self, status: str, events: Sequence[Logged]) -> None:
        last_call = last_of_kind(events, ModelCall)
        if last_call and status in ("unparseable_reply", "reply_cut_off"):
            place = self[-1] if last_call.caller == AGENT else self._place_of(last_call.caller)
            place["unreadable"] = last_call.completion.text

    def _place_of(self, caller: str) -> Json:
        role = caller.partition(" ")[0]
        return self.unanswered() if role == AGENT else self._aside(_ASIDE_OF_ROLE.get(role, role))

    def _aside(self, kind: str) -> Json:
        """Its first model call opens it, so that a log that stops there shows where it stopped."""
        if self[-1]["reply"] or self[-1].get("aside", {}).get("kind") != kind:
            self.show(aside={"kind": kind, "repairs": []})
        aside: Json = self[-1]["aside"]
        return aside


def stop_of(events: Sequence[Logged]) -> Json:
    """What broke the log off, if it says."""
    last = events[-1] if events else None
    return {"problem": last.detail, "stop": last.status} if isinstance(last, Interrupted) else {}


def settings_of(conditions: Json, case_ids: Sequence[int | str]) -> Json:
    """All that can tell two runs apart, and the reflex settings that a review is held to."""
    cases = hashlib.sha256(repr(sorted(case_ids)).encode()).hexdigest()
    reflex = conditions.get("reflex")
    gate = reflex and {name: reflex.get(name) for name in ("rounds", "min_mean", "min_score")}
    named = {name.removesuffix("_hash"): value for name, value in conditions.items()}
    return {"settings": named | {"cases": cases}, "gate": gate}


def caveats_of(metrics: Json) -> Json:
    """Where a run was not what its settings say."""
    return {
        "labels_in_chart": metrics.get("labels_in_chart"),
        "prompts_truncated": metrics.get("prompts_truncated"),
        "dropped_parameters": sorted(metrics.get("dropped_parameters") or ()),
    }
