"""The dbt project that a build runs: the bundled one, or a copy that holds the user's seeds."""

import csv
import shutil
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import PROJECT_DIR, SEED_DIR, rule_files
from greenwhite.files.text import read_table, read_text
from greenwhite.files.writing import replacing


def project_with_own_rules(scratch: Path) -> Path:
    """dbt reads seeds from inside its project only, and an installed package is not written to."""
    edited = {
        SEED_DIR / f"{name}.csv": path
        for name, path in rule_files().items()
        if read_text(path) != read_text(SEED_DIR / f"{name}.csv")
    }
    if not edited:
        return PROJECT_DIR
    shutil.rmtree(scratch, ignore_errors=True)
    for path in (PROJECT_DIR / "dbt_project.yml", *(PROJECT_DIR / "warehouse").rglob("*")):
        if path.is_file():
            copy = scratch / path.relative_to(PROJECT_DIR)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path in edited:
                _write_as_seed(edited[path], read_text(path).partition("\n")[0].split(","), copy)
            else:
                shutil.copyfile(path, copy)
    return scratch.resolve()


def _write_as_seed(table: Path, columns: list[str], seed: Path) -> None:
    """However a spreadsheet saved it, dbt gets plain CSV with the bundled table's columns."""
    rows = read_table(table, columns)
    if not rows:
        raise GreenwhiteError(f"{table} has no rows. Delete it to use the bundled table.")
    with replacing(seed) as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerows([columns, *([row[column] for column in columns] for _, row in rows)])
