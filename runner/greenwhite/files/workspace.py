"""Where each of the product's files lives under the workspace."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files import writing

DEFAULT_POOL_SIZE = 50
# Tells an error-correction run from a diagnosis run of the same tag. No tag can hold a colon.
MEDCORR_PREFIX = "medcorr:"
_TAG = re.compile(r"\w[\w.+@=-]{0,119}")


@dataclass(frozen=True)
class Workspace:
    root: Path

    def __post_init__(self) -> None:
        writing.know_workspace(self.root)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """For the length of a command. A new workspace that stays empty is not kept."""
        with ExitStack() as stack:
            # Where nothing can be written, the command that needs to write will say so.
            with suppress(OSError):
                stack.callback(_remove_empty, writing.make_folder(self.root))
                self._remove_leftovers()
                stack.enter_context(writing.listing_drafts(self.root))
            yield

    def _remove_leftovers(self) -> None:
        writing.remove_listed(self.root)
        writing.remove_unless_locked(self.draft, self.build_lock)
        writing.remove_unless_locked(self.medcorr_draft, self.medcorr_lock)
        # The demo and sweeps make workspaces inside this one.
        for inner in (*self.root.glob("demo"), *self.root.glob("masking_*")):
            Workspace(inner)._remove_leftovers()

    @property
    def database(self) -> Path:
        return self.root / "mimic_subset.duckdb"

    @property
    def dbt(self) -> Path:
        """dbt's own artefacts and logs, and the warehouse while it is being built."""
        return self.root / "dbt"

    @property
    def draft(self) -> Path:
        return self.dbt / "draft"

    @property
    def build_lock(self) -> Path:
        return self.dbt / "build.lock"

    @property
    def last_sources(self) -> Path:
        return self.dbt / "sources.json"

    @property
    def last_frozen(self) -> Path:
        return self.dbt / "frozen.txt"

    @property
    def diagnosis_codes(self) -> Path:
        return self.root / "diagnosis_codes.csv"

    @property
    def data_docs(self) -> Path:
        return self.root / "data_docs"

    @property
    def experiments(self) -> Path:
        return self.root / "experiments"

    @property
    def readings(self) -> Path:
        return self.root / "readings"

    @property
    def single_logs(self) -> Path:
        return self.root / "episode_logs"

    @property
    def synthetic(self) -> Path:
        return self.root / "synthetic"

    @property
    def medcorr(self) -> Path:
        return self.root / "medcorr"

    @property
    def medcorr_data(self) -> Path:
        return self.medcorr / "data"

    @property
    def medcorr_draft(self) -> Path:
        return self.medcorr_data / "dbt" / "draft"

    @property
    def medcorr_lock(self) -> Path:
        return self.medcorr_data / "build.lock"

    @property
    def medcorr_runs(self) -> Path:
        return self.medcorr / "runs"

    @property
    def corpus(self) -> Path:
        return self.root / "corpus"

    def new_single_log(self, hadm_id: int) -> Path:
        return self.single_logs / f"{timestamped(f'hadm_{hadm_id}')}.jsonl"

    def report(self, name: str) -> Path:
        return self.root / f"{name}_report.md"

    def episodes(self, limit: int = DEFAULT_POOL_SIZE, variant: str = "") -> Path:
        size = "" if limit == DEFAULT_POOL_SIZE else f"_limit{limit}"
        return self.root / "episodes" / f"mimic_greenwhite_episodes{variant}{size}.jsonl"

    def built_episodes(self) -> Path | None:
        """The pool that the latest `build` froze. Where none is recorded, the newest such file."""
        folder, usual = self.episodes().parent, self.episodes().stem
        with suppress(OSError, ValueError):
            if (recorded := folder / self.last_frozen.read_text().strip()).is_file():
                return recorded
        pools = [*folder.glob(f"{usual}.jsonl"), *folder.glob(f"{usual}_limit*.jsonl")]
        return max(pools, key=lambda path: path.stat().st_mtime_ns, default=None)

    def experiment(self, tag: str) -> Path:
        return self.experiments / _checked(tag)

    def medcorr_run(self, tag: str) -> Path:
        return self.medcorr_runs / _checked(tag)


def timestamped(name: str) -> str:
    return f"{name}_{datetime.now(UTC):%Y%m%dT%H%M%S%f}Z"


def _remove_empty(folders: list[Path]) -> None:
    with suppress(OSError):
        for folder in folders:
            folder.rmdir()


def _checked(tag: str) -> str:
    if not _TAG.fullmatch(tag):
        raise GreenwhiteError(
            f"'{tag}' cannot be a tag. Use up to 120 letters, digits and . _ - + @ =, "
            "starting with a letter or digit."
        )
    return tag
