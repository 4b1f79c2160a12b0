"""Finds what catches each wrong solution, what it scores, and which solutions are unsteady."""

import math
import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from judge.cache import blob_digest
from judge.engine.judge_case import Submission, judge_case
from judge.engine.schedule import Assignment, judge_all
from judge.model.audit import CaughtSolution, Finding, Topic
from judge.model.notes import some_of
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import ProblemReport, Result, SolutionReport
from judge.model.verdict import FAILURES, FINISHED, Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_REPEATS = 3


def cases_with(
    verdicts: Collection[Verdict], cases: Sequence[Case], results: Sequence[Result]
) -> list[Case]:
    return [case for case, result in zip(cases, results, strict=True) if result.verdict in verdicts]


def judge_until(
    pool: Pool, submission: Submission, cases: Sequence[Case], verdicts: frozenset[Verdict]
) -> list[Result]:
    """Judges the cases in order, and skips all those after the first with one of the verdicts."""
    one_group = [c._replace(group="", rules=c.rules._replace(ends_group=verdicts)) for c in cases]
    return judge_all(pool, [Assignment(submission, one_group)])[0]


def catching_cases(
    pool: Pool, judging: Judging, wrong: SolutionReport, cases: Sequence[Case]
) -> CaughtSolution:
    """Lists the cases that a wrong solution fails.

    If it failed only one, the skipped cases are judged too, up to the next failure.
    """
    caught = cases_with(FAILURES, cases, wrong.results)
    skipped = cases_with({Verdict.SKIP}, cases, wrong.results)
    if len(caught) == 1 and skipped:
        results = judge_until(pool, Submission(judging, wrong.solution.program), skipped, FAILURES)
        caught += cases_with(FAILURES, skipped, results)
        skipped = cases_with({Verdict.SKIP}, skipped, results)
    return CaughtSolution(wrong.name, tuple(case.name for case in caught), len(skipped))


def wrong_with_full_marks(run: ProblemReport) -> Iterator[Finding]:
    """Finds the solutions that fail a case and lose nothing by it, unless they state that score."""
    scoring = run.problem.scoring
    right = [each.score or 0 for each in run.solutions if each.solution.must_not_fail]
    full = scoring and (scoring.maximum or max(right, default=0))
    for each in run.solutions if full else ():
        rules = each.solution.expectations
        failed = cases_with(FAILURES, run.cases, each.results)
        is_meant = each.solution.must_not_fail or any(rule.score for rule in rules)
        if failed and each.ok and each.score == full and not is_meant:
            message = (
                f"{each.name} fails {some_of((case.name for case in failed), 3)}, and yet earns "
                f"the full {full:g} points; put a case that catches it in a subtask"
            )
            yield Finding(Topic.SCORE, message, must_fix=True)


def right_without_full_marks(run: ProblemReport) -> Iterator[Finding]:
    """Finds the solutions that must pass every case, and to which the checker gives only part."""
    full = run.problem.scoring and run.problem.scoring.maximum
    for each in run.solutions:
        states_score = any(rule.score for rule in each.solution.expectations)
        is_right = each.solution.must_not_fail and each.ok and not states_score
        if is_right and full and each.score is not None and each.score < full < math.inf:
            message = f"{each.name} is accepted, and yet earns {each.score:g} of {full:g} points"
            yield Finding(Topic.SCORE, message)


def unjudged(run: ProblemReport) -> Iterator[Finding]:
    """Names the solutions that did not run, and the cases on which no output was checked."""
    skipped = [each.name for each in run.solutions if each.verdict is Verdict.SKIP]
    if skipped := [*skipped, *run.problem.skipped_solutions]:
        yield Finding(Topic.UNCHECKED, f"{some_of(skipped)}, which could not be run")
    unchecked = dict.fromkeys(
        case.name
        for each in run.solutions
        for case in cases_with({Verdict.RAN}, run.cases, each.results)
    )
    if unchecked:
        message = f"the answers to {some_of(unchecked, 3)}, as no second solution confirms them"
        yield Finding(Topic.UNCHECKED, message)


def nondeterministic_solutions(
    pool: Pool,
    judging: Judging,
    solutions: Sequence[SolutionReport],
    cases: Sequence[Case],
    seconds: float,
) -> Iterator[Finding]:
    share = seconds * pool.slots / max(len(solutions), pool.slots)
    ended = FINISHED | {Verdict.RE}
    tasks = (
        _Rerun(judging, each.solution.program, cases_with(ended, cases, each.results), share)
        for each in solutions
    )
    return filter(None, perform_all(pool, tasks))


class _Rerun(NamedTuple):
    """Runs a solution several times on as many cases as there is time for."""

    judging: Judging
    program: Program
    cases: Sequence[Case]
    seconds: float

    def perform(self, worker: Worker) -> Finding | None:
        deadline = time.monotonic() + self.seconds
        submission = Submission(self.judging, self.program, keep_output=True)
        advice = None
        for case in self.cases:
            results = [judge_case(worker, submission, case) for _ in range(_REPEATS)]
            results = [result for result in results if result.verdict is not Verdict.TLE]
            verdicts = sorted({result.verdict for result in results})
            if len(verdicts) > 1:
                message = f"{self.program.name} gets {' and then '.join(verdicts)} on {case.name}"
                return Finding(Topic.UNSTEADY, message, must_fix=True)
            outputs = {blob_digest(result.output) for result in results if result.output}
            if len(outputs) > 1 and advice is None:
                message = f"{self.program.name} gives different outputs on {case.name}"
                advice = Finding(Topic.UNSTEADY, f"{message} from run to run")
            if time.monotonic() > deadline:
                break
        return advice
