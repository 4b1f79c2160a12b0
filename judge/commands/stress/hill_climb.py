"""The task that mutates a solution's slowest input, and keeps each change that makes it slower."""

import time
from random import Random
from typing import NamedTuple

from judge.commands.package_validators import PackageValidators
from judge.commands.timing import time_run
from judge.engine.input_source import InputSource, constraints_source
from judge.engine.validation import InputRules
from judge.inputs.constraints.sized_inputs import Axis
from judge.model.blob import Blob
from judge.model.problem import Case, GeneratorKind, Problem
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import RUN_FAILURES
from judge.workers.worker import Worker

STARTS_PER_SOURCE = 8

_RESTART_CHANCE = 0.1
_RETIME_CHANCE = 0.1
_MARGIN = 1.02  # by which an input must be slower, twice running
_TURN_S = 0.25


class Start(NamedTuple):
    """A starting input for a hill climb.

    It is a stored case, an input shape at full size, or a generator's input with this number.
    """

    source: InputSource
    number: int
    axis: Axis | None = None
    stored: Case | None = None

    def make(self, worker: Worker) -> bytes | None:
        if self.stored:
            return worker.clean(self.stored.input).read()
        if self.axis:
            client = self.source.client(worker)
            return client.sized(self.axis, self.axis.largest, self.number, self.source.seed)
        [data] = self.source.inputs(worker, [self.number])
        return data

    @property
    def origin(self) -> str:
        if self.stored:
            return self.stored.origin
        if self.axis:
            return f"{self.source.generator.program.path}, at full size"
        return self.source.origin(self.number)


class Candidate(NamedTuple):
    case: Case
    start: Start  # the start that it is, or that it was mutated from
    is_mutated: bool = False
    choices: bytes = b""  # of a generator function, once they have been mutated


class Timed(NamedTuple):
    candidate: Candidate
    result: Result


class HillClimb(NamedTuple):
    """One solution's search. Each turn returns the next state, so any worker can take the next."""

    problem: Problem
    program: Program
    starts: tuple[Start, ...]  # not yet tried
    cap_s: float  # the time limit of each run
    seed: int
    prefers_starts: bool = True
    best: Timed | None = None
    best_start: Timed | None = None  # in case noise has led the climb astray
    tried: int = 0
    is_over: bool = False

    def perform(self, worker: Worker) -> "HillClimb":
        state = self
        started = time.monotonic()
        while not state.is_over and time.monotonic() - started < _TURN_S:
            state = state._try_one(worker)
        return state

    def _try_one(self, worker: Worker) -> "HillClimb":
        """Times one more input, and returns the state after it."""
        if not (self.starts or self.best):
            return self._replace(is_over=True)
        rng = Random(f"{self.seed} {self.tried}")
        state = self._replace(tried=self.tried + 1)
        if self._takes_a_start(rng):
            state = state._replace(starts=self.starts[1:])
            candidate = self._from_start(worker, self.starts[0])
        else:
            candidate = self._from_best(worker, rng)
        if candidate is None:
            return state

        result = self._time(worker, candidate.case)
        if self.best and result.verdict not in RUN_FAILURES:
            if self._beats_best(result) and result.cpu_s < 2 * _TURN_S:
                result = min(result, self._time(worker, candidate.case), key=lambda run: run.cpu_s)
            if not self._beats_best(result):
                return state._with_best_retimed(worker) if rng.random() < _RETIME_CHANCE else state

        if PackageValidators.of(self.problem).check(worker, candidate.case).violation:
            return state

        state = state._replace(
            best=Timed(candidate, result), is_over=result.verdict in RUN_FAILURES
        )
        return state if candidate.is_mutated else state._replace(best_start=state.best)

    def _takes_a_start(self, rng: Random) -> bool:
        if not self.starts:
            return False
        if self.prefers_starts or self.best is None:
            return True
        return self._mutator(self.best.candidate.start) is None or rng.random() < _RESTART_CHANCE

    def _from_start(self, worker: Worker, start: Start) -> Candidate | None:
        case = self._valid_case(worker, start.make(worker), start.source, start.origin)
        return case and Candidate(case, start)

    def _from_best(self, worker: Worker, rng: Random) -> Candidate | None:
        """Mutates the slowest input so far, or tries a new seed if its generator cannot mutate."""
        assert self.best
        best, start = self.best.candidate, self.best.candidate.start
        mutator = self._mutator(start)
        if mutator is None:
            return self._from_start(worker, start._replace(number=STARTS_PER_SOURCE + self.tried))
        parent = best.case.input.read() if self.problem.constraints else best.choices
        seed, size = start.source.seed_of(start.number), start.source.size
        mutated = mutator.client(worker).mutate(parent, seed, size, rng.getrandbits(32))
        if mutated is None:
            return None
        data, choices = mutated
        case = self._valid_case(worker, data, mutator, f"varied from {start.origin}")
        return case and Candidate(case, start, is_mutated=True, choices=choices)

    def _mutator(self, start: Start) -> InputSource | None:
        """Returns the source that can mutate this start. Constraints can mutate any valid input."""
        if constraints := constraints_source(self.problem):
            return constraints._replace(caps=start.source.caps)
        return start.source if start.source.generator.kind is GeneratorKind.FUNCTION else None

    def _valid_case(
        self, worker: Worker, data: bytes | None, source: InputSource, origin: str
    ) -> Case | None:
        if data is None:
            return None
        case = Case("", "", Blob.of(data), origin=origin)
        rules = InputRules.of(self.problem).for_generator(source.generator)
        return None if rules.violation(worker, case) else case

    def _time(self, worker: Worker, case: Case) -> Result:
        judging = self.problem.judging.with_time_limit(self.cap_s)
        return time_run(worker, judging, self.program, case)

    def _beats_best(self, result: Result) -> bool:
        return self.best is None or result.cpu_s > _MARGIN * self.best.result.cpu_s

    def _with_best_retimed(self, worker: Worker) -> "HillClimb":
        """Times the slowest input again, and keeps the lower time.

        A time that noise had raised would make every slower input look like no improvement.
        """
        assert self.best
        candidate, result = self.best
        if result.cpu_s > _TURN_S:
            return self
        again = self._time(worker, candidate.case)
        return self._replace(best=Timed(candidate, again)) if again.cpu_s < result.cpu_s else self
