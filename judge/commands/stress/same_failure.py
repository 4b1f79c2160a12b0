"""Decides whether another input shows the same bug as the one that is being shrunk."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.commands.stress.differential import Check, DifferentialTest, InputResults, judge_input
from judge.commands.stress.screening import Screened, screen
from judge.commands.stress.state_check import StateCheck
from judge.commands.stress.traps import with_traps
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

_TRACEBACK_LINE = re.compile(rb'File "[^"]*", line (\d+)')


class SameFailure(NamedTuple):
    original: InputResults
    suspect: Program
    witness: Program | None  # a third solution, which must still pass

    def first_in(
        self,
        worker: Worker,
        test: DifferentialTest,
        inputs: Sequence[bytes],
        is_late: Callable[[], bool],
    ) -> int | None:
        """Screens inputs, and returns the index of the first that seems to show the bug."""
        if self.original.check is Check.STATE:
            found = StateCheck(worker, test).first_failure(inputs, is_late)
            return found[0] if found and self._is_valid(worker, test, inputs[found[0]]) else None
        for screened in screen(worker, test, inputs):
            if is_late():
                break
            if self._nominates(worker, test, inputs[screened.position], screened):
                return screened.position
        return None

    def _nominates(
        self, worker: Worker, test: DifferentialTest, data: bytes, screened: Screened
    ) -> bool:
        """Tests whether an input seems to fail in the same way, reusing its screening results."""
        if self.original.check is Check.TRAP:
            return self.suspect.name in screened.trapped and self._is_valid(worker, test, data)
        return self.judge(worker, test, data, screened.finished) is not None

    def _is_valid(self, worker: Worker, test: DifferentialTest, data: bytes) -> bool:
        # Where there are constraints they made the candidate, but a validator may know more.
        case = self.original.case._replace(input=Blob.of(data))
        if test.input_rules._replace(constraints=None).violation(worker, case):
            return False
        return not test.package_validators.check(worker, case).violation

    def judge(
        self,
        worker: Worker,
        test: DifferentialTest,
        data: bytes,
        screened: dict[str, bytes] | None = None,
    ) -> InputResults | None:
        """Judges an input, and returns its results if it is valid and fails in the same way."""
        original = self.original
        case = original.case._replace(input=Blob.of(data), answer=None)
        if original.check is Check.STATE:
            found = StateCheck(worker, test).first_failure([data], lambda: False)
            return found[1]._replace(case=case) if found else None
        try:
            judged = judge_input(worker, test, case, screened)
        except InputError:  # not arguments at all
            return None
        if original.check is Check.TRAP:
            judged = with_traps(worker, test, judged, frozenset({self.suspect.name}))
        failure = judged.failure_of(self.suspect)
        if not failure or judged.failure_of(self.witness):
            return None
        is_same = _cause(failure) == _cause(original.results[self.suspect.name])
        # An overflow that no answer was known for may show as a wrong answer once it is small.
        is_same |= original.check is Check.TRAP and failure.verdict is Verdict.WA
        return judged if is_same and self._is_valid(worker, test, data) else None


def _cause(failure: Result) -> tuple[object, ...]:
    """Returns what tells one bug from another: the verdict, and a crash's exception and line."""
    if failure.verdict is not Verdict.RE:
        return (failure.verdict,)
    exception = re.search(r"\w*(Error|Exception)\b", failure.message)
    lines = _TRACEBACK_LINE.findall(failure.stderr)
    # A recursion runs out of stack on whichever line it has reached.
    line = lines[-1] if lines and "Recursion" not in failure.message else None
    return failure.verdict, exception and exception[0], line
