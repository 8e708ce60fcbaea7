"""Notices a server that silently cuts long prompts, from the token counts that it reports."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Literal

from greenwhite.llm.chat import Completion, Message

Verdict = Literal["whole", "doubtful", "cut"]
Count = Callable[[list[Message]], Awaitable[int | None]]

GREETING: Message = {"role": "user", "content": "Say OK."}

_REMEMBERED = 4096
# A word is at least one token in nearly every vocabulary; the margin covers the exceptions.
_TOKENS_PER_WORD = 0.9
# Ollama's smallest default window is 2,048 tokens, and it keeps at least half of a window.
_FEWEST_KEPT = 1024
_SHORTEST_CUT_CHARACTERS = 5000
_PADDING = "\n\nThese words are here only to be counted."


class TruncationWatch:
    """A low count may also come of a cache or of careless counting, so it is put to a test: the
    start of a prompt was not read if words added there leave the count as it is.

    `wary` is for a server that is known to cut, where a count need not be low to be tested.
    """

    def __init__(self, wary: bool) -> None:
        self._wary = wary
        self._floors: dict[int, float] = {}
        # In characters, for counts that were low and that were not. Shorter prompts need no test.
        self._longest_whole = {True: 0.0, False: float(_SHORTEST_CUT_CHARACTERS)}
        self._counts_vary = False

    async def check(
        self, messages: list[Message], reply: Completion, context: Hashable, count: Count
    ) -> Verdict:
        """`context` is whatever else the server may count into the prompt, such as the schema."""
        tokens = reply.prompt_tokens
        if not tokens:
            return "whole"
        low = tokens + reply.cached_tokens < self._floor(messages, tokens, context)
        if not self._wary and (not low or tokens < _FEWEST_KEPT):
            return "doubtful" if low else "whole"
        size = sum(len(_text(message)) for message in messages)
        if size <= self._longest_whole[low]:
            return "whole"

        first, *rest = messages
        padded = await count([{**first, "content": _text(first) + _PADDING}, *rest])
        if padded == tokens and not self._counts_vary:
            short = await count([GREETING])
            if short == tokens:  # one number for everything
                self._longest_whole = dict.fromkeys((True, False), float("inf"))
                return "whole"
            self._counts_vary = bool(short)
        if padded == tokens:
            return "cut" if self._counts_vary else "doubtful"
        if not padded:
            return "doubtful"
        self._longest_whole[low] = max(self._longest_whole[low], size)
        return "whole"

    def _floor(self, messages: Sequence[Message], tokens: int, context: Hashable) -> float:
        """The least that the prompt can hold. A conversation only grows, so the count for the
        previous turn makes that tight."""
        texts = tuple(map(_text, messages))
        earlier = self._floors.get(hash((context, texts[:-2])))
        if earlier is None:
            # Templates may drop the reasoning from earlier replies, so those are not counted.
            floor = sum(_least_tokens(_text(m)) for m in messages if m["role"] != "assistant")
        else:
            floor = earlier + _least_tokens(texts[-1])
        self._floors[hash((context, texts))] = max(floor, tokens)
        if len(self._floors) > _REMEMBERED:
            del self._floors[next(iter(self._floors))]
        return floor


def _text(message: Message) -> str:
    return message["content"] or ""


def _least_tokens(text: str) -> float:
    return len(text.split()) * _TOKENS_PER_WORD
