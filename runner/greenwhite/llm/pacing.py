"""Decides when the calls that share a model may go: its slots, its rate limit, and a refusal."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from greenwhite.llm.chat import ProviderRefused

_SPEED_UP = 0.8


class Pace:
    """A rate limit pauses every call. They then go oldest first, so that none starves, and
    spaced out, ever less so until the limit is met again."""

    def __init__(self, concurrency: int, sleep: Callable[[float], Awaitable[None]]) -> None:
        self._concurrency = concurrency
        self._sleep = sleep
        self._slots = asyncio.Semaphore(concurrency)
        self._queue: set[int] = set()
        self._moved = asyncio.Event()
        self._pause: float | None = None
        self._gap = 0.0
        self._waits: set[asyncio.Timeout] = set()
        self._refusal: str | None = None

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        acquire = self._slots.acquire()
        await (self._unless_refused(acquire) if self._slots.locked() else acquire)
        try:
            yield
        except ProviderRefused as refusal:
            self._refuse_all(str(refusal))
            raise
        finally:
            self._slots.release()

    async def turn(self, number: int) -> None:
        """`number` is the call's place in the order of arrival."""
        if self._queue or self._pause is not None:
            await self._unless_refused(self._wait_in_line(number))
        if self._refusal:
            raise ProviderRefused(self._refusal)

    async def rest(self, seconds: float) -> None:
        await self._unless_refused(self._sleep(seconds))

    def pause_all(self, seconds: float) -> None:
        self._pause = max(self._pause or 0, time.monotonic() + seconds)
        self._gap = seconds / self._concurrency

    async def _wait_in_line(self, number: int) -> None:
        self._queue.add(number)
        try:
            while True:
                if number != min(self._queue):
                    await self._moved.wait()
                    continue
                until = self._pause
                if until is not None:
                    await self._sleep(until - time.monotonic())
                if until == self._pause and number == min(self._queue):
                    break
            self._pause = time.monotonic() + self._gap if len(self._queue) > 1 else None
            self._gap *= _SPEED_UP
        finally:
            self._queue.remove(number)
            self._moved.set()
            self._moved.clear()

    async def _unless_refused(self, waiting: Awaitable[object]) -> None:
        try:
            async with asyncio.timeout(0 if self._refusal else None) as wait:
                self._waits.add(wait)
                await waiting
        except TimeoutError:
            raise ProviderRefused(self._refusal) from None
        finally:
            self._waits.discard(wait)

    def _refuse_all(self, refusal: str) -> None:
        """Requests that are on their way are left to end, since they are paid for."""
        if self._refusal is None:
            self._refusal = refusal
            for wait in self._waits:
                wait.reschedule(0)
