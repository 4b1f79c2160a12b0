"""Finds which cases catch each wrong solution, and which solutions vary from run to run."""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from judge.cache import blob_digest
from judge.engine.judge_case import Submission, judge_case
from judge.engine.schedule import Assignment, judge_all
from judge.model.audit import CaughtSolution, Finding, Topic
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Result, SolutionReport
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
