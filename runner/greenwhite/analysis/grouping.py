"""Parts cases into groups, none of them so small that it tells of single patients."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from greenwhite.analysis.contrasts import Patients
from greenwhite.analysis.logs import Profile
from greenwhite.errors import GreenwhiteError
from greenwhite.files.settings import suggestion
from greenwhite.warehouse.groups import UNKNOWN, Groups, band_name, recorded

Members = NDArray[np.bool_]

VARIABLES = ("sex", "age", "race", "admission_type", "admission_location")
MERGED = "All others"


def read_variables(written: Sequence[str]) -> list[str]:
    names = [part.strip().lower().replace("-", "_") for one in written for part in one.split(",")]
    for name in (name for name in names if name not in (*VARIABLES, "")):
        raise GreenwhiteError(f"--by takes no '{name}'; {suggestion(name, VARIABLES)}")
    return list(dict.fromkeys(filter(None, names)))


def grouped(
    variable: str, profiles: Sequence[Profile], patients: Patients, rules: Groups, least: int
) -> dict[str, Members]:
    """Empty where there would be one group. Small ones are merged, not left out, since the whole
    less the others would give them away."""

    def size(members: Members) -> int:
        return len(np.unique(patients[members]))

    values = [recorded(profile, variable) for profile in profiles]
    if variable == "age":
        bands = [None if age is None else rules.band(age) for age in values]
        present = sorted(set(filter(None, bands)), key=lambda band: band[0])
        spans = [(band, np.array([one == band for one in bands])) for band in present]
        while len(spans) > 1 and min(size(members) for _, members in spans) < least:
            sizes = [sorted([size(a[1]), size(b[1])]) for a, b in pairwise(spans)]
            at = sizes.index(min(sizes))
            ((first, _), younger), ((_, last), older) = spans[at : at + 2]
            spans[at : at + 2] = [((first, last), younger | older)]
        groups = {band_name(*band): members for band, members in spans}
        groups |= {UNKNOWN: np.array([band is None for band in bands])} if None in bands else {}
    else:
        is_seeded = variable in ("sex", "race")
        named = {
            one: rules.group(variable, one) if is_seeded else one or UNKNOWN for one in {*values}
        }
        names = np.array([named[value] for value in values])
        groups = {name: names == name for name in sorted(set(named.values()))}

    merged = np.zeros(len(patients), dtype=bool)
    for name in sorted(groups, key=lambda name: size(groups[name])):
        if size(groups[name]) < least or 0 < size(merged) < least:
            merged |= groups.pop(name)
    groups |= {MERGED: merged} if merged.any() else {}
    return groups if len(groups) > 1 else {}
