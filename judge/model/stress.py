"""What stress testing found."""

from typing import NamedTuple

from judge.model.notes import Note
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.status import Status, exit_status


class Failure(NamedTuple):
    """A solution's verdict, from a fresh process, on the smallest input found to cause it."""

    solution: str
    case: Case  # held inline; it has an answer if the reference or the peers gave one
    result: Result
    found_bytes: int  # the size of the input before it was shrunk
    note: str = ""  # why it was not shrunk, or not all the way
    was_shrunk: bool = False  # False if it is only the smallest of several that were generated
    is_guess: bool = False  # the input came from a draft, so it may not be legal
    is_validated: bool = False  # that guess passed the problem's validators
    saved_as: str | None = None
    rerun: tuple[str, ...] = ()


class Slowest(NamedTuple):
    """The input on which a solution took longest, of those that were tried."""

    solution: str
    case: Case
    result: Result


class Coverage(NamedTuple):
    """What a search tried. Sizes are in bytes."""

    compared: int = 0  # cases whose outputs were checked
    only_run: int = 0  # cases on which only a crash, a trap or a broken limit could show
    largest_compared: int = 0
    largest_only_run: int = 0
    distinct: int = 0
    distinct_is_exact: bool = True  # False if there may be more
    split_into_tests: int = 0  # inputs whose tests were each run alone too
    dropped: int = 0  # guessed inputs that broke the reference or a validator


class StressReport(NamedTuple):
    problem: Problem
    solutions: tuple[str, ...]  # those that were tested
    against: str  # what they were compared with, in words; "" if there was nothing
    seed: int = 0
    cases_run: int = 0
    seconds: float = 0.0  # searching and shrinking; building is not counted
    search_seconds: float = 0.0
    failures: tuple[Failure, ...] = ()
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()  # a broken generator, reference or checker: exit 2
    complete: bool | None = None  # for an exhaustive search, whether it tried every input
    interrupted: bool = False
    rerun: tuple[str, ...] = ()  # the command that repeats the search
    slowest: tuple[Slowest, ...] = ()
    coverage: Coverage = Coverage()
    is_guess: bool = False  # inputs were drawn from a draft

    @property
    def ok(self) -> bool:
        return not (self.failures or self.errors or self.interrupted)

    @property
    def rate(self) -> float:
        return self.cases_run / self.search_seconds if self.search_seconds else 0.0

    @property
    def status(self) -> Status:
        return exit_status(ok=self.ok, broken=bool(self.errors), interrupted=self.interrupted)
