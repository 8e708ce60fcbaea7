import subprocess
import sys
from pathlib import Path

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.llm import ModelSettings, resolve_model


def test_flags_beat_the_environment_which_beats_dotenv_which_beats_the_config(
    monkeypatch, configure
):
    assert (resolve_model().provider, resolve_model().model) == ("openai", "gpt-4o")
    configure("openai: {model: from-config}")
    assert resolve_model().model == "from-config"
    Path(".env").write_text("export OPENAI_MODEL='from-dotenv'\r\n", encoding="utf-16")
    monkeypatch.setenv("OPENAI_MODEL", "")
    assert resolve_model().model == "from-dotenv"
    monkeypatch.setenv("OPENAI_MODEL", "from-environment")
    assert resolve_model().model == "from-environment"
    assert resolve_model(model="from-flag").model == "from-flag"


def test_a_temperature_flag_of_zero_overrides_the_config(configure):
    configure("openai: {temperature: 0.7}")
    assert (resolve_model().temperature, resolve_model(temperature=0).temperature) == (0.7, 0)


@pytest.mark.parametrize("provider", ["anthropic", "vllm", "ollama", "llama.cpp", "embedded"])
def test_openai_variables_do_not_touch_other_providers(monkeypatch, provider):
    plain = resolve_model(provider, "m")
    monkeypatch.setenv("OPENAI_API_KEY", "openai-key")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/v1")
    assert resolve_model(provider, "m") == plain


@pytest.mark.parametrize(
    ("provider", "url", "key"),
    [
        ("openai", "https://gateway.example/v1", "OPENAI_API_KEY"),
        ("openai", "https://API.anthropic.com.:443/v1/", "ANTHROPIC_API_KEY"),
        ("openai", "https://mine.azure.example/openai/v1", "AZURE_OPENAI_API_KEY"),
        ("openai", "http://127.0.0.1:8000/v1", "VLLM_API_KEY"),
        ("anthropic", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        ("vllm", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        ("llama.cpp", "http://localhost:8000/v1", "LLAMA_API_KEY"),
    ],
)
def test_a_known_server_gets_only_its_own_providers_key(monkeypatch, provider, url, key):
    for owner in ("OPENAI", "ANTHROPIC", "AZURE_OPENAI", "VLLM", "LLAMA"):
        monkeypatch.setenv(f"{owner}_API_KEY", f"{owner}_API_KEY")
    monkeypatch.setenv("AZURE_ENDPOINT", "https://mine.azure.example")
    assert resolve_model(provider, "m", url).api_key.get_secret_value() == key


def test_no_secret_appears_in_a_dump_or_a_repr(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "hidden-key")
    url = "https://hidden-user:hidden-word@gateway.example/v1?key=hidden-query#hidden-fragment"
    for settings in (
        resolve_model(base_url=url),
        ModelSettings(provider="p", model="m", base_url=url),
    ):
        assert settings.base_url == "https://gateway.example/v1"
        assert "hidden" not in f"{settings!r} {settings.model_dump()} {settings.model_dump_json()}"


def test_a_dump_can_be_read_back(configure):
    configure("openai: {parameters: {seed: 1}, prices: {gpt-4o: {prompt: 1, completion: 2}}}")
    settings = resolve_model()
    assert ModelSettings.model_validate_json(settings.model_dump_json()) == settings


def test_identity_changes_with_the_answers_and_with_nothing_else(configure):
    before = resolve_model().identity()
    configure(
        "openai: {timeout_seconds: 5, max_attempts: 1, approved: true,"
        " prices: {gpt-4o: {prompt: 1, completion: 2}}}"
    )
    assert resolve_model().identity() == before
    for change in {"model": "other"}, {"temperature": 1}, {"max_tokens": 9}:
        assert resolve_model(**change).identity() != before
    configure("openai: {parameters: {reasoning_effort: high}}")
    assert resolve_model().identity() != before


def test_dollars_are_known_only_for_a_priced_model(configure):
    configure("openai: {prices: {gpt-4o: {prompt: 2.5, completion: 10}}}")
    assert resolve_model().dollars(2_000_000, 100_000) == 6.0
    assert resolve_model(model="other").dollars(1, 1) is None


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"provider": "olama"}, "Choose one of .*ollama"),
        ({"provider": "vllm"}, "--model"),
        ({"provider": "azure"}, "AZURE_DEPLOYMENT_NAME"),
        ({"provider": "azure", "model": "m"}, "AZURE_ENDPOINT"),
        ({"provider": "embedded", "base_url": "http://localhost/v1"}, "takes no --base-url"),
        ({"base_url": "localhost:8000"}, "such as http://"),
        ({"base_url": "http://user:hidden/word@gateway.example"}, "such as http://"),
        ({"base_url": "http://[::1/v1"}, "such as http://"),
        ({"temperature": float("nan")}, "temperature"),
        ({"max_tokens": 0}, "max_tokens"),
        ({"config": Path("absent.yaml")}, "absent.yaml"),
    ],
)
def test_a_mistake_in_the_flags_is_explained(arguments, advice):
    with pytest.raises(GreenwhiteError, match=advice) as raised:
        resolve_model(**arguments)
    assert "hidden" not in str(raised.value)


@pytest.mark.parametrize(
    ("entry", "advice"),
    [
        ("aproved: true", "did you mean 'approved'"),
        ("api_key: sk-hidden", "api_key_env"),
        ("api_key_env: sk-hidden", "api_key_env"),
        ("parameters: {stream: true}", "'stream' cannot be set"),
    ],
)
def test_a_mistake_in_the_config_is_explained(configure, entry, advice):
    configure(f"openai: {{{entry}}}")
    with pytest.raises(GreenwhiteError, match=advice) as raised:
        resolve_model()
    assert "hidden" not in str(raised.value)


def test_resolving_and_checking_import_no_heavy_library():
    program = (
        "import sys; from greenwhite.llm import check_access, resolve_model;"
        "check_access(resolve_model('vllm', 'm'), restricted=True, allow_remote=False);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"openai", "aiohttp", "mistralrs", "azure", "huggingface_hub"} & set(loaded)


def test_qwen_has_its_own_sampling_and_plain_vllm_keeps_the_identity_of_its_runs():
    qwen, plain = resolve_model("vllm-qwen3", "m"), resolve_model("vllm", "Qwen/Qwen3.5-27B")
    assert qwen.temperature > 0 and qwen.max_tokens
    assert plain.identity() == {
        "provider": "vllm",
        "model": "Qwen/Qwen3.5-27B",
        "temperature": 0,
        "max_tokens": None,
        "parameters": {},
        "response_format": "json_schema",
    }
