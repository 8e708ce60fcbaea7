"""An episode as the browser is told it. Fields are named one by one, and labels come only in the
ending, so that a field added to an event cannot reach a player unnoticed."""

from collections.abc import Collection, Sequence

from greenwhite.engine.log import last_of_kind
from greenwhite.events import Event, Finished, Judged, Started, Step
from greenwhite.protocol import Observation, Record
from greenwhite.scoring.episode_score import Match
from greenwhite.terminology import dotted
from greenwhite.viewer.frames import Frames, Json, stop_of

_EVIDENCE = {"tool", "status", "source", "message", "data", "omitted"}
_CASE = {"hadm_id", "task", "cutoff_hours", "evidence", "masking", "synthetic", "synthetic_notes"}


def tell(
    events: Sequence[Event],
    *,
    labels_without_submission: bool = False,
    meters: bool = True,
    sealed: Collection[int] = (),
) -> Json:
    """Each frame is what Green showed, with White's reply to it once there is one."""
    started, end = last_of_kind(events, Started), last_of_kind(events, Finished)
    if started is None:
        return {"frames": [], "ending": None} | stop_of(events)
    story = started.case.model_dump(
        include={*_CASE, "open_data", "collection", "case_id", "published"}
    )
    story["frames"] = _frames(events, meters, sealed)
    story["ending"] = None
    if meters:
        story["budget"] = {"turns": started.max_turns, "cost": started.max_cost}
    story |= stop_of(events)
    if end:
        story["ending"] = end.model_dump(include={"status", "detail", "grace_used"})
        if meters:
            story["ending"] |= end.model_dump(include={"turns", "cost"})
        if labels_without_submission or end.status == "submitted":
            story["ending"] |= _verdicts(end, last_of_kind(events, Judged))
    return story


def _frames(events: Sequence[Event], meters: bool, sealed: Collection[int]) -> list[Json]:
    frames = Frames()
    for event in events:
        frames.follow(event)
        if isinstance(event, Step):
            frame = frames.unanswered()
            action = event.reply.action
            read = {"submitted": action.submitted, "confidence": action.confidence}
            frame["reply"] = event.reply.model_dump() | read
            if frame.get("aside", {}).get("kind") == "conclusion":
                frame["aside"]["submitted"] = action.submitted
        if isinstance(event, Started | Step) and not event.observation.done:
            frames.show(evidence=_evidence(event.observation, event.recalled, sealed))
            if meters:
                frames[-1]["cost"] = event.cost if isinstance(event, Step) else 0
        if isinstance(event, Finished):
            frames.end(event.status, events)
    return frames


def _evidence(observation: Observation, recalled: list[int], sealed: Collection[int]) -> Json:
    # A remembered case carries the true diagnoses of another admission.
    similar = zip(recalled, observation.similar_cases or [], strict=False)
    shown = [case for hadm_id, case in similar if hadm_id not in sealed]
    return observation.model_dump(include=_EVIDENCE) | {"similar_cases": shown}


def _verdicts(end: Finished, judged: Judged | None) -> Json:
    opinions = judged.verdicts if judged else [None] * len(end.matches)
    codes = {label.key: dotted(label.icd_code) for label in end.labels}

    def told(record: Record, key: str | None) -> Json:
        """The page joins answers to labels by `key`, since several may have no code."""
        return record.model_dump() | {"key": key, "icd_code": key and codes.get(key, key)}

    def answer(match: Match) -> Json:
        return told(match, match.icd_code) | {"also": [told(c, c.icd_code) for c in match.also]}

    return {
        "labels": [told(label, label.key) for label in end.labels],
        "answers": [
            answer(match) | {"judge": opinion and told(opinion, opinion.icd_code)}
            for match, opinion in zip(end.matches, opinions, strict=True)
        ],
        "scores": end.scores,
        "confidence": end.confidence,
        "counts": end.counts,
        "scorer": end.scorer,
        "judge": judged.judge.get("model") if judged else None,
    }
