"""Decides which models a build must redo, by comparing its inputs with the last good build's."""

import hashlib
import json
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from greenwhite.files.bundle import PROJECT_DIR, rule_files
from greenwhite.sources.tables import SourceFile
from greenwhite.synthetic import MARKER
from greenwhite.warehouse.settings import BuildSettings
from greenwhite.warehouse.sources import source_state

# Keyed by the dbt selector of what must be redone when the value changes.
Inputs = dict[str, str]

EVERYTHING = "package:greenwhite"
_PACKAGE = Path(__file__).resolve().parents[1]


def project_files() -> list[Path]:
    project = PROJECT_DIR / "warehouse"
    return [*project.rglob("*.sql"), *project.rglob("*.yml"), PROJECT_DIR / "dbt_project.yml"]


def current_inputs(settings: BuildSettings, sources: list[SourceFile]) -> Inputs:
    code = [path for path in project_files() if "medcorr" not in (path.parent.name, path.stem)]
    code += [*(_PACKAGE / "terminology").rglob("*.py"), _PACKAGE / "warehouse" / "dbt_plugin.py"]
    code += (_PACKAGE / "warehouse").glob("masking*.py")
    names = [*rule_files("terminology").values(), *filter(None, [settings.names])]
    tabular = version("simple-icd-10-cm")
    return {
        EVERYTHING: f"{digest(code)} {tabular}",
        "int_masking_settings+ int_header_effects+": f"{settings.masking} {digest(names)}",
        "few_admissions_are_set_aside": str(settings.max_set_aside),
        **{f"{name}+": digest([seed]) for name, seed in rule_files().items()},
        **{f"source:{source.module}.{source.table}+": _file_state(source) for source in sources},
    }


def outdated(built: Inputs | None, current: Inputs) -> list[str]:
    """dbt selectors for what changed; none if the warehouse is up to date."""
    if built is None or built.get(EVERYTHING) != current[EVERYTHING]:
        return [EVERYTHING]
    return [selector for selector, state in current.items() if built.get(selector) != state]


def digest(paths: Iterable[Path]) -> str:
    digests = sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in paths)
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def _file_state(source: SourceFile) -> str:
    if source.path is None:
        return "absent"
    return json.dumps([source_state(source), source.path.with_name(MARKER).exists()])
