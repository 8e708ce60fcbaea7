"""Drafts may hold patient text, and kill -9 leaves them behind. The next command removes them.

Each command lists its drafts in a file of its own in the workspace, and holds a lock beside it.
A list whose lock is free belongs to a dead command, on whichever machine that ran.
"""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from greenwhite.files.private import opener

# In the environment, so that dbt's process adds to the same list.
_LIST_VARIABLE = "GREENWHITE_DRAFTS"
_DRAFT_NAME = re.compile(r"\..*\.\d+\.tmp")


def draft_path(path: Path) -> Path:
    """A hidden name beside `path`, for a file or a folder that must not outlive the command."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    if listing := os.environ.get(_LIST_VARIABLE):
        place, root = draft.resolve(), Path(listing).parent
        # Relative, so that it is still found if the workspace is moved.
        entry = place.relative_to(root) if place.is_relative_to(root) else place
        with suppress(OSError), Path(listing).open("a", encoding="ascii") as stream:
            stream.write(json.dumps(str(entry)) + "\n")
    return draft


@contextmanager
def listing_drafts(root: Path) -> Iterator[None]:
    from filelock import FileLock

    listing = root.resolve() / f".drafts-{uuid.uuid4().hex}.jsonl"
    with ExitStack() as stack:
        # A workspace that cannot be written to can still be read.
        with suppress(OSError, NotImplementedError):
            stack.callback(_forget, listing)
            stack.enter_context(FileLock(listing.with_suffix(".lock")))
            with open(listing, "x", encoding="ascii", opener=opener) as stream:
                stream.write(json.dumps(str(listing)) + "\n")
            os.environ[_LIST_VARIABLE] = str(listing)
            stack.callback(os.environ.pop, _LIST_VARIABLE, None)
        yield


def remove_listed(root: Path) -> None:
    """The drafts of every dead command."""
    for listing in root.glob(".drafts-*.jsonl"):
        with suppress(OSError), _if_free(listing.with_suffix(".lock")):
            _forget(listing)


def remove_unless_locked(draft: Path, lock: Path) -> None:
    """For a draft whose writer holds a lock of its own."""
    with suppress(OSError):
        if draft.exists():
            with _if_free(lock):
                shutil.rmtree(draft)


@contextmanager
def _if_free(lock: Path) -> Iterator[None]:
    """Raises an OSError if the lock is held."""
    from filelock import FileLock

    with FileLock(lock).acquire(blocking=False):
        yield


def _forget(listing: Path) -> None:
    with suppress(OSError):
        for draft in _drafts_in(listing):
            if draft.is_dir() and not draft.is_symlink():
                shutil.rmtree(draft)
            else:
                draft.unlink(missing_ok=True)
        listing.unlink(missing_ok=True)
        listing.with_suffix(".lock").unlink(missing_ok=True)


def _drafts_in(listing: Path) -> list[Path]:
    entries = []
    # A kill or a full disk may have cut the list short.
    with suppress(FileNotFoundError, ValueError, TypeError):
        for line in listing.read_bytes().splitlines():
            entries.append(Path(json.loads(line)))
    # The first entry is the list itself. If this is a copy of it, its command may be running.
    if entries and entries[0].exists() and not entries[0].samefile(listing):
        entries = [entry for entry in entries if not entry.is_absolute()]
    return [listing.parent / entry for entry in entries if _DRAFT_NAME.fullmatch(entry.name)]
