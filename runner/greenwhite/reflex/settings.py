"""The loop's numbers, from configs/reflex.yaml, and what a run records of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from greenwhite.corpus import Corpus
from greenwhite.files.settings import Settings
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
