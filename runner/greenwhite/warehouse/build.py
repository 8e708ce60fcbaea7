"""Builds the warehouse in a draft, and swaps it in only once every gate and check has passed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import exclusively
from greenwhite.terminology import load_terminology
from greenwhite.warehouse import freshness, quality, reports
from greenwhite.warehouse.connection import open_warehouse, record_inputs, recorded_inputs
from greenwhite.warehouse.dbt import run_dbt
from greenwhite.warehouse.draft import can_write_in, drafted, write_ahead_log
from greenwhite.warehouse.leakage import write_leakage_report
from greenwhite.warehouse.own_tables import loss_warning
from greenwhite.warehouse.project import project_with_own_rules
from greenwhite.warehouse.settings import BuildSettings
from greenwhite.warehouse.sources import find_sources


@dataclass(frozen=True)
class BuildOutcome:
    reused: bool
    funnel: list[reports.FunnelStep]


def build_warehouse(
    workspace: Workspace,
    settings: BuildSettings,
    *,
    rebuild: bool = False,
    strict: bool = False,
    progress: Progress = silent,
    warn: Callable[[str], None] = lambda _message: None,
) -> BuildOutcome:
    sources = find_sources(settings)
    for warning in filter(None, (source.warning for source in sources)):
        warn(warning)
    if settings.names:
        # A fault in the user's file is clearer here than from inside dbt.
        load_terminology(settings.names)
    checks = quality.load_checks()

    with exclusively(workspace.build_lock, f"Another build is running in {workspace.root}."):
        inputs = freshness.current_inputs(settings, sources)
        selectors = freshness.outdated(None if rebuild else _reusable_inputs(workspace), inputs)
        if freshness.EVERYTHING in selectors and (loss := loss_warning(workspace.database)):
            warn(loss)
        if selectors and not can_write_in(workspace.root):
            warn(
                "DuckDB cannot write under a folder with a ? in its name, so the draft is kept "
                "in a private temporary folder. TMPDIR chooses where."
            )
        with _draft(workspace, selectors) as database:
            if selectors:
                quality.start_importing()
                _run_models(workspace, settings, database, selectors, progress)
                record_inputs(database, inputs)
            with open_warehouse(database) as connection:
                funnel = reports.funnel(connection)
                for warning in reports.source_warnings(connection):
                    warn(warning)
                _refuse_empty_cohort(funnel)
                if selectors:
                    progress("data quality", 1, 1)
                shortfalls = quality.run_checks(connection, checks, workspace, inputs)
            if strict and shortfalls:
                raise GreenwhiteError("\n".join([*shortfalls, "--strict makes these errors."]))
        for shortfall in shortfalls:
            warn(shortfall)
        settings.remember(workspace)
        reports.write_reports(workspace)
        write_leakage_report(workspace)
    return BuildOutcome(reused=not selectors, funnel=funnel)


def _reusable_inputs(workspace: Workspace) -> freshness.Inputs | None:
    # A leftover log means that a copy of the database file alone would be incomplete.
    interrupted = write_ahead_log(workspace.database).exists()
    return None if interrupted else recorded_inputs(workspace.database)


@contextmanager
def _draft(workspace: Workspace, selectors: list[str]) -> Iterator[Path]:
    if not selectors:
        yield workspace.database
        return
    partial = freshness.EVERYTHING not in selectors
    try:
        with drafted(workspace.database, workspace.draft, from_copy=partial) as draft:
            yield draft
    except GreenwhiteError as error:
        if workspace.database.exists():
            raise GreenwhiteError(f"{error}\nThe previous warehouse is unchanged.") from error
        raise


def _run_models(
    workspace: Workspace,
    settings: BuildSettings,
    database: Path,
    selectors: list[str],
    progress: Progress,
) -> None:
    # Unit tests check the project's SQL, not the user's data.
    arguments = ["build", "--full-refresh", "--exclude-resource-type", "unit_test"]
    environment = {**settings.environment(), "GREENWHITE_WORKSPACE": str(database.parent)}
    arguments += ["--select", " ".join(selectors), "--exclude", "tag:python_rules"]
    project = project_with_own_rules(workspace.dbt / "project")
    run_dbt(arguments, workspace.dbt, environment, progress, database, project)


def _refuse_empty_cohort(funnel: list[reports.FunnelStep]) -> None:
    if not funnel[-1].admissions:
        counts = "\n".join(f"  {step.step}: {step.admissions:,}" for step in funnel)
        raise GreenwhiteError(f"The cohort is empty: no admission passes every step.\n{counts}")
