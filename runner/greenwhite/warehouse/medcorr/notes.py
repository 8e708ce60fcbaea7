"""Notes that may hold a medical error, and apart from them their answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace


class Note(BaseModel, frozen=True):
    """What a model may see. A sentence's position in the list is its id."""

    note_id: str
    text: str
    sentences: list[str]


class AnswerKey(BaseModel, frozen=True):
    """Without an error, every other field is None."""

    is_error: bool
    sentence_id: int | None = None
    error_sentence: str | None = None
    corrected_sentence: str | None = None
    error_type: str | None = None


@dataclass(frozen=True)
class NoteSet:
    """One file's notes in its order. There is a key for every note id, or for none."""

    path: Path
    notes: list[Note]
    keys: dict[str, AnswerKey]


def load_notes(
    workspace: Workspace,
    files: Sequence[Path],
    progress: Progress = silent,
    warn: Callable[[str], None] = lambda _message: None,
) -> list[NoteSet]:
    """One set for each file, in order. A file's warnings are given on every load."""
    # Imported late, so that code which only needs the types does not pay for DuckDB.
    import duckdb

    from greenwhite.warehouse.medcorr import store

    wanted = store.read_files(files)
    databases = store.built(workspace, wanted, progress)
    sets = {}
    for file in wanted:
        with duckdb.connect(databases[file.name], read_only=True) as connection:
            for warning in store.problems(connection, file.name, file.path, "warning"):
                warn(warning)
            sets[file.path] = store.note_set(connection, file.name, file.path)
    return [sets[path] for path in files]
