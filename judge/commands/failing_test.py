"""Finds, in an input of many tests, the one on which an output went wrong."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge.engine.input_source import InputSource
from judge.model.errors import JudgeError
from judge.model.problem import Case
from judge.model.result import Excerpt, FailingTest
from judge.workers.worker import Worker

_LARGEST_INPUT = 1 << 23  # bytes
_SHOWN_BYTES = 4096
_MOST_FIXED_LINES = 3  # in a test, besides those that its first line counts


class FindFailingTest(NamedTuple):
    """The task that finds which test of a multi-test input has the first wrong output.

    Returns None unless the input splits into tests, with equally many lines of answer each.
    """

    case: Case
    answer: Excerpt  # around the first difference
    answer_lines: int
    constraints: InputSource | None

    def perform(self, worker: Worker) -> FailingTest | None:
        if self.case.input.size > _LARGEST_INPUT or self.answer.mark is None:
            return None
        data = worker.clean(self.case.input).read()
        tests = self._declared_tests(worker, data) if self.constraints else guess_tests(data)
        if len(tests) < 2 or not self.answer_lines or self.answer_lines % len(tests):
            return None
        line = self.answer.line - 1 + self.answer.data.count(b"\n", 0, self.answer.mark)
        index = line // (self.answer_lines // len(tests))
        if index >= len(tests):
            return None
        return FailingTest(index + 1, len(tests), tests[index][:_SHOWN_BYTES])

    def _declared_tests(self, worker: Worker, data: bytes) -> list[bytes]:
        assert self.constraints
        try:
            [tests] = self.constraints.client(worker).split_tests([data])
        except JudgeError:
            return []  # the card is complete without it
        return [test.removeprefix(b"1\n") for test in tests or ()]


def guess_tests(data: bytes) -> list[bytes]:
    """Splits an input whose first line is a count, if one simple layout accounts for every line."""
    first, *lines = [line for line in data.splitlines(keepends=True) if line.strip()] or [b""]
    count = _number(first, 0) if len(first.split()) == 1 else None
    if not count or count > len(lines):
        return []
    for length_of in _layouts(len(lines), count):
        if tests := _split(lines, count, length_of):
            return tests
    return []


def _layouts(lines: int, count: int) -> Iterator[Callable[[bytes], int | None]]:
    """Yields functions from a test's first line to its number of lines, the likeliest first."""
    if lines % count == 0 and lines // count <= _MOST_FIXED_LINES:
        yield lambda _: lines // count
    for place in range(3):
        for fixed in range(_MOST_FIXED_LINES + 1):

            def counted(line: bytes, place: int = place, fixed: int = fixed) -> int | None:
                number = _number(line, place)
                return None if number is None else number + fixed

            yield counted
    if lines % count == 0:
        yield lambda _: lines // count


def _split(
    lines: Sequence[bytes], count: int, length_of: Callable[[bytes], int | None]
) -> list[bytes]:
    tests, shapes, start = [], set(), 0
    for _ in range(count):
        length = length_of(lines[start]) if start < len(lines) else None
        if not length:
            return []
        tests.append(b"".join(lines[start : start + length]))
        if length > 1:
            shapes.add(tuple(word.lstrip(b"-").isdigit() for word in lines[start].split()))
        start += length
    # Tests of several lines begin alike, and a layout that fits by chance seldom gives that.
    return tests if start == len(lines) and len(shapes) < 2 else []


def _number(line: bytes, place: int) -> int | None:
    words = line.split(maxsplit=place + 1)
    is_count = len(words) > place and words[place].isdigit() and len(words[place]) < 10
    return int(words[place]) if is_count else None
