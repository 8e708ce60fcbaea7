"""The search tool: a query goes to the corpus, and its hits come back as text."""

import asyncio
import json
import time
from typing import Any

from greenwhite.corpus import Corpus, Hit
from greenwhite.llm.conversation import Journal
from greenwhite.protocol import Action, Tool
from greenwhite.reflex.rounds import Searched

SEARCH = Tool(
    name="search",
    description="Look something up in medical references. They say nothing about this patient.",
    arguments={"query": {"type": "string", "minLength": 3}},
)


class Searcher:
    """Serves one conversation, and so shows each passage's text only once."""

    def __init__(self, journal: Journal, corpus: Corpus) -> None:
        self._journal = journal
        self._corpus = corpus
        self._shown: set[str] = set()

    async def answer(self, round_number: int, action: Action) -> str:
        query = action.arguments.get("query")
        if not (isinstance(query, str) and query.strip()):
            return tool_error(f'{SEARCH.name} needs "query": one string.')

        async def search() -> Searched:
            started = time.perf_counter()
            hits = await asyncio.to_thread(self._corpus.search, query)
            seconds = round(time.perf_counter() - started, 4)
            return Searched(round=round_number, query=query, hits=hits, seconds=seconds)

        found = await self._journal.once(Searched, search)
        passages = [self._passage(hit) for hit in found.hits]
        result = {"tool": SEARCH.name, "status": "ok" if passages else "empty", "data": passages}
        return json.dumps(result, ensure_ascii=False)

    def _passage(self, hit: Hit) -> dict[str, Any]:
        text = "(shown above)" if hit.text in self._shown else hit.text
        self._shown.add(hit.text)
        return {"source": hit.source, "title": hit.title, "text": text}


def tool_error(message: str) -> str:
    return json.dumps({"status": "tool_error", "message": message}, ensure_ascii=False)
