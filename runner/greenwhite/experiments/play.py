"""Plays one episode between Green and any agent, from its start or from wherever its log ends."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from greenwhite.engine.log import Log
from greenwhite.engine.recorder import Recorder
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event, Started, Step
from greenwhite.files.workspace import Workspace
from greenwhite.green.agent import Green
from greenwhite.llm import (
    ModelFailure,
    ModelSettings,
    ProviderRefused,
    ProviderUnavailable,
    open_model,
)
from greenwhite.llm.conversation import Interrupted
from greenwhite.protocol import Action, Observation, Reply
from greenwhite.scoring.episode_score import Scorer, load_scorer
from greenwhite.warehouse.build_settings import names_for_scoring
from greenwhite.white.agent import Agent, White
from greenwhite.white.prompting import Briefing

Watcher = Callable[[Event], None]


async def play(
    green: Green,
    agent: Agent,
    log: Log[Event],
    watch: Watcher | None = None,
    trial: int | None = None,
) -> None:
    """`trial` is given where there are several, and then seeds the model."""
    recorder = Recorder(agent.model, log, watch, trial)
    case = _LoggedGreen(green, recorder, agent.own_tools)
    try:
        await agent.play(case, recorder)
    except ModelFailure as failure:
        green.abandon(failure.status, str(failure))
        case.catch_up()
    except ProviderUnavailable as failure:
        recorder.record(Interrupted(status=failure.status, detail=str(failure)))


async def play_alone(
    green: Green,
    settings: ModelSettings,
    log: Log[Event],
    watch: Watcher | None = None,
    briefing: Briefing | None = None,
) -> None:
    """One episode outside any experiment, so its log itself names the model and what stopped it."""
    green.reset()
    who = settings.model_dump(include={"provider", "model", "temperature"})
    log.append(green.events[0].model_copy(update={"played_by": who}))
    try:
        async with open_model(settings) as model:
            white = White(model, settings.needs_tight_schemas, briefing or Briefing())
            await play(green, white, log, watch)
    except GreenwhiteError as error:
        if not isinstance(log.events[-1], Interrupted):
            log.append(Interrupted(status=ProviderRefused.status, detail=str(error)))
        raise


def scorer_for(workspace: Workspace) -> Scorer:
    """It knows the same clinical names as the workspace's masker."""
    return load_scorer(names_for_scoring(workspace))


class _LoggedGreen:
    """What an agent is handed. A step that is in the log is taken as it was then."""

    def __init__(self, green: Green, recorder: Recorder, own_tools: Sequence[str]) -> None:
        self._green, self._recorder, self._own_tools = green, recorder, own_tools
        self._recorded = 0
        self.task, self.tools = green.task, green.tools

    def reset(self) -> Observation:
        logged = self._recorder.upcoming()
        started = logged if isinstance(logged, Started) else None
        observation = self._green.reset(logged=started, other_tools=self._own_tools)
        self.catch_up()
        return observation

    def step(self, move: Action | Reply | Mapping[str, Any]) -> Observation:
        logged = self._recorder.upcoming()
        step = logged if isinstance(logged, Step) else None
        observation = self._green.step(step.reply if step else move, logged=step)
        self.catch_up()
        return observation

    def catch_up(self) -> None:
        for event in self._green.events[self._recorded :]:
            self._recorder.record(event)
        self._recorded = len(self._green.events)
