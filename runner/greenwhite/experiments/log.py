"""An episode's log on disk."""

from pathlib import Path

from pydantic import TypeAdapter

from greenwhite.engine.log import Log
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


class EventLog(Log[Event]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _EVENT)


def read_log(path: Path | str) -> list[Event]:
    """The events of one episode."""
    if not Path(path).is_file():
        raise GreenwhiteError(f"There is no log at {path}.")
    return EventLog(Path(path)).events
