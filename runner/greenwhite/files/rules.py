"""Which file holds each rule table: the user's copy in ./rules, or else the bundled one."""

import os
from difflib import get_close_matches
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import SEED_DIR

RULES_VARIABLE = "GREENWHITE_RULES"


def own_rules() -> Path:
    return Path(os.environ.get(RULES_VARIABLE) or "rules").resolve()


def rule_files(group: str = "") -> dict[str, Path]:
    """By name. `group` is terminology, matcher, or empty for the tables beside those folders."""
    files = {path.stem: path for path in sorted((SEED_DIR / group).glob("*.csv"))}
    for path in sorted((own_rules() / group).glob("*.[cC][sS][vV]")):
        if path.stem in files:
            files[path.stem] = path
        elif meant := get_close_matches(path.stem.lower(), _places(), n=1, cutoff=0.85):
            # Passing over it would leave the user believing that their rules apply.
            raise GreenwhiteError(
                f"{path} is not read. If it is a rule table, make it {_places()[meant[0]]}; "
                "otherwise move it elsewhere."
            )
    return files


def _places() -> dict[str, Path]:
    return {path.stem: own_rules() / path.relative_to(SEED_DIR) for path in SEED_DIR.rglob("*.csv")}
