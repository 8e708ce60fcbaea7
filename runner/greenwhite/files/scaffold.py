"""Gives a folder its own copies of the settings and rule tables, to edit."""

from pathlib import Path

from greenwhite.files.bundle import CONFIG_DIR, SEED_DIR

_GITIGNORE = """\
# MIMIC, and everything derived from it, is restricted.
/data/
outputs/
*.duckdb
*.csv.gz
.env
"""


def write_scaffold(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files written, and those left alone because they exist."""
    contents = {
        folder / name / path.relative_to(bundled): path.read_bytes()
        for name, bundled in (("configs", CONFIG_DIR), ("rules", SEED_DIR))
        for path in sorted(bundled.rglob("*"))
        if path.suffix in (".yaml", ".yml", ".csv")
    }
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
