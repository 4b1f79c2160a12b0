"""Runs mutants of an accepted solution on the cases, and hunts for cases that kill the rest."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from judge.engine.audit.edits import Edit, Edits
from judge.engine.pool import Batch, Pool, perform_all
from judge.engine.probing import Clock, limited
from judge.engine.stress.contest import Contest
from judge.engine.stress.hunt import Budget
from judge.engine.stress.reducing import Confirm
from judge.engine.stress.run import Settings, stress_problem
from judge.engine.trial import Trial, judge_case
from judge.engine.worker import Worker
from judge.languages.build import Built
from judge.languages.cache import digest
from judge.model.audit import Fate, Finding, Mutant, Topic
from judge.model.errors import JudgeError
from judge.model.problem import Case, Judging, Problem, Solution
from judge.model.program import Program
from judge.model.result import Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict

OFFERED_GROUP = "mutants"
_SLOWER_BY, _SHORTEST_LIMIT_S, _SHORTEST_SEARCH_LIMIT_S = 5, 0.05, 0.5
_KILLING_SHARE = 0.6  # of the time; the rest is for the survivors
_SEARCHES_S = (0.2, 2.0)  # most survivors fall to the first, which leaves time for the others
_SHRINK_S = 1.0

Timed = tuple[Case, float]  # with the original's time on it


def _hurried(judging: Judging, original_s: float, shortest_s: float) -> Judging:
    """A hang costs little. Limits go up in steps, since each takes a sandbox of its own."""
    steps = math.ceil(math.log(max(_SLOWER_BY * original_s / shortest_s, 1), 2))
    return limited(judging, min(shortest_s * 2**steps, judging.limits.time_s))


class Kill(NamedTuple):
    """Gives the first case that the mutant fails, and how."""

    judging: Judging
    mutant: Program
    cases: tuple[Timed, ...]

    def perform(self, worker: Worker) -> tuple[str, Verdict] | None:
        if not isinstance(worker.build(self.mutant), Built):
            return "", Verdict.CE
        for case, original_s in self.cases:
            judging = _hurried(self.judging, original_s, _SHORTEST_LIMIT_S)
            verdict = judge_case(worker, Trial(judging, self.mutant), case).verdict
            if verdict in FAILURES:
                return case.name, verdict
        return None


class Mutation:
    """Its attributes gather the outcome, over any number of solutions."""

    def __init__(
        self, pool: Pool, problem: Problem, cases: Sequence[Case], seed: int, clock: Clock
    ) -> None:
        self.mutants: list[Mutant] = []
        self.offered: dict[str, Case] = {}
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self._pool, self._problem, self._cases = pool, problem, cases
        self._seed, self._clock = seed, clock

    def run(self, accepted: SolutionReport, seconds: float) -> None:
        original, end = accepted.solution.program, self._clock.left - seconds
        try:
            edits = Edits(original.source)
        except (SyntaxError, RecursionError):
            self.notes.append(f"{original.name} was not mutated: it could not be parsed")
            return
        cases = _checked(self._cases, accepted.results)
        fates = self._kill(original, edits, cases, end + seconds * (1 - _KILLING_SHARE))
        if (tried := len(fates)) < len(edits):
            self.notes.append(
                f"{original.name}: {tried} of {len(edits)} mutants were tried; allow more --time"
            )
        judging = _hurried(self._problem.judging, cases[-1][1], _SHORTEST_SEARCH_LIMIT_S)
        for lap, longest in enumerate(_SEARCHES_S if self._problem.generators else ()):
            alive = [edit for edit, (_, killer) in fates.items() if killer is None]
            for done, edit in enumerate(alive):
                self._clock.show(f"{original.name}: stressing survivor {done + 1} of {len(alive)}")
                share = min(longest, (self._clock.left - end) / (len(alive) - done if lap else 1))
                if share >= _SEARCHES_S[0]:
                    mutant = _mutated(original, edit)
                    found = self._distinguish(original, mutant, judging, share, lap)
                    fates[edit] = found or fates[edit]
        self.mutants += [
            Mutant(original.name, *edit[:3], fate, killer or "")
            for edit, (fate, killer) in sorted(fates.items())
        ]

    def _kill(
        self, original: Program, edits: Iterable[Edit], cases: list[Timed], end: float
    ) -> dict[Edit, tuple[Fate, str | None]]:
        fates: dict[Edit, tuple[Fate, str | None]] = {}
        batch: Batch[Edit, tuple[str, Verdict] | None] = Batch(self._pool)
        waiting, killers = iter(edits), set()
        while True:
            room = self._pool.slots - batch.pending if self._clock.left > end else 0
            for edit in islice(waiting, room):
                # A case that has killed one mutant is likely to kill the next.
                ordered = tuple(sorted(cases, key=lambda timed: timed[0].name not in killers))
                batch.submit(Kill(self._problem.judging, _mutated(original, edit), ordered), edit)
            if not batch.pending:
                return fates
            edit, killed = batch.take()
            fates[edit] = Fate.UNSEARCHED, None
            if killed:
                killers.add(killed[0])
                fates[edit] = Fate.TIMED_OUT if killed[1] is Verdict.TLE else Fate.KILLED, killed[0]
            self._clock.show(f"{original.name}: mutant {len(fates)}")

    def _distinguish(
        self, original: Program, mutant: Program, judging: Judging, seconds: float, lap: int
    ) -> tuple[Fate, str | None] | None:
        """None if the search could not be made."""
        offered = tuple((case, judging.limits.time_s) for case in self.offered.values())
        [killed] = perform_all(self._pool, [Kill(self._problem.judging, mutant, offered)])
        if killed:
            return Fate.DISTINGUISHED, killed[0]
        duel = self._problem._replace(
            solutions=(Solution(original), Solution(mutant)),
            reference=original.name,
            named=(),
            judging=judging,
        )
        settings = Settings((mutant.name,), (), self._seed + lap, Budget(seconds))
        try:
            report = stress_problem(self._pool, duel, settings._replace(shrink_seconds=_SHRINK_S))
        except JudgeError as error:
            self.notes.append(str(error))
            return None
        if report.interrupted:
            raise KeyboardInterrupt
        if report.errors and not report.cases_run and report.search_seconds > seconds:
            return None  # the machine is slow or busy
        if report.errors:
            self.notes.append(
                f"survivors were not all searched: {report.errors[0].splitlines()[0]}"
            )
            return None
        name = self._offer(original, mutant, report.failures[0].case) if report.failures else None
        return Fate.DISTINGUISHED if name else Fate.POSSIBLY_EQUIVALENT, name

    def _offer(self, original: Program, mutant: Program, case: Case) -> str | None:
        """Judges it as a run would: under the real limits, against the real reference."""
        problem = self._problem
        reference = next(
            (s.program for s in problem.solutions if s.name == problem.reference), None
        )
        contest = Contest(problem.judging, (original, mutant), reference or original)
        [played] = perform_all(self._pool, [Confirm(contest, case._replace(answer=None))])
        if played.failed(contest.reference):
            contest = contest._replace(reference=original)
            [played] = perform_all(self._pool, [Confirm(contest, case._replace(answer=None))])
        name = f"{OFFERED_GROUP}/{digest(case.input.read())[:6]}"
        if failed := played.failed(original):
            message = f"{original.name} passes every case, but gets {failed.verdict} on {name}"
            self.findings.append(Finding(Topic.VERDICT, message, must_fix=True))
        if failed or played.failed(mutant):
            self.offered[name] = played.case._replace(name=name, group=OFFERED_GROUP)
        return name if played.failed(mutant) else None


def _checked(cases: Sequence[Case], results: Sequence[Result]) -> list[Timed]:
    """The quickest first."""
    ran = zip(cases, results, strict=True)
    timed = [(case, result.cpu_s) for case, result in ran if result.verdict is not Verdict.SKIP]
    return sorted(timed, key=lambda each: each[1])


def _mutated(original: Program, edit: Edit) -> Program:
    files = dict(original.files) | {original.entry: edit.source}
    return original._replace(name=f"mutant of {original.name}", files=tuple(files.items()))
