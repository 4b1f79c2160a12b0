"""Tasks, and the interface of the pools that perform them."""

from collections.abc import Iterable
from queue import SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

from judge.workers.worker import Worker

Outcome = TypeVar("Outcome")
Outcome_co = TypeVar("Outcome_co", covariant=True)
Tag = TypeVar("Tag")
Inbox = SimpleQueue[tuple[Any, Any, BaseException | None]]  # tag, outcome, error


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
        tag, outcome, error = self._inbox.get()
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
