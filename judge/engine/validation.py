"""Checks inputs against a problem's constraints and validators."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from judge.engine.hosts.loading import Passed
from judge.engine.hosts.tools import ToolHost
from judge.engine.result_cache import NO_CACHE, ResultCache
from judge.engine.tool_calls import timeout_for, tool_error
from judge.model.errors import InputError
from judge.model.execution import Execution
from judge.model.limits import Limits
from judge.model.problem import Case, Generator, Judging, Problem, Protocol, Tool
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.valid_inputs import ValidInputs
from judge.workers.worker import Worker

_CASES_PER_TASK = 200
_BYTES_PER_TASK = 4 << 20


class Violation(NamedTuple):
    """Why an input is invalid."""

    reason: str
    validator: str = ""  # the file that refused it

    def describe(self, case: Case) -> str:
        """Returns one line with the case's file, the cause and the fix."""
        reason = " ".join(self.reason.split())
        fix = "write the arguments as JSON values"
        if self.validator:
            fix = f"fix the input, or {self.validator}"
        return f"{case.origin or case.name}: {reason} (invalid input: {fix})"


class InputRules(NamedTuple):
    """All that decides whether an input of a problem is valid."""

    judging: Judging
    constraints: Program | None
    validators: tuple[Tool, ...]
    parses_arguments: bool  # with no constraints, a function's arguments must at least be JSON

    @staticmethod
    def of(problem: Problem) -> "InputRules":
        judging, constraints = problem.judging, problem.constraints
        parses_arguments = bool(judging.function) and constraints is None
        return InputRules(judging, constraints, problem.validators, parses_arguments)

    def for_generator(self, generator: Generator) -> "InputRules":
        """Leaves out the constraints for inputs that they made themselves."""
        return self._replace(constraints=None) if generator.program == self.constraints else self

    def violation(self, worker: Worker, case: Case) -> Violation | None:
        return self.violations(worker, [case])[0]

    def violations(self, worker: Worker, cases: Sequence[Case]) -> list[Violation | None]:
        """Returns the first violation of each case. Raises ToolError if a validator breaks."""
        cases = [case._replace(input=worker.clean(case.input)) for case in cases]
        by_rule: list[Iterator[Violation | None]] = []
        if self.constraints:
            by_rule.append(self._call(worker, self.constraints, ToolHost.check_constraints, cases))
        if self.parses_arguments:
            by_rule.append(map(_unreadable_arguments, cases))
        for tool in self.validators:
            if tool.protocol is Protocol.FUNCTION:
                by_rule.append(self._call(worker, tool.program, ToolHost.validate, cases))
            else:
                by_rule.append(self._run(worker, tool.program, cases))

        found: list[Violation | None] = [None] * len(cases)
        for violations in by_rule:
            for index, violation in enumerate(violations):
                found[index] = found[index] or violation
        return found

    def _call(
        self,
        worker: Worker,
        program: Program,
        method: Callable[[ToolHost, Passed, bool], str | None],
        cases: Sequence[Case],
    ) -> Iterator[Violation | None]:
        limits = self.judging.tool_limits
        timeout_s = max((timeout_for(limits, case.input) for case in cases), default=0)
        with worker.service(program, limits, ToolHost) as service:
            calls = [(service.copy_in(case.input), bool(self.judging.function)) for case in cases]
            for case, reply in zip(cases, service.map(timeout_s, method, calls), strict=True):
                if reply.failure:
                    what = f"failed on {case.origin}: {reply.failure}"
                    raise tool_error(worker, program, what, reply.stderr)
                yield None if reply.value is None else Violation(reply.value, program.path)

    def _run(
        self, worker: Worker, program: Program, cases: Sequence[Case]
    ) -> Iterator[Violation | None]:
        from judge.checking.verdicts.protocols import validator_judgement

        limits = self.judging.tool_limits
        for case in cases:
            execution, said = run_validator(worker, program, limits, case)
            verdict, message, *_ = validator_judgement(execution, limits, said)
            if verdict is Verdict.JE:
                what = f"failed on {case.origin}: {message}"
                raise tool_error(worker, program, what, execution.stderr)
            yield None if verdict is Verdict.AC else Violation(message, program.path)


