"""Runs a package's own tests of its checker and its validators."""

from typing import NamedTuple

from judge.commands.package_validators import PackageValidators
from judge.engine.checker import check
from judge.model.audit import Finding, Topic
from judge.model.problem import Judging, Problem, ToolTest
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker


def failed_tool_tests(pool: Pool, problem: Problem) -> list[Finding]:
    tasks = (_RunToolTest(problem.judging, test) for test in problem.tool_tests)
    return list(filter(None, perform_all(pool, tasks)))


class _RunToolTest(NamedTuple):
    judging: Judging
    test: ToolTest

    def perform(self, worker: Worker) -> Finding | None:
        case, must_accept, output, validator = self.test
        if validator:
            validation = PackageValidators((validator,), self.judging.tool_limits).check(
                worker, case
            )
            if validation.not_run:
                return Finding(Topic.UNCHECKED, f"{case.origin}, as {validation.not_run[0]}")
            topic, tool, accepts = Topic.INVALID, validator.path, validation.is_confirmed
        else:
            assert output
            result = check(worker, self.judging, worker.clean_case(case), worker.clean(output))
            topic, tool = Topic.CHECKER, self.judging.checkers[0].program.path
            accepts = result.judgement.verdict is Verdict.AC
        if accepts == must_accept:
            return None
        did = "accepts" if accepts else "does not accept"
        message = f"{tool} {did} its own test {case.origin}, against what the package says"
        return Finding(topic, message, must_fix=True)
