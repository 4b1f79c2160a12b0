"""How good a problem's cases, tools and time limit are."""

from enum import StrEnum
from typing import NamedTuple

from judge.model.notes import Note
from judge.model.problem import Case, Problem
from judge.model.status import Status, exit_status


class Topic(StrEnum):
    VERDICT = "verdict"
    INVALID = "invalid"
    DUPLICATE = "duplicate"
    BOUND = "bound"
    SINGLE_CASE = "single case"
    GENERATOR = "generator"
    UNSTEADY = "unsteady"
    TIME_LIMIT = "time limit"
    MUTANT = "mutant"
    CHECKER = "checker"  # or the interactor
    UNTIDY = "untidy"
    SCORE = "score"
    UNCHECKED = "unchecked"  # no fault, but something that the audit could not look at


class Finding(NamedTuple):
    topic: Topic
    message: str
    must_fix: bool = False  # or else it is advice


class CaughtSolution(NamedTuple):
    """The cases that fail a solution that is meant to be wrong."""

    solution: str
    cases: tuple[str, ...]
    skipped: int  # not tried, after a TLE


class Timing(NamedTuple):
    solution: str
    case: str
    cpu_s: float
    stopped: bool = False  # it would have taken longer


class TimeLimitMargin(NamedTuple):
    slowest_accepted: Timing
    fastest_too_slow: Timing | None
    suggested_s: float
    arithmetic: str


class MutantStatus(StrEnum):
    KILLED = "killed"
    TIMED_OUT = "timed out"  # under a limit made from the original's own time
    SURVIVED = "survived"  # it passes every case, and yet is wrong
    POSSIBLY_EQUIVALENT = "possibly equivalent"
    NOT_SEARCHED = (
        "not searched"  # it passes every case, with no time or generator left to stress it
    )


class Mutant(NamedTuple):
    solution: str
    line: int
    before: str
    after: str
    status: MutantStatus
    case: str = ""  # the name of the case, old or offered, that kills it


class SuggestedCase(NamedTuple):
    """A new case that catches some mutants which the existing cases let pass."""

    case: Case
    saved_as: str | None = None


class AuditReport(NamedTuple):
    problem: Problem
    cases: int
    findings: tuple[Finding, ...] = ()
    caught: tuple[CaughtSolution, ...] = ()
    margin: TimeLimitMargin | None = None
    mutants: tuple[Mutant, ...] = ()
    suggested_cases: tuple[SuggestedCase, ...] = ()
    seconds: float = 0.0
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()  # why the run cannot be trusted: exit 2

    @property
    def ok(self) -> bool:
        return not (self.errors or any(finding.must_fix for finding in self.findings))

    @property
    def unchecked(self) -> tuple[str, ...]:
        """What could not be checked, each with the reason."""
        return tuple(each.message for each in self.findings if each.topic is Topic.UNCHECKED)

    @property
    def status(self) -> Status:
        return exit_status(ok=self.ok, broken=bool(self.errors))
