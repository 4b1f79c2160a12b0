"""Decides how one solution is screened on each input: in which build, and for how long."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from judge.commands.stress.differential import DifferentialTest
from judge.languages.screen.traps import can_trap
from judge.model.program import Program
from judge.workers.screen_client import Outcome, Unfinished
from judge.workers.screener import Screener
from judge.workers.worker import Worker

_TIMEOUT_S = 0.2
_MOST_HARMLESS_TRAPS = 8
_MOST_SKIPPED = 32
_INTEGERS = re.compile(rb"(?:(?:0|-?[1-9][0-9]*)[ \n])+")


def _timeout_s(test: DifferentialTest) -> float:
    """Returns how long a solution is screened on one small input."""
    return min(_TIMEOUT_S, test.judging.limits.time_s / 2)


class _History:
    """What screening a solution has shown on one worker. It only saves time, so it has no lock."""

    def __init__(self) -> None:
        self.harmless_traps = 0
        self.timeouts_in_a_row = 0
        self.least_slow_bytes = math.inf  # of the inputs on which `traps_on` ran out of time


class ScreenedRuns:
    """Screens one solution of a test."""

    def __init__(self, worker: Worker, test: DifferentialTest, program: Program) -> None:
        self.program = program
        self._worker = worker
        self._test = test
        self._history = worker.shared((_History, program), _History)

    @property
    def is_trapping(self) -> bool:
        """True if small inputs go to the trapping build.

        A solution that is right in spite of its traps, such as a hash that wraps, is moved to a
        plain build, since each trap costs fresh processes. That needs its outputs to be checked.
        """
        if not can_trap(self.program):
            return False
        if self._history.harmless_traps >= _MOST_HARMLESS_TRAPS and self._test.is_checked:
            return False
        trapping = Screener.of(self._worker, self.program, trapping=True)
        return not trapping.is_built or bool(trapping.build())

    @property
    def screener(self) -> Screener:
        return Screener.of(self._worker, self.program, trapping=self.is_trapping)

    def outcomes(self, inputs: Sequence[bytes | None]) -> Iterator[Outcome | None]:
        """Lazily screens small inputs, and yields each outcome, or None if it was not run."""
        return chain.from_iterable(self._batches(inputs))

    def traps_on(self, data: bytes | None) -> bool:
        """Tests whether the trapping build, if there is one, traps on this input of any size."""
        if data is None or not can_trap(self.program):
            return False
        test, history = self._test, self._history
        # A brute force would use up a long timeout on every large input.
        is_suspect, was_slow = self.program in test.suspects, len(data) >= history.least_slow_bytes
        if was_slow and not is_suspect:
            return False
        seconds = test.judging.limits.time_s if is_suspect and not was_slow else _timeout_s(test)
        screener = Screener.of(self._worker, self.program, trapping=True)
        outcomes = self._screened(screener, [data], seconds)
        if Unfinished.TIMED_OUT in outcomes:
            history.least_slow_bytes = min(history.least_slow_bytes, len(data))
        return Unfinished.TRAPPED in outcomes

    def may_hide_a_trap(self, outcome: Outcome | None) -> bool:
        """Tests whether an input that failed screening should be run again with `traps_on`.

        It should if the plain build gave this outcome, or if it timed out and no output is checked.
        """
        if outcome is Unfinished.TIMED_OUT:
            return not self._test.is_checked
        return outcome is not None and can_trap(self.program) and not self.is_trapping

    def count_harmless_trap(self) -> None:
        """Counts a trap on an input whose output was still right, if outputs are checked."""
        if self._test.is_checked:
            self._history.harmless_traps += 1

    def _batches(self, inputs: Sequence[bytes | None]) -> Iterator[Sequence[Outcome | None]]:
        done = 0
        while done < len(inputs):
            rest = inputs[done:]
            runnable = rest[: rest.index(None)] if None in rest else rest
            batch = self._run(runnable) if runnable else [None]  # type: ignore[arg-type]
            done += len(batch)
            yield batch

    def _run(self, inputs: Sequence[bytes]) -> Sequence[Outcome | None]:
        """Screens one batch, and returns the outcomes of a non-empty prefix of `inputs`.

        None marks an input that was not run, and so needs a fresh process.
        """
        test, history = self._test, self._history
        self.screener.build()  # which shows whether there is a trapping build
        is_trapping = self.is_trapping
        outcomes = self._screened(self.screener, inputs, _timeout_s(test))
        if not outcomes:
            return [None] * len(inputs)
        if not is_trapping and Unfinished.TRAPPED in outcomes:  # its own assertion failed
            crashed = Unfinished.CRASHED
            outcomes = [crashed if each is Unfinished.TRAPPED else each for each in outcomes]

        if outcomes != [Unfinished.TIMED_OUT]:
            history.timeouts_in_a_row = 0
            return outcomes
        # The next inputs are likely to time out too, so ever more go straight to fresh processes.
        skipped = min(2**history.timeouts_in_a_row - 1, _MOST_SKIPPED, len(inputs) - 1)
        history.timeouts_in_a_row += 1
        if is_trapping and not test.is_checked:
            return outcomes  # only a trap can show a failure
        return [*outcomes, *[None] * skipped]

    def _screened(
        self, screener: Screener, inputs: Sequence[bytes], seconds: float
    ) -> list[Outcome]:
        """Runs the first inputs, by way of scripts where the function's shape needs them."""
        limits, shape = self._test.judging.limits, self.program.shape
        if shape.is_plain:
            return screener.run(inputs, limits, seconds)
        from judge.checking.shapes.scripts import script_for

        scripts = []
        with suppress(ValueError):  # a fresh process reports an input that does not fit
            for data in inputs:
                scripts.append(script_for(shape, data))
        texts = [each.text if each else data for each, data in zip(scripts, inputs, strict=False)]
        outcomes = screener.run(texts, limits, seconds) if texts else []
        return [
            script.result(outcome) if script and isinstance(outcome, bytes) else outcome
            for script, outcome in zip(scripts, outcomes, strict=False)
        ]


def function_input(data: bytes) -> bytes | None:
    """Rewrites a case as a function's driver reads it. Returns None if it holds no arguments."""
    if _INTEGERS.fullmatch(data):
        return data.replace(b" ", b"\n")
    from judge.checking.compare.function_values import driver_input

    try:
        return driver_input(data)
    except ValueError:
        return None
