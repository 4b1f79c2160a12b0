"""Chooses which of a package's accepted submissions gives the answers in a search."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from judge.commands.stress.prepare import slowness
from judge.engine.judge_case import Submission, judge_case
from judge.languages.built import Built
from judge.model.problem import Case, Judging, Problem
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_TIMED_CASES = 5
# Smaller differences may be noise, and the same command should choose the same reference.
_SLOWER_FACTOR, _SLOWER_MARGIN_S = 2, 0.01


def with_jury_reference(pool: Pool, problem: Problem) -> Problem:
    """Makes an accepted submission that is quick on short cases the reference for the others.

    Most inputs of a search are short, so one that clears a huge table first would allow few.
    """
    jury = [
        each.program
        for each in problem.solutions
        if each.name.startswith("accepted/") and each.name not in problem.named
    ]
    if problem.reference or problem.case_folder or not jury:
        return problem
    jury.sort(key=slowness)
    cases = sorted(problem.cases, key=lambda case: case.input.size)[:_TIMED_CASES]
    if len(jury) == 1 or not cases:
        return problem._replace(reference=jury[0].name)
    times = perform_all(pool, [_MeanTime(problem.judging, each, cases) for each in jury])
    allowed = min(times) * _SLOWER_FACTOR + _SLOWER_MARGIN_S
    quick = [each for each, seconds in zip(jury, times, strict=True) if seconds <= allowed]
    return problem._replace(reference=quick[0].name)


class _MeanTime(NamedTuple):
    """Gives a program's CPU time for a case, or infinity if it cannot run or fails one."""

    judging: Judging
    program: Program
    cases: Sequence[Case]

    def perform(self, worker: Worker) -> float:
        if not isinstance(worker.build(self.program), Built):
            return math.inf
        submission = Submission(self.judging, self.program)
        results = [judge_case(worker, submission, case) for case in self.cases]
        if any(result.verdict is not Verdict.AC for result in results):
            return math.inf
        return sum(result.cpu_s for result in results) / len(results)
