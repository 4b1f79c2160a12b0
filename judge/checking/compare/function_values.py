"""Parses, formats and compares the arguments and results of function problems."""

import re
from collections.abc import Iterable
from typing import Any

from judge.checking.compare.literals import TooDeep, bare_string, read_arguments, read_result, write
from judge.checking.compare.site_answers import CountAndPrefix, comparable_answer, site_value
from judge.checking.compare.text import identical
from judge.checking.compare.window_reader import WindowReader, first_mismatch
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.execution import MIB
from judge.model.problem import CompareMode, Comparison
from judge.model.result import Difference

LARGEST_ANSWER_MIB = 64
DEFAULT_TOLERANCE = 1e-5
_FLOAT = rb"\d[.eE][-+]?\d"
_LARGE_INTEGER = rb"(?<![\d.])\d{5,}+(?![.eE])"
_ALWAYS_PARSED = 1 << 20  # bytes of output


def parse_arguments(data: bytes) -> list[object]:
    """Parses a case into arguments. Raises ValueError, naming the line."""
    return [value for value, _ in read_arguments(data)]


def format_arguments(values: Iterable[object]) -> bytes:
    """Writes arguments on one line, or each on its own if any is a list or an object.

    Raises ValueError for a value that JSON cannot hold.
    """
    written = list(map(write, values))
    nested = any(text.startswith((b"[", b"{")) for text in written)
    return (b"\n" if nested else b" ").join(written) + b"\n"


def driver_input(data: bytes) -> bytes:
    """Rewrites a case's arguments as one strict JSON value a line. Raises ValueError."""
    # JSON has no raw line ends inside strings, so all of these are between tokens.
    return b"".join(
        text.encode(errors="backslashreplace").translate(None, b"\r\n") + b"\n"
        for _, text in read_arguments(data)
    )


def canonical_result(data: bytes) -> bytes:
    """Rewrites an answer or output as strict JSON. One nested too deeply becomes a string."""
    return write(_read(data)[0])


def compare_values(answer: Blob, output: Blob, comparison: Comparison) -> Difference | None:
    """Finds the first difference between two results, by structure and type."""
    if identical(answer, output):
        return None
    if _has_too_many_elements(answer, output):
        with WindowReader(answer) as wanted, WindowReader(output) as got:
            offset = first_mismatch(wanted.chunks(), got.chunks()) or 0
        return Difference("the result has far too many elements", offset, offset)
    if answer.size > LARGEST_ANSWER_MIB * MIB:
        raise InputError(
            f"a function's answer is over {LARGEST_ANSWER_MIB} MiB, too large to compare by value; "
            "judge the solutions as programs instead"
        )
    answer_text, output_text = answer.read(), output.read()
    answer_text = comparable_answer(answer_text, output_text)
    (expected, deep_answer), (actual, deep_output) = _read(answer_text), _read(output_text)
    if deep_answer and deep_output and expected != actual:
        raise InputError(f"cannot compare a result with its answer: {TooDeep()}")
    if _is_counted(expected) != _is_counted(actual) and int in (type(expected), type(actual)):
        expected, actual = (
            each["count"] if _is_counted(each) else each for each in (expected, actual)
        )
    elif _is_counted(expected) != _is_counted(actual):
        return Difference(
            f"expected {bare_string(answer_text):.60}, got {bare_string(output_text):.60}", 0, 0
        )
    elif _is_counted(expected):
        part = "prefix" if expected["count"] == actual["count"] else "count"
        expected, actual = expected[part], actual[part]
    # Python's own `==` is right except that it takes True for 1.
    if expected == actual and not any(map(_may_hold_booleans, (answer_text, output_text))):
        return None
    if not output_text and expected != actual:
        return Difference("the solution ended without a result", 0, 0)
    from judge.checking.compare.nested_values import compare_structures

    comparison = _with_default_tolerance(comparison, answer_text, output_text)
    return compare_structures(expected, answer_text, actual, output_text, comparison)


def is_count_and_prefix(answer: bytes) -> bool:
    """Tests whether an answer is like `2, nums = [1,2,_]`."""
    return _is_counted(_read(answer)[0])


def _is_counted(value: object) -> bool:
    return isinstance(value, CountAndPrefix)


def _with_default_tolerance(comparison: Comparison, answer: bytes, output: bytes) -> Comparison:
    """Allows floats the error that the sites allow, unless a tolerance is set."""
    is_set = (comparison.absolute_tolerance, comparison.relative_tolerance) != (None, None)
    has_floats = [re.search(_FLOAT, text) is not None for text in (answer, output)]
    if is_set or comparison.mode is CompareMode.EXACT or not any(has_floats):
        return comparison
    # A relative error would let a large integer be off by one.
    is_relative = all(has_floats) and not re.search(_LARGE_INTEGER, answer)
    return comparison._replace(
        absolute_tolerance=DEFAULT_TOLERANCE,
        relative_tolerance=DEFAULT_TOLERANCE if is_relative else None,
    )


def _read(data: bytes) -> tuple[Any, bool]:
    """Parses a result. Also returns whether it was kept as a string for being nested too deeply."""
    try:
        value = read_result(data)
        is_bare = isinstance(value, str) and not data.rstrip().endswith((b'"', b"'"))
        return site_value(value) if is_bare else value, False
    except TooDeep:
        return bare_string(data), True


def _may_hold_booleans(text: bytes) -> bool:
    return b"rue" in text or b"alse" in text


def _has_too_many_elements(answer: Blob, output: Blob) -> bool:
    """Tests whether a large output has more commas than the answer has bytes, so cannot match.

    This avoids parsing the output, which would take many times its size in memory.
    """
    if output.size <= max(_ALWAYS_PARSED, answer.size):
        return False
    with WindowReader(output) as reader:
        return reader.count(b",") > answer.size
