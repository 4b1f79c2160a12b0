"""A confined Python process that stays alive to answer many small calls."""

import marshal
import math
import os
import socket
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from judge.model.blob import Blob
from judge.model.execution import Command, Execution, Limits
from judge.process.inside import wire
from judge.process.sandbox import Sandbox
from judge.process.streams import INLINE_BYTES, Stream, ready_to_read
from judge.process.zygote import PACKAGE_FOLDER, Zygote

_LOOK_EVERY_S = 0.02
_START_UP_S = 5.0  # allowed on top for the first call, which imports the user's file


class Reply(NamedTuple):
    value: Any
    failure: str = ""  # unless empty, the call raised, hung or took the process down
    stderr: bytes = b""  # of a failure: the traceback, or the end of the dead process's stderr


class _Process(NamedTuple):
    sandbox: Sandbox
    channel: socket.socket
    replies: Stream


class Service:
    """For one thread at a time. Starts on first use, and again after a hang or a crash.

    `module` names a module of this package, whose `operations(setup)` returns a mapping of
    one-argument functions. All that passes between the two sides is what `marshal` can carry:
    unlike a pickle, that cannot make the judge run the program's code.
    """

    def __init__(
        self,
        zygote: Zygote,
        module: str,
        setup: object,
        *,
        readable: tuple[str, ...],
        limits: Limits,
        private: tuple[str, ...] = (),
    ) -> None:
        self._zygote = zygote
        self._setup = setup
        self._command = Command(
            (f"{PACKAGE_FOLDER}/process/inside/resident.py", module),
            readable=(*readable, PACKAGE_FOLDER),
            warm=True,
            preload=(module,),
            separate_result=True,
        )
        self._limits = limits._replace(time_s=math.inf)  # each call has its own deadline
        self._private = private
        self._process: _Process | None = None
        self._has_answered = False
        self._lent: list[str] = []

    def call(self, operation: str, item: object, seconds: float) -> Reply:
        return next(self.map(operation, [item], seconds))

    def map(self, operation: str, items: Sequence[object], seconds: float) -> Iterator[Reply]:
        """One reply for each item, in order. An item may take `seconds` on the wall clock."""
        done = 0
        while done < len(items):
            replies = self._take_turn(operation, list(items[done:]), seconds)
            done += len(replies)
            if done == len(items):
                self._take_back()
            yield from replies

    def lend(self, blob: Blob) -> bytes | str:
        """Data for the next call: the bytes, or if they are large the path of a copy."""
        if blob.size <= INLINE_BYTES:
            return blob.read()
        self._lent.append(self._started().sandbox.lend(f".lent-{len(self._lent)}", blob))
        return self._lent[-1]

    def _take_back(self) -> None:
        for path in self._lent:
            if os.path.lexists(path):
                os.unlink(path)
        self._lent.clear()

    def _started(self) -> _Process:
        if self._process is None:
            sandbox = Sandbox(self._zygote, self._command, self._limits, self._private)
            ours, theirs = socket.socketpair()
            self._process = _Process(sandbox, ours, sandbox.new_stream())
            self._has_answered = False
            with theirs:
                sandbox.start(theirs.fileno(), self._process.replies.descriptor)
        return self._process

    def _take_turn(self, operation: str, items: list[object], seconds: float) -> list[Reply]:
        sandbox, channel, stream = self._started()
        os.ftruncate(stream.descriptor, 0)
        os.lseek(stream.descriptor, 0, os.SEEK_SET)
        try:
            wire.send(channel, (self._setup, operation, items))
            finished = self._await_turn(channel, stream, seconds)
            ended = finished and channel.recv(1) != b"."
        except ConnectionError:
            finished = ended = True
        replies = _read_replies(stream)[: len(items)]
        if finished and not ended and replies:
            self._has_answered = True
            return replies
        if ended and ready_to_read([sandbox.fileno()], seconds):
            execution = sandbox.wait()
            failure = Reply(None, _how_it_ended(execution), execution.stderr)
        else:
            failure = Reply(None, f"no result after {seconds:.3g} s")
        self.close()
        return [*replies, failure][: len(items)]

    def _await_turn(self, channel: socket.socket, stream: Stream, seconds: float) -> bool:
        """False if one item took too long. Growth of the replies shows that work goes on."""
        size, deadline = 0, time.monotonic() + seconds + (0 if self._has_answered else _START_UP_S)
        while not ready_to_read([channel.fileno()], _LOOK_EVERY_S):
            if size != (size := os.fstat(stream.descriptor).st_size):
                deadline = time.monotonic() + seconds
            elif time.monotonic() > deadline:
                return False
        return True

    def close(self) -> None:
        if self._process:
            for part in self._process:
                part.close()
            self._process = None


def _read_replies(stream: Stream) -> list[Reply]:
    data = memoryview(os.pread(stream.descriptor, os.fstat(stream.descriptor).st_size, 0))
    replies, start = [], wire.HEADER_BYTES
    while start <= len(data):
        end = start + int.from_bytes(data[start - wire.HEADER_BYTES : start])
        try:
            replies.append(Reply(*marshal.loads(data[start:end])))
        except (EOFError, ValueError, TypeError):
            break  # cut short by a crash, or the program wrote to the descriptor itself
        start = end + wire.HEADER_BYTES
    return replies


def _how_it_ended(execution: Execution) -> str:
    if execution.stopped:
        return f"stopped at the {execution.stopped} limit"
    if execution.status < 0:
        return f"killed by signal {-execution.status}"
    return f"exited with status {execution.status}"
