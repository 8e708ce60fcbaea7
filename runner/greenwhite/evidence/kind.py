"""What every kind of evidence declares."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pydantic import JsonValue

from greenwhite.protocol import Observation, Record, Stored, Task, Tool

Item = dict[str, Any]


class ToolError(Exception):
    """Green cannot serve the action. The message is for White."""


@dataclass(frozen=True)
class Request:
    arguments: Mapping[str, JsonValue] = field(default_factory=dict)
    page: int = 1
    is_repeat: bool = False
    # Of each test or panel, from configs/tools.yaml.
    lab_prices: Mapping[str, int] = field(default_factory=dict)
    # The arguments of this tool's calls that were served before.
    earlier: Sequence[Mapping[str, JsonValue]] = ()


@dataclass(frozen=True)
class Result:
    """Green cuts `items` into pages. `left_out` tells of what no page holds."""

    source: str
    items: list[Item]
    if_empty: str
    left_out: str | None = None
    # Charged where it is more than the tool's own. It must not depend on the chart.
    price: int = 0
    # Shown above the first page.
    message: str | None = None


class Kind(ABC):
    """A tool, and the part of the chart that it serves. It never sees a label."""

    # Its fields of the chart, named as the columns of its model in warehouse/models/episodes.
    part: ClassVar[type[Stored]]
    tasks: ClassVar[tuple[Task, ...]] = ("replay", "workup")
    # The tool, with a JSON schema for each argument.
    name: ClassVar[str]
    description: str
    arguments: Mapping[str, dict[str, JsonValue]] = {}
    optional: ClassVar[tuple[str, ...]] = ()
    # What a person sees it called.
    title: ClassVar[str]
    # Unless configs/tools.yaml has another.
    price: ClassVar[int] = 1
    # A pattern for the names that a model may try instead, such as get_blood_cultures.
    other_names: ClassVar[str | None] = None
    # Fields that are served as they are, whatever the labels.
    never_masked: ClassVar[tuple[str, ...]] = ()
    # And those that are so in a work-up, where a gap in a test's name would be the answer.
    same_for_everybody: ClassVar[tuple[str, ...]] = ()

    @property
    def tool(self) -> Tool:
        return Tool(
            name=self.name,
            description=self.description,
            arguments=dict(self.arguments),
            optional=self.optional,
            is_paged=True,
        )

    @abstractmethod
    def serve(self, chart: Any, request: Request) -> Result | Observation: ...

    def everything(self, chart: Any) -> dict[str, Result]:
        """All that the tool can give, under its heading in the baseline's prompt."""
        result = self.serve(chart, Request())
        return {self.name.removeprefix("get_"): result} if isinstance(result, Result) else {}

    def usual_requests(self) -> Sequence[dict[str, JsonValue]]:
        """The arguments that a dry run expects a model to call it with."""
        return [{}]

    def catalogue(self) -> list[Item]:
        """What can be ordered from it, the same for every chart: name, also and is_panel."""
        return []

    def count(self, chart: Any, served: Sequence[tuple[Request, Observation]]) -> dict[str, int]:
        """Of all its calls in one episode: orders, orders_done, abnormal and abnormal_seen."""
        return {}

    def rules(self) -> str:
        """Whatever else decides its results, so that a tag cannot mix two versions of it."""
        return ""

    def masked_text(self, value: Any, task: Task = "replay") -> Iterator[str]:
        """The strings of an item in which no label may stand."""
        if isinstance(value, str):
            yield value
        elif isinstance(value, list):
            for entry in value:
                yield from self.masked_text(entry, task)
        elif isinstance(value, dict):
            exempt = self.never_masked + (self.same_for_everybody if task == "workup" else ())
            for name in value.keys() - exempt:
                yield from self.masked_text(value[name], task)


def as_items(records: Sequence[Record]) -> list[Item]:
    return [record.model_dump(exclude_none=True) for record in records]
