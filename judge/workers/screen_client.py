"""The judge's side of the screening protocol, which docs/screening.md describes."""

import fcntl
import math
import os
import select
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from enum import Enum, auto
from struct import Struct

from judge.languages.build import with_limits
from judge.languages.screen.server import Server
from judge.model.blob import Blob
from judge.model.limits import Limits
from judge.process.inside import scratch
from judge.process.sandbox import Sandbox
from judge.process.streams import ready_to_read
from judge.workers.worker import Worker

_REQUEST, _SIZE, _REPLY = Struct("=III"), Struct("=I"), Struct("=BI")
_LONGEST_OUTPUT = 1 << 20  # servers cut an output here
_MOST_REPLY_BYTES = 16 << 20  # read from one batch; the cases after that are run again
_BATCH_MS = 100  # a server starts no further case after this long
_START_UP_S = 20.0
_POLL_S = 0.02
_TIMER_GRACE_S = 0.5  # how much longer to wait for a server that should end a slow case itself
_EXCHANGE_MIB = 512  # scratch space for the replies to one batch


class Unfinished(Enum):
    """Why a case has no output."""

    CRASHED = auto()
    TIMED_OUT = auto()
    TRAPPED = auto()
    UNKNOWN = auto()  # the output was too long, or the server died after earlier cases


Outcome = bytes | Unfinished
_BY_CODE = {1: Unfinished.CRASHED, 2: Unfinished.TIMED_OUT, 3: Unfinished.TRAPPED}


class CannotIsolate(Exception):
    """The server does not start, or cannot keep this solution's cases apart."""


class ScreenClient:
    """Runs batches of inputs on one confined server. For one thread.

    The server starts on first use, and again after it has hung or died.
    """

    def __init__(self, worker: Worker, server: Server, limits: Limits) -> None:
        self._worker = worker
        self._server = server
        self._limits = limits
        self._process: _ServerProcess | None = None

    def run(self, inputs: Sequence[bytes], timeout_s: float) -> list[Outcome]:
        """Runs a batch on the server, and returns the outcomes of a non-empty prefix of `inputs`.

        Raises CannotIsolate if the server does not start, or cannot keep the cases apart.
        """
        server = self._server
        is_new = self._process is None
        if self._process is None:
            self._process = _ServerProcess(self._worker, server, self._limits)
            if server.warm_up_s:
                inputs, timeout_s = inputs[:1], timeout_s + server.warm_up_s
        process = self._process
        process.send(inputs, timeout_s)
        signal = process.wait(timeout_s + _TIMER_GRACE_S if server.has_timer else timeout_s)
        outcomes = process.read_replies()
        if signal == b"!" or os.listdir(process.folder):  # a file would outlast its case
            raise CannotIsolate
        if signal != b"." or not outcomes:
            self.close()
            if signal is None:
                outcomes.append(Unfinished.TIMED_OUT)
            elif is_new and not outcomes:
                outcomes.append(Unfinished.CRASHED)
            elif Unfinished.TIMED_OUT not in outcomes:  # after which a server may end itself
                outcomes.append(Unfinished.UNKNOWN)
        return outcomes[: len(inputs)]

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


class _ServerProcess:
    """One started server, and the files through which the judge talks to it."""

    def __init__(self, worker: Worker, server: Server, limits: Limits) -> None:
        resident_limits = limits._replace(
            time_s=math.inf,  # each case has its own timeout
            memory_mib=limits.memory_mib + server.extra_memory_mib,
            scratch_mib=limits.scratch_mib + _EXCHANGE_MIB,
        )
        command = with_limits(server.command, limits)
        with ExitStack() as self._resources:
            self._sandbox = Sandbox(worker.zygote, command, resident_limits, worker.private)
            self._resources.callback(self._sandbox.close)
            self.folder = self._sandbox.folder
            self._start(server)
            self._resources = self._resources.pop_all()

    def _start(self, server: Server) -> None:
        sandbox = self._sandbox
        for name, data in (("replies", b""), *server.files):
            sandbox.copy_in(name, Blob.of(data))
        os.mkfifo(f"{self.folder}/requests")
        os.mkfifo(f"{self.folder}/done")
        self._requests, self._replies, self._done = map(self._open, ("requests", "replies", "done"))
        stdin, output = sandbox.new_stream(), sandbox.new_stream()
        self._resources.callback(stdin.close)
        self._resources.callback(output.close)
        # So that a server need only truncate it between cases.
        fcntl.fcntl(output.descriptor, fcntl.F_SETFL, os.O_APPEND)
        sandbox.start(stdin.descriptor, output.descriptor)
        if self.wait(_START_UP_S) != b".":
            raise CannotIsolate
        scratch.empty(self.folder)  # the solution finds its folder empty, as in a fresh process

    def _open(self, name: str) -> int:
        descriptor = os.open(f"{self.folder}/{name}", os.O_RDWR | os.O_NONBLOCK)
        self._resources.callback(os.close, descriptor)
        return descriptor

    def send(self, inputs: Sequence[bytes], timeout_s: float) -> None:
        """Sends a batch. If the server takes no more of it, `wait` finds out why."""
        os.ftruncate(self._replies, 0)
        body = b"".join([_SIZE.pack(len(data)) + data for data in inputs])
        header = _REQUEST.pack(len(body), math.ceil(timeout_s * 1000), _BATCH_MS)
        unsent = memoryview(header + body)
        poller = select.poll()
        poller.register(self._requests, select.POLLOUT)
        poller.register(self._sandbox.fileno(), select.POLLIN)
        while unsent and poller.poll(_START_UP_S * 1000) == [(self._requests, select.POLLOUT)]:
            with suppress(BlockingIOError):
                unsent = unsent[os.write(self._requests, unsent) :]

    def wait(self, timeout_s: float) -> bytes | None:
        """Returns the server's signal, b"" if it ended, or None if a reply is that long overdue."""
        size, deadline = 0, time.monotonic() + timeout_s
        while not (ready := ready_to_read([self._done, self._sandbox.fileno()], _POLL_S)):
            if size != (size := os.fstat(self._replies).st_size):
                deadline = time.monotonic() + timeout_s
            elif time.monotonic() > deadline:
                return None
        return os.read(self._done, 1) if self._done in ready else b""

    def read_replies(self) -> list[Outcome]:
        data = os.pread(self._replies, min(os.fstat(self._replies).st_size, _MOST_REPLY_BYTES), 0)
        outcomes: list[Outcome] = []
        end = 0
        while (start := end + _REPLY.size) <= len(data):
            code, size = _REPLY.unpack_from(data, end)
            end = start + size
            if end > len(data):
                break  # cut short
            if code:
                outcomes.append(_BY_CODE.get(code, Unfinished.CRASHED))
            else:
                outcomes.append(data[start:end] if size < _LONGEST_OUTPUT else Unfinished.UNKNOWN)
        return outcomes

    def close(self) -> None:
        self._resources.close()
