"""`judge stress --slowest`: searches for the valid input on which each solution is slowest."""

from collections import deque
from heapq import nlargest
from itertools import chain, zip_longest

from judge.commands.stress.differential import DifferentialTest, JudgeInput
from judge.commands.stress.hill_climb import STARTS_PER_SOURCE, HillClimb, Start, Timed
from judge.commands.stress.options import DEFAULT_SECONDS, StressOptions
from judge.commands.stress.prepare import empty_report
from judge.commands.stress.sources import choose_sources, describe_sources
from judge.commands.timing import TimeAlone
from judge.engine.input_source import DrawMode, FindAxis
from judge.engine.oracle import Oracle
from judge.engine.progress import SILENT, Progress, TimeBudget
from judge.engine.solutions import prepare_solutions
from judge.engine.validation import InputRules, invalid_cases, require_valid
from judge.inputs.sizes import FULL_SIZE
from judge.model.draft import is_draft
from judge.model.problem import Case, GeneratorKind, Problem
from judge.model.stress import Failure, Slowest, StressReport
from judge.model.verdict import RUN_FAILURES
from judge.workers.pool import Pool, TaskGroup, perform_all

_STARTING_SHARE = 0.5  # of the time; after that it mutates, though some starts may be left
_PAST_THE_LIMIT = 4  # times: a run goes on so far, to tell a slow input from a slower one
_STEADY_S = 3.0  # a run this long that kept to the limits is not worth repeating


def find_slowest(
    pool: Pool, problem: Problem, options: StressOptions, progress: Progress = SILENT
) -> StressReport:
    """Runs the search. After Ctrl-C the report is marked `interrupted`, with what was found."""
    starts = _starts(pool, problem, options)
    progress.stage("building")
    prepared = prepare_solutions(
        pool, problem, options.solutions, include_wrong=False, needs_answers=True
    )
    prepared.require_something_to_time(problem)
    solutions = prepared.runnable
    if len(problem.named) > 1 and not options.solutions:  # a reference among files may be slow
        solutions = [each for each in solutions if each.name != problem.reference]
    seed = options.seed or 0
    report = empty_report(problem, prepared, [each.name for each in solutions], "the limits")
    report = report._replace(seed=seed)
    if report.failures:
        return report

    budget = TimeBudget(options.search_seconds or DEFAULT_SECONDS, progress)
    limit_s = problem.judging.limits.time_s
    cap_s = max(limit_s, min(_PAST_THE_LIMIT * limit_s, budget.seconds / 4))
    lean = problem._replace(cases=(), solutions=())  # it travels with every task
    climbs = {each.name: HillClimb(lean, each.program, starts, cap_s, seed) for each in solutions}
    try:
        _climb_all(pool, climbs, budget)
    except KeyboardInterrupt:
        report = report._replace(interrupted=True)
    tried = sum(climb.tried for climb in climbs.values())
    report = report._replace(cases_run=tried, search_seconds=budget.elapsed)

    oracle = prepared.oracle
    if oracle.reference and oracle.reference.name in prepared.unbuilt:
        oracle = Oracle()
    for climb in climbs.values():
        budget.show(f"timing {climb.program.name} alone")
        report = _with_result(pool, report, climb, oracle)
    return report._replace(seconds=budget.elapsed)


