"""The age band, sex and race that a patient is counted under."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import rule_files
from greenwhite.files.text import read_table

UNKNOWN = "Unknown"


def recorded(profile: Mapping[str, Any], variable: str) -> Any:
    return profile.get("gender" if variable == "sex" else variable)


def plain(value: str) -> str:
    """ "EW EMER." and "ew emer" are one value."""
    return " ".join(re.findall(r"[^\W_]+", value.casefold()))


class Groups:
    def __init__(self) -> None:
        files = rule_files("groups")
        rows = read_table(files["patient_groups"], ["variable", "recorded_as", "group_name"])
        self._groups: dict[str, dict[str, str]] = {}
        for _, row in rows:
            listed = self._groups.setdefault(row["variable"].lower(), {})
            listed[plain(row["recorded_as"])] = row["group_name"]
        starts = {0}
        for line, row in read_table(files["age_bands"], ["from_age"]):
            if not (age := re.fullmatch(r"(\d{1,3})(?:[.,]0+)?", row["from_age"])):
                raise GreenwhiteError(f"{files['age_bands']}, line {line} is no age in years.")
            starts.add(int(age[1]))
        self._starts = sorted(starts)

    def group(self, variable: str, value: str | None) -> str:
        return self._groups.get(variable, {}).get(plain(value or "")) or value or UNKNOWN

    def names(self, variable: str) -> set[str]:
        """Its values and their groups, in plain form."""
        listed = self._groups.get(variable, {})
        return {*listed, *map(plain, listed.values())}

    def band(self, age: int) -> tuple[int, int | None]:
        """Its first and last age."""
        after = bisect_right(self._starts, max(age, 0))
        return self._starts[after - 1], self._starts[after] - 1 if after < len(
            self._starts
        ) else None


def band_name(first: int, last: int | None) -> str:
    """In words, since a spreadsheet would take 1-11 for a date."""
    if last is None:
        return f"{first} and over"
    return f"{first} to {last}" if first else f"Under {last + 1}"
