"""How a trial ended and what it took of its model, and the same for a whole run."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from greenwhite.engine.log import event_named
from greenwhite.llm.conversation import Interrupted, Logged, ModelCall, Repair
from greenwhite.llm.providers import Prices
from greenwhite.protocol import Record
from greenwhite.reflex.rounds import RoundFigures, round_figures


class Usage(Record):
    """Evaluators, reflections and the final parser count like any other call."""

    calls: int = 0
    repairs: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    latency_seconds: float = 0.0
    prompt_truncated: bool = False
    dropped_parameters: dict[str, int] = {}
    rounds: list[RoundFigures] = []

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


class Outcome(Usage):
    """`finished` is False where the provider failed or the run stopped: that is not a miss."""

    trial: int = 1
    status: str = "not_run"
    detail: str | None = None
    finished: bool = False


def outcome_of(events: Sequence[Logged], trial: int = 1) -> Outcome:
    if not events:
        return Outcome(trial=trial)
    end = event_named(events, "finished")
    last = end or (events[-1] if isinstance(events[-1], Interrupted) else None)
    return Outcome(
        trial=trial,
        status=last.status if last else "unfinished",
        detail=last.detail if last else None,
        finished=end is not None,
        **dict(usage_of(events)),
    )


def completion(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    return {
        "complete": all(outcome.finished for outcome in outcomes),
        "statuses": dict(Counter(outcome.status for outcome in outcomes).most_common()),
    }


def usage_of(events: Sequence[Logged]) -> Usage:
    replies = [event.completion for event in events if isinstance(event, ModelCall)]
    return Usage(
        calls=len(replies),
        repairs=sum(isinstance(event, Repair) for event in events),
        prompt_tokens=sum(reply.prompt_tokens for reply in replies),
        completion_tokens=sum(reply.completion_tokens for reply in replies),
        latency_seconds=round(sum(reply.latency_seconds for reply in replies), 3),
        prompt_truncated=any(reply.prompt_truncated for reply in replies),
        dropped_parameters=Counter(name for reply in replies for name in reply.dropped),
        rounds=round_figures(events),
    )


def total_usage(cases: Sequence[Usage], prices: Prices | None) -> dict[str, Any]:
    totals = {
        name: sum(getattr(case, name) for case in cases)
        for name in ("calls", "repairs", "prompt_tokens", "completion_tokens")
    }
    rounds = [one for case in cases for one in case.rounds]
    dropped = sum((Counter(case.dropped_parameters) for case in cases), Counter[str]())
    waited = sum(case.latency_seconds for case in cases)
    spent = prices.dollars(totals["prompt_tokens"], totals["completion_tokens"]) if prices else None
    return {
        "prompts_truncated": sum(case.prompt_truncated for case in cases),
        "dropped_parameters": dict(sorted(dropped.items())),
        **totals,
        "searches": sum(len(one.hit_sources) for one in rounds),
        "reviews": sum(one.reviewed for one in rounds),
        "accepted": sum(one.accepted for one in rounds),
        "dropped_evaluators": sum(one.dropped_evaluators for one in rounds),
        "reflections": sum(one.reflected for one in rounds),
        "mean_latency_seconds": waited / totals["calls"] if totals["calls"] else None,
        "dollars": spent,
    }
