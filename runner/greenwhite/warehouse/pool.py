"""The episodes of one run or export, from the marts or a frozen file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import attrgetter
from pathlib import Path

from pydantic import Field

from greenwhite.episode import EvidenceView, MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress, silent
from greenwhite.files.selection import Sample, listing, read_ids, shuffled
from greenwhite.files.settings import Settings
from greenwhite.files.workspace import DEFAULT_POOL_SIZE, Workspace
from greenwhite.files.writing import refuse_other_files, replacing
from greenwhite.warehouse.cohort import Facts, Flow, Split, facts_of, read_cohort, select, stage
from greenwhite.warehouse.cohort_build import BuiltCohort, built_cohort
from greenwhite.warehouse.connection import open_warehouse
from greenwhite.warehouse.episode_file import names_its_labels, parse_episode, scan_episodes
from greenwhite.warehouse.episodes import case_ids, read_episodes, read_facts, richest_first
from greenwhite.warehouse.lock_file import Lock, is_lock, read_lock
from greenwhite.warehouse.provenance import read_provenance

_WHY = "`greenwhite verify` says why."
Reader = Callable[[Sequence[int]], Iterator[MimicEpisode]]

_KIND = attrgetter(
    "task", "cutoff_hours", "evidence", "masking", "synthetic", "synthetic_notes", "collection"
)


class PoolRequest(Settings):
    """None leaves a choice to the source: a frozen file, id list or cohort is taken whole."""

    episodes: Path | None = None
    limit: int | None = Field(default=None, ge=1)
    sample: Sample = "evidence"
    seed: int = 0
    hadm_ids: Path | None = None
    lock: Path | None = None
    cohort: Path | None = None
    split: Split | None = None
    evidence: EvidenceView | None = None
    max_turns: int | None = Field(default=None, ge=1)
    max_cost: int | None = Field(default=None, ge=1)

    @property
    def chosen_in(self) -> str | None:
        sources = {"a lock": self.lock, "a list of ids": self.hadm_ids, "a file": self.episodes}
        return next((words for words, path in sources.items() if path), None)


@dataclass(frozen=True)
class Pool:
    """Holds ids only. Episodes are read as they are needed, so memory does not grow with size.

    `own_ids` are what the user calls their own cases.
    """

    hadm_ids: list[int]
    request: PoolRequest
    reader: Reader
    open_data: bool
    own_ids: Mapping[int, str] = field(default_factory=dict)
    flow: Flow | None = None

    def read(self, hadm_ids: Sequence[int] | None = None) -> Iterator[MimicEpisode]:
        budgets = self.request.model_dump(include={"max_turns", "max_cost"}, exclude_none=True)
        for episode in self.reader(self.hadm_ids if hadm_ids is None else hadm_ids):
            yield episode.model_copy(update=budgets)

    def first(self) -> MimicEpisode:
        """Its view, masking and synthetic marks are those of the whole pool."""
        return self._first

    @cached_property
    def _first(self) -> MimicEpisode:
        return next(self.read(self.hadm_ids[:1]))

    @property
    def is_restricted(self) -> bool:
        return not (self.open_data or self.first().synthetic)

    def own_ids_of(self, hadm_ids: Sequence[int]) -> dict[int, str]:
        return {id_: self.own_ids[id_] for id_ in hadm_ids if id_ in self.own_ids}

    def as_written(self, hadm_ids: Sequence[int]) -> list[int | str]:
        return [self.own_ids.get(hadm_id, hadm_id) for hadm_id in hadm_ids]

    def labels_in_chart(self, hadm_ids: Sequence[int] | None = None) -> list[int]:
        """The admissions whose charts name their labels. The warehouse's gates allow none."""
        episodes = self.read(hadm_ids) if self.request.episodes else ()
        return [episode.hadm_id for episode in episodes if names_its_labels(episode)]


