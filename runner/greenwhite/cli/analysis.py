"""Commands that turn summaries into tables, figures and a report: analyze and compare."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, say, say_json, say_table, warn
from greenwhite.files.workspace import Workspace

if TYPE_CHECKING:
    from greenwhite.analysis.report import Report

Tags = Annotated[
    list[str] | None,
    Option("--tag", help="Only these runs: a tag, FOLDER/TAG or a pattern with *. Repeatable."),
]
Metric = Annotated[
    str | None,
    Option(
        help="What comparisons test, such as f1. Default: top1 (any label), and for work-ups "
        "principal_top1 and principal_top3."
    ),
]
Config = Annotated[
    Path | None, Option(metavar="FILE", help="Settings to lay over configs/analysis.yaml.")
]


def analyze(
    tags: Tags = None,
    metric: Metric = None,
    config: Config = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Show each experiment's scores, and write the figures, tables and report."""
    report, files = _publish(workspace, tags, metric, config)
    if as_json:
        notes = report.notes + [note for overview in report.overviews for note in overview.notes]
        return say_json(files | {"experiments": report.experiments, "notes": notes})
    for overview in report.overviews:
        for table in overview.tables:
            say(table.title, "bold")
            say_table(table.headings, table.rows)
            say(f"{table.caption}\n")
        for note in overview.notes:
            say(note)
    _show_files(files)


def compare(
    tags: Tags = None,
    metric: Metric = None,
    config: Config = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Show controlled comparisons, and write the figures, tables and report."""
    report, files = _publish(workspace, tags, metric, config)
    skipped = {section.name: section.skipped for section in report.comparisons if section.skipped}
    if as_json:
        notes = report.notes + [note for section in report.comparisons for note in section.notes]
        found = {"differences": report.differences, "skipped": skipped}
        return say_json(files | found | {"notes": list(dict.fromkeys(notes))})
    for section in report.comparisons:
        if section.findings:
            say(section.title, "bold")
            say("\n".join([*section.findings, section.tables[0].caption, *section.notes, ""]))
        elif not section.skipped:
            say(f"{section.title}: see the report.")
    for name, reason in skipped.items():
        say(f"Skipped {name}. {reason}")
    _show_files(files)


def _publish(
    root: Path, tags: list[str] | None, metric: str | None, config: Path | None
) -> tuple["Report", dict[str, Path]]:
    from greenwhite.analysis.criteria import load_settings
    from greenwhite.analysis.report import analyse, publish

    settings = load_settings(config, metric)
    with progress("Analysing") as step:
        report = analyse(Workspace(root), settings, tags or (), step)
    for note in report.notes:
        warn(note)
    with progress("Drawing") as step:
        return report, publish(report, Workspace(root), step)


def _show_files(files: dict[str, Path]) -> None:
    for name, path in files.items():
        say(f"{name.replace('_', ' ').capitalize()}: {path}")
