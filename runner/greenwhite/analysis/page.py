"""The report as one HTML file that loads nothing else."""

from base64 import b64encode
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from greenwhite.files.writing import replacing


def write_page(path: Path, pictures: dict[str, Path], **content: Any) -> None:
    """`pictures` holds each chart's PNG by the chart's name."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda name: b64encode(pictures[name].read_bytes()).decode()
    environment.filters["with_code"] = _with_code
    template = environment.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    with replacing(path) as stream:
        stream.writelines(template.generate(version=version("greenwhite"), **content))


def _with_code(text: str) -> Markup:
    """Notes put commands between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in parts)
