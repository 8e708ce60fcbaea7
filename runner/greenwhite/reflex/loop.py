"""Rounds of attempt, review and reflection, until the panel accepts an answer or rounds end."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from greenwhite.llm import ModelFailure
from greenwhite.llm.conversation import Conversation, Journal
from greenwhite.llm.prompting import text_schema
from greenwhite.reflex import panel
from greenwhite.reflex.choices import PROMPTS, ReflexSettings
from greenwhite.reflex.panel import CRITERIA, Review, Reviewed
from greenwhite.reflex.rounds import Reflected

AnswerT = TypeVar("AnswerT")


@dataclass(frozen=True)
class Attempt(Generic[AnswerT]):
    """One round's outcome. The panel and the reflection see these texts and nothing else."""

    task: str
    work: str
    answer: AnswerT | None
    answer_text: str
    is_last: bool = False


class Round(NamedTuple, Generic[AnswerT]):
    number: int
    attempt: Attempt[AnswerT]
    review: Reviewed | None


async def run_rounds(
    journal: Journal,
    attempt_round: Callable[[int, Sequence[str]], Awaitable[Attempt[AnswerT]]],
    settings: ReflexSettings,
    tight: bool,
) -> AsyncIterator[Round[AnswerT]]:
    """`attempt_round` is given the round's number and every reflection so far."""
    reflections: list[str] = []
    for number in range(1, settings.rounds + 1):
        attempt = await attempt_round(number, reflections)
        review = None
        if attempt.answer is not None:
            prompt = PROMPTS.fill(
                "review", task=attempt.task, work=attempt.work, answer=attempt.answer_text
            )
            ask_panel = partial(panel.review, journal, number, prompt, settings, tight)
            review = await journal.once(Reviewed, ask_panel)
        yield Round(number, attempt, review)
        if review and review.mean is None:
            # Taken for a rejection, this would pass off a failure as the panel's opinion.
            raise ModelFailure(
                f"Too few evaluators gave a review. {review.dropped[0]}", "no_review"
            )
        if (review and review.accepted) or attempt.is_last or number == settings.rounds:
            break
        prompt = PROMPTS.fill(
            "reflection",
            task=attempt.task,
            work=attempt.work,
            outcome=_outcome(attempt.answer_text, review),
            earlier=numbered(reflections),
        )
        reflect = partial(_reflect, journal, number, prompt, settings, tight)
        reflections.append((await journal.once(Reflected, reflect)).text)


async def _reflect(
    journal: Journal, number: int, prompt: str, settings: ReflexSettings, tight: bool
) -> Reflected:
    reflector = Conversation(journal, "reflector", settings.reflection_temperature)
    text = await reflector.ask_for_text(prompt, "reflection", text_schema(tight, 200))
    return Reflected(round=number, text=text)


def numbered(reflections: Sequence[str]) -> str:
    return "\n".join(f"{n}. {text}" for n, text in enumerate(reflections, 1)) or "None."


def _outcome(answer: str, review: Reviewed | None) -> str:
    if review is None:
        return PROMPTS.fill("unanswered")
    reviews = "\n".join(map(_in_brief, review.reviews))
    return PROMPTS.fill("rejected", answer=answer, reviews=reviews)


def _in_brief(review: Review) -> str:
    rated = ((name, getattr(review, name).score) for name in CRITERIA)
    scores = ", ".join(f"{name} {score:g}" for name, score in rated if score)
    return f"- {scores}; final {review.final.score:g}: {review.final.reason}"
