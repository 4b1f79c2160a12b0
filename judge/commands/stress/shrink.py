"""The task that shrinks one failing input for as long as the same failure shows."""

import time
from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from judge.commands.stress.differential import (
    Check,
    DifferentialTest,
    InputResults,
    judge_input,
)
from judge.commands.stress.events import FailingInput
from judge.commands.stress.same_failure import SameFailure
from judge.commands.stress.screening import screen, screens_all
from judge.commands.stress.traps import trap_result
from judge.engine.input_source import InputSource
from judge.inputs.binary_search import largest_passing
from judge.languages.screen.traps import can_trap
from judge.model.draft import is_draft
from judge.model.errors import JudgeError
from judge.model.problem import GeneratorKind
from judge.model.program import Program
from judge.model.verdict import RUN_FAILURES, Verdict
from judge.workers.worker import Worker

# A program that is stuck is stuck under any limit, and a short one makes each trial cheap.
_SHORT_LIMITS_S = (0.03, 0.3)
_SHORT_LIMIT_SHARE = 0.2  # of the time for shrinking, for each
_SURE_MARGIN = 1.5  # an input that only just breaks the time limit would pass the next run
_MOST_ENUMERATED = 10_000
_MOST_ENUMERATED_WITH_PROCESSES = 300
_MORE_SEEDS = 100
_MORE_SEEDS_SHARE = 0.3
_HISTORY_BYTES = 1 << 25

_UNFINISHED = "shrinking ran out of time, so a smaller input may fail too"
_UNSTEADY = "not shrunk: smaller inputs did not fail every time"
_INTERRUPTED = "shrinking was interrupted, so a smaller input may fail too"


class Shrunk(NamedTuple):
    judged: InputResults  # in fresh processes
    note: str = ""  # why it was not shrunk, or not all the way


class StopRequest(Event):
    """Asks a task to return what it has so far. It does not reach a task on another machine."""

    def __reduce__(self) -> tuple[type["StopRequest"], tuple[()]]:
        return StopRequest, ()


class _OutOfTime(Exception):
    pass


class _Candidates:
    """Tests candidate inputs for the same failure, and remembers those that had it."""

    def __init__(
        self, worker: Worker, task: "Shrink", test: DifferentialTest, start: bytes, deadline: float
    ) -> None:
        self.worker = worker
        self.test = test
        self.history = [start]  # ever smaller
        self._task = task
        self.deadline = deadline

    @property
    def best(self) -> bytes:
        return self.history[-1]

    @property
    def is_late(self) -> bool:
        return self._task.stop.is_set() or time.monotonic() > self.deadline

    def first_failing(self, candidates: Sequence[bytes]) -> int | None:
        index = self._task.same_failure.first_in(
            self.worker, self.test, candidates, lambda: self.is_late
        )
        if index is not None:
            self.history.append(candidates[index])
            if len(self.history) * len(self.best) > _HISTORY_BYTES:
                del self.history[1:-1:2]
        return index

    def first_failing_in_time(self, candidates: Sequence[bytes]) -> int | None:
        index = self.first_failing(candidates)
        if self.is_late:
            raise _OutOfTime
        return index


