"""Decides whether the screened outputs on an input pass, by the comparison or the checkers."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.screened_runs import ScreenedRuns
from judge.engine.judge_case import difference
from judge.languages.screen.choose import can_screen
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import CompareMode, Protocol, Tool
from judge.model.program import Program
from judge.workers.screen_client import Outcome
from judge.workers.worker import Worker

# The outcome of each of a test's programs on one input. The oracle's come first.
Row = tuple[Outcome | None, ...]

_GATHER_S = 0.05  # how long rows are collected for one batch of calls to a checker
_ACCEPTED = b"true\n"


def checks_in_screening(test: DifferentialTest) -> bool:
    """Tests whether outputs can pass with no process: any checker must be a Python function."""
    return all(
        tool.protocol is Protocol.FUNCTION and can_screen(_as_function(tool))
        for tool in test.judging.checkers
    )


def checked_rows(
    worker: Worker, test: DifferentialTest, inputs: Sequence[bytes], rows: Iterable[Row]
) -> Iterator[tuple[Row, bool]]:
    """Yields each row, and whether it passes. One that does not must be judged in full."""
    judging = test.judging
    if not judging.checkers:
        return ((row, _agrees(test, row)) for row in rows)
    if not checks_in_screening(test):
        return ((row, False) for row in rows)
    as_tools = test._replace(judging=judging._replace(limits=judging.tool_limits))
    checkers = [ScreenedRuns(worker, as_tools, _as_function(tool)) for tool in judging.checkers]
    return _ask_checkers(test, checkers, zip(inputs, rows, strict=True))


def _agrees(test: DifferentialTest, row: Row) -> bool:
    """Tests whether all the solutions finished, with outputs that the problem counts as equal."""
    if type(row[0]) is bytes and row.count(row[0]) == len(row):
        return True
    outputs = [outcome for outcome in row if isinstance(outcome, bytes)]
    if len(outputs) < len(row):
        return False
    # Peers must all match each other, as tolerance is not transitive.
    answers = outputs[: len(test.oracle.programs)]
    return all(_matches(test, answer, output) for answer in answers for output in outputs)


def _matches(test: DifferentialTest, answer: bytes, output: bytes) -> bool:
    if answer == output:
        return True
    judging = test.judging
    comparison = test.case_rules.comparison or judging.comparison
    by_tokens = comparison.mode is CompareMode.TOKENS and not comparison.same_spacing
    if by_tokens and not judging.function and answer.split() == output.split():
        return True  # the usual difference, found at a small part of the comparer's cost
    try:
        return difference(judging, test.case(b""), Blob.of(answer), Blob.of(output)) is None
    except InputError:
        return False  # judging it in full raises this again


def _as_function(checker: Tool) -> Program:
    """Returns a checker as a solution whose function is `check`, which is how it is screened."""
    return checker.program._replace(function="check")


def _ask_checkers(
    test: DifferentialTest, checkers: list[ScreenedRuns], pending: Iterator[tuple[bytes, Row]]
) -> Iterator[tuple[Row, bool]]:
    while gathered := _gather(pending):
        calls_by_row = [_checker_calls(test, data, row) for data, row in gathered]
        calls = [call for each in calls_by_row for call in each]
        replies = zip(*[checker.outcomes(calls) for checker in checkers], strict=True)
        for (_, row), row_calls in zip(gathered, calls_by_row, strict=True):
            row_replies = {reply for each in islice(replies, len(row_calls)) for reply in each}
            yield row, row_replies == {_ACCEPTED}


def _gather(pending: Iterator[tuple[bytes, Row]]) -> list[tuple[bytes, Row]]:
    """Takes the next rows, but only as many as come quickly: the caller may stop at any."""
    gathered, deadline = [], time.monotonic() + _GATHER_S
    for each in pending:
        gathered.append(each)
        if time.monotonic() > deadline:
            break
    return gathered


def _checker_calls(test: DifferentialTest, data: bytes, row: Row) -> list[bytes]:
    """Lists the arguments of the calls that must all accept; none if a solution has no output."""
    outputs = [outcome for outcome in row if isinstance(outcome, bytes)]
    if len(outputs) < len(row):
        return []
    if test.judging.function:
        from judge.checking.compare.function_values import canonical_result

        if not all(outputs):
            return []
        outputs = [canonical_result(output) for output in outputs]
    answers: Sequence[bytes | None] = outputs[: len(test.oracle.programs)] or [None]
    pairs = dict.fromkeys((output, answer) for answer in answers for output in outputs)
    return [b"".join(map(_argument, (data, output, answer))) for output, answer in pairs]


def _argument(text: bytes | None) -> bytes:
    return json.dumps(text if text is None else text.decode(errors="replace")).encode() + b"\n"
