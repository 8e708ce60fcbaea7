"""Serves the viewer on loopback alone, and keeps other web pages away from its charts and keys."""

import errno
import re
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import uvicorn
from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.applications import Starlette

from greenwhite.errors import GreenwhiteError

HOST = "127.0.0.1"


def run_server(
    app: Starlette, port: int, on_ready: Callable[[str], None], host: str = HOST
) -> None:
    """Until Ctrl-C. `on_ready` is given its address."""
    family, place = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened on {host}"
        raise GreenwhiteError(f"Port {port} {why}. Choose another with --port.") from None
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2))
    # uvicorn sends itself the signal again once it has stopped. By default that skips all clean-up.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    with listener, suppress(KeyboardInterrupt):
        on_ready(f"http://{place}:{listener.getsockname()[1]}/")
        server.run([listener])


# Any port, since an SSH tunnel may arrive from another one.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?")
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    refusal = _refusal(request)
    response = JSONResponse({"error": refusal}, 403) if refusal else await proceed(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(request: Request) -> str | None:
    headers = request.headers
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "The viewer answers only at 127.0.0.1 or localhost."
    other_origin = headers.get("origin") not in (None, f"http://{host}")
    other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    # Another page may link to the viewer, but not load its data.
    if other_origin or (other_site and request.url.path != "/"):
        return "The viewer answers only its own page."
    if request.method == "POST" and not headers.get("content-type", "").startswith(
        "application/json"
    ):
        return "The viewer takes only JSON."
    return None
