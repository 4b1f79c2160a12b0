"""What `judge show` found out about one case."""

from typing import NamedTuple

from judge.model.notes import Note
from judge.model.problem import Case
from judge.model.result import ProblemReport, Result
from judge.model.status import Status, exit_status
from judge.model.verdict import Verdict


class OutputGroup(NamedTuple):
    """Solutions whose outputs agree, or a single solution that did not finish."""

    members: tuple[tuple[str, Result], ...]  # each with its solution's name
    picture: str = ""  # of the first member's output

    @property
    def first(self) -> Result:
        return self.members[0][1]


class CaseReport(NamedTuple):
    run: ProblemReport  # as `judge run -c` gives it
    case: Case  # with the answer that was found, if one was
    answer_source: str
    groups: tuple[OutputGroup, ...]  # the right ones first, then the larger
    picture: str = ""  # of the input alone, when no output has one
    notes: tuple[Note, ...] = ()  # about the machine
    errors: tuple[str, ...] = ()

    @property
    def only_ran(self) -> bool:
        """Whether the outputs are merely shown, as there is nothing to check them against."""
        verdicts = {solution.verdict for solution in self.run.solutions}
        return verdicts == {Verdict.RAN}

    @property
    def status(self) -> Status:
        ok = all(solution.ok for solution in self.run.solutions)
        has_errors = bool(self.run.errors) and not self.only_ran
        return exit_status(ok=ok, broken=has_errors or self.run.has_judge_error)
