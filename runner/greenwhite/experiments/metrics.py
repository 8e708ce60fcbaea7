"""A run's figures. A model's own failure counts as a miss; an unfinished episode is left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, stdev
from typing import Any, Literal

from greenwhite.engine.outcome import completion, total_usage
from greenwhite.experiments.results import EpisodeResult
from greenwhite.llm.providers import Prices
from greenwhite.scoring.episode_score import METRICS, Scores, missed
from greenwhite.scoring.floors import Truth, find_floors
from greenwhite.scoring.matcher import Matcher
from greenwhite.scoring.statistics import agreement, estimate

Figures = dict[str, Any]

_RELIABILITY_BINS = 5


def run_metrics(
    results: Sequence[EpisodeResult], prices: Prices | None, matcher: Matcher
) -> Figures:
    finished = [result for result in results if result.finished]
    return {
        **completion(results),
        **_scores(finished, _own_scores),
        "principal_undefined": sum(result.principal is None for result in finished),
        "labels_without_code": sum(not code for r in finished for code, _ in r.named),
        "floors": _floors(finished, matcher),
        "by_principal_recognisable": {
            name: _scores([r for r in finished if r.principal_recognisable is flag], _own_scores)
            for name, flag in (("recognisable", True), ("not_recognisable", False))
        },
        "by_turn": _curve(finished, "turn"),
        "by_cost": _curve(finished, "cost"),
        "judge": _judge(finished),
        "mean_turns": fmean(result.turns for result in finished) if finished else None,
        "mean_cost": fmean(result.cost for result in finished) if finished else None,
        "grace_used": sum(result.grace_used for result in finished),
        **total_usage(results, prices),
    }


def workup_metrics(finished: Sequence[EpisodeResult]) -> Figures:
    """Means over the episodes in which each figure is defined."""
    names = ("orders_done", "abnormal_seen", "brier")
    stated = [(r.confidence, _principal_hit(r)) for r in finished if r.confidence is not None]
    rows = [
        [
            _share(result, "orders_done", "orders"),
            _share(result, "abnormal_seen", "abnormal"),
            None
            if result.confidence is None
            else (result.confidence - _principal_hit(result)) ** 2,
        ]
        for result in finished
    ]
    found = dict(zip(names, estimate(_patients(finished), rows) if rows else (), strict=False))
    return {
        **{name: found[name].mean if found else None for name in names},
        "intervals": {name: found[name].interval if found else None for name in names},
        "confident_episodes": len(stated),
        "reliability": _reliability(stated),
    }


def trial_metrics(results: Sequence[EpisodeResult], trials: int) -> Figures:
    """Over the cases that finished every trial, so that each trial is of the same cases."""
    by_case: dict[int, list[EpisodeResult]] = defaultdict(list)
    for result in (result for result in results if result.finished):
        by_case[result.hadm_id].append(result)
    cases = [rows for rows in by_case.values() if len(rows) == trials]
    each = [_scores([rows[trial] for rows in cases], _own_scores) for trial in range(trials)]
    means = {name: [figures[name] for figures in each] for name in METRICS}
    firsts = [rows[0] for rows in cases]

    def how_often(combine: Callable[[list[Any]], float]) -> Figures:
        def combined(first: EpisodeResult) -> Scores:
            scores = [_counted(row, _own_scores) for row in by_case[first.hadm_id]]
            columns = {name: [one[name] for one in scores] for name in METRICS}
            return {n: None if None in values else combine(values) for n, values in columns.items()}

        found, hits = _scores(firsts, combined), [name for name in METRICS if "top" in name]
        intervals = {name: found["intervals"][name] for name in hits}
        return {name: found[name] for name in hits} | {"intervals": intervals}

    return {
        "count": trials,
        "cases": len(cases),
        "means": means,
        "sd": {name: None if None in values else stdev(values) for name, values in means.items()},
        "all_right": how_often(min),
        "any_right": how_often(max),
    }


def _counted(result: EpisodeResult, scores_of: Callable[[EpisodeResult], Scores | None]) -> Scores:
    return scores_of(result) or missed(result.principal is not None)


def _principal_hit(result: EpisodeResult) -> float:
    return (result.scores or {}).get("principal_top1") or 0.0


def _share(result: EpisodeResult, part: str, whole: str) -> float | None:
    counts = result.counts or {}
    return counts.get(part, 0) / counts[whole] if counts.get(whole) else None


def _reliability(stated: Sequence[tuple[float, float]]) -> list[Figures]:
    bins: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for confidence, hit in stated:
        place = int(round(confidence * _RELIABILITY_BINS, 9))
        bins[min(place, _RELIABILITY_BINS - 1)].append((confidence, hit))
    return [
        {
            "low": place / _RELIABILITY_BINS,
            "high": (place + 1) / _RELIABILITY_BINS,
            "episodes": len(pairs),
            "confidence": fmean(confidence for confidence, _ in pairs),
            "accuracy": fmean(hit for _, hit in pairs),
        }
        for place, pairs in sorted(bins.items())
    ]


def _own_scores(result: EpisodeResult) -> Scores | None:
    return result.scores


def _floors(results: Sequence[EpisodeResult], matcher: Matcher) -> Figures:
    truths = [Truth(r.named, r.principal, r.given) for r in results]
    # An agent that always gives one list must not come out above the floor.
    submitted = Counter(tuple(result.diagnoses) for result in results if result.diagnoses)
    floors = find_floors(truths, matcher, [answers for answers, _ in submitted.most_common(1)])
    scores = {id(result): row for result, row in zip(results, floors.scores, strict=True)}
    return _scores(results, lambda result: scores[id(result)]) | {"answers": floors.answers}


def _scores(
    results: Sequence[EpisodeResult], scores_of: Callable[[EpisodeResult], Scores | None]
) -> Figures:
    patients = _patients(results)
    size = {"episodes": len(results), "patients": len(set(patients))}
    if not results:
        return {**size, **dict.fromkeys(METRICS), "intervals": dict.fromkeys(METRICS)}
    scores = [_counted(result, scores_of) for result in results]
    estimates = estimate(patients, [[row[name] for name in METRICS] for row in scores])
    named = dict(zip(METRICS, estimates, strict=True))
    return {
        **size,
        **{name: found.mean for name, found in named.items()},
        "intervals": {name: found.interval for name, found in named.items()},
    }


def _patients(results: Sequence[EpisodeResult]) -> list[int]:
    return [result.subject_id or 0 for result in results]


def _curve(results: Sequence[EpisodeResult], axis: Literal["turn", "cost"]) -> list[Figures]:
    """Every episode counts at every point, with its latest list, so a curve ends at the result."""
    points = sorted({getattr(s, axis) for result in results for s in result.standings})
    if not points:
        return []
    rows = []
    for result in results:
        at = {getattr(s, axis): (s.top1, s.top3) for s in result.standings}
        row: list[float] = []
        for point in points:
            row += at.get(point) or row[-2:] or (0.0, 0.0)
        rows.append(row)
    estimates = estimate(_patients(results), rows)
    return [
        {
            axis: point,
            "top1": top1.mean,
            "top3": top3.mean,
            "intervals": {"top1": top1.interval, "top3": top3.interval},
        }
        for point, top1, top3 in zip(points, estimates[::2], estimates[1::2], strict=True)
    ]


def _judge(results: Sequence[EpisodeResult]) -> Figures | None:
    judged = [(result, result.judge) for result in results if result.judge]
    if not judged:
        return None
    # A change of judge that was cut short must not pool two judges' verdicts.
    identity = judged[0][1].judge
    judged = [(result, judge) for result, judge in judged if judge.judge == identity]
    levels = [
        # Neither scores an answer that it takes for a given label.
        (match.level, verdict.level if verdict.icd_code in result.labels else "none")
        for result, judge in judged
        for match, verdict in zip(result.matches, judge.verdicts, strict=True)
        if verdict
    ]
    answers = sum(len(result.diagnoses) for result in results)
    credit = agreement([(ours != "none", theirs != "none") for ours, theirs in levels])
    # Unjudged is not wrong, and leaving such episodes out would give the misses too much weight.
    counted = results if len(levels) == answers else []
    return {
        "model": identity["model"],
        "answers": answers,
        "answers_judged": len(levels),
        "coverage": len(levels) / answers,
        "problem": next((judge.problem for _, judge in judged if judge.problem), None),
        "agreement": credit.agreement,
        "kappa": credit.kappa,
        "kappa_by_level": agreement(levels).kappa,
        **_scores(counted, lambda result: result.judge.scores if result.judge else None),
        "prompt_tokens": sum(judge.prompt_tokens for _, judge in judged),
        "completion_tokens": sum(judge.completion_tokens for _, judge in judged),
    }
