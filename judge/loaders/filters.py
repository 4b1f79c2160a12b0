"""Matches the patterns of `-s`, `-c` and `-g` against names."""

import os
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from judge.model.errors import InputError, suggestion
from judge.model.problem import Problem, Solution


def name_matches(name: str, pattern: str) -> bool:
    """Tests whether a pattern is the name itself, a folder that holds it, or a glob for it."""
    return (
        name == pattern or name.startswith(f"{pattern.rstrip('/')}/") or fnmatchcase(name, pattern)
    )


def file_matches(name: str, pattern: str) -> bool:
    """Like `name_matches`, but the pattern may leave out the folder and the extension."""
    forms = (name, os.path.basename(name))
    return any(
        name_matches(form, pattern) or name_matches(os.path.splitext(form)[0], pattern)
        for form in forms
    )


def case_matches(name: str, patterns: Sequence[str]) -> bool:
    """Tests whether `-c` chooses a case. With no patterns it chooses all."""
    return not patterns or any(name_matches(name, pattern) for pattern in patterns)


def matching_solutions(problem: Problem, patterns: Sequence[str] = ()) -> list[Solution]:
    """Returns the solutions that `-s` chooses, among the named files if there are any."""
    offered = [s for s in problem.solutions if not problem.named or s.name in problem.named]
    if not patterns:
        return offered
    names = {solution.name for solution in offered}

    def matches(name: str, pattern: str) -> bool:
        # An exact name means that one file, even if another folder has a file of the same name.
        return name == pattern if pattern in names else file_matches(name, pattern)

    return [s for s in offered if any(matches(s.name, pattern) for pattern in patterns)]


def require_matches(
    flag: str,
    patterns: Sequence[str],
    names: Iterable[str],
    matches: Callable[[str, str], bool] = file_matches,
) -> None:
    """Raises InputError for a pattern that matches nothing, even if the others match."""
    known = list(names) if patterns else []
    for pattern in patterns:
        if not any(matches(name, pattern) for name in known):
            raise InputError(f"{flag} {pattern}: matches nothing; {suggestion(pattern, known)}")
