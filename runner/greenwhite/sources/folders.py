"""Finds one release of MIMIC-IV at or below the folder that the user named."""

import re
from collections.abc import Iterator
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.sources.tables import table_specs

FLAGS = {"hosp": "--mimic", "note": "--notes", "ed": "--ed"}
# In order of preference; "" is a folder of Parquet parts.
_SUFFIXES = (".csv.gz", ".csv", ".tsv.gz", ".tsv", ".parquet", "")
# MIMIC-IV 1.0 keeps patients and admissions in core/.
_MODULE_FOLDERS = {"hosp": ("hosp", "core"), "note": ("note",), "ed": ("ed",)}
# Only what a download creates is entered, so naming a home folder does not search all of it.
_DOWNLOAD_FOLDER = re.compile(r"physionet.*|files|mimic|mimic[-_ ]?(iv|4).*|v?\d+(\.\d+)+", re.I)
_NOTES_FOLDER = re.compile(r"mimic[-_ ]?(iv|4)[-_ ]?note.*", re.I)
_DEMO_FOLDER = re.compile(r"mimic.*demo.*", re.I)
_VERSION = re.compile(r"v?\d+(\.\d+)+|latest", re.I)
_DEEPEST = 5


def find_release(named: Path, module: str) -> Path:
    """The one folder that holds `module`; `named` itself if there is none."""
    return _only(_releases(named, module), named, module) or named


def table_paths(release: Path, module: str, table: str) -> list[Path]:
    """Every form in which the release holds the table, the preferred one first."""
    modules = [path for name in _MODULE_FOLDERS[module] for path in _named(release, name)]
    for folder in (*modules, release):
        found = [path for suffix in _SUFFIXES for path in _named(folder, table + suffix)]
        if found := [path for path in found if parquet_parts(path) or _is_table_file(path)]:
            return found
    return []


def parquet_parts(folder: Path) -> list[Path]:
    """Spark and others leave checksums and markers, named with . or _, among the parts."""
    return [
        path
        for path in sorted(folder.rglob("*") if folder.is_dir() else ())
        if path.suffix.lower() in (".parquet", ".parq", ".pq")
        and path.is_file()
        and not any(name.startswith((".", "_")) for name in path.relative_to(folder).parts)
    ]


def notes_inside(mimic: Path) -> Path | None:
    folder = _above_module(mimic, "hosp")
    if _releases(mimic, "note"):
        return mimic
    return folder if _releases(folder, "note") else None


def notes_beside(mimic: Path) -> Path | None:
    """PhysioNet puts files/mimic-iv-note/2.2 beside files/mimiciv/3.1."""
    folder = _above_module(mimic, "hosp")
    for parent in folder.parents[:2]:
        beside = [path for path in _entries(parent) if _NOTES_FOLDER.fullmatch(path.name)]
        if beside := [path for path in beside if _releases(path, "note")]:
            # With several, `find_release` asks which.
            return beside[0] if len(beside) == 1 else parent
        if not _DOWNLOAD_FOLDER.fullmatch(parent.name):
            break
    return None


def ed_near(mimic: Path) -> Path | None:
    """The ED tables in or beside these hospital tables. A demo goes only with a demo."""
    hosp = find_release(mimic, "hosp")
    for folder in (hosp, *hosp.parents[:2]):
        # A folder beside it that has hospital tables of its own is another set of patients.
        found = [
            release
            for release in _releases(folder, "ed")
            if _is_demo(release) == _is_demo(hosp)
            and (release == hosp or not table_paths(release, "hosp", "patients"))
        ]
        if found or (folder != hosp and not _DOWNLOAD_FOLDER.fullmatch(folder.name)):
            return _only(found, folder, "ed")
    return None


def _is_demo(release: Path) -> bool:
    """Of mimic-iv-demo/ and mimic-iv-demo/2.2/, but not of mimic-demos/mimiciv/3.1/."""
    named = release.parent if _VERSION.fullmatch(release.name) else release
    return bool(_DEMO_FOLDER.fullmatch(named.name))


def _only(releases: list[Path], named: Path, module: str) -> Path | None:
    if len(releases) > 1:
        listed = "".join(f"\n  {release}" for release in releases)
        raise GreenwhiteError(
            f"{named} holds several releases. Name one of them with {FLAGS[module]}:{listed}"
        )
    return releases[0] if releases else None


def _releases(named: Path, module: str) -> list[Path]:
    found = _releases_below(_above_module(named, module), module, _DEEPEST)
    # A link such as `latest -> 3.1` is no second release.
    return list({release.resolve(): release for release in found}.values())


def _releases_below(folder: Path, module: str, depth: int) -> Iterator[Path]:
    specs = [spec for spec in table_specs().values() if spec.module == module]
    # A stray labevents file does not make a release.
    tables = [spec.name for spec in specs if not spec.task] or [spec.name for spec in specs]
    if any(table_paths(folder, module, table) for table in tables):
        yield folder
    elif depth:
        for child in _entries(folder):
            if _DOWNLOAD_FOLDER.fullmatch(child.name):
                yield from _releases_below(child, module, depth - 1)


def _above_module(folder: Path, module: str) -> Path:
    is_module = folder.name.lower() in _MODULE_FOLDERS[module] and folder.is_dir()
    return folder.parent if is_module else folder


def _is_table_file(path: Path) -> bool:
    # A dangling link counts, so that it is refused and not taken for absent evidence.
    return bool(path.suffix) and not path.is_dir()


def _named(folder: Path, name: str) -> list[Path]:
    return [path for path in _entries(folder) if path.name.lower() == name]


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise GreenwhiteError(f"Cannot read {folder}: {error.strerror}.") from error
