"""A problem that could not be loaded."""

from typing import Self

from judge.model.notes import Note
from judge.model.problem import Problem


class BrokenProblem(Problem):
    """A placeholder for a problem that failed to load, with its error but no solutions or cases."""

    __slots__ = ()

    @classmethod
    def of(cls, name: str, error: str, answer_folder: str) -> Self:
        # The error is kept in a field, so that two of these are equal only if their errors are.
        return cls(name, (), (), notes=(Note(error),), private=(answer_folder,))

    @property
    def error(self) -> str:
        return str(self.notes[0])