def run_validator(
    worker: Worker, program: Program, limits: Limits, case: Case, arguments: Sequence[str] = ()
) -> tuple[Execution, bytes]:
    """Runs a validator program on an input. Returns how it ended, and the start of its output."""
    with worker.sandbox(program, limits) as sandbox:
        for name, blob in case.rules.files:
            sandbox.copy_in(name, blob)
        execution, output = sandbox.run(worker.clean(case.input), arguments)
        return execution, output.read(4096)


class _Validate(NamedTuple):
    rules: InputRules
    cases: Sequence[Case]

    def perform(self, worker: Worker) -> list[Violation | None]:
        return self.rules.violations(worker, self.cases)


def invalid_cases(
    pool: Pool, problem: Problem, cases: Sequence[Case], cache: ResultCache = NO_CACHE
) -> list[tuple[Case, str]]:
    """Returns the invalid cases, each with a line that says why."""
    rules = InputRules.of(problem)
    reasons = _reasons(pool, rules, cases, cache)
    by_group = dict(problem.group_rules)
    members: dict[InputRules, list[Case]] = {}
    for case in cases if by_group else ():
        own = by_group.get(case.group, case.rules) if case.group else case.rules
        for constraints in (None, *own.constraints):
            validators = () if constraints else own.validators
            members.setdefault(
                InputRules(rules.judging, constraints, validators, False), []
            ).append(case)
    for group_rules, some in members.items():
        reasons = _reasons(pool, group_rules, some, cache) | reasons
    return [(case, reasons[case.name]) for case in cases if case.name in reasons]


def _reasons(
    pool: Pool, rules: InputRules, cases: Sequence[Case], cache: ResultCache
) -> dict[str, str]:
    """Returns why each invalid case breaks the rules, by the case's name."""
    if not (rules.constraints or rules.validators or rules.parses_arguments):
        return {}
    found = cache.get(rules, cases)
    indexes = [index for index in range(len(cases)) if index not in found]
    unknown = [cases[index] for index in indexes]
    violations = _violations(pool, rules, unknown) if unknown else []
    cache.put(rules, unknown, violations)
    found.update(zip(indexes, violations, strict=True))
    return {case.name: found[at].describe(case) for at, case in enumerate(cases) if found[at]}


def _violations(pool: Pool, rules: InputRules, cases: Sequence[Case]) -> list[Violation | None]:
    """Validates the cases, except those that an earlier command found valid."""
    programs = filter(None, (rules.constraints, *(tool.program for tool in rules.validators)))
    protocols = [tool.protocol for tool in rules.validators]
    manner = repr((bool(rules.constraints), protocols, bool(rules.judging.function)))
    record = ValidInputs(programs, manner, cases)
    unknown = record.unknown()
    parts = _split([cases[index] for index in unknown])
    by_task = perform_all(pool, (_Validate(rules, part) for part in parts))
    found = dict(zip(unknown, chain.from_iterable(by_task), strict=True))
    record.add(index for index in unknown if not found[index])
    return [found.get(index) for index in range(len(cases))]


def require_valid(
    pool: Pool, problem: Problem, cases: Sequence[Case], cache: ResultCache = NO_CACHE
) -> None:
    """Raises InputError if any of the cases is invalid."""
    if invalid := invalid_cases(pool, problem, cases, cache):
        more = f"; {len(invalid) - 1} more are invalid too" if len(invalid) > 1 else ""
        raise InputError(invalid[0][1] + more)


def _split(cases: Sequence[Case]) -> Iterator[list[Case]]:
    part: list[Case] = []
    size = 0
    for case in cases:
        part.append(case)
        size += case.input.size
        if len(part) == _CASES_PER_TASK or size > _BYTES_PER_TASK:
            yield part
            part, size = [], 0
    if part:
        yield part


def _unreadable_arguments(case: Case) -> Violation | None:
    from judge.checking.compare.function_values import parse_arguments

    try:
        parse_arguments(case.input.read())
    except ValueError as error:
        return Violation(str(error))
    return None
