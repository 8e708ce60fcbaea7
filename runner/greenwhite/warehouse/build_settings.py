"""What a build reads, and how that reaches the dbt process."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import Settings, load_config, overridden
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.protocol import Masking, Task
from greenwhite.sources.folders import notes_beside, notes_inside

PLAN_VARIABLE = "GREENWHITE_COHORT_PLAN"
_MEMORY_LIMIT = "4GiB"
_MAX_SET_ASIDE = 0.02
_CUTOFF_HOURS = 24
_CASE_SOURCE = "GREENWHITE_CASE_SOURCE"
_SIZE = re.compile(r"\d+(?:\.\d+)? ?[MG]i?B", re.I)


class _PathsConfig(Settings):
    mimic: Path
    notes: Path
    ed: Path | None = None
    names: Path | None = None
    case_columns: dict[str, str | None] | None = None
    memory_limit: str = _MEMORY_LIMIT
    max_set_aside: float = Field(default=_MAX_SET_ASIDE, ge=0, lt=1)
    cutoff_hours: int = Field(default=_CUTOFF_HOURS, ge=0, le=10_000)


class CaseSource(Settings):
    """A file of the user's own cases, which takes the place of MIMIC's tables."""

    path: Path
    codes: Path = Field(description="The table of the codes chosen for diagnoses in words.")
    columns: dict[str, str | None] = {}
    is_open: bool = False


class _LastBuild(Settings):
    format_version: Literal[1] = 1
    mimic: Path
    notes: Path | None
    names: Path | None
    ed: Path | None = None
    cases: CaseSource | None = None
    cohort: Path | None = Field(default=None, exclude_if=lambda path: path is None)


@dataclass(frozen=True)
class BuildSettings:
    mimic: Path
    notes: Path | None  # Only a work-up can do without.
    names: Path | None = None
    masking: Masking = "labels"
    memory_limit: str = _MEMORY_LIMIT
    max_set_aside: float = _MAX_SET_ASIDE
    task: Task = "replay"
    cutoff_hours: int = _CUTOFF_HOURS
    ed: Path | None = None  # If it is not named, it is sought in and beside `mimic`.
    cases: CaseSource | None = None
    cohort: Path | None = None

    def environment(self) -> dict[str, str]:
        return {
            "GREENWHITE_MIMIC": str(self.mimic),
            "GREENWHITE_NOTES": str(self.notes or ""),
            "GREENWHITE_ED": str(self.ed or ""),
            "GREENWHITE_CASES": str(self.cases.path) if self.cases else "",
            _CASE_SOURCE: self.cases.model_dump_json() if self.cases else "",
            "GREENWHITE_NAMES": str(self.names or ""),
            "GREENWHITE_MASKING": self.masking,
            "GREENWHITE_MEMORY_LIMIT": self.memory_limit,
            "GREENWHITE_MAX_SET_ASIDE": str(self.max_set_aside),
            "GREENWHITE_TASK": self.task,
            "GREENWHITE_CUTOFF_HOURS": str(self.cutoff_hours),
            PLAN_VARIABLE: "",
            # Left set in the user's shell, this would turn dbt to the error-correction marts.
            "GREENWHITE_MEDCORR": "",
        }

    def remember(self, workspace: Workspace) -> None:
        with replacing(workspace.last_sources) as stream:
            paths = _LastBuild(
                mimic=self.mimic,
                notes=self.notes,
                names=self.names,
                ed=self.ed,
                cases=self.cases,
                cohort=self.cohort,
            )
            stream.write(paths.model_dump_json())


def resolve_settings(
    workspace: Workspace,
    *,
    config: Path | None = None,
    mimic: Path | None = None,
    notes: Path | None = None,
    names: Path | None = None,
    masking: Masking = "labels",
    memory_limit: str | None = None,
    task: Task | None = None,
    cutoff_hours: int | None = None,
    ed: Path | None = None,
    cases: Path | None = None,
    open_data: bool = False,
    cohort: Path | None = None,
) -> BuildSettings:
    """Flags, then the environment, then configs/paths.yaml, then the workspace's last build."""
    paths = load_config("paths.yaml", _PathsConfig, config)
    memory_limit = memory_limit or os.environ.get("GREENWHITE_MEMORY_LIMIT") or paths.memory_limit
    if not _SIZE.fullmatch(memory_limit):
        raise GreenwhiteError(f"'{memory_limit}' is no memory limit. Write it like 4GiB or 800MB.")
    share = {"max_set_aside": os.environ.get("GREENWHITE_MAX_SET_ASIDE") or None}
    max_set_aside = overridden(paths, share, "GREENWHITE_MAX_SET_ASIDE").max_set_aside
    task = task or ("workup" if os.environ.get("GREENWHITE_TASK") == "workup" else "replay")
    cutoff_hours = _cutoff_hours(task, cutoff_hours, paths)
    named_tables = mimic or notes or ed
    mimic = mimic or _path_variable("GREENWHITE_MIMIC")
    notes = notes or _path_variable("GREENWHITE_NOTES")
    # Set but empty, it says that there are none: so a build tells dbt.
    names_are_set = "GREENWHITE_NAMES" in os.environ
    names = names or (_path_variable("GREENWHITE_NAMES") if names_are_set else paths.names)
    cases = cases or (None if named_tables else _path_variable("GREENWHITE_CASES"))
    if not (cases or mimic or notes or config):
        built = _last_build(workspace)
        if built and (built.cases or not paths.mimic.expanduser().exists()):
            paths = paths.model_copy(
                update=built.model_dump(exclude_none=True, exclude={"cases", "cohort"})
            )
            cases = built.cases.path if built.cases else None
            names = names or paths.names
    if not notes:
        found = _absolute(_find_notes(_absolute(mimic or paths.mimic), paths.notes, bool(mimic)))
        notes = found if task == "replay" or notes_inside(found) else None
    # The configured ED tables belong to the configured patients, not to whichever are named.
    is_configured = not mimic or _absolute(mimic) == _absolute(paths.mimic)
    if "GREENWHITE_ED" in os.environ or not is_configured:
        ed = ed or _path_variable("GREENWHITE_ED")
    else:
        ed = ed or paths.ed
    return BuildSettings(
        mimic=_absolute(mimic or paths.mimic),
        notes=_absolute(notes) if notes else None,
        names=_absolute(names) if names else None,
        masking=masking,
        memory_limit=memory_limit,
        max_set_aside=max_set_aside,
        task=task,
        cutoff_hours=cutoff_hours,
        ed=_absolute(ed) if ed else None,
        cases=_case_source(workspace, cases, paths, open_data) if cases else None,
        cohort=cohort.expanduser().absolute() if cohort else None,
    )


