"""Lets a command run to its end, with its own exit status, when stdout or stderr is closed."""

import errno
import io
import os
import sys
from typing import Any, TextIO

# A pipe whose reader has gone, a descriptor that is not open for writing, a closed terminal.
_CLOSED = (errno.EPIPE, errno.ECONNRESET, errno.EBADF, errno.EIO)


class _Output(io.FileIO):
    """A descriptor that drops what is written once nobody can read it."""

    has_closed = False

    def write(self, data: Any, /) -> int:
        if not self.has_closed:
            try:
                return os.write(self.fileno(), data)
            except OSError as error:
                self.has_closed = True  # any other error is raised once, not at every flush
                if error.errno not in _CLOSED:
                    raise
        return memoryview(data).nbytes


def tolerate_closing() -> None:
    """Replaces `sys.stdout` and `sys.stderr` with streams that discard output once closed.

    Call it before any file is opened, or that file could take a closed stream's descriptor.
    """
    # A closed one of the first three descriptors would otherwise go to the next file to be opened.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdin = sys.stdin or open(0, closefd=False)  # noqa: SIM115
    sys.stdout = _tolerant(1, sys.stdout)
    sys.stderr = _tolerant(2, sys.stderr)


def stdout_has_closed() -> bool:
    """Tests whether a write has found that nobody reads stdout any more."""
    buffer = sys.stdout.buffer
    return isinstance(buffer, io.BufferedWriter) and getattr(buffer.raw, "has_closed", False)


def _tolerant(descriptor: int, original: TextIO | None) -> TextIO:
    is_eager = isinstance(original, io.TextIOWrapper) and (
        original.line_buffering or original.write_through
    )
    return io.TextIOWrapper(
        io.BufferedWriter(_Output(descriptor, "w", closefd=False)),
        encoding=original.encoding if original else "utf-8",
        errors="backslashreplace",
        line_buffering=is_eager,
    )
