"""Which solutions and cases the user asked to see."""

import os
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from judge.model.errors import InputError, suggestion
from judge.model.problem import Problem, Solution


def name_matches(name: str, pattern: str) -> bool:
    """By exact name, by a folder that it lies in, or by glob."""
    return (
        name == pattern or name.startswith(f"{pattern.rstrip('/')}/") or fnmatchcase(name, pattern)
    )


def file_matches(name: str, pattern: str) -> bool:
    """As `name_matches`, and the folder and the extension may be left out."""
    forms = (name, os.path.basename(name))
    return any(
        name_matches(form, pattern) or name_matches(os.path.splitext(form)[0], pattern)
        for form in forms
    )


class Selection(NamedTuple):
    solutions: tuple[str, ...] = ()  # patterns; none means all
    cases: tuple[str, ...] = ()
    seed: int = 0
    all_cases: bool = False  # go on with a group after a TLE

    def has_case(self, name: str) -> bool:
        return not self.cases or any(name_matches(name, pattern) for pattern in self.cases)

    def shown(self, problem: Problem) -> list[Solution]:
        offered = [s for s in problem.solutions if not problem.named or s.name in problem.named]
        if not self.solutions:
            return offered
        names = {solution.name for solution in offered}
        return [
            solution
            for solution in offered
            if any(
                # An exact name means that one file, though another folder holds a namesake.
                solution.name == pattern
                if pattern in names
                else file_matches(solution.name, pattern)
                for pattern in self.solutions
            )
        ]


def require_matches(
    flag: str,
    patterns: Sequence[str],
    names: Iterable[str],
    matches: Callable[[str, str], bool] = file_matches,
) -> None:
    """A pattern that matches nothing is a slip, even if the others match."""
    known = list(names) if patterns else []
    for pattern in patterns:
        if not any(matches(name, pattern) for name in known):
            raise InputError(f"{flag} {pattern}: matches nothing; {suggestion(pattern, known)}")
