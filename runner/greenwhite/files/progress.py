"""How long work reports on itself, without knowing who is listening."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# What is being done, steps finished, steps in all.
Progress = Callable[[str, int, int], None]


def silent(_doing: str, _done: int, _total: int) -> None:
    pass


@dataclass(eq=False)
class Wait:
    """A request that has had no answer yet. `error` is why its last attempt failed."""

    awaited: str
    began: float = field(default_factory=time.monotonic)
    attempt: int = 1
    error: str | None = None
    resumes: float = 0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    def pause(self, seconds: float) -> float:
        self.resumes = time.monotonic() + seconds
        return seconds

    def __str__(self) -> str:
        pause = self.resumes - time.monotonic()
        state = f" failed; the next is in {pause:.0f} s" if pause >= 1 else ""
        said = f"Waited {self.seconds:.0f} s for {self.awaited}. Attempt {self.attempt}{state}."
        return f"{said} Last error: {self.error}" if self.error else said


_waits: set[Wait] = set()


@contextmanager
def waiting_for(awaited: str) -> Iterator[Wait]:
    _waits.add(wait := Wait(awaited))
    try:
        yield wait
    finally:
        _waits.remove(wait)


def worst_wait() -> Wait | None:
    """Of this process's requests, from any thread: the oldest that has failed, or the oldest."""
    return min(_waits.copy(), key=lambda wait: (not wait.error, wait.began), default=None)
