"""Who may read what greenwhite creates.

A workspace's own folder is its one door: private if we create it, and otherwise as its owner set
it, perhaps for a lab. So what is inside follows the umask, and what is outside is private.
"""

import os
from pathlib import Path

_workspaces: set[Path] = set()


def know_workspace(root: Path) -> None:
    _workspaces.add(Path(os.path.realpath(root)))


def _mode(path: Path, full: int) -> int:
    inside = not _workspaces.isdisjoint(Path(os.path.realpath(path)).parents)
    return full if inside else full & 0o700


def make_folder(folder: Path) -> list[Path]:
    """Creates the folder and its missing parents, and returns them, innermost first."""
    missing = [path for path in (folder, *folder.parents) if not path.is_dir()]
    for path in reversed(missing):
        path.mkdir(_mode(path, 0o777), exist_ok=True)
    return missing


def opener(path: str, flags: int) -> int:
    """For `open`, so that a private file is never readable, not even at first."""
    return os.open(path, flags, _mode(Path(path), 0o666))
