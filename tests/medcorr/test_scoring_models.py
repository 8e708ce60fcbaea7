"""BERTScore and BLEURT on small checkpoints, and on tiny random ones in the official layouts."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from greenwhite.cli import app
from greenwhite.errors import GreenwhiteError
from greenwhite.medcorr.scoring.learned import OFFICIAL_BERTSCORE, OFFICIAL_BLEURT, load_metrics
from greenwhite.medcorr.scoring.scores import Pair

pytestmark = pytest.mark.slow

PAIR = Pair("a", "Treatment with amoxicillin is started.", "Therapy with doxycycline was begun. ")
TINY = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16, "vocab_size": 300}
WEIGHTS = "pytorch_model.bin"


@pytest.fixture(scope="module")
def rembert():
    import torch
    import transformers

    torch.manual_seed(0)
    config = transformers.RemBertConfig(
        **TINY, input_embedding_size=8, num_hidden_layers=2, num_labels=1, hidden_act="gelu_new"
    )
    config.initializer_range = 0.3
    model = transformers.RemBertForSequenceClassification(config).eval()
    model.classifier.weight.data /= 10
    model.classifier.bias.data += 0.5
    return model


@pytest.fixture(scope="module")
def model_dir(tmp_path_factory, rembert):
    folder = tmp_path_factory.mktemp("models")
    save_bleurt(folder / "BLEURT-20", rembert)
    save_deberta(folder / OFFICIAL_BERTSCORE)
    return folder


def save_bleurt(folder, rembert):
    import sentencepiece
    import torch

    folder.mkdir()
    weights = {
        key.replace("rembert", "bleurt").replace("hidden_mapping_in", "projection"): value
        for key, value in rembert.state_dict().items()
    }
    weights["bleurt.embeddings.position_ids"] = torch.arange(512)[None]
    torch.save(weights, folder / WEIGHTS)
    config = {"model_type": "bleurt", "embedding_size": 8, "num_hidden_layers": 2}
    (folder / "config.json").write_text(json.dumps(TINY | config | {"hidden_act": "gelu"}))
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([PAIR.candidate, PAIR.reference]),
        model_prefix=str(folder / "spm"),
        model_type="char",
        control_symbols=["[CLS]", "[SEP]"],
        minloglevel=2,
    )


def save_deberta(folder):
    """Half precision, a task's head, and a tokenizer that states no length."""
    import tokenizers
    import torch
    import transformers

    config = transformers.DebertaConfig(
        **TINY, num_hidden_layers=48, relative_attention=True, position_biased_input=False
    )
    config.dtype = "float16"
    config.save_pretrained(folder)
    model = transformers.DebertaForSequenceClassification(config).half()
    torch.save(model.state_dict(), folder / WEIGHTS)
    words = tokenizers.ByteLevelBPETokenizer()
    marks = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"]
    words.train_from_iterator([PAIR.candidate], special_tokens=marks, show_progress=False)
    words.save_model(str(folder))


def invoke(*flags, submission=f'a 1 0 "{PAIR.candidate}"\nb 0 -1 NA\nc 1 0 " "\n'):
    Path("run.txt").write_text(submission)
    Path("key.csv").write_text(
        "Text ID,Error Flag,Error Sentence ID,Corrected Sentence\n"
        f"a,1,0,{PAIR.reference}\nb,0,-1,NA\nc,1,0,Rest\nd,0,-1,NA\n"
    )
    arguments = ["medcorr", "score", "--submission", "run.txt", "--reference", "key.csv", *flags]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


# What bert_score.score() returns for PAIR under transformers 4.38.2, of the shared task's time.
@pytest.mark.parametrize(
    ("name", "expected"),
    [("distilbert/distilbert-base-uncased", 0.616421), ("FacebookAI/roberta-base", 0.716376)],
)
def test_bertscore_is_rescaled_alike_by_name_and_from_a_folder(name, expected):
    from huggingface_hub.constants import HF_HUB_CACHE

    for flags in ([], ["--model-dir", HF_HUB_CACHE]):
        ours = json.loads(invoke("--json", "--bertscore-model", name, *flags))
        # The blank correction of c scores 0.
        assert ours["bertscore"] == pytest.approx(expected / 2, abs=1e-5)
        assert ours["bertscore_composite"] == pytest.approx((expected + 1) / 4, abs=1e-5)
        assert ours["bertscore_official"] is False
        assert "aggregate" not in ours and "bleurt" not in ours


@pytest.mark.parametrize("repeats", [1, 30])
def test_bleurt_reads_the_reference_first_and_cuts_the_longer_text(model_dir, rembert, repeats):
    import sentencepiece
    import torch

    pieces = sentencepiece.SentencePieceProcessor(str(model_dir / "BLEURT-20" / "spm.model"))
    first = [pieces["[CLS]"], *pieces.encode(PAIR.reference), pieces["[SEP]"]]
    second = [*pieces.encode(PAIR.candidate * repeats)[: 511 - len(first)], pieces["[SEP]"]]
    segments = torch.tensor([[0] * len(first) + [1] * len(second)])
    expected = rembert(torch.tensor([first + second]), token_type_ids=segments).logits.item()
    bleurt = load_metrics(None, OFFICIAL_BLEURT, None, model_dir)["bleurt"]
    pair = Pair("a", PAIR.candidate * repeats, PAIR.reference)
    assert bleurt([pair]) == pytest.approx([expected], abs=1e-7)


