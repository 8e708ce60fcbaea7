"""The cases offered in Live and Play. No file is left open, so that a build can replace it."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.green.tools import Toolbox
from greenwhite.protocol import Task
from greenwhite.viewer.files import Cached, inside
from greenwhite.viewer.filtering import page_holding, paged
from greenwhite.viewer.frames import Json
from greenwhite.warehouse.pool import Pool, PoolRequest, open_pool


class Cases:
    def __init__(self, workspace: Workspace, episodes: Path | None) -> None:
        self._workspace = workspace
        self._episodes = episodes
        self._pools = Cached(self._read, 1)
        if episodes:
            self.pool()

    def pool(self) -> Pool:
        workspace = self._workspace
        if self._episodes:
            return (
                self._pools(self._episodes)
                if self._episodes.exists()
                else self._read(self._episodes)
            )
        for path in (workspace.built_episodes(), workspace.database):
            if path and path.exists():
                return self._pools(inside(workspace, path))
        raise GreenwhiteError(
            "There are no cases yet. Run `greenwhite build` or `greenwhite demo`, "
            "or start the viewer with --episodes FILE."
        )

    def task(self) -> Task:
        try:
            return self.pool().first().task
        except GreenwhiteError:  # runs can be browsed without any cases
            return "replay"

    def episode(self, hadm_id: int) -> MimicEpisode:
        pool = self.pool()
        if hadm_id not in pool.hadm_ids:
            raise GreenwhiteError(f"The case {hadm_id} is not among those on offer.")
        # A replay episode does not itself say that its warehouse is open.
        return next(pool.read([hadm_id])).model_copy(update={"open_data": pool.open_data})

    def place_of(self, hadm_id: int, played: Collection[int] = ()) -> Json:
        """The page that lists a case, and the next case that is still to be played."""
        ids = self.pool().hadm_ids
        place = ids.index(hadm_id) if hadm_id in ids else 0
        onward = (id_ for id_ in (*ids[place + 1 :], *ids[:place]) if id_ not in played)
        return {"page": page_holding(place), "next": next(onward, None)}

    def page(self, page: int) -> Json:
        """Of each case, only what White is told first."""
        pool, toolbox = self.pool(), Toolbox()
        shown, place = paged(len(pool.hadm_ids), page)
        cases = [
            episode.model_dump(include={"hadm_id", "case_id"})
            | {"profile": toolbox.first_observation(episode.chart).data}
            for episode in pool.read(pool.hadm_ids[shown])
        ]
        return {"cases": cases, **place}

    def _read(self, path: Path) -> Pool:
        frozen = None if path == self._workspace.database else path
        with open_pool(self._workspace, PoolRequest(episodes=frozen)) as pool:
            if frozen:
                return pool
            episodes = {episode.hadm_id: episode for episode in pool.read()}
        return replace(pool, reader=lambda hadm_ids: (episodes[id_] for id_ in hadm_ids))
