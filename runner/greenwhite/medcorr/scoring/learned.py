"""The metrics that need a model, and the aggregate that the shared task ranked by."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from math import isfinite
from pathlib import Path
from statistics import fmean
from typing import Protocol

from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress, silent
from greenwhite.medcorr.scoring.checkpoints import Checkpoint, locate
from greenwhite.medcorr.scoring.scores import Comparison, Pair, overlap

OFFICIAL_BERTSCORE = "microsoft/deberta-xlarge-mnli"
OFFICIAL_BLEURT = "lucadiliello/BLEURT-20"
_PAIRS_AT_A_TIME = 8


class Metric(Protocol):
    checkpoint: Checkpoint

    def __call__(self, pairs: Sequence[Pair]) -> list[float]: ...


@dataclass
class LearnedScores:
    """Holds only what was computed."""

    figures: dict[str, float | None] = field(default_factory=dict)
    checkpoints: dict[str, Checkpoint] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def official(self) -> dict[str, bool]:
        marks = {name: checkpoint.official for name, checkpoint in self.checkpoints.items()}
        return marks | ({"aggregate": all(marks.values())} if "aggregate" in self.figures else {})


def load_metrics(
    bertscore: str | None, bleurt: str | None, layer: int | None, model_dir: Path | None
) -> dict[str, Metric]:
    """The named checkpoints, all loaded before any is run so that a bad one costs no time."""
    sources = {name: locate(name, model_dir) for name in (bertscore, bleurt) if name}
    metrics: dict[str, Metric] = {}
    if bertscore:
        _require("torch", "transformers", "bert_score")
        from greenwhite.medcorr.scoring.bertscore import BertScore

        metrics["bertscore"] = BertScore(bertscore, sources[bertscore], layer)
    if bleurt:
        _require("torch", "transformers", "sentencepiece")
        from greenwhite.medcorr.scoring.bleurt import Bleurt

        metrics["bleurt"] = Bleurt(bleurt, sources[bleurt])
    return metrics


def score_learned(
    comparison: Comparison, metrics: dict[str, Metric], report: Progress = silent
) -> LearnedScores:
    scores, per_pair = LearnedScores(), {}
    for name, metric in metrics.items():
        per_pair[name] = _clipped(name, metric, comparison.pairs, report)
        scores.figures |= comparison.figures(name, per_pair[name])
        used = scores.checkpoints[name] = metric.checkpoint
        if not used.official:
            scores.warnings.append(
                f"{name} from {used.source} is unofficial: another checkpoint or layer gives "
                "figures that cannot be compared with published ones."
            )
        if name == "bertscore" and used.baseline is None:
            scores.warnings.append(f"bertscore is not rescaled: {used.name} has no baseline.")
    if per_pair.keys() == {"bertscore", "bleurt"}:
        rouge1 = [overlap(pair).f_scores["rouge1"] for pair in comparison.pairs]
        means = [fmean(three) for three in zip(rouge1, *per_pair.values(), strict=True)]
        scores.figures |= comparison.figures("aggregate", means)
    return scores


def _clipped(name: str, metric: Metric, pairs: Sequence[Pair], report: Progress) -> list[float]:
    values: list[float] = []
    for start in range(0, len(pairs), _PAIRS_AT_A_TIME):
        report(name, start, len(pairs))
        values += metric(pairs[start : start + _PAIRS_AT_A_TIME])
    if not all(map(isfinite, values)):
        raise GreenwhiteError(f"{metric.checkpoint.source} is damaged: a score is not a number.")
    return [min(max(value, 0.0), 1.0) for value in values]


def _require(*modules: str) -> None:
    if absent := [module for module in modules if find_spec(module) is None]:
        raise GreenwhiteError(
            f"BERTScore and BLEURT need {', '.join(absent)}: pip install 'greenwhite[metrics]'."
        )
