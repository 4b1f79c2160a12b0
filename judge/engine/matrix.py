"""Fills in one problem's matrix of solutions by cases, in the order that the answers require."""

from collections.abc import Iterable, Mapping, Sequence

from judge.engine import answers
from judge.engine.cases import going_on
from judge.engine.pool import Pool
from judge.engine.progress import Progress
from judge.engine.schedule import SKIPPED, Assignment, judge_all
from judge.engine.trial import Trial
from judge.model.problem import Case, Problem, Solution
from judge.model.result import Result
from judge.model.verdict import FAILURES, Verdict


class Matrix:
    """`shown` solutions run on every case, and the rest only where a case needs them.

    `unbuilt` holds the result, CE or SKIP, of each solution that cannot run. After `fill`, `cases`
    carry the answers that were found, which last as long as the pool.
    """

    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        cases: Sequence[Case],
        shown: Sequence[Solution],
        unbuilt: Mapping[str, Result],
        progress: Progress,
    ) -> None:
        self._pool, self._problem, self._progress = pool, problem, progress
        self._shown = {solution.name for solution in shown}
        self._unbuilt = unbuilt
        self._blocked: dict[int, Result] = {}  # cases that the reference failed to answer
        self._done: set[str] = set()
        self.cases = list(cases)
        self.results: dict[str, list[Result]] = {}
        self.errors: list[str] = []

    def adopt(self, name: str, results: list[Result]) -> None:
        """Takes results that have been measured already."""
        self.results[name] = results
        self._done.add(name)

    def fill(self) -> None:
        judging, solutions = self._problem.judging, self._problem.solutions
        unanswered = [at for at, case in enumerate(self.cases) if case.answer is None]
        reference = next((s for s in solutions if s.name == self._problem.reference), None)
        answered: list[int] = []
        if judging.interactor or not unanswered:
            pass
        elif reference:
            answered = self._ask_reference(reference, unanswered)
        elif not judging.checkers:
            self._cross_check([s for s in solutions if s.must_not_fail], unanswered)
        self._run([s for s in solutions if s.name in self._shown], ())
        if reference and reference.name in self._shown and not judging.checkers:
            self._confirm(reference, answered)

    def _ask_reference(self, reference: Solution, unanswered: list[int]) -> list[int]:
        self._run([reference], unanswered, keep=True)
        results = self.results[reference.name]
        answered = []
        first_failure: int | None = None
        for at in unanswered:
            result = results[at]
            if result.verdict in (Verdict.RAN, Verdict.AC):
                self.cases[at] = self.cases[at]._replace(answer=result.output)
                answered.append(at)
            else:
                first_failure = at if first_failure is None else first_failure
                cause = result if result.verdict in FAILURES else results[first_failure]
                self._blocked[at] = answers.without_answer(reference.name, cause)
        if first_failure is not None:
            failed = results[first_failure]
            where = (
                "" if reference.name in self._unbuilt else f" on {self.cases[first_failure].name}"
            )
            why = f" ({failed.message})" if failed.message else ""
            self.errors.append(
                f"the reference, {reference.name}, got {failed.verdict}{where}{why}, "
                f"so {len(self._blocked):,} of the cases have no answer"
            )
        return answered

    def _cross_check(self, peers: list[Solution], unanswered: list[int]) -> None:
        self._run(peers, unanswered, keep=True)
        for at in unanswered:
            ran = {peer.name: self.results[peer.name][at] for peer in peers}
            settled, answer = answers.settle(self._problem.judging, self.cases[at], ran)
            self.cases[at] = self.cases[at]._replace(answer=answer)
            for name, result in settled.items():
                self.results[name][at] = result

    def _confirm(self, reference: Solution, answered: list[int]) -> None:
        """The reference is AC on a case that it answered only if another solution agrees."""
        others = [s for s in self._problem.solutions if s is not reference]
        for other in sorted(others, key=lambda s: (s.name not in self._done, not s.must_not_fail)):
            if not answered:
                return
            self._run([other], answered)
            theirs, own = self.results[other.name], self.results[reference.name]
            for at in answered:
                if theirs[at].verdict is Verdict.AC:
                    own[at] = own[at]._replace(verdict=Verdict.AC)
            answered = [at for at in answered if own[at].verdict is Verdict.RAN]

    def _run(
        self, solutions: Iterable[Solution], needed: Sequence[int], keep: bool = False
    ) -> None:
        """Runs those that have not run yet: on all cases if shown, or else on `needed`."""
        runnable = [at for at in range(len(self.cases)) if at not in self._blocked]
        every_case = [self.cases[at] for at in runnable]
        planned: list[tuple[str, Sequence[int]]] = []
        assignments = []
        for solution in solutions:
            name = solution.name
            if name in self._done:
                continue
            self.adopt(name, [self._unbuilt.get(name, SKIPPED)] * len(self.cases))
            if name in self._unbuilt:
                continue
            is_reference = name == self._problem.reference
            trial = Trial(self._problem.judging, solution.program, keep, is_reference)
            if name in self._shown:
                planned.append((name, runnable))
                assignments.append(Assignment(trial, going_on(every_case, solution.goes_on_after)))
                self._progress.advance(len(self._blocked))
                for at, result in self._blocked.items():
                    self.results[name][at] = result
            else:
                planned.append((name, needed))
                assignments.append(Assignment(trial, [self.cases[at] for at in needed]))
                self._progress.expect(len(needed))
        judged = judge_all(self._pool, assignments, self._progress.advance)
        for (name, places), results in zip(planned, judged, strict=True):
            for at, result in zip(places, results, strict=True):
                self.results[name][at] = result
