"""Which files the viewer may read, and not reading one again until it has changed."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace

T = TypeVar("T")


def is_inside(workspace: Workspace, path: Path) -> bool:
    return path.resolve().is_relative_to(workspace.root.resolve())


def inside(workspace: Workspace, path: Path) -> Path:
    if not is_inside(workspace, path):
        raise GreenwhiteError(f"{path} leads out of the workspace, so the viewer leaves it alone.")
    return path


class Cached(Generic[T]):
    """`read`, remembering its result for the last `size` files."""

    def __init__(self, read: Callable[[Path], T], size: int) -> None:
        self._read = read
        self._size = size
        self._known: dict[Path, tuple[tuple[int, int], T]] = {}

    def __call__(self, path: Path) -> T:
        status = path.stat()
        version = (status.st_mtime_ns, status.st_size)
        known = self._known.pop(path, None)
        if known is None or known[0] != version:
            known = (version, self._read(path))
        self._known[path] = known
        if len(self._known) > self._size:
            for oldest in list(self._known)[: -self._size]:
                self._known.pop(oldest, None)
        return known[1]
