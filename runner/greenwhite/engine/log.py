"""A case's events on disk: appended one whole line at a time, and never rewritten."""

import codecs
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from greenwhite.errors import GreenwhiteError
from greenwhite.files.loggable import loggable
from greenwhite.files.settings import describe_problems
from greenwhite.files.workspace import timestamped

EventT = TypeVar("EventT")


class Log(Generic[EventT]):
    """A last line that a crash or a full disk cut short is ignored, and then written over."""

    def __init__(self, path: Path, kinds: TypeAdapter[EventT]) -> None:
        self.path = path
        self._kinds = kinds
        self.events: list[EventT] = []
        content = path.read_bytes() if path.exists() else b""
        self._size = content.rfind(b"\n") + 1
        for number, line in enumerate(content[: self._size].split(b"\n"), 1):
            if line.strip():
                self.events.append(self._parse(line, number))
        self._is_torn = self._size < len(content)
        if self._is_torn:
            self._keep_if_whole(content[self._size :])

    def append(self, event: EventT) -> None:
        """A line is read back before it is written. What would not read back is replaced."""
        try:
            line = self._kinds.dump_json(event) + b"\n"
            self._kinds.validate_json(line)
        except ValueError:
            event = self._kinds.validate_python(loggable(self._kinds.dump_python(event)))
            line = self._kinds.dump_json(event) + b"\n"
        if self._is_torn:
            os.truncate(self.path, self._size)
            line = self._unterminated + line
        self._is_torn = False
        with self.path.open("ab") as stream:
            stream.write(line)
        self.events.append(event)

    def start_over(self) -> None:
        """What it holds is kept in unfinished/, beside it."""
        kept = self.path.parent / "unfinished" / f"{timestamped(self.path.stem)}.jsonl"
        kept.parent.mkdir(exist_ok=True)
        self.path.rename(kept)
        self.events, self._size, self._is_torn = [], 0, False

    def _keep_if_whole(self, tail: bytes) -> None:
        # Only its newline may be missing, and a reply that was paid for is worth keeping.
        try:
            self.events.append(self._read(tail))
            self._unterminated = tail + b"\n"
        except ValidationError:
            self._unterminated = b""

    def _parse(self, line: bytes, number: int) -> EventT:
        try:
            return self._read(line)
        except ValidationError as error:
            raise GreenwhiteError(
                f"{self.path}, line {number} is damaged or from a newer greenwhite "
                f"({describe_problems(error)}). Move the file away to start that case again."
            ) from None

    def _read(self, line: bytes) -> EventT:
        try:
            return self._kinds.validate_json(line.removeprefix(codecs.BOM_UTF8))
        except ValidationError as error:
            # Stored logs can hold arguments that are nested deeper than pydantic reads.
            try:
                return self._kinds.validate_python(loggable(json.loads(line)))
            except (ValueError, RecursionError):
                raise error from None


def of_kind(events: Sequence[object], kind: type[EventT]) -> list[EventT]:
    return [event for event in events if isinstance(event, kind)]


def event_named(events: Sequence[Any], name: str) -> Any:
    """Every task's log has "started" and "finished", each in a class of its own."""
    return next((event for event in reversed(events) if event.event == name), None)


def last_of_kind(events: Sequence[object], kind: type[EventT]) -> EventT | None:
    return next((event for event in reversed(events) if isinstance(event, kind)), None)