@contextmanager
def open_pool(workspace: Workspace, request: PoolRequest) -> Iterator[Pool]:
    for path in (request.episodes, request.hadm_ids):
        if path and is_lock(path):
            raise GreenwhiteError(f"{path} is a lock. Give it as --lock.")
    lock = read_lock(request.lock) if request.lock else None
    with _opened(workspace, _as_locked(request, lock) if lock else request, lock) as pool:
        # In another view, the episodes are meant to differ.
        if lock and pool.request.evidence in (None, lock.evidence):
            locked = lock.episode_hashes
            for episode in (episode for episode in pool.read() if episode.hadm_id in locked):
                if episode.content_hash() != locked[episode.hadm_id]:
                    raise GreenwhiteError(
                        f"Here, {episode.name} is not as in {request.lock}. {_WHY}"
                    )
        yield pool


def _as_locked(request: PoolRequest, lock: Lock) -> PoolRequest:
    if request.hadm_ids or request.sample == "random":
        raise GreenwhiteError(
            "A lock fixes the cases and their order: drop --hadm-ids or --sample."
        )
    # A work-up has one view, and would refuse another with no word of the lock.
    view = None if lock.evidence == "full" else lock.evidence
    locked = {"evidence": view, "max_turns": lock.max_turns, "max_cost": lock.max_cost}
    given = request.model_dump(include=set(locked), exclude_none=True)
    return request.model_copy(
        update=locked | given | {"sample": lock.sample, "seed": lock.seed or 0}
    )


@contextmanager
def _opened(workspace: Workspace, request: PoolRequest, lock: Lock | None) -> Iterator[Pool]:
    if request.episodes:
        yield _frozen_pool(request.episodes, request, lock)
        return
    with open_warehouse(workspace.database) as connection:
        made, own_ids = read_provenance(connection), case_ids(connection)
        origin = made.collection or "the strict cohort"
        if made.task == "workup" and request.evidence == "full":
            raise GreenwhiteError("A work-up ends at its cut-off, so it has no full view.")
        view: EvidenceView = "admission" if made.task == "workup" else request.evidence or "full"
        reader = partial(read_episodes, connection, evidence=view)
        whole = Pool(richest_first(connection), request, reader, made.open_data, own_ids)
        if built := built_cohort(connection):
            origin = f"the cohort {made.cohort}, which is all that this warehouse holds"
            whole = _within(built, whole, view, origin)
        facts = {}
        if request.cohort or request.split or whole.flow:
            outlines = not whole.flow and read_cohort(request.cohort).needs_charts
            facts = read_facts(connection, view, outlines)
        yield _selected(whole, facts, lock, origin, DEFAULT_POOL_SIZE)


def _within(built: BuiltCohort, whole: Pool, view: EvidenceView, origin: str) -> Pool:
    """The build has applied the cohort. Any other would pass for a selection from every case."""
    if whole.request.cohort:
        built.require_file(whole.request.cohort, origin, has_own_cases=bool(whole.own_ids))
    if whole.request.lock or whole.request.hadm_ids:
        return whole
    if view not in built.views:
        raise GreenwhiteError(
            f"In the {view} view, `has` or `complaint` would not choose among the cases of "
            f"{origin}. Build without --cohort, or name those cases with --hadm-ids."
        )
    return replace(whole, hadm_ids=built.views[view].hadm_ids, flow=built.views[view].flow)


def episode_at(workspace: Workspace, request: PoolRequest, index: int) -> MimicEpisode:
    """Unless a file is named, from the pool that `build` froze."""
    frozen = request.episodes or workspace.built_episodes()
    request = request.model_copy(update={"episodes": frozen, "limit": index + 1})
    with open_pool(workspace, request) as pool:
        if index >= (size := len(pool.hadm_ids)):
            raise GreenwhiteError(
                f"{frozen or 'The cohort'} has {size} episodes; --episode-index goes from 0 to "
                f"{size - 1}."
            )
        return next(pool.read(pool.hadm_ids[index:]))


