"""A person in White's place, one move at a time, saved as an ordinary experiment."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from greenwhite.engine.log import last_of_kind, of_kind
from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event, Finished, Step
from greenwhite.experiments.manifest import Conditions, Experiment, Manifest, conditions_of
from greenwhite.experiments.play import play, scorer_for
from greenwhite.experiments.summary import summarise
from greenwhite.files.workspace import Workspace
from greenwhite.green.agent import Green
from greenwhite.llm.conversation import Journal
from greenwhite.protocol import Environment, Reply
from greenwhite.scoring.episode_score import Scorer
from greenwhite.warehouse.pool import Pool

HUMAN = "human"
_LONGEST_NAME = 40


class Player:
    """Holds nothing between moves: the log is replayed, so a case left open keeps its budget."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.name = " ".join(name.split())
        slug = re.sub(r"\W+", "-", self.name.lower()).strip("-")
        if not slug or len(self.name) > _LONGEST_NAME:
            raise GreenwhiteError(
                f"Choose a name of up to {_LONGEST_NAME} characters, with a letter or digit in it."
            )
        self._workspace = workspace
        self.experiment = Experiment(workspace, f"play-{slug}")

    def open_case(self, pool: Pool, episode: MimicEpisode) -> list[Event]:
        """The case's events so far. It is begun if this player has not seen it."""
        return self._advance(pool, episode, None, None)

    def move(self, pool: Pool, episode: MimicEpisode, turn: int, reply: Reply) -> list[Event]:
        """`turn` is the one the player means, so that a double click is not charged twice."""
        return self._advance(pool, episode, turn, reply)

    def _advance(
        self, pool: Pool, episode: MimicEpisode, turn: int | None, reply: Reply | None
    ) -> list[Event]:
        experiment, scorer = self.experiment, scorer_for(self._workspace)
        with experiment.locked():
            manifest = self._manifest(pool, episode)
            log = experiment.log(episode.hadm_id)
            if last_of_kind(log.events, Finished):
                if reply:
                    raise GreenwhiteError(f"{self.name} has played this case. There is one try.")
                return log.events
            if reply and turn != len(of_kind(log.events, Step)) + 1:
                raise GreenwhiteError(
                    "That turn was already taken, perhaps in another tab. Reload."
                )
            is_new = not log.events
            if is_new:
                experiment.save(manifest)
            green = Green(episode, rules=manifest.conditions.tools, scorer=scorer)
            asyncio.run(play(green, Person(reply), log))
            if is_new or green.result:
                self._summarise(manifest, scorer)
            return log.events

    def _manifest(self, pool: Pool, episode: MimicEpisode) -> Manifest:
        """Its pool is the cases opened so far, so that one given up shows as unfinished."""
        conditions = Conditions(
            provider=HUMAN,
            model=self.name,
            temperature=None,
            max_tokens=None,
            parameters={},
            response_format="none",
            baseline=False,
            memory=None,
            sample=pool.request.sample,
            seed=None,
            **conditions_of(pool.first()),
        )
        opened, own_ids, leaks = [], {}, pool.labels_in_chart([episode.hadm_id])
        if self.experiment.exists():
            earlier = self.experiment.manifest()
            if changed := [
                key for key, was in earlier.conditions if was != getattr(conditions, key)
            ]:
                raise GreenwhiteError(
                    f"{self.experiment.tag} was begun by {earlier.conditions.model}, with another "
                    f"{', '.join(changed).replace('model', 'name')}. Choose another name."
                )
            opened, own_ids = earlier.hadm_ids, earlier.own_ids
            leaks = [*(earlier.labels_in_chart or ()), *leaks]
        hadm_ids = list(dict.fromkeys([*opened, episode.hadm_id]))
        return Manifest(
            tag=self.experiment.tag,
            conditions=conditions,
            base_url=None,
            prices=None,
            hadm_ids=hadm_ids,
            own_ids=own_ids | pool.own_ids_of(hadm_ids),
            open_data=pool.open_data,
            labels_in_chart=list(dict.fromkeys(leaks)),
        )

    def _summarise(self, manifest: Manifest, scorer: Scorer) -> None:
        experiment = self.experiment
        latest = summarise(experiment, manifest, scorer).path
        # Two summaries a case would bury those of the other runs.
        for path in latest.parent.glob(f"{experiment.tag}_*Z.json"):
            if path != latest and path.stem.rpartition("_")[0] == experiment.tag:
                path.unlink()


@dataclass(frozen=True)
class Person:
    """An agent that takes its logged steps again, then one new move, and then has no more."""

    move: Reply | None
    model: None = None
    own_tools: Sequence[str] = ()

    async def play(self, case: Environment, journal: Journal) -> None:
        case.reset()
        while isinstance(logged := journal.outcome(), Step):
            if case.step(logged.reply).done:
                return
        if self.move:
            case.step(self.move)
