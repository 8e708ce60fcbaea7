"""What a user asks of an experiment, and the plan made of it. Nothing is called or written."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import Field

from greenwhite.engine.folder import default_tag
from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.manifest import (
    Conditions,
    Experiment,
    Manifest,
    OwnPrompt,
    conditions_of,
)
from greenwhite.files.settings import Settings, load_config
from greenwhite.files.workspace import Workspace
from greenwhite.green.memory import MemorySettings
from greenwhite.llm import ChatModel, ModelChoice, ModelSettings, check_access, resolve_model
from greenwhite.llm.access import is_loopback, require_extra, split_url, terms_of
from greenwhite.protocol import ToolStyle
from greenwhite.reflex.choices import Reflex, ReflexChoice, SearchChoice, refuse_unused
from greenwhite.warehouse.pool import Pool, PoolRequest, open_pool
from greenwhite.white.agent import Agent, White
from greenwhite.white.outside import Outsider
from greenwhite.white.program import from_name
from greenwhite.white.prompting import read_prompt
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
    prompt: Path | None = None
    tools: ToolStyle = "json"
    agent: str | None = None
    repeats: int = Field(default=1, ge=1, le=1_000)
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
    outsider: Outsider | None = None

    def agent(self, model: ChatModel) -> Agent:
        tight, briefing = self.white.needs_tight_schemas, self.manifest.briefing
        if self.reflex:
            return ReflexWhite(model, tight, briefing, reflex=self.reflex)
        return White(model, tight, briefing)

    def check_access(self) -> None:
        restricted, terms = (
            self.manifest.is_restricted,
            terms_of(self.manifest.conditions.collection),
        )
        for settings in filter(None, (None if self.outsider else self.white, self.judge)):
            check_access(
                settings, restricted=restricted, allow_remote=self.spec.allow_remote, terms=terms
            )


@contextmanager
def open_plan(
    workspace: Workspace,
    spec: ExperimentSpec,
    source: Workspace | None = None,
    *,
    outsider: Outsider | None = None,
    only: Callable[[list[int]], list[int]] = list,
) -> Iterator[Plan]:
    """`source` is where the warehouse is, if not in `workspace`. `only` narrows the pool."""
    own = None if outsider or spec.agent else spec.model_settings()
    judge = spec.judge_settings(spec) if spec.wanted else None
    prompt = OwnPrompt(name=path.stem, text=read_prompt(path)) if (path := spec.prompt) else None
    with open_pool(source or workspace, spec) as whole:
        pool = replace(whole, hadm_ids=only(whole.hadm_ids))
        if not own:
            outsider = _checked(spec, outsider or _named_agent(spec, pool))
        white = outsider.settings(spec) if outsider else own
        assert white
        reflex = _open_reflex(workspace, spec)
        conditions = Conditions(
            **white.identity() | ({"response_format": "none"} if spec.tools == "native" else {}),
            **conditions_of(pool.first(), spec.tools == "native"),
            baseline=spec.baseline,
            memory=load_config("memory.yaml", MemorySettings) if spec.memory else None,
            reflex=reflex.identity() if reflex else None,
            sample=pool.request.sample,
            seed=pool.request.seed if pool.request.sample == "random" else None,
            prompt=hashlib.sha256(prompt.text.encode()).hexdigest()[:12] if prompt else None,
            tool_style=spec.tools,
            agent=outsider.name if outsider else None,
        )
        settings = conditions.model_dump_json() + pool.first().content_hash()
        settings += f"{outsider.url} {outsider.version}" if outsider else ""
        settings += str(pool.flow.criteria) if pool.flow else ""
        tag = default_tag(conditions.model, settings) if spec.tag is None else spec.tag
        manifest = Manifest(
            tag=tag,
            conditions=conditions,
            base_url=white.base_url,
            prices=white.prices,
            trials=spec.repeats,
            cohort=pool.flow,
            chosen_in=spec.chosen_in,
            hadm_ids=pool.hadm_ids,
            own_ids=pool.own_ids_of(pool.hadm_ids),
            open_data=pool.open_data,
            labels_in_chart=pool.labels_in_chart(),
            prompt=prompt,
            agent_versions=[outsider.version] if outsider and outsider.version else [],
        )
        experiment = Experiment(workspace, tag)
        yield Plan(workspace, spec, experiment, pool, white, judge, reflex, manifest, outsider)


def require_consent(pool: Pool, given: bool, why: str, flag: str = "--allow-remote") -> None:
    """For a way in whose far end the guard cannot judge."""
    if pool.is_restricted and not given:
        raise GreenwhiteError(
            f"{why} {terms_of(pool.first().collection)} If that is taken care of, pass {flag}."
        )


def _named_agent(spec: ExperimentSpec, pool: Pool) -> Outsider:
    if "://" not in (name := spec.agent or ""):
        return from_name(name)
    try:
        address = split_url(name).public
    except ValueError:
        raise GreenwhiteError("An agent's URL looks like http://localhost:9019.") from None
    is_allowed = spec.allow_remote or is_loopback(address)
    require_consent(pool, is_allowed, f"{address} is not on this machine.")
    require_extra("a2a", "a2a", "--agent URL")
    from greenwhite.white.remote import from_url

    return from_url(name)


def _checked(spec: ExperimentSpec, outsider: Outsider) -> Outsider:
    """A flag that is ignored would make a run seem to be what it is not."""
    of_white = ("provider", "base_url", "temperature", "max_tokens", "tools", "reflex")
    for name in of_white if outsider.name else ():
        if getattr(spec, name) != ExperimentSpec.model_fields[name].default:
            raise GreenwhiteError(
                f"--{name.replace('_', '-')} has no effect with --agent, which calls its own model."
            )
    return outsider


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
