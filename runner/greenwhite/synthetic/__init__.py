"""Invented patients in MIMIC-IV's file layout, for anyone without access to the real ones."""

from collections.abc import Callable
from pathlib import Path

from greenwhite.synthetic.tables import MARKER, is_derived, is_synthetic

__all__ = ["MARKER", "is_derived", "is_synthetic", "write_dataset", "write_notes"]

# The generator is imported on use, since most callers only ask `is_synthetic`.


def write_dataset(
    to: Path,
    admissions: int,
    seed: int,
    progress: Callable[[int, int], None] | None = None,
    *,
    icd10_share: float = 0.7,
) -> dict[str, int]:
    """Write `to/hosp/`, `to/ed/` and `to/note/`, and return the number of rows in each table.

    `progress` gets the admissions done and their total. `icd10_share` is 0.37 in MIMIC-IV.
    """
    from greenwhite.synthetic.generate import invent_dataset

    return invent_dataset(to, admissions, seed, icd10_share, progress)


def write_notes(
    mimic: Path, to: Path, seed: int, progress: Callable[[int, int], None] | None = None
) -> dict[str, int]:
    """Write `to/note/` for the admissions in `mimic/hosp/`, and return the rows in each table."""
    from greenwhite.synthetic.generate import invent_notes

    return invent_notes(mimic, to, seed, progress)
