"""What a user says of the loop and of searching, by flags or in a sweep file."""

from pathlib import Path

from greenwhite.corpus import Corpus, load_search_settings, open_corpus
from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import Settings, load_config, overridden
from greenwhite.files.workspace import Workspace
from greenwhite.reflex.settings import ReflexSettings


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
