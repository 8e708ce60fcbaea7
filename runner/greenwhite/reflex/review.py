"""One evaluator's ratings, read from any of the layouts in which models write them."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from greenwhite.files.text import column_key
from greenwhite.protocol import Text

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
