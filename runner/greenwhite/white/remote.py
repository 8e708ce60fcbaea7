"""An A2A agent as White. It is sent White's messages as text, in one context for each case."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from uuid import uuid4

import httpx2
from a2a.client import A2ACardResolver, Client, ClientConfig, ClientFactory
from a2a.client.errors import A2AClientError
from a2a.helpers import get_data_parts, get_text_parts, new_text_message
from a2a.types import AgentCard, GetTaskRequest, Part, Role, SendMessageRequest, TaskState
from a2a.utils.errors import A2AError

from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import waiting_for
from greenwhite.llm import Completion, Message, ModelFailure, ProviderUnavailable
from greenwhite.llm.access import is_loopback, server_of, split_url
from greenwhite.llm.chat import AgentFailed, storable
from greenwhite.white.agent import White
from greenwhite.white.outside import Agents, Outsider
from greenwhite.white.prompting import Briefing

_REPLY_SECONDS = 600
_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.5
_LONGEST_NAME = 80
_AT_WORK = (TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING)
_ANSWERED = (TaskState.TASK_STATE_COMPLETED, TaskState.TASK_STATE_INPUT_REQUIRED)


def from_url(url: str) -> Outsider:
    address = split_url(url).public.removesuffix("/.well-known/agent-card.json")
    card = asyncio.run(_card(url, address))
    name = " ".join(card.name.split())[:_LONGEST_NAME] or "A2A agent"
    return Outsider("a2a", name, card.version[:_LONGEST_NAME], address, partial(_open, url, card))


def _http(url: str) -> httpx2.AsyncClient:
    _, login, query = split_url(url)
    user, _, password = login.partition(":")
    return httpx2.AsyncClient(
        auth=(user, password) if login else None,
        params=query or None,
        timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        limits=httpx2.Limits(max_connections=None, keepalive_expiry=4.0),
        trust_env=not is_loopback(url),  # a proxy would take loopback traffic off the machine
    )


async def _card(url: str, address: str) -> AgentCard:
    try:
        async with _http(url) as http, asyncio.timeout(3 * _CONNECT_SECONDS):
            card = await A2ACardResolver(http, address).get_agent_card()
    except (A2AClientError, TimeoutError) as error:
        raise GreenwhiteError(f"No A2A agent answers at {address}. {_said(error, url)}") from None
    if not any(way.protocol_binding == "JSONRPC" for way in card.supported_interfaces):
        raise GreenwhiteError(f"The card at {address} offers no JSON-RPC interface.")
    # Charts go only to the server that the user named, wherever its card points.
    for way in card.supported_interfaces:
        way.url = _on_server_of(address, way.url)
    return card


def _on_server_of(address: str, offered: str) -> str:
    try:
        public = split_url(offered).public
    except ValueError:
        return address
    is_same = server_of(public) == server_of(address) and public[:5] == address[:5]
    return public + "/" * offered.endswith("/") if is_same else address


@asynccontextmanager
async def _open(url: str, card: AgentCard, briefing: Briefing) -> AsyncIterator[Agents]:
    async with _http(url) as http:
        client = ClientFactory(ClientConfig(streaming=False, httpx_client=http)).create(card)
        yield lambda: White(_Context(client, url), briefing=briefing)


class _Context:
    """The agent keeps the conversation, so it is sent only the last message."""

    def __init__(self, client: Client, url: str) -> None:
        self._client, self._url = client, url
        self._context_id = str(uuid4())
        self._task_id: str | None = None
        self._artifacts_read: list[Any] = []

    async def complete(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
        functions: Sequence[dict[str, Any]] = (),
        trial: int | None = None,
    ) -> Completion:
        started = time.perf_counter()
        try:
            async with asyncio.timeout(_REPLY_SECONDS):
                with waiting_for("the agent"):
                    parts = await self._send(messages[-1]["content"] or "")
        except (A2AClientError, TimeoutError) as error:
            raise ProviderUnavailable(f"No reply came. {_said(error, self._url)}") from None
        except (A2AError, ValueError) as error:
            raise AgentFailed(f"The agent failed. {_said(error, self._url)}") from None
        latency = round(time.perf_counter() - started, 4)
        return Completion(text=_text_of(parts), latency_seconds=latency)

    async def _send(self, text: str) -> list[Part]:
        message = new_text_message(
            text, context_id=self._context_id, task_id=self._task_id, role=Role.ROLE_USER
        )
        *_, last = [r async for r in self._client.send_message(SendMessageRequest(message=message))]
        if last.HasField("message"):
            self._context_id = last.message.context_id or self._context_id
            return list(last.message.parts)
        task = last.task
        while task.status.state in _AT_WORK:
            await asyncio.sleep(_POLL_SECONDS)
            task = await self._client.get_task(GetTaskRequest(id=task.id))
        parts, state = list(task.status.message.parts), task.status.state
        if state == TaskState.TASK_STATE_REJECTED:
            raise ModelFailure(f"The agent refused. {_text_of(parts)[:300]}".strip())
        if state not in _ANSWERED:
            raise ValueError(f"Its task ended as {TaskState.Name(state)}: {_text_of(parts)}")
        # A task that goes on keeps the artifacts of its earlier turns.
        new = [one for one in task.artifacts if one not in self._artifacts_read]
        goes_on = state == TaskState.TASK_STATE_INPUT_REQUIRED
        self._task_id, self._artifacts_read = (
            (task.id, [*task.artifacts]) if goes_on else (None, [])
        )
        self._context_id = task.context_id or self._context_id
        return parts + [part for artifact in new for part in artifact.parts]


def _text_of(parts: Sequence[Part]) -> str:
    data = (json.dumps(value, ensure_ascii=False) for value in get_data_parts(parts))
    return storable("\n".join([*get_text_parts(parts), *data]))


def _said(error: Exception, url: str) -> str:
    """The HTTP client quotes the address, whose query may hold a key."""
    said = str(error) or "It took too long."
    if query := split_url(url).query:
        said = said.replace(query, "[secret]")
    return storable(said.partition("\nFor more information")[0][:1000])
