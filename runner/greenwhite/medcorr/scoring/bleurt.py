"""BLEURT on transformers, from a PyTorch conversion of Google's checkpoint.

BLEURT-20 is RemBERT with one output, so the conversion's weights only need RemBERT's names.
Pairs are encoded as Google's code does it: [CLS] reference [SEP] candidate [SEP].
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from sentencepiece import SentencePieceProcessor
from transformers import AutoConfig, AutoModelForSequenceClassification, PretrainedConfig
from transformers.utils import cached_file

from greenwhite.errors import GreenwhiteError
from greenwhite.medcorr.scoring.checkpoints import Checkpoint, load_tokenizer, load_whole, loading
from greenwhite.medcorr.scoring.scores import Pair

# Name, architecture, depth and width.
_OFFICIAL = ("BLEURT-20", "rembert", 32, 1152)
_MOST_TOKENS = 512


@dataclass(frozen=True)
class _Vocabulary:
    encode: Callable[[str], list[int]]
    cls: int
    sep: int
    most_tokens: int = _MOST_TOKENS


class Bleurt:
    def __init__(self, name: str, source: str) -> None:
        if (Path(source) / "saved_model.pb").exists():
            raise GreenwhiteError(
                f"{source} is a TensorFlow checkpoint. Use its PyTorch conversion, such as "
                "lucadiliello/BLEURT-20."
            )
        with loading(source):
            self._model = _load_model(source)
            config = self._model.config
            self._vocabulary = _load_vocabulary(source, config)
        identity = Path(name).name, config.model_type, config.num_hidden_layers, config.hidden_size
        self.checkpoint = Checkpoint(name=name, source=source, official=identity == _OFFICIAL)

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        return [self._score(pair) for pair in pairs]

    def _score(self, pair: Pair) -> float:
        words = self._vocabulary
        reference, candidate = words.encode(pair.reference), words.encode(pair.candidate)
        room = min(words.most_tokens, self._model.config.max_position_embeddings) - 3
        while len(reference) + len(candidate) > room:
            (reference if len(reference) > len(candidate) else candidate).pop()
        first, second = [words.cls, *reference, words.sep], [*candidate, words.sep]
        with torch.inference_mode():
            output = self._model(
                input_ids=torch.tensor([first + second]),
                token_type_ids=torch.tensor([[0] * len(first) + [1] * len(second)]),
            )
        return float(output.logits.item())


def _load_model(source: str) -> Any:
    settings, _ = PretrainedConfig.get_config_dict(source)
    kind, renamed = settings.pop("model_type", None), {}
    if kind == "bleurt":
        size = settings.pop("embedding_size", None)
        kind = "rembert" if size else "bert"
        renamed = {r"^bleurt\.": f"{kind}."}
        if size:
            settings["input_embedding_size"] = size
            projection = r"^bleurt\.encoder\.embedding_projection"
            renamed = {projection: "rembert.encoder.embedding_hidden_mapping_in"} | renamed
        settings["num_labels"] = 1
    if kind not in ("bert", "rembert"):
        raise GreenwhiteError(f"{source} is not a BLEURT checkpoint: see its config.json.")
    # What Google's code calls gelu is the tanh approximation.
    if settings.get("hidden_act", "gelu") == "gelu":
        settings["hidden_act"] = "gelu_new"
    config = AutoConfig.for_model(kind, **settings)
    if config.num_labels != 1:
        raise GreenwhiteError(f"{source} is not a BLEURT checkpoint: it gives no single score.")
    return load_whole(
        AutoModelForSequenceClassification, source, config=config, key_mapping=renamed
    )


def _load_vocabulary(source: str, config: Any) -> _Vocabulary:
    if config.model_type == "bert":
        tokenizer = load_tokenizer(source, config, tokenizer_type="bert")
        return _Vocabulary(
            lambda text: tokenizer.encode(text, add_special_tokens=False),
            tokenizer.cls_token_id,
            tokenizer.sep_token_id,
            tokenizer.model_max_length,
        )
    file = cached_file(source, "spm.model")
    pieces = SentencePieceProcessor(model_file=file)
    cls, sep = pieces.piece_to_id("[CLS]"), pieces.piece_to_id("[SEP]")
    if pieces.unk_id() in (cls, sep) or len(pieces) > config.vocab_size:
        raise GreenwhiteError(f"{file} is not this checkpoint's vocabulary.")
    return _Vocabulary(pieces.encode, cls, sep)
