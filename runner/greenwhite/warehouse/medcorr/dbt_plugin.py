"""The SQL function through which dbt reaches the note files.

DuckDB's own reader knows no Windows-1252, and names neither the file nor the row of a fault.
"""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection

from greenwhite.files.text import read_text
from greenwhite.files.writing import make_folder
from greenwhite.warehouse.medcorr.files import named_files, read_cells


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        make_folder(Path(os.environ.get("GREENWHITE_WORKSPACE", "outputs")))

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        conn.create_function("note_file_cells", lambda: _cells(), [], conn.dtype("varchar"))


@cache
def _cells() -> str:
    return json.dumps(
        [
            {"file": path.name, **row}
            for path in named_files()
            for row in read_cells(read_text(path), path)
        ]
    )
