"""The task that generates a range of inputs, screens them, and judges the doubtful ones."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.commands.stress.answer_kinds import MOST_IN_A_GROUP, CaseKind, case_kind
from judge.commands.stress.coverage import CoverageTally
from judge.commands.stress.differential import (
    DifferentialTest,
    InputResults,
    checker_error,
    has_an_answer,
    input_error,
    judge_input,
    oracle_error,
    oracle_failure,
)
from judge.commands.stress.events import Event, FailingInput, NoMoreInputs, ScreeningMismatch
from judge.commands.stress.generator_sizes import LARGE_INPUT_TIMEOUT_S
from judge.commands.stress.guessed_inputs import seems_illegal
from judge.commands.stress.oracle_fallback import (
    LARGE_BYTES,
    Fallback,
    OracleFailure,
    excused_verdicts,
    most_digits,
)
from judge.commands.stress.plan import InputRange
from judge.commands.stress.screening import Screened, mismatched_programs, sampled_positions, screen
from judge.commands.stress.state_check import StateCheck
from judge.commands.stress.thresholds import threshold_inputs
from judge.commands.stress.traps import with_traps
from judge.engine.input_source import DrawMode
from judge.inputs.recipes import Recipe
from judge.inputs.sizes import LARGEST_SMALL_SIZE
from judge.model.draft import is_draft
from judge.model.errors import JudgeError, NoInputInTime
from judge.model.problem import Case
from judge.workers.worker import Worker

_CHUNK_GROWTH = 11
_LEAST_WALKS = 4  # at once, since they share the exchanges of each step
_CHUNK_BYTES = 1 << 20
# Sorting cases into kinds would slow the fastest searches, so of their later ones it takes a part.
_ALL_SORTED, _LATER_SORTED_EVERY = 8000, 16
_LARGEST_VARIED = 2048  # bytes


class BatchResult(NamedTuple):
    passed: int  # how many of the first inputs
    event: Event | None  # what happened on the next one
    seconds: float
    seen: CoverageTally
    first_by_kind: Mapping[CaseKind, int]  # for each kind of case, the offset of an input
    oracle_failures: Sequence[OracleFailure]
    no_input: str  # why the generator gave no more, if it was too slow
    no_verdict: Sequence[JudgeError]  # for each input passed over: refused, or the checker failed


class JudgeBatch(NamedTuple):
    """Judges inputs in order, and returns early at the first event or when its time is up."""

    test: DifferentialTest
    inputs: InputRange
    fallback: Fallback
    seconds: float
    first_chunk: int  # how many inputs to generate at once, to begin with

    def perform(self, worker: Worker) -> BatchResult:
        started = time.monotonic()
        run = _BatchRun(worker, self)
        event: Event | None = None
        no_input = ""
        try:
            event = run.judge()
        except JudgeError as error:
            source = self.inputs.source
            if isinstance(error, NoInputInTime) and self.inputs.is_large and source.size:
                no_input = error.summary
            else:
                event = error.with_traceback(None)
        seconds = time.monotonic() - started
        return BatchResult(
            run.passed,
            event,
            seconds,
            run.seen,
            run.first_by_kind,
            run.oracle_failures,
            no_input,
            run.no_verdict,
        )


class _Illegal(Exception):
    """A guessed input seems not to be legal, so it is dropped."""


class _Refused(Exception):
    """A package's validator refused an input that seemed to fail. Holds the error to report."""


