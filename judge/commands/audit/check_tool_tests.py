"""Runs a package's own tests of its checker and its validators."""

from typing import NamedTuple

from judge.commands.package_validators import PackageValidators
from judge.engine.checker import check
from judge.engine.judge_case import difference
from judge.model.audit import Finding, Topic
from judge.model.blob import Blob
from judge.model.notes import some_of
from judge.model.problem import Case, Judging, Problem, ToolTest
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker


def failed_tool_tests(pool: Pool, problem: Problem) -> list[Finding]:
    """Returns the tests that a tool fails, and the parts of the package that nothing runs."""
    tasks = (_RunToolTest(problem.judging, test) for test in problem.tool_tests)
    findings = list(filter(None, perform_all(pool, tasks)))
    if problem.unused_parts:
        findings.append(Finding(Topic.UNCHECKED, some_of(problem.unused_parts)))
    return findings


class _RunToolTest(NamedTuple):
    judging: Judging
    test: ToolTest

    def perform(self, worker: Worker) -> Finding | None:
        case, must_accept, output, validators = self.test
        if validators:
            validation = PackageValidators(validators, self.judging.tool_limits).check(worker, case)
            if validation.not_run and not validation.violation:
                return Finding(Topic.UNCHECKED, f"{case.origin}, as {validation.not_run[0]}")
            topic, accepts = Topic.INVALID, validation.is_confirmed
            tool = some_of(each.path for each in validators)
        else:
            assert output
            case, output = worker.clean_case(case), worker.clean(output)
            topic, accepts = Topic.CHECKER, self._accepts(worker, case, output)
            checkers = (each.program.path for each in self.judging.checkers)
            tool = some_of(checkers) or "the default validator"
        if accepts == must_accept:
            return None
        did = "accepts" if accepts else "does not accept"
        message = f"{tool} {did} its own test {case.origin}, against what the package says"
        return Finding(topic, message, must_fix=True)

    def _accepts(self, worker: Worker, case: Case, output: Blob) -> bool:
        if self.judging.checkers:
            return check(worker, self.judging, case, output).judgement.verdict is Verdict.AC
        assert case.answer
        return not difference(self.judging, case, case.answer, output)
