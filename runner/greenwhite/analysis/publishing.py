"""Writes a report: its tables, its figures and its page."""

import json
from base64 import b64encode
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from greenwhite.analysis.criteria import load_settings
from greenwhite.analysis.factors import is_open_demo, synthetic_mark
from greenwhite.analysis.figures import write_figure
from greenwhite.analysis.report import Report, analyse
from greenwhite.analysis.tables import write_csv, write_table
from greenwhite.files import markdown
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.sources.open_demos import OPEN_DATA_NOTICE


def write_report(workspace: Workspace, progress: Progress = silent) -> Path:
    """Analyse and compare everything, and return where the HTML report is."""
    report = analyse(workspace, load_settings(), progress=progress)
    return publish(report, workspace, progress)["report"]


def publish(
    report: Report, workspace: Workspace, progress: Progress = silent, draw: bool = True
) -> dict[str, Path]:
    """Writes the tables, figures and page, and returns where each is."""
    root = workspace.root
    places = {
        "summary_table": workspace.experiments / "summary_table.csv",
        "figures": root / "figures",
        "tables": root / "tables",
        "methods": root / "tables" / "methods.md",
        "report": root / "report.html",
    }
    if report.experiments:
        write_csv(report.experiments, places["summary_table"])
    else:
        del places["summary_table"]
    subgroups, written = workspace.experiments / "subgroups.csv", [places["methods"]]
    if report.subgroups:
        write_csv(report.subgroups, places.setdefault("subgroups", subgroups))
    else:
        subgroups.unlink(missing_ok=True)
    lists = {"comparisons": report.differences, "subgroup_tests": report.subgroup_tests}
    lists["medcorr_summary"] = report.corrections
    for name in (name for name, rows in lists.items() if rows):
        written.append(places["tables"] / f"{name}.csv")
        write_csv(lists[name], written[-1])
    with replacing(places["methods"]) as stream:
        stream.write(
            "\n".join(f"**{k}.** {markdown.plain(v)}\n" for k, v in report.methods.items())
        )
    for section in report.sections:
        for table in section.tables:
            written += write_table(table, places["tables"])

    charts = [chart for section in report.sections for chart in section.charts]
    pictures = {}
    for done, chart in enumerate(charts):
        progress(chart.name, done, len(charts))
        if files := write_figure(chart, places["figures"], root / ".cache" / "matplotlib", draw):
            pictures[chart.name] = files[0]
            written += files
    write_page(
        places["report"],
        pictures,
        overviews=report.overviews,
        comparisons=report.comparisons,
        experiments=report.details,
        notes=report.notes,
        synthetic=synthetic_mark(report.runs),
        open_data=any(is_open_demo(run.setup) for run in report.runs) and OPEN_DATA_NOTICE,
        has_workups=any(run.setup.task == "workup" for run in report.runs),
        latest=report.latest,
        count=len(report.experiments + report.corrections),
        methods=report.methods,
    )
    _remove_stale(root, written, spare_other_runs=bool(report.tags))
    return places


def _remove_stale(root: Path, written: list[Path], spare_other_runs: bool) -> None:
    """A figure left from an earlier analysis would pass for a current one. A user's files stay."""
    ledger = root / ".cache" / "analysis.json"
    current = [path.relative_to(root).as_posix() for path in written]
    earlier: set[str] = set()
    with suppress(OSError, ValueError, TypeError):
        earlier = set(json.loads(ledger.read_bytes()))
    if spare_other_runs:
        renewed = {"figures", "tables", *(name.rpartition("/")[0] for name in current)}
        current += sorted(name for name in earlier if name.rpartition("/")[0] not in renewed)
    # Where letter case is ignored, an old name can be a current file.
    kept = {name.casefold() for name in current}
    for folder in (root / "figures", root / "tables"):
        for path in list(folder.rglob("*")):
            name = path.relative_to(root).as_posix()
            if name in earlier and name.casefold() not in kept:
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()
    with replacing(ledger) as stream:
        json.dump(current, stream)


def write_page(path: Path, pictures: dict[str, Path], **content: Any) -> None:
    """`pictures` holds each chart's PNG by the chart's name."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda name: b64encode(pictures[name].read_bytes()).decode()
    environment.filters["with_code"] = _with_code
    template = environment.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    with replacing(path) as stream:
        stream.writelines(
            template.generate(version=version("greenwhite"), drawn=pictures, **content)
        )


def _with_code(text: str) -> Markup:
    """Notes put commands between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in parts)
