"""Applies `-s` and `-c` across the problems of a run."""

from collections.abc import Sequence

from judge.commands.run.options import RunOptions
from judge.engine.cases import case_names
from judge.loaders.filters import case_matches, matching_solutions, name_matches, require_matches
from judge.model.broken_problem import BrokenProblem
from judge.model.errors import InputError
from judge.model.problem import Problem


def chosen_problems(problems: Sequence[Problem], options: RunOptions) -> list[Problem]:
    """Returns the problems in which the filters match something, and those that are broken.

    Raises InputError for a pattern that matches nothing, unless it may be meant for a broken one.
    """
    if not any(isinstance(problem, BrokenProblem) for problem in problems):
        solutions = (each.name for problem in problems for each in matching_solutions(problem))
        require_matches("-s", options.solutions, solutions)
        cases = (name for problem in problems for name in case_names(problem))
        require_matches("-c", options.cases, cases, name_matches)
    chosen = [problem for problem in problems if _is_chosen(problem, options)]
    if not chosen:
        raise InputError("-s and -c match in different problems, so there is nothing to judge")
    return chosen


def options_for(problem: Problem, options: RunOptions) -> RunOptions:
    """Drops `-c` if it chooses every case of the problem, so that it is judged as a whole."""
    return options if _cases_left_out(problem, options) else options._replace(cases=())


def count_left_out(problems: Sequence[Problem], options: RunOptions) -> tuple[int, int]:
    """Returns how many solutions `-s` leaves out, and how many cases `-c` does."""
    solutions = sum(
        len(matching_solutions(problem)) - len(matching_solutions(problem, options.solutions))
        for problem in problems
    )
    return solutions, sum(_cases_left_out(problem, options) for problem in problems)


def _is_chosen(problem: Problem, options: RunOptions) -> bool:
    if isinstance(problem, BrokenProblem):
        return True
    if options.solutions and not matching_solutions(problem, options.solutions):
        return False
    return not options.cases or any(
        case_matches(name, options.cases) for name in case_names(problem)
    )


def _cases_left_out(problem: Problem, options: RunOptions) -> int:
    if not options.cases:
        return 0
    return sum(not case_matches(name, options.cases) for name in case_names(problem))
