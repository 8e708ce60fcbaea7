"""A person in White's place, one move at a time, saved as an ordinary experiment."""

import asyncio
import hashlib
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from greenwhite.engine.log import last_of_kind, of_kind
from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event, Finished, Step
from greenwhite.experiments.manifest import Conditions, Experiment, Manifest, conditions_of
from greenwhite.experiments.play import play, scorer_for
from greenwhite.experiments.summary import summarise
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.green.agent import Green
from greenwhite.llm import ModelFailure
from greenwhite.llm.conversation import Journal
from greenwhite.protocol import Environment, Reply
from greenwhite.scoring.episode_score import Scorer
from greenwhite.warehouse.pool import Pool

HUMAN = "human"
GAVE_UP = "gave_up"
_LONGEST_NAME = 40


class Player:
    """Holds nothing between moves: the log is replayed, so a case left open keeps its budget."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._workspace = workspace
        self.name, self.experiment = _seat_of(workspace, " ".join(name.split()))

    def kept_case(self, hadm_id: int) -> Path:
        """A copy that is frozen when the case begins, so that no later build can strand it."""
        return self.experiment.folder / "cases" / f"hadm_{hadm_id}.jsonl"

    def look(self, pool: Pool, episode: MimicEpisode) -> list[Event]:
        """The case's events so far. One that is not begun is shown, and stays so."""
        if events := self.experiment.log(episode.hadm_id).events:
            return events
        self._manifest(pool, episode)  # Refused now, and not once an answer is typed.
        green = Green(episode, scorer=scorer_for(self._workspace))
        green.reset()
        return [*green.events]

    def open_case(self, pool: Pool, episode: MimicEpisode) -> list[Event]:
        """The case's events so far. It is begun if this player has not seen it."""
        return self._advance(pool, episode, Person())

    def move(self, pool: Pool, episode: MimicEpisode, turn: int, reply: Reply) -> list[Event]:
        """`turn` is the one the player means, so that a move sent twice is charged once."""
        return self._advance(pool, episode, Person(reply), turn)

    def give_up(self, pool: Pool, episode: MimicEpisode, turn: int) -> list[Event]:
        """A miss, or hard cases could be dropped. Before any request, the case is put back."""
        experiment = self.experiment
        if of_kind(experiment.log(episode.hadm_id).events, Step):
            return self._advance(pool, episode, Person(gives_up=True), turn)
        if experiment.log_path(episode.hadm_id).exists():
            with experiment.locked():
                experiment.log_path(episode.hadm_id).unlink()
                if any(experiment.logs.glob("*.jsonl")):
                    self._summarise(without_deleted(experiment), scorer_for(self._workspace))
                else:
                    for path in (*self._summaries(), experiment.folder / "manifest.json"):
                        path.unlink(missing_ok=True)
        return []

    def _advance(
        self, pool: Pool, episode: MimicEpisode, person: "Person", turn: int | None = None
    ) -> list[Event]:
        experiment, scorer = self.experiment, scorer_for(self._workspace)
        with experiment.locked():
            manifest = self._manifest(pool, episode)
            log = experiment.log(episode.hadm_id)
            if last_of_kind(log.events, Finished):
                if person.move:
                    raise GreenwhiteError(f"{self.name} has played this case. There is one try.")
                return log.events
            if turn is not None and turn != len(of_kind(log.events, Step)) + 1:
                raise GreenwhiteError("That turn was already taken, perhaps in another tab.")
            is_new = not log.events
            if is_new or not experiment.exists() or manifest != experiment.manifest():
                experiment.save(manifest)
            if is_new:
                with replacing(self.kept_case(episode.hadm_id)) as stream:
                    stream.write(episode.model_dump_json() + "\n")
            green = Green(episode, rules=manifest.conditions.tools, scorer=scorer)
            asyncio.run(play(green, person, log))
            if is_new or green.result:
                self._summarise(manifest, scorer)
            return log.events

    def _manifest(self, pool: Pool, episode: MimicEpisode) -> Manifest:
        """Its pool is the cases begun so far."""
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
                    f"The cases are no longer set up as when {self.name} began "
                    f"({', '.join(changed)}). Those begun can be finished. For others, choose "
                    "another name, or ask whoever runs the viewer to offer the earlier cases."
                )
            opened, own_ids = _logged(self.experiment, earlier), earlier.own_ids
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
        latest = summarise(self.experiment, manifest, scorer).path
        # Two summaries a case would bury those of the other runs.
        for path in self._summaries() - {latest}:
            path.unlink()

    def _summaries(self) -> set[Path]:
        tag = self.experiment.tag
        found = self._workspace.experiments.glob(f"{tag}_*Z.json")
        return {path for path in found if path.stem.rpartition("_")[0] == tag}


def without_deleted(experiment: Experiment) -> Manifest:
    """No command can finish a person's case, so one whose log was deleted leaves the play."""
    manifest = experiment.manifest()
    kept = _logged(experiment, manifest) if manifest.conditions.provider == HUMAN else []
    if kept and kept != manifest.hadm_ids:
        experiment.save(manifest := manifest.model_copy(update={"hadm_ids": kept}))
    return manifest


def _logged(experiment: Experiment, manifest: Manifest) -> list[int]:
    return [id_ for id_ in manifest.hadm_ids if experiment.log_path(id_).exists()]


def _seat_of(workspace: Workspace, name: str) -> tuple[str, Experiment]:
    """The name as it was first spelt, and its play. A tag cannot hold every mark of a name."""
    slug = re.sub(r"\W+", "-", name.lower()).strip("-")
    if not slug or len(name) > _LONGEST_NAME:
        raise GreenwhiteError(
            f"Choose a name of up to {_LONGEST_NAME} characters, with a letter or digit in it."
        )
    plain = Experiment(workspace, f"play-{slug}")
    others = sorted(workspace.experiments.glob("play-*/manifest.json"))
    for tag in [plain.tag, *(path.parent.name for path in others)]:
        with suppress(GreenwhiteError):
            begun = Experiment(workspace, tag).manifest().conditions
            if begun.provider == HUMAN and _folded(begun.model) == _folded(name):
                return begun.model, Experiment(workspace, tag)
    if not plain.exists():
        return name, plain
    plain.manifest()  # A damaged one may be this player's, who must not start afresh unawares.
    digest = hashlib.sha256(_folded(name).encode()).hexdigest()[:6]
    return name, Experiment(workspace, f"{plain.tag}-{digest}")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class Person:
    """An agent that takes its logged steps again, then one new move, and then has no more."""

    move: Reply | None = None
    gives_up: bool = False
    model: None = None
    own_tools: Sequence[str] = ()

    async def play(self, case: Environment, journal: Journal) -> None:
        case.reset()
        while isinstance(logged := journal.outcome(), Step):
            if case.step(logged.reply).done:
                return
        if self.gives_up:
            raise ModelFailure("The player gave the case up.", GAVE_UP)
        if self.move:
            case.step(self.move)
