"""Compares two parsed results of a function, and finds the difference again in their text."""

import re
from collections import Counter
from collections.abc import Hashable
from decimal import Decimal
from typing import Any, NamedTuple

from judge.checking.compare import messages
from judge.checking.compare.literals import STRING, write
from judge.checking.compare.matching import Row, first_surplus, unmatched
from judge.checking.compare.normal_forms import deeply_sorted, lower_case
from judge.checking.compare.tolerance import Tolerance
from judge.checking.compare.window_reader import shared_prefix
from judge.model.problem import CompareMode, Comparison
from judge.model.result import Difference

_KINDS = {
    type(None): "null",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    Decimal: "a number",
    str: "a string",
    list: "a list",
    dict: "an object",
}
_NUMBERS = (int, float, Decimal)

# Which member to take at each level. One past the last member is the closing bracket.
Path = tuple[int, ...]


class _Mismatch(NamedTuple):
    message: str
    name: str = ""  # of the part: [2]["x"]
    in_answer: Path = ()
    in_output: Path = ()

    def inside(self, name: str, in_answer: int, in_output: int) -> "_Mismatch":
        paths = (in_answer, *self.in_answer), (in_output, *self.in_output)
        return _Mismatch(self.message, f"[{name}]{self.name}", *paths)


def compare_structures(
    expected: Any, answer_text: bytes, actual: Any, output_text: bytes, comparison: Comparison
) -> Difference | None:
    tolerance = Tolerance.of(comparison)
    if comparison.ignore_case:
        expected, actual = lower_case(expected), lower_case(actual)
    deep = comparison.mode is CompareMode.UNORDERED_DEEP
    if (deep or comparison.mode is CompareMode.UNORDERED) and type(expected) is type(
        actual
    ) is list:
        if deep:
            expected, actual = list(map(deeply_sorted, expected)), list(map(deeply_sorted, actual))
        mismatch = _unordered_mismatch(expected, actual, tolerance)
    elif deep:
        mismatch = _mismatch(deeply_sorted(expected), deeply_sorted(actual), tolerance)
    else:
        mismatch = _mismatch(expected, actual, tolerance)
    if mismatch is None:
        return None
    in_answer = _offset(answer_text, mismatch.in_answer)
    in_output = _offset(output_text, mismatch.in_output)
    if type(expected) is type(actual) is str:  # either may be bare
        in_answer += answer_text.startswith((b'"', b"'"), in_answer)
        in_output += output_text.startswith((b'"', b"'"), in_output)
    same = shared_prefix(answer_text[in_answer:], output_text[in_output:])
    where = f"result{mismatch.name}: " if mismatch.name else ""
    return Difference(where + mismatch.message, in_answer + same, in_output + same)


def _mismatch(expected: Any, actual: Any, tolerance: Tolerance | None) -> _Mismatch | None:
    kind = type(expected)
    if kind in _NUMBERS and type(actual) in _NUMBERS:
        # By its digits too: the float that prints as 1e23 is not quite 10**23.
        digits = _token(expected), _token(actual)
        if expected == actual or Decimal(str(expected)) == Decimal(str(actual)):
            return None
        if tolerance and tolerance.accepts(*digits):
            return None
        hint = messages.hint(*digits, tolerance)
    elif kind is not type(actual):
        hint = f" ({_KINDS[type(actual)]} instead of {_KINDS[kind]})"
    elif kind is list:
        return _list_mismatch(expected, actual, tolerance)
    elif kind is dict:
        return _object_mismatch(expected, actual, tolerance)
    elif expected == actual:
        return None
    else:
        hint = _string_hint(expected, actual) if kind is str else ""
    wanted, got = write(expected), write(actual)
    same = shared_prefix(wanted, got)
    return _Mismatch(
        f"expected {messages.shorten(wanted, same)}, got {messages.shorten(got, same)}{hint}"
    )


