"""Reads frozen episodes, one JSON object a line."""

import codecs
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import describe_problems
from greenwhite.files.text import MIB, UTF16_MARKS, open_bytes
from greenwhite.warehouse.label_check import leak_warning, names_its_labels

LONGEST_LINE = 64 * MIB


def load_episodes(path: Path | str) -> Iterator[MimicEpisode]:
    """The episodes of a file written by `greenwhite build` or `greenwhite export`."""
    leaks = 0
    try:
        for _offset, episode in scan_episodes(Path(path)):
            leaks += names_its_labels(episode)
            yield episode
    finally:
        if leaks:
            warnings.warn(leak_warning(leaks, path), stacklevel=2)


def scan_episodes(path: Path) -> Iterator[tuple[int, MimicEpisode]]:
    """Each episode with the byte offset of its line."""
    offset, is_empty = 0, True
    with open_bytes(path) as stream:
        if stream.peek().startswith(UTF16_MARKS):
            raise GreenwhiteError(f"{path} is in UTF-16. Save it as UTF-8.")
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_LINE + 1), b""), 1):
            if len(line) > LONGEST_LINE:
                raise GreenwhiteError(
                    f"{path}, line {number} is longer than {LONGEST_LINE // MIB} MiB, "
                    "so it is not one episode."
                )
            if line.removeprefix(codecs.BOM_UTF8).strip():
                is_empty = False
                yield offset, parse_episode(line, f"{path}, line {number}")
            offset += len(line)
    if is_empty:
        raise GreenwhiteError(f"{path} holds no episodes.")


def parse_episode(line: bytes, origin: str) -> MimicEpisode:
    line = line.removeprefix(codecs.BOM_UTF8)
    try:
        return MimicEpisode.model_validate_json(line)
    except ValidationError as error:
        raise GreenwhiteError(f"{origin} {_fault(line.strip(), error)}") from None


def _fault(line: bytes, error: ValidationError) -> str:
    problems = error.errors()
    for problem in problems:
        version = problem["input"]
        if problem["loc"] == ("format_version",) and isinstance(version, int):
            return f"has format_version {version}, which this greenwhite cannot read. Upgrade it."
    if line == b"{" or line.startswith(b"["):
        unpack = ".[]" if line.startswith(b"[") else "."
        return f"is not an episode. Each must be on one line, as `jq -c '{unpack}'` writes them."
    if problems[0]["type"] == "json_invalid" and "EOF while" in problems[0]["msg"]:
        return "is not an episode: it is cut off. Copy or export the file again."
    if any(problem["loc"] == ("event",) for problem in problems):
        return "is an event of a run's log, not an episode. `greenwhite export` writes episodes."
    return f"is not an episode: {describe_problems(error)}"
