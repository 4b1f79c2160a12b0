"""Checks inputs against a problem's constraints and validators."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.checking.protocols import validator_complaint
from judge.engine.tools import patience, tool_error
from judge.engine.worker import Worker
from judge.model.problem import Case, Judging, Problem, Protocol, Tool
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.process.service import Reply


class Complaint(NamedTuple):
    why: str
    by: str = ""  # the validator's file

    def about(self, case: Case) -> str:
        """One line with the file, the cause and the fix."""
        why = " ".join(self.why.split())
        fix = f"fix the input, or {self.by}" if self.by else "write the arguments as JSON values"
        return f"{case.origin or case.name}: {why} (invalid input: {fix})"


class Validate(NamedTuple):
    """Gives, for each case, the first complaint about it. A broken validator raises JudgeError."""

    judging: Judging
    constraints: Program | None
    validators: tuple[Tool, ...]
    cases: tuple[Case, ...]

    @staticmethod
    def of(problem: Problem, cases: Sequence[Case]) -> "Validate":
        return Validate(problem.judging, problem.constraints, problem.validators, tuple(cases))

    def perform(self, worker: Worker) -> list[Complaint | None]:
        cases = [case._replace(input=worker.clean(case.input)) for case in self.cases]
        opinions = []
        if self.constraints:
            opinions.append(self._call(worker, self.constraints, "constrain", cases))
        elif self.judging.function:
            opinions.append(map(_unreadable_arguments, cases))
        for tool in self.validators:
            if tool.protocol is Protocol.FUNCTION:
                opinions.append(self._call(worker, tool.program, "validate", cases))
            else:
                opinions.append(self._run(worker, tool, cases))
        by_case = zip([None] * len(cases), *map(list, opinions), strict=True)
        return [next(filter(None, complaints), None) for complaints in by_case]

    def _call(
        self, worker: Worker, program: Program, operation: str, cases: list[Case]
    ) -> Iterator[Complaint | None]:
        limits, function = self.judging.tool_limits, bool(self.judging.function)
        seconds = max((patience(limits, case.input) for case in cases), default=0)
        with worker.service(program, limits) as service:
            items = [(service.lend(case.input), function) for case in cases]
            for case, reply in zip(cases, service.map(operation, items, seconds), strict=True):
                if reply.failure:
                    raise tool_error(worker, program, f"failed on {case.origin}", reply)
                yield None if reply.value is None else Complaint(reply.value, program.path)

    def _run(self, worker: Worker, tool: Tool, cases: list[Case]) -> Iterator[Complaint | None]:
        limits = self.judging.tool_limits
        with worker.sandbox(tool.program, limits) as sandbox:
            for case in cases:
                execution, output = sandbox.run(case.input)
                ruling = validator_complaint(execution, limits, output.read(4096))
                if ruling.verdict is Verdict.JE:
                    reply = Reply(None, ruling.message, execution.stderr)
                    raise tool_error(worker, tool.program, f"failed on {case.origin}", reply)
                valid = ruling.verdict is Verdict.AC
                yield None if valid else Complaint(ruling.message, tool.program.path)


def _unreadable_arguments(case: Case) -> Complaint | None:
    from judge.checking.values import parse_arguments

    try:
        parse_arguments(case.input.read())
    except ValueError as error:
        return Complaint(str(error))
    return None