def export_pool(
    workspace: Workspace,
    request: PoolRequest,
    output: Path | None = None,
    progress: Progress = silent,
) -> tuple[Path, int]:
    """Freeze the pool, and return where and how many episodes."""
    # Another view or selection gets another name, and so leaves the standard pool in place.
    variant = "_admission" * (request.evidence == "admission") + "_ids" * bool(
        request.hadm_ids or request.lock
    )
    variant += f"_random{request.seed}" * (request.sample == "random")
    variant += f"_{request.cohort.stem}" if request.cohort else ""
    variant += f"_{request.split}" if request.split else ""
    path = output or workspace.episodes(request.limit or DEFAULT_POOL_SIZE, variant)
    refuse_other_files(path, "episodes", b'"hadm_id"', b'"subject_id"')
    with open_pool(workspace, request) as pool, replacing(path) as stream:
        for written, episode in enumerate(pool.read(), 1):
            stream.write(episode.model_dump_json() + "\n")
            progress("", written, len(pool.hadm_ids))
    return path, len(pool.hadm_ids)


def _selected(
    whole: Pool, facts: Mapping[int, Facts], lock: Lock | None, origin: str, size: int | None
) -> Pool:
    request, ids, flow = whole.request, whole.hadm_ids, None
    start = "In the frozen file" if request.episodes else "In the warehouse"
    if path := request.lock or request.hadm_ids:
        known, listed = set(ids), lock.hadm_ids if lock else read_ids(path, whole.own_ids)
        if absent := [id_ for id_ in listed if id_ not in known]:
            why = f" {_WHY}" * bool(lock)
            raise GreenwhiteError(
                f"{path} lists ids that are not in {origin}: {listing(absent)}.{why}"
            )
        ids, size, start = list(map(int, listed)), None, f"Listed in {path.name}"
    if facts:
        cases = [facts[id_] for id_ in ids]
        cohort = None if whole.flow else request.cohort
        cases, flow = select(cases, start, cohort, request.split, whole.own_ids)
        if built := whole.flow:
            name, stages = f"{built.name}, {flow.name}", built.stages + flow.stages[1:]
            criteria = built.criteria | flow.criteria
            flow = Flow(name=name.removesuffix(", "), criteria=criteria, stages=stages)
        ids, size = [case.hadm_id for case in cases], None
    ordered = shuffled(ids, request.seed) if request.sample == "random" and not lock else ids
    taken = ordered[: request.limit or size]
    if flow and len(taken) < len(ids):
        limit = f"{'A random' if request.sample == 'random' else 'The first'} {len(taken):,}"
        stages = [*flow.stages, stage(f"{limit} (--limit)", [facts[id_] for id_ in taken])]
        flow = flow.model_copy(update={"stages": stages})
    return replace(whole, hadm_ids=taken, flow=flow)


def _frozen_pool(path: Path, request: PoolRequest, lock: Lock | None) -> Pool:
    offsets: dict[int, int] = {}
    kinds, own_ids, facts, open_data = set(), {}, {}, True
    for offset, episode in scan_episodes(path):
        if episode.hadm_id in offsets:
            raise GreenwhiteError(f"{path} holds {episode.name} twice.")
        if request.evidence not in (None, episode.evidence):
            raise GreenwhiteError(
                f"{path} was frozen with --evidence {episode.evidence}. Export it again with "
                f"--evidence {request.evidence}, or run from the warehouse."
            )
        offsets[episode.hadm_id] = offset
        kinds.add(_KIND(episode))
        open_data &= episode.open_data
        if request.cohort or request.split:
            facts[episode.hadm_id] = facts_of(episode)
        if episode.case_id:
            own_ids[episode.hadm_id] = episode.case_id
    if len(kinds) > 1:
        raise GreenwhiteError(
            f"{path} mixes tasks, evidence views, masking modes, or real and synthetic episodes, "
            "or collections. One result cannot describe them all; split the file."
        )
    version = path.stat().st_mtime_ns

    def read(hadm_ids: Sequence[int]) -> Iterator[MimicEpisode]:
        with path.open("rb") as stream:
            if path.stat().st_mtime_ns != version:
                raise GreenwhiteError(f"{path} changed while it was in use.")
            for hadm_id in hadm_ids:
                stream.seek(offsets[hadm_id])
                yield parse_episode(stream.readline(), str(path))

    return _selected(
        Pool(list(offsets), request, read, open_data, own_ids), facts, lock, str(path), None
    )
