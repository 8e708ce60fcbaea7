"""Commands that turn summaries into tables, figures and a report: analyze, compare, results."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, say, say_json, say_table, warn
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace

if TYPE_CHECKING:
    from greenwhite.analysis.content import Table
    from greenwhite.analysis.report import Report

Tags = Annotated[
    list[str] | None,
    Option("--tag", help="Only these runs: a tag, FOLDER/TAG or a pattern with *. Repeatable."),
]
Metric = Annotated[
    str | None,
    Option(
        help="What comparisons test, such as f1 or judge_top1. Default: top1 (any label), and for "
        "work-ups principal_top1 and principal_top3."
    ),
]
Config = Annotated[
    Path | None, Option(metavar="FILE", help="Settings to lay over configs/analysis.yaml.")
]
By = Annotated[
    list[str] | None,
    Option(metavar="NAMES", help="Any of sex,age,race,admission_type,admission_location."),
]
Figures = Annotated[bool, Option(help="Without figures, it answers in seconds.")]


def analyze(
    tags: Tags = None,
    metric: Metric = None,
    config: Config = None,
    cohort: flag.Cohort = None,
    figures: Figures = True,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Show each experiment's scores, and write the figures, tables and report."""
    report, files = _publish(workspace, tags, metric, config, figures, cohort)
    if as_json:
        notes = report.notes + [note for overview in report.overviews for note in overview.notes]
        return say_json(
            files
            | {"experiments": report.experiments, "corrections": report.corrections, "notes": notes}
        )
    for overview in report.overviews:
        for table in overview.tables:
            _show_table(table)
        for note in overview.notes:
            say(note)
    _show_files(files)


def compare(
    first: Annotated[str | None, Argument(metavar="A", help="A run to test against B.")] = None,
    second: Annotated[str | None, Argument(metavar="B", help="Any run on the same cases.")] = None,
    tags: Tags = None,
    metric: Metric = None,
    config: Config = None,
    cohort: flag.Cohort = None,
    by: By = None,
    figures: Figures = True,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Test two runs, or else every controlled comparison. Writes the figures, tables and report."""
    if first is not None and (second is None or tags):
        raise GreenwhiteError("Name two runs, as in `compare A B`, or choose several with --tag.")
    asked = None if first is None or second is None else (first, second)
    report, files = _publish(workspace, tags, metric, config, figures, cohort, asked, by or ())
    skipped = {section.name: section.skipped for section in report.comparisons if section.skipped}
    if as_json:
        notes = report.notes + [note for section in report.comparisons for note in section.notes]
        found = {"differences": report.differences, "skipped": skipped}
        groups = {"groups": report.subgroups, "subgroup_tests": report.subgroup_tests} if by else {}
        words = {"findings": report.comparisons[0].findings} if asked else {}
        return say_json(files | found | groups | words | {"notes": list(dict.fromkeys(notes))})
    for table in (table for one in report.overviews for table in one.tables if cohort):
        if table.name.endswith("cohort"):
            _show_table(table)
    for section in report.comparisons:
        if section.findings:
            say(section.title, "bold")
            say("\n".join([*section.findings, section.tables[0].caption, *section.notes, ""]))
        elif section.name.endswith("subgroups"):
            for table in section.tables:
                _show_table(table)
            say("\n".join(section.notes))
        elif not section.skipped:
            say(f"{section.title}: see the report.")
    for name, reason in skipped.items():
        say(f"Skipped {name}. {reason}")
    _show_files(files)


def results(
    output: Annotated[Path, Option(metavar="FILE", help="Ending in .parquet or .csv.")],
    tags: Tags = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Write a row for each run, case and trial, with demographics."""
    from greenwhite.analysis.results_file import write_results

    with progress("Writing") as step:
        rows, runs, notes = write_results(Workspace(workspace), tags or (), output, step)
    if any(run.setup.is_restricted for run in runs):
        notes.append("Its rows are of single patients, and as restricted as their source.")
    for note in notes:
        warn(note)
    if as_json:
        return say_json({"file": output, "rows": rows, "runs": len(runs), "notes": notes})
    say(f"Rows written to {output}: {rows:,}. Runs: {len(runs):,}.")


def _publish(
    root: Path,
    tags: list[str] | None,
    metric: str | None,
    config: Path | None,
    figures: bool,
    cohort: Path | None,
    asked: tuple[str, str] | None = None,
    by: Sequence[str] = (),
) -> tuple["Report", dict[str, Path]]:
    from greenwhite.analysis.criteria import load_settings
    from greenwhite.analysis.grouping import read_variables
    from greenwhite.analysis.publishing import publish
    from greenwhite.analysis.report import analyse

    settings, space, by = load_settings(config, metric), Workspace(root), read_variables(by)
    with progress("Analysing") as step:
        report = analyse(space, settings, tags or (), step, asked=asked, cohort=cohort, by=by)
    for note in report.notes:
        warn(note)
    with progress("Drawing" if figures else "Writing") as step:
        return report, publish(report, space, step, figures)


def _show_table(table: "Table") -> None:
    say(table.title, "bold")
    say_table(table.headings, table.rows)
    say(f"{table.caption}\n")


def _show_files(files: dict[str, Path]) -> None:
    for name, path in files.items():
        say(f"{name.replace('_', ' ').capitalize()}: {path}")
