"""Keeps each chart's files up to date, drawing only those whose content has changed."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from greenwhite.analysis.content import Chart
from greenwhite.files.writing import drafting


def write_figure(chart: Chart, folder: Path, font_cache: Path, draw: bool = True) -> list[Path]:
    """The PNG and the PDF. Without `draw`, only if they are up to date already."""
    paths = [folder / f"{chart.name}.png", folder / f"{chart.name}.pdf"]
    stamp = "greenwhite " + hashlib.sha256(_style() + repr(chart).encode()).hexdigest()[:32]
    if not all(path.exists() and stamp.encode() in path.read_bytes() for path in paths):
        if not draw:
            return []
        contents = _renderer(font_cache)(chart, stamp)
        for path, content in zip(paths, contents, strict=True):
            with drafting(path) as stream:
                stream.write(content)
    return paths


@cache
def _style() -> bytes:
    code = Path(__file__).with_name("drawing.py").read_bytes()
    return hashlib.sha256(code + version("matplotlib").encode()).digest()


def _renderer(font_cache: Path) -> Callable[[Chart, str], tuple[bytes, bytes]]:
    """On import, matplotlib lists the system's fonts and stores the list in the home folder."""
    wanted = {"MPLCONFIGDIR": str(font_cache.resolve()), "MPL_IGNORE_SYSTEM_FONTS": "1"}
    unset = {} if "MPLCONFIGDIR" in os.environ else wanted
    os.environ.update(unset)
    try:
        from greenwhite.analysis.drawing import render
    finally:
        for name in unset:
            del os.environ[name]
    return render
