"""From note files to note sets."""

from collections.abc import Callable, Sequence
from pathlib import Path

from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.medcorr.notes import NoteSet


def load_notes(
    workspace: Workspace,
    files: Sequence[Path],
    progress: Progress = silent,
    warn: Callable[[str], None] = lambda _message: None,
) -> list[NoteSet]:
    """One set for each file, in order. A file's warnings are given on every load."""
    # Imported late, so that code which only needs the types does not pay for DuckDB.
    import duckdb

    from greenwhite.warehouse.medcorr import marts, store

    wanted = store.read_files(files)
    databases = store.built(workspace, wanted, progress)
    sets = {}
    for file in wanted:
        with duckdb.connect(databases[file.name], read_only=True) as connection:
            for warning in marts.problems(connection, file.name, file.path, "warning"):
                warn(warning)
            sets[file.path] = marts.note_set(connection, file.name, file.path)
    return [sets[path] for path in files]
