"""Fills in one problem's matrix of solutions by cases, finding any missing answers first."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from judge.engine.cases import continuing_after
from judge.engine.judge_case import Submission
from judge.engine.oracle import Answer, FindAnswer
from judge.engine.progress import Progress
from judge.engine.result_cache import ResultCache
from judge.engine.schedule import SKIPPED, Assignment, judge_all
from judge.engine.solutions import PreparedSolutions, build_solutions
from judge.model.problem import Case, Problem, Solution
from judge.model.result import Evidence, Result
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool, Stopped, perform_all


class Matrix:
    """Runs the chosen solutions on every case, and the oracle where an answer is missing.

    After `fill`, `cases` carry the answers that were found, which last as long as the pool.
    """

    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        prepared: PreparedSolutions,
        progress: Progress,
        cache: ResultCache,
    ) -> None:
        self.cases: list[Case] = []
        self.results: dict[str, list[Result]] = {}  # by solution, one for each case
        self.errors: list[str] = []
        self._pool = pool
        self._problem = problem
        self._prepared = prepared
        self._oracle = prepared.oracle
        self._progress = progress
        self._cache = cache
        self._oracle_results: dict[str, dict[int, Result]] = {}  # by program, then by case
        self._unanswerable: dict[int, Result] = {}  # JE, where the reference failed

    def fill(self, cases: Sequence[Case], *, keep_outputs: bool) -> None:
        self.cases = list(cases)
        unanswered = [at for at, case in enumerate(cases) if case.answer is None]
        if unanswered and self._oracle.programs:
            self._find_answers(unanswered)
        self._judge_chosen(keep_outputs)
        if self._oracle.reference and self._oracle.reference.name in self.results:
            with suppress(Stopped):  # its results stay RAN
                self._confirm_reference(self._oracle.reference.name)
        with suppress(Stopped):
            self._check_sequences()

    def _check_sequences(self) -> None:
        for solution in self._prepared.runnable:
            if solution.program.shape.shares_process and len(self.cases) > 1:
                from judge.commands.run.sequence import with_sequence_check

                submission = Submission(self._problem.judging, solution.program)
                self.results[solution.name] = with_sequence_check(
                    self._pool, submission, self.cases, self.results[solution.name], self._cache
                )

    def _find_answers(self, unanswered: list[int]) -> None:
        judging, oracle, unbuilt = self._problem.judging, self._oracle, self._prepared.unbuilt
        # No case is skipped, or its answer would depend on which other cases were chosen.
        cases = continuing_after([self.cases[at] for at in unanswered], FAILURES)
        columns = {
            program.name: [unbuilt[program.name]] * len(cases)
            for program in oracle.programs
            if program.name in unbuilt
        }
        programs = [program for program in oracle.programs if program.name not in unbuilt]
        judged = self._judge([Assignment(oracle.submission(judging, p), cases) for p in programs])
        columns.update(zip((program.name for program in programs), judged, strict=True))

        tasks = (
            FindAnswer(oracle, judging, case, dict(zip(columns, row, strict=True)))
            for case, *row in zip(cases, *columns.values(), strict=True)
        )
        answers: Iterable[Answer] = (task.perform(None) for task in tasks)
        if oracle.peers and judging.checkers:  # only a worker can run the checker
            answers = perform_all(self._pool, tasks)
        for at, answer in zip(unanswered, answers, strict=True):
            self.cases[at] = self.cases[at]._replace(answer=answer.output)
            for name, result in answer.results.items():
                self._oracle_results.setdefault(name, {})[at] = result
        if oracle.reference:
            self._note_reference_failures(oracle.reference.name)

    def _note_reference_failures(self, reference: str) -> None:
        results = self._oracle_results[reference]
        failed = [at for at in results if self.cases[at].answer is None]
        if not failed:
            return
        first = results[failed[0]]
        for at in failed:
            cause = results[at] if results[at].verdict in FAILURES else first
            message = f"the reference, {reference}, got {cause.verdict}, so there is no answer"
            evidence = Evidence(stderr=cause.stderr)
            self._unanswerable[at] = Result(Verdict.JE, message=message, evidence=evidence)

        error = f"the reference, {reference}, got {first.verdict}"
        if reference not in self._prepared.unbuilt:
            error += f" on {self.cases[failed[0]].name}"
        if first.message:
            error += f" ({first.message})"
        self.errors.append(f"{error}, so there is no answer for {len(failed):,} of the cases")

    def _judge_chosen(self, keep_outputs: bool) -> None:
        for name, result in self._prepared.unbuilt.items():
            self.results[name] = [result] * len(self.cases)
        solutions = self._prepared.runnable
        indexes = [self._indexes_for(solution) for solution in solutions]
        assignments = [
            self._assignment(solution, own, keep_outputs)
            for solution, own in zip(solutions, indexes, strict=True)
        ]
        columns = judge_all(self._pool, assignments, self._progress, self._cache, partial=True)
        for solution, own, judged in zip(solutions, indexes, columns, strict=True):
            results = [self._unanswerable.get(at, SKIPPED) for at in range(len(self.cases))]
            for at, result in zip(own, judged, strict=True):
                results[at] = result
            self.results[solution.name] = results

    def _indexes_for(self, solution: Solution) -> Sequence[int]:
        """Returns the cases on which a solution gets a verdict of its own."""
        every_case = range(len(self.cases))
        if not self._unanswerable or solution.name in self._oracle_results:
            return every_case
        return [at for at in every_case if at not in self._unanswerable]

    def _assignment(self, solution: Solution, indexes: Sequence[int], keep: bool) -> Assignment:
        cases = continuing_after([self.cases[at] for at in indexes], solution.continues_after)
        submission = Submission(self._problem.judging, solution.program, keep)
        return Assignment(submission, cases, self._oracle_results.get(solution.name, {}))

    def _confirm_reference(self, reference: str) -> None:
        """Turns the reference's RAN into AC on each case where another solution agrees with it.

        A solution that is expected to give wrong answers does not count.
        """
        own = self.results[reference]
        others = [s for s in self._problem.solutions if s.name != reference and not s.may_be_wrong]
        others.sort(key=lambda each: (each.name not in self.results, not each.must_not_fail))
        for other in others:
            unconfirmed = [at for at, result in enumerate(own) if result.verdict is Verdict.RAN]
            if not unconfirmed:
                return
            for at in self._accepted_on(other, unconfirmed):
                own[at] = own[at]._replace(verdict=Verdict.AC)

    def _accepted_on(self, solution: Solution, indexes: list[int]) -> list[int]:
        """Returns the cases among these that a solution passes, running it if it was not chosen."""
        if solution.name in self.results:
            results = [self.results[solution.name][at] for at in indexes]
        elif build_solutions(self._pool, self._problem, [solution]):
            return []
        else:
            [results] = self._judge([self._assignment(solution, indexes, keep=False)])
        return [at for at, each in zip(indexes, results, strict=True) if each.verdict is Verdict.AC]

    def _judge(self, assignments: Sequence[Assignment]) -> list[list[Result]]:
        return judge_all(self._pool, assignments, self._progress, self._cache)
