"""Where the dbt project, rule tables and default configs are, installed or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

PROJECT_DIR = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
CONFIG_DIR = PROJECT_DIR / "configs"
SEED_DIR = PROJECT_DIR / "warehouse" / "seeds"
