"""Says why a dbt run failed, in the user's terms and without any chart text."""

import json
import re
from pathlib import Path
from typing import Any

import duckdb

from greenwhite.sources.cells import cut_off
from greenwhite.sources.tables import table_specs
from greenwhite.warehouse.connection import rows

Json = dict[str, Any]

_CUT_OFF = re.compile(r"Unexpected end of GZIP stream: (.+)")
_REFUSED = re.compile(r"(?s)executing the UDF: GreenwhiteError: (.+?)\s+At:\n")
_SCAN_ERROR = re.compile(
    r"CSV (Error|Parser)|GZIP|unicode|Parquet |TProtocol|Failed to read file|No files found"
    r"|not plainly written"
)


def failed_nodes(artefacts: Path, invocation: str) -> tuple[list[Json], Json]:
    """The results that failed, and the manifest's nodes."""
    try:
        run = json.loads((artefacts / "target" / "run_results.json").read_bytes())
        nodes = json.loads((artefacts / "target" / "manifest.json").read_bytes())["nodes"]
    except (OSError, ValueError):
        return [], {}
    if run["metadata"]["invocation_id"] != invocation:
        return [], {}
    return [result for result in run["results"] if result["status"] in ("error", "fail")], nodes


def unscanned_tables(failed: list[Json], nodes: Json) -> set[str]:
    """The source tables that DuckDB gave up on, and that are worth reading in Python."""
    errors = [result for result in failed if result["status"] == "error"]
    causes = {result["unique_id"]: _cause(result) for result in errors}
    # A table that is already refused would only fail the next attempt too.
    was_refused = any(result["message"].startswith("Compilation Error") for result in errors)
    if was_refused or any(map(_CUT_OFF.match, causes.values())):
        return set()
    scans = (node for node, cause in causes.items() if _SCAN_ERROR.search(cause))
    return {table for node in scans for table in _tables_scanned(node, nodes)} & set(table_specs())


def _tables_scanned(node: str, nodes: Json) -> set[str]:
    tables = set()
    for parent in nodes.get(node, {}).get("depends_on", {}).get("nodes", ()):
        if parent.startswith("source."):
            tables.add(parent.rpartition(".")[2])
        elif nodes[parent]["config"]["materialized"] in ("view", "ephemeral"):
            tables |= _tables_scanned(parent, nodes)
    return tables


def _cause(result: Json) -> str:
    # DuckDB quotes the offending line, which may be a patient's note, and then gives advice on
    # options that are not the user's to set.
    rest = r"\n\s*(?:Original Line|Possible|LINE \d|file = |> in macro)"
    cause = re.split(rest, result["message"])[0]
    cause = re.sub(r"^Compilation Error in .*", "", cause)
    cause = re.sub(r"(?s)^.*?(?:Invalid Input|IO|Conversion) Error: ", "", cause)
    return " ".join(line.strip() for line in cause.strip().splitlines())


def explain(result: Json, nodes: Json, database: Path | None) -> str:
    node = nodes.get(result["unique_id"], {})
    name = node.get("name", result["unique_id"])
    model = (node.get("attached_node") or name).rpartition(".")[2].removeprefix("stg_")
    if result["status"] == "error":
        if refused := _REFUSED.search(result["message"]):
            return refused[1].replace("\n  ", "\n")
        cause = _cause(result)
        return cut_off(cut[1]) if (cut := _CUT_OFF.match(cause)) else f"{model}: {cause}"
    examples = _examples(result, database) if database else ""
    count = f"{result['failures']:,} row{'s' * (result['failures'] != 1)}"
    if "gate" in node.get("tags", ()):
        return f"Leakage gate {name} failed on {count}. {node['description']}{examples}"
    test = node.get("test_metadata", {})
    columns = ", ".join(test.get("kwargs", {}).get("columns", ()))
    if test.get("name") == "is_key":
        return f"{model}: {columns} is repeated or empty in {count}.{examples}"
    if test.get("name") == "is_filled":
        return f"{model}: one of {columns} is empty in {count}.{examples}"
    return f"Test {name} failed on {count}."


def _examples(result: Json, database: Path) -> str:
    """The first failing rows, without any chart text."""
    try:
        with duckdb.connect(database, read_only=True) as connection:
            found = rows(connection, f"select * from ({result['compiled_code']}) limit 3")
    except duckdb.Error:
        return ""
    shown = (", ".join(f"{k} {v}" for k, v in row.items() if k != "text") for row in found)
    return f" For example: {'; '.join(shown)}."