def test_bleurt_runs_a_bert_checkpoint_with_one_output():
    import transformers

    name = "cross-encoder/ms-marco-MiniLM-L6-v2"
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        name, hidden_act="gelu_new"
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    expected = model(**tokenizer(PAIR.reference, PAIR.candidate, return_tensors="pt")).logits.item()
    bleurt = load_metrics(None, name, None, None)["bleurt"]
    assert bleurt([PAIR]) == pytest.approx([expected], abs=1e-5)
    assert expected < 0
    alone = json.loads(
        invoke("--json", "--bleurt-model", name, submission=f"a 1 0 {PAIR.candidate}")
    )
    assert alone["bleurt"] == 0 and "aggregate" not in alone


def test_the_aggregate_is_the_mean_of_three_and_a_borrowed_name_is_not_official(model_dir):
    ours = json.loads(invoke("--json", "--model-dir", model_dir))
    assert 0 < ours["bleurt"] < 1
    for kind in ("", "_composite"):
        three = [ours[name + kind] for name in ("rouge1", "bertscore", "bleurt")]
        assert ours[f"aggregate{kind}"] == pytest.approx(sum(three) / 3)
    used = ours["checkpoints"]["bertscore"]
    assert (used["layer"], used["baseline"]) == (40, 0.5150192)
    assert ours["aggregate_official"] is False
    assert "Aggregate (unofficial)" in invoke("--model-dir", model_dir)


def test_the_aggregate_is_official_only_when_both_checkpoints_are(model_dir, monkeypatch):
    package = "greenwhite.medcorr.scoring"
    monkeypatch.setattr(f"{package}.bleurt._OFFICIAL", ("BLEURT-20", "rembert", 2, 16))
    monkeypatch.setattr(
        f"{package}.bertscore._OFFICIAL", (OFFICIAL_BERTSCORE, "deberta", 48, 16, 40)
    )
    for layer in (40, 39):
        flags = ["--bleurt", "--bertscore-layer", layer, "--model-dir", model_dir]
        assert json.loads(invoke("--json", *flags))["aggregate_official"] is (layer == 40)


def test_with_no_pairs_only_the_composites_are_defined(model_dir):
    ours = json.loads(invoke("--json", "--model-dir", model_dir, submission="b 0 -1 NA"))
    assert (ours["aggregate"], ours["aggregate_composite"]) == (None, 1 / 4)


@pytest.mark.parametrize("checkpoint", ["BLEURT-20", OFFICIAL_BERTSCORE])
@pytest.mark.parametrize("fault", ["missing", "unused", "of the wrong size"])
def test_a_checkpoint_is_loaded_whole_or_refused(model_dir, checkpoint, fault):
    import torch

    file = shutil.copytree(model_dir, Path("models")) / checkpoint / WEIGHTS
    weights = torch.load(file)
    key = next(key for key in weights if key.endswith("layer.1.output.dense.bias"))
    if fault == "missing":
        del weights[key]
    else:
        weights[key.replace(".1.", ".99.") if fault == "unused" else key] = torch.zeros(3)
    torch.save(weights, file)
    with pytest.raises(GreenwhiteError, match=f"Weights {fault}: 1, such as .*output.dense.bias"):
        invoke("--model-dir", "models")


@pytest.mark.parametrize(
    ("removed", "cause"),
    [
        ("BLEURT-20/spm.model", "spm.model"),
        (f"BLEURT-20/{WEIGHTS}", "Cannot load"),
        ("BLEURT-20/config.json", "config.json"),
        (f"{OFFICIAL_BERTSCORE}/[vm]*", "tokenizer"),
    ],
)
def test_a_checkpoint_that_lacks_a_file_is_refused(model_dir, removed, cause):
    for file in shutil.copytree(model_dir, Path("models")).glob(removed):
        file.unlink()
    with pytest.raises(GreenwhiteError, match=cause):
        invoke("--model-dir", "models")


def test_an_unknown_encoder_needs_a_layer_and_is_not_rescaled(model_dir):
    shutil.copytree(model_dir / OFFICIAL_BERTSCORE, "ours")
    for flags in ([], ["--bertscore-layer", 49]):
        with pytest.raises(GreenwhiteError, match="--bertscore-layer"):
            invoke("--bertscore-model", "ours", *flags)
    ours = json.loads(invoke("--json", "--bertscore-model", "ours", "--bertscore-layer", 2))
    assert "not rescaled" in ours["warnings"][-1]
