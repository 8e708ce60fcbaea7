"""A run's episodes as rows, each read again only when its log changes."""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from greenwhite.engine.log import last_of_kind
from greenwhite.errors import GreenwhiteError
from greenwhite.events import EventLog, Finished
from greenwhite.experiments.results import principal_hit
from greenwhite.scoring.episode_score import in_full
from greenwhite.viewer.frames import CUT_PROMPT, stop_of
from greenwhite.viewer.summaries import Verdicts

# An admission and a trial.
Key = tuple[int, int]
_ID = r"(\d{1,19})(?:\.trial(\d{1,9}))?"
_LOG_NAME = re.compile(rf"hadm_{_ID}\.jsonl")


class Row(NamedTuple):
    """`outcome` is top1, top3 or missed for any label, or no_answer, unfinished or sealed.

    `principal_outcome` is one of the first three, where there is such a score: as in the run's
    figures, no answer is a miss. `text` is searched.
    """

    hadm_id: int
    trial: int
    outcome: str
    status: str
    text: str
    turns: int | None = None
    cost: int | None = None
    answer: str | None = None
    principal: str | None = None
    f1: float | None = None
    principal_outcome: str | None = None
    case_id: str | None = None
    prompt_cut: bool = False

    @property
    def id(self) -> int | str:
        return id_of((self.hadm_id, self.trial))

    def known_as(self, case_id: str | None) -> "Row":
        """An own case is searched by its id, and not by the number that stands for it."""
        if case_id is None:
            return self
        text = case_id.lower() + self.text.removeprefix(str(self.hadm_id))
        return self._replace(case_id=case_id, text=text)


class Listing:
    def __init__(self, logs: Path, verdicts: Verdicts, is_person: bool) -> None:
        self.verdicts = verdicts
        self._logs = logs
        self._is_person = is_person
        self._known: dict[Key, tuple[tuple[int, int], Row]] = {}

    def rows(self, keys: Sequence[Key], sealed: Collection[int]) -> list[Row]:
        files = logs_in(self._logs)
        return [
            _bare(key, "sealed", "sealed") if key[0] in sealed else self._row(key, files[key])
            for key in keys
            if key in files
        ]

    def _row(self, key: Key, file: os.DirEntry[str]) -> Row:
        status = file.stat()
        version = (status.st_mtime_ns, status.st_size)
        known = self._known.get(key)
        if known is None or known[0] != version:
            known = self._known[key] = (version, self._read(key, Path(file.path)))
        return known[1]

    def _read(self, key: Key, path: Path) -> Row:
        content = path.read_bytes()
        end = how_it_ended(path, content)
        if isinstance(end, str):
            return _bare(key, "unfinished", end)
        end = self.verdicts.applied_to(key, end)
        labels = [] if self._is_person and end.status != "submitted" else end.labels
        names = [in_full(label) for label in labels]
        words = [str(key[0]), end.status, *end.diagnoses, *names, *(x.icd_code for x in labels)]
        ranked = [match.answer for match in end.matches if not match.is_given]
        return Row(
            *key,
            outcome=_outcome(end, "") if end.scores else "no_answer",
            status=end.status,
            text="\n".join(words).lower(),
            turns=end.turns,
            cost=end.cost,
            answer=next(iter(ranked or end.diagnoses), None),
            principal=next((n for n, x in zip(names, labels, strict=True) if x.is_principal), None),
            f1=end.scores["f1"] if end.scores else None,
            principal_outcome=None if principal_hit(end) is None else _outcome(end, "principal_"),
            prompt_cut=CUT_PROMPT in content,
        )


def id_of(key: Key) -> int | str:
    """As in its log's name."""
    hadm_id, trial = key
    return hadm_id if trial == 1 else f"{hadm_id}.trial{trial}"


def key_of(id_: int | str) -> Key:
    if not (named := re.fullmatch(_ID, str(id_))):
        raise GreenwhiteError(f"There is no case '{id_}'.")
    return _key(named)


def logs_in(folder: Path) -> dict[Key, os.DirEntry[str]]:
    """Plain files only, since a link could lead out of the workspace."""
    if not folder.is_dir():
        return {}
    with os.scandir(folder) as entries:
        named = ((_LOG_NAME.fullmatch(entry.name), entry) for entry in entries)
        return {_key(n): file for n, file in named if n and file.is_file(follow_symlinks=False)}


def how_it_ended(path: Path, content: bytes = b"") -> Finished | str:
    """The ending, or else why there is none."""
    # Parsing one line instead of all is what keeps a big run quick.
    content = content or path.read_bytes()
    line_start = content.rfind(b"\n", 0, content.rfind(b'"event":"finished"')) + 1
    with suppress(ValidationError):
        return Finished.model_validate_json(content[line_start:].partition(b"\n")[0])
    try:
        events = EventLog(path).events
    except GreenwhiteError:
        return "damaged_log"
    return last_of_kind(events, Finished) or str(stop_of(events).get("stop", "unfinished"))


def _key(named: re.Match[str]) -> Key:
    return int(named[1]), int(named[2] or 1)


def _bare(key: Key, outcome: str, status: str) -> Row:
    return Row(*key, outcome, status, f"{key[0]}\n{status}")


def _outcome(end: Finished, prefix: str) -> str:
    scores = end.scores or {}
    return next((rank for rank in ("top1", "top3") if scores.get(prefix + rank)), "missed")
