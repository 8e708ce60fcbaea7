"""Analyses and compares a workspace's experiments, and writes all that comes of it."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from greenwhite.analysis.asked import ASKED, asked_section
from greenwhite.analysis.comparison import comparison_sections, difference_row
from greenwhite.analysis.content import Chart, Section, Table
from greenwhite.analysis.contrasts import Contrast
from greenwhite.analysis.criteria import AnalysisSettings, load_settings
from greenwhite.analysis.experiment import experiment_section
from greenwhite.analysis.factors import Naming, is_open_demo, synthetic_mark
from greenwhite.analysis.figures import write_figure
from greenwhite.analysis.finding import find_runs
from greenwhite.analysis.logs import Profiles, within_cohort
from greenwhite.analysis.methods import methods
from greenwhite.analysis.overview import cautions, overview_section, summary_row
from greenwhite.analysis.questions import QUESTIONS
from greenwhite.analysis.run import Run
from greenwhite.analysis.spending import cost_section, tool_use_section
from greenwhite.analysis.stored import JUDGE
from greenwhite.analysis.subgroups import Subgroups
from greenwhite.analysis.tables import Fields, write_csv, write_table
from greenwhite.errors import GreenwhiteError
from greenwhite.files import markdown
from greenwhite.files.progress import Progress, silent
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.sources.open_demos import OPEN_DATA_NOTICE

_Part = TypeVar("_Part", Section, Chart, Table)
# A file's name does not depend on what else is reported.
_TASK_NAMES = {"replay": ("", "Replay"), "workup": ("workup_", "Work-up")}


@dataclass(frozen=True)
class Report:
    """`experiments`, `differences`, `subgroups` and `subgroup_tests` are the rows of CSV files.

    Each task on each collection has its own overview and comparisons, MIMIC's replay task first.
    """

    runs: list[Run]
    tags: Sequence[str]
    settings: AnalysisSettings
    notes: list[str]
    latest: datetime
    methods: dict[str, str]
    overviews: list[Section] = field(default_factory=list)
    comparisons: list[Section] = field(default_factory=list)
    details: list[Section] = field(default_factory=list)
    experiments: list[Fields] = field(default_factory=list)
    differences: list[Fields] = field(default_factory=list)
    subgroups: list[Fields] = field(default_factory=list)
    subgroup_tests: list[Fields] = field(default_factory=list)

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
    *,
    asked: tuple[str, str] | None = None,
    cohort: Path | None = None,
    by: Sequence[str] = (),
) -> Report:
    """Writes nothing. With `asked`, those two runs are all that is read and compared."""
    runs, notes = _find(workspace, tags, asked, progress)
    wanted = [run.name for run in runs]
    if cohort:
        narrowed = [within_cohort(workspace, own, cohort, progress) for own in _studies(runs)]
        runs = sorted((r for own, _ in narrowed for r in own), key=lambda r: wanted.index(r.name))
        notes += [note for _, left_out in narrowed for note in left_out]
        if asked and len(runs) < len(wanted):
            raise GreenwhiteError(notes[-1])
    report = Report(
        runs=[],
        tags=asked or tags,
        settings=settings,
        notes=notes + cautions(runs),
        latest=max(run.created for run in runs),
        methods=methods(runs, settings, by),
    )
    pair = asked_section(runs[0], runs[1], settings) if asked else None
    profiles = Profiles(workspace, runs, progress) if by else None
    stems = _file_names(sorted(run.setup.collection or "" for run in runs))
    folders, has_workups = _file_names(wanted), any(run.setup.task == "workup" for run in runs)
    for own in _studies(runs):
        task, collection, naming = own[0].setup.task, own[0].setup.collection, Naming(own)
        own.sort(key=lambda run: naming.labels[run].casefold())
        tested = settings.tested(task)[0]
        metric, names = (
            tested.removeprefix(JUDGE),
            {run: run.name for run in own} if pair else naming.labels,
        )
        groups = profiles and Subgroups(by, profiles, {r: names[r] for r in own}, tested, settings)
        # Where all runs are replays, nothing needs telling apart.
        stated: Fields = {"task": task} if has_workups else {}
        named: Fields = stated | ({"collection": collection} if collection else {})
        sections = [overview_section(own, naming, metric)]
        compared = (
            [(ASKED, pair[0].title, [pair[0]], pair[1])]
            if pair
            else _questions(own, naming, settings, progress)
        )
        for name, title, found, contrasts in compared:
            sections += found + (groups.test_section(name, title, contrasts) if groups else [])
            report.differences.extend(difference_row(name, one) | named for one in contrasts)
        if groups:
            sections.append(groups.score_section(folders))
            report.subgroups.extend(groups.scores)
            report.subgroup_tests.extend(groups.tests)
        if not pair:
            sections += [tool_use_section(own, naming), cost_section(own, naming, metric)]
        if stated:
            sections = [_within(*_TASK_NAMES[task], one) for one in sections]
        if collection:
            sections = [_within(f"cases_{stems[collection]}_", collection, one) for one in sections]
        report.runs.extend(own)
        report.overviews.append(sections[0])
        report.comparisons.extend(sections[1:])
        report.experiments.extend(summary_row(run) | stated for run in own)
        report.details.extend(
            experiment_section(r, naming.in_full(r), folders[r.name]) for r in own
        )
    return report


def _find(
    workspace: Workspace, tags: Sequence[str], asked: tuple[str, str] | None, progress: Progress
) -> tuple[list[Run], list[str]]:
    if not asked:
        return find_runs(workspace.experiments, tags, progress)
    (first, notes), (second, more) = (
        find_runs(workspace.experiments, [t], progress) for t in asked
    )
    if len(first + second) > 2 or first[0].name == second[0].name:
        names = ", ".join(run.name for run in first + second)
        raise GreenwhiteError(f"Name two different runs. These stand for {names}.")
    return first + second, list(dict.fromkeys(notes + more))


def _studies(runs: Sequence[Run]) -> list[list[Run]]:
    studies: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        studies.setdefault((run.setup.collection or "", run.setup.task), []).append(run)
    return [studies[key] for key in sorted(studies)]


def _questions(
    runs: Sequence[Run], naming: Naming, settings: AnalysisSettings, progress: Progress
) -> Iterator[tuple[str, str, list[Section], list[Contrast]]]:
    setup = runs[0].setup
    for done, question in enumerate(QUESTIONS):
        progress(f"Comparing: {question.title}", done, len(QUESTIONS))
        if setup.task in question.tasks and not (setup.collection and question.name == "cutoff"):
            found = comparison_sections(question, runs, naming, settings)
            yield question.name, question.title, *found


def _within(prefix: str, title: str, section: Section) -> Section:
    """With `title` before every title, and `prefix` before every file's name."""

    def named(part: _Part) -> _Part:
        name = part.name if "/" in part.name else prefix + part.name  # a run's own folder
        return replace(part, name=name, title=f"{title}. {part.title}")

    charts, tables = [named(one) for one in section.charts], [named(one) for one in section.tables]
    return replace(named(section), charts=charts, tables=tables)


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
    write_csv(report.experiments, places["summary_table"])
    subgroups, written = workspace.experiments / "subgroups.csv", [places["methods"]]
    if report.subgroups:
        write_csv(report.subgroups, places.setdefault("subgroups", subgroups))
    else:
        subgroups.unlink(missing_ok=True)
    tests = {"comparisons": report.differences, "subgroup_tests": report.subgroup_tests}
    for name in (name for name, rows in tests.items() if rows):
        written.append(places["tables"] / f"{name}.csv")
        write_csv(tests[name], written[-1])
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
        count=len(report.experiments),
        methods=report.methods,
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
        stream.writelines(
            template.generate(version=version("greenwhite"), drawn=pictures, **content)
        )


def _with_code(text: str) -> Markup:
    """Notes put commands between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in parts)
