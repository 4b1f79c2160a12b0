"""Runs mutants of an accepted solution on the cases, and searches for cases that kill the rest."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from judge.commands.audit.source_edits import Edit, Edits
from judge.commands.stress.command import stress_problem
from judge.commands.stress.differential import DifferentialTest, JudgeInput
from judge.commands.stress.options import StressOptions
from judge.engine.judge_case import Submission, judge_case
from judge.engine.oracle import Oracle
from judge.engine.progress import TimeBudget
from judge.engine.solutions import prepare_solutions
from judge.engine.validation import InputRules
from judge.languages.build import Built
from judge.loaders.save_case import name_by_content
from judge.model.audit import Finding, Mutant, MutantStatus, Topic
from judge.model.errors import JudgeError
from judge.model.notes import Note
from judge.model.problem import Case, Judging, Problem, Solution
from judge.model.program import Program
from judge.model.result import Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool, TaskGroup, perform_all
from judge.workers.worker import Worker

_SUGGESTED_GROUP = "mutants"
_SLOWER_BY = 5
_SHORTEST_LIMIT_S = 0.05
_SHORTEST_SEARCH_LIMIT_S = 0.5
_KILLING_SHARE = 0.6  # of the time; the rest is for the survivors
# Most survivors fail within a short search, which leaves time for a longer one on the others.
_SHORT_SEARCH_S = 0.2
_LONG_SEARCH_S = 2.0
_SHRINK_S = 1.0


class _TimedCase(NamedTuple):
    case: Case
    original_s: float


class _Outcome(NamedTuple):
    status: MutantStatus
    killer: str | None = None  # the name of a case; None while the mutant is alive


class _RunMutant(NamedTuple):
    """Returns the name of the first case that the mutant fails, and the verdict there."""

    judging: Judging
    mutant: Program
    cases: tuple[_TimedCase, ...]

    def perform(self, worker: Worker) -> tuple[str, Verdict] | None:
        if not isinstance(worker.build(self.mutant), Built):
            return "", Verdict.CE
        for case, original_s in self.cases:
            judging = _with_short_limit(self.judging, original_s, _SHORTEST_LIMIT_S)
            verdict = judge_case(worker, Submission(judging, self.mutant), case).verdict
            if verdict in FAILURES:
                return case.name, verdict
        return None


class MutationTest:
    """Tests the mutants of any number of solutions. Its attributes gather the outcome."""

    def __init__(
        self, pool: Pool, problem: Problem, cases: Sequence[Case], seed: int, budget: TimeBudget
    ) -> None:
        self.mutants: list[Mutant] = []
        self.suggested: dict[str, Case] = {}  # by name
        self.findings: list[Finding] = []
        self.notes: list[Note] = []
        self._pool = pool
        self._problem = problem
        self._cases = cases
        self._seed = seed
        self._budget = budget

    def run(self, accepted: SolutionReport, seconds: float) -> None:
        """Tests the mutants of one solution for about `seconds`, and adds them to `mutants`."""
        original = accepted.solution.program
        started = self._budget.elapsed
        try:
            edits = Edits(original.source)
        except (SyntaxError, RecursionError):
            self.notes.append(Note(f"{original.name} was not mutated: it could not be parsed"))
            self.findings.append(Finding(Topic.UNCHECKED, f"mutants of {original.name}"))
            return
        cases = _quickest_first(self._cases, accepted.results)
        outcomes = self._run_on_cases(original, edits, cases, started + seconds * _KILLING_SHARE)
        if len(outcomes) < len(edits):
            tried = f"{len(outcomes)} of {len(edits)} mutants were tried"
            self.notes.append(Note(f"{original.name}: {tried}; allow more --time"))
            untried = f"{len(edits) - len(outcomes)} mutants of {original.name}, for lack of time"
            self.findings.append(Finding(Topic.UNCHECKED, untried))
        if self._problem.generators:
            slowest_s = cases[-1].original_s
            judging = _with_short_limit(self._problem.judging, slowest_s, _SHORTEST_SEARCH_LIMIT_S)
            self._search_survivors(original, outcomes, judging, started + seconds)
        for edit, (status, killer) in sorted(outcomes.items()):
            self.mutants.append(
                Mutant(original.name, edit.line, edit.before, edit.after, status, killer or "")
            )

    def _run_on_cases(
        self, original: Program, edits: Iterable[Edit], cases: list[_TimedCase], until: float
    ) -> dict[Edit, _Outcome]:
        outcomes: dict[Edit, _Outcome] = {}
        tasks: TaskGroup[Edit, tuple[str, Verdict] | None] = TaskGroup(self._pool)
        waiting = iter(edits)
        killers: set[str] = set()
        while True:
            free_slots = self._pool.slots - tasks.pending if self._budget.elapsed < until else 0
            for edit in islice(waiting, free_slots):
                # A case that has killed one mutant is likely to kill the next.
                ordered = tuple(sorted(cases, key=lambda each: each.case.name not in killers))
                mutant = _mutated(original, edit)
                tasks.submit(_RunMutant(self._problem.judging, mutant, ordered), edit)
            if not tasks.pending:
                return outcomes
            edit, killed = tasks.take()
            outcomes[edit] = _Outcome(MutantStatus.NOT_SEARCHED)
            if killed:
                killer, verdict = killed
                killers.add(killer)
                status = MutantStatus.TIMED_OUT if verdict is Verdict.TLE else MutantStatus.KILLED
                outcomes[edit] = _Outcome(status, killer)
            self._budget.show(f"{original.name}: mutant {len(outcomes)}")

    def _search_survivors(
        self, original: Program, outcomes: dict[Edit, _Outcome], judging: Judging, until: float
    ) -> None:
        """Stress tests each living mutant, briefly and then at length, and updates `outcomes`."""
        for lap, longest_s in enumerate((_SHORT_SEARCH_S, _LONG_SEARCH_S)):
            alive = [edit for edit, outcome in outcomes.items() if outcome.killer is None]
            for done, edit in enumerate(alive):
                self._budget.show(f"{original.name}: stressing survivor {done + 1} of {len(alive)}")
                sharers = len(alive) - done if lap else 1
                seconds = min(longest_s, (until - self._budget.elapsed) / sharers)
                if seconds >= _SHORT_SEARCH_S:
                    options = StressOptions(
                        seconds=seconds, seed=self._seed + lap, shrink_seconds=_SHRINK_S
                    )
                    outcome = self._search(original, _mutated(original, edit), judging, options)
                    outcomes[edit] = outcome or outcomes[edit]

    def _search(
        self, original: Program, mutant: Program, judging: Judging, options: StressOptions
    ) -> _Outcome | None:
        """Looks for an input that kills the mutant. Returns None if the search could not run."""
        known = tuple(_TimedCase(case, judging.limits.time_s) for case in self.suggested.values())
        [killed] = perform_all(self._pool, [_RunMutant(self._problem.judging, mutant, known)])
        if killed:
            return _Outcome(MutantStatus.SURVIVED, killed[0])
        pair = self._problem._replace(
            solutions=(Solution(original), Solution(mutant)),
            reference=original.name,
            named=(),
            judging=judging,
        )
        try:
            report = stress_problem(self._pool, pair, options._replace(solutions=(mutant.name,)))
        except JudgeError as error:
            self.notes.append(Note(str(error)))
            return None
        if report.interrupted:
            raise KeyboardInterrupt
        if report.errors:
            was_only_slow = not report.cases_run and report.search_seconds > (options.seconds or 0)
            if not was_only_slow:
                cause = report.errors[0].splitlines()[0]
                self.notes.append(Note(f"survivors were not all searched: {cause}"))
            return None
        if report.failures and (name := self._suggest(original, mutant, report.failures[0].case)):
            return _Outcome(MutantStatus.SURVIVED, name)
        return _Outcome(MutantStatus.POSSIBLY_EQUIVALENT)

    def _suggest(self, original: Program, mutant: Program, case: Case) -> str | None:
        """Judges an input as a run would, and returns its new name if it kills the mutant."""
        problem = self._problem._replace(named=())
        oracle = prepare_solutions(self._pool, problem, [original.name], needs_answers=True).oracle
        test = DifferentialTest(problem.judging, (original, mutant), oracle, InputRules.of(problem))
        [judged] = perform_all(self._pool, [JudgeInput(test, case)])
        if judged.case.answer is None and not judged.failure_of(original):
            test = test._replace(oracle=Oracle(reference=original))
            [judged] = perform_all(self._pool, [JudgeInput(test, case)])

        name = name_by_content(_SUGGESTED_GROUP, case.input.read())
        if failure := judged.failure_of(original):
            message = f"{original.name} passes every case, but gets {failure.verdict} on {name}"
            self.findings.append(Finding(Topic.VERDICT, message, must_fix=True))
        if failure or judged.failure_of(mutant):
            self.suggested[name] = judged.case._replace(name=name, group=_SUGGESTED_GROUP)
        return name if judged.failure_of(mutant) else None


def _with_short_limit(judging: Judging, original_s: float, shortest_s: float) -> Judging:
    """Limits a mutant to a few times the original's time, so that a hang costs little.

    The limits are powers of two, since each distinct one takes a sandbox of its own.
    """
    doublings = math.ceil(math.log(max(_SLOWER_BY * original_s / shortest_s, 1), 2))
    return judging.with_time_limit(min(shortest_s * 2**doublings, judging.limits.time_s))


def _quickest_first(cases: Sequence[Case], results: Sequence[Result]) -> list[_TimedCase]:
    timed = [
        _TimedCase(case, result.cpu_s)
        for case, result in zip(cases, results, strict=True)
        if result.verdict is not Verdict.SKIP
    ]
    return sorted(timed, key=lambda each: each.original_s)


def _mutated(original: Program, edit: Edit) -> Program:
    files = dict(original.files) | {original.entry: edit.source}
    return original._replace(name=f"mutant of {original.name}", files=tuple(files.items()))
