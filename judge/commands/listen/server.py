"""The loopback server to which Competitive Companion posts problems.

Any web page can make a browser send requests to loopback, so each request must show that it is
not a page's before its body is read.
"""

import contextlib
import socketserver
import threading
from collections.abc import Callable
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from judge.commands.listen.companion import SavedProblem, parse_problem, save_problem
from judge.model.errors import InputError

HOST = "127.0.0.1"
# The extension posts to all of these without being configured.
USUAL_PORTS = (10043, 10045, 10042, 6174, 4244, 1327, 27121)
MAX_BODY_BYTES = 16 << 20
_TIMEOUT_S = 5
_LOOPBACK_NAMES = ("localhost", HOST)
_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")

# Called, one at a time, with each problem that was received or the reason for a refusal.
OnRequest = Callable[[SavedProblem | str], None]


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.status = status
        self.reason = reason


class Listener(socketserver.ThreadingTCPServer):
    """The HTTP server. It is threaded, as browsers open connections early and leave them idle."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64  # a contest arrives all at once

    def __init__(self, root: Path, port: int, on_request: OnRequest) -> None:
        super().__init__((HOST, port), _Handler)
        self.root = root
        self.on_request = on_request
        self.lock = threading.Lock()

    @property
    def port(self) -> int:
        return self.server_address[1]


def open_listener(root: Path, port: int | None, on_request: OnRequest) -> Listener:
    """Listens on the given port, or else on the first of the usual ones that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"--port {port}: is not a port; choose one from 1024 to 65535")
    for candidate in USUAL_PORTS if port is None else (port,):
        try:
            return Listener(root, candidate, on_request)
        except OSError as error:
            cause = error.strerror
    raise InputError(
        f"port {candidate}: cannot listen: {cause}; "
        "choose another with --port, and add it to the extension's custom ports"
    )


def _body_length(method: str, path: str, headers: Message) -> int:
    """Returns the length of the body. Raises _Refusal unless the extension sent the request."""
    # A page can send JSON only after an OPTIONS request, which is refused here.
    if method != "POST" or path != "/":
        raise _Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "it is not a POST to /")
    # A page that has pointed its own name at loopback still sends that name.
    if str(headers.get("Host", "")).partition(":")[0].lower() not in _LOOPBACK_NAMES:
        raise _Refusal(HTTPStatus.FORBIDDEN, "it is not addressed to localhost")
    if not all(str(each).startswith(_EXTENSION_ORIGINS) for each in headers.get_all("Origin", [])):
        raise _Refusal(HTTPStatus.FORBIDDEN, "it comes from a web page")
    if headers.get_content_type() != "application/json":
        raise _Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "it is not application/json")
    length = str(headers.get("Content-Length", "")).strip()
    if not length.isdecimal() or "Transfer-Encoding" in headers:
        raise _Refusal(HTTPStatus.LENGTH_REQUIRED, "it does not state its length")
    if len(length) > 20 or int(length) > MAX_BODY_BYTES:
        too_large = f"it is over {MAX_BODY_BYTES >> 20} MiB"
        raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large)
    return int(length)


class _Handler(BaseHTTPRequestHandler):
    server: Listener
    timeout = _TIMEOUT_S

    def handle(self) -> None:
        # The extension hangs up after half a second, whether or not it has had its reply.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_POST(self) -> None:
        outcome: SavedProblem | str
        try:
            status, outcome = HTTPStatus.OK, self._receive()
        except _Refusal as refusal:
            status, outcome = refusal.status, refusal.reason
        with self.server.lock:
            self.server.on_request(outcome)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_OPTIONS = do_POST

    def _receive(self) -> SavedProblem:
        body = self.rfile.read(_body_length(self.command, self.path, self.headers))
        try:
            problem = parse_problem(body)
            with self.server.lock:
                return save_problem(self.server.root, problem)
        except InputError as error:
            raise _Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None
        except OSError as error:
            reason = f"{error.filename} cannot be written: {error.strerror}"
            raise _Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, reason) from None

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since `on_request` does the reporting."""
