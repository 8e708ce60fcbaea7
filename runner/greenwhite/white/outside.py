"""Who plays when it is not greenwhite's own White on greenwhite's own model client."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any

from greenwhite.llm import ModelChoice, ModelSettings
from greenwhite.white.agent import Agent
from greenwhite.white.prompting import Briefing

# Gives the agent for one episode.
Agents = Callable[[], Agent]


@dataclass(frozen=True)
class Outsider:
    """`door` is recorded as the run's provider. `open` is None where the loop is not ours.

    `name` is None for White on another program's model client.
    """

    door: str
    name: str | None
    version: str = ""
    url: str | None = None
    open: Callable[[Briefing], AbstractAsyncContextManager[Agents]] | None = None
    parameters: dict[str, Any] = field(default_factory=dict)

    def settings(self, choice: ModelChoice) -> ModelSettings:
        """For the record alone: its model is only what the user says that the agent runs on."""
        return ModelSettings(
            provider=self.door,
            model=choice.model or self.name or self.door,
            base_url=self.url,
            temperature=choice.temperature,
            max_tokens=choice.max_tokens,
            parameters=self.parameters,
            response_format="none",
        )
