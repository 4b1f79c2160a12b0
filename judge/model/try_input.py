"""What `judge try` got from one solution on one input."""

from typing import NamedTuple

from judge.model.notes import Note
from judge.model.result import Result
from judge.model.status import Status, exit_status
from judge.model.verdict import FAILURES, Verdict


class TryReport(NamedTuple):
    solution: str
    result: Result
    saved_as: str | None = None
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        verdict = self.result.verdict
        broken = verdict is Verdict.JE or bool(self.errors)
        return exit_status(ok=verdict not in FAILURES, broken=broken)
