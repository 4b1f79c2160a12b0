"""Runs a package's own input validators, and says which of them could not be run."""

from heapq import nsmallest
from typing import NamedTuple

from judge.checking.verdicts.input_validators import package_validator_judgement
from judge.engine.validation import Violation, run_validator
from judge.languages.built import CompileFailure, MissingToolchain
from judge.model.limits import Limits
from judge.model.problem import Case, PackageValidator, Problem
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

_EXAMPLES = 3


class NotRun(NamedTuple):
    """A validator that gave no opinion."""

    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}: could not be run: {self.reason}"


class Validation(NamedTuple):
    """What a package's validators say of one input."""

    violation: Violation | None = None  # the first refusal
    accepted_by: tuple[str, ...] = ()
    not_run: tuple[NotRun, ...] = ()

    @property
    def is_confirmed(self) -> bool:
        """True if there are validators, and every one of them accepted the input."""
        return bool(self.accepted_by) and not self.violation and not self.not_run


class PackageValidators(NamedTuple):
    """A problem's `package_validators`, ready to check inputs. Each is built on its first use."""

    validators: tuple[PackageValidator, ...] = ()
    limits: Limits = Limits()
    examples: tuple[Case, ...] = ()  # a validator that refuses all of these counts as not run

    @staticmethod
    def of(problem: Problem) -> "PackageValidators":
        if not problem.package_validators:
            return PackageValidators()
        examples = nsmallest(_EXAMPLES, problem.cases, key=lambda case: case.input.size)
        limits = problem.judging.tool_limits
        return PackageValidators(problem.package_validators, limits, tuple(examples))

    def check(self, worker: Worker, case: Case) -> Validation:
        """Validates a stored case with its own arguments.

        Any other input is valid if it would be so in some group.
        """
        names = dict.fromkeys(name for each in self.validators for name, _ in each.arguments)
        own = tuple(each.arguments_for(case.name, case.group) for each in self.validators)
        choices = [own]
        if names and case.name not in names and case.group not in names:
            # The last group usually has the widest bounds.
            by_name = (
                tuple(each.arguments_for(name) for each in self.validators)
                for name in reversed(names)
            )
            choices = list(dict.fromkeys(by_name))
        refusals = []
        for arguments in choices:
            validation = self._check_with(worker, case, arguments)
            if not validation.violation:
                return validation
            refusals.append(validation)
        return refusals[0]

    def _check_with(
        self, worker: Worker, case: Case, arguments: tuple[tuple[str, ...], ...]
    ) -> Validation:
        accepted_by: list[str] = []
        not_run: list[NotRun] = []
        for validator, words in zip(self.validators, arguments, strict=True):
            outcome = self._run(worker, validator, case, words)
            if isinstance(outcome, Violation) and self._refuses_examples(worker, validator):
                reason = f"it refuses the package's own cases too ({outcome.reason})"
                outcome = NotRun(validator.path, reason)
            if isinstance(outcome, Violation):
                return Validation(outcome, tuple(accepted_by), tuple(not_run))
            if outcome:
                not_run.append(outcome)
            else:
                accepted_by.append(validator.path)
        return Validation(None, tuple(accepted_by), tuple(not_run))

    def _refuses_examples(self, worker: Worker, validator: PackageValidator) -> bool:
        """Tests for a validator that is broken here, as Python 2 often is under Python 3."""
        known: dict[PackageValidator, bool] = worker.shared(
            (PackageValidators, self.examples), dict
        )
        if validator not in known:
            known[validator] = bool(self.examples) and all(
                self._run(worker, validator, case, validator.arguments_for(case.name, case.group))
                for case in self.examples
            )
        return known[validator]

    def _run(
        self, worker: Worker, validator: PackageValidator, case: Case, arguments: tuple[str, ...]
    ) -> Violation | NotRun | None:
        if validator.tool is None:
            return NotRun(validator.path, validator.why_not)
        program, protocol = validator.tool
        built = worker.build(program)
        if isinstance(built, MissingToolchain):
            return NotRun(validator.path, built.reason)
        if isinstance(built, CompileFailure):
            return NotRun(validator.path, f"it does not compile ({_first_error(built.output)})")
        execution, said = run_validator(worker, program, self.limits, case, arguments)
        verdict, message, *_ = package_validator_judgement(protocol, execution, self.limits, said)
        if verdict is Verdict.JE:
            return NotRun(validator.path, message)
        return None if verdict is Verdict.AC else Violation(message, validator.path)


class ValidateInput(NamedTuple):
    """The task that checks one input."""

    validators: PackageValidators
    case: Case

    def perform(self, worker: Worker) -> Validation:
        return self.validators.check(worker, self.case)


def _first_error(output: bytes) -> str:
    lines = output.decode(errors="replace").strip().splitlines() or ["no message"]
    return next((line for line in lines if "error" in line.casefold()), lines[0]).strip()[:200]
