"""Shares a plan's inputs out over a pool, and reads the results in the plan's own order.

So the first failure is the same at any number of jobs, and on a cluster.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from judge.commands.stress.batch import (
    BatchResult,
    Event,
    FailingInput,
    JudgeBatch,
    NoMoreInputs,
    ReferenceTooSlow,
    ScreeningMismatch,
)
from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.options import StressOptions
from judge.commands.stress.plan import InputRange
from judge.engine.input_source import InputSource
from judge.engine.progress import Progress, TimeBudget
from judge.model.notes import Note
from judge.model.problem import GeneratorKind
from judge.workers.pool import Pool, TaskGroup

_MOST_UNCHECKED_IN_A_ROW = 100  # ranges


class _Position(NamedTuple):
    """A place in the plan. Positions compare in the order in which their inputs are tried."""

    range_number: int = 0
    offset: int = 0


class _Work(NamedTuple):
    position: _Position
    inputs: InputRange

    def after(self, done: int) -> "_Work":
        position = self.position._replace(offset=self.position.offset + done)
        return _Work(position, self.inputs.after(done))


class _Stop(NamedTuple):
    event: Event
    rest: _Work  # from the input that caused the event


class _Frontier:
    """Tracks the batches that are running or were cut short, and the earliest event so far."""

    def __init__(self, planned: Iterator[_Work]) -> None:
        self.stop: _Stop | None = None
        self._planned = planned
        self._cut_short: list[_Work] = []  # a heap
        self._running: set[_Position] = set()
        self._counts: list[tuple[_Position, int]] = []  # a heap; those that an event may yet void

    def take_work(self) -> _Work | None:
        """Returns the earliest work that still matters, and marks it as running."""
        work = None
        if self._cut_short and self._matters(self._cut_short[0].position):
            work = heapq.heappop(self._cut_short)
        elif self.stop is None:
            work = next(self._planned, None)
        if work:
            self._running.add(work.position)
        return work

    @property
    def is_waiting(self) -> bool:
        """True while a running batch could still hold an event earlier than the known one."""
        return any(map(self._matters, self._running))

    @property
    def has_gaps(self) -> bool:
        """True if some input before the event was never tried."""
        return any(self._matters(work.position) for work in self._cut_short)

    @property
    def counted_past_stop(self) -> int:
        """How many cases were counted that lie after the event, and so ran only by chance."""
        return sum(count for position, count in self._counts if not self._is_reached(position))

    def record(self, work: _Work, result: BatchResult, counted: int) -> None:
        self._running.remove(work.position)
        rest = work.after(result.passed)
        if result.event is None:
            if rest.inputs.length:
                heapq.heappush(self._cut_short, rest)
        elif self._matters(rest.position):
            self.stop = _Stop(result.event, rest)

        heapq.heappush(self._counts, (work.position, counted))
        unsettled = [*self._running, *(each.position for each in self._cut_short), rest.position]
        if self.stop:
            unsettled.append(self.stop.rest.position)
        settled = min(unsettled)
        while self._counts and self._counts[0][0] < settled:
            heapq.heappop(self._counts)

    def _matters(self, position: _Position) -> bool:
        return self.stop is None or position < self.stop.rest.position

    def _is_reached(self, position: _Position) -> bool:
        return self.stop is None or position <= self.stop.rest.position


class Search:
    """One search. Its attributes say how far it got, even if it was interrupted."""

    def __init__(
        self,
        pool: Pool,
        test: DifferentialTest,
        plan: Callable[[], Iterator[InputRange]],
        options: StressOptions,
        progress: Progress,
    ) -> None:
        self.test = test
        self.cases_run = 0
        self.saw_an_answer = False
        self.notes: list[Note] = []
        self.ending: Event | None = None  # None if the time or the count ran out
        self._pool = pool
        self._plan = plan
        self._most_cases = options.most_cases or math.inf
        self._budget = TimeBudget(options.search_seconds or math.inf, progress)
        self._too_large: list[InputSource] = []  # for the reference

    def run(self) -> None:
        """Searches until a failure or an error, or until the inputs, time or count run out."""
        start = _Position()
        while stop := self._run_until_event(start):
            if isinstance(stop.event, ScreeningMismatch):
                self._stop_screening(stop.event.names)
                start = _Position()
            elif isinstance(stop.event, ReferenceTooSlow):
                self._stop_checking(stop.rest.inputs, stop.event)
                start = stop.rest.position
            else:
                self.ending = stop.event
                return

    def _run_until_event(self, start: _Position) -> _Stop | None:
        """Runs batches from `start` on, and returns the event that comes first in the plan."""
        frontier = _Frontier(self._planned_work(start))
        tasks: TaskGroup[_Work, BatchResult] = TaskGroup(self._pool)
        self._fill_slots(tasks, frontier)
        while frontier.is_waiting:
            work, result = tasks.take()
            counted = result.passed if self._test_for(work.inputs).is_checked else 0
            frontier.record(work, result, counted)
            self.cases_run += counted
            self.saw_an_answer |= result.saw_an_answer
            self._show_progress()
            self._fill_slots(tasks, frontier)

        self.cases_run -= frontier.counted_past_stop
        stop = frontier.stop
        if stop and isinstance(stop.event, FailingInput):
            self.cases_run += 1
        if stop and isinstance(stop.event, NoMoreInputs) and frontier.has_gaps:
            return None  # time ran out first
        return stop

    def _fill_slots(self, tasks: TaskGroup[_Work, BatchResult], frontier: _Frontier) -> None:
        while tasks.pending < self._pool.slots and self._budget.left > 0:
            work = frontier.take_work()
            if work is None:
                return
            seconds = 2 * self._pool.task_seconds
            tasks.submit(JudgeBatch(self._test_for(work.inputs), work.inputs, seconds), work)

    def _planned_work(self, start: _Position) -> Iterator[_Work]:
        """Yields the plan's ranges from `start` on, up to the count that is left."""
        left = self._most_cases - self.cases_run
        unchecked = 0
        for number, inputs in islice(enumerate(self._plan()), start.range_number, None):
            # If every input were too large for the reference, a count would never be reached.
            if left <= 0 or unchecked > _MOST_UNCHECKED_IN_A_ROW:
                return
            offset = start.offset if number == start.range_number else 0
            inputs = inputs.after(offset)
            inputs = inputs._replace(length=int(min(inputs.length, left)))
            if self._test_for(inputs).is_checked:
                left -= inputs.length
                unchecked = 0
            else:
                unchecked += 1
            if inputs.length:
                yield _Work(_Position(number, offset), inputs)

    def _stop_screening(self, names: frozenset[str]) -> None:
        for name in sorted(names):
            text = (
                f"{name} behaves differently when it shares a process with other cases, "
                "so it gets a fresh one for each, which is slower"
            )
            self.notes.append(Note(text))
        self.test = self.test._replace(unscreened=self.test.unscreened | names)
        self.cases_run = 0  # what passed screening proves nothing now

    def _stop_checking(self, inputs: InputRange, event: ReferenceTooSlow) -> None:
        if not self._too_large:
            text = (
                f"{event.who} got {event.verdict} on {inputs.source.origin(inputs.start)}; "
                "on inputs that large, solutions were checked only for crashes and limits, "
                "and the cases were not counted"
            )
            self.notes.append(Note(text))
        self._too_large.append(inputs.source)

    def _test_for(self, inputs: InputRange) -> DifferentialTest:
        if any(_is_as_large(inputs.source, other) for other in self._too_large):
            return self.test.unchecked()
        return self.test

    def _show_progress(self) -> None:
        rate = self.cases_run / self._budget.elapsed
        done = self.cases_run / self._most_cases
        self._budget.show(f"{self.cases_run:,} cases, {rate:,.0f} a second", done)


def _is_as_large(source: InputSource, other: InputSource) -> bool:
    """Tests whether one source's inputs are at least as hard as another's.

    Boundary inputs are as hard as random ones of their size, but not the reverse.
    """
    if source.size < other.size:
        return False
    generator = source.generator
    same_file = generator.program is other.generator.program
    at_bounds = generator.kind is GeneratorKind.BOUNDARY
    return generator.name == other.generator.name or (same_file and at_bounds)
