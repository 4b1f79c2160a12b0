"""Tries a problem's checker on bad outputs before any verdict relies on it."""

from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

from judge import cache
from judge.checking.verdicts.checker_probes import JUNK, checker_flaw
from judge.engine.cases import gather_cases
from judge.engine.checker import check
from judge.engine.judge_case import Submission, judge_case
from judge.engine.tool_calls import EMPTY
from judge.languages.build import Built
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Case, Judging, Problem, Protocol
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.version import VERSION
from judge.workers.case_digest import cases_digest
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_LONGEST_PROBE = 1 << 20
_TRIAL_CASES = 3
_TRIAL_LIMIT_S = 3.0  # a checker that hangs on a bad output has not accepted it
_NEEDS_ANSWER = "needs-answer"


def with_tried_checker(pool: Pool, problem: Problem, *, adds_inputs: bool = False) -> Problem:
    """Returns the problem, marked if its checker needs an answer to work.

    Raises InputError if the checker accepts anything. The outcome is cached by content.
    """
    cases = _trial_cases(pool, problem)
    trusted = [each.program for each in problem.solutions if each.must_not_fail]
    trusted.sort(key=lambda program: program.name != problem.reference)
    if all(case.answer for case in cases):
        trusted = []
    all_answered = not problem.generators and all(case.answer for case in problem.cases)
    has_unanswered = adds_inputs or not all_answered
    limits = problem.judging.tool_limits
    limits = limits._replace(time_s=min(limits.time_s, _TRIAL_LIMIT_S))
    judging = problem.judging._replace(tool_limits=limits, checker_needs_answer=False)
    trial = _Trial(judging, tuple(cases), tuple(trusted), has_unanswered)

    def fill(folder: Path) -> None:
        [needs_answer] = perform_all(pool, [trial])
        (folder / _NEEDS_ANSWER).write_text("yes" if needs_answer else "no")

    outcome = (cache.entry("checkers", trial.key(), fill) / _NEEDS_ANSWER).read_text()
    return problem._replace(judging=problem.judging._replace(checker_needs_answer=outcome == "yes"))


def _trial_cases(pool: Pool, problem: Problem) -> list[Case]:
    """Chooses a few small cases, whatever the filters and the seed. Real answers come first."""
    cases: Sequence[Case] = problem.cases
    if not cases and problem.generators:
        generator = problem.generators[0]
        if generator.cases != 1:  # one with a single case may give a fixed input
            generator = generator._replace(cases=10 * _TRIAL_CASES)
        cases = gather_cases(pool, problem._replace(generators=(generator,)), seed=0)
    answered = [case for case in cases if case.answer and case.answer.size]
    return nsmallest(_TRIAL_CASES, answered or cases, key=lambda case: case.input.size)


class _Trial(NamedTuple):
    """Returns whether the checker needs an answer. Raises InputError if it accepts any output."""

    judging: Judging
    cases: tuple[Case, ...]
    trusted: tuple[Program, ...]  # to answer the cases that have no answer file
    has_unanswered: bool

    def key(self) -> str:
        programs = [*(tool.program for tool in self.judging.checkers), *self.trusted]
        protocols = [tool.protocol for tool in self.judging.checkers]
        settings = repr((protocols, self.judging.function, self.has_unanswered))
        keys = [*map(cache.program_digest, programs), cases_digest(self.cases)]
        return cache.digest(VERSION, settings, *keys)

    def perform(self, worker: Worker) -> bool:
        cases = [self._answered(worker, worker.clean_case(case)) for case in self.cases]
        answered = [case for case in cases if case.answer and case.answer.read(4096).strip()]
        # Where the right output is blank, a sound checker may well read nothing.
        probes = [
            (case.answer.read(_LONGEST_PROBE), partial(self._verdict, worker, case))
            for case in answered
            if case.answer
        ]
        if flaw := checker_flaw(probes):
            raise InputError(self._refusal(flaw))
        if not self.has_unanswered:
            return False
        if not answered:
            return all(self._accepts(worker, case._replace(answer=None), EMPTY) for case in cases)
        return any(self._relies_on_answer(worker, case) for case in answered)

    def _answered(self, worker: Worker, case: Case) -> Case:
        for program in self.trusted:
            if case.answer is None and isinstance(worker.build(program), Built):
                submission = Submission(self.judging.without_checkers(), program, keep_output=True)
                result = judge_case(worker, submission, case)
                if result.verdict is Verdict.RAN:
                    return case._replace(answer=result.output)
        return case

    def _relies_on_answer(self, worker: Worker, case: Case) -> bool:
        """Tests whether taking the answer away changes what the checker says of some output."""
        assert case.answer
        unanswered = case._replace(answer=None)
        return any(
            self._accepts(worker, case, output) != self._accepts(worker, unanswered, output)
            for output in (case.answer, EMPTY, Blob.of(JUNK))
        )

    def _accepts(self, worker: Worker, case: Case, output: Blob) -> bool:
        judgement = check(worker, self.judging, case, output).judgement
        return judgement.verdict is Verdict.AC and judgement.score != 0

    def _verdict(self, worker: Worker, case: Case, output: bytes) -> Verdict:
        judgement = check(worker, self.judging, case, Blob.of(output)).judgement
        return Verdict.WA if judgement.score == 0 else judgement.verdict

    def _refusal(self, flaw: str) -> str:
        tool = self.judging.checkers[0]
        fix = "make it reject them"
        if tool.protocol is Protocol.TESTLIB:
            fix += ' with exit code 1, or if it prints a score, set protocol = "cms"'
        return f"{tool.program.path}: accepts {flaw}; {fix}"