def names_for_scoring(workspace: Workspace) -> Path | None:
    """The user's clinical names: those configured, or else those the warehouse was masked with."""
    built = _last_build(workspace)
    return resolve_settings(workspace).names or (built.names if built else None)


def settings_of_last_build(
    workspace: Workspace, masking: Masking, task: Task = "replay", cutoff_hours: int | None = None
) -> BuildSettings:
    built = _last_build(workspace)
    paths = built.model_dump(exclude={"format_version", "cases"}) if built else {}
    settings = resolve_settings(
        workspace, masking=masking, task=task, cutoff_hours=cutoff_hours, **paths
    )
    return replace(settings, cases=built.cases if built else None)


def _case_source(
    workspace: Workspace, path: Path, paths: _PathsConfig, is_open: bool
) -> CaseSource:
    # So a build tells dbt, whose workspace is only the draft and whose config may be another.
    if told := os.environ.get(_CASE_SOURCE):
        return CaseSource.model_validate_json(told)
    codes, columns = workspace.diagnosis_codes.resolve(), paths.case_columns or {}
    return CaseSource(path=_absolute(path), codes=codes, columns=columns, is_open=is_open)


def _cutoff_hours(task: Task, asked: int | None, paths: _PathsConfig) -> int:
    if asked is None:
        variable = {"cutoff_hours": os.environ.get("GREENWHITE_CUTOFF_HOURS") or None}
        return overridden(paths, variable, "GREENWHITE_CUTOFF_HOURS").cutoff_hours
    if task != "workup":
        raise GreenwhiteError("--cutoff-hours stops a work-up's clock. Add --task workup.")
    return overridden(paths, {"cutoff_hours": asked}, "--cutoff-hours").cutoff_hours


def _find_notes(mimic: Path, configured: Path, mimic_was_named: bool) -> Path:
    if _absolute(configured).exists():
        return (notes_inside(mimic) if mimic_was_named else None) or configured
    return notes_inside(mimic) or notes_beside(mimic) or configured


def _last_build(workspace: Workspace) -> _LastBuild | None:
    saved = workspace.last_sources
    if not saved.exists():
        return None
    try:
        return _LastBuild.model_validate_json(saved.read_bytes())
    except ValidationError:
        raise GreenwhiteError(f"{saved} is damaged. Run `greenwhite build --mimic DIR`.") from None


def _path_variable(name: str) -> Path | None:
    return Path(os.environ[name]) if os.environ.get(name) else None


def _absolute(path: Path) -> Path:
    return path.expanduser().resolve()
