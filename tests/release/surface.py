"""What programs can rely on, as sets of plain statements, so that a later set can hold them all."""

import inspect
import json
import pkgutil
from enum import Enum
from hashlib import sha256
from importlib import import_module
from typing import Literal, get_args, get_origin

from pydantic import BaseModel
from typer.main import get_command

import greenwhite
from greenwhite.cli import app

OUTSIDE_ALL = [
    "greenwhite.cli:main",
    "greenwhite.warehouse.dbt_plugin:Plugin",
    "greenwhite.warehouse.medcorr.dbt_plugin:Plugin",
]
OUTCOME = (
    *("hadm_id", "status", "turns", "cost", "grace_used", "tools", "diagnoses", "scores"),
    *("note_id", "answer", "calls", "repairs"),
)


def commands(command=None, name="greenwhite"):
    command = command or get_command(app)
    yield name
    for word, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{name} {word}")
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        is_argument = one in arguments
        place = [f"argument {arguments.index(one) + 1}"] if is_argument else []
        for flag in place or [*one.opts, *one.secondary_opts]:
            yield f"{name} takes {flag}"
            yield f"{name} {flag} {'stands alone' if getattr(one, 'is_flag', 0) else 'has a value'}"
            if one.multiple or one.nargs == -1:
                yield f"{name} {flag} may be repeated"
            if one.required:
                yield f"{name} requires {flag}"
            yield from _choices(f"{name} {flag}", one.type_descriptor.annotation)


def _choices(name, kind):
    return [f"{name} may be {x}" for x in get_args(kind)] if get_origin(kind) is Literal else []


def exported_names():
    found = pkgutil.walk_packages(greenwhite.__path__, "greenwhite.")
    packages = ["greenwhite", *(module.name for module in found if module.ispkg)]
    exports = ((p, getattr(import_module(p), "__all__", ())) for p in packages)
    return [f"{package}:{name}" for package, names in exports for name in names] + OUTSIDE_ALL


def python_names(names):
    for name in names:
        module, _, attribute = name.partition(":")
        try:
            value = getattr(import_module(module), attribute)
        except (ImportError, AttributeError):
            continue
        yield name
        yield from _choices(name, value)
        if inspect.isclass(value):
            yield from _members(name, value)
        elif callable(value) and not get_origin(value):
            yield from _arguments(name, value)


def _members(name, kind):
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__ if _is_error(base))
    if issubclass(kind, Enum):
        yield from (f"{name}.{member.name}" for member in kind)
    elif issubclass(kind, BaseModel):
        for field, about in kind.model_fields.items():
            yield f"{name}.{field}"
            if about.is_required():
                yield f"{name} requires {field}"
    elif issubclass(kind, tuple) or inspect.isfunction(kind.__init__):
        yield from _arguments(name, kind)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("greenwhite")]
    for member in {member for base in ours for member in vars(base)}:
        if not member.startswith(("_", "model_config", "model_post_init")):
            yield f"{name}.{member}"
            if inspect.isroutine(method := getattr(kind, member, None)) and callable(method):
                yield from _arguments(f"{name}.{member}", method)


def _is_error(kind):
    return issubclass(kind, Exception)


def _arguments(name, function):
    if inspect.iscoroutinefunction(function):
        yield f"{name} is awaited"
    for place, one in enumerate(inspect.signature(function).parameters.values(), 1):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{name} takes any {one.kind.description} arguments"
            continue
        yield f"{name} takes {one.name}"
        if one.kind != one.KEYWORD_ONLY:
            yield f"{name} takes {one.name} in place {place}"
        if one.default is one.empty:
            yield f"{name} requires {one.name}"


def broken_promises(released, today):
    """What has gone, and what something released demands today but did not then."""
    released, today = set(released), set(today)
    gone = [f"gone: {said}" for said in released - today if " requires " not in said]
    demands = (said for said in today - released if " requires " in said)
    new = [f"new: {said}" for said in demands if said.partition(" requires ")[0] in released]
    return sorted(gone + new)


def keys(value, within=""):
    """Every path of keys in a JSON value, such as `episodes[].scores.f1`."""
    if isinstance(value, list):
        return {path for item in value for path in keys(item, f"{within}[]")}
    if not isinstance(value, dict):
        return set()
    paths = {f"{within}.{key}".removeprefix("."): item for key, item in value.items()}
    return {*paths, *(below for path, item in paths.items() for below in keys(item, path))}


def outcomes(summary):
    """How each case ended. Floors are left out, and so are tokens, which follow the wording."""
    rows = summary.get("episodes") or summary["notes"]
    return [{key: row[key] for key in OUTCOME if key in row} for row in rows]


def requests_digest(requests):
    asked = (json.dumps(request, sort_keys=True) for request in requests)
    return sha256("".join(sorted(asked)).encode()).hexdigest()
