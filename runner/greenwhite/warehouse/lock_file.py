"""A lock: what another lab needs to check a run's episodes, and nothing of a patient's chart."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal, cast

from pydantic import Field, ValidationError

from greenwhite.episode import EvidenceView, Record
from greenwhite.errors import GreenwhiteError
from greenwhite.files.selection import Sample
from greenwhite.files.settings import describe_problems
from greenwhite.files.text import read_text
from greenwhite.files.writing import refuse_other_files, replacing

_ABOUT = "greenwhite lock"


class Table(Record):
    """Two hashes can be compared only if they are of the same `columns`."""

    rows: int
    columns: str
    hash: str | None = Field(description="None if there is so little that it could be guessed.")


class Origin(Record):
    """What a warehouse was made from."""

    sources: dict[str, Table]
    rules: dict[str, str]
    terminology: str
    libraries: dict[str, str]


class LockedCase(Record):
    hadm_id: int
    case_id: str | None = Field(default=None, exclude_if=lambda own: own is None)
    hash: str | None = Field(description="None if the run never started it.")


class Lock(Record):
    # First however the keys are sorted, for `is_lock`.
    about: Literal["greenwhite lock"] = "greenwhite lock"
    format_version: Literal[1] = 1
    tag: str
    conditions: dict[str, Any]
    trials: int = 1
    versions: dict[str, str] = {}
    origin: Origin | None = None
    cases: list[LockedCase] = Field(min_length=1)

    @property
    def hadm_ids(self) -> list[int]:
        return [case.hadm_id for case in self.cases]

    @property
    def episode_hashes(self) -> dict[int, str]:
        """Of a half-done run, only those that it started."""
        return {case.hadm_id: case.hash for case in self.cases if case.hash}

    @property
    def evidence(self) -> EvidenceView:
        return cast(EvidenceView, self.conditions["evidence"])

    @property
    def max_turns(self) -> int:
        return cast(int, self.conditions["max_turns"])

    @property
    def max_cost(self) -> int:
        return cast(int, self.conditions["max_cost"])

    @property
    def sample(self) -> Sample:
        return cast(Sample, self.conditions["sample"])

    @property
    def seed(self) -> int | None:
        """None unless the sample is random."""
        return cast(int | None, self.conditions["seed"])


def is_lock(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        # Without its zeros, UTF-16 reads as ASCII.
        return f'"{_ABOUT}"'.encode() in stream.read(200).replace(b"\0", b"")


def write_lock(lock: Lock, path: Path) -> None:
    if not is_lock(path):
        refuse_other_files(path, "lock", f'"{_ABOUT}"'.encode())
    content = lock.model_dump(mode="json")
    with replacing(path) as stream:
        stream.write(json.dumps(content | {"checksum": _checksum(content)}, indent=1) + "\n")


def read_lock(path: Path) -> Lock:
    try:
        content = json.loads(read_text(path))
    except (GreenwhiteError, ValueError, RecursionError):
        if not path.is_file():
            raise
        content = None
    damaged = f"{path} is damaged, or was edited after `greenwhite lock` wrote it. Get a new copy."
    if not isinstance(content, dict) or content.get("about") != _ABOUT:
        raise GreenwhiteError(
            damaged if is_lock(path) else f"{path} is not a lock. `greenwhite lock` writes one."
        )
    if isinstance(form := content.get("format_version"), int) and form > 1:
        raise GreenwhiteError(
            f"{path} has format_version {form}, which this greenwhite cannot read. Upgrade it."
        )
    # Otherwise a slip in the file would be blamed on the reader's data.
    if content.pop("checksum", None) != _checksum(content):
        raise GreenwhiteError(damaged)
    try:
        return Lock.model_validate(content)
    except ValidationError as error:
        raise GreenwhiteError(
            f"{path} is from a newer greenwhite ({describe_problems(error)}). Upgrade this one."
        ) from None


def _checksum(content: dict[str, Any]) -> str:
    # A program that saves JSON again may write 0.0 as 0.
    floats = json.loads(json.dumps(content), parse_int=lambda n: n if len(n) > 15 else float(n))
    return hashlib.sha256(json.dumps(floats, sort_keys=True).encode()).hexdigest()[:16]
