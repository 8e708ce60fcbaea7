"""Green's tools and their prices. They are given the chart alone, so they cannot reveal a label."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from pydantic import Field, JsonValue, NonNegativeInt, field_validator

from greenwhite.episode import Chart
from greenwhite.evidence import KINDS
from greenwhite.evidence.kind import Request, Result, ToolError
from greenwhite.evidence.labs import Labs
from greenwhite.evidence.note import UnknownSection
from greenwhite.evidence.paging import page_of
from greenwhite.evidence.written import ANY_TEST
from greenwhite.evidence.written import SOURCE as OWN_SOURCE
from greenwhite.files.settings import Settings, load_config, suggestion
from greenwhite.green.near_misses import Refusals
from greenwhite.protocol import MAX_DIAGNOSES, SUBMIT, Action, Observation, Task, Tool

TOOL_ERROR = "tool_error"
_DIAGNOSES: dict[str, JsonValue] = {"type": "array", "items": {"type": "string"}, "minItems": 1}
_SUBMISSION = Tool(
    name=SUBMIT,
    description=f"ends the case with your ranked diagnoses, at most {MAX_DIAGNOSES}.",
    arguments={"diagnoses": _DIAGNOSES},
)
_WITH_CONFIDENCE = Tool(
    name=SUBMIT,
    description=f'{_SUBMISSION.description} "confidence" is optional: the probability, a number '
    "from 0 to 1, that your first diagnosis is the principal one.",
    arguments={
        "diagnoses": _DIAGNOSES,
        "confidence": {"type": "number", "minimum": 0, "maximum": 1},
    },
    optional=("confidence",),
)


class ToolRules(Settings):
    """From configs/tools.yaml."""

    costs: dict[str, NonNegativeInt]
    page_characters: int = Field(ge=500)
    lab_prices: dict[str, NonNegativeInt] = Field(default={}, exclude_if=lambda prices: not prices)

    @field_validator("costs", mode="before")
    @classmethod
    def _refuse_slips_in_costs(cls, costs: Any) -> Any:
        known = [*titles(), TOOL_ERROR]
        for name, cost in costs.items() if isinstance(costs, dict) else ():
            if name not in known:
                raise ValueError(f"unknown key '{name}'; {suggestion(str(name), known)}")
            if isinstance(cost, bool):
                raise ValueError(f"'{name}' takes a number, not yes or no")
        return costs

    @field_validator("lab_prices", mode="before")
    @classmethod
    def _refuse_slips_in_prices(cls, prices: Any) -> Any:
        """Their names are checked by the tool: a stored run may be of other rule tables."""
        for name, price in prices.items() if isinstance(prices, dict) else ():
            if isinstance(price, bool):
                raise ValueError(f"'{name}' takes a number, not yes or no")
        return prices


def load_tool_rules() -> ToolRules:
    return load_config("tools.yaml", ToolRules)


def titles(task: Task | None = None) -> dict[str, str]:
    """What a person sees each tool called."""
    kinds = (kind for kind in KINDS if task in (None, *kind.tasks))
    return {kind.name: kind.title for kind in kinds} | {SUBMIT: "Submit diagnoses"}


class Toolbox:
    """`rules` has a price for each of these tools, and for no other."""

    def __init__(
        self, rules: ToolRules | None = None, task: Task = "replay", is_own: bool = False
    ) -> None:
        """One of the user's own cases comes from no table of MIMIC, and so names none."""
        self.task = task
        self._source = OWN_SOURCE if is_own else None
        self.kinds = {kind.name: kind() for kind in KINDS if task in kind.tasks}
        submission = _WITH_CONFIDENCE if task == "workup" else _SUBMISSION
        self.tools = [*(kind.tool for kind in self.kinds.values()), submission]
        rules = rules or load_tool_rules()
        usual = {name: kind.price for name, kind in self.kinds.items()} | {SUBMIT: 0, TOOL_ERROR: 1}
        costs = {name: rules.costs.get(name, price) for name, price in usual.items()}
        lab_prices = rules.lab_prices if task == "workup" else {}
        self.rules = rules.model_copy(update={"costs": costs, "lab_prices": lab_prices})
        if isinstance(labs := self.kinds.get(Labs.name), Labs):
            labs.check_prices(lab_prices)

    def first_observation(self, chart: Chart) -> Observation:
        source = "hosp.admissions, hosp.patients" + ", the complaint" * bool(
            chart.profile.complaint
        )
        return Observation(
            source=self._source or source,
            message=ANY_TEST if self._source and Labs.name in self.kinds else None,
            data=chart.profile.model_dump(),
        )

    def whole_chart(self, chart: Chart) -> Observation:
        """Every page of every tool at once, for the baseline."""
        data: dict[str, Any] = {"patient": self.first_observation(chart).data}
        for kind in self.kinds.values():
            for name, result in kind.everything(chart).items():
                data[name] = {
                    "source": self._source or result.source,
                    "data": result.items or result.if_empty,
                }
                if result.left_out:
                    data[name]["omitted"] = result.left_out
        return Observation(source="the whole chart", data=data)

    def serve(
        self,
        chart: Chart,
        action: Action,
        used: Collection[str] = (),
        others: Sequence[str] = (),
        earlier: Sequence[Action] = (),
    ) -> tuple[Observation, int]:
        """With its price. `used` and `earlier` are the tools and actions served so far, and
        `others` White's own tools."""
        if action.tool not in self.kinds:
            raise ToolError(Refusals(self.kinds, others).no_such_tool(action))
        request, price = self._request(action, used, earlier), self.rules.costs[action.tool]
        try:
            result = self.kinds[action.tool].serve(chart, request)
        except UnknownSection as unknown:
            raise ToolError(Refusals(self.kinds).no_such_section(str(unknown))) from None
        if isinstance(result, Result):
            price = max(price, result.price)
            result = page_of(result, action.tool, request.page, self.rules.page_characters)
        if self._source and result.source:
            result = result.model_copy(update={"source": self._source})
        return result, price

    def count(self, chart: Chart, served: Sequence[tuple[Action, Observation]]) -> dict[str, int]:
        """What a work-up's figures are made of: see Kind.count."""
        counts: Counter[str] = Counter()
        for name, kind in self.kinds.items():
            own = [(self._request(action), seen) for action, seen in served if action.tool == name]
            counts.update(kind.count(chart, own))
        return dict(counts)

    def rule_texts(self) -> list[str]:
        return [rules for kind in self.kinds.values() if (rules := kind.rules())]

    def _request(
        self, action: Action, used: Collection[str] = (), earlier: Sequence[Action] = ()
    ) -> Request:
        page, own = _page_number(action), [a.arguments for a in earlier if a.tool == action.tool]
        return Request(action.arguments, page, action.tool in used, self.rules.lab_prices, own)


def _page_number(action: Action) -> int:
    page = action.arguments.get("page")
    if page is None:
        return 1
    # A2A carries every number as a float.
    if not (number := re.fullmatch(r"([1-9][0-9]{0,5})(?:\.0)?", str(page))):
        raise ToolError('"page" must be a whole number, from 1.')
    return int(number[1])
