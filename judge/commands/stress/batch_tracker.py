"""Tracks a search's waiting and running batches, and the earliest event that stops it.

An event is a failing input, an error, a screening mismatch or the end of the inputs. Earliest means
in the plan's order, whichever batch finished first.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from judge.commands.stress.batch import BatchResult
from judge.commands.stress.events import Event
from judge.commands.stress.plan import InputRange

_FULL_SIZE_LEAD_S = 1.0  # how much more time full-size inputs may have had than all the others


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
    """Hands out work in the plan's order, except that full-size inputs wait for their share.

    A few of those can take a whole search's time, so they get half of the slots and of the time.
    """

    def __init__(self, planned: Iterator[Work | None], slots: int) -> None:
        self.stop: Stop | None = None
        self._planned = planned
        self._full_size_slots = max(slots // 2, 1)
        self._full_size_lead_s = 0.0
        # Heaps of the work that was cut short, or taken from the plan and not yet started.
        self._waiting_full_size: list[Work] = []
        self._waiting_others: list[Work] = []
        self._running: dict[Position, Work] = {}

    def next_work(self) -> Work | None:
        """Returns the range of inputs to start next, or None if all come after a known event."""
        while not self._waiting_others and (work := next(self._planned, None)):
            heapq.heappush(self._heap_for(work), work)
        heaps = [self._waiting_others, self._waiting_full_size]
        if self._is_turn_of_full_size:
            heaps.reverse()
        return next((heap[0] for heap in heaps if heap and self._matters(heap[0].position)), None)

    def take(self, work: Work) -> None:
        """Removes what `next_work` returned from the waiting work."""
        heapq.heappop(self._heap_for(work))

    def start(self, work: Work) -> None:
        self._running[work.position] = work

    def record(self, work: Work, result: BatchResult) -> None:
        del self._running[work.position]
        self._full_size_lead_s += result.seconds if work.inputs.is_full_size else -result.seconds
        rest = work.after(result.passed)
        if result.event is None:
            if rest.inputs.length and not result.no_input:
                heapq.heappush(self._heap_for(rest), rest)
        elif self._matters(rest.position):
            self.stop = Stop(result.event, rest)

    @property
    def unfinished(self) -> list[Work]:
        return [*self._running.values(), *self._waiting_others, *self._waiting_full_size]

    @property
    def is_waiting(self) -> bool:
        """True while a running batch could still hold an event earlier than the known one."""
        return any(map(self._matters, self._running))

    @property
    def has_gaps(self) -> bool:
        """True if some input before the event was never tried."""
        return any(self._matters(work.position) for work in self.unfinished)

    @property
    def _is_turn_of_full_size(self) -> bool:
        running = sum(work.inputs.is_full_size for work in self._running.values())
        return running < self._full_size_slots and self._full_size_lead_s < _FULL_SIZE_LEAD_S

    def _heap_for(self, work: Work) -> list[Work]:
        return self._waiting_full_size if work.inputs.is_full_size else self._waiting_others

    def _matters(self, position: Position) -> bool:
        return self.stop is None or position < self.stop.work.position
