"""Derives a time limit from how long the right solutions take."""

import math
from collections.abc import Mapping

from judge.engine.cases import gather_cases, going_on
from judge.engine.pool import Pool
from judge.engine.progress import Progress
from judge.engine.schedule import Assignment, judge_all
from judge.engine.selection import Selection
from judge.engine.trial import Trial
from judge.model.problem import Problem, TimeRule
from judge.model.result import Result
from judge.model.verdict import Verdict

_MEASURING_LIMIT_S = 60.0

Measured = dict[str, dict[str, Result]]  # by solution, then by case


def with_derived_limit(
    pool: Pool,
    problem: Problem,
    selection: Selection,
    unbuilt: Mapping[str, Result],
    progress: Progress,
) -> tuple[Problem, Measured]:
    """Applies the problem's time rule. Also gives the results that need no second run."""
    rule = problem.time_rule
    assert rule
    # On every case, whatever the filters, so that they cannot change the limit.
    cases = gather_cases(pool, problem, selection._replace(cases=()))
    counted = {name: [case for case in cases if case.name in some] for name, some in rule.partial}
    counted |= dict.fromkeys(rule.solutions, cases)
    judging = _limited(problem, _MEASURING_LIMIT_S).judging
    assignments = {
        solution.name: Assignment(
            Trial(judging, solution.program),
            going_on(counted[solution.name], solution.goes_on_after),
        )
        for solution in problem.solutions
        if solution.name in counted and solution.name not in unbuilt
    }
    progress.expect(sum(len(each.cases) for each in assignments.values()))
    judged = judge_all(pool, list(assignments.values()), progress.advance)
    measured = {
        name: {case.name: result for case, result in zip(counted[name], results, strict=True)}
        for name, results in zip(assignments, judged, strict=True)
    }
    seconds, arithmetic = derive(rule, measured) or (
        problem.judging.limits.time_s,
        "no solution could be timed, so the time limit is a default; give --time-limit",
    )
    # The limit is above all of these times, so their verdicts stand, if they were checked.
    final = rule.solutions if all(case.answer for case in cases) else ()
    return (
        _limited(problem, seconds)._replace(notes=(*problem.notes, arithmetic)),
        {name: results for name, results in measured.items() if name in final},
    )


def derive(rule: TimeRule, measured: Measured) -> tuple[float, str] | None:
    """The limit and its arithmetic; None if no solution finished a case."""
    finished = [
        (result.cpu_s, name, case)
        for name, results in measured.items()
        for case, result in results.items()
        if result.verdict not in (Verdict.SKIP, Verdict.TLE)
    ]
    if not finished:
        return None
    slowest, name, case = max(finished)
    wanted = slowest * rule.multiplier
    limit = max(1, math.ceil(wanted / rule.resolution)) * rule.resolution
    return limit, (
        f"time limit {limit:g} s: {slowest:.3f} s ({name} on {case}) × {rule.multiplier:g} "
        f"= {wanted:.3f} s, rounded up to a multiple of {rule.resolution:g} s"
    )


def _limited(problem: Problem, seconds: float) -> Problem:
    limits = problem.judging.limits._replace(time_s=seconds)
    return problem._replace(judging=problem.judging._replace(limits=limits), time_rule=None)
