"""One scripted policy, and the far end of each way in, to play it."""

import asyncio
import json
import re
import socket
import sys
import threading
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import httpx2
import uvicorn
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_data_parts, new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCard, AgentInterface, Role, SendMessageRequest
from mcp import Client, StdioServerParameters
from starlette.applications import Starlette

from invented import freeze, start_greenwhite, workup_episode
from scripted_server import Response, completion

HISTORIES = {
    "Vomiting.": ["acute kidney injury", "high potassium"],
    "Cough.": ["bronchitis", "pneumonia"],
    "Colic.": ["gallstones"],
}
CODES = [("N179", "E875", "I10"), ("J189", "N179"), ("K3580",), ("R509", "N179")]


def freeze_cases(path="episodes.jsonl", **fields):
    """The policy names the principal first, second and never. The last case has none."""
    told = [*HISTORIES, "Vomiting."]
    charts = [{"sections": {"history_of_present_illness": text}} for text in told]
    cases = zip(CODES, charts, strict=True)
    return freeze((workup_episode(n, *case, **fields) for n, case in enumerate(cases, 1)), path)


def policy(results):
    """The next action, given the texts of the case's results so far."""
    asks = [("ask_history", {}), ("order_labs", {"tests": ["BMP"]}), ("get_vitals", {"page": 1})]
    if len(results) < len(asks) and "final_answer_required" not in "".join(results):
        tool, arguments = asks[len(results)]
    else:
        [diagnoses] = [named for text, named in HISTORIES.items() if text in results[0]]
        tool, arguments = "submit_diagnosis", {"diagnoses": diagnoses, "confidence": 0.5}
    return {"tool": tool, "arguments": arguments}


def as_function(case):
    observation, results = case.reset(), []
    while not observation.done:
        observation = case.step(policy(results))
        results.append(observation.as_text())


def calling(*actions, content=None, **message):
    calls = [
        {
            "id": f"call_{number}",
            "type": "function",
            "function": {"name": one["tool"], "arguments": json.dumps(one.get("arguments", {}))},
        }
        for number, one in enumerate(actions)
    ]
    return Response(body=completion(content, "tool_calls", tool_calls=calls, **message))


def as_model(request):
    action = policy([m["content"] for m in request["messages"][1:] if m["role"] != "assistant"])
    reply = (
        calling(action).body if request.get("tools") else completion(json.dumps({"action": action}))
    )
    read = len(str(request))
    usage = {"prompt_tokens": read, "completion_tokens": 9, "total_tokens": read + 9}
    return Response(body=reply | {"id": "r", "model": "m", "created": 0, "usage": usage})


@asynccontextmanager
async def mcp_client(*arguments, **options):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "greenwhite", *arguments], cwd=Path.cwd()
    )
    async with Client(server, **options) as client:
        yield client


async def said(client, tool, arguments=None):
    return (await client.call_tool(tool, arguments)).content[0].text


async def sit(client):
    """Plays the policy on every case. Returns all that the server said."""
    heard = []
    while (opening := await said(client, "next_case")).startswith("Case"):
        results = []
        while '"submitted"' not in "".join(results):
            results.append(await said(client, **policy(results)))
        heard += [opening, *results]
    return [*heard, opening]


async def as_message(updater, results):
    await updater.complete(
        updater.new_agent_message([new_text_part(json.dumps({"action": policy(results)}))])
    )


class Purple(AgentExecutor):
    """`contexts` holds the messages of each conversation."""

    def __init__(self, answer):
        self.answer, self.contexts = answer, {}

    async def execute(self, context, event_queue):
        messages = self.contexts.setdefault(context.context_id, [])
        messages.append(context.get_user_input())
        task = context.current_task
        if not task:
            await event_queue.enqueue_event(task := new_task_from_user_message(context.message))
        await self.answer(TaskUpdater(event_queue, task.id, task.context_id), messages[1:])

    async def cancel(self, context, event_queue):
        raise NotImplementedError


@contextmanager
def a2a_agent(answer=as_message, protocol="1.0", card_url=None):
    agent = Purple(answer)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        agent.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        way = AgentInterface(
            url=card_url or f"{agent.url}/", protocol_binding="JSONRPC", protocol_version=protocol
        )
        card = AgentCard(name="Scripted doctor", version="1", supported_interfaces=[way])
        handler = DefaultRequestHandler(agent, InMemoryTaskStore(), card)
        calls = create_jsonrpc_routes(handler, "/", enable_v0_3_compat=protocol == "0.3")
        app = Starlette(routes=[*create_agent_card_routes(card), *calls])
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield agent
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def green_agent(*arguments, **options):
    with start_greenwhite(*arguments, **options) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline() or server.stderr.read())[0]
        finally:
            server.terminate()


def assess(url, request):
    """The events that the green agent streams."""

    async def ask():
        async with httpx2.AsyncClient(timeout=120, trust_env=False) as http:
            client = await create_client(url, ClientConfig(httpx_client=http))
            text = request if isinstance(request, str) else json.dumps(request)
            message = new_text_message(text, role=Role.ROLE_USER)
            return [one async for one in client.send_message(SendMessageRequest(message=message))]

    return asyncio.run(ask())


def results_in(events):
    [artifact] = [e.artifact_update.artifact for e in events if e.HasField("artifact_update")]
    return get_data_parts(artifact.parts)[0]


def summary_of(tag, workspace="outputs"):
    return json.loads(max(Path(workspace, "experiments").glob(f"{tag}_*Z.json")).read_text())


def outcomes(summary):
    kept = ("hadm_id", "status", "turns", "cost", "grace_used", "tools", "scores", "confidence")
    return [{name: row[name] for name in kept} for row in summary["episodes"]]
