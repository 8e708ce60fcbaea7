"""Builds note files into marts, once for each content, and reads them back.

Files asked for together share one dbt run and one database, which never changes afterwards.
Beside it, an empty marker for each file says that the file is in there.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb
from filelock import FileLock

from greenwhite.errors import GreenwhiteError
from greenwhite.files import text as textfile
from greenwhite.files.progress import Progress
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import make_folder
from greenwhite.warehouse.connection import Connection, rows
from greenwhite.warehouse.dbt import digest, project_files, run_dbt
from greenwhite.warehouse.draft import drafted
from greenwhite.warehouse.medcorr import files
from greenwhite.warehouse.medcorr.notes import AnswerKey, Note, NoteSet

_DATABASE = "medcorr_marts.duckdb"  # as in profiles.yml
_NOTES_NAMED = 3


@dataclass(frozen=True)
class NoteFile:
    path: Path
    text: str
    # Its name in the marts: a digest of its text and of the code that reads it.
    name: str


def read_files(paths: Sequence[Path]) -> list[NoteFile]:
    readers = [Path(files.__file__), Path(textfile.__file__)]
    code = digest([*project_files(), *readers])
    texts = {path: textfile.read_text(path) for path in dict.fromkeys(paths)}
    return [
        NoteFile(path, text, f"{_short_digest(code + text)}.csv") for path, text in texts.items()
    ]


def built(workspace: Workspace, wanted: list[NoteFile], progress: Progress) -> dict[str, Path]:
    """The database that holds each file, by the file's name."""
    folder = workspace.medcorr_data.resolve()
    found = _databases(folder, wanted)
    if missing := [file for file in wanted if file.name not in found]:
        for file in missing:
            # A fault in the file's layout is clearer here than from inside dbt.
            files.read_cells(file.text, file.path)
        make_folder(folder)
        progress("notes", 0, 1)
        with FileLock(workspace.medcorr_lock):
            # Whoever held the lock may have built the same files.
            found = _databases(folder, wanted)
            if missing := [file for file in wanted if file.name not in found]:
                database = _build(workspace, missing, progress)
                found |= dict.fromkeys((file.name for file in missing), database)
    return found


def _databases(folder: Path, wanted: list[NoteFile]) -> dict[str, Path]:
    return {
        file.name: database
        for file in wanted
        for marker in folder.glob(f"*/{file.name}.built")
        if _opens(database := marker.with_name(_DATABASE))
    }


def _opens(database: Path) -> bool:
    try:
        duckdb.connect(database, read_only=True).close()
    except duckdb.Error:
        return False
    return True


def _build(workspace: Workspace, batch: list[NoteFile], progress: Progress) -> Path:
    folder = workspace.medcorr_data.resolve()
    database = folder / _short_digest("".join(file.name for file in batch)) / _DATABASE
    with drafted(database, workspace.medcorr_draft) as draft:
        # dbt reads copies, so that what it builds is the very text that was digested.
        for file in batch:
            draft.with_name(file.name).write_bytes(file.text.encode())
        place = str(draft.parent)
        environment = {"GREENWHITE_WORKSPACE": place, "GREENWHITE_MEDCORR": place}
        # Unit tests check the project's SQL, not the user's data.
        arguments = ["build", "--exclude-resource-type", "unit_test", "--no-populate-cache"]
        try:
            run_dbt(arguments, folder / "dbt", environment, progress, draft)
        except GreenwhiteError as error:
            raise GreenwhiteError("\n".join(_refusals(draft, batch)) or str(error)) from error
    for file in batch:
        database.with_name(f"{file.name}.built").touch()
    return database


def _refusals(draft: Path, batch: list[NoteFile]) -> list[str]:
    try:
        with duckdb.connect(draft, read_only=True) as connection:
            return [
                problem
                for file in batch
                for problem in problems(connection, file.name, file.path, "error")
            ]
    except duckdb.Error:
        return []


def _short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def note_set(connection: Connection, file: str, path: Path) -> NoteSet:
    notes = rows(
        connection,
        """
        select note_id, text, list(sentence order by sentence_id) as sentences
        from medcorr.medcorr_notes join medcorr.medcorr_sentences using (file, note_id)
        where file = ? group by note_number, note_id, text order by note_number
        """,
        file,
    )
    if not notes:
        raise GreenwhiteError(f"{path} holds no notes.")
    answers = rows(
        connection, "select * from medcorr_answer_key.medcorr_answers where file = ?", file
    )
    keys = {answer["note_id"]: AnswerKey(**answer) for answer in answers}
    in_order = {note["note_id"]: keys[note["note_id"]] for note in notes} if keys else {}
    return NoteSet(path, [Note(**note) for note in notes], in_order)


def problems(connection: Connection, file: str, path: Path, severity: str) -> list[str]:
    """One message for each kind of problem, naming the first notes that have it."""
    kinds = rows(
        connection,
        """
        select cause, list(place order by line) as places
        from medcorr_audit.medcorr_problems
        where file = ? and severity = ? group by cause order by min(line), cause
        """,
        file,
        severity,
    )
    return [f"{path}: {kind['cause']}: {_named(kind['places'])}." for kind in kinds]


def _named(places: list[str]) -> str:
    others = len(places) - _NOTES_NAMED
    return ", ".join(places[:_NOTES_NAMED]) + (f" and {others:,} more" if others > 0 else "")
