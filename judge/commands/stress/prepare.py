"""Decides which solutions a search tests, and what they are compared with."""

from collections.abc import Sequence

from judge.commands.stress.differential import DifferentialTest
from judge.engine.oracle import Oracle
from judge.engine.solutions import PreparedSolutions, prepare_solutions
from judge.engine.validation import InputRules
from judge.model.blob import Blob
from judge.model.errors import InputError, ToolError
from judge.model.problem import Case, Problem
from judge.model.stress import Failure, StressReport
from judge.model.verdict import Verdict
from judge.workers.pool import Pool


def prepare_test(
    pool: Pool, problem: Problem, patterns: Sequence[str]
) -> tuple[DifferentialTest, StressReport]:
    """Builds the solutions. Returns the test, and a report that holds any compile errors.

    Raises JudgeError if there is nothing to test, or nothing to compare with.
    """
    prepared = prepare_solutions(pool, problem, patterns, include_wrong=False, needs_answers=True)
    oracle, judging = prepared.oracle, problem.judging
    reference = oracle.reference
    if reference and (unbuilt := prepared.unbuilt.get(reference.name)):
        summary = f"the reference, {reference.name}, cannot run: {unbuilt.message}"
        raise ToolError(summary, unbuilt.stderr.decode(errors="replace"))
    prepared.require_toolchains()

    suspects = tuple(solution.program for solution in prepared.runnable)
    if judging.checkers and not judging.checker_needs_answer and suspects == (reference,):
        oracle = Oracle()  # it is the reference that is being tested, against the checker
    suspects = tuple(program for program in suspects if program != oracle.reference)
    test = DifferentialTest(judging, suspects, oracle, InputRules.of(problem))
    report = empty_report(problem, prepared, [each.name for each in suspects], _against(test))
    if report.failures or (suspects and test.is_checked):
        return test, report
    if patterns and oracle.reference:
        raise InputError(f"-s: {oracle.reference.name} is the reference; name another solution")
    raise InputError(
        f"{problem.name}: stress has nothing to compare with; add a second solution that "
        "must not fail, such as a brute force, or a checker"
    )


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
    if test.judging.interactor:
        return "the interactor"
    if test.judging.checkers:
        return "the checker"
    others = [program.name for program in test.oracle.programs if program not in test.suspects]
    return ", ".join(others) or "each other"
