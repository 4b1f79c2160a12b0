"""Validates every case, by the problem's own rules and by a package's validators."""

from collections.abc import Sequence

from judge.commands.package_validators import PackageValidators, ValidateInput
from judge.engine.validation import invalid_cases
from judge.model.audit import Finding, Topic
from judge.model.blob import Blob
from judge.model.errors import ToolError
from judge.model.notes import some_of
from judge.model.problem import Case, PackageValidator, Problem
from judge.workers.pool import Pool, perform_all

# Python 2 that names no interpreter often ends so under Python 3, whatever the input.
_PYTHON_2_ERRORS = ("TypeError", "AttributeError")
_JUNK_INPUT = b"?! junk\t\x01\x02 -7q \n\n#\n"


def validate_cases(
    pool: Pool, problem: Problem, cases: Sequence[Case]
) -> tuple[set[str], list[Finding]]:
    """Returns the names of the invalid cases, and findings on them and on what was not checked."""
    invalid = {case.name: why for case, why in invalid_cases(pool, problem, cases)}
    unchecked = []
    for validator in problem.package_validators:
        refused, why_not = _refusals(pool, problem, validator, cases)
        invalid = refused | invalid
        if why_not:
            unchecked.append(Finding(Topic.UNCHECKED, f"inputs, by {validator.path}: {why_not}"))
    has_rules = problem.constraints or problem.validators or problem.group_rules
    if not (has_rules or problem.package_validators):
        message = "whether the inputs are valid, as there is no constraints.py or validator"
        unchecked.append(Finding(Topic.UNCHECKED, message))
    findings = [Finding(Topic.INVALID, why, must_fix=True) for why in invalid.values()]
    return set(invalid), [*findings, *unchecked]


def unguarded_groups(pool: Pool, problem: Problem, cases: Sequence[Case]) -> list[Finding]:
    """Names the groups in which junk would pass for a valid input, though there are validators."""
    runnable = [each for each in problem.package_validators if each.tool]
    has_rules = problem.constraints or problem.validators or problem.group_rules or runnable
    if problem.judging.function or not has_rules:
        return []
    one_of_each = {case.group: case for case in cases}
    probes = [case._replace(input=Blob.of(_JUNK_INPUT)) for case in one_of_each.values()]
    passing = [case for case in probes if _passes_own_rules(pool, problem, case)]
    for validator in runnable:
        refused, why_not = _refusals(pool, problem, validator, passing)
        # One that gives no opinion has crashed on the junk, or is reported as not run.
        passing = [] if why_not else [case for case in passing if case.name not in refused]
    if not passing:
        return []
    inputs = "the inputs"
    if len(passing) < len(probes):
        inputs += f" in {some_of(case.group or 'no group' for case in passing)}"
    return [Finding(Topic.UNCHECKED, f"whether {inputs} are valid, as no validator refuses junk")]


def _passes_own_rules(pool: Pool, problem: Problem, case: Case) -> bool:
    try:
        return not invalid_cases(pool, problem, [case])
    except ToolError:  # a crash lets nothing through either
        return False


def _refusals(
    pool: Pool, problem: Problem, validator: PackageValidator, cases: Sequence[Case]
) -> tuple[dict[str, str], str]:
    """Returns why the validator refuses each case that it does, and why it gave no opinion."""
    alone = PackageValidators((validator,), problem.judging.tool_limits)
    validations = perform_all(pool, [ValidateInput(alone, case) for case in cases])
    pairs = zip(cases, validations, strict=True)
    refused = [(case, each.violation) for case, each in pairs if each.violation]
    crashes = [each.reason for _, each in refused if each.reason.startswith(_PYTHON_2_ERRORS)]
    if crashes and len(crashes) == len(cases):
        return {}, f"on every case it crashed with {crashes[0]}"
    why_not = next((each.reason for one in validations for each in one.not_run), "")
    return {case.name: violation.describe(case) for case, violation in refused}, why_not
