"""Analyses and compares a workspace's experiments."""

import fnmatch
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from glob import escape
from itertools import combinations, count
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from greenwhite.analysis.comparison import comparison_sections, difference_row
from greenwhite.analysis.content import Chart, Section, Table
from greenwhite.analysis.contrasts import Contrast
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.experiment import experiment_section
from greenwhite.analysis.factors import Naming, synthetic_mark
from greenwhite.analysis.finding import find_runs
from greenwhite.analysis.logs import read_profiles, within_cohort
from greenwhite.analysis.methods import methods
from greenwhite.analysis.overview import cautions, overview_section, summary_row
from greenwhite.analysis.questions import QUESTIONS
from greenwhite.analysis.run import Run
from greenwhite.analysis.spending import cost_section, tool_use_section
from greenwhite.analysis.stored import JUDGE
from greenwhite.analysis.subgroups import Subgroups
from greenwhite.analysis.tables import Fields
from greenwhite.analysis.two_runs import ASKED, asked_section
from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress, silent
from greenwhite.files.settings import suggestion
from greenwhite.files.workspace import MEDCORR_PREFIX, Workspace

if TYPE_CHECKING:
    from greenwhite.analysis.corrections import Corrections

# A comparison's name and title, its sections and its tests.
_Compared = tuple[str, str, list[Section], list[Contrast]]
_Part = TypeVar("_Part", Section, Chart, Table)
# A file's name does not depend on what else is reported.
_TASK_NAMES = {"replay": ("", "Replay"), "workup": ("workup_", "Work-up")}


