"""The loop's numbers and its corpus, from the configs, the flags or a sweep file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from greenwhite.corpus import Corpus, load_search_settings, open_corpus
from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import Settings, load_config, overridden
from greenwhite.files.workspace import Workspace
from greenwhite.llm.prompting import Prompts

PROMPTS = Prompts(Path(__file__).with_name("prompts"))


class ReflexSettings(Settings):
    rounds: int = Field(ge=1)
    steps: int = Field(ge=1)
    evaluators: int = Field(ge=1)
    min_mean: float = Field(ge=1, le=5)
    min_score: float = Field(ge=1, le=5)
    evaluator_temperature: float = Field(ge=0)
    reflection_temperature: float = Field(ge=0)


@dataclass(frozen=True)
class Reflex:
    settings: ReflexSettings
    corpus: Corpus | None

    def identity(self) -> dict[str, Any]:
        return self.settings.model_dump() | {
            "corpus": self.corpus.identity() if self.corpus else None,
            "prompts_hash": PROMPTS.hash(),
        }


class ReflexChoice(Settings):
    """Overrides configs/reflex.yaml."""

    rounds: int | None = None
    steps: int | None = None
    evaluators: int | None = None
    min_mean: float | None = None
    min_score: float | None = None

    def reflex_settings(self) -> ReflexSettings:
        given = self.model_dump(include=set(ReflexChoice.model_fields))
        return overridden(load_config("reflex.yaml", ReflexSettings), given, "The flags")


class SearchChoice(Settings):
    """Overrides configs/corpus.yaml."""

    corpus: Path | None = None
    search_mode: str | None = None
    candidates: int | None = None
    keep: int | None = None
    rerank: str | None = None
    reranker: str | None = None
    source: str | None = None
    embedder: str | None = None

    def open_corpus(self, workspace: Workspace) -> Corpus:
        given = self.model_dump(include=set(SearchChoice.model_fields) - {"corpus", "search_mode"})
        settings = load_search_settings(mode=self.search_mode, **given)
        return open_corpus(self.corpus or workspace.corpus, settings)


def refuse_unused(choice: Settings, *parts: type[Settings], because: str) -> None:
    """A flag that is ignored would make a run seem to be what it is not."""
    names = [name for part in parts for name in part.model_fields]
    if given := [name for name in names if getattr(choice, name) is not None]:
        raise GreenwhiteError(f"--{given[0].replace('_', '-')} has no effect {because}.")
