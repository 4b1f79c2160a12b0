"""Measures the margins between the time limit and the solutions on either side of it."""

from collections.abc import Iterator, Sequence

from judge.checking.verdicts.time_limit import limit_for
from judge.commands.audit.check_solutions import cases_with, judge_until
from judge.commands.timing import TimeAlone
from judge.engine.judge_case import Submission
from judge.model.audit import Finding, TimeLimitMargin, Timing, Topic
from judge.model.problem import Case, Judging, TimeRule
from judge.model.result import SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool, perform_all

_DEFAULT_RULE = TimeRule((), multiplier=2, resolution=0.1)
_TOO_SLOW_BY = 1.5  # a solution that is meant to time out should do so on a faster machine too
_FOLLOWED_TO = 2  # times the limit


def measure_margin(
    pool: Pool,
    judging: Judging,
    rule: TimeRule | None,
    solutions: Sequence[SolutionReport],
    cases: Sequence[Case],
) -> TimeLimitMargin | None:
    """Times the slowest accepted run and the fastest too-slow solution, and suggests a limit."""
    slowest = _slowest_accepted(pool, judging, solutions, cases)
    if slowest is None:
        return None
    suggested_s, arithmetic = limit_for(rule or _DEFAULT_RULE, slowest)
    longer = judging.with_time_limit(_FOLLOWED_TO * max(judging.limits.time_s, suggested_s))
    too_slow = [
        _worst_time(pool, longer, each, cases)
        for each in solutions
        if each.verdict is Verdict.TLE and not each.solution.must_not_fail
    ]
    fastest = min(too_slow, key=lambda timing: timing.cpu_s, default=None)
    return TimeLimitMargin(slowest, fastest, suggested_s, arithmetic)


def advice_on(margin: TimeLimitMargin, limit_s: float) -> Iterator[Finding]:
    if margin.suggested_s > limit_s + 1e-9:
        message = f"{margin.slowest_accepted.solution} is close to the limit"
        yield Finding(Topic.TIME_LIMIT, f"{message}; try {margin.suggested_s:g} s")
    slow = margin.fastest_too_slow
    if slow and slow.cpu_s < _TOO_SLOW_BY * max(limit_s, margin.suggested_s):
        message = (
            f"{slow.solution} takes only {slow.cpu_s:.2f} s, less than {_TOO_SLOW_BY:g} times the "
            "present or the suggested limit, so a faster machine may accept it; add a harder case"
        )
        yield Finding(Topic.TIME_LIMIT, message)


def _slowest_accepted(
    pool: Pool, judging: Judging, solutions: Sequence[SolutionReport], cases: Sequence[Case]
) -> Timing | None:
    runs = [
        (result.cpu_s, each.solution.program, case)
        for each in solutions
        if each.solution.must_not_fail and each.verdict not in FAILURES
        for case, result in zip(cases, each.results, strict=True)
        if result.wall_s
    ]
    if not runs:
        return None
    _, program, case = max(runs, key=lambda run: run[0])
    [alone] = perform_all(pool, [TimeAlone(judging, program, case)])
    return None if alone.verdict is Verdict.TLE else Timing(program.name, case.name, alone.cpu_s)


def _worst_time(
    pool: Pool, judging: Judging, slow: SolutionReport, cases: Sequence[Case]
) -> Timing:
    """Runs a solution under a longer limit, on the cases that it timed out on or never reached."""
    timed_out = cases_with({Verdict.TLE}, cases, slow.results)
    hardest = [*timed_out, *cases_with({Verdict.SKIP}, cases, slow.results)]
    submission = Submission(judging, slow.solution.program)
    results = judge_until(pool, submission, hardest, frozenset({Verdict.TLE}))
    if stopped := cases_with({Verdict.TLE}, hardest, results):
        return Timing(slow.name, stopped[0].name, judging.limits.time_s, stopped=True)
    case, worst = max(zip(hardest, results, strict=True), key=lambda run: run[1].cpu_s)
    return Timing(slow.name, case.name, worst.cpu_s)
