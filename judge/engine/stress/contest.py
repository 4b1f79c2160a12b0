"""Who is tested against whom, and the verdicts that one input gives them."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from judge.engine.answers import settle
from judge.engine.tools import check
from judge.engine.trial import Trial, difference, judge_case
from judge.engine.validation import Complaint, Validate
from judge.engine.worker import Worker
from judge.model.blob import Blob
from judge.model.problem import Case, Judging, Tool
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import FAILURES, Verdict


class Contest(NamedTuple):
    """With neither a reference, peers nor a checker, only crashes and broken limits show."""

    judging: Judging
    suspects: tuple[Program, ...]  # a failure of one of these is a find
    reference: Program | None = None
    peers: tuple[Program, ...] = ()  # in place of a reference; some may be suspects
    constraints: Program | None = None
    validators: tuple[Tool, ...] = ()
    unscreened: frozenset[str] = frozenset()  # by name: these always get a fresh process

    @property
    def programs(self) -> list[Program]:
        everyone = (self.reference, *self.peers, *self.suspects)
        return list({program.name: program for program in everyone if program}.values())

    @property
    def is_checked(self) -> bool:
        judging = self.judging
        return bool(self.reference or self.peers or judging.checkers or judging.interactor)

    def unchecked(self) -> "Contest":
        return self._replace(reference=None, peers=(), judging=self.judging._replace(checkers=()))

    def complaint(self, worker: Worker, case: Case) -> Complaint | None:
        return Validate(self.judging, self.constraints, self.validators, (case,)).perform(worker)[0]


class Round(NamedTuple):
    """Everyone's result on one input."""

    case: Case  # with its answer, if there is one
    results: dict[str, Result]  # by name

    def failed(self, program: Program | None) -> Result | None:
        result = self.results.get(program.name) if program else None
        return result if result and result.verdict in FAILURES else None

    @property
    def is_clean(self) -> bool:
        return not any(result.verdict in FAILURES for result in self.results.values())


def play(
    worker: Worker,
    contest: Contest,
    case: Case,
    guesses: Mapping[str, bytes] | None = None,
) -> Round:
    """Judges one input. A solution is run afresh unless `guesses` holds an output for it.

    Only a round without guesses may be reported. It alone keeps every output, for comparison.
    """
    judging, results = contest.judging, {}

    def result_of(program: Program, *, keep: bool, is_reference: bool = False) -> Result:
        if guesses and program.name in guesses:
            return _guessed(worker, judging, case, Blob.of(guesses[program.name]), is_reference)
        trial = Trial(judging, program, keep or guesses is None, is_reference)
        return _inline(judge_case(worker, trial, case))

    if reference := contest.reference:
        results[reference.name] = own = result_of(reference, keep=True, is_reference=True)
        if own.verdict in FAILURES:
            return Round(case, results)
        case = case._replace(answer=own.output)
    elif contest.peers:
        results = {peer.name: result_of(peer, keep=True) for peer in contest.peers}
        settled, answer = settle(judging, case, results)
        results |= settled
        case = case._replace(answer=answer)
    for suspect in contest.suspects:
        if suspect.name not in results:
            results[suspect.name] = result_of(suspect, keep=False)
    return Round(case, results)


def _guessed(
    worker: Worker, judging: Judging, case: Case, output: Blob, is_reference: bool
) -> Result:
    if judging.checkers:
        asked = case._replace(answer=output) if is_reference else case
        verdict = check(worker, judging, asked, output).ruling.verdict
    elif case.answer is None:
        verdict = Verdict.RAN
    else:
        verdict = Verdict.WA if difference(judging, case, case.answer, output) else Verdict.AC
    return Result(verdict, output=output)


def _inline(result: Result) -> Result:
    """The worker would keep a large output's file until the end, and stress makes millions."""
    if not result.output or result.output.data is not None:
        return result
    output = Blob.of(result.output.read())
    os.unlink(result.output.path)
    return result._replace(output=output)
