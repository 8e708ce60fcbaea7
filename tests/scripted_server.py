"""A chat-completions server on loopback that answers as a test's script tells it to."""

import json
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self


@dataclass(frozen=True)
class Response:
    """`body` is JSON (a dict or list), raw bytes, or a str, which is the assistant's content."""

    status: int = 200
    body: dict | list | bytes | str = b""
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0.0
    drop: bool = False


Script = Callable[[dict], str | Response]


def completion(
    content: Any, finish_reason: str = "stop", usage: tuple[int, int] | None = None, **message: Any
) -> dict:
    """A successful body. `usage` is prompt and completion tokens."""
    message = {"role": "assistant", "content": content, **message}
    body: dict = {
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
    }
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return body


def error(status: int, message: str, headers: dict[str, str] | None = None, **fields) -> Response:
    """An error in OpenAI's shape, such as `error(429, "No credit", code="insufficient_quota")`."""
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


def in_order(*replies: str | Response) -> Script:
    """A script that gives these replies one after another, and then the last one for ever."""
    remaining = iter(replies)
    return lambda request: next(remaining, replies[-1])


class ScriptedServer:
    """Each connection has its own thread, so a script may block, and may run concurrently.

    `requests`, `headers` and `paths` hold what arrived, in order. If the script raises, the
    client gets a 401, which stops it, and the exception comes out of the `with` block.
    """

    def __init__(self, script: Script, tls: ssl.SSLContext | None = None) -> None:
        self.script = script
        self._tls = tls
        self.requests: list[dict] = []
        self.headers: list[dict[str, str]] = []
        self.paths: list[str] = []
        self._errors: list[Exception] = []
        self._connections: set[socket.socket] = set()
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self) -> Self:
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
            self.url = self.url.replace("http", "https")
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        if self._errors:
            raise self._errors[0]

    def _answer(self, path: str, headers: dict[str, str], request: dict) -> Response:
        with self._lock:
            self.requests.append(request)
            self.headers.append(headers)
            self.paths.append(path)
        try:
            reply = self.script(request)
        except Exception as problem:
            self._errors.append(problem)
            return error(401, f"The script raised {problem!r}")
        return Response(body=reply) if isinstance(reply, str) else reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    owner: ScriptedServer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1
    server: _Server

    def handle(self) -> None:
        self.server.owner._connections.add(self.connection)
        with suppress(OSError):  # tests kill their clients
            super().handle()
        self.server.owner._connections.discard(self.connection)

    def finish(self) -> None:
        with suppress(OSError):
            super().finish()

    def do_POST(self) -> None:
        owner, length = self.server.owner, int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        if len(raw) < length:
            self.close_connection = True
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = owner._answer(self.path, headers, json.loads(raw))
        if owner._closing.wait(response.delay) or response.drop:
            self.close_connection = True
            return
        body = response.body
        if isinstance(body, str):
            body = completion(body, usage=(length // 3, len(body) // 3 + 1))
        payload = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response_only(response.status)
        defaults = {"Content-Type": "application/json", "Content-Length": str(len(payload))}
        for name, value in (defaults | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)
