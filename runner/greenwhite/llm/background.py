"""Blocking work beside the event loop, which Ctrl-C does not wait for."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[threading.Event], T], wind_down_seconds: float = 0) -> T:
    """Like asyncio.to_thread, but cancelling sets the event and waits only briefly."""
    abandoned = threading.Event()
    future: Future[tuple[T] | BaseException] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result((work(abandoned),))
        except BaseException as error:  # a Rust panic is no Exception
            future.set_result(error)  # as a result, since a future cannot raise StopIteration

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        outcome = await asyncio.wrap_future(future)
    finally:
        abandoned.set()
        thread.join(wind_down_seconds)
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome[0]