def _starts(pool: Pool, problem: Problem, options: StressOptions) -> tuple[Start, ...]:
    """Lists the starting inputs for the hill climbs.

    Full sizes come first, as the search ends at a TLE.
    """
    full_size: list[Start] = []
    by_source: list[list[Start]] = []
    for source, info in describe_sources(pool, choose_sources(problem, options)):
        if info.takes_size:
            source = source._replace(size=FULL_SIZE)
        by_source.append([Start(source, number) for number in range(STARTS_PER_SOURCE)])
        if source.generator.kind is GeneratorKind.BOUNDARY:
            named = source._replace(mode=DrawMode.NAMED_BOUNDARIES)
            by_source.append([Start(named, number) for number in range(info.boundaries)])
        elif source.generator.kind is GeneratorKind.RANDOM:
            if not options.caps:
                longest = nlargest(STARTS_PER_SOURCE, problem.cases, key=lambda c: c.input.size)
                if is_draft(problem.constraints):  # it refuses no case, but can edit only its own
                    unread = [case for case, _ in invalid_cases(pool, problem, longest)]
                    longest = [case for case in longest if case not in unread]
                require_valid(pool, problem, longest)
                by_source.append([Start(source, 0, stored=case) for case in longest])
            [found] = perform_all(pool, [FindAxis(source)])
            if found:
                axis, shapes = found
                full_size = [Start(source, shape, axis) for shape in range(shapes)]
    interleaved = chain.from_iterable(zip_longest(*by_source))
    return (*full_size, *filter(None, interleaved))


def _climb_all(pool: Pool, climbs: dict[str, HillClimb], budget: TimeBudget) -> None:
    """Runs the hill climbs in turn until time is up, keeping each one's state in `climbs`."""
    tasks: TaskGroup[str, HillClimb] = TaskGroup(pool)
    waiting = deque(climbs)
    while True:
        while waiting and tasks.pending < pool.slots:
            name = waiting.popleft()
            climb = climbs[name]
            next_run_s = climb.best.result.wall_s if climb.best else 0
            if not climb.is_over and (budget.left > next_run_s or not climb.tried):
                is_early = budget.elapsed < _STARTING_SHARE * budget.seconds
                tasks.submit(climb._replace(prefers_starts=is_early), name)
        if not tasks.pending:
            return
        name, climbs[name] = tasks.take()
        waiting.append(name)
        if best := climbs[name].best:
            budget.show(f"{name}: {best.result.cpu_s:.3f} s")


def _with_result(
    pool: Pool, report: StressReport, climb: HillClimb, oracle: Oracle
) -> StressReport:
    """Adds a climb's slowest input to the report, and a failure if it breaks a limit."""
    name = climb.program.name
    if climb.best is None:
        errors = () if report.interrupted else (f"no valid input was found for {name}",)
        return report._replace(errors=(*report.errors, *errors))
    candidate, result = climb.best if report.interrupted else _retimed(pool, climb, climb.best)
    case = candidate.case
    slowest = Slowest(name, case, result)
    if result.verdict in RUN_FAILURES and not report.interrupted:
        if candidate == climb.best.candidate and climb.best.result.cpu_s > result.cpu_s:
            slowest = slowest._replace(result=climb.best.result)  # it was let run for longer
        answered = _with_answer(pool, report.problem, oracle, case)
        failure = Failure(name, answered, result, case.input.size)
        report = report._replace(failures=(*report.failures, failure))
    return report._replace(slowest=(*report.slowest, slowest))


def _retimed(pool: Pool, climb: HillClimb, best: Timed) -> Timed:
    """Times the best inputs alone and under the real limits: only such a run can be a failure."""
    judging = climb.problem.judging
    passed = best.result.verdict not in RUN_FAILURES and best.result.cpu_s <= judging.limits.time_s
    if passed and best.result.cpu_s > _STEADY_S:
        return best
    finalists = [best.candidate]
    if passed and climb.best_start and climb.best_start.candidate != best.candidate:
        finalists.append(climb.best_start.candidate)
    results = perform_all(pool, (TimeAlone(judging, climb.program, f.case) for f in finalists))
    timed = map(Timed, finalists, results)
    return max(timed, key=lambda each: (each.result.verdict in RUN_FAILURES, each.result.cpu_s))


def _with_answer(pool: Pool, problem: Problem, oracle: Oracle, case: Case) -> Case:
    """Adds the reference's answer, which is saved with the case if the user named the reference."""
    if oracle.reference is None:
        return case
    test = DifferentialTest(problem.judging, (), oracle, InputRules.of(problem))
    return perform_all(pool, [JudgeInput(test, case)])[0].case
