"""Spares dbt's process work whose result is never used, or is the same each time.

None changes what dbt builds, and one whose target has moved in a later dbt is left out.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any


def take_shortcuts() -> None:
    for shortcut in SHORTCUTS:
        with suppress(ImportError, AttributeError):
            shortcut()


def _compile_each_template_once() -> None:
    """Each macro is parsed twice and each model compiled twice, and the tests share a few texts."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment

    for name in ("parse", "compile"):
        setattr(MacroFuzzEnvironment, name, _once(getattr(MacroFuzzEnvironment, name)))


def _leave_defaults_out_of_schemas() -> None:
    """A class is compiled for each default in dbt's JSON schemas, though validation reads none."""
    from mashumaro.jsonschema import schema

    schema._default = lambda *_, **__: None


def _drop_debug_events() -> None:
    """They are serialised before the loggers, which want none, are asked."""
    from dbt_common.events.event_manager import EventManager

    fire = EventManager.fire_event

    def fire_unless_debug(self: Any, e: Any, level: Any = None, *rest: Any, **named: Any) -> None:
        if (level or e.level_tag()) != "debug":
            fire(self, e, level, *rest, **named)

    setattr(EventManager, "fire_event", fire_unless_debug)  # noqa: B010


def _once(method: Callable[..., Any]) -> Callable[..., Any]:
    done: dict[tuple[type, str], Any] = {}

    def remembering(environment: Any, source: Any, *rest: Any, **named: Any) -> Any:
        if rest or named or not isinstance(source, str):
            return method(environment, source, *rest, **named)
        if (key := (type(environment), source)) not in done:
            done[key] = method(environment, source)
        return done[key]

    return remembering


SHORTCUTS = (_compile_each_template_once, _leave_defaults_out_of_schemas, _drop_debug_events)
