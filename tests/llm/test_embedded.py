import json
import signal
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

from greenwhite.llm import ModelFailure, ProviderRefused, resolve_model

# Not importorskip: mistralrs fixes its log level when imported, and the provider sets it first.
pytestmark = pytest.mark.skipif(not find_spec("mistralrs"), reason="needs the embedded extra")

CASE = [{"role": "user", "content": "Cough, fever and crackles. " * 60 + "List ten diagnoses."}]
SCHEMA = {
    "type": "object",
    "properties": {
        "tool": {"anyOf": [{"const": "zq"}, {"const": "qz"}]},
        "names": {
            "type": "array",
            "items": {"type": "string", "maxLength": 8},
            "minItems": 2,
            "maxItems": 2,
            "uniqueItems": True,
        },
    },
    "required": ["tool", "names"],
    "additionalProperties": False,
}


def test_a_folder_without_weights_is_refused_by_name(tmp_path, ask):
    with pytest.raises(ProviderRefused, match=r"no \.safetensors weights"):
        ask(resolve_model("embedded", str(tmp_path)))


def test_a_half_downloaded_folder_names_the_missing_shard(tmp_path, ask):
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json", "1.safetensors"):
        (tmp_path / name).touch()
    index = {"weight_map": {"a": "1.safetensors", "b": "2.safetensors"}}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps(index))
    with pytest.raises(ProviderRefused, match=r"no 2\.safetensors"):
        ask(resolve_model("embedded", str(tmp_path)))


def test_a_mistyped_folder_is_explained(ask):
    with pytest.raises(ProviderRefused, match="is not a folder"):
        ask(resolve_model("embedded", "./no/such/folder"))


@pytest.mark.slow
def test_the_real_model_follows_the_schema_repeatably_and_quietly(converse, capfd):
    too_long = [{"role": "user", "content": "a b " * 6000}]
    settings = resolve_model("embedded")
    first, overflow, again = converse(settings, CASE, too_long, CASE, schema=SCHEMA)
    answer = json.loads(first.text)
    assert answer["tool"] in ("zq", "qz")
    assert [len(name) <= 8 for name in answer["names"]] == [True, True]
    assert first.prompt_tokens > 300 and first.completion_tokens > 5
    assert again.text == first.text
    assert isinstance(overflow, ModelFailure) and overflow.status == "context_exceeded"
    assert capfd.readouterr().out == ""


@pytest.mark.slow
def test_the_real_model_returns_a_reply_that_is_cut_off(ask):
    reply = ask(resolve_model("embedded", max_tokens=3), SCHEMA)
    assert (reply.cut_off, reply.completion_tokens) == (True, 3)


@pytest.mark.slow
@pytest.mark.parametrize("words", [1, 4000], ids=["writing", "reading"])
def test_ctrl_c_interrupts_the_real_model(words):
    program = f"""
import asyncio
from greenwhite.llm import open_model, resolve_model

async def main():
    async with open_model(resolve_model("embedded")) as model:
        print("ready", flush=True)
        endless = {{"type": "string", "minLength": 5000}}
        await model.complete([{{"role": "user", "content": "word " * {words}}}], endless)

try:
    asyncio.run(main())
except KeyboardInterrupt:
    raise SystemExit(130)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"ready\n"
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=5) == 130
        finally:
            child.kill()
