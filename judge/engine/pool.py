"""Units of work, and the local threads that perform them."""

import os
import threading
from collections.abc import Iterable
from queue import SimpleQueue
from typing import Any, Generic, Protocol, Self, TypeVar

from judge.engine.worker import Worker
from judge.model.errors import JudgeError
from judge.process.zygote import Zygote

Outcome = TypeVar("Outcome")
Outcome_co = TypeVar("Outcome_co", covariant=True)
Tag = TypeVar("Tag")
Inbox = SimpleQueue[tuple[Any, Any, BaseException | None]]  # tag, outcome, error


class Unit(Protocol[Outcome_co]):
    """Plain data in and plain data out, so that it is the same work here and on a cluster."""

    def perform(self, worker: Worker) -> Outcome_co: ...


class Pool(Protocol):
    @property
    def slots(self) -> int:
        """How many units to keep under way."""

    @property
    def unit_seconds(self) -> float:
        """How long a unit should last, for the cost of sending it not to matter."""

    def submit(self, unit: Unit[Any], tag: object, inbox: Inbox) -> None:
        """Sooner or later puts exactly one entry in the inbox. Thread-safe."""

    def close(self) -> None:
        """Ends all work at once. Units that were under way or waiting fail with JudgeError."""


class Batch(Generic[Tag, Outcome]):
    """One caller's units on a pool that others may be using too."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._inbox: Inbox = SimpleQueue()
        self.pending = 0

    def submit(self, unit: Unit[Outcome], tag: Tag) -> None:
        self.pending += 1
        self._pool.submit(unit, tag, self._inbox)

    def take(self) -> tuple[Tag, Outcome]:
        """Waits for the next unit to finish. Raises what it raised."""
        tag, outcome, error = self._inbox.get()
        self.pending -= 1
        if error:
            raise error
        return tag, outcome


def perform_all(pool: Pool, units: Iterable[Unit[Outcome]]) -> list[Outcome]:
    """The outcomes in order. Of several errors it raises the first, however they were timed."""
    inboxes: list[Inbox] = []
    for unit in units:
        inboxes.append(SimpleQueue())
        pool.submit(unit, None, inboxes[-1])
    outcomes = []
    for inbox in inboxes:
        _, outcome, error = inbox.get()
        if error:
            raise error
        outcomes.append(outcome)
    return outcomes


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalPool:
    """Threads are enough: they spend their time waiting for the programs' processes."""

    unit_seconds = 0.1

    def __init__(self, zygote: Zygote, jobs: int, private: tuple[str, ...] = ()) -> None:
        self.slots = jobs
        self._worker = Worker(zygote, jobs, private)
        self._queue: SimpleQueue[tuple[Unit[Any], object, Inbox] | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        for _ in range(jobs):
            threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, unit: Unit[Any], tag: object, inbox: Inbox) -> None:
        with self._lock:
            if self._closed:
                inbox.put((tag, None, JudgeError("the run was stopped")))
            else:
                self._queue.put((unit, tag, inbox))

    def _serve(self) -> None:
        while work := self._queue.get():
            unit, tag, inbox = work
            try:
                with self._worker.gate.working():
                    if self._closed:
                        raise JudgeError("the run was stopped")
                    inbox.put((tag, unit.perform(self._worker), None))
            except BaseException as error:
                inbox.put((tag, None, error))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for _ in range(self.slots):
                self._queue.put(None)
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
