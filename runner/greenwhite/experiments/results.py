"""One episode's row of a summary, derived from its log alone and scored afresh."""

from collections.abc import Sequence
from sys import intern
from typing import NamedTuple

from pydantic import Field, JsonValue

from greenwhite.engine.log import last_of_kind, of_kind
from greenwhite.engine.outcome import Outcome, outcome_of
from greenwhite.episode import Label, Record
from greenwhite.events import Event, Finished, Judged, Started, Step
from greenwhite.scoring.episode_score import Match, Scorer, Scores, missed, scored_labels
from greenwhite.scoring.floors import Named
from greenwhite.scoring.judge import JudgeVerdict, judge_scores


class Standing(NamedTuple):
    """How White's list stood at a turn, having spent `cost` on the evidence it had by then."""

    turn: int
    cost: int
    top1: float
    top3: float


class JudgeResult(Record):
    judge: dict[str, JsonValue]
    verdicts: list[JudgeVerdict | None]
    scores: Scores | None
    problem: str | None = None
    prompt_tokens: int
    completion_tokens: int


class EpisodeResult(Outcome):
    hadm_id: int
    case_id: str | None = Field(default=None, exclude_if=lambda id_: id_ is None)
    subject_id: int | None = None
    turns: int = 0
    cost: int = 0
    grace_used: bool = False
    tools: list[str] = []
    diagnoses: list[str] = []
    scores: Scores | None = None
    judge: JudgeResult | None = None
    matches: list[Match] = []
    labels: list[str] = Field(default=[], description="The scored codes, or a label's words.")
    principal: str | None = Field(
        default=None, description="None where the first code is unscored."
    )
    given: list[Named] = Field(default=[], exclude=True)
    confidence: float | None = None
    counts: dict[str, int] | None = None
    principal_recognisable: bool | None = None
    standings: list[Standing] = []
    named: list[Named] = Field(default=[], exclude=True, description="`labels`, for the floors.")
    episode_hash: str | None = None


def result_of(
    hadm_id: int, events: Sequence[Event], scorer: Scorer, trial: int = 1
) -> EpisodeResult:
    started = last_of_kind(events, Started)
    if started is None:
        return EpisodeResult(hadm_id=hadm_id, trial=trial)
    steps = of_kind(events, Step)
    so_far = EpisodeResult(
        hadm_id=hadm_id,
        subject_id=started.case.subject_id,
        turns=len(steps),
        cost=steps[-1].cost if steps else 0,
        tools=[step.reply.action.tool for step in steps],
        principal_recognisable=started.case.principal_recognisable,
        **dict(outcome_of(events, trial)),
        episode_hash=started.episode_hash,
    )
    end = last_of_kind(events, Finished)
    if end is None:
        return so_far

    labels = scored_labels(end.labels)
    score = scorer.score(end.diagnoses, end.labels) if end.status == "submitted" else None
    return so_far.model_copy(
        update={
            **end.model_dump(include={"grace_used", "diagnoses", "confidence", "counts"}),
            "scores": score.scores if score else None,
            "matches": score.matches if score else [],
            "labels": [label.key for label in labels],
            "given": [_named(label) for label in end.labels if label.is_given],
            "principal": next((label.key for label in labels if label.is_principal), None),
            "standings": _standings(steps, end, scorer),
            "named": [_named(label) for label in labels],
            "judge": _judge_result(of_kind(events, Judged), labels),
        }
    )


def principal_hit(end: Finished) -> float | None:
    """None where the first code is unscored."""
    has_principal = any(label.is_principal for label in scored_labels(end.labels))
    return (end.scores or missed(has_principal))["principal_top1"]


def _named(label: Label) -> Named:
    return label.icd_code, label.title and intern(label.title)


def _standings(steps: list[Step], end: Finished, scorer: Scorer) -> list[Standing]:
    standings = []
    for step in steps:
        submitted = step.observation.status == "submitted"
        ranked = end.diagnoses if submitted else step.reply.current_diagnosis_list
        top1, top3 = scorer.top(ranked, end.labels)
        standings.append(Standing(step.turn, step.cost - step.charged, top1, top3))
    if end.status != "submitted":
        # From its end on, the episode is the miss that the headline figures count it as.
        turn = end.turns if end.status == "budget_exhausted" else end.turns + 1
        standings = [*standings[: turn - 1], Standing(turn, end.cost, 0.0, 0.0)]
    return standings


def _judge_result(judgements: list[Judged], labels: list[Label]) -> JudgeResult | None:
    if not judgements:
        return None
    latest = judgements[-1]
    spent = [j.completion for j in judgements if j.completion and j.judge == latest.judge]
    return JudgeResult(
        judge=latest.judge,
        verdicts=latest.verdicts,
        scores=judge_scores(latest.verdicts, labels),
        problem=latest.problem,
        prompt_tokens=sum(completion.prompt_tokens for completion in spent),
        completion_tokens=sum(completion.completion_tokens for completion in spent),
    )