@dataclass(frozen=True)
class Report:
    """Each list of `Fields` is the rows of a CSV file.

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
    corrections: list[Fields] = field(default_factory=list)
    subgroups: list[Fields] = field(default_factory=list)
    subgroup_tests: list[Fields] = field(default_factory=list)

    @property
    def sections(self) -> list[Section]:
        return [*self.overviews, *self.comparisons, *self.details]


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
    named = list(asked or tags)
    of_notes = [tag for tag in named if _is_of_notes(workspace, tag)]
    others = [tag for tag in named if tag not in of_notes]
    if of_notes and (cohort or by or (asked and others)):
        raise GreenwhiteError(
            f"'{of_notes[0]}' corrects notes. It has no patients, and no case of a diagnosis run."
        )
    # Only the runs that are meant are looked for, so that a missing one is an error.
    may_correct = bool(of_notes) or not (named or cohort or by)
    found = _corrections(workspace, settings, of_notes, asked) if may_correct else None
    has_others = others if named else any(workspace.experiments.rglob("*.json"))
    runs, notes = _find(workspace, others, asked, progress) if has_others or not found else ([], [])
    if cohort:
        runs = _narrowed(workspace, runs, cohort, notes, progress)
        if asked and len(runs) < len(asked):
            raise GreenwhiteError(notes[-1])
    report = Report(
        runs=[],
        tags=named,
        settings=settings,
        notes=notes + cautions(runs),
        latest=max([run.created for run in runs] + ([found.latest] if found else [])),
        methods=methods(runs, settings, by) if runs else {},
    )
    report.notes.extend(_disclosures(runs, settings.smallest_group, bool(by)))
    profiles = read_profiles(workspace, runs, progress) if by else {}
    for study in _studies(runs):
        naming = Naming(study)
        own = sorted(study, key=lambda run: naming.labels[run].casefold())
        names = {run: run.name if asked else naming.labels[run] for run in own}
        tested = settings.tested(own[0].setup.task)[0]
        groups = Subgroups(by, profiles, names, tested, settings) if by else None
        compared = _asked(runs, settings) if asked else _questions(own, naming, settings, progress)
        _add_study(report, own, runs, naming, compared, groups, with_spending=not asked)
    if found:
        if not (runs or found.overviews):
            raise GreenwhiteError(" ".join(found.notes))
        report.notes.extend(found.notes)
        report.overviews.extend(found.overviews)
        report.comparisons.extend(found.comparisons)
        report.differences.extend(found.differences)
        report.corrections.extend(found.experiments)
        report.methods.update({"Error correction": found.methods} if found.methods else {})
    return report


def _add_study(
    report: Report,
    own: Sequence[Run],
    runs: Sequence[Run],
    naming: Naming,
    compared: Iterable[_Compared],
    groups: Subgroups | None,
    with_spending: bool,
) -> None:
    task, collection = own[0].setup.task, own[0].setup.collection
    metric = report.settings.tested(task)[0].removeprefix(JUDGE)
    folders = _file_names(run.name for run in runs)
    # Where all runs are replays, nothing needs telling apart.
    stated: Fields = {"task": task} if any(run.setup.task == "workup" for run in runs) else {}
    named: Fields = stated | ({"collection": collection} if collection else {})
    sections = [overview_section(own, naming, metric)]
    for name, title, found, contrasts in compared:
        sections += found + (groups.test_section(name, title, contrasts) if groups else [])
        for one in contrasts:
            pair, synthetic = (one.run.name, one.reference.name), bool(synthetic_mark([one.run]))
            report.differences.append(difference_row(name, *pair, one, synthetic) | named)
    if groups:
        sections.append(groups.score_section(folders))
        report.subgroups.extend(groups.scores)
        report.subgroup_tests.extend(groups.tests)
    if with_spending:
        sections += [tool_use_section(own, naming), cost_section(own, naming, metric)]
    if stated:
        sections = [_within(*_TASK_NAMES[task], one) for one in sections]
    if collection:
        stem = _file_names(sorted(run.setup.collection or "" for run in runs))[collection]
        sections = [_within(f"cases_{stem}_", collection, one) for one in sections]
    report.runs.extend(own)
    report.overviews.append(sections[0])
    report.comparisons.extend(sections[1:])
    report.experiments.extend(summary_row(run) | stated for run in own)
    report.details.extend(experiment_section(r, naming.in_full(r), folders[r.name]) for r in own)


def _disclosures(runs: Sequence[Run], least: int, is_split: bool) -> Iterator[str]:
    """Where aggregates tell of single patients after all."""
    real = [run for run in runs if run.setup.is_restricted]
    if few := [run.name for run in real if run.setup.cohort and run.metrics.patients < least]:
        yield f"Do not share this report: under {least} patients are in {', '.join(few)}."
    sets = {frozenset(run.outcomes.patients.tolist()) for run in real} if is_split else set()
    cases = {frozenset(run.outcomes.admissions.tolist()) for run in real} if is_split else set()
    if any(len(a ^ b) < least for group in (sets, cases) for a, b in combinations(group, 2)):
        yield (
            "Do not share these subgroups yet: two runs differ by a few cases, whose groups and "
            "scores could be worked out by subtraction. Finish the runs, or leave one out."
        )


def _is_of_notes(workspace: Workspace, tag: str) -> bool:
    """A bare tag that both kinds of run have means the diagnosis run."""
    is_there = any(path.name == tag for path in workspace.medcorr_runs.glob("*"))
    is_shared = any(workspace.experiments.glob(f"{escape(tag)}_*Z.json")) if is_there else False
    return tag.startswith(MEDCORR_PREFIX) or (is_there and not is_shared)


def _corrections(
    workspace: Workspace, settings: AnalysisSettings, tags: list[str], asked: tuple[str, str] | None
) -> "Corrections | None":
    if not (tags or workspace.medcorr_runs.exists()):
        return None
    from greenwhite.analysis.corrections import analyse_corrections, correction_tags

    known = correction_tags(workspace)
    for tag in (tag for tag in tags if not fnmatch.filter(known, tag.removeprefix(MEDCORR_PREFIX))):
        hint = suggestion(tag, known) if known else "there is no error-correction run"
        raise GreenwhiteError(f"No run is tagged '{tag}'; {hint}")
    return analyse_corrections(workspace, settings, tags, asked, settings.correction_metric)


def _narrowed(
    workspace: Workspace, runs: list[Run], cohort: Path, notes: list[str], progress: Progress
) -> list[Run]:
    kept: dict[str, Run] = {}
    for study in _studies(runs):
        narrowed, left_out = within_cohort(workspace, study, cohort, progress)
        kept |= {run.name: run for run in narrowed}
        notes += left_out
    return [kept[run.name] for run in runs if run.name in kept]


def _asked(runs: Sequence[Run], settings: AnalysisSettings) -> list[_Compared]:
    section, contrasts = asked_section(runs[0], runs[1], settings)
    return [(ASKED, section.title, [section], contrasts)]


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
) -> Iterator[_Compared]:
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


def _file_names(texts: Iterable[str]) -> dict[str, str]:
    """A name for each that is its own even where letter case is ignored."""
    taken, found = set(), {}
    for text in dict.fromkeys(texts):
        stem = re.sub(r"[^\w.+@=-]", "_", text.replace("/", "--")).lstrip(".")[-120:] or "run"
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        found[text] = next(name for name in names if name.casefold() not in taken)
        taken.add(found[text].casefold())
    return found
