"""Test whether a language model can diagnose, on leak-checked MIMIC-IV admissions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from greenwhite.cli.from_python import evaluate
    from greenwhite.connect.training import training_environment
    from greenwhite.episode import MimicEpisode
    from greenwhite.errors import GreenwhiteError
    from greenwhite.events import read_log
    from greenwhite.green.agent import Green
    from greenwhite.protocol import Action, Observation, Reply
    from greenwhite.warehouse.episode_file import load_episodes

__all__ = [
    "Action",
    "Green",
    "GreenwhiteError",
    "MimicEpisode",
    "Observation",
    "Reply",
    "evaluate",
    "load_episodes",
    "read_log",
    "training_environment",
]

# Imported on first use, so that the command line starts at once.
_HOMES = {
    "Action": "protocol",
    "Green": "green.agent",
    "GreenwhiteError": "errors",
    "MimicEpisode": "episode",
    "Observation": "protocol",
    "Reply": "protocol",
    "evaluate": "cli.from_python",
    "load_episodes": "warehouse.episode_file",
    "read_log": "events",
    "training_environment": "connect.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'greenwhite' has no attribute {name!r}")
    return getattr(import_module(f"greenwhite.{_HOMES[name]}"), name)