class _BatchRun:
    def __init__(self, worker: Worker, task: JudgeBatch) -> None:
        self.passed = 0
        self.seen = CoverageTally()
        self.first_by_kind: dict[CaseKind, int] = {}
        self.oracle_failures: list[OracleFailure] = []
        self.no_verdict: list[JudgeError] = []
        self._kinds_by_group: Counter[int] = Counter()
        self._recipes: dict[int, Recipe] = {}  # by number, where it does not follow from that
        self._worker = worker
        self._task = task
        self._range = task.inputs
        self._source = task.inputs.source
        if self._source.size > LARGEST_SMALL_SIZE:
            self._source = self._source._replace(timeout_s=LARGE_INPUT_TIMEOUT_S)
        self._is_guess = is_draft(self._source.generator.program)
        self._deadline = time.monotonic() + task.seconds

    @property
    def _must_return(self) -> bool:
        """True once the time is up, or the reference or a peer failed on a large input."""
        return bool(self.oracle_failures) or time.monotonic() > self._deadline

    def judge(self) -> Event | None:
        chunk = self._task.first_chunk
        if self._source.mode is DrawMode.THRESHOLDS:
            chunk = max(chunk, _LEAST_WALKS)
        while self.passed < self._range.length:
            started = time.monotonic()
            inputs = self._generate(min(chunk, self._range.length - self.passed))
            if inputs is None:
                return NoMoreInputs()
            for left_out, group in self._by_oracle(inputs):
                before = self.passed
                event = self._judge_group(group, left_out)
                if event is not None or self.passed < before + len(group):
                    return event
            if self._must_return:
                return None
            was_quick = (time.monotonic() - started) * _CHUNK_GROWTH < self._task.seconds
            if was_quick and sum(map(len, inputs)) < _CHUNK_BYTES:
                chunk *= _CHUNK_GROWTH
        return None

    def _generate(self, count: int) -> list[bytes] | None:
        start = self._range.start + self.passed
        if self._source.mode is DrawMode.ENUMERATED:
            return self._source.client(self._worker).enumerate(start, count)
        if self._source.mode is DrawMode.THRESHOLDS:
            indexes = range(start, start + count)
            test = self._task.test.without(self._worker, self._task.fallback.left_out(b""))
            found = threshold_inputs(self._worker, test, self._source, indexes)
            self._recipes = {at: recipe for at, (recipe, _) in zip(indexes, found, strict=True)}
            return [data for _, data in found]
        if self._source.mode is DrawMode.NAMED_BOUNDARIES:
            count = 1  # the last one's length says nothing of the next one's
        return _up_to_a_failure(self._source.inputs(self._worker, range(start, start + count)))

    def _by_oracle(self, inputs: list[bytes]) -> Iterator[tuple[frozenset[str], list[bytes]]]:
        """Groups consecutive inputs by the oracle's programs that they are too large for."""
        fallback = self._task.fallback
        if not (fallback.too_large or fallback.too_many_digits):
            yield frozenset(), inputs
            return
        for left_out, group in groupby(inputs, fallback.left_out):
            yield left_out, list(group)

    def _judge_group(self, inputs: list[bytes], left_out: frozenset[str]) -> Event | None:
        """Judges inputs, and counts those that pass. Returns the event that stopped it, if any.

        It also stops, with no event, once `_must_return` is true.
        """
        worker, before = self._worker, self.passed
        test = self._task.test.without(worker, left_out)
        start = self._range.start + before
        answers: dict[int, bytes] = {}
        only_run: set[int] = set()
        dropped: set[int] = set()
        passed, event = len(inputs), None
        sample = sampled_positions(start, len(inputs), is_varied=self._source.has_parents)
        for screened in screen(worker, test, inputs, sample, answers):
            at = screened.position
            case = test.case(inputs[at], self._source.origin(start + at))
            try:
                judged, used = self._judge(case, screened, left_out)
            except _Illegal:
                dropped.add(at)
                answers.pop(at, None)
            except _Refused as refusal:
                self.no_verdict.append(refusal.args[0])
                only_run.add(at)
                answers.pop(at, None)
            else:
                if error := checker_error(used, judged):
                    self.no_verdict.append(error)
                elif (event := self._event(judged, used, screened, start + at)) is not None:
                    passed = at
                    break
                elif judged.case.answer:
                    answers[at] = judged.case.answer.read(_LARGEST_VARIED)
                if error or not used.is_checked:
                    only_run.add(at)
            if self._must_return:
                passed = at + 1
                break
        if event is None and not self._task.test.is_checked:
            passed, event = self._check_state(inputs[:passed], start)
        only_run = only_run if test.is_checked else set(range(passed))
        self._count(inputs[:passed], answers, only_run - dropped, dropped)
        return event

    def _judge(
        self, case: Case, screened: Screened, left_out: frozenset[str]
    ) -> tuple[InputResults, DifferentialTest]:
        """Judges one input. Returns the results, and the test that was used for them.

        If an oracle program does not finish on a large input, it is judged again without that one.
        """
        worker, test = self._worker, self._task.test
        excused = excused_verdicts(self._range, case.input)
        if excused:
            test = self._task.fallback.for_large_input(worker, test, left_out)
        if screened.sampled:
            self._require_valid(case)
        elif screened.all_finished:
            judged = judge_input(worker, test, case, screened.finished)
            if judged.all_passed:
                return judged._replace(is_fresh=False), test

        # The outputs are needed only to compare them with screened ones.
        judged = judge_input(worker, test, case, None if screened.outputs else {})
        judged = with_traps(worker, test, judged, screened.trapped)
        self.seen.saw_an_answer |= has_an_answer(test, judged)
        if not judged.all_passed:
            if not screened.sampled:
                self._require_valid(case)
            if violation := test.package_validators.check(worker, case).violation:
                error = input_error(violation.describe(case), case)
                raise _Illegal if self._is_guess else _Refused(error)
        failed = oracle_failure(test, judged)
        if self._is_guess and seems_illegal(worker, test, judged, excused):
            raise _Illegal
        if not (failed and judged.results[failed].verdict in excused):
            return judged, test

        at = len(self.oracle_failures)
        again, test = self._judge(case, screened._replace(outputs={}), left_out | {failed})
        others = tuple(each.name for each in test.oracle.programs) if test.is_checked else ()
        verdict = judged.results[failed].verdict
        failure = OracleFailure(failed, verdict, case.origin, case.input.size, others)
        is_short = not self._range.is_large and case.input.size < LARGE_BYTES
        if is_short and self._source.generator.is_constraints:
            failure = failure._replace(digits=most_digits(case.input.read()))
        self.oracle_failures.insert(at, failure)
        return again._replace(is_fresh=False), test

    def _event(
        self, judged: InputResults, test: DifferentialTest, screened: Screened, number: int
    ) -> Event | None:
        if judged.all_passed:
            names = mismatched_programs(test, screened, judged) if judged.is_fresh else None
            return ScreeningMismatch(names) if names else None
        if error := oracle_error(test, judged):
            return error
        if any(map(judged.failure_of, test.suspects)):
            source, recipe = self._range.source, self._recipes.get(number)
            return FailingInput(judged.without_outputs(), test, source, number, recipe)
        return None  # only a peer that nobody asked about failed, and the others agree

    def _check_state(self, inputs: list[bytes], start: int) -> tuple[int, Event | None]:
        """Checks the inputs for state that a solution carries from one test to the next.

        Returns the number of inputs before the first failure, and that failure if there is one.
        """
        check = StateCheck(self._worker, self._task.test)
        deadline = self._deadline + self._task.seconds
        found = check.first_failure(inputs, lambda: time.monotonic() > deadline)
        self.seen.add_split_inputs(check.split_inputs)
        if found is None:
            return len(inputs), None
        at, judged = found
        if self._task.test.package_validators.check(self._worker, judged.case).violation:
            return len(inputs), None
        judged = judged._replace(case=judged.case._replace(origin=self._source.origin(start + at)))
        return at, FailingInput(judged, self._task.test, self._range.source, start + at)

    def _count(
        self, inputs: list[bytes], answers: dict[int, bytes], only_run: set[int], dropped: set[int]
    ) -> None:
        compared = inputs
        if only_run or dropped:
            left_out = only_run | dropped
            compared = [data for at, data in enumerate(inputs) if at not in left_out]
            self.seen.add_dropped(len(dropped))
            self.seen.add_inputs([inputs[at] for at in only_run], compared=False)
        self.seen.add_inputs(compared, compared=True)
        if compared:
            self.seen.add_answers(answer[:_LARGEST_VARIED] for answer in answers.values())
        if self._source.generator.is_constraints:
            self._keep_new_kinds(inputs, answers)
        self.passed += len(inputs)

    def _keep_new_kinds(self, inputs: list[bytes], answers: dict[int, bytes]) -> None:
        start = self._range.start + self.passed
        for at in sorted(answers):
            if at >= len(inputs):
                return
            if start + at >= _ALL_SORTED and (start + at) % _LATER_SORTED_EVERY:
                continue
            kind = case_kind(inputs[at], answers[at])
            if kind not in self.first_by_kind and len(inputs[at]) <= _LARGEST_VARIED:
                group = kind.group
                if self._kinds_by_group[group] < MOST_IN_A_GROUP:
                    self._kinds_by_group[group] += 1
                    self.first_by_kind[kind] = self.passed + at

    def _require_valid(self, case: Case) -> None:
        rules = self._task.test.input_rules.for_generator(self._source.generator)
        if is_draft(rules.constraints):  # a guess refuses no generator's input
            rules = rules._replace(constraints=None)
        if violation := rules.violation(self._worker, case):
            if self._is_guess:
                raise _Illegal
            raise input_error(violation.describe(case), case)


def _up_to_a_failure(inputs: Iterator[bytes]) -> list[bytes]:
    """Returns the inputs made before the generator failed, so that they are judged first."""
    made: list[bytes] = []
    try:
        made.extend(inputs)
    except JudgeError:
        if not made:
            raise
    return made
