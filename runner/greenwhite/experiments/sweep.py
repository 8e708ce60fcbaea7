"""A matrix of experiments, read from a YAML file."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from greenwhite.episode import Masking
from greenwhite.errors import GreenwhiteError
from greenwhite.experiments.forecast import Forecast, forecast
from greenwhite.experiments.plan import ExperimentSpec, Plan, open_plan
from greenwhite.files.bundle import CONFIG_DIR
from greenwhite.files.progress import Progress
from greenwhite.files.settings import Settings, own_config, read_yaml, suggestion, validate
from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.build import build_warehouse
from greenwhite.warehouse.build_settings import BuildSettings, settings_of_last_build
from greenwhite.warehouse.cohort_build import built_cohort
from greenwhite.warehouse.connection import open_warehouse
from greenwhite.warehouse.provenance import provenance_of

Options = dict[str, Any]

MOST_EXPERIMENTS = 1_000


class SweepEntry(ExperimentSpec):
    tag: str
    masking: Masking | None = None


class _Block(Settings):
    models: list[str]
    conditions: list[str]


class _SweepFile(Settings):
    defaults: Options | None = None
    models: dict[str, Options]
    conditions: dict[str, Options | None]
    matrix: list[_Block]


def read_sweep(path: Path, overrides: Options, only: list[str]) -> list[SweepEntry]:
    """Later settings win: the defaults, the model's, the condition's, then `overrides`."""
    if path == Path("configs/experiments.yaml"):
        # The bundled sweep costs money, so it never stands in for another program's file.
        path = path if own_config(path.name) or path.exists() else CONFIG_DIR / path.name
    sweep = validate(_SweepFile, read_yaml(path), str(path))
    if sum(len(block.models) * len(block.conditions) for block in sweep.matrix) > MOST_EXPERIMENTS:
        raise GreenwhiteError(f"{path} has more than {MOST_EXPERIMENTS:,} experiments. Split it.")
    entries: dict[str, SweepEntry] = {}
    for block in sweep.matrix:
        _require(block.models, sweep.models, f"{path}: the matrix names the model")
        _require(block.conditions, sweep.conditions, f"{path}: the matrix names the condition")
        for model in block.models:
            for condition in block.conditions:
                tag = f"{model}_{condition}"
                own = sweep.models[model] | (sweep.conditions[condition] or {})
                options = (sweep.defaults or {}) | own
                if "tag" in options:
                    raise GreenwhiteError(f"{path}: a tag cannot be set; this one is {tag}.")
                values = options | overrides | {"tag": tag}
                entry = validate(SweepEntry, values, f"{path}, experiment {tag}")
                if entries.setdefault(tag, entry) != entry:
                    raise GreenwhiteError(f"{path}: two experiments would have the tag {tag}.")
    chosen = [e for tag, e in entries.items() if any(fnmatchcase(tag, like) for like in only)]
    if not chosen:
        raise GreenwhiteError(
            f"Nothing to run. {path} has: {', '.join(entries) or 'no experiment'}."
        )
    return chosen


def check_sweep(workspace: Workspace, entries: list[SweepEntry]) -> None:
    """A missing key should be found now, not at the ninth experiment in the night."""
    problems: dict[str, list[str]] = {}
    for entry in entries:
        try:
            with open_plan(workspace, entry) as plan:
                plan.check_access()
                if entry.masking in (None, plan.manifest.conditions.masking):
                    plan.experiment.reconcile(plan.manifest)
        except GreenwhiteError as error:
            problems.setdefault(str(error), []).append(entry.tag)
    if problems:
        lines = [f"{', '.join(tags)}: {problem}" for problem, tags in problems.items()]
        raise GreenwhiteError("\n".join([*lines, "Nothing was run. --only picks part of a sweep."]))


def forecast_sweep(workspace: Workspace, entries: list[SweepEntry]) -> list[Forecast]:
    forecasts = []
    for entry in entries:
        with open_plan(workspace, entry) as plan:
            forecasts.append(forecast(plan))
    return forecasts


@contextmanager
def open_entry(
    workspace: Workspace,
    entry: SweepEntry,
    progress: Callable[[str], AbstractContextManager[Progress]],
) -> Iterator[Plan]:
    """Masking is fixed when a warehouse is built, so another mode gets one of its own."""
    source = workspace
    if (
        entry.masking
        and not entry.episodes
        and entry.masking != (made := provenance_of(workspace.database)).masking
    ):
        source = Workspace(workspace.root / f"masking_{entry.masking}")
        settings = settings_of_last_build(workspace, entry.masking, made.task, made.cutoff_hours)
        _refuse_an_edited_cohort(workspace, settings)
        with progress(f"Building with {entry.masking} masking") as report:
            build_warehouse(source, settings, progress=report)
    with open_plan(workspace, entry, source) as plan:
        if entry.masking not in (None, plan.manifest.conditions.masking):
            raise GreenwhiteError(f"{entry.episodes} was not frozen with {entry.masking} masking.")
        yield plan


def _refuse_an_edited_cohort(workspace: Workspace, settings: BuildSettings) -> None:
    """The two masking modes would be played on different cases."""
    with open_warehouse(workspace.database) as connection:
        built = built_cohort(connection)
    if built and settings.cohort:
        built.require_file(settings.cohort, "this warehouse", has_own_cases=bool(settings.cases))


def _require(names: list[str], defined: dict[str, Any], context: str) -> None:
    for name in names:
        if name not in defined:
            raise GreenwhiteError(
                f"{context} '{name}', which is not defined; {suggestion(name, defined)}"
            )