class Shrink(NamedTuple):
    test: DifferentialTest
    suspect: Program
    found: FailingInput
    seconds: float
    stop: StopRequest
    witness: Program | None = None  # a spare that must agree with the reference

    def perform(self, worker: Worker) -> Shrunk:
        deadline = time.monotonic() + self.seconds
        if self._verdict is Verdict.TLE:
            shrunk = self._shrink_timeout(worker, deadline)
        elif self._verdict is Verdict.WA and self.found.judged.check is Check.RUN:
            shrunk = self._shrink_wrong_answer(worker, deadline)
        else:
            shrunk = self._shrink_failure(worker, deadline)
        if self.stop.is_set():
            return shrunk._replace(note=_INTERRUPTED)
        return self._with_trap(worker, shrunk)

    def _shrink_wrong_answer(self, worker: Worker, deadline: float) -> Shrunk:
        """Shrinks a wrong answer, and checks the reference on the result with a third solution.

        The smaller input may show a bug of the reference instead. If the third solution agrees with
        the reference only on the original input, shrinking is repeated on inputs where they agree.
        If it fails on both inputs, a note says that the reference may be wrong.
        """
        shrunk = self._shrink_failure(worker, deadline)
        test = self.found.test
        spares = [each for each in test.built_spares(worker) if each not in test.programs]
        if not (spares and test.oracle.reference):
            return shrunk
        third = spares[0]
        test = test._replace(suspects=(third,))
        judged = judge_input(worker, test, shrunk.judged.case._replace(answer=None))
        if (failure := judged.failure_of(third)) is None or failure.verdict is not Verdict.WA:
            return shrunk
        if judge_input(worker, test, self.found.judged.case._replace(answer=None)).all_passed:
            again = self._replace(witness=third)
            return again._shrink_failure(worker, time.monotonic() + self.seconds / 2)
        doubt = f"{third.name} differs from the reference here too, so the reference may be wrong"
        return shrunk._replace(note="; ".join(filter(None, (doubt, shrunk.note))))

    def _with_trap(self, worker: Worker, shrunk: Shrunk) -> Shrunk:
        """Adds to a wrong answer or a crash the trap that explains it, if there is one."""
        judged, name = shrunk.judged, self.suspect.name
        result = judged.results[name]
        is_explained = judged.check is not Check.RUN or result.verdict is Verdict.TLE
        if is_explained or not can_trap(self.suspect):
            return shrunk
        test = self._full_test.unchecked()
        screened = screen(worker, test, [judged.case.input.read()])
        if not any(name in each.trapped for each in screened):
            return shrunk
        if trap := trap_result(worker, test, self.suspect, judged.case):
            result = result._replace(message=f"{result.message}; {trap.message}")
        return shrunk._replace(judged=judged._replace(results={**judged.results, name: result}))

    @property
    def same_failure(self) -> SameFailure:
        return SameFailure(self.found.judged, self.suspect, self.witness)

    @property
    def _verdict(self) -> Verdict:
        return self.found.judged.results[self.suspect.name].verdict

    @property
    def _is_guessed_crash(self) -> bool:
        """True if a smaller input might crash anything, so the reference must survive it."""
        return self._verdict is Verdict.RE and is_draft(self.test.input_rules.constraints)

    @property
    def _original(self) -> bytes:
        return self.found.judged.case.input.read()

    @property
    def _full_test(self) -> DifferentialTest:
        needs_answer = self._verdict in (Verdict.WA, Verdict.DIFF) or self._is_guessed_crash
        test = self.found.test if needs_answer else self.test
        return test._replace(suspects=tuple(filter(None, (self.suspect, self.witness))))

    @property
    def _cheapest_test(self) -> DifferentialTest:
        """The test without its oracle, if the failure shows with no answer to compare with."""
        needs_answer = self._verdict in (Verdict.WA, Verdict.DIFF) or self._is_guessed_crash
        return self._full_test if needs_answer else self._full_test.unchecked()

    def _confirm(self, worker: Worker, data: bytes) -> InputResults | None:
        """Returns the results to report, if fresh processes fail under the real limits too."""
        if data == self._original:
            return self.found.judged
        test = self._full_test
        if test.oracle.reference and self._cheapest_test != test:
            judged = judge_input(worker, test._replace(suspects=()), test.case(data))
            failure = judged.failure_of(test.oracle.reference)
            if failure and failure.verdict in RUN_FAILURES:
                test = self._cheapest_test
        confirmed = self.same_failure.judge(worker, test, data)
        return confirmed and confirmed.without_outputs()

    def _shrink_failure(self, worker: Worker, deadline: float) -> Shrunk:
        """Shrinks with the cheapest test, and confirms the result in fresh processes.

        If it is not confirmed, shrinks again with a fresh process for every run.
        """
        original = self._original
        for test in (self._cheapest_test, self._full_test.in_fresh_processes()):
            candidates = _Candidates(worker, self, test, original, deadline)
            note = self._shrink(candidates)
            is_unseen = self.found.judged.check is Check.RUN and candidates.best == original
            if is_unseen and not list(screen(worker, test, [original])):
                continue  # screening cannot see this failure
            if confirmed := self._confirm(worker, candidates.best):
                return Shrunk(confirmed, note)
            if candidates.is_late or self.found.judged.check is not Check.RUN:
                break  # a slower test would get no further
        return Shrunk(self.found.judged, _UNSTEADY)

    def _shrink_timeout(self, worker: Worker, deadline: float) -> Shrunk:
        """Shrinks a TLE under short limits first, since each failing trial uses the whole limit."""
        limit = self.test.judging.limits.time_s
        sure_test = self._test_with_limit(limit * _SURE_MARGIN)
        best = self._original
        for seconds in sorted({min(each, limit / 2) for each in _SHORT_LIMITS_S}):
            until = min(deadline, time.monotonic() + self.seconds * _SHORT_LIMIT_SHARE)
            candidates = _Candidates(worker, self, self._test_with_limit(seconds), best, until)
            note = self._shrink(candidates)
            if candidates.best == best:
                continue
            if confirmed := self._confirm(worker, candidates.best):
                return Shrunk(confirmed, note)
            # It is slow and not stuck, but some of the inputs on the way may be large enough.
            sure = _Candidates(worker, self, sure_test, best, deadline)
            best = _smallest_failing(sure, candidates.history[1:-1])
        candidates = _Candidates(worker, self, sure_test, best, deadline)
        note = self._shrink(candidates)
        if confirmed := self._confirm(worker, candidates.best):
            return Shrunk(confirmed, note)
        return Shrunk(self.found.judged, _UNSTEADY)

    def _test_with_limit(self, seconds: float) -> DifferentialTest:
        test = self._cheapest_test.in_fresh_processes()
        return test._replace(judging=test.judging.with_time_limit(seconds))

    def _shrink(self, candidates: _Candidates) -> str:
        """Shrinks `candidates.best`. Returns the reason if it could not go all the way."""
        if editable := editable_source(self.test, self.found):
            return self._edit_choices(candidates, editable)
        source = self.found.source
        assert source
        self._try_more_seeds(candidates, source)
        return "not shrunk, only the smallest failure found"

    def _edit_choices(self, candidates: _Candidates, source: InputSource) -> str:
        most = _MOST_ENUMERATED if screens_all(candidates.test) else _MOST_ENUMERATED_WITH_PROCESSES
        found = self.found
        recipe = (found.recipe or source.recipe(found.number)) if source == found.source else None
        client = source.client(candidates.worker)
        try:
            reply = client.shrink(
                candidates.best, recipe, most, candidates.first_failing_in_time, candidates.deadline
            )
        except _OutOfTime:
            return _UNFINISHED
        if reply.timed_out and candidates.is_late:
            return _UNFINISHED
        path = source.generator.program.path
        return reply.failure and f"shrinking stopped at {path}: {reply.failure}"

    def _try_more_seeds(self, candidates: _Candidates, source: InputSource) -> None:
        deadline = time.monotonic() + self.seconds * _MORE_SEEDS_SHARE
        first = self.found.number + 1
        for number in range(first, first + _MORE_SEEDS):
            try:
                [data] = source.inputs(candidates.worker, (number,))
            except JudgeError:
                return  # the failure in hand matters more
            if len(data) < len(candidates.best):
                candidates.first_failing([data])
            if candidates.is_late or time.monotonic() > deadline:
                return


def editable_source(test: DifferentialTest, found: FailingInput) -> InputSource | None:
    """Returns the source whose choices can be edited to shrink this input, if there is one."""
    if declared := test.constraints_source:
        # Only the source that drew an input, with its hints and caps, can draw its witness again.
        own = found.source
        is_own = own and own.generator.program == declared.generator.program
        return own if is_own else declared
    if found.source and found.source.generator.kind is not GeneratorKind.PROGRAM:
        return found.source
    return None


def _smallest_failing(candidates: _Candidates, inputs: list[bytes]) -> bytes:
    """Bisects inputs of falling size for the last one that still fails."""

    def fails(count: int) -> bool:
        return candidates.first_failing([inputs[count - 1]]) is not None

    largest_passing(fails, len(inputs))
    return candidates.best
