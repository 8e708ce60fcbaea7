import shutil
import ssl
import subprocess
import sys
import time
import traceback
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.llm import ProviderRefused, resolve_model
from scripted_server import ScriptedServer, error, in_order

HELLO = [{"role": "user", "content": "Hello"}]


class AzureError(Exception):
    pass


@pytest.fixture
def azure_identity(monkeypatch, stub_transport):
    """Stands in for the real credential chain, which would probe the network."""
    identity = Mock()
    module = SimpleNamespace(DefaultAzureCredential=lambda: identity, __spec__=object())
    monkeypatch.setitem(sys.modules, "azure.identity", module)
    monkeypatch.setitem(sys.modules, "azure.core.exceptions", Mock(AzureError=AzureError))
    monkeypatch.setenv("AZURE_ENDPOINT", "https://mine.example/")
    monkeypatch.setenv("AZURE_DEPLOYMENT_NAME", "my-gpt")
    return identity


def test_each_hosted_provider_gets_its_own_key_and_nothing_of_openais(
    monkeypatch, stub_transport, ask
):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, name)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: OPENAI_TOKEN\nAuthorization: OPENAI_AUTH")
    ask(resolve_model("openai"))
    ask(resolve_model("anthropic"))
    to_openai, to_anthropic = stub_transport
    assert to_openai.url == "https://api.openai.com/v1/chat/completions"
    assert to_openai.headers["authorization"] == "Bearer OPENAI_API_KEY"
    assert to_openai.headers["openai-organization"] == "OPENAI_ORG_ID"
    assert to_anthropic.url == "https://api.anthropic.com/v1/chat/completions"
    assert to_anthropic.headers["authorization"] == "Bearer ANTHROPIC_API_KEY"
    assert "OPENAI_" not in str(dict(to_anthropic.headers))


def test_a_keyless_server_gets_no_key_and_no_description_of_this_machine(monkeypatch, ask):
    monkeypatch.setenv("OPENAI_API_KEY", "openai-key")
    with ScriptedServer(in_order("ok")) as server:
        ask(resolve_model("ollama", "m", server.url))
    assert not [name for name in server.headers[0] if name.startswith(("auth", "api", "x-"))]


def test_opening_a_hosted_model_without_a_key_sends_nothing(stub_transport, ask):
    with pytest.raises(GreenwhiteError, match="OPENAI_API_KEY"):
        ask(resolve_model())
    assert stub_transport == []


def test_credentials_in_the_url_still_reach_the_server(ask, local):
    with ScriptedServer(in_order("ok")) as server:
        ask(local(server.url.replace("//", "//me:p%40ss@") + "/chat/completions?code=abc"))
    assert server.paths == ["/v1/chat/completions?code=abc"]
    assert server.headers[0]["authorization"] == "Basic bWU6cEBzcw=="


@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_secret_that_the_server_quotes_stays_out_of_the_error(monkeypatch, ask, local, status):
    monkeypatch.setenv("OPENAI_API_KEY", "hidden-key")
    quoting = error(status, "Got hidden-key, hidden-query and sk-hidden****abcd.")
    with ScriptedServer(in_order(quoting)) as server, pytest.raises(GreenwhiteError) as raised:
        ask(local(f"{server.url}?code=hidden-query"))
    assert "Got [secret]" in str(raised.value)
    assert "hidden" not in "".join(traceback.format_exception(raised.value, limit=0))


def test_azure_is_called_by_deployment_with_its_key(
    monkeypatch, azure_identity, stub_transport, ask
):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key")
    monkeypatch.setenv("AZURE_OPENAI_API_VERSION", "2025-01-01")
    ask(resolve_model("azure"))
    ask(resolve_model("azure", base_url="https://mine.example/openai/v1/"))
    dated, unversioned = stub_transport
    assert dated.url == (
        "https://mine.example/openai/deployments/my-gpt/chat/completions?api-version=2025-01-01"
    )
    assert unversioned.url == "https://mine.example/openai/v1/chat/completions"
    assert (dated.headers["api-key"], dated.headers.get("authorization")) == ("azure-key", None)
    azure_identity.get_token.assert_not_called()


def test_azure_gets_none_of_the_variables_that_the_sdk_reads(
    monkeypatch, azure_identity, stub_transport, ask
):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_API_VERSION", "AZURE_OPENAI_AD_TOKEN"):
        monkeypatch.setenv(name, "stray")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Api-Key: stray\nAUTHORIZATION: stray\nX-A: stray")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key")
    ask(resolve_model("azure", "a/b", "https://mine.example/openai?api-version=7&code=c"))
    ask(resolve_model("azure").model_copy(update={"api_version": None}))
    given, without = stub_transport
    assert given.url.raw_path == b"/openai/deployments/a%2Fb/chat/completions?api-version=7&code=c"
    assert without.url == "https://mine.example/openai/deployments/my-gpt/chat/completions"
    assert given.headers["api-key"] == "azure-key"
    assert not {"stray", "unused"} & set(" ".join(given.headers.values()).split())


def test_an_azure_token_is_reused_until_it_nears_expiry(azure_identity, stub_transport, converse):
    azure_identity.get_token.side_effect = [
        SimpleNamespace(token="first", expires_on=time.time() + 5),
        SimpleNamespace(token="second", expires_on=time.time() + 3600),
    ]
    converse(resolve_model("azure"), HELLO, HELLO, HELLO)
    tokens = [request.headers["authorization"] for request in stub_transport]
    assert tokens == ["Bearer first", "Bearer second", "Bearer second"]


def test_a_failed_azure_sign_in_stops_the_run(azure_identity, ask):
    azure_identity.get_token.side_effect = AzureError()
    with pytest.raises(ProviderRefused, match=r"az login.*AZURE_OPENAI_API_KEY"):
        ask(resolve_model("azure"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_ssl_cert_file_makes_a_server_on_loopback_trusted(ask, local, monkeypatch):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(command.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    with ScriptedServer(in_order("ok"), tls) as server:
        with pytest.raises(ProviderRefused, match="SSL_CERT_FILE"):
            ask(local(server.url))
        monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
        assert ask(local(server.url)).text == "ok"
