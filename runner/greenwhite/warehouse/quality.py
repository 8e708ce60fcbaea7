"""Statistical checks with Great Expectations, on one narrow mart that holds no text."""

import importlib
import json
import os
import shutil
import threading
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import Settings, load_config
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.warehouse.connection import Connection
from greenwhite.warehouse.omissions import set_aside_warnings


class Check(Settings):
    column: str
    of: Literal["mean", "values"]
    min: float | None = None
    max: float | None = None
    mostly: float = Field(default=1, ge=0, le=1)

    @model_validator(mode="after")
    def _needs_a_bound(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("give min, max or both")
        return self

    @property
    def bounds(self) -> str:
        limits = (("at least", self.min), ("at most", self.max))
        return " and ".join(f"{words} {limit:g}" for words, limit in limits if limit is not None)


class _QualityConfig(Settings):
    checks: dict[str, Check | None]


def load_checks() -> dict[str, Check]:
    configured = load_config("quality.yaml", _QualityConfig).checks
    return {name: check for name, check in configured.items() if check}


def start_importing() -> None:
    """Great Expectations takes seconds to import, which can pass while dbt runs."""
    threading.Thread(target=_great_expectations).start()


def run_checks(
    connection: Connection, checks: dict[str, Check], workspace: Workspace, inputs: dict[str, str]
) -> list[str]:
    """A sentence for each missed check, and one if any admission is set aside."""
    return [*set_aside_warnings(connection), *_missed_checks(connection, checks, workspace, inputs)]


def _missed_checks(
    connection: Connection, checks: dict[str, Check], workspace: Workspace, inputs: dict[str, str]
) -> list[str]:
    """Results stand until the inputs or the checks change."""
    saved = workspace.dbt / "quality.json"
    key = {"inputs": inputs, "checks": {name: check.model_dump() for name, check in checks.items()}}
    if saved.exists() and workspace.data_docs.exists():
        earlier = json.loads(saved.read_bytes())
        if earlier["key"] == key:
            return list(earlier["shortfalls"])
    cases = connection.sql(
        "select columns(* exclude (hadm_id))::double from audit.audit_case_quality"
    )
    shortfalls = _validate(cases.df(), checks, workspace)
    with replacing(saved) as stream:
        json.dump({"key": key, "shortfalls": shortfalls}, stream)
    return shortfalls


def _great_expectations() -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    return importlib.import_module("great_expectations")


def _validate(cases: Any, checks: dict[str, Check], workspace: Workspace) -> list[str]:
    gx = _great_expectations()
    context = _context(gx, workspace)
    suite = context.suites.add(gx.ExpectationSuite(name="cohort"))
    for name, check in checks.items():
        if check.column not in cases.columns:
            raise GreenwhiteError(
                f"quality.yaml: {name} names no column of {', '.join(cases.columns)}."
            )
        # Null means not applicable, such as a principal diagnosis that is unscored.
        if cases[check.column].notna().any():
            suite.add_expectation(_expectation(gx, name, check))
    asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("audit_case_quality")
    batch = asset.add_batch_definition_whole_dataframe("cases")
    definition = gx.ValidationDefinition(name="cohort", data=batch, suite=suite)
    outcome = context.validation_definitions.add(definition).run(
        batch_parameters={"dataframe": cases}
    )
    shutil.rmtree(workspace.data_docs, ignore_errors=True)
    context.build_data_docs()
    missed = {
        r.expectation_config.meta["check"]: r.result for r in outcome.results if not r.success
    }
    return [_shortfall(name, checks[name], missed[name]) for name in checks if name in missed]


def _context(gx: Any, workspace: Workspace) -> Any:
    types = importlib.import_module("great_expectations.data_context.types.base")
    site = {
        "class_name": "SiteBuilder",
        "show_how_to_buttons": False,
        "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
        "store_backend": {
            "class_name": "TupleFilesystemStoreBackend",
            # A bare $ would be read as the start of a variable.
            "base_directory": str(workspace.data_docs.resolve()).replace("$", r"\$"),
        },
    }
    config = types.DataContextConfig(
        store_backend_defaults=types.InMemoryStoreBackendDefaults(),
        data_docs_sites={"local": site},
        analytics_enabled=False,
        progress_bars=types.ProgressBarsConfig(globally=False),
    )
    return gx.get_context(project_config=config, mode="ephemeral")


def _expectation(gx: Any, name: str, check: Check) -> Any:
    common = {
        "column": check.column,
        "min_value": check.min,
        "max_value": check.max,
        "meta": {"check": name},
    }
    if check.of == "mean":
        return gx.expectations.ExpectColumnMeanToBeBetween(**common)
    return gx.expectations.ExpectColumnValuesToBeBetween(**common, mostly=check.mostly)


def _shortfall(name: str, check: Check, result: dict[str, Any]) -> str:
    if check.of == "mean":
        found = f"the mean of {check.column} is {result['observed_value']:.3g}"
        return f"Data quality, {name}: {found}; expected {check.bounds}."
    share = 100 - result["unexpected_percent"]
    found = f"{check.column} is {check.bounds} in {share:.0f}% of cases"
    return f"Data quality, {name}: {found}; expected {check.mostly:.0%}."
