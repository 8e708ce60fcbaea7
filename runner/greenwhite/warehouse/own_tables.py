"""Finds what a user has added to a warehouse, and a whole build would not make again."""

from collections import Counter
from pathlib import Path

import duckdb

from greenwhite.files.bundle import PROJECT_DIR

_SCHEMAS = {"staging", "intermediate", "chart", "episode", "answer_key", "audit", "rules"}
_MADE_BY_HOOKS = {"gate_stamp", "passed_nodes"}
# Models and seeds that only earlier releases have.
_RETIRED: set[str] = set()


def loss_warning(database: Path) -> str | None:
    if not database.exists():
        return None
    try:
        with duckdb.connect(database.resolve(), read_only=True) as connection:
            query = "select table_schema, table_name from information_schema.tables order by all"
            tables = connection.execute(query).fetchall()
    except duckdb.Error:
        return (
            f"{database} is damaged or open in another program. This build replaces it, with any "
            "tables of your own in it. Ctrl-C keeps it."
        )
    project = PROJECT_DIR / "warehouse"
    files = [*project.glob("models/**/*.sql"), *project.glob("seeds/**/*.csv")]
    ours = {path.stem for path in files} | _MADE_BY_HOOKS | _RETIRED
    # Each of our names occurs once, so a second table of that name is the user's copy.
    times = Counter(name for _, name in tables)
    own = [
        f"{schema}.{name}"
        for schema, name in tables
        if name not in ours or (times[name] > 1 and schema not in _SCHEMAS)
    ]
    if not own:
        return None
    return (
        f"{database} holds tables that the dbt project in {PROJECT_DIR} does not make: "
        f"{', '.join(own)}. They are lost when this build ends. To keep them, press Ctrl-C and "
        "copy the file, or build in another --workspace."
    )
