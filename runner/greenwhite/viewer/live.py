"""A model plays one case in the background, while the browser follows its log."""

import asyncio
import re
import threading
from collections.abc import Collection
from contextlib import suppress

from pydantic import Field

from greenwhite.episode import Case, MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import EventLog
from greenwhite.experiments.play import play_alone, scorer_for
from greenwhite.files.settings import Settings, load_config
from greenwhite.files.workspace import Workspace
from greenwhite.green.agent import Green
from greenwhite.llm import ModelSettings, check_access, resolve_model
from greenwhite.llm.access import terms_of
from greenwhite.llm.providers import CONFIG_NAME, AgentConfigs
from greenwhite.viewer.files import inside
from greenwhite.viewer.frames import Json
from greenwhite.viewer.library import SEALED
from greenwhite.viewer.story import tell

_NAME = re.compile(r"hadm_(\d+)_\d{8}T\d+Z")
_SECONDS_TO_STOP = 5
_SECONDS_BETWEEN_LOOKS = 0.05


class LiveRequest(Settings):
    """A provider goes by name alone: the browser cannot supply an address or a key."""

    hadm_id: int
    provider: str
    max_turns: int | None = Field(default=None, ge=1)
    max_cost: int | None = Field(default=None, ge=1)


class _Run(threading.Thread):
    def __init__(self, case: Case, green: Green, settings: ModelSettings, log: EventLog) -> None:
        super().__init__(daemon=True)
        self.case, self.settings = case, settings
        self.problem: str | None = None
        self.stopping = threading.Event()
        self._green, self._log = green, log

    def run(self) -> None:
        try:
            asyncio.run(self._until_stopped())
        except (GreenwhiteError, OSError) as error:
            self.problem = str(error)
        except Exception:
            self.problem = "The run broke off unexpectedly. The viewer's terminal says why."
            raise

    async def _until_stopped(self) -> None:
        playing = asyncio.create_task(play_alone(self._green, self.settings, self._log))
        while not (playing.done() or self.stopping.is_set()):
            await asyncio.wait([playing], timeout=_SECONDS_BETWEEN_LOOKS)
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing


class Live:
    """One run at a time. Its log goes where `greenwhite episode` puts its own."""

    def __init__(self, workspace: Workspace, allow_remote: bool) -> None:
        self._workspace = workspace
        self._allow_remote = allow_remote
        self._runs: dict[str, _Run] = {}
        self._starting = threading.Lock()

    def choices(self, episode: MimicEpisode) -> Json:
        """Every provider, with what keeps it from being used on episodes like this one."""
        configs = load_config(CONFIG_NAME, AgentConfigs)
        providers: list[Json] = []
        for name in configs.providers:
            try:
                providers.append({"name": name, "model": self._settings(name, episode).model})
            except GreenwhiteError as error:
                providers.append({"name": name, "problem": str(error)})
        return {
            "providers": providers,
            "default": configs.default_provider,
            "running": next(iter(self._running()), None),
            **episode.model_dump(include={"max_turns", "max_cost"}),
        }

    def under_way(self) -> set[int]:
        return {run.case.hadm_id for run in self._running().values()}

    def start(self, request: LiveRequest, episode: MimicEpisode) -> str:
        settings = self._settings(request.provider, episode)
        budgets = request.model_dump(include={"max_turns", "max_cost"})
        green = Green(episode, scorer=scorer_for(self._workspace), **budgets)
        folder = inside(self._workspace, self._workspace.single_logs)
        with self._starting:
            if self._running():
                raise GreenwhiteError("A live run is under way. Stop it, or wait for its end.")
            folder.mkdir(parents=True, exist_ok=True)
            name = self._workspace.new_single_log(episode.hadm_id).stem
            run = _Run(episode.case, green, settings, EventLog(folder / f"{name}.jsonl"))
            run.start()
            self._runs[name] = run
        return name

    def stop(self, name: str) -> None:
        if run := self._runs.get(name):
            run.stopping.set()
            run.join(_SECONDS_TO_STOP)

    def story(self, name: str, in_play: Collection[int]) -> Json:
        run, named = self._runs.get(name), _NAME.fullmatch(name)
        path = self._workspace.single_logs / f"{name}.jsonl"
        if not named or not (run or path.exists()):
            raise GreenwhiteError("There is no such live run.")
        # Asked before the log is read, so that a run is never over with its last turn missing.
        running = bool(run and run.is_alive())
        if int(named[1]) in in_play:
            raise GreenwhiteError(SEALED)
        story = tell(EventLog(inside(self._workspace, path)).events)
        story |= {"hadm_id": int(named[1]), "running": running}
        if run:
            story |= run.settings.model_dump(include={"provider", "model"})
            story |= run.case.model_dump(include={"case_id"})
            story["problem"] = run.problem or story.get("problem")
        return story

    def _running(self) -> dict[str, _Run]:
        return {name: run for name, run in list(self._runs.items()) if run.is_alive()}

    def _settings(self, provider: str, episode: MimicEpisode) -> ModelSettings:
        try:
            settings = resolve_model(provider)
            restricted, terms = episode.is_restricted, terms_of(episode.collection)
            check_access(
                settings, restricted=restricted, allow_remote=self._allow_remote, terms=terms
            )
        except GreenwhiteError as error:
            # `serve` has no flags for a provider, a model or an address.
            advice = re.sub(r"Give --[\w-]+, or set", "Set", str(error))
            raise GreenwhiteError(advice.replace("--provider ", "")) from None
        return settings
