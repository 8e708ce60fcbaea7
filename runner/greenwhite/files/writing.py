"""Writes files privately, whole or not at all, and one process at a time.

A workspace's own folder is private if we create it, and otherwise stays as its owner set it,
perhaps for a lab. So what is inside follows the umask, and what is outside is private.

A file is written as a draft, which may hold patient text, and kill -9 leaves drafts behind. So
each command lists its drafts in the workspace, and holds a lock beside the list. A list whose
lock is free belongs to a dead command, and the next command removes what it names.
"""

import errno
import io
import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import require_regular

# In the environment, so that dbt's process adds to the same list.
_LIST_VARIABLE = "GREENWHITE_DRAFTS"
_DRAFT_NAME = re.compile(r"\..*\.\d+\.tmp")

# Each library reports a full disk in an error of its own, but all quote the system's words.
_FULL_DISK = {os.strerror(code): code for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)}
# DuckDB stops spilling just before the disk is full.
_FULL_DISK["max_temp_directory_size"] = errno.ENOSPC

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


@contextmanager
def exclusively(lock: Path, if_held: str) -> Iterator[None]:
    """The system releases a lock when its process dies, even by kill -9."""
    from filelock import FileLock, Timeout

    make_folder(lock.parent)
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise GreenwhiteError(if_held) from None
    with held:
        yield


@contextmanager
def drafting(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path` and swap at the end, so that a failure leaves the old file whole."""
    if path.exists():
        require_regular(path)
    make_folder(path.parent)
    draft = draft_path(path)
    try:
        with open(draft, "wb", opener=opener) as stream:
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_other_files(path: Path, holding: str, *marks: bytes) -> None:
    """An --output may replace only an empty file, or one that begins with all of `marks` in it."""
    if path.is_file():
        with path.open("rb") as existing:
            start = existing.read(200)
        if start.strip() and not all(mark in start for mark in marks):
            raise GreenwhiteError(f"{path} exists and holds no {holding}. Choose another --output.")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """As `drafting`, for text."""
    with drafting(path) as raw, io.TextIOWrapper(raw, encoding="utf-8", newline="") as stream:
        yield stream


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


def full_disk_in(text: str) -> OSError | None:
    codes = (code for words, code in _FULL_DISK.items() if words in text)
    return next((OSError(code, os.strerror(code)) for code in codes), None)


def full_disk_behind(error: BaseException | None) -> OSError | None:
    """The full disk that caused `error`, directly or not."""
    while error:
        if isinstance(error, OSError) and error.errno in _FULL_DISK.values():
            return OSError(error.errno, os.strerror(error.errno or 0), error.filename)
        # These can quote a model's server, whose disk is not the user's.
        quotes = type(error).__module__.partition(".")[0] in ("greenwhite", "openai")
        if not quotes and (full := full_disk_in(str(error))):
            return full
        if isinstance(error, BaseExceptionGroup):
            return next(filter(None, map(full_disk_behind, error.exceptions)), None)
        error = error.__cause__ or error.__context__
    return None
