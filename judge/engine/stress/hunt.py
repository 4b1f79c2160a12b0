"""Shares a plan out over a pool, and reads what comes back in the plan's own order.

So the first failure is the same at any number of jobs, and on a cluster.
"""

import heapq
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from judge.engine.pool import Batch, Pool
from judge.engine.progress import Progress
from judge.engine.stress.contest import Contest
from judge.engine.stress.plan import Stretch
from judge.engine.stress.supply import Supply
from judge.engine.stress.sweep import Broken, Event, Find, Misleads, Outgrown, RanOut, Sweep, Swept
from judge.model.problem import GeneratorKind

_PROGRESS_STEPS = 1000
_MOST_UNCHECKED_IN_A_ROW = 100  # stretches

# A stretch's number in the plan, and how many of its inputs come before this part of it.
_Place = tuple[int, int]


class Budget(NamedTuple):
    """Whichever ends first. None is no limit."""

    seconds: float | None = 10.0
    cases: int | None = None


class Hunt:
    """Its attributes say how far it got, also when it was interrupted."""

    def __init__(
        self,
        pool: Pool,
        contest: Contest,
        plan: Callable[[], Iterator[Stretch]],
        budget: Budget,
        progress: Progress,
    ) -> None:
        self.contest = contest
        self.cases_run = 0
        self.answered = False  # some output was more than a blank
        self.notes: list[str] = []
        self.ending: Find | Broken | RanOut | None = None
        self._pool, self._plan, self._budget, self._progress = pool, plan, budget, progress
        self._outgrown: list[Supply] = []
        self._started = time.monotonic()
        self._steps_shown = 0

    def run(self) -> None:
        self._progress.expect(_PROGRESS_STEPS)
        place: _Place | None = (0, 0)
        while place is not None:
            place = self._go_on_from(place)

    def _go_on_from(self, place: _Place) -> _Place | None:
        """Gives the place to go on from, if an event has changed what later units should do."""
        event, place, stretch = self._first_event(place)
        if isinstance(event, Misleads):
            self.notes += [
                f"{name} behaves differently when it shares a process with other cases, "
                "so it gets a fresh one for each, which is slower"
                for name in sorted(event.names)
            ]
            self.contest = self.contest._replace(unscreened=self.contest.unscreened | event.names)
            self.cases_run = 0  # what screening passed proves nothing now
            return 0, 0
        if isinstance(event, Outgrown):
            assert stretch
            if not self._outgrown:
                self.notes.append(
                    f"{event.who} got {event.verdict} on "
                    f"{stretch.supply.origin(stretch.start)}; on inputs that large, solutions "
                    "were checked only for crashes and limits, and the cases were not counted"
                )
            self._outgrown.append(stretch.supply)
            return place
        self.ending = event
        return None

    def _first_event(self, start: _Place) -> tuple[Event | None, _Place, Stretch | None]:
        batch: Batch[tuple[_Place, Stretch], Swept] = Batch(self._pool)
        fresh = self._stretches(start)
        waiting: list[tuple[_Place, Stretch]] = []  # the rests of stretches that were cut short
        under_way: set[_Place] = set()
        ahead: list[tuple[_Place, int]] = []  # cases passed beyond a part that has not come back
        first: tuple[_Place, Event, Stretch] | None = None
        while True:
            while batch.pending < self._pool.slots and not self._is_out_of_time():
                work = heapq.heappop(waiting) if waiting else None if first else next(fresh, None)
                if work is None:
                    break
                if not first or work[0] < first[0]:
                    under_way.add(work[0])
                    unit = Sweep(self._contest_for(work[1]), work[1], 2 * self._pool.unit_seconds)
                    batch.submit(unit, work)
            if not any(not first or place < first[0] for place in under_way):
                break
            (place, stretch), swept = batch.take()
            under_way.remove(place)
            self.answered |= swept.answered
            reached, rest = (place[0], place[1] + swept.passed), stretch.after(swept.passed)
            if self._contest_for(stretch).is_checked:
                heapq.heappush(ahead, (place, swept.passed))
                self.cases_run += swept.passed
            if swept.event is None and rest.length:
                heapq.heappush(waiting, (reached, rest))
            elif swept.event is not None and (not first or reached < first[0]):
                first = reached, swept.event, rest
            settled = min(
                [*under_way, *(each[0] for each in waiting), first[0] if first else reached]
            )
            while ahead and ahead[0][0] < settled:
                heapq.heappop(ahead)
            self._show_progress()
        if first is None:
            return None, start, None
        # Cases beyond the event were run only because of timing, so they are not counted.
        self.cases_run -= sum(passed for place, passed in ahead if place > first[0])
        self.cases_run += isinstance(first[1], Find)
        unfinished = any(place < first[0] for place, _ in waiting)
        return None if unfinished and isinstance(first[1], RanOut) else first[1], first[0], first[2]

    def _stretches(self, start: _Place) -> Iterator[tuple[_Place, Stretch]]:
        most = self._budget.cases
        left = float("inf") if most is None else most - self.cases_run
        unchecked = 0
        for number, stretch in islice(enumerate(self._plan()), start[0], None):
            # With nothing but outgrown inputs to draw from, a count would never be reached.
            if left <= 0 or unchecked > _MOST_UNCHECKED_IN_A_ROW:
                return
            done = start[1] if number == start[0] else 0
            stretch = stretch.after(done)
            stretch = stretch._replace(length=int(min(stretch.length, left)))
            if self._contest_for(stretch).is_checked:
                left, unchecked = left - stretch.length, 0
            else:
                unchecked += 1
            if stretch.length:
                yield (number, done), stretch

    def _contest_for(self, stretch: Stretch) -> Contest:
        if any(_is_as_large(stretch.supply, supply) for supply in self._outgrown):
            return self.contest.unchecked()
        return self.contest

    def _is_out_of_time(self) -> bool:
        seconds = self._budget.seconds
        return seconds is not None and time.monotonic() - self._started > seconds

    def _show_progress(self) -> None:
        elapsed, (seconds, cases) = time.monotonic() - self._started, self._budget
        self._progress.stage(f"{self.cases_run:,} cases, {self.cases_run / elapsed:,.0f} a second")
        share = max(elapsed / seconds if seconds else 0, self.cases_run / cases if cases else 0)
        steps = int(min(share, 1) * _PROGRESS_STEPS)
        self._progress.advance(steps - self._steps_shown)
        self._steps_shown = steps


def _is_as_large(supply: Supply, outgrown: Supply) -> bool:
    """Boundary inputs are at least as hard as random ones of their size, but not the reverse."""
    same_file = supply.generator.program is outgrown.generator.program
    related = supply.generator.name == outgrown.generator.name or (
        same_file and supply.generator.kind is GeneratorKind.BOUNDARY
    )
    return related and supply.size >= outgrown.size
