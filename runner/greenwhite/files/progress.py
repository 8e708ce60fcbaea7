"""How long work reports on itself, without knowing who is listening."""

from collections.abc import Callable

# What is being done, steps finished, steps in all.
Progress = Callable[[str, int, int], None]


def silent(_doing: str, _done: int, _total: int) -> None:
    pass
