"""A run's episodes as rows to filter and search, each read again only when its log changes."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from greenwhite.engine.log import last_of_kind
from greenwhite.errors import GreenwhiteError
from greenwhite.events import EventLog, Finished
from greenwhite.llm.conversation import Interrupted
from greenwhite.scoring.episode_score import in_full
from greenwhite.viewer.frames import Json
from greenwhite.viewer.note_story import NoteRow
from greenwhite.viewer.summaries import Verdicts

PAGE_SIZE = 50
_LOG_NAME = re.compile(r"hadm_(\d+)\.jsonl")


class Row(NamedTuple):
    """`outcome` is top1, top3 or missed for any label, or no_answer, unfinished or sealed.

    `principal_outcome` is one of the first three, where there is such a score. `text` is searched.
    """

    hadm_id: int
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
        self._known: dict[int, tuple[tuple[int, int], Row]] = {}

    def rows(self, hadm_ids: Sequence[int], sealed: Collection[int]) -> list[Row]:
        files = logs_in(self._logs)
        return [
            _bare(id_, "sealed", "sealed") if id_ in sealed else self._row(id_, files[id_])
            for id_ in hadm_ids
            if id_ in files
        ]

    def _row(self, hadm_id: int, file: os.DirEntry[str]) -> Row:
        status = file.stat()
        version = (status.st_mtime_ns, status.st_size)
        known = self._known.get(hadm_id)
        if known is None or known[0] != version:
            known = self._known[hadm_id] = (version, self._read(hadm_id, Path(file.path)))
        return known[1]

    def _read(self, hadm_id: int, path: Path) -> Row:
        end = how_it_ended(path)
        if isinstance(end, str):
            return _bare(hadm_id, "unfinished", end)
        end = self.verdicts.applied_to(hadm_id, end)
        labels = [] if self._is_person and end.status != "submitted" else end.labels
        names = [in_full(label) for label in labels]
        words = [str(hadm_id), end.status, *end.diagnoses, *names, *(x.icd_code for x in labels)]
        ranked = [match.answer for match in end.matches if not match.is_given]
        return Row(
            hadm_id=hadm_id,
            outcome=_outcome(end, "") or "no_answer",
            status=end.status,
            text="\n".join(words).lower(),
            turns=end.turns,
            cost=end.cost,
            answer=next(iter(ranked or end.diagnoses), None),
            principal=next((n for n, x in zip(names, labels, strict=True) if x.is_principal), None),
            f1=end.scores["f1"] if end.scores else None,
            principal_outcome=_outcome(end, "principal_"),
        )


def logs_in(folder: Path) -> dict[int, os.DirEntry[str]]:
    """Plain files only, since a link could lead out of the workspace."""
    if not folder.is_dir():
        return {}
    with os.scandir(folder) as entries:
        named = ((_LOG_NAME.fullmatch(entry.name), entry) for entry in entries)
        return {int(n[1]): file for n, file in named if n and file.is_file(follow_symlinks=False)}


def how_it_ended(path: Path) -> Finished | str:
    """The ending, or else why there is none."""
    # Parsing one line instead of all is what keeps a big run quick.
    content = path.read_bytes()
    line_start = content.rfind(b"\n", 0, content.rfind(b'"event":"finished"')) + 1
    with suppress(ValidationError):
        return Finished.model_validate_json(content[line_start:].partition(b"\n")[0])
    try:
        events = EventLog(path).events
    except GreenwhiteError:
        return "damaged_log"
    if events and isinstance(last := events[-1], Interrupted):
        return last.status
    return last_of_kind(events, Finished) or "unfinished"


def page_of(rows: Sequence[Row | NoteRow], outcome: str, search: str, page: int) -> Json:
    for word in search.lower().split():
        rows = [row for row in rows if word in row.text]
    counts = Counter(row.outcome for row in rows)
    rows = [row for row in rows if outcome in ("", row.outcome)]
    shown, place = paged(len(rows), page)
    return {"rows": [row._asdict() for row in rows[shown]], "counts": counts, **place}


def paged(total: int, page: int) -> tuple[slice, Json]:
    pages = max(1, -(-total // PAGE_SIZE))
    page = min(max(page, 1), pages)
    return slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), {"page": page, "pages": pages}


def _bare(hadm_id: int, outcome: str, status: str) -> Row:
    return Row(hadm_id, outcome, status, f"{hadm_id}\n{status}")


def _outcome(end: Finished, prefix: str) -> str | None:
    if end.scores is None or (first := end.scores[f"{prefix}top1"]) is None:
        return None
    return "top1" if first else "top3" if end.scores[f"{prefix}top3"] else "missed"
