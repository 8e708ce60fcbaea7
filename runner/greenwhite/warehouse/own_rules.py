"""The rows of a rule table that the user has edited, which dbt puts in place of the seed's."""

from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import SEED_DIR, rule_files
from greenwhite.files.text import read_table, read_text


def own_rule_rows(seed: str) -> list[list[str]] | None:
    """In the seed's column order, or None if unedited. `seed` is like matcher/body_parts.csv."""
    table = rule_files(Path(seed).parent.name)[Path(seed).stem]
    bundled = read_text(SEED_DIR / seed)
    if read_text(table) == bundled:
        return None
    columns = bundled.partition("\n")[0].split(",")
    rows = read_table(table, columns)
    if not rows:
        raise GreenwhiteError(f"{table} has no rows. Delete it to use the bundled table.")
    return [[row[column] for column in columns] for _, row in rows]
