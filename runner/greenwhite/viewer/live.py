"""A model plays one case in the background, while the browser follows its log."""

import asyncio
import re
import threading
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from pydantic import Field

from greenwhite.engine.log import last_of_kind
from greenwhite.engine.outcome import outcome_of
from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event, EventLog, Started
from greenwhite.experiments.play import play_alone, scorer_for
from greenwhite.files.progress import worst_wait
from greenwhite.files.settings import Settings, load_config
from greenwhite.files.workspace import Workspace
from greenwhite.green.agent import Green
from greenwhite.llm import ModelSettings, check_access, resolve_model
from greenwhite.llm.access import terms_of
from greenwhite.llm.conversation import Interrupted
from greenwhite.llm.providers import CONFIG_NAME, AgentConfigs
from greenwhite.viewer.files import inside
from greenwhite.viewer.filtering import paged
from greenwhite.viewer.frames import Json
from greenwhite.viewer.library import SEALED
from greenwhite.viewer.story import tell

_NAME = re.compile(r"hadm_(\d+)_(\d{8}T\d{6})\d*Z")
_PROVIDERS_FLAG = re.compile(r"--(model|base-url|temperature|max-tokens)\b")
_SECONDS_TO_STOP = 5
_SECONDS_BETWEEN_LOOKS = 0.05


class LiveRequest(Settings):
    """A provider goes by name alone: the browser cannot supply an address or a key."""

    hadm_id: int
    provider: str
    max_turns: int | None = Field(default=None, ge=1)
    max_cost: int | None = Field(default=None, ge=1)


class _Run(threading.Thread):
    def __init__(self, hadm_id: int, green: Green, settings: ModelSettings, log: EventLog) -> None:
        super().__init__(daemon=True)
        self.hadm_id = hadm_id
        self.problem: str | None = None
        self.stopping = threading.Event()
        self._green, self._settings, self._log = green, settings, log

    def run(self) -> None:
        try:
            asyncio.run(self._until_stopped())
        except (GreenwhiteError, OSError) as error:
            self.problem = str(error)
        except Exception:
            self.problem = "The run broke off unexpectedly. The viewer's terminal says why."
            raise

    async def _until_stopped(self) -> None:
        playing = asyncio.create_task(play_alone(self._green, self._settings, self._log))
        while not (playing.done() or self.stopping.is_set()):
            await asyncio.wait([playing], timeout=_SECONDS_BETWEEN_LOOKS)
        playing.cancel()
        try:
            await playing
        except asyncio.CancelledError:
            if not self._green.result:
                self._log.append(Interrupted(status="stopped", detail="The run was stopped."))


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
        return {run.hadm_id for run in self._running().values()}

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
            run = _Run(episode.hadm_id, green, settings, EventLog(folder / f"{name}.jsonl"))
            run.start()
            self._runs[name] = run
        return name

    def stop(self, name: str) -> None:
        if run := self._runs.get(name):
            run.stopping.set()
            run.join(_SECONDS_TO_STOP)

    def story(self, name: str, in_play: Collection[int]) -> Json:
        run, named = self._runs.get(name), _NAME.fullmatch(name)
        if not named or not (run or (self._workspace.single_logs / f"{name}.jsonl").exists()):
            raise GreenwhiteError("There is no such live run.")
        # Asked before the log is read, so that a run is never over with its last turn missing.
        running = bool(run and run.is_alive())
        wait, events = worst_wait() if running else None, self._events(name)
        about = _about(named, events) | {"running": running}
        about["wait"] = wait and {"text": str(wait), "is_failing": bool(wait.error)}
        if about["hadm_id"] in in_play:
            return tell([]) | about | {"sealed": SEALED}
        story = tell([*map(_with_serves_advice, events)]) | about
        return story | {"problem": story.get("problem") or (run and run.problem)}

    def earlier(self, page: int) -> Json:
        """Newest first, with no word of a label."""
        named = (_NAME.fullmatch(path.stem) for path in self._workspace.single_logs.glob("*.jsonl"))
        names = sorted(filter(None, named), key=lambda one: one[0].rpartition("_")[2], reverse=True)
        (shown, place), running, runs = paged(len(names), page), self._running(), []
        for one in names[shown]:
            events, status = [], "damaged_log"
            with suppress(GreenwhiteError):
                status = outcome_of(events := self._events(one[0])).status
            status = "running" if one[0] in running else status
            runs.append(_about(one, events) | {"status": status})
        return {"runs": runs, **place}

    def _events(self, name: str) -> list[Event]:
        path = self._workspace.single_logs / f"{name}.jsonl"
        return EventLog(inside(self._workspace, path)).events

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
            raise GreenwhiteError(_for_serve(str(error))) from None
        return settings


def _about(named: re.Match[str], events: list[Event]) -> Json:
    about = {"name": named[0], "hadm_id": int(named[1])}
    with suppress(ValueError):
        about["began"] = datetime.fromisoformat(f"{named[2]}Z")
    if started := last_of_kind(events, Started):
        about |= {"case_id": started.case.case_id, **(started.played_by or {})}
    return about


def _with_serves_advice(event: Event) -> Event:
    detail = getattr(event, "detail", None)
    return event.model_copy(update={"detail": _for_serve(detail)}) if detail else event


def _for_serve(advice: str) -> str:
    """`serve` has no flags for a provider, a model, an address or sampling."""
    advice = re.sub(r"Give --[\w-]+, or set", "Set", advice).replace("--provider ", "")
    advice = advice.replace("pass --allow-remote", "start the viewer with --allow-remote")
    advice, flags = _PROVIDERS_FLAG.subn(lambda flag: f"`{flag[1].replace('-', '_')}`", advice)
    return advice + f" A provider's settings are in configs/{CONFIG_NAME}." * bool(flags)
