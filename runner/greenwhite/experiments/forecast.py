"""What a run would cost, worked out from its charts without calling anything."""

import json
from math import ceil

from pydantic import Field

from greenwhite.episode import MimicEpisode, Record
from greenwhite.experiments.plan import Plan
from greenwhite.green.tools import Toolbox
from greenwhite.protocol import Action
from greenwhite.scoring.judge import judge_request
from greenwhite.warehouse.cohort import Flow

ASSUMPTIONS = (
    "The estimate assumes that the model reads the note's main sections and calls each other tool "
    "once, as far as the budget allows; 200 tokens a reply; and 3.5 characters a token; with "
    "reflex, that the panel accepts the first list. It ignores repairs, hidden reasoning, "
    "searches, recalled cases and episodes already done."
)
_REPLY_TOKENS = 200
_CHARACTERS_PER_TOKEN = 3.5
_SAMPLE = 200


class Forecast(Record):
    tag: str
    model: str
    episodes: int
    hadm_ids: list[int]
    case_ids: list[str] = Field(exclude_if=lambda ids: not ids)
    calls: int
    most_calls: int
    prompt_tokens: int
    completion_tokens: int
    dollars: float | None
    cohort: Flow | None = Field(exclude_if=lambda flow: not flow)


def forecast(plan: Plan) -> Forecast:
    hadm_ids = plan.pool.hadm_ids
    sample = list(plan.pool.read(hadm_ids[:: ceil(len(hadm_ids) / _SAMPLE)]))
    episodes = len(hadm_ids) * plan.spec.repeats
    scale = episodes / len(sample)
    panel = plan.reflex.settings.evaluators if plan.reflex else 0
    toolbox = Toolbox(plan.manifest.conditions.tools, plan.manifest.conditions.task)
    conversations = [_prompt_sizes(episode, plan, toolbox) for episode in sample]
    # Each evaluator reads about what White had read by its last turn.
    white = [tokens for sizes in conversations for tokens in [*sizes, *[sizes[-1]] * panel]]
    judge = [
        _tokens(judge_request(["a diagnosis (A00.0)"] * 8, episode.labels)[0][0]["content"] or "")
        for episode in (sample if plan.judge else [])
    ]
    dollars = [
        settings.dollars(round(sum(prompts) * scale), round(len(prompts) * scale * _REPLY_TOKENS))
        for settings, prompts in ((plan.white, white), (plan.judge, judge))
        if settings
    ]
    calls = round(len(white + judge) * scale)
    most = 1 if plan.spec.baseline else plan.manifest.conditions.max_turns + 1
    if plan.reflex:
        most += plan.reflex.settings.rounds * (plan.reflex.settings.steps + panel + 1)
    return Forecast(
        tag=plan.manifest.tag,
        model=plan.white.model,
        episodes=episodes,
        hadm_ids=hadm_ids,
        case_ids=list(plan.manifest.own_ids.values()),
        calls=calls,
        most_calls=episodes * (most + bool(plan.judge)),
        prompt_tokens=round(sum(white + judge) * scale),
        completion_tokens=calls * _REPLY_TOKENS,
        cohort=plan.pool.flow,
        dollars=None if None in dollars else sum(filter(None, dollars)),
    )


def _prompt_sizes(episode: MimicEpisode, plan: Plan, toolbox: Toolbox) -> list[int]:
    """The tokens sent with each call. The conversation only grows, and is sent whole each time."""
    baseline, chart = plan.spec.baseline, episode.chart
    first = (toolbox.whole_chart if baseline else toolbox.first_observation)(chart)
    briefing = plan.manifest.briefing
    prompt = briefing.opening(episode.task, toolbox.tools, first)
    if briefing.native:
        prompt += json.dumps([tool.as_function() for tool in briefing.offered(toolbox.tools)])
    sizes, cost = [_tokens(prompt)], 0
    usual = (
        (name, given) for name, kind in toolbox.kinds.items() for given in kind.usual_requests()
    )
    for name, arguments in () if baseline else usual:
        result, price = toolbox.serve(chart, Action(tool=name, arguments=arguments))
        cost += price
        if len(sizes) >= episode.max_turns or cost >= episode.max_cost:
            return [*sizes, sizes[-1] + _REPLY_TOKENS]
        sizes.append(sizes[-1] + _REPLY_TOKENS + _tokens(result.as_text()))
    return sizes


def _tokens(text: str) -> int:
    return ceil(len(text) / _CHARACTERS_PER_TOKEN)
