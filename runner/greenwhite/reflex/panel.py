"""The evaluators: one prompt sampled several times, their ratings, and the gate on the scores."""

import asyncio
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from greenwhite.files.text import column_key
from greenwhite.llm import ModelFailure
from greenwhite.llm.conversation import Conversation, Journal, Logged
from greenwhite.llm.prompting import Schema, object_schema, text_schema
from greenwhite.protocol import Text
from greenwhite.reflex.choices import ReflexSettings

CRITERIA = ("validity", "preciseness", "confidence", "relevance", "completeness")

_SCORE_KEYS = ("score", "rating")
_REASON_KEYS = ("reason", "reasoning", "rationale", "justification", "explanation")


def _as_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number from 1 to 5")
    if isinstance(value, str):
        return None if value.upper() in ("NA", "N/A") else value.strip().removesuffix("/5")
    return value


class Rating(BaseModel):
    """`score` is None where the evaluator found a criterion not to apply."""

    model_config = ConfigDict(frozen=True)

    reason: Text = ""
    score: Annotated[Annotated[float, Field(ge=1, le=5)] | None, BeforeValidator(_as_number)]


class Review(BaseModel):
    """Only `final` decides. The criteria inform it, and the reflection."""

    model_config = ConfigDict(frozen=True)

    validity: Rating
    preciseness: Rating
    confidence: Rating
    relevance: Rating
    completeness: Rating
    final: Rating

    @model_validator(mode="after")
    def _require_a_final_score(self) -> "Review":
        if self.final.score is None:
            raise ValueError("the final score must be a number from 1 to 5")
        return self


def read_review(candidate: dict[str, Any]) -> Review:
    flat = _flattened(candidate)
    ratings = {}
    for name in Review.model_fields:
        parts = {"score": (*_SCORE_KEYS, ""), "reason": _REASON_KEYS}
        ratings[name] = {
            part: flat[key]
            for part, words in parts.items()
            for word in reversed(words)
            if (key := f"{name}_{word}".rstrip("_")) in flat
        }
    return Review.model_validate(ratings)


def _flattened(values: dict[str, Any], within: str = "") -> dict[str, Any]:
    """{"Scores": {"Final": {"Rating": 4}}} becomes {"final_rating": 4}."""
    flat: dict[str, Any] = {}
    for written, value in values.items():
        key = within + column_key(written)
        if isinstance(value, dict):
            flat |= _flattened(value, f"{key}_" if key in Review.model_fields else within)
        else:
            flat[key] = value
    return flat


class Reviewed(Logged):
    """`dropped` says why each of the other evaluators has no review. `mean` and `minimum` are
    None unless most have one."""

    event: Literal["review"] = "review"
    round: int
    reviews: list[Review]
    dropped: list[str]
    mean: float | None
    minimum: float | None
    accepted: bool


async def review(
    journal: Journal, number: int, prompt: str, settings: ReflexSettings, tight: bool
) -> Reviewed:
    """An evaluator that fails through the model's own fault is left out."""

    async def evaluate(seat: int) -> Review:
        caller = f"evaluator {number}.{seat}"
        conversation = Conversation(journal, caller, settings.evaluator_temperature)
        # Last, so that a prefix cache still hits, while a cache of replies does not.
        own = f"{prompt}\n\nYou are evaluator {seat} of {settings.evaluators}."
        return await conversation.ask(own, _schema(tight), read_review)

    # One failure must not cancel the others, whose replies are being paid for.
    seats = range(1, settings.evaluators + 1)
    outcomes = await asyncio.gather(*map(evaluate, seats), return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, BaseException) and not isinstance(outcome, ModelFailure):
            raise outcome
    reviews = [outcome for outcome in outcomes if isinstance(outcome, Review)]
    has_majority = 2 * len(reviews) > settings.evaluators
    scores = [one.final.score for one in reviews if one.final.score and has_majority]
    mean = round(fmean(scores), 9) if scores else None
    return Reviewed(
        round=number,
        reviews=reviews,
        dropped=[str(outcome) for outcome in outcomes if isinstance(outcome, ModelFailure)],
        mean=mean,
        minimum=min(scores, default=None),
        accepted=mean is not None
        and mean >= settings.min_mean
        and min(scores) >= settings.min_score,
    )


def _schema(tight: bool) -> Schema:
    score = {"type": "integer", "enum": [1, 2, 3, 4, 5]}
    rating = object_schema(reason=text_schema(tight, 40), score=score)
    return object_schema(**dict.fromkeys(Review.model_fields, rating))
