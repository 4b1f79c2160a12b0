"""Decides which solutions a search tests, and what they are compared with."""

from collections.abc import Sequence

from judge.commands.package_validators import PackageValidators
from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.screening import BuildForScreening
from judge.engine.oracle import Oracle
from judge.engine.solutions import PreparedSolutions, prepare_solutions
from judge.engine.validation import InputRules
from judge.model.blob import Blob
from judge.model.errors import InputError, ToolError
from judge.model.problem import Case, CaseRules, Problem
from judge.model.program import Program
from judge.model.stress import Failure, StressReport
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all

_MOST_SPARES = 2
_FAST_FAMILIES = {"c": 0, "cpp": 0, "rust": 1, "go": 1, "java": 2, "kotlin": 2}


def prepare_test(
    pool: Pool, problem: Problem, patterns: Sequence[str]
) -> tuple[DifferentialTest, StressReport]:
    """Builds the solutions. Returns the test, and a report that holds any compile errors.

    Raises JudgeError if there is nothing to test.
    """
    prepared = prepare_solutions(pool, problem, patterns, include_wrong=False, needs_answers=True)
    oracle, judging = prepared.oracle, problem.judging
    reference = oracle.reference
    if reference and (unbuilt := prepared.unbuilt.get(reference.name)):
        summary = f"the reference, {reference.name}, cannot run: {unbuilt.message}"
        raise ToolError(summary, unbuilt.stderr.decode(errors="replace"))
    prepared.require_toolchains()

    suspects = tuple(solution.program for solution in prepared.runnable)
    checks_alone = judging.checker_judges_alone
    if suspects == (reference,) and (checks_alone or not patterns or len(problem.solutions) == 1):
        oracle = Oracle()  # it is the reference that is being tested
        if judging.interactor:  # a checker beside it would have no answer to compare with
            judging = judging.without_checkers()
    suspects = tuple(program for program in suspects if program != oracle.reference)
    test = DifferentialTest(
        judging,
        suspects,
        oracle,
        InputRules.of(problem),
        spares=_spares(problem, oracle, suspects, prepared),
        case_rules=_generated_case_rules(problem),
        package_validators=PackageValidators.of(problem),
    )
    report = empty_report(problem, prepared, [each.name for each in suspects], _against(test))
    if report.failures:
        return test, report
    if not suspects and patterns and oracle.reference:
        raise InputError(f"-s: {oracle.reference.name} is the reference; name another solution")
    if not suspects:
        raise InputError(f"{problem.name}: stress has no solution to test; add one, or name it")
    if not test.is_checked:
        test = test.unchecked()
    perform_all(pool, [BuildForScreening(test, program) for program in test.programs])
    return test, report


def _spares(
    problem: Problem, oracle: Oracle, suspects: Sequence[Program], prepared: PreparedSolutions
) -> tuple[Program, ...]:
    """Returns the trusted solutions that can replace the reference.

    A few that are not under test come first, in the fastest languages, and then those that are.
    """
    trusted = [
        solution.program
        for solution in problem.solutions
        if solution.must_not_fail and solution.name not in prepared.unbuilt
    ]
    others = [each for each in trusted if each not in (*suspects, *oracle.programs)]
    tested = [each for each in trusted if each in suspects]
    return (*sorted(others, key=slowness)[:_MOST_SPARES], *tested) if oracle.reference else ()


def slowness(program: Program) -> int:
    """Ranks a solution by the speed of its language."""
    return _FAST_FAMILIES.get(program.language.family, len(_FAST_FAMILIES))


def _generated_case_rules(problem: Problem) -> CaseRules:
    """Returns the rules of a package's cases, which hold the arguments of its checker."""
    rules = problem.cases[-1].rules if problem.cases else CaseRules()
    return CaseRules(checker_arguments=rules.checker_arguments)


def empty_report(
    problem: Problem, prepared: PreparedSolutions, tested: Sequence[str], against: str
) -> StressReport:
    """Returns the report before any input is tried. Each compile error is a failure in it."""
    uncompiled = prepared.with_verdict(Verdict.CE)
    no_input = Case("", "", Blob.of(b""))
    return StressReport(
        problem,
        (*tested, *uncompiled),
        against,
        failures=tuple(Failure(name, no_input, result, 0) for name, result in uncompiled.items()),
        notes=(*problem.notes, *prepared.notes),
    )


def _against(test: DifferentialTest) -> str:
    if not test.is_checked:
        return ""
    if test.judging.interactor:
        return "the interactor"
    if test.judging.checkers:
        return "the checker"
    others = [program.name for program in test.oracle.programs if program not in test.suspects]
    return ", ".join(others) or "each other"
