"""A confined Python process that stays alive to answer many small calls."""

import marshal
import math
import os
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVarTuple

from judge.model.blob import Blob
from judge.model.execution import Command, Execution
from judge.model.limits import Limits
from judge.process.inside import wire
from judge.process.sandbox import Sandbox
from judge.process.streams import INLINE_BYTES, Stream, ready_to_read
from judge.process.zygote import PACKAGE_FOLDER, Zygote

_POLL_S = 0.02
_START_UP_S = 5.0  # allowed on top for the first call, which imports the user's file

_Arguments = TypeVarTuple("_Arguments")


class Reply(NamedTuple):
    value: Any
    failure: str = ""  # unless empty, the call raised, hung or took the process down
    stderr: bytes = b""  # of a failure: the traceback, or the end of the dead process's stderr
    timed_out: bool = False


class _Process(NamedTuple):
    sandbox: Sandbox
    channel: socket.socket
    replies: Stream


class Service:
    """Calls the methods of a `host` object that lives in a confined process. Not thread-safe.

    The process starts on first use, and again after a hang or a crash. It makes the object as
    `host(*setup)`. Arguments and results are limited to what `marshal` can carry: unlike a pickle,
    that cannot make the judge run the program's code.
    """

    def __init__(
        self,
        zygote: Zygote,
        host: type,
        setup: tuple[object, ...],
        *,
        readable: tuple[str, ...],
        limits: Limits,
        private: tuple[str, ...] = (),
    ) -> None:
        self._zygote = zygote
        self._setup = setup
        self._command = Command(
            (f"{PACKAGE_FOLDER}/process/inside/resident.py", host.__module__, host.__name__),
            readable=(*readable, PACKAGE_FOLDER),
            warm=True,
            preload=(host.__module__,),
            separate_result=True,
        )
        self._limits = limits._replace(time_s=math.inf)  # each call has its own deadline
        self._private = private
        self._process: _Process | None = None
        self._has_answered = False
        self._copies: list[str] = []

    def call(
        self, timeout_s: float, method: Callable[[Any, *_Arguments], Any], *arguments: *_Arguments
    ) -> Reply:
        """Calls a method of the host, and waits up to `timeout_s` on the wall clock."""
        return next(self.map(timeout_s, method, [arguments]))

    def map(
        self,
        timeout_s: float,
        method: Callable[[Any, *_Arguments], Any],
        calls: Sequence[tuple[*_Arguments]],
    ) -> Iterator[Reply]:
        """Calls a method with each tuple of arguments in turn. The timeout is for each call."""
        done = 0
        while done < len(calls):
            replies = self._exchange(method.__name__, list(calls[done:]), timeout_s)
            done += len(replies)
            if done == len(calls):
                self._remove_copies()
            yield from replies

    def copy_in(self, blob: Blob) -> bytes | str:
        """Makes data an argument of the next call: the bytes, or the path of a copy if large."""
        if blob.size <= INLINE_BYTES:
            return blob.read()
        self._copies.append(self._started().sandbox.copy_in(f".copy-{len(self._copies)}", blob))
        return self._copies[-1]

    def _remove_copies(self) -> None:
        for path in self._copies:
            if os.path.lexists(path):
                os.unlink(path)
        self._copies.clear()

    def _started(self) -> _Process:
        if self._process is None:
            sandbox = Sandbox(self._zygote, self._command, self._limits, self._private)
            ours, theirs = socket.socketpair()
            self._process = _Process(sandbox, ours, sandbox.new_stream())
            self._has_answered = False
            with theirs:
                sandbox.start(theirs.fileno(), self._process.replies.descriptor)
                # macOS may flush a socket that is closed while it is still being passed.
                if ours.fileno() in ready_to_read([ours.fileno(), sandbox.fileno()]):
                    ours.recv(1)
        return self._process

    def _exchange(self, method: str, calls: list[object], timeout_s: float) -> list[Reply]:
        sandbox, channel, stream = self._started()
        os.ftruncate(stream.descriptor, 0)
        os.lseek(stream.descriptor, 0, os.SEEK_SET)
        try:
            wire.send(channel, (self._setup, method, calls))
            finished = self._await_replies(channel, stream, timeout_s)
            ended = finished and channel.recv(1) != b"."
        except ConnectionError:
            finished = ended = True
        replies = _read_replies(stream)[: len(calls)]
        if finished and not ended and replies:
            self._has_answered = True
            return replies
        if ended and ready_to_read([sandbox.fileno()], timeout_s):
            execution = sandbox.wait()
            failure = Reply(None, _how_it_ended(execution), execution.stderr)
        else:
            failure = Reply(None, f"no result after {timeout_s:.3g} s", timed_out=True)
        self.close()
        return [*replies, failure][: len(calls)]

    def _await_replies(self, channel: socket.socket, stream: Stream, timeout_s: float) -> bool:
        """Waits for a batch of calls to end. Returns False if one of them timed out."""
        size, deadline = (
            0,
            time.monotonic() + timeout_s + (0 if self._has_answered else _START_UP_S),
        )
        while not ready_to_read([channel.fileno()], _POLL_S):
            if size != (size := os.fstat(stream.descriptor).st_size):
                deadline = time.monotonic() + timeout_s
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
