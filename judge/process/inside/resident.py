"""The inner half of `judge.process.service`: a confined Python process that answers many calls.

Run as a script, with the name of a preloaded module. That module's `operations(setup)` returns
the functions to offer, by name.
"""

from __future__ import annotations

import _socket
import os
import sys

from judge.process.inside import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

_REPLIES = 3
_BYTES_PER_TURN = 8 << 20  # the judge reads a turn's replies whole
_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(wire.__file__)))


def _serve(module: str) -> None:
    channel = _socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    del sys.path[0]
    operations: Mapping[str, Callable[[Any], Any]] | None = None
    while True:
        (setup, name, items), _ = wire.receive(channel)
        written = 0
        for item in items:
            try:
                operations = operations or sys.modules[module].operations(setup)
                reply = wire.frame((operations[name](item), "", b""))
            except BaseException as error:
                reply = wire.frame((None, *_describe(error)))
            # Written one by one, so that the judge can tell on which item a hang or crash came.
            written += os.write(_REPLIES, reply)
            if written > _BYTES_PER_TURN:
                break
        channel.sendall(b".")


def _describe(error: BaseException) -> tuple[str, bytes]:
    """A summary, and a traceback of the user's frames."""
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
    _serve(sys.argv.pop())
