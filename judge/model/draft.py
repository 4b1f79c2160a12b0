"""A constraints.py that was guessed from cases, and has not been checked by a person."""

import re
from typing import NamedTuple

from judge.model.notes import Note
from judge.model.program import Program
from judge.model.status import Status

_MARK = re.compile(rb"(?m)^DRAFT *= *True\b")


def is_draft(constraints: Program | None) -> bool:
    """Tests whether a constraints.py is marked as a draft.

    A draft makes inputs like any declaration, but refuses none, and its inputs are guesses.
    """
    return constraints is not None and bool(_MARK.search(constraints.source))


class InferReport(NamedTuple):
    text: str  # of the constraints.py
    saved_as: str | None  # None if it is only to be printed
    cases: int  # how many it was learned from
    statement: str | None  # the file that was read
    todos: tuple[str, ...]  # the statement's constraints that it does not enforce
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        return Status.OK
