"""The open demos of MIMIC-IV and MIMIC-IV-ED, known by the checksums of their files."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from greenwhite.files.settings import read_yaml

LICENCE = "Open Data Commons Open Database License (ODbL) 1.0"
# The licence asks for this on whatever is published from the demos.
OPEN_DATA_NOTICE = (
    "Contains information from PhysioNet's open demos of MIMIC-IV or MIMIC-IV-ED, made available "
    f"under the {LICENCE}: opendatacommons.org/licenses/odbl/1-0."
)


class Pin(NamedTuple):
    size: int
    sha256: str

    def matches(self, path: Path) -> bool:
        # By size first, so that MIMIC's gigabytes are never hashed.
        return (
            path.is_file()
            and path.stat().st_size == self.size
            and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256
        )


class Demo(BaseModel):
    version: str
    citation: str
    files: dict[str, Pin]


@cache
def open_demos() -> dict[str, Demo]:
    """By the name of its folder on PhysioNet."""
    declared = read_yaml(Path(__file__).with_suffix(".yaml"))
    return {project: Demo.model_validate(demo) for project, demo in declared.items()}


def is_open_demo(path: Path) -> bool:
    return any(pin.matches(path) for demo in open_demos().values() for pin in demo.files.values())
