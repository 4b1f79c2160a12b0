"""Derives a package's time limit from how long its right solutions take."""

import marshal
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge import cache
from judge.engine.cases import continuing_after
from judge.engine.judge_case import Submission
from judge.engine.progress import Progress
from judge.engine.result_cache import ResultCache
from judge.engine.schedule import Assignment, judge_all
from judge.engine.solutions import build_solutions
from judge.model.audit import Timing
from judge.model.errors import ToolError
from judge.model.notes import Note
from judge.model.problem import Problem, TimeRule
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.version import VERSION
from judge.workers.case_digest import cases_digest
from judge.workers.pool import Pool

_MEASURING_LIMIT_S = 60.0
_LIMIT = "limit"
_UNTIMED = (Verdict.SKIP, Verdict.TLE)


def with_derived_limit(
    pool: Pool, problem: Problem, progress: Progress, results: ResultCache
) -> Problem:
    """Returns the problem with a plain time limit in place of its time rule.

    The limit is cached by content, so every command gets the same one. If it has to be measured,
    the results that also hold under it go into `results`, and a run need not repeat them.
    """
    rule = problem.time_rule
    assert rule
    progress.stage(f"{problem.name}: deriving the time limit")
    assignments = _timed_assignments(pool, problem, rule)

    def measure(folder: Path) -> None:
        judged = judge_all(pool, assignments, progress, results)
        measured = list(zip(assignments, judged, strict=True))
        seconds, note = _limit_from(problem, rule, measured)
        for assignment, own in measured:
            final = assignment.submission._replace(judging=problem.judging.with_time_limit(seconds))
            _cache_results(results, final, assignment, own)
        (folder / _LIMIT).write_bytes(marshal.dumps((seconds, note)))

    folder = cache.entry("time-limits", _key(problem, rule, assignments), measure)
    seconds, note = marshal.loads((folder / _LIMIT).read_bytes())
    judging = problem.judging.with_time_limit(seconds)
    return problem._replace(judging=judging, time_rule=None, notes=(*problem.notes, Note(note)))


def limit_for(rule: TimeRule, slowest: Timing) -> tuple[float, str]:
    """Returns the limit that the slowest run calls for, and its arithmetic in words."""
    wanted = slowest.cpu_s * rule.multiplier
    limit = max(1, math.ceil(wanted / rule.resolution)) * rule.resolution
    return limit, (
        f"time limit {limit:g} s: {slowest.cpu_s:.3f} s ({slowest.solution} on {slowest.case}) "
        f"× {rule.multiplier:g} = {wanted:.3f} s, rounded up to a multiple of {rule.resolution:g} s"
    )


def _key(problem: Problem, rule: TimeRule, assignments: Sequence[Assignment]) -> str:
    parts = [VERSION, repr((rule.multiplier, rule.resolution, problem.judging.limits))]
    parts += [cache.program_digest(tool.program) for tool in problem.tools]
    for submission, cases, _ in assignments:
        parts += [submission.program.name, cache.program_digest(submission.program)]
        parts.append(repr([case.name for case in cases]))
    return cache.digest(cases_digest(problem.cases), *parts)


def _limit_from(
    problem: Problem, rule: TimeRule, measured: Iterable[tuple[Assignment, list[Result]]]
) -> tuple[float, str]:
    timings = []
    for (submission, cases, _), results in measured:
        for case, result in zip(cases, results, strict=True):
            if result.verdict is Verdict.JE:  # the later cases were skipped, so they went untimed
                summary = f"no time limit could be derived: {result.message}"
                raise ToolError(summary, result.stderr.decode(errors="replace"))
            if result.verdict not in _UNTIMED:
                timings.append(Timing(submission.program.name, case.name, result.cpu_s))
    if timings:
        return limit_for(rule, max(timings, key=lambda timing: timing.cpu_s))
    note = "no solution could be timed, so the time limit is a default; give --time-limit"
    return problem.judging.limits.time_s, note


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
    known: ResultCache, final: Submission, measured: Assignment, results: Iterable[Result]
) -> None:
    limits = final.judging.limits
    within = [
        (case, result)
        for case, result in zip(measured.cases, results, strict=True)
        if result.verdict not in _UNTIMED
        and result.cpu_s <= limits.time_s
        and result.wall_s <= limits.wall_s
    ]
    known.put(final, [case for case, _ in within], [result for _, result in within])
