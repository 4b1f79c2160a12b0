"""Runs one solution on its screening servers, and remembers which of them suit it."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from judge.languages.built import Built
from judge.languages.screen import choose, traps
from judge.languages.screen.server import Build, Server
from judge.model.limits import Limits
from judge.model.program import Program
from judge.workers.screen_client import CannotIsolate, Outcome, ScreenClient
from judge.workers.worker import Worker


class Screener:
    """One screening build of one solution on one worker. Thread-safe."""

    def __init__(self, worker: Worker, make_servers: Callable[[Build], Sequence[Server]]) -> None:
        self._worker = worker
        self._make_servers = make_servers
        self._lock = threading.Lock()
        self._servers: Sequence[Server] | None = None  # those that have not failed to isolate it

    @staticmethod
    def of(worker: Worker, program: Program, *, trapping: bool = False) -> "Screener":
        """Returns the worker's screener for the program, in its trapping build or its plain one."""
        make_servers = partial(traps.trapping_servers if trapping else choose.servers, program)
        return worker.shared((Screener, program, trapping), lambda: Screener(worker, make_servers))

    @property
    def is_built(self) -> bool:
        return self._servers is not None

    def build(self) -> Sequence[Server]:
        """Builds the servers once, and returns those that are still worth trying."""
        with self._lock:
            if self._servers is None:
                self._servers = self._make_servers(self._built)
            return self._servers

    def run(self, inputs: Sequence[bytes], limits: Limits, timeout_s: float) -> list[Outcome]:
        """Runs a batch on the fastest usable server, and returns outcomes for a prefix of it.

        The list is empty if no server suits the solution, which then needs fresh processes.
        """
        while servers := self.build():
            server = servers[0]
            # The limit on time is left out, or each one that shrinking tries would start a server.
            key = (server, limits._replace(time_s=0))
            create = partial(ScreenClient, self._worker, server, limits)
            try:
                with self._worker.borrow(key, create) as client:
                    return client.run(inputs, timeout_s)
            except CannotIsolate:
                with self._lock:
                    self._servers = [each for each in self._servers or () if each != server]
        return []

    def _built(self, program: Program) -> Built | None:
        outcome = self._worker.build(program)
        return outcome if isinstance(outcome, Built) else None
