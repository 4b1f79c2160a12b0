"""Derives a package's time limit from how long its right solutions take."""

import marshal
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge import cache
from judge.checking.verdicts.time_limit import UNTIMED, derived_limit
from judge.engine.cases import continuing_after
from judge.engine.judge_case import Submission
from judge.engine.progress import Progress
from judge.engine.result_cache import ResultCache
from judge.engine.schedule import Assignment, judge_all
from judge.engine.solutions import build_solutions
from judge.model.notes import Note
from judge.model.problem import Problem, TimeRule
from judge.model.result import Result
from judge.version import VERSION
from judge.workers.case_digest import cases_digest
from judge.workers.pool import Pool

_MEASURING_LIMIT_S = 60.0
_LIMIT = "limit"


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
        runs = (
            (submission.program.name, case.name, result)
            for (submission, cases, _), own in measured
            for case, result in zip(cases, own, strict=True)
        )
        seconds, note = derived_limit(rule, runs, problem.judging.limits.time_s)
        for assignment, own in measured:
            final = assignment.submission._replace(judging=problem.judging.with_time_limit(seconds))
            _cache_results(results, final, assignment, own)
        (folder / _LIMIT).write_bytes(marshal.dumps((seconds, note)))

    folder = cache.entry("time-limits", _key(problem, rule, assignments), measure)
    seconds, note = marshal.loads((folder / _LIMIT).read_bytes())
    judging = problem.judging.with_time_limit(seconds)
    return problem._replace(judging=judging, time_rule=None, notes=(*problem.notes, Note(note)))


def _key(problem: Problem, rule: TimeRule, assignments: Sequence[Assignment]) -> str:
    parts = [VERSION, repr((rule.multiplier, rule.resolution, problem.judging.limits))]
    parts.append(str(problem.judging.passes))
    parts += [cache.program_digest(tool.program) for tool in problem.tools]
    for submission, cases, _ in assignments:
        parts += [submission.program.name, cache.program_digest(submission.program)]
        parts.append(repr([case.name for case in cases]))
    return cache.digest(cases_digest(problem.cases), *parts)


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
        if result.verdict not in UNTIMED
        and result.cpu_s <= limits.time_s
        and result.wall_s <= limits.wall_s
    ]
    known.put(final, [case for case, _ in within], [result for _, result in within])
