"""Posts a request to the configured address alone, and keeps its secrets out of messages."""

import asyncio
import os
import re
import ssl
import time
from base64 import b64encode
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl, quote

import aiohttp
import httpx2
import openai
from pydantic_core import to_json

from greenwhite.llm.access import is_loopback, is_private, key_advice
from greenwhite.llm.chat import ProviderRefused
from greenwhite.llm.providers import ModelSettings
from greenwhite.llm.responses import Fault, http_fault

Post = Callable[[dict[str, Any]], Awaitable[bytes]]

_CONNECT_SECONDS = 10.0
_HEADERS = {
    "accept": "application/json",
    "content-type": "application/json",
    "user-agent": "greenwhite",
}
_ADDED_BY_SDK = ("authorization", "api-key", "x-stainless-retry-count", "x-stainless-read-timeout")
_ACCOUNT_VARIABLES = {"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"}
_AZURE_SCOPE = "https://cognitiveservices.azure.com/.default"
_RENEW_SECONDS_EARLY = 120
_SHORTEST_SECRET = 4
# Providers quote a wrong key with its middle starred out; identity tokens are JWTs.
_KEY_SHAPED = re.compile(r"\bsk-[\w*.-]{6,}|\b[\w-]{2,20}\*{4,}[\w-]*|\beyJ[\w.-]{16,}")


class Credentials:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._headers: dict[str, str] = {}
        self._secrets: set[str] = set()
        if settings.api_key:
            key = settings.api_key.get_secret_value()
            azure = settings.api == "azure"
            self._headers = {"api-key": key} if azure else {"authorization": f"Bearer {key}"}
            self._secrets.add(key)
        if settings.url_login:
            login = settings.url_login.get_secret_value()
            encoded = b64encode(login.encode()).decode()
            self._headers["authorization"] = f"Basic {encoded}"
            self._secrets |= {encoded, *login.split(":", 1)}
        if settings.url_query:
            query = settings.url_query.get_secret_value()
            self._secrets |= {query, *(value for _, value in parse_qsl(query))}

        self._signs_in = (
            settings.api == "azure"
            and not self._headers
            and not is_private(settings.base_url or "")
        )
        self._identity: Any = None
        self._renew_at = 0.0
        self._renewing = asyncio.Lock()

    async def headers(self) -> dict[str, str]:
        if self._signs_in:
            async with self._renewing:
                if time.time() >= self._renew_at:
                    await asyncio.to_thread(self._sign_in)
        return self._headers

    def redact(self, text: str) -> str:
        for secret in sorted(self._secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[secret]")
        return _KEY_SHAPED.sub("[secret]", text)

    def _sign_in(self) -> None:
        from azure.core.exceptions import AzureError
        from azure.identity import DefaultAzureCredential

        try:
            self._identity = self._identity or DefaultAzureCredential()
            token = self._identity.get_token(_AZURE_SCOPE)
        except (AzureError, ValueError):
            raise ProviderRefused(
                "No Azure identity could sign in. Run `az login`, or use a key. "
                + key_advice(self._settings)
            ) from None
        self._headers = {"authorization": f"Bearer {token.token}"}
        self._secrets.add(token.token)
        self._renew_at = token.expires_on - _RENEW_SECONDS_EARLY


@asynccontextmanager
async def connect(
    settings: ModelSettings, credentials: Credentials, concurrency: int
) -> AsyncIterator[Post]:
    """A function that returns the body of a successful response, or raises a Fault."""
    client = _client(settings, concurrency)
    # The SDK would describe this machine, and pass OPENAI_* variables on, to every provider.
    unwanted = map(str.lower, [*client.default_headers, *_ADDED_BY_SDK])
    headers = dict.fromkeys(unwanted, openai.omit) | _HEADERS
    if client.base_url.host == "api.openai.com":
        headers |= _account_headers()
    url = f"{client.base_url}chat/completions"

    async def post(body: dict[str, Any]) -> bytes:
        options: openai.RequestOptions = {"headers": headers | await credentials.headers()}
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                # Not chat.completions.create: it spends milliseconds on typing each request, and
                # its reply types do not fit what other providers send.
                response = await client.post(
                    url, content=to_json(body), options=options, cast_to=httpx2.Response
                )
        except TimeoutError:
            raise Fault("timeout", f"no reply in {settings.timeout_seconds:g} s") from None
        except openai.APIStatusError as error:
            response = error.response
            raise http_fault(response.status_code, response.headers, response.content) from None
        except (openai.APIConnectionError, aiohttp.ClientError, httpx2.HTTPError, OSError) as error:
            raise _connection_fault(error) from None
        return response.content

    async with client:
        yield post


def _client(settings: ModelSettings, concurrency: int) -> openai.AsyncOpenAI:
    url = settings.base_url or ""
    query = dict(parse_qsl(settings.url_query.get_secret_value())) if settings.url_query else {}
    options: dict[str, Any] = {
        "api_key": "unused",  # keeps the SDK from looking for one; Credentials has the real key
        "default_query": query,
        "max_retries": 0,
        "timeout": httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        "http_client": openai.DefaultAioHttpClient(
            trust_env=not is_loopback(url),  # a proxy would take loopback traffic off the machine
            verify=httpx2.create_ssl_context(),  # reads SSL_CERT_FILE, whatever trust_env says
            follow_redirects=False,
            limits=httpx2.Limits(max_connections=concurrency, keepalive_expiry=4.0),
        ),
    }
    if settings.api == "azure" and not url.endswith("/openai/v1"):
        resource = url.partition("/openai/")[0].removesuffix("/openai")
        url = f"{resource}/openai/deployments/{quote(settings.model, safe='')}"
        if version := query.get("api-version", settings.api_version):
            return openai.AsyncAzureOpenAI(base_url=url, api_version=version, **options)
    return openai.AsyncOpenAI(base_url=url, **options)


def _account_headers() -> dict[str, str]:
    return {
        name: os.environ[variable]
        for name, variable in _ACCOUNT_VARIABLES.items()
        if os.environ.get(variable)
    }


def _connection_fault(error: BaseException) -> Fault:
    """The client reports a refused connection as a time-out; the truth is among the causes."""
    causes = [error]
    while cause := causes[-1].__cause__:
        causes.append(cause)
    detail = str(causes[-1]) or type(causes[-1]).__name__
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
        return Fault("certificate", detail)
    never_connected = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)
    if any(isinstance(cause, never_connected) for cause in causes):
        return Fault("unreachable", detail)
    return Fault("transient", detail)
