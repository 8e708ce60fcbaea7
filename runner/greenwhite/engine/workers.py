"""Bounded concurrency over a stream of work."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import takewhile
from typing import TypeVar

ItemT = TypeVar("ItemT")

_STAGGER_SECONDS = 0.003
# So many failures in a row mean that the provider is down, and each one costs minutes of retries.
OUTAGE = 20


async def for_each(
    items: Iterable[ItemT], work: Callable[[ItemT], Awaitable[None]], concurrency: int
) -> None:
    """Items are drawn only as workers come free.

    After an error none is drawn. Work in hand goes on, since its replies are paid for, and then
    the first error is raised.
    """
    errors: list[Exception] = []
    remaining = iter(items)

    async def worker(number: int) -> None:
        # Workers in step would all wait at once and then all compute at once.
        await asyncio.sleep(number * min(_STAGGER_SECONDS, 1 / concurrency))
        try:
            for item in takewhile(lambda _: not errors, remaining):
                await work(item)
                # Work that is done already awaits nothing, and would keep Ctrl-C waiting.
                await asyncio.sleep(0)
        except Exception as error:
            errors.append(error)

    async with asyncio.TaskGroup() as group:
        for number in range(concurrency):
            group.create_task(worker(number))
    if errors:
        raise errors[0]


async def until_outage(
    items: Iterable[ItemT], finish: Callable[[ItemT], Awaitable[bool]], concurrency: int
) -> None:
    """`finish` says whether it could. The rest is given up if the provider seems to be down."""
    failures_in_a_row = 0

    async def work(item: ItemT) -> None:
        nonlocal failures_in_a_row
        finished = await finish(item)
        failures_in_a_row = 0 if finished else failures_in_a_row + 1

    await for_each(takewhile(lambda _: failures_in_a_row < OUTAGE, items), work, concurrency)
