import asyncio
import json
import re
import signal
import subprocess

import pytest

from doors import freeze_cases, mcp_client, said, sit, summary_of
from invented import freeze, greenwhite, start_greenwhite, workup_episode

SERVER = ("mcp", "--tag", "t", "--episodes", "episodes.jsonl")


@pytest.mark.gate
def test_a_client_is_told_no_label_and_can_neither_skip_nor_reset_a_case():
    async def first_visit():
        async with mcp_client(*SERVER, mode="legacy") as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert (names[0], names[-1], "order_labs" in names) == (
                *("next_case", "submit_diagnosis", True),
            )
            assert (await client.call_tool("ask_history")).is_error
            opening = await said(client, "next_case")
            assert await said(client, "next_case") == opening
            assert "tool_error" in await said(client, "order_labs", {"tests": 7})
            assert "Vomiting." in await said(client, "ask_history")

    async def second_visit():
        async with mcp_client(*SERVER) as client:
            again = await said(client, "next_case")
            assert again.startswith("Case 1 of 4.") and "Vomiting." in again
            ending = await said(client, "submit_diagnosis", {"diagnoses": ["AKI"]})
            assert json.loads(ending) == {"tool": "submit_diagnosis", "status": "submitted"}
            assert (await client.call_tool("submit_diagnosis", {"diagnoses": ["x"]})).is_error
            return await sit(client)

    asyncio.run(first_visit())
    assert summary_of("t")["metrics"]["statuses"] == {"not_run": 3, "unfinished": 1}
    heard = asyncio.run(second_visit())
    assert not re.search("N179|J189|Pneumonia|appendicitis|scores|top1|hadm", "".join(heard))
    summary = summary_of("t")
    assert summary["metrics"]["complete"]
    assert (summary["episodes"][0]["turns"], summary["episodes"][0]["cost"]) == (3, 2)


def test_calls_sent_together_do_not_use_up_the_step_to_submit():
    async def hurry():
        async with mcp_client(*SERVER, "--max-turns", "2") as client:
            await said(client, "next_case")
            await asyncio.gather(*(said(client, "get_vitals") for _ in range(4)))
            assert "submitted" in await said(client, "submit_diagnosis", {"diagnoses": ["AKI"]})
            await said(client, "next_case")
            return [await said(client, "get_vitals") for _ in range(3)]

    assert "budget_exhausted" in asyncio.run(hurry())[-1]


def test_a_client_that_ends_its_server_still_leaves_a_summary():
    freeze([workup_episode(1), workup_episode(2, subject_id=1)])
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    with start_greenwhite(*SERVER, stdin=subprocess.PIPE) as server:
        for id_, call in enumerate([("initialize", hello), ("tools/call", {"name": "next_case"})]):
            request = {"jsonrpc": "2.0", "id": id_, "method": call[0], "params": call[1]}
            print(json.dumps(request), file=server.stdin, flush=True)
            assert "result" in json.loads(server.stdout.readline())
        server.send_signal(signal.SIGTERM)
        assert server.wait(60) == 0
        assert "a conversation of its own" in server.stderr.read()
    assert summary_of("t")["config"]["agent"] == "MCP client"


@pytest.mark.gate
def test_restricted_charts_need_consent():
    freeze_cases(synthetic=False)
    refused = greenwhite(*SERVER, code=1)
    assert "--allow-remote" in refused.err and not refused.out


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("greenwhite.llm.access.find_spec", lambda name: None)
    assert "greenwhite[mcp]" in greenwhite(*SERVER, code=1).err