def _list_mismatch(
    expected: list[Any], actual: list[Any], tolerance: Tolerance | None
) -> _Mismatch | None:
    for index, (wanted, got) in enumerate(zip(expected, actual, strict=False)):
        kind = type(wanted)
        if kind is type(got) and kind is not list and kind is not dict and wanted == got:
            continue
        if kind is type(got) is float and tolerance and tolerance.holds_for(wanted, got):
            continue
        if mismatch := _mismatch(wanted, got, tolerance):
            return mismatch.inside(str(index), index, index)
    if len(expected) == len(actual):
        return None
    shorter = (min(len(expected), len(actual)),)
    message = f"expected a list of length {len(expected)}, got one of length {len(actual)}"
    return _Mismatch(message, "", shorter, shorter)


def _object_mismatch(
    expected: dict[str, Any], actual: dict[str, Any], tolerance: Tolerance | None
) -> _Mismatch | None:
    for index, (key, wanted) in enumerate(expected.items()):
        if key not in actual:
            return _Mismatch(f"the key {_shown(key)} is missing", "", (index,), (len(actual),))
        if mismatch := _mismatch(wanted, actual[key], tolerance):
            return mismatch.inside(_shown(key), index, list(actual).index(key))
    for index, key in enumerate(actual):
        if key not in expected:
            message = f"the key {_shown(key)} is not expected"
            return _Mismatch(message, "", (len(expected),), (index,))
    return None


def _unordered_mismatch(
    expected: list[Any], actual: list[Any], tolerance: Tolerance | None
) -> _Mismatch | None:
    if tolerance is None:
        wanted, got = list(map(_frozen, expected)), list(map(_frozen, actual))
        wanted_copies, got_copies = Counter(wanted), Counter(got)
        missing = first_surplus(wanted, wanted_copies, got_copies)
        extra = first_surplus(got, got_copies, wanted_copies)
    else:
        missing, extra = unmatched(_rows(expected), _rows(actual), tolerance)
    parts = []
    if extra is not None:
        parts.append(f"result[{extra}] is not expected: {_shown(actual[extra])}")
    if missing is not None:
        parts.append(f"an element is missing: {_shown(expected[missing])}")
    if not parts:
        return None
    in_answer = len(expected) if missing is None else missing
    in_output = len(actual) if extra is None else extra
    return _Mismatch("; ".join(parts), "", (in_answer,), (in_output,))


def _rows(elements: list[Any]) -> list[Row]:
    rows = []
    for index, element in enumerate(elements):
        numbers: list[bytes] = []
        rows.append(Row(_frozen(element, numbers), tuple(numbers), index))
    return rows


def _frozen(value: Any, numbers: list[bytes] | None = None) -> Hashable:
    """Converts a value to a hashable form. If `numbers` is given, its numbers are moved there."""
    kind = type(value)
    if kind is list:
        return tuple([_frozen(item, numbers) for item in value])
    if kind is dict:
        return frozenset([(key, _frozen(value[key], numbers)) for key in sorted(value)])
    if kind is bool:
        return b"true" if value else b"false"  # no other value is bytes, and True would equal 1
    if numbers is not None and kind in _NUMBERS:
        numbers.append(_token(value))
        return 0
    return value  # type: ignore[no-any-return]


def _token(number: object) -> bytes:
    return str(number).encode()


def _shown(value: object) -> str:
    return messages.shorten(write(value))


def _string_hint(expected: str, actual: str) -> str:
    if expected.lower() == actual.lower():
        return messages.ONLY_CASE
    return messages.ONLY_SPACES if "".join(expected.split()) == "".join(actual.split()) else ""


def _offset(text: bytes, path: Path) -> int:
    """Finds where the member at this path starts in the text of a value."""
    marks = re.compile(rf"{STRING}|[\[\]{{}},:]".encode())
    position = _past_spaces(text, 3 if text.startswith(b"\xef\xbb\xbf") else 0)
    for index in path:
        in_object, depth = text.startswith(b"{", position), 0
        for mark in marks.finditer(text, position):
            sign = mark[0]
            depth += (sign in b"[{") - (sign in b"]}")
            if depth == 0:
                return mark.start()
            index -= depth == 1 and sign == b","
            if depth == 1 and index == 0 and (not in_object or sign == b":"):
                position = _past_spaces(text, mark.end())
                break
    return position


def _past_spaces(text: bytes, position: int) -> int:
    found = re.compile(rb"\S").search(text, position)
    return found.start() if found else len(text)
