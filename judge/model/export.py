"""What an export wrote."""

from typing import NamedTuple

from judge.model.notes import Note
from judge.model.problem import Problem
from judge.model.status import Status


class ExportReport(NamedTuple):
    problem: Problem
    folder: str
    cases: int
    submissions: tuple[tuple[str, str], ...]  # each solution, and its path below submissions/
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()  # always empty: an export that fails raises

    @property
    def status(self) -> Status:
        return Status.OK
