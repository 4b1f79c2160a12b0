"""Calls a function in a forked child, so that it leaves no state behind."""

import marshal
import os
import sys
from collections.abc import Callable
from typing import Any


def call_in_fork(function: Callable[[], object]) -> Any:
    """Returns what the function returns. If it ends the child, this process ends the same way."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            with open(writing, "wb") as pipe:
                marshal.dump(function(), pipe)  # type: ignore[arg-type]
            sys.stderr.flush()
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        reply = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if reply:
        return marshal.loads(reply)
    if status < 0:
        os.kill(os.getpid(), -status)
    os._exit(status)
