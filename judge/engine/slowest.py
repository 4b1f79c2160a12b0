"""Searches for the valid input on which each solution is slowest. Saves and prints nothing."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

from judge.engine.cases import require_valid
from judge.engine.pool import Batch, Pool, perform_all
from judge.engine.probing import (
    BROKE,
    Ask,
    Clock,
    TimeAlone,
    chosen_solutions,
    declared,
    is_valid,
    limited,
    timed,
    validation,
)
from judge.engine.progress import SILENT, Progress
from judge.engine.stress.contest import Contest
from judge.engine.stress.plan import FULL_SIZE
from judge.engine.stress.reducing import Confirm
from judge.engine.stress.run import Settings, chosen_generators, require_known_variables
from judge.engine.stress.supply import Describe, Supply, Way
from judge.engine.worker import Worker
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case, GeneratorKind, Problem
from judge.model.program import Program
from judge.model.result import Result
from judge.model.stress import Failure, Slowest, StressReport
from judge.model.verdict import Verdict

_DRAWS = 8  # from each generator
_STARTING_SHARE = 0.5  # of the time; after that it climbs, though some starts may be left
_RESTART_CHANCE = 0.1
_MARGIN = 1.02  # by which an input must be slower, twice running
_PAST_THE_LIMIT = 4  # times: a run goes on so far, to tell a slow input from a slower one
_TURN_S = 0.25
_STEADY_S = 3.0  # a run this long that kept to the limits is not worth repeating


class Start(NamedTuple):
    """An input to be made: by its number in a supply, by its shape at full size, or stored."""

    supply: Supply
    number: int
    axis: tuple[object, ...] | None = None
    size: int = 0
    stored: Case | None = None

    def data(self, worker: Worker) -> bytes | None:
        if self.stored:
            return worker.clean(self.stored.input).read()
        if self.axis:
            request = (self.axis, self.size, self.number, self.supply.seed)
            made: bytes | None = Ask(self.supply, "sized", request).perform(worker)
            return made
        [made] = self.supply.inputs(worker, [self.number])
        return made

    @property
    def origin(self) -> str:
        if self.stored:
            return self.stored.origin
        path = self.supply.generator.program.path
        return f"{path}, at full size" if self.axis else self.supply.origin(self.number)


class Found(NamedTuple):
    case: Case
    result: Result
    start: Start
    choices: bytes = b""  # of a generator's function, once they have been varied


class Climb(NamedTuple):
    """One solution's search. Each turn gives the next state, so that it can be any worker's."""

    problem: Problem
    program: Program
    starts: tuple[Start, ...]  # not yet tried
    cap_s: float
    seed: int
    is_starting: bool = True
    best: Found | None = None
    best_start: Found | None = None  # in case noise has led the climb astray
    tried: int = 0
    is_over: bool = False

    def perform(self, worker: Worker) -> "Climb":
        state, started = self, time.monotonic()
        while not state.is_over and time.monotonic() - started < _TURN_S:
            state = state._step(worker)
        return state

    def _step(self, worker: Worker) -> "Climb":
        rng, best = Random(f"{self.seed} {self.tried}"), self.best
        state, choices = self._replace(tried=self.tried + 1), b""
        varier = best and self._varier(best.start.supply)
        is_start = self.is_starting or not varier or rng.random() < _RESTART_CHANCE
        if self.starts and is_start:
            start, state = self.starts[0], state._replace(starts=self.starts[1:])
            data, origin = start.data(worker), start.origin
        elif best and varier:
            start, origin, is_start = best.start, f"varied from {best.start.origin}", False
            parent = best.case.input.read() if self.problem.constraints else best.choices
            recipe = start.supply.seed_of(start.number), start.supply.size
            varied = Ask(varier, "vary", (parent, *recipe, rng.getrandbits(32))).perform(worker)
            data, choices = varied or (None, b"")
        elif best:  # its choices cannot be seen, so there is nothing for it but more seeds
            start = best.start._replace(number=_DRAWS + self.tried)
            data, origin = start.data(worker), start.origin
        else:
            return self._replace(is_over=True)
        case = Case("", "", Blob.of(data or b""), origin=origin)
        source = start.supply if is_start else varier or start.supply
        if data is None or not is_valid(worker, validation(self.problem, source), case):
            return state

        judging = limited(self.problem.judging, self.cap_s)
        result = timed(worker, judging, self.program, case)
        if result.verdict is Verdict.JE:
            raise JudgeError(f"JE: no verdict on {origin}: {result.message}")
        if best and result.verdict not in BROKE:
            if result.cpu_s > _MARGIN * best.result.cpu_s and result.cpu_s < 2 * _TURN_S:
                again = timed(worker, judging, self.program, case)
                result = min(result, again, key=lambda run: run.cpu_s)
            if result.cpu_s <= _MARGIN * best.result.cpu_s:
                return state._with_best_retimed(worker, best) if rng.random() < 0.1 else state
        found = Found(case, result, start, choices)
        best_start = found if is_start else self.best_start
        return state._replace(best=found, best_start=best_start, is_over=result.verdict in BROKE)

    def _with_best_retimed(self, worker: Worker, best: Found) -> "Climb":
        """A time that noise has raised would block every step up."""
        if best.result.cpu_s > _TURN_S:
            return self
        again = timed(worker, limited(self.problem.judging, self.cap_s), self.program, best.case)
        is_lower = again.cpu_s < best.result.cpu_s
        return self._replace(best=best._replace(result=again)) if is_lower else self

    def _varier(self, supply: Supply) -> Supply | None:
        """The constraints can read any valid input back into choices."""
        if constraints := declared(self.problem):
            return constraints._replace(caps=supply.caps)
        return supply if supply.generator.kind is GeneratorKind.FUNCTION else None


def find_slowest(
    pool: Pool, problem: Problem, settings: Settings, progress: Progress = SILENT
) -> StressReport:
    """Ctrl-C does not raise: the report is marked `interrupted`, and holds what was found."""
    starts = _starts(pool, problem, settings)
    progress.stage("building")
    solutions, unbuilt = chosen_solutions(pool, problem, settings.solutions, also_wrong=False)
    if len(problem.named) > 1 and not settings.solutions:  # a reference among files may be slow
        solutions = [each for each in solutions if each.name != problem.reference]
    nothing = Case("", "", Blob.of(b""))
    report = StressReport(
        problem,
        tuple(solution.name for solution in solutions),
        "the limits",
        settings.seed,
        failures=tuple(Failure(n, nothing, r, 0) for n, r in unbuilt.items() if r.evidence),
        notes=(
            *problem.notes,
            *(f"{n} was skipped: {r.message}" for n, r in unbuilt.items() if not r.evidence),
        ),
    )
    if report.failures:
        return report
    seconds, limit_s = settings.budget.seconds, problem.judging.limits.time_s
    assert seconds
    clock = Clock(seconds, progress)
    cap_s = max(limit_s, min(_PAST_THE_LIMIT * limit_s, seconds / 4))
    lean = problem._replace(cases=(), solutions=())
    climbs = {s.name: Climb(lean, s.program, starts, cap_s, settings.seed) for s in solutions}
    try:
        _climb_all(pool, climbs, clock)
    except KeyboardInterrupt:
        report = report._replace(interrupted=True)
    report = report._replace(
        cases_run=sum(climb.tried for climb in climbs.values()), search_seconds=clock.elapsed
    )
    for climb in climbs.values():
        clock.show(f"timing {climb.program.name} alone")
        report = _with_result(pool, report, climb)
    return report._replace(seconds=clock.elapsed)


def _starts(pool: Pool, problem: Problem, settings: Settings) -> tuple[Start, ...]:
    """Those at full size come first, since the search ends when a run has to be stopped."""
    generators = chosen_generators(problem, settings)
    supplies = [Supply(g, problem.judging, settings.seed, caps=settings.caps) for g in generators]
    traits = perform_all(pool, map(Describe, supplies))
    require_known_variables(settings.caps, traits)
    shaped: list[Start] = []
    lanes: list[Sequence[Start]] = []
    for supply, own in zip(supplies, traits, strict=True):
        supply = supply._replace(size=FULL_SIZE * own.sized)
        lanes.append([Start(supply, number) for number in range(_DRAWS)])
        if supply.generator.kind is GeneratorKind.BOUNDARY:
            named = supply._replace(way=Way.NAMED_BOUNDARIES)
            lanes.append([Start(named, number) for number in range(own.boundaries)])
        elif supply.generator.kind is GeneratorKind.RANDOM:
            if not settings.caps:
                longest = nlargest(_DRAWS, problem.cases, key=lambda case: case.input.size)
                require_valid(pool, problem, longest)
                lanes.append([Start(supply, 0, stored=case) for case in longest])
            for axis, shapes in filter(None, perform_all(pool, [Ask(supply, "axis", ())])):
                largest = next(iter(axis[0].values()))
                shaped = [Start(supply, shape, axis, largest) for shape in range(shapes)]
    mixed: Iterator[Start | None] = chain.from_iterable(zip_longest(*lanes))
    return (*shaped, *filter(None, mixed))


def _climb_all(pool: Pool, climbs: dict[str, Climb], clock: Clock) -> None:
    batch: Batch[str, Climb] = Batch(pool)
    waiting = deque(climbs)
    while True:
        while waiting and batch.pending < pool.slots:
            climb = climbs[name := waiting.popleft()]
            next_run_s = climb.best.result.wall_s if climb.best else 0
            if not climb.is_over and (clock.left > next_run_s or not climb.tried):
                is_starting = clock.elapsed < _STARTING_SHARE * (clock.elapsed + clock.left)
                batch.submit(climb._replace(is_starting=is_starting), name)
        if not batch.pending:
            return
        name, climbs[name] = batch.take()
        waiting.append(name)
        if best := climbs[name].best:
            clock.show(f"{name}: {best.result.cpu_s:.3f} s")


def _with_result(pool: Pool, report: StressReport, climb: Climb) -> StressReport:
    """Only a run that is alone, and under the problem's own limits, can fail a solution."""
    name, judging = climb.program.name, report.problem.judging
    if climb.best is None:
        errors = () if report.interrupted else (f"no valid input was found for {name}",)
        return report._replace(errors=(*report.errors, *errors))
    finalists = [climb.best]
    best = climb.best.result
    passed = best.verdict not in BROKE and best.cpu_s <= judging.limits.time_s
    if not (report.interrupted or (passed and best.cpu_s > _STEADY_S)):
        if passed and climb.best_start and climb.best_start.case != climb.best.case:
            finalists.append(climb.best_start)
        again = perform_all(pool, (TimeAlone(judging, climb.program, f.case) for f in finalists))
        finalists = [f._replace(result=r) for f, r in zip(finalists, again, strict=True)]
    case, result = max(finalists, key=lambda f: (f.result.verdict in BROKE, f.result.cpu_s))[:2]
    slowest = Slowest(name, case, result)
    if result.verdict in BROKE and not report.interrupted:
        if case == climb.best.case and best.cpu_s > result.cpu_s:
            slowest = slowest._replace(result=best)  # it was let run for longer
        failure = Failure(name, _answered(pool, report.problem, case), result, case.input.size)
        report = report._replace(failures=(*report.failures, failure))
    return report._replace(slowest=(*report.slowest, slowest))


def _answered(pool: Pool, problem: Problem, case: Case) -> Case:
    reference = next((s.program for s in problem.solutions if s.name == problem.reference), None)
    if reference is None or problem.judging.interactor:
        return case
    return perform_all(pool, [Confirm(Contest(problem.judging, (), reference), case)])[0].case
