"""Reports how far a command has got, and keeps track of its time."""

import time

_BUDGET_STEPS = 1000


class Progress:
    """Receives progress updates, and ignores them. Subclasses must be thread-safe."""

    def stage(self, doing: str) -> None:
        """Says in a few words what is happening now."""

    def expect(self, steps: int) -> None:
        """Adds to the total number of steps."""

    def advance(self, steps: int) -> None:
        """Adds to the number of steps that are done."""


SILENT = Progress()


class TimeBudget:
    """The time that a command may take, counted from now. It moves the progress bar."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        self.seconds = seconds
        self._progress = progress
        self._started = time.monotonic()
        self._steps_shown = 0
        progress.expect(_BUDGET_STEPS)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        return self.seconds - self.elapsed

    def show(self, doing: str, done: float = 0.0) -> None:
        """Moves the bar to the share of the time that is used, or to `done` if that is more."""
        share = max(self.elapsed / self.seconds, done)
        steps = int(min(share, 1) * _BUDGET_STEPS)
        self._progress.stage(doing)
        self._progress.advance(steps - self._steps_shown)
        self._steps_shown = steps
