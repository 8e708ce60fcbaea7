"""An episode's log, from which results, resume and replay are all derived."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from greenwhite.engine.log import Log
from greenwhite.episode import Case, Label, Outline
from greenwhite.errors import GreenwhiteError
from greenwhite.llm import Completion
from greenwhite.llm.conversation import Logged, ModelEvent
from greenwhite.protocol import Observation, Reply
from greenwhite.reflex.rounds import ReflexEvent
from greenwhite.scoring.episode_score import Match, Scores
from greenwhite.scoring.judge import JudgeVerdict

Recalled = Annotated[list[int], Field(description="The admissions behind the similar cases.")]


class Started(Logged):
    event: Literal["started"] = "started"
    case: Case
    episode_hash: str
    max_turns: int
    max_cost: int
    observation: Observation
    recalled: Recalled = []
    outline: Outline | None = None
    played_by: dict[str, JsonValue] | None = Field(
        default=None, exclude_if=lambda who: not who, description="Where no manifest says."
    )


class Step(Logged):
    event: Literal["step"] = "step"
    turn: int
    reply: Reply
    observation: Observation
    charged: int
    cost: int
    recalled: Recalled = []


class Finished(Logged):
    """The labels are here however the episode ended, so that the log alone can be scored again."""

    event: Literal["finished"] = "finished"
    status: str
    detail: str | None = None
    turns: int
    cost: int
    grace_used: bool
    diagnoses: list[str]
    labels: list[Label]
    scores: Scores | None
    matches: list[Match]
    scorer: str
    confidence: float | None = None
    counts: dict[str, int] | None = Field(default=None, description="Of orders, in a work-up.")


class Judged(Logged):
    """One verdict per submitted diagnosis; None where the judge gave no readable one."""

    event: Literal["judged"] = "judged"
    judge: dict[str, JsonValue]
    base_url: str | None = None
    verdicts: list[JudgeVerdict | None]
    completion: Completion | None = None
    problem: str | None = None


Event = Annotated[
    Started | Step | Finished | Judged | ModelEvent | ReflexEvent,
    Field(discriminator="event"),
]
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


class EventLog(Log[Event]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _EVENT)


def read_log(path: Path | str) -> list[Event]:
    """The events of one episode."""
    if not Path(path).is_file():
        raise GreenwhiteError(f"There is no log at {path}.")
    return EventLog(Path(path)).events
