"""Opens a warehouse for reading, but only one that has passed its gates."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from greenwhite.errors import GreenwhiteError
from greenwhite.files.writing import draft_path

Connection = duckdb.DuckDBPyConnection
Row = dict[str, Any]


@contextmanager
def open_warehouse(database: Path) -> Iterator[Connection]:
    if not database.exists():
        raise GreenwhiteError(
            f"There is no warehouse at {database}. Run `greenwhite build` first, "
            "or try `greenwhite demo`."
        )
    try:
        connection = duckdb.connect(database.resolve(), read_only=True)
    except duckdb.Error as error:
        if "lock" in str(error).lower():
            raise GreenwhiteError(
                f"Another program, perhaps dbt, is writing to {database}. Try again when it ends."
            ) from error
        raise GreenwhiteError(
            f"{database} is not a readable warehouse. Run `greenwhite build --rebuild`."
        ) from error
    with connection:
        # Otherwise DuckDB keeps whatever it has read, up to most of the machine's memory.
        connection.execute("set memory_limit = '1GiB'")
        # Refused if another connection of this process has spilled, and so has set it already.
        with suppress(duckdb.NotImplementedException, OSError):
            connection.execute("set temp_directory = ?", [str(draft_path(database.resolve()))])
        if not _is_stamped(connection):
            raise GreenwhiteError(
                f"{database} has not passed its leakage gates since dbt last changed it. "
                "Run `greenwhite build`, or a whole `dbt build`."
            )
        yield connection


def rows(connection: Connection, query: str, *parameters: Any) -> list[Row]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def recorded_inputs(database: Path) -> dict[str, str] | None:
    """What `greenwhite build` last built from. Any later dbt run clears this with the stamp."""
    try:
        with open_warehouse(database) as connection:
            recorded = rows(connection, "select inputs from audit.gate_stamp")[0]["inputs"]
    except GreenwhiteError:
        return None
    return json.loads(recorded) if recorded else None


def record_inputs(database: Path, inputs: dict[str, str], cohort: str | None = None) -> None:
    with duckdb.connect(database) as connection:
        connection.execute(
            "update audit.gate_stamp set inputs = ?, cohort = ?", [json.dumps(inputs), cohort]
        )


def _is_stamped(connection: Connection) -> bool:
    try:
        return bool(rows(connection, "select 1 from audit.gate_stamp"))
    except duckdb.CatalogException:
        return False
