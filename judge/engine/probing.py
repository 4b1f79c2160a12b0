"""What scale, audit and the search for slow inputs share: a time budget, timing, sized inputs."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.engine.building import build_all
from judge.engine.pool import Pool
from judge.engine.progress import Progress
from judge.engine.selection import Selection, require_matches
from judge.engine.stress.supply import Supply
from judge.engine.tools import patience, tool_error
from judge.engine.trial import Trial, judge_case
from judge.engine.validation import Validate
from judge.engine.worker import Worker
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Case, GeneratorKind, Judging, Problem, Solution
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import Verdict

BROKE = frozenset({Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE})  # whatever the answer is
_SHAPING = "judge.engine.hosted.shaping"
_PROGRESS_STEPS = 1000


class Clock:
    """A time budget that moves the progress bar."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        self._seconds, self._progress = seconds, progress
        self._started, self._shown = time.monotonic(), 0
        progress.expect(_PROGRESS_STEPS)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        return self._seconds - self.elapsed

    def show(self, doing: str) -> None:
        steps = int(min(self.elapsed / self._seconds, 1) * _PROGRESS_STEPS)
        self._progress.stage(doing)
        self._progress.advance(steps - self._shown)
        self._shown = steps


def chosen_solutions(
    pool: Pool, problem: Problem, patterns: Sequence[str], *, also_wrong: bool
) -> tuple[list[Solution], dict[str, Result]]:
    """Builds them. Gives those that can run, and by name the result of each that cannot."""
    require_matches("-s", patterns, (each.name for each in Selection().shown(problem)))
    asked_for = bool(patterns or problem.named)
    shown = Selection(tuple(patterns)).shown(problem)
    chosen = [each for each in shown if asked_for or also_wrong or each.must_not_fail]
    if not chosen:
        raise InputError(f"{problem.name}: there is no solution to time; add one with `judge add`")
    unbuilt = build_all(pool, problem, chosen)
    for name, result in unbuilt.items():
        if result.verdict is Verdict.SKIP and (asked_for or len(unbuilt) == len(chosen)):
            raise InputError(f"{name} cannot run: {result.message}")
    return [each for each in chosen if each.name not in unbuilt], unbuilt


def limited(judging: Judging, seconds: float) -> Judging:
    return judging._replace(limits=judging.limits._replace(time_s=seconds))


def timed(worker: Worker, judging: Judging, program: Program, case: Case) -> Result:
    """One run whose output is not checked."""
    trial = Trial(judging._replace(checkers=()), program)
    return judge_case(worker, trial, case._replace(answer=None))


class TimeAlone(NamedTuple):
    """The quickest of a few runs with the machine to itself: noise only ever adds time."""

    judging: Judging
    program: Program
    case: Case
    seconds: float = 0.5  # no further run starts after this long

    def perform(self, worker: Worker) -> Result:
        with worker.gate.alone():
            results = [timed(worker, self.judging, self.program, self.case)]
            while len(results) < 5 and sum(each.wall_s for each in results) < self.seconds:
                results.append(timed(worker, self.judging, self.program, self.case))
        return min(results, key=lambda result: result.cpu_s)


class Ask(NamedTuple):
    """Calls an operation of `hosted.shaping`."""

    supply: Supply
    operation: str
    request: object

    def perform(self, worker: Worker) -> Any:
        generator, judging, request = self.supply.generator, self.supply.judging, self.request
        path = worker.built(generator.program).source
        setup = (path, generator.kind.value, bool(judging.function), self.supply.caps)
        with worker.service(generator.program, judging.tool_limits, _SHAPING, setup) as service:
            seconds = judging.tool_limits.wall_s
            if isinstance(request, Blob):
                seconds, request = patience(judging.tool_limits, request), service.lend(request)
            reply = service.call(self.operation, request, seconds)
        if reply.failure:
            raise tool_error(worker, generator.program, "failed", reply)
        return reply.value


def declared(problem: Problem, seed: int = 0) -> Supply | None:
    """The supply that draws from the problem's constraints."""
    own = (g for g in problem.generators if g.kind is GeneratorKind.RANDOM)
    return next((Supply(generator, problem.judging, seed) for generator in own), None)


def validation(problem: Problem, supply: Supply) -> Validate:
    """For inputs from that supply, which need no check against the constraints that made them."""
    check = Validate.of(problem, ())
    is_declared = supply.generator.program == problem.constraints
    return check._replace(constraints=None) if is_declared else check


def is_valid(worker: Worker, check: Validate, case: Case) -> bool:
    if not (check.constraints or check.validators):
        return True
    return check._replace(cases=(case,)).perform(worker)[0] is None
