"""Measures one solution at size after size."""

import math
import time
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from judge.engine.pool import Pool, perform_all
from judge.engine.probing import BROKE, Ask, Clock, is_valid, limited, timed
from judge.engine.scale.fitting import TIME_NOISE
from judge.engine.stress.supply import Supply
from judge.engine.validation import Validate
from judge.engine.worker import Worker
from judge.inputs.sizing import Axis
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Result
from judge.model.scale import Point
from judge.model.verdict import Verdict

_SLOW_S, _SLOW_SHARE = 0.7, 1 / 14  # of a solution's time; a run is cut off at three times that
_QUICK_STEPS = 20  # from the least size to the largest, while there is nothing to measure
_WIDEST_GAP = 2.6  # between the times at neighbouring sizes
_MOST_RUNS = 5


class Ladder(NamedTuple):
    """Where inputs of each size come from: the constraints along an axis, or a generator."""

    supply: Supply
    check: Validate
    least: int
    largest: int
    shapes: int
    axis: Axis | None = None

    def case(self, worker: Worker, size: int, shape: int) -> Case | None:
        supply = self.supply
        if self.axis:
            data = Ask(supply, "sized", (tuple(self.axis), size, shape, supply.seed)).perform(
                worker
            )
        else:
            [data] = supply._replace(size=size).inputs(worker, [shape])
        if data is None:
            return None
        case = Case("", "", Blob.of(data), origin=f"{supply.generator.program.path}, size {size}")
        return case if is_valid(worker, self.check, case) else None


class Rung(NamedTuple):
    result: Result  # on the slowest shape, with the most memory that any took
    times: dict[int, float]  # by shape
    input_seconds: float  # to make one input and run on it


class Measure(NamedTuple):
    """Tries shapes while there is time, then repeats the slowest. None if no input is valid."""

    ladder: Ladder
    judging: Judging
    program: Program
    size: int
    shapes: tuple[int, ...]  # the likeliest to be slow first
    seconds: float
    at_least_s: float  # the time at a smaller size: below it, the slow shape has been missed

    def perform(self, worker: Worker) -> Rung | None:
        with worker.gate.alone():
            started = time.monotonic()
            times: dict[int, float] = {}
            slowest, memory = None, 0.0
            for shape in self.shapes:
                if case := self.ladder.case(worker, self.size, shape):
                    result = self._run(worker, case)
                    if result.verdict in BROKE:
                        return Rung(result, times, 0)
                    times[shape], memory = result.cpu_s, max(memory, result.memory_mib)
                    if slowest is None or result.cpu_s > slowest[1].cpu_s:
                        slowest = case, result
                found = slowest and slowest[1].cpu_s > self.at_least_s
                if time.monotonic() - started > self.seconds * (1 if found else 3):
                    break
            if slowest is None:
                return None
            input_seconds = (time.monotonic() - started) / len(times)
            case, result = slowest
            repeats = min(_MOST_RUNS - 1, math.ceil(self.seconds / result.wall_s))
            runs = [result, *(self._run(worker, case) for _ in range(repeats))]
        quickest = min(runs, key=lambda run: run.cpu_s)  # noise only ever adds time
        return Rung(quickest._replace(memory_mib=memory), times, input_seconds)

    def _run(self, worker: Worker, case: Case) -> Result:
        result = timed(worker, self.judging, self.program, case)
        if result.verdict is Verdict.JE:
            raise JudgeError(f"JE: no verdict on {case.origin}: {result.message}")
        return result


class Ascent(NamedTuple):
    points: tuple[Point, ...]
    failure: tuple[int, Result] | None  # at the least size that was cut off or crashed
    note: str = ""


def ascend(pool: Pool, ladder: Ladder, program: Program, seconds: float, clock: Clock) -> Ascent:
    """Grows the size until the solution gets slow, and then fills in the widest gaps."""
    slow_s, end = min(_SLOW_S, seconds * _SLOW_SHARE), clock.left - seconds
    judging = limited(ladder.supply.judging, max(3 * slow_s, 0.3))
    rungs: dict[int, Rung] = {}
    shape_times = dict.fromkeys(range(ladder.shapes), math.inf)
    tried: set[int] = set()
    failure, note = None, ""
    size: int | None = ladder.least
    growing = True
    while size is not None:
        clock.show(f"{program.name} at size {size:,}")
        tried.add(size)
        order = tuple(sorted(shape_times, key=lambda shape: -shape_times[shape]))
        before = max((rungs[each].result.cpu_s for each in rungs if each < size), default=0)
        unit = Measure(ladder, judging, program, size, order, seconds / 40, 0.8 * before)
        try:
            [rung] = perform_all(pool, [unit])
        except JudgeError as error:
            if not rungs or ladder.axis:
                raise
            rung, growing, note = None, False, str(error).splitlines()[0].removeprefix("JE: ")
        if rung and rung.result.verdict in BROKE:
            failure, growing = (size, rung.result), False
            shape_times[next(each for each in order if each not in rung.times)] = math.inf
        elif rung:
            rungs[size] = rung
            shape_times |= rung.times if growing else {}
            growing &= rung.result.cpu_s < slow_s and 4 * rung.input_seconds < clock.left - end
        elif growing and rungs and not ladder.axis:
            growing, note = False, f"the generator's inputs are invalid at size {size:,}"
        times = _envelope(rungs)
        growing &= size < ladder.largest
        if clock.left < end and (len(rungs) > 1 or not growing):
            break
        if growing:
            size = min(_next_size(times, size, ladder.largest), ladder.largest)
        else:
            cut_off = {failure[0]: math.inf} if failure and times else {}
            size = _widest_gap(times | cut_off, tried, slow_s / 2)
    points = (Point(n, rungs[n].result.cpu_s, rungs[n].result.memory_mib) for n in _envelope(rungs))
    return Ascent(tuple(points), failure, note)


def _envelope(rungs: Mapping[int, Rung]) -> dict[int, float]:
    """The times by size, less the sizes at which the slow inputs were plainly missed."""
    times: dict[int, float] = {}
    for size in sorted(rungs):
        seconds = rungs[size].result.cpu_s
        if 2 * (seconds + TIME_NOISE.absolute) > max(times.values(), default=0):
            times[size] = seconds
    return times


def _excesses(times: Mapping[int, float]) -> dict[int, float]:
    """Over the base, and never less than can be measured."""
    base = min(times.values(), default=0)
    least = TIME_NOISE.threshold(base)
    return {size: max(seconds - base, least) for size, seconds in sorted(times.items())}


def _next_size(times: Mapping[int, float], size: int, largest: int) -> int:
    """Aims to take a little over twice as long."""
    factor = max(2, largest ** (1 / _QUICK_STEPS))
    if len(times) > 1:
        (smaller, before), (larger, after) = list(_excesses(times).items())[-2:]
        if after > before:
            exponent = math.log(after / before) / math.log(larger / smaller)
            factor = min(factor, 2.2 ** (1 / max(exponent, 0.1)))
    return max(size + 1, round(size * factor))


def _widest_gap(times: Mapping[int, float], tried: set[int], slow_s: float) -> int | None:
    gaps = [
        (after / before, middle)
        for (smaller, before), (larger, after) in pairwise(_excesses(times).items())
        if (middle := round(math.sqrt(smaller * larger))) not in tried
        and after > _WIDEST_GAP * before
        and before < slow_s
        and larger > 1.02 * smaller
    ]
    return max(gaps)[1] if gaps else None
