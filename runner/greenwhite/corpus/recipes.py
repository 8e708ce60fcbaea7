"""How a corpus is built and searched, and how each embedder is run, from configs/corpus.yaml."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import PositiveInt, field_validator, model_validator

from greenwhite.files.settings import Settings, load_config, overridden

NO_EMBEDDER = "none"
ORIGIN = "The corpus settings"


def model_name(name: str) -> str:
    """A folder is named in full, so that the corpus finds its model from any directory."""
    if name.lower() == NO_EMBEDDER:
        return NO_EMBEDDER
    folder = Path(name).expanduser()
    return str(folder.resolve()) if name and folder.is_dir() else name


class BuildSettings(Settings):
    embedder: str
    dimensions: PositiveInt | None
    titles: bool
    chunk_size: PositiveInt
    chunk_overlap: int

    _named_in_full = field_validator("embedder")(model_name)

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        if not 0 <= self.chunk_overlap < self.chunk_size:
            raise ValueError("chunk_overlap must be at least 0 and less than chunk_size")
        if self.dimensions and self.embedder == NO_EMBEDDER:
            raise ValueError("dimensions need an embedder")
        return self


class SearchSettings(Settings):
    mode: Literal["auto", "semantic", "fulltext", "hybrid"] = "auto"
    candidates: PositiveInt = 50
    keep: PositiveInt = 20
    rerank: Literal["auto", "cross-encoder", "cosine", "none"] = "auto"
    reranker: str = "ncbi/MedCPT-Cross-Encoder"
    source: str | None = None
    embedder: str | None = None


class Recipe(Settings):
    """How to run an embedder whose own files do not say."""

    dimensions: PositiveInt | None = None
    query_model: str | None = None
    pooling: Literal["cls", "mean"] | None = None
    query_prefix: str | None = None
    document_prefix: str | None = None
    query_tokens: PositiveInt | None = None
    document_tokens: PositiveInt | None = None
    precision: Literal["float32", "float16", "bfloat16"] | None = None


class CorpusConfig(Settings):
    build: BuildSettings
    search: SearchSettings
    embedders: dict[str, Recipe]

    def recipe(self, name: str) -> Recipe:
        """Hub names ignore case, and a downloaded copy usually keeps its name's last part."""
        by_last_part = {Path(key).name.lower(): entry for key, entry in self.embedders.items()}
        return self.embedders.get(name) or by_last_part.get(Path(name).name.lower(), Recipe())


def load_corpus_config() -> CorpusConfig:
    return load_config("corpus.yaml", CorpusConfig)


def load_search_settings(**overrides: Any) -> SearchSettings:
    settings = overridden(load_corpus_config().search, overrides, ORIGIN)
    if overrides.get("keep") is None:  # asking for few candidates is asking for few hits
        return overridden(settings, {"keep": min(settings.keep, settings.candidates)}, ORIGIN)
    return settings
