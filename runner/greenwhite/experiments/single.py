"""One episode outside any experiment, for watching."""

import asyncio
from collections.abc import Callable

from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event
from greenwhite.experiments.log import EventLog
from greenwhite.experiments.play import play
from greenwhite.experiments.scorer import scorer_for
from greenwhite.files.workspace import Workspace
from greenwhite.green.agent import Green
from greenwhite.llm import ModelSettings, check_access, open_model
from greenwhite.warehouse.label_check import leak_warning, names_its_labels
from greenwhite.warehouse.pool import PoolRequest, open_pool
from greenwhite.white.agent import Policy


def play_single(
    workspace: Workspace,
    request: PoolRequest,
    index: int,
    settings: ModelSettings,
    allow_remote: bool,
    on_event: Callable[[Event], None],
    warn: Callable[[str], None],
) -> EventLog:
    episode = _episode_at(workspace, request, index)
    if request.episodes and names_its_labels(episode):
        warn(leak_warning(1, request.episodes))
    check_access(settings, restricted=not episode.synthetic, allow_remote=allow_remote)
    green = Green(episode, scorer=scorer_for(workspace))
    workspace.single_logs.mkdir(parents=True, exist_ok=True)
    log = EventLog(workspace.new_single_log(episode.hadm_id))

    async def watch() -> None:
        async with open_model(settings) as model:
            await play(green, model, Policy.for_model(settings), log, on_event)

    asyncio.run(watch())
    return log


def _episode_at(workspace: Workspace, request: PoolRequest, index: int) -> MimicEpisode:
    frozen = request.episodes or (workspace.episodes() if workspace.episodes().exists() else None)
    request = request.model_copy(update={"episodes": frozen, "limit": index + 1})
    with open_pool(workspace, request) as pool:
        if index >= (size := len(pool.hadm_ids)):
            raise GreenwhiteError(
                f"{frozen or 'The cohort'} has {size} episodes; --episode-index goes from 0 to "
                f"{size - 1}."
            )
        return next(pool.read(pool.hadm_ids[index:]))
