"""Reads the files in content/, whose README explains every field."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import GenericAlias
from typing import Any, TypeVar

import yaml
from pydantic import ConfigDict, TypeAdapter

CONTENT_DIR = Path(__file__).parent / "content"

T = TypeVar("T")

# The base loader leaves every scalar as text, so that a code keeps its leading zeros.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def load(pattern: str, shape: type[T]) -> T:
    """The files that match `pattern`, merged and checked against `shape`."""
    merged: dict[str, Any] = {}
    for path in sorted(CONTENT_DIR.glob(pattern)):
        merged |= yaml.load(path.read_text(encoding="utf-8"), _LOADER)
    # In a list, because pydantic takes no settings for a bare dataclass.
    in_list: Any = GenericAlias(list, shape)
    adapter = TypeAdapter[list[T]](in_list, config=ConfigDict(extra="forbid"))
    return adapter.validate_python([merged])[0]


@cache
def _phrases() -> dict[str, str]:
    return load("phrases.yaml", dict[str, str])


def phrase(name: str) -> str:
    """A template for wording that belongs to no one disease."""
    return _phrases()[name]


@dataclass(frozen=True)
class Hospital:
    rates: dict[str, float]
    vocabulary: dict[str, dict[str, float]]
    dispositions: dict[str, str]
    observation_billing: dict[str, float]


@cache
def hospital() -> Hospital:
    return load("hospital.yaml", Hospital)


def rate(quirk: str) -> float:
    return hospital().rates[quirk]
