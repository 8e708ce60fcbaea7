"""The bundled dbt project, settings and rule tables, and the user's own copies of them."""

import os
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import column_key, first_cells, read_text

_PACKAGE = Path(__file__).resolve().parents[1]

PROJECT_DIR = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
CONFIG_DIR = PROJECT_DIR / "configs"
SEED_DIR = PROJECT_DIR / "warehouse" / "seeds"
EXAMPLE_CASES = _PACKAGE / "warehouse" / "cases" / "example_cases.csv"
RULES_VARIABLE = "GREENWHITE_RULES"

_PROMPTS = {
    "replay": _PACKAGE / "white" / "prompts" / "task.txt",
    "workup": _PACKAGE / "white" / "prompts" / "workup" / "task.txt",
}
_PLACES = b"\n{tools}\n\n{format}\n\n{patient}\n"
_GITIGNORE = """\
# MIMIC, and everything derived from it, is restricted.
/data/
outputs/
*.duckdb
*.csv.gz
.env
"""


def own_rules() -> Path:
    return Path(os.environ.get(RULES_VARIABLE) or "rules").resolve()


def rule_files(group: str = "") -> dict[str, Path]:
    """By name: the user's copy in ./rules, or else the bundled table.

    `group` is terminology, matcher, orders, cases, groups, or empty for the tables beside them.
    """
    files = {path.stem: path for path in sorted((SEED_DIR / group).glob("*.csv"))}
    for path in sorted((own_rules() / group).glob("*.[cC][sS][vV]")):
        meant = get_close_matches(path.stem.lower(), _bundled_tables(), n=1, cutoff=0.85)
        if not meant or not _resembles(path, _bundled_tables()[meant[0]]):
            continue
        if path.stem not in files:
            place = own_rules() / _bundled_tables()[meant[0]].relative_to(SEED_DIR)
            # Passing over it would leave the user believing that their rules apply.
            raise GreenwhiteError(
                f"{path} is not read. If it is a rule table, make it {place}; "
                "otherwise move it elsewhere."
            )
        files[path.stem] = path
    return files


@cache
def _bundled_tables() -> dict[str, Path]:
    return {path.stem: path for path in SEED_DIR.rglob("*.csv")}


def _resembles(table: Path, bundled: Path) -> bool:
    """Another program may keep a rules/ too. Ours has a column, or begins a row, as we do."""
    header, *rows = (line.split(",") for line in read_text(bundled).splitlines())
    cells = first_cells(table) - {""}
    has_column = any(get_close_matches(column, cells, cutoff=0.75) for column in header)
    return has_column or any(column_key(row[0]) in cells for row in rows)


def write_scaffold(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files written, and those left alone because they exist."""
    contents = {
        folder / name / path.relative_to(bundled): path.read_bytes()
        for name, bundled in (("configs", CONFIG_DIR), ("rules", SEED_DIR))
        for path in sorted(bundled.rglob("*"))
        if path.suffix in (".yaml", ".yml", ".csv")
    }
    for task, path in _PROMPTS.items():
        contents[folder / "prompts" / f"{task}.txt"] = path.read_bytes() + _PLACES
    contents[folder / EXAMPLE_CASES.name] = EXAMPLE_CASES.read_bytes()
    contents[folder / ".gitignore"] = _GITIGNORE.encode()
    kept = [path for path in contents if path.exists() or path.is_symlink()]
    written = [path for path in contents if path not in kept]
    for path in written:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.write_bytes(contents[path])
        except BaseException:
            # The next `init` would keep half a file, as if the user had edited it.
            path.unlink(missing_ok=True)
            raise
    return written, kept
