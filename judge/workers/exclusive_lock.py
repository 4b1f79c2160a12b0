"""Lets one thread have the machine to itself, to time a run without the others' load."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class ExclusiveLock:
    """A readers-writer lock on the CPU: tasks share it, and a timed run takes it alone."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._holders = 0
        self._entries = 0
        self._exclusive_claims = 0  # threads that are alone, or are waiting to be

    @contextmanager
    def shared(self) -> Iterator[None]:
        """Holds the lock along with other tasks."""
        with self._changed:
            self._changed.wait_for(lambda: not self._exclusive_claims)
            self._holders += 1
            self._entries += 1
        try:
            yield
        finally:
            with self._changed:
                self._holders -= 1
                self._changed.notify_all()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Waits until the other tasks have finished, and keeps new ones out.

        Use it within `shared`.
        """
        with self._changed:
            self._exclusive_claims += 1
            self._holders -= 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._holders)
            self._holders += 1
        try:
            yield
        finally:
            with self._changed:
                self._exclusive_claims -= 1
                self._changed.notify_all()

    def mark(self) -> int | None:
        """Records the lock's state before a run, for `was_shared`."""
        with self._changed:
            return self._entries if self._holders <= 1 else None

    def was_shared(self, mark: int | None) -> bool:
        """Tests whether any other task has held the lock since the mark."""
        return mark != self._entries
