"""One tag's folder: a manifest, a log for each case, and a lock."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import product
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field, ValidationError

from greenwhite.engine.log import Log
from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import describe_problems
from greenwhite.files.writing import exclusively, replacing
from greenwhite.llm.providers import Prices
from greenwhite.protocol import Record

CaseId = int | str


class BaseManifest(Record):
    """What a tag stands for. The first run fixes it, so that a tag never mixes two experiments."""

    format_version: Literal[1] = 1
    tag: str
    base_url: str | None
    prices: Prices | None
    trials: int = Field(default=1, ge=1, description="How often each case is played.")

    @property
    @abstractmethod
    def case_ids(self) -> Sequence[Any]: ...

    def cases_and_trials(self) -> list[tuple[Any, int]]:
        return list(product(self.case_ids, range(1, self.trials + 1)))


ManifestT = TypeVar("ManifestT", bound=BaseManifest)


class TaggedFolder(ABC, Generic[ManifestT]):
    def __init__(self, folder: Path, manifest_type: type[ManifestT], log_prefix: str) -> None:
        self.tag = folder.name
        self.folder = folder
        self.logs = folder / "logs"
        self._manifest = folder / "manifest.json"
        self._manifest_type = manifest_type
        self._log_prefix = log_prefix
        self._log_pattern = f"{log_prefix}_*.jsonl"

    @abstractmethod
    def log(self, case_id: Any, trial: int = 1) -> Log[Any]: ...

    @abstractmethod
    def _joined(self, earlier: ManifestT, wanted: ManifestT) -> ManifestT:
        """One manifest for the cases of both, or a `conflict`."""

    def log_path(self, case_id: CaseId, trial: int = 1) -> Path:
        name = str(case_id)
        # An id may be the user's text: it may hold a slash, or differ from another only in case.
        if not re.fullmatch(r"[a-z0-9-]{1,80}", name):
            name = f"_{hashlib.sha256(name.encode()).hexdigest()[:24]}"
        return self.logs / f"{self._log_prefix}_{name}{f'.trial{trial}' * (trial > 1)}.jsonl"

    def reconcile(self, wanted: ManifestT) -> ManifestT:
        """The manifest to run under, or an error that says how this tag's earlier run differs."""
        earlier = self.binding_manifest()
        return self._joined(earlier, wanted) if earlier else wanted

    def locked(self) -> AbstractContextManager[None]:
        self.logs.mkdir(parents=True, exist_ok=True)
        return exclusively(
            self.folder / ".lock",
            f"Tag '{self.tag}' is already running in another process. Wait for it to end, "
            "or use another tag.",
        )

    def exists(self) -> bool:
        return self._manifest.exists()

    def manifest(self) -> ManifestT:
        if not self.exists():
            tags = sorted(p.parent.name for p in self.folder.parent.glob("*/manifest.json"))
            others = f" The tags there are {', '.join(tags)}." if tags else ""
            raise GreenwhiteError(f"No run is tagged '{self.tag}' in {self.folder.parent}.{others}")
        try:
            return self._manifest_type.model_validate_json(self._manifest.read_bytes())
        except ValidationError as error:
            raise GreenwhiteError(f"{self._manifest}: {describe_problems(error)}") from None

    def binding_manifest(self) -> ManifestT | None:
        """A first attempt that never got a reply, say through a misspelt model, binds nothing."""
        return self.manifest() if self._has_replies() else None

    def adopt(self, manifest: ManifestT) -> None:
        if not self._has_replies():
            for unanswered in self.logs.glob(self._log_pattern):
                unanswered.unlink()
        self.save(manifest)

    def save(self, manifest: ManifestT) -> None:
        with replacing(self._manifest) as stream:
            stream.write(manifest.model_dump_json(indent=2))

    def conflict(self, reason: str) -> GreenwhiteError:
        return GreenwhiteError(
            f"Tag '{self.tag}' was used with another configuration ({reason}). "
            "Repeat that one to resume, or choose a new tag."
        )

    def _has_replies(self) -> bool:
        return any(map(_holds_work, self.logs.glob(self._log_pattern)))


def _holds_work(log: Path) -> bool:
    """Anything but a start and the provider's failures does, and so does what cannot be read."""
    lines = [line for line in log.read_bytes().splitlines(keepends=True) if line.strip()]
    for number, line in enumerate(lines, 1):
        try:
            if json.loads(line)["event"] not in ("started", "interrupted"):
                return True
        except (ValueError, LookupError, TypeError, RecursionError):
            is_torn = number == len(lines) and not line.endswith(b"\n")
            return not is_torn or b"model_call" in line
    return False


def differences(before: Mapping[str, Any], now: Mapping[str, Any], within: str = "") -> list[str]:
    found = []
    for key in {**before, **now}:
        old, new = before.get(key), now.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            found += differences(old, new, f"{within}{key}.")
        elif old != new:
            found.append(f"{within}{key} was {_brief(old)}, now {_brief(new)}")
    return found


def default_tag(name: str, settings: str) -> str:
    """The same command gives the same tag, so that it resumes even without one."""
    plain = re.sub(r"[^\w.]+", "-", name).strip("-.")[-60:].lstrip("-.")
    return f"{plain or 'run'}-{hashlib.sha256(settings.encode()).hexdigest()[:8]}"


def _brief(value: Any) -> str:
    return "set" if isinstance(value, dict) else str(value)
