"""Keeps on disk what takes seconds to derive from the names, for every later command."""

import hashlib
import json
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.writing import drafting
from greenwhite.terminology.names.rules import fingerprint_of

CACHE_VARIABLE = "GREENWHITE_CACHE"

_PACKAGE = Path(__file__).resolve().parents[2]
_KEPT_OF_A_KIND = 8


def cached(kind: str, inputs: str, derive: Callable[[], object]) -> Any:
    """What `derive` returns, as JSON would give it back. `inputs` must change when that does.

    Processes that start together each derive it, and each swaps in a whole file. One that is
    damaged fails zlib's checksum and is made again. A folder that cannot be written only slows.
    """
    folder = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("greenwhite")).expanduser()
    path = folder / f"{kind}-{fingerprint_of(inputs, _code_digest())[:32]}.json.z"
    with suppress(OSError, ValueError, zlib.error):
        return json.loads(zlib.decompress(path.read_bytes()))
    text = json.dumps(derive(), separators=(",", ":")).encode()
    with suppress(OSError, GreenwhiteError):
        with drafting(path) as stream:
            stream.write(zlib.compress(text, 1))
        files = sorted(folder.glob(f"{kind}-{'?' * 32}.json.z"), key=os.path.getmtime)
        for old in files[:-_KEPT_OF_A_KIND]:
            old.unlink()
    return json.loads(text)


@cache
def _code_digest() -> str:
    """A fingerprint outlasts edits to the code, and what the code derived must not."""
    patterns = ("files/text.py", "terminology/*/*.py", "scoring/matcher/*.py")
    files = [path for pattern in patterns for path in sorted(_PACKAGE.glob(pattern))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
