"""Tasks, and the interface of the pools that perform them."""

import threading
from collections.abc import Callable, Iterable
from queue import Empty, SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

from judge.workers.worker import Worker

Outcome = TypeVar("Outcome")
Outcome_co = TypeVar("Outcome_co", covariant=True)
Tag = TypeVar("Tag")
Entry = tuple[Any, Any, BaseException | None]  # tag, outcome, error
Inbox = SimpleQueue[Entry]


class Stopped(Exception):
    """The error of a task that had not finished when its `StoppablePool` was stopped."""


class Task(Protocol[Outcome_co]):
    """A piece of work. It and its outcome are plain data, so it can run on a cluster too."""

    def perform(self, worker: Worker) -> Outcome_co: ...


class Pool(Protocol):
    @property
    def slots(self) -> int:
        """The number of tasks to keep under way."""

    @property
    def task_seconds(self) -> float:
        """How long a task should last, for the cost of sending it not to matter."""

    def submit(self, task: Task[Any], tag: object, inbox: Inbox) -> None:
        """Queues a task, which later puts exactly one entry in the inbox. Thread-safe."""

    def close(self) -> None:
        """Ends all work at once. Tasks that were running or waiting fail with JudgeError."""


class StoppablePool:
    """Passes tasks on to a pool until `stop`, and from then on answers each with `Stopped`.

    Stop it before the pool is closed, so that no outcome of a killed program gets through.
    """

    def __init__(self, pool: Pool) -> None:
        self.stopped = False
        self._pool = pool
        self._lock = threading.Lock()
        self._unanswered: dict[object, tuple[object, Inbox]] = {}
        self._relay = Relay(self._answer)

    @property
    def slots(self) -> int:
        return self._pool.slots

    @property
    def task_seconds(self) -> float:
        return self._pool.task_seconds

    def submit(self, task: Task[Any], tag: object, inbox: Inbox) -> None:
        with self._lock:
            if self.stopped:
                inbox.put((tag, None, Stopped()))
                return
            self._unanswered[key := object()] = tag, inbox
        self._pool.submit(task, key, self._relay)

    def stop(self) -> None:
        with self._lock:
            self.stopped = True
            for tag, inbox in self._unanswered.values():
                inbox.put((tag, None, Stopped()))
            self._unanswered.clear()

    def close(self) -> None:
        self.stop()
        self._pool.close()

    def _answer(self, entry: Entry) -> None:
        key, outcome, error = entry
        with self._lock:
            if waiting := self._unanswered.pop(key, None):
                tag, inbox = waiting
                inbox.put((tag, outcome, error))


class Relay(Inbox):
    """An inbox that hands each entry to a function."""

    def __init__(self, receive: Callable[[Entry], None]) -> None:
        self._receive = receive

    def put(self, item: Entry, block: bool = True, timeout: float | None = None) -> None:
        self._receive(item)


class TaskGroup(Generic[Tag, Outcome]):
    """One caller's tasks, on a pool that others may be using too."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._inbox: Inbox = SimpleQueue()
        self.pending = 0

    def submit(self, task: Task[Outcome], tag: Tag) -> None:
        self.pending += 1
        self._pool.submit(task, tag, self._inbox)

    def take(self) -> tuple[Tag, Outcome]:
        """Waits for the next task to finish, and returns its tag and outcome.

        Raises what it raised.
        """
        return self._opened(self._inbox.get())

    def take_within(self, seconds: float) -> tuple[Tag, Outcome] | None:
        """Does the same as `take`, but returns None if no task finishes in time."""
        try:
            entry = self._inbox.get(timeout=min(max(seconds, 0), threading.TIMEOUT_MAX / 2))
        except Empty:
            return None
        return self._opened(entry)

    def _opened(self, entry: Entry) -> tuple[Tag, Outcome]:
        tag, outcome, error = entry
        self.pending -= 1
        if error:
            raise error
        return tag, outcome


def perform_all(pool: Pool, tasks: Iterable[Task[Outcome]]) -> list[Outcome]:
    """Performs tasks, and returns their outcomes in order. Raises the earliest task's error."""
    inboxes: list[Inbox] = []
    for task in tasks:
        inboxes.append(SimpleQueue())
        pool.submit(task, None, inboxes[-1])
    outcomes = []
    for inbox in inboxes:
        _, outcome, error = inbox.get()
        if error:
            raise error
        outcomes.append(outcome)
    return outcomes
