"""Lets one thread have the machine to itself, to time a run without the others' load."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._working = 0
        self._entries = 0
        self._claims = 0  # threads that are alone, or are waiting to be

    @contextmanager
    def working(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: not self._claims)
            self._working += 1
            self._entries += 1
        try:
            yield
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """For use within `working`. Waits until the others have finished their units."""
        with self._changed:
            self._claims += 1
            self._working -= 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._working)
            self._working += 1
        try:
            yield
        finally:
            with self._changed:
                self._claims -= 1
                self._changed.notify_all()

    def mark(self) -> int | None:
        """Take one before a run, and pass it to `was_crowded` after."""
        with self._changed:
            return self._entries if self._working <= 1 else None

    def was_crowded(self, mark: int | None) -> bool:
        return mark != self._entries
