"""The file that vouches, by hash, for the generated tables beside it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from greenwhite.files.writing import replacing

MARKER = "SYNTHETIC.txt"


def is_synthetic(table: Path) -> bool:
    """Whether the marker beside `table` lists it with the hash that it has now."""
    try:
        listed = _listed(table.parent).get(table.name)
        return listed is not None and listed == sha256(table)
    except OSError:
        return False


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_marker(folder: Path, notice: str, hashes: Iterable[tuple[str, str]]) -> None:
    """`hashes` pairs each file name with its hash; they are written as sha256sum writes them."""
    with replacing(folder / MARKER) as stream:
        stream.write(f"{notice}\n\n")
        stream.writelines(f"{digest}  {name}\n" for name, digest in hashes)


def _listed(folder: Path) -> dict[str, str]:
    lines = (folder / MARKER).read_text(encoding="utf-8", errors="replace").splitlines()
    return {line[66:]: line[:64] for line in lines if line[64:66] == "  "}
