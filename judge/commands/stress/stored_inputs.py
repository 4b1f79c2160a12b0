"""Collects values and inputs from a problem's cases and solutions, to guide input generation."""

from judge.engine.validation import invalid_cases
from judge.inputs.collect_hints import collect_hints
from judge.inputs.hints import Hints
from judge.loaders.build_problem import FOUND_GROUP
from judge.model.problem import Case, Problem
from judge.workers.pool import Pool

_MOST_CASES = 40
_LARGEST_CASE = 4096  # bytes


def hints_of(problem: Problem) -> Hints:
    """Returns the literals of the solutions, and the words and numbers of the short cases."""
    if problem.constraints is None:
        return Hints()
    sources = [solution.program.source for solution in problem.solutions]
    return collect_hints(sources, [case.input.read() for case in _short_cases(problem)])


def inputs_to_vary(pool: Pool, problem: Problem) -> list[bytes]:
    """Returns the inputs of the short cases that meet the constraints."""
    cases = _short_cases(problem) if problem.constraints else []
    invalid = {case.name for case, _ in invalid_cases(pool, problem, cases)} if cases else set()
    return [case.input.read() for case in cases if case.name not in invalid]


def _short_cases(problem: Problem) -> list[Case]:
    # A case that a search saved is left out, so that its seed still repeats that search.
    cases = (case for case in problem.cases if case.group != FOUND_GROUP)
    return [case for case in cases if case.input.size <= _LARGEST_CASE][:_MOST_CASES]
