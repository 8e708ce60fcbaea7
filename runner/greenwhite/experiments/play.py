"""Plays one episode between Green and White, from its start or from wherever its log ends."""

from collections.abc import Callable

from greenwhite.engine.recorder import Recorder
from greenwhite.events import Event, Started, Step
from greenwhite.experiments.log import EventLog
from greenwhite.green.agent import Green
from greenwhite.green.tools import TOOLS
from greenwhite.llm import ChatModel, ModelFailure, ProviderUnavailable
from greenwhite.llm.conversation import Interrupted
from greenwhite.protocol import Observation, Reply
from greenwhite.reflex.searching import SEARCH
from greenwhite.white.agent import Policy, work_up
from greenwhite.white.reflex import work_up_with_reflection


async def play(
    green: Green,
    model: ChatModel,
    policy: Policy,
    log: EventLog,
    on_event: Callable[[Event], None] = lambda _event: None,
) -> None:
    recorder = Recorder(model, log, on_event)
    recorded = 0

    def catch_up() -> None:
        nonlocal recorded
        for event in green.events[recorded:]:
            recorder.record(event)
        recorded = len(green.events)

    def act(reply: Reply) -> Observation:
        logged = recorder.upcoming()
        if isinstance(logged, Step):
            observation = green.step(logged.reply, logged=logged)
        else:
            observation = green.step(reply)
        catch_up()
        return observation

    logged = recorder.upcoming()
    first = green.reset(
        logged=logged if isinstance(logged, Started) else None,
        other_tools=[SEARCH.name] if policy.reflex and policy.reflex.corpus else [],
    )
    catch_up()
    try:
        if policy.reflex:
            await work_up_with_reflection(recorder, TOOLS, policy, policy.reflex, first, act)
        else:
            await work_up(recorder, TOOLS, policy, first, act)
    except ModelFailure as failure:
        green.abandon(failure.status, str(failure))
        catch_up()
    except ProviderUnavailable as failure:
        recorder.record(Interrupted(status=failure.status, detail=str(failure)))
