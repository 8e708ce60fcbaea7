"""BERTScore F1 by the bert-score package, rescaled with its English baseline.

The model is loaded here because that package's loader accepts missing weights, finds no baseline
for a folder, and under transformers 5 changes the precision and drops RoBERTa's leading space.
"""

import csv
from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import torch
from bert_score.utils import bert_cos_score_idf, model2layers
from transformers import AutoModel

from greenwhite.errors import GreenwhiteError
from greenwhite.medcorr.scoring.checkpoints import Checkpoint, load_tokenizer, load_whole, loading
from greenwhite.medcorr.scoring.scores import Pair

# Name, architecture, depth, width and the layer compared.
_OFFICIAL = ("microsoft/deberta-xlarge-mnli", "deberta", 48, 1024, 40)
_KNOWN_BY_LAST_PART = {Path(name).name: name for name in model2layers}


class BertScore:
    def __init__(self, name: str, source: str, layer: int | None = None) -> None:
        known = _KNOWN_BY_LAST_PART.get(Path(name).name)
        layer = model2layers.get(known) if layer is None else layer
        if layer is None:
            raise GreenwhiteError(
                f"BERTScore has no usual layer for {name}. Choose one with --bertscore-layer."
            )
        with loading(source):
            self._model = load_whole(AutoModel, source, encoder_only=True)
            config = self._model.config
            spaced = {"add_prefix_space": True} if config.model_type == "roberta" else {}
            self._tokenizer = load_tokenizer(source, config, **spaced)
        shape = (config.model_type, config.num_hidden_layers, config.hidden_size)
        _keep_layers(self._model, layer, source)
        self.checkpoint = Checkpoint(
            name=name,
            source=source,
            official=(known, *shape, layer) == _OFFICIAL,
            layer=layer,
            baseline=_baseline(known, layer),
        )

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        # Blank text scores 0 by bert-score's own rule, but crashes it under transformers 5.
        worded = [pair for pair in pairs if pair.candidate.strip() and pair.reference.strip()]
        scores = dict(zip(worded, self._rescaled(worded), strict=True)) if worded else {}
        return [scores.get(pair, 0.0) for pair in pairs]

    def _rescaled(self, pairs: Sequence[Pair]) -> list[float]:
        marks = (self._tokenizer.cls_token_id, self._tokenizer.sep_token_id)
        weights = defaultdict(lambda: 1.0, dict.fromkeys(marks, 0.0))
        references, candidates = [p.reference for p in pairs], [p.candidate for p in pairs]
        scores = bert_cos_score_idf(
            self._model, references, candidates, self._tokenizer, weights, device="cpu"
        )
        baseline = self.checkpoint.baseline or 0.0
        return [(f1 - baseline) / (1 - baseline) for _, _, f1 in scores.tolist()]


def _keep_layers(model: Any, count: int, source: str) -> None:
    depth = model.config.num_hidden_layers
    stacks = [m for m in model.modules() if isinstance(m, torch.nn.ModuleList) and len(m) == depth]
    if len(stacks) != 1:
        raise GreenwhiteError(f"{source} is not an encoder like BERT, RoBERTa or DeBERTa.")
    if count > depth:
        raise GreenwhiteError(
            f"{source} has {depth} layers, so no layer {count}. Choose with --bertscore-layer."
        )
    del stacks[0][count:]


def _baseline(known: str | None, layer: int) -> float | None:
    table = files("bert_score") / f"rescale_baseline/en/{known}.tsv"
    if not table.is_file():
        return None
    rows = csv.DictReader(table.read_text(encoding="utf-8").splitlines())
    return next((float(row["F"]) for row in rows if int(row["LAYER"]) == layer), None)
