"""Runs the staging models' own SQL without dbt, which takes seconds to start."""

import json
from functools import cache
from types import SimpleNamespace

import duckdb
from jinja2 import Environment

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.warehouse.build_settings import BuildSettings
from greenwhite.warehouse.failures import explain, unscanned_tables
from greenwhite.warehouse.sources import copy_after_failed_scan, readable_source

_WAREHOUSE = PROJECT_DIR / "warehouse"


@cache
def _template(table):
    files = ["macros/text.sql", "macros/respelling.sql", "macros/reading.sql"]
    files += _WAREHOUSE.glob(f"models/staging/**/stg_{table}.sql")
    text = "\n".join((_WAREHOUSE / name).read_text() for name in files)
    return Environment().from_string(text)


def _refuse(message):
    raise GreenwhiteError(message)


class Staging:
    def __init__(self, data, copies):
        self.settings, self.copies = BuildSettings(data, data), copies
        self._connection = duckdb.connect()

    def source(self, table):
        return readable_source(table, self.settings, self.copies)

    def sql(self, table):
        return _template(table).render(
            execute=True,
            config=lambda **_: "",
            log=lambda *_, **__: "",
            ref=lambda model: self._build(model.removeprefix("stg_")),
            source=lambda _, name: SimpleNamespace(identifier=name),
            run_query=lambda query: [[self.source(query.split("'")[1]).model_dump_json()]],
            fromjson=json.loads,
            exceptions=SimpleNamespace(raise_compiler_error=_refuse),
        )

    def rows(self, table, columns="*"):
        query = f"select {columns} from {self._build(table)} order by all"
        return self._connection.sql(query).fetchall()

    def _build(self, table, retried=False):
        """As `run_dbt` does, gives a table that DuckDB cannot scan to Python."""
        try:
            self._connection.sql(f"create or replace table {table} as {self.sql(table)}")
        except duckdb.Error as error:
            result = {"unique_id": table, "status": "error", "message": str(error)}
            nodes = {table: {"depends_on": {"nodes": [f"source.{table}"]}}}
            if retried or not unscanned_tables([result], nodes):
                raise GreenwhiteError(explain(result, nodes, None)) from None
            copy_after_failed_scan([table], self.settings.environment(), self.copies)
            return self._build(table, retried=True)
        return table
