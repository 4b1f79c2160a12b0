"""Times a solution without checking its output."""

from typing import NamedTuple

from judge.engine.judge_case import Submission, judge_case
from judge.model.errors import ToolError
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

_MOST_RUNS = 5


def time_run(worker: Worker, judging: Judging, program: Program, case: Case) -> Result:
    """Runs the solution once. Raises ToolError if the interactor fails."""
    submission = Submission(judging.without_checkers(), program)
    result = judge_case(worker, submission, case._replace(answer=None))
    if result.verdict is Verdict.JE:
        raise ToolError(f"no verdict on {case.origin}: {result.message}")
    return result


class TimeAlone(NamedTuple):
    """Returns the quickest of a few runs with the machine to itself: noise only ever adds time."""

    judging: Judging
    program: Program
    case: Case
    seconds: float = 0.5  # no further run starts after this long

    def perform(self, worker: Worker) -> Result:
        results: list[Result] = []
        with worker.cpu_lock.exclusive():
            while len(results) < _MOST_RUNS and sum(run.wall_s for run in results) < self.seconds:
                results.append(time_run(worker, self.judging, self.program, self.case))
        return min(results, key=lambda result: result.cpu_s)
