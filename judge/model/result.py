"""What a run found."""

from typing import NamedTuple

from judge.model.blob import Blob
from judge.model.notes import Note
from judge.model.problem import Case, Problem, Solution
from judge.model.status import Status, exit_status
from judge.model.verdict import FAILURES, Verdict

PAGE_BYTES = 4_000_000  # of the data in a report's page
MOST_PICTURES = 2_000  # for one problem, however small they are: each takes a second run


class Difference(NamedTuple):
    """Where an output first departs from the answer."""

    message: str  # "token 3: expected 7, got 8"
    answer_offset: int  # of the first differing byte, or the size if it ended early
    output_offset: int


class Excerpt(NamedTuple):
    """A few hundred bytes of an answer or an output, around the place that matters."""

    data: bytes
    offset: int  # where `data` starts in the whole
    size: int  # of the whole
    line: int = 1  # the line on which `data` starts
    mark: int | None = None  # the first differing byte, as an index into `data`


class Picture(NamedTuple):
    text: str = ""
    svg: str = ""


class FailingTest(NamedTuple):
    """The test whose output was wrong, in an input of several."""

    number: int
    of: int
    text: bytes  # its start


class Evidence(NamedTuple):
    """The details shown for a failed case, such as excerpts of the answer, output and stderr."""

    expected: Excerpt | None = None
    actual: Excerpt | None = None
    stderr: bytes = b""  # its end; for CE the compiler's words, for JE the failed tool's stderr
    transcript: tuple[tuple[bool, bytes], ...] = ()  # its last lines: (from the solution?, line)
    picture: Picture | None = None
    test: FailingTest | None = None
    hint: str = ""  # the flags under which it would go better
    needs_earlier_cases: bool = False  # it fails only after them, in the same process


class Result(NamedTuple):
    """One solution on one case."""

    verdict: Verdict
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    message: str = ""  # may quote a program's output, so it is escaped when shown
    score: float | None = None  # as the checker gave it
    score_is_fraction: bool = False  # `score` is a share of the case's points
    evidence: Evidence | None = None  # for failures, and wherever the output was kept
    output: Blob | None = None  # only where the engine asked to keep it
    fingerprint: int | None = None  # equal for wrong outputs that agree with each other
    worker: str = ""  # on a cluster, where it ran

    @property
    def stderr(self) -> bytes:
        return self.evidence.stderr if self.evidence else b""


class SolutionReport(NamedTuple):
    solution: Solution
    results: tuple[Result, ...]  # one for each of the report's cases, in the same order
    verdict: Verdict
    expected: tuple[Verdict, ...]  # (AC,) if it must not fail, or else the ways in which it may
    ok: bool
    unmet: str = ""  # when not ok, why: "expected TLE, but it failed no case"
    culprit: int | None = None  # index of the smallest case with an unexpected verdict
    score: float | None = None  # None unless every case that counts towards it was judged
    rerun: tuple[str, ...] = ()  # shorter words that repeat it alone, less -c; () if there are none
    surprise: str = ""  # when ok by its overall verdict, the case that does not fit that

    @property
    def name(self) -> str:
        return self.solution.name

    @property
    def passed(self) -> int:
        """The number of cases on which it was accepted."""
        return sum(result.verdict is Verdict.AC for result in self.results)

    @property
    def unchecked(self) -> int:
        """The number of cases on which it ran, with nothing to check its output against."""
        return sum(result.verdict is Verdict.RAN for result in self.results)

    @property
    def skipped(self) -> int:
        """The number of cases on which it was not run."""
        return sum(result.verdict is Verdict.SKIP for result in self.results)

    @property
    def checked(self) -> int:
        """The number of cases on which it was accepted or failed."""
        return len(self.results) - self.unchecked - self.skipped

    @property
    def keeps_state(self) -> bool:
        """Whether it failed only in a sequence of cases, so that no case alone shows it."""
        return any(each.evidence and each.evidence.needs_earlier_cases for each in self.results)

    @property
    def partly_checked(self) -> bool:
        """Whether its verdict is AC, but that holds for only some of the cases."""
        return self.verdict is Verdict.AC and self.checked < len(self.results)


class ProblemReport(NamedTuple):
    problem: Problem  # with the limits that were in force
    cases: tuple[Case, ...]  # stored and generated, after filtering
    solutions: tuple[SolutionReport, ...]
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()  # why the run cannot be trusted: exit 2
    rerun: tuple[str, ...] = ()  # the words of `judge run` that repeat it, less -s and -c
    interrupted: bool = False  # the results that had not finished are SKIP

    @property
    def name(self) -> str:
        return self.problem.name

    def card_case(self, solution: SolutionReport) -> int | None:
        """Returns the index of the case for a solution's card, if it gets one.

        A run of one solution on one case asks about that result, so an expected failure gets one.
        """
        if len(self.solutions) == len(self.cases) == 1 and solution.verdict in FAILURES:
            return 0
        return solution.culprit

    @property
    def has_judge_error(self) -> bool:
        return any(each.verdict is Verdict.JE and not each.ok for each in self.solutions)

    @property
    def ok(self) -> bool:
        if self.errors or self.interrupted:
            return False
        return all(solution.ok for solution in self.solutions)


class RunReport(NamedTuple):
    problems: tuple[ProblemReport, ...]
    seed: int = 0
    seconds: float = 0.0
    notes: tuple[Note, ...] = ()  # about the machine: a missing protection, a clamped stack
    cases_left_out: int = 0  # by a filter
    solutions_left_out: int = 0

    @property
    def ok(self) -> bool:
        return all(problem.ok for problem in self.problems)

    @property
    def interrupted(self) -> bool:
        return any(problem.interrupted for problem in self.problems)

    @property
    def solutions(self) -> tuple[SolutionReport, ...]:
        """The solutions of all the problems."""
        return tuple(solution for problem in self.problems for solution in problem.solutions)

    @property
    def unchecked(self) -> int:
        """The number of results that are RAN."""
        return sum(solution.unchecked for solution in self.solutions)

    @property
    def skipped(self) -> int:
        """The number of results that are SKIP."""
        return sum(solution.skipped for solution in self.solutions)

    @property
    def skipped_solutions(self) -> int:
        """The number of submissions that are not among `solutions`, as they cannot be judged."""
        return sum(len(each.problem.skipped_solutions) for each in self.problems)

    @property
    def all_checked(self) -> bool:
        """Whether every solution was checked on every case, whatever the verdicts were."""
        left_out = self.cases_left_out or self.solutions_left_out or self.skipped_solutions
        return not (self.errors or self.interrupted or left_out or self.unchecked or self.skipped)

    @property
    def errors(self) -> tuple[str, ...]:
        """The errors of all the problems, each after its problem's name."""
        return tuple(f"{each.name}: {error}" for each in self.problems for error in each.errors)

    @property
    def status(self) -> Status:
        broken = any(problem.errors or problem.has_judge_error for problem in self.problems)
        return exit_status(ok=self.ok, broken=broken, interrupted=self.interrupted)
