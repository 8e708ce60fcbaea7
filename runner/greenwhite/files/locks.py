"""One process at a time. The system releases a lock when its process dies, even by kill -9."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from greenwhite.errors import GreenwhiteError
from greenwhite.files.private import make_folder


@contextmanager
def exclusively(lock: Path, if_held: str) -> Iterator[None]:
    make_folder(lock.parent)
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise GreenwhiteError(if_held) from None
    with held:
        yield
