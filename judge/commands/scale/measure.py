"""The task that measures one solution at one size."""

import math
import time
from typing import NamedTuple

from judge.commands.scale.sized_inputs import SizedInputs
from judge.commands.timing import time_run
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import RUN_FAILURES
from judge.workers.worker import Worker

_MOST_RUNS = 5


class Measurement(NamedTuple):
    result: Result  # on the slowest shape, with the most memory that any took; or a failure
    times: dict[int, float]  # by shape
    input_seconds: float  # to make one input and run on it


class Measure(NamedTuple):
    """The task that times a solution at one size. Returns None if no input is valid.

    It tries input shapes while there is time, and then repeats the slowest.
    """

    inputs: SizedInputs
    judging: Judging
    program: Program
    size: int
    shapes: tuple[int, ...]  # the likeliest to be slow first
    seconds: float
    at_least_s: float  # the time at a smaller size: below it, the slow shape has been missed

    def perform(self, worker: Worker) -> Measurement | None:
        with worker.cpu_lock.exclusive():
            return self._measure(worker)

    def _measure(self, worker: Worker) -> Measurement | None:
        started = time.monotonic()
        times: dict[int, float] = {}
        slowest: tuple[Case, Result] | None = None
        memory_mib = 0.0
        for shape in self.shapes:
            if case := self.inputs.case(worker, self.size, shape):
                result = time_run(worker, self.judging, self.program, case)
                if result.verdict in RUN_FAILURES:
                    return Measurement(result, times, 0)
                times[shape] = result.cpu_s
                memory_mib = max(memory_mib, result.memory_mib)
                if slowest is None or result.cpu_s > slowest[1].cpu_s:
                    slowest = case, result
            found_slow_shape = slowest is not None and slowest[1].cpu_s > self.at_least_s
            allowed_s = self.seconds if found_slow_shape else 3 * self.seconds
            if time.monotonic() - started > allowed_s:
                break
        if slowest is None:
            return None

        input_seconds = (time.monotonic() - started) / len(times)
        case, result = slowest
        repeats = min(_MOST_RUNS - 1, math.ceil(self.seconds / result.wall_s))
        runs = [time_run(worker, self.judging, self.program, case) for _ in range(repeats)]
        quickest = min(result, *runs, key=lambda run: run.cpu_s)  # noise only ever adds time
        return Measurement(quickest._replace(memory_mib=memory_mib), times, input_seconds)
