"""The one HTML page: linked to its scripts when served, or holding everything when a file."""

import hashlib
import json
import re
from base64 import b64encode
from pathlib import Path
from string import Template

from greenwhite.green.tools import titles
from greenwhite.protocol import MAX_DIAGNOSES
from greenwhite.scoring.episode_score import TITLES
from greenwhite.viewer.frames import Json

STATIC = Path(__file__).with_name("static")
_STYLES = ("base.css", "lists.css", "stage.css", "reflex.css")
_IMPORT = re.compile(r'^import [^;]+ from "\./([\w.]+)";\n', re.M)
# With trusted types required and none defined, the browser refuses to make markup of any text.
_POLICY = (
    "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


def served_page() -> str:
    script = '<script type="module" src="static/served.js"></script>'
    return _page(script, "script-src 'self'; connect-src 'self'")


def standalone_page(data: Json) -> str:
    code = "".join(_modules("standalone.js", {}).values())
    scripts = f'{_embedded("data", data)}<script type="module">{code}</script>'
    return _page(scripts, f"script-src {_digest(code)}")


def _embedded(name: str, data: Json) -> str:
    # No "<" is left, so no text can end the element or open a comment.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _page(scripts: str, sources: str) -> str:
    scripts = _embedded("titles", TITLES) + _embedded("tools", titles()) + scripts
    scripts = _embedded("limits", {"diagnoses": MAX_DIAGNOSES}) + scripts
    style = "".join(map(_read, _STYLES))
    policy = f"{_POLICY}; style-src {_digest(style)}; {sources}"
    return Template(_read("index.html")).substitute(policy=policy, style=style, scripts=scripts)


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """`name` after all that it imports, to run in one scope: a file:// page cannot import."""
    source = _read(name)
    for imported in _IMPORT.findall(source):
        if imported not in found:
            _modules(imported, found)
    found[name] = _IMPORT.sub("", source)
    return found


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
