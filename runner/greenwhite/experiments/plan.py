"""What a user asks of an experiment, and the plan made of it. Nothing is called or written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import Field

from greenwhite.engine.folder import default_tag
from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.manifest import Conditions, Experiment, Manifest, conditions_of
from greenwhite.files.settings import Settings, load_config
from greenwhite.files.workspace import Workspace
from greenwhite.green.memory import MemorySettings
from greenwhite.llm import ChatModel, ModelChoice, ModelSettings, check_access, resolve_model
from greenwhite.llm.access import terms_of
from greenwhite.reflex.choices import Reflex, ReflexChoice, SearchChoice, refuse_unused
from greenwhite.warehouse.pool import Pool, PoolRequest, open_pool
from greenwhite.white.agent import Agent, Baseline, White
from greenwhite.white.reflex import ReflexWhite


class JudgeChoice(Settings):
    judge: bool = False
    judge_provider: str | None = None
    judge_model: str | None = None
    judge_base_url: str | None = None

    @property
    def wanted(self) -> bool:
        """Naming a judge asks for judging."""
        return bool(self.judge or self.judge_provider or self.judge_model or self.judge_base_url)

    def judge_settings(self, default: ModelChoice) -> ModelSettings:
        """Whatever is not said of the judge is as in `default`."""
        if self.judge_provider or (self.judge_base_url and default.provider == "embedded"):
            return resolve_model(self.judge_provider, self.judge_model, self.judge_base_url)
        return resolve_model(
            default.provider,
            self.judge_model or default.model,
            self.judge_base_url or default.base_url,
        )


class ExperimentSpec(PoolRequest, ModelChoice, JudgeChoice, ReflexChoice, SearchChoice):
    tag: str | None = None
    baseline: bool = False
    memory: bool = False
    reflex: bool = False
    concurrency: int = Field(default=8, ge=1)
    allow_remote: bool = False


@dataclass(frozen=True)
class Plan:
    workspace: Workspace
    spec: ExperimentSpec
    experiment: Experiment
    pool: Pool
    white: ModelSettings
    judge: ModelSettings | None
    reflex: Reflex | None
    manifest: Manifest

    def agent(self, model: ChatModel) -> Agent:
        tight, memory = self.white.needs_tight_schemas, self.spec.memory
        if self.reflex:
            return ReflexWhite(model, tight, memory, reflex=self.reflex)
        return (Baseline if self.spec.baseline else White)(model, tight, memory)

    def check_access(self) -> None:
        restricted, terms = (
            self.manifest.is_restricted,
            terms_of(self.manifest.conditions.collection),
        )
        for settings in filter(None, (self.white, self.judge)):
            check_access(
                settings, restricted=restricted, allow_remote=self.spec.allow_remote, terms=terms
            )


@contextmanager
def open_plan(
    workspace: Workspace, spec: ExperimentSpec, source: Workspace | None = None
) -> Iterator[Plan]:
    """`source` is where the warehouse is, if not in `workspace`."""
    white = spec.model_settings()
    judge = spec.judge_settings(spec) if spec.wanted else None
    reflex = _open_reflex(workspace, spec)
    with open_pool(source or workspace, spec) as pool:
        conditions = Conditions(
            **white.identity(),
            **conditions_of(pool.first()),
            baseline=spec.baseline,
            memory=load_config("memory.yaml", MemorySettings) if spec.memory else None,
            reflex=reflex.identity() if reflex else None,
            sample=spec.sample,
            seed=spec.seed if spec.sample == "random" else None,
        )
        settings = conditions.model_dump_json() + pool.first().content_hash()
        tag = default_tag(conditions.model, settings) if spec.tag is None else spec.tag
        manifest = Manifest(
            tag=tag,
            conditions=conditions,
            base_url=white.base_url,
            prices=white.prices,
            hadm_ids=pool.hadm_ids,
            own_ids=pool.own_ids_of(pool.hadm_ids),
            open_data=pool.open_data,
            labels_in_chart=pool.labels_in_chart(),
        )
        experiment = Experiment(workspace, tag)
        yield Plan(workspace, spec, experiment, pool, white, judge, reflex, manifest)


def _open_reflex(workspace: Workspace, spec: ExperimentSpec) -> Reflex | None:
    if not spec.reflex:
        refuse_unused(spec, ReflexChoice, SearchChoice, because="without --reflex")
        return None
    if spec.baseline:
        raise GreenwhiteError("--baseline is a single prompt, so it cannot go with --reflex.")
    if spec.corpus or workspace.corpus.exists():
        return Reflex(spec.reflex_settings(), spec.open_corpus(workspace))
    refuse_unused(spec, SearchChoice, because=f"without a corpus in {workspace.corpus}")
    return Reflex(spec.reflex_settings(), None)
