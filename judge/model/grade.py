"""What `judge grade` reads, and what it finds."""

from enum import StrEnum
from typing import NamedTuple

from judge.model.notes import Note
from judge.model.program import Program
from judge.model.result import ProblemReport, RunReport, SolutionReport
from judge.model.status import Status, exit_status
from judge.model.verdict import Verdict


class NoVerdict(StrEnum):
    """What a row says in place of a verdict."""

    NO_SOURCE = "no source found"
    UNREADABLE = "unreadable"  # such as a damaged zip
    NOT_GRADED = "not graded"  # through no fault of the submitter's


class Submitter(NamedTuple):
    name: str  # unique in the class
    origin: str  # their file or folder, as it is named among the submissions
    programs: tuple[Program, ...] = ()  # several if any of them could be the one that is meant
    no_verdict: NoVerdict = NoVerdict.NO_SOURCE  # applies if there is no program
    notes: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # the paths of all that was read
    has_other_programs: bool = False  # than the one that will count


class Grade(NamedTuple):
    """One submitter's row."""

    name: str
    origin: str
    verdict: Verdict | NoVerdict
    passed: int | None  # None if not graded
    score: float | None  # the problem's points, or else the percentage of cases passed
    solution: SolutionReport | None = None  # None if nothing was run
    notes: tuple[str, ...] = ()

    @property
    def is_graded(self) -> bool:
        return self.verdict is not NoVerdict.NOT_GRADED


class GradeReport(NamedTuple):
    grades: tuple[Grade, ...]
    cases: tuple[str, ...]  # their names
    run: RunReport  # one problem, with a solution for each submitter who has a program
    name: str = ""  # of the submissions' folder or zip

    @property
    def problem(self) -> ProblemReport:
        return self.run.problems[0]

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.run.notes, *self.problem.notes)

    @property
    def errors(self) -> tuple[str, ...]:
        return self.problem.errors

    @property
    def ok(self) -> bool:
        """Whether everyone was graded, whatever their verdicts."""
        return self.status is Status.OK

    @property
    def status(self) -> Status:
        return exit_status(ok=True, broken=bool(self.errors), interrupted=self.run.interrupted)
