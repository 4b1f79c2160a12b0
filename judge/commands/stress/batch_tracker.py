"""Tracks a search's waiting and running batches, and the earliest event that stops it.

An event is a failing input, an error, a screening mismatch or the end of the inputs. Earliest means
in the plan's order, whichever batch finished first.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from judge.commands.stress.batch import BatchResult, Event
from judge.commands.stress.plan import InputRange


class Position(NamedTuple):
    """A place in the plan. Of two events, the one at the lesser position is reported."""

    stage: int
    range_number: int
    offset: int = 0


class Work(NamedTuple):
    position: Position
    inputs: InputRange
    cases_before: int  # in the plan

    def after(self, done: int) -> "Work":
        position = self.position._replace(offset=self.position.offset + done)
        return Work(position, self.inputs.after(done), self.cases_before + done)


class Stop(NamedTuple):
    event: Event
    work: Work  # from the input that caused the event


class BatchTracker:
    def __init__(self, planned: Iterator[Work | None]) -> None:
        self.stop: Stop | None = None
        self._planned = planned
        self._upcoming: Work | None = None
        self._cut_short: list[Work] = []  # a heap
        self._running: dict[Position, Work] = {}

    def next_work(self) -> Work | None:
        """Returns the earliest waiting range of inputs, unless it comes after a known event."""
        if self._cut_short and self._matters(self._cut_short[0].position):
            return self._cut_short[0]
        self._upcoming = self._upcoming or next(self._planned, None)
        if self._upcoming and self._matters(self._upcoming.position):
            return self._upcoming
        return None

    def take(self, work: Work) -> None:
        """Removes what `next_work` returned from the waiting work."""
        if work is self._upcoming:
            self._upcoming = None
        else:
            heapq.heappop(self._cut_short)

    def start(self, work: Work) -> None:
        self._running[work.position] = work

    def record(self, work: Work, result: BatchResult) -> None:
        del self._running[work.position]
        rest = work.after(result.passed)
        if result.event is None:
            if rest.inputs.length and not result.no_input:
                heapq.heappush(self._cut_short, rest)
        elif self._matters(rest.position):
            self.stop = Stop(result.event, rest)

    @property
    def unfinished(self) -> list[Work]:
        return [*self._running.values(), *self._cut_short]

    @property
    def is_waiting(self) -> bool:
        """True while a running batch could still hold an event earlier than the known one."""
        return any(map(self._matters, self._running))

    @property
    def has_gaps(self) -> bool:
        """True if some input before the event was never tried."""
        return any(self._matters(work.position) for work in self.unfinished)

    def _matters(self, position: Position) -> bool:
        return self.stop is None or position < self.stop.work.position
