"""Chooses the sizes at which one solution is measured."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from judge.commands.scale.fit import TIME_NOISE
from judge.commands.scale.measure import Measure, Measurement
from judge.commands.scale.sized_inputs import SizedInputs
from judge.engine.progress import TimeBudget
from judge.model.errors import ToolError
from judge.model.program import Program
from judge.model.result import Result
from judge.model.scale import Point
from judge.model.verdict import RUN_FAILURES
from judge.workers.pool import Pool, perform_all

# Growing stops at a run this long, or this share of a solution's time. A run is cut off at thrice.
_SLOW_S = 0.7
_SLOW_SHARE = 1 / 14
_SHARE_PER_SIZE = 1 / 40
_QUICK_STEPS = 20  # from the least size to the largest, while there is nothing to measure
_WIDEST_GAP = 2.6  # between the times at neighbouring sizes


class Series(NamedTuple):
    points: tuple[Point, ...]
    failure: tuple[int, Result] | None  # at the least size that was cut off or crashed
    note: str = ""  # why the inputs could not grow further


def measure_series(
    pool: Pool, inputs: SizedInputs, program: Program, seconds: float, budget: TimeBudget
) -> Series:
    """Grows the size until the solution gets slow, and then measures in the widest gaps."""
    sampler = _Sampler(pool, inputs, program, seconds, budget)
    sampler.grow()
    sampler.fill_gaps()
    return sampler.series()


class _Sampler:
    def __init__(
        self, pool: Pool, inputs: SizedInputs, program: Program, seconds: float, budget: TimeBudget
    ) -> None:
        self._pool = pool
        self._inputs = inputs
        self._program = program
        self._seconds = seconds
        self._budget = budget
        self._ends_at = budget.elapsed + seconds
        self._slow_s = min(_SLOW_S, seconds * _SLOW_SHARE)
        self._judging = inputs.source.judging.with_time_limit(max(3 * self._slow_s, 0.3))
        self._measured: dict[int, Measurement] = {}  # by size
        self._tried: set[int] = set()
        self._shape_times = dict.fromkeys(range(inputs.shapes), math.inf)
        self._failure: tuple[int, Result] | None = None
        self._note = ""

    def grow(self) -> None:
        """Measures ever larger sizes, until a run is slow or fails, or the largest is reached."""
        size, largest = self._inputs.least, self._inputs.largest
        while True:
            measurement = self._measure(size)
            if self._failure or self._note:
                return
            if measurement:
                self._shape_times.update(measurement.times)
                is_slow = measurement.result.cpu_s >= self._slow_s
                if is_slow or 4 * measurement.input_seconds >= self._left_s:
                    return
            elif self._measured and not self._inputs.axis:
                self._note = f"the generator's inputs are invalid at size {size:,}"
                return
            if size >= largest or (self._left_s < 0 and len(self._measured) > 1):
                return
            size = min(_next_size(self._times(), size, largest), largest)

    def fill_gaps(self) -> None:
        """Measures between the neighbouring sizes whose times differ most, while time lasts."""
        while self._left_s >= 0:
            times = self._times()
            if self._failure and times:
                times[self._failure[0]] = math.inf
            size = _middle_of_widest_gap(times, self._tried, self._slow_s / 2)
            if size is None:
                return
            self._measure(size)

    def series(self) -> Series:
        results = {size: self._measured[size].result for size in self._times()}
        points = tuple(Point(size, each.cpu_s, each.memory_mib) for size, each in results.items())
        return Series(points, self._failure, self._note)

    @property
    def _left_s(self) -> float:
        return self._ends_at - self._budget.elapsed

    def _measure(self, size: int) -> Measurement | None:
        """Measures one size and records it. Returns None if there was no valid run."""
        self._budget.show(f"{self._program.name} at size {size:,}")
        self._tried.add(size)
        shapes = tuple(sorted(self._shape_times, key=lambda shape: -self._shape_times[shape]))
        smaller = [each.result.cpu_s for at, each in self._measured.items() if at < size]
        at_least_s = 0.8 * max(smaller, default=0)
        seconds = self._seconds * _SHARE_PER_SIZE
        task = Measure(
            self._inputs, self._judging, self._program, size, shapes, seconds, at_least_s
        )
        try:
            [measurement] = perform_all(self._pool, [task])
        except ToolError as error:
            # A generator may well fail at a size that its author never had in mind.
            if self._inputs.axis or not self._measured:
                raise
            self._note = error.summary
            return None

        if measurement and measurement.result.verdict in RUN_FAILURES:
            self._failure = size, measurement.result
            failing_shape = next(shape for shape in shapes if shape not in measurement.times)
            self._shape_times[failing_shape] = math.inf
            return None
        if measurement:
            self._measured[size] = measurement
        return measurement

    def _times(self) -> dict[int, float]:
        """Returns the CPU times by size, without those under half of a smaller size's time.

        Such a drop means that the slowest input shape was not tried at that size.
        """
        times: dict[int, float] = {}
        for size in sorted(self._measured):
            seconds = self._measured[size].result.cpu_s
            if 2 * (seconds + TIME_NOISE.absolute) > max(times.values(), default=0):
                times[size] = seconds
        return times


def _over_base(times: Mapping[int, float]) -> list[tuple[int, float]]:
    """Subtracts the start-up time from each time, with the noise threshold as the minimum."""
    base = min(times.values(), default=0)
    least = TIME_NOISE.threshold(base)
    return [(size, max(seconds - base, least)) for size, seconds in sorted(times.items())]


def _next_size(times: Mapping[int, float], size: int, largest: int) -> int:
    """Chooses a size that should take a little over twice as long as the last."""
    factor = max(2, largest ** (1 / _QUICK_STEPS))
    if len(times) > 1:
        (smaller, before), (larger, after) = _over_base(times)[-2:]
        if after > before:
            exponent = math.log(after / before) / math.log(larger / smaller)
            factor = min(factor, 2.2 ** (1 / max(exponent, 0.1)))
    return max(size + 1, round(size * factor))


def _middle_of_widest_gap(times: Mapping[int, float], tried: set[int], slow_s: float) -> int | None:
    gaps = []
    for (smaller, before), (larger, after) in pairwise(_over_base(times)):
        middle = round(math.sqrt(smaller * larger))
        is_wide = after > _WIDEST_GAP * before and larger > 1.02 * smaller
        if is_wide and before < slow_s and middle not in tried:
            gaps.append((after / before, middle))
    return max(gaps)[1] if gaps else None
