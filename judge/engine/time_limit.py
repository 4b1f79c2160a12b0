"""Derives a package's time limit from how long its right solutions take."""

import math
from collections.abc import Iterable

from judge.engine.cases import continuing_after
from judge.engine.judge_case import Submission
from judge.engine.progress import Progress
from judge.engine.result_cache import ResultCache
from judge.engine.schedule import Assignment, judge_all
from judge.engine.solutions import build_solutions
from judge.model.audit import Timing
from judge.model.notes import Note
from judge.model.problem import Problem, TimeRule
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.pool import Pool

_MEASURING_LIMIT_S = 60.0
_UNTIMED = (Verdict.SKIP, Verdict.TLE)


def with_derived_limit(
    pool: Pool, problem: Problem, progress: Progress, cache: ResultCache
) -> Problem:
    """Returns the problem with a plain time limit in place of its time rule.

    The results that also hold under that limit go into `cache`, so a run need not repeat them.
    """
    rule = problem.time_rule
    if rule is None:
        return problem
    progress.stage(f"{problem.name}: deriving the time limit")
    assignments = _timed_assignments(pool, problem, rule)
    measured = list(zip(assignments, judge_all(pool, assignments, progress, cache), strict=True))
    timings = [
        Timing(assignment.submission.program.name, case.name, result.cpu_s)
        for assignment, results in measured
        for case, result in zip(assignment.cases, results, strict=True)
        if result.verdict not in _UNTIMED
    ]
    if timings:
        seconds, note = limit_for(rule, max(timings, key=lambda timing: timing.cpu_s))
    else:
        seconds = problem.judging.limits.time_s
        note = "no solution could be timed, so the time limit is a default; give --time-limit"

    judging = problem.judging.with_time_limit(seconds)
    for assignment, results in measured:
        _cache_results(cache, assignment.submission._replace(judging=judging), assignment, results)
    return problem._replace(judging=judging, time_rule=None, notes=(*problem.notes, Note(note)))


def limit_for(rule: TimeRule, slowest: Timing) -> tuple[float, str]:
    """Returns the limit that the slowest run calls for, and its arithmetic in words."""
    wanted = slowest.cpu_s * rule.multiplier
    limit = max(1, math.ceil(wanted / rule.resolution)) * rule.resolution
    return limit, (
        f"time limit {limit:g} s: {slowest.cpu_s:.3f} s ({slowest.solution} on {slowest.case}) "
        f"× {rule.multiplier:g} = {wanted:.3f} s, rounded up to a multiple of {rule.resolution:g} s"
    )


def _timed_assignments(pool: Pool, problem: Problem, rule: TimeRule) -> list[Assignment]:
    """Builds the solutions that the rule times. Filters play no part in choosing them."""
    cases = {name: list(problem.cases) for name in rule.solutions}
    for name, case_names in rule.partial:
        cases[name] = [case for case in problem.cases if case.name in case_names]
    solutions = [solution for solution in problem.solutions if solution.name in cases]
    unbuilt = build_solutions(pool, problem, solutions)
    judging = problem.judging.with_time_limit(_MEASURING_LIMIT_S)
    return [
        Assignment(
            Submission(judging, solution.program),
            continuing_after(cases[solution.name], solution.continues_after),
        )
        for solution in solutions
        if solution.name not in unbuilt
    ]


def _cache_results(
    cache: ResultCache, final: Submission, measured: Assignment, results: Iterable[Result]
) -> None:
    limits = final.judging.limits
    within = [
        (case, result)
        for case, result in zip(measured.cases, results, strict=True)
        if result.verdict not in (*_UNTIMED, Verdict.JE)
        and result.cpu_s <= limits.time_s
        and result.wall_s <= limits.wall_s
    ]
    cache.put(final, [case for case, _ in within], [result for _, result in within])
