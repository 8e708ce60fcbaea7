"""dbt's documentation site, as one file."""

from pathlib import Path

from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.dbt import run_dbt
from greenwhite.warehouse.settings import resolve_settings


def write_lineage(workspace: Workspace) -> Path:
    """Describes the project, not the data, so it needs no build and never locks the warehouse."""
    scratch = workspace.dbt / "docs"
    environment = {
        **resolve_settings(workspace).environment(),
        "GREENWHITE_WORKSPACE": str(scratch.resolve()),
    }
    everything = ["--vars", "document_medcorr: true"]
    run_dbt(["parse", *everything], scratch, environment)
    arguments = ["docs", "generate", "--static", "--no-compile", "--empty-catalog", *everything]
    run_dbt(arguments, scratch, environment)
    return (scratch / "target" / "static_index.html").replace(workspace.root / "lineage.html")
