"""A database is built aside and swapped in whole, so that no reader meets half of one."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from greenwhite.errors import GreenwhiteError
from greenwhite.files.writing import draft_path, make_folder


@contextmanager
def drafted(database: Path, folder: Path, *, from_copy: bool = False) -> Iterator[Path]:
    """A path in an empty folder, whose file replaces `database` unless the block raises.

    That is `folder`, unless DuckDB cannot write there.
    """
    folder = folder.resolve()
    if "\\" in folder.as_posix():
        raise GreenwhiteError(
            f"DuckDB cannot open a file in {folder}, because of the backslash. "
            "Rename that folder, or give another --workspace."
        )
    shutil.rmtree(folder, ignore_errors=True)
    make_folder(folder)
    place = folder if can_write_in(folder) else _temporary_folder()
    # The draft keeps the file's name, because dbt writes that name into every view.
    draft = place / database.name
    try:
        if from_copy:
            shutil.copyfile(database, draft)
        yield draft
        # On a full disk, closing leaves the last changes in the log and reports nothing.
        with duckdb.connect(draft) as connection:
            connection.execute("checkpoint")
        whole = shutil.move(draft, folder / database.name)
        make_folder(database.parent)
        write_ahead_log(database).unlink(missing_ok=True)
        Path(whole).replace(database)
    finally:
        for used in {folder, place}:
            shutil.rmtree(used, ignore_errors=True)


def can_write_in(folder: Path) -> bool:
    """DuckDB takes a ? for the start of a query, and looks for its log in another folder."""
    return "?" not in str(folder.resolve())


def _temporary_folder() -> Path:
    folder = draft_path(Path(tempfile.gettempdir(), f"greenwhite-{uuid.uuid4().hex}"))
    folder.mkdir(0o700)
    return folder


def write_ahead_log(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")
