"""Analyses and compares a workspace's experiments, and writes all that comes of it."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from greenwhite.analysis.comparison import comparison_sections
from greenwhite.analysis.content import Chart, Section, Table
from greenwhite.analysis.contrasts import EXACT_UP_TO, FLIPS
from greenwhite.analysis.criteria import AnalysisSettings, load_settings
from greenwhite.analysis.experiment import experiment_section
from greenwhite.analysis.factors import Naming, is_open_demo, synthetic_mark
from greenwhite.analysis.figures import write_figure
from greenwhite.analysis.finding import find_runs
from greenwhite.analysis.overview import cautions, overview_section, summary_row
from greenwhite.analysis.questions import QUESTIONS
from greenwhite.analysis.run import Run
from greenwhite.analysis.spending import cost_section, tool_use_section
from greenwhite.analysis.tables import Fields, write_csv, write_table
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.scoring.statistics import RESAMPLES
from greenwhite.sources.open_demos import OPEN_DATA_NOTICE

_Part = TypeVar("_Part", Section, Chart, Table)
# A file's name does not depend on what else is reported.
_TASK_NAMES = {"replay": ("", "Replay"), "workup": ("workup_", "Work-up")}


@dataclass(frozen=True)
class Report:
    """`experiments` and `differences` are the rows of the two CSV files.

    Each task on each collection has its own overview and comparisons, MIMIC's replay task first.
    """

    runs: list[Run]
    tags: Sequence[str]
    settings: AnalysisSettings
    notes: list[str]
    overviews: list[Section]
    comparisons: list[Section]
    details: list[Section]
    experiments: list[Fields]
    differences: list[Fields]

    @property
    def overview(self) -> Section:
        return self.overviews[0]

    @property
    def sections(self) -> list[Section]:
        return [*self.overviews, *self.comparisons, *self.details]


def write_report(workspace: Workspace, progress: Progress = silent) -> Path:
    """Analyse and compare everything, and return where the HTML report is."""
    report = analyse(workspace, load_settings(), progress=progress)
    return publish(report, workspace, progress)["report"]


def analyse(
    workspace: Workspace,
    settings: AnalysisSettings,
    tags: Sequence[str] = (),
    progress: Progress = silent,
) -> Report:
    """Writes nothing."""
    runs, notes = find_runs(workspace.experiments, tags, progress)
    tasks = {run.setup.task for run in runs}
    studies = sorted({(run.setup.collection or "", run.setup.task) for run in runs})
    stems = _file_names(collection for collection, _ in studies)
    names: dict[Run, str] = {}
    overviews, comparisons, experiments, differences = [], [], [], []
    for collection, task in studies:
        own = [r for r in runs if (r.setup.collection or "", r.setup.task) == (collection, task)]
        naming, metric = Naming(own), settings.tested(task)[0]
        own.sort(key=lambda run: naming.labels[run].casefold())
        names |= {run: naming.in_full(run) for run in own}
        # Where all runs are replays, nothing needs telling apart.
        stated: Fields = {"task": task} if "workup" in tasks else {}
        experiments += [summary_row(run) | stated for run in own]
        sections = [overview_section(own, naming, metric)]
        for done, question in enumerate(QUESTIONS):
            progress(f"Comparing: {question.title}", done, len(QUESTIONS))
            if task in question.tasks and not (collection and question.factor == "cutoff_hours"):
                found, rows = comparison_sections(question, own, naming, settings)
                sections += found
                named: Fields = {"collection": collection} if collection else {}
                differences += [row | stated | named for row in rows]
        sections += [tool_use_section(own, naming), cost_section(own, naming, metric)]
        if stated:
            sections = [_within(*_TASK_NAMES[task], one) for one in sections]
        if collection:
            sections = [_within(f"cases_{stems[collection]}_", collection, one) for one in sections]
        overview, *others = sections
        overviews.append(overview)
        comparisons += others
    runs, folders = list(names), _file_names(run.name for run in names)
    return Report(
        runs=runs,
        tags=tags,
        settings=settings,
        notes=notes + cautions(runs),
        overviews=overviews,
        comparisons=comparisons,
        details=[experiment_section(run, names[run], folders[run.name]) for run in runs],
        experiments=experiments,
        differences=differences,
    )


def _within(prefix: str, title: str, section: Section) -> Section:
    """With `title` before every title, and `prefix` before every file's name."""

    def named(part: _Part) -> _Part:
        return replace(part, name=prefix + part.name, title=f"{title}. {part.title}")

    charts, tables = [named(one) for one in section.charts], [named(one) for one in section.tables]
    return replace(named(section), charts=charts, tables=tables)


def publish(report: Report, workspace: Workspace, progress: Progress = silent) -> dict[str, Path]:
    """Writes the tables, figures and page, and returns where each is."""
    root = workspace.root
    places = {
        "summary_table": workspace.experiments / "summary_table.csv",
        "figures": root / "figures",
        "tables": root / "tables",
        "report": root / "report.html",
    }
    write_csv(report.experiments, places["summary_table"])
    written = []
    if report.differences:
        written.append(places["tables"] / "comparisons.csv")
        write_csv(report.differences, written[-1])
    for section in report.sections:
        for table in section.tables:
            written += write_table(table, places["tables"])

    charts = [chart for section in report.sections for chart in section.charts]
    pictures = {}
    for done, chart in enumerate(charts):
        progress(chart.name, done, len(charts))
        png, pdf = write_figure(chart, places["figures"], root / ".cache" / "matplotlib")
        pictures[chart.name] = png
        written += [png, pdf]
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
        latest=max(run.created for run in report.runs),
        settings=report.settings,
        resamples=RESAMPLES,
        exact_up_to=EXACT_UP_TO,
        flips=FLIPS,
    )
    _remove_stale(root, written, spare_other_runs=bool(report.tags))
    return places


def _file_names(texts: Iterable[str]) -> dict[str, str]:
    """A name for each that is its own even where letter case is ignored."""
    taken, found = set(), {}
    for text in dict.fromkeys(texts):
        stem = re.sub(r"[^\w.+@=-]", "_", text.replace("/", "--")).lstrip(".")[-120:] or "run"
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        found[text] = next(name for name in names if name.casefold() not in taken)
        taken.add(found[text].casefold())
    return found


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
        stream.writelines(template.generate(version=version("greenwhite"), **content))


def _with_code(text: str) -> Markup:
    """Notes put commands between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in parts)
