"""What the loop logs of each round, and the figures read from that. None of it is Green's turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from greenwhite.corpus import Hit
from greenwhite.llm.conversation import Logged
from greenwhite.protocol import Action
from greenwhite.reflex.panel import Reviewed


class Moved(Logged):
    """A step of the agent that does not go to Green: a search, or an answer to be reviewed."""

    event: Literal["move"] = "move"
    round: int
    summary: str
    thought: str
    action: Action


class Searched(Logged):
    event: Literal["search"] = "search"
    round: int
    query: str
    hits: list[Hit]
    seconds: float


class Reflected(Logged):
    event: Literal["reflection"] = "reflection"
    round: int
    text: str


class Concluded(Logged):
    """Why the final answer is the one it is, and from which round. `failure` is what cut the
    rounds short, if anything did."""

    event: Literal["conclusion"] = "conclusion"
    round: int | None = None
    basis: Literal["accepted", "best_rated", "differential", "rounds_ended"]
    failure: str | None = None


ReflexEvent = Moved | Searched | Reviewed | Reflected | Concluded


class RoundFigures(BaseModel):
    """`hit_sources` has an entry for each search."""

    steps: int = 0
    hit_sources: list[dict[str, int]] = []
    reviewed: bool = False
    dropped_evaluators: int = 0
    mean: float | None = None
    minimum: float | None = None
    accepted: bool = False
    reflected: bool = False


def round_figures(events: Sequence[Logged]) -> list[RoundFigures]:
    rounds: dict[int, RoundFigures] = {}
    for event in events:
        match event:
            case Moved():
                rounds.setdefault(event.round, RoundFigures()).steps += 1
            case Searched():
                rounds[event.round].hit_sources.append(Counter(hit.source for hit in event.hits))
            case Reviewed():
                verdict = event.model_dump(include={"mean", "minimum", "accepted"})
                rounds[event.round] = rounds[event.round].model_copy(
                    update=verdict | {"reviewed": True, "dropped_evaluators": len(event.dropped)}
                )
            case Reflected():
                rounds[event.round].reflected = True
    return list(rounds.values())
