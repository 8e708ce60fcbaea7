"""Posts a request with the OpenAI library's HTTP client, to the configured address alone."""

import asyncio
import os
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl, quote

import aiohttp
import httpx2
import openai
from pydantic_core import to_json

from greenwhite.llm.addresses import is_loopback
from greenwhite.llm.credentials import Credentials
from greenwhite.llm.faults import Fault, http_fault
from greenwhite.llm.settings import ModelSettings

Post = Callable[[dict[str, Any]], Awaitable[bytes]]

_CONNECT_SECONDS = 10.0
_HEADERS = {
    "Accept": "application/json",
    "Content-Type": "application/json",
    "User-Agent": "greenwhite",
}
_ACCOUNT_VARIABLES = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


@asynccontextmanager
async def connect(
    settings: ModelSettings, credentials: Credentials, concurrency: int
) -> AsyncIterator[Post]:
    """A function that returns the body of a successful response, or raises a Fault."""
    base, query = _endpoint(settings)
    url = httpx2.URL(f"{base.rstrip('/')}/chat/completions", params=query or None)
    headers = _HEADERS | (_account_headers() if url.host == "api.openai.com" else {})
    # AsyncOpenAI around this client would describe the machine to every provider, and its layers
    # take a quarter of a busy run's time.
    client = openai.DefaultAioHttpClient(
        trust_env=not is_loopback(base),  # a proxy would take loopback traffic off the machine
        verify=httpx2.create_ssl_context(),  # reads SSL_CERT_FILE, whatever trust_env says
        follow_redirects=False,
        limits=httpx2.Limits(max_connections=concurrency, keepalive_expiry=4.0),
    )
    timeouts = {"timeout": httpx2.Timeout(None, connect=_CONNECT_SECONDS).as_dict()}

    async def post(body: dict[str, Any]) -> bytes:
        request = httpx2.Request(
            "POST",
            url,
            headers=headers | await credentials.headers(),
            content=to_json(body),
            extensions=timeouts,
        )
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                response = await client.send(request)
        except TimeoutError:
            raise Fault("timeout", f"no reply in {settings.timeout_seconds:g} s") from None
        except (aiohttp.ClientError, httpx2.HTTPError, OSError) as error:
            raise _connection_fault(error) from None
        if not response.is_success:
            raise http_fault(response.status_code, response.headers, response.content)
        return response.content

    async with client:
        yield post


def _account_headers() -> dict[str, str]:
    return {
        name: os.environ[variable]
        for name, variable in _ACCOUNT_VARIABLES.items()
        if os.environ.get(variable)
    }


def _endpoint(settings: ModelSettings) -> tuple[str, dict[str, str]]:
    url = settings.base_url or ""
    query = dict(parse_qsl(settings.url_query.get_secret_value())) if settings.url_query else {}
    if settings.api == "azure" and not url.endswith("/openai/v1"):
        resource = url.partition("/openai/")[0].removesuffix("/openai")
        url = f"{resource}/openai/deployments/{quote(settings.model, safe='')}"
        if settings.api_version:
            query.setdefault("api-version", settings.api_version)
    return url, query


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
