"""The releases that have an archive beside this file, and a user's folder from one of them."""

import json
import tarfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from invented import greenwhite
from release.scripted_models import answer
from scripted_server import ScriptedServer

HERE = Path(__file__).parent
RELEASES = sorted(path.name.removesuffix(".tar.xz") for path in HERE.glob("*.tar.xz"))


@cache
def record_of(release):
    with tarfile.open(HERE / f"{release}.tar.xz") as tar:
        return json.load(tar.extractfile("record.json"))


def runs_of_every_release():
    return [(release, name) for release in RELEASES for name in record_of(release)["runs"]]


def unpack(release, folder):
    with tarfile.open(HERE / f"{release}.tar.xz") as tar:
        tar.extractall(folder, filter="data")
    return folder


@dataclass
class Repeated:
    summary: dict
    requests: list[dict]


def repeat(command, *flags):
    with ScriptedServer(answer) as server:
        summary = greenwhite(*command, *flags, "--base-url", server.url, "--json").json
    return Repeated(summary, server.requests)


def cut_to(released, today):
    """Today's value without the keys that the release lacked."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: cut_to(value, today[key]) for key, value in released.items() if key in today}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return [cut_to(*pair) for pair in zip(released, today, strict=True)]
    return today
