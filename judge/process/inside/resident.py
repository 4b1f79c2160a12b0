"""The inner half of `judge.process.service`: a confined Python process that answers many calls.

Run as a script, with the names of a preloaded module and of the host class in it.
"""

from __future__ import annotations

import _socket
import os
import sys

from judge.process.inside import wire

_REPLIES = 3
_BYTES_PER_TURN = 8 << 20  # the judge reads a turn's replies whole
_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(wire.__file__)))


def _serve(module: str, host_class: str) -> None:
    channel = _socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    channel.sendall(b".")
    del sys.path[0]
    host = None
    while True:
        (setup, method, calls), _ = wire.receive(channel)
        written = 0
        for arguments in calls:
            try:
                host = host or getattr(sys.modules[module], host_class)(*setup)
                reply = wire.frame((getattr(host, method)(*arguments), "", b""))
            except BaseException as error:
                reply = wire.frame((None, *_describe(error)))
            # Written one by one, so that the judge can tell on which call a hang or crash came.
            written += os.write(_REPLIES, reply)
            if written > _BYTES_PER_TURN:
                break
        channel.sendall(b".")


def _describe(error: BaseException) -> tuple[str, bytes]:
    """Returns an exception's summary, and a traceback with only the user's frames."""
    import traceback

    whole = traceback.TracebackException.from_exception(error)
    part: traceback.TracebackException | None = whole
    while part:
        part.stack[:] = [
            frame
            for frame in part.stack
            if not frame.filename.startswith((_PACKAGE_FOLDER + "/", "<frozen "))
        ]
        part = part.__cause__ or part.__context__
    if type(error).__module__.startswith("judge."):  # our own words, which need no second telling
        summary = ", ".join([str(error), *getattr(error, "__notes__", ())])
        lines = whole.stack.format()
    else:
        summary = f"{type(error).__name__}: {error}".removesuffix(": ")
        lines = list(whole.format())
    return summary[:1000], "".join(lines).encode(errors="backslashreplace")[-(1 << 16) :]


if __name__ == "__main__":
    names = sys.argv[-2:]
    del sys.argv[-2:]
    _serve(*names)
