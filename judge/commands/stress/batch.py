"""The task that generates a range of inputs, screens them, and judges the doubtful ones."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.commands.stress.differential import (
    LIMIT_FAILURES,
    DifferentialTest,
    InputResults,
    input_error,
    judge_input,
    oracle_error,
    oracle_failure,
)
from judge.commands.stress.plan import LARGEST_SMALL_SIZE, InputRange
from judge.commands.stress.screening import Screened, mismatched_programs, screen
from judge.engine.input_source import DrawMode, InputSource
from judge.engine.oracle import is_blank
from judge.model.blob import Blob
from judge.model.errors import JudgeError, ToolError
from judge.model.problem import Case, GeneratorKind
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

_FIRST_CHUNK = 8
_CHUNK_GROWTH = 11
_CHUNK_BYTES = 1 << 20
_FIRST_SAMPLES = (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
_SAMPLE_EVERY = 1499


class FailingInput(NamedTuple):
    """A suspect failed on this input, in a fresh process."""

    judged: InputResults
    source: InputSource | None = None  # None for an input that the user gave
    number: int = 0  # in the source


class ScreeningMismatch(NamedTuple):
    """These solutions gave one result when screened, and another in a fresh process."""

    names: frozenset[str]


class ReferenceTooSlow(NamedTuple):
    """The reference, or a peer, got TLE or MLE on a large input."""

    who: str
    verdict: Verdict


class NoMoreInputs(NamedTuple):
    """Every input has been enumerated."""


Event = FailingInput | ScreeningMismatch | ReferenceTooSlow | NoMoreInputs | JudgeError


class BatchResult(NamedTuple):
    passed: int  # how many of the first inputs
    event: Event | None = None  # what happened on the next one
    saw_an_answer: bool = False  # some fresh run had an answer that is not blank


class JudgeBatch(NamedTuple):
    """Judges inputs in order, and returns early at the first event or when its time is up."""

    test: DifferentialTest
    inputs: InputRange
    seconds: float

    def perform(self, worker: Worker) -> BatchResult:
        run = _BatchRun(worker, self.test, self.inputs)
        event: Event | None
        try:
            event = run.judge_for(self.seconds)
        except JudgeError as error:
            event = error.with_traceback(None)
        return BatchResult(run.passed, event, run.saw_an_answer)


class _BatchRun:
    def __init__(self, worker: Worker, test: DifferentialTest, inputs: InputRange) -> None:
        self.passed = 0
        self.saw_an_answer = False
        self._worker = worker
        self._test = test
        self._range = inputs
        self._source = inputs.source

    def judge_for(self, seconds: float) -> Event | None:
        deadline = time.monotonic() + seconds
        chunk = _FIRST_CHUNK
        while self.passed < self._range.length:
            started = time.monotonic()
            before = self.passed
            start = self._range.start + before
            inputs = self._generate(start, min(chunk, self._range.length - before))
            if inputs is None:
                return NoMoreInputs()
            for screened in screen(self._worker, self._test, inputs, _sample(start, len(inputs))):
                at = screened.position
                self.passed = before + at
                if (event := self._judge(start + at, inputs[at], screened)) is not None:
                    return event
                self.passed += 1
                if time.monotonic() > deadline:
                    return None
            self.passed = before + len(inputs)
            if time.monotonic() > deadline:
                return None
            # Chunks start small, since nothing says how slow or how large these inputs are.
            was_quick = (time.monotonic() - started) * _CHUNK_GROWTH < seconds
            if was_quick and sum(map(len, inputs)) < _CHUNK_BYTES:
                chunk *= _CHUNK_GROWTH
        return None

    def _generate(self, start: int, count: int) -> list[bytes] | None:
        if self._source.mode is DrawMode.ENUMERATED:
            return self._source.client(self._worker).enumerate(start, count)
        return _up_to_a_failure(self._source.inputs(self._worker, range(start, start + count)))

    def _judge(self, number: int, data: bytes, screened: Screened) -> Event | None:
        worker, test = self._worker, self._test
        case = Case("", "", Blob.of(data), origin=self._source.origin(number))
        if screened.sampled:
            self._require_valid(case)
        elif (
            screened.all_finished and judge_input(worker, test, case, screened.finished).all_passed
        ):
            return None

        # The outputs are needed only to compare them with screened ones.
        fresh = judge_input(worker, test, case, None if screened.outputs else {})
        self.saw_an_answer |= _has_an_answer(test, fresh)
        if fresh.all_passed:
            names = mismatched_programs(test, screened, fresh)
            return ScreeningMismatch(names) if names else None
        self._require_valid(case)
        return self._event_for_failure(fresh, number)

    def _require_valid(self, case: Case) -> None:
        rules = self._test.input_rules.for_generator(self._source.generator)
        if violation := rules.violation(self._worker, case):
            raise input_error(violation.describe(case), case)

    def _event_for_failure(self, fresh: InputResults, number: int) -> Event | None:
        source = self._source
        at_bounds = source.generator.kind is GeneratorKind.BOUNDARY
        is_large = source.size > LARGEST_SMALL_SIZE or at_bounds
        if is_large and (failed := oracle_failure(self._test, fresh)):
            who, result = failed
            if result.verdict in LIMIT_FAILURES:
                return ReferenceTooSlow(who, result.verdict)
        error: ToolError | None = oracle_error(self._test, fresh)
        if error:
            return error
        if any(map(fresh.failure_of, self._test.suspects)):
            return FailingInput(fresh.without_outputs(), source, number)
        return None  # only a peer that nobody asked about failed, and the others agree


def _has_an_answer(test: DifferentialTest, fresh: InputResults) -> bool:
    judging, answer = test.judging, fresh.case.answer
    if judging.interactor or (judging.checkers and not judging.checker_needs_answer):
        return True
    return answer is not None and not is_blank(judging, answer)


def _sample(start: int, count: int) -> set[int]:
    """Chooses the positions that get a fresh process even if they pass: many early, then few."""
    first_multiple = start + -start % _SAMPLE_EVERY
    numbers = [*_FIRST_SAMPLES, *range(first_multiple, start + count, _SAMPLE_EVERY)]
    return {number - start for number in numbers}


def _up_to_a_failure(inputs: Iterator[bytes]) -> list[bytes]:
    """Returns the inputs made before the generator failed, so that they are judged first."""
    made: list[bytes] = []
    try:
        made.extend(inputs)
    except JudgeError:
        if not made:
            raise
    return made
