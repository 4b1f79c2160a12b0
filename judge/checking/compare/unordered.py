"""Compares two texts whose lines may come in any order."""

from collections import Counter
from collections.abc import Iterator
from itertools import starmap, zip_longest
from operator import eq

from judge.checking.compare import messages
from judge.checking.compare.lines import (
    LONGEST_LINE,
    Lines,
    is_digest,
    missing_and_extra,
    same_collection,
    width,
)
from judge.checking.compare.matching import Row, Unmatched, row_of
from judge.checking.compare.normal_forms import number_order
from judge.checking.compare.ordered import Rules, Spacing, compare_in_order
from judge.checking.compare.sorted_lines import unmatched_by_sorting
from judge.checking.compare.tolerance import Tolerance
from judge.checking.compare.window_reader import WindowReader, shared_prefix
from judge.model.errors import JudgeError
from judge.model.result import Difference

_FEW_TOKENS = 1_000  # a line of over LONGEST_LINE with no more than this is text, not numbers


def compare_in_any_order(
    answer: WindowReader,
    output: WindowReader,
    tolerance: Tolerance | None,
    ignore_case: bool,
    *,
    deep: bool = False,
) -> Difference | None:
    """Finds a missing or an extra line, ignoring the order of lines and, if `deep`, of words."""
    expected, actual = (Lines(text, ignore_case, sort_words=deep) for text in (answer, output))
    if same_collection(expected, actual):
        return None
    if tolerance is None:
        return _difference(answer, output, missing_and_extra(expected, actual))
    in_order = compare_in_order(answer, output, Rules(Spacing.FREE, tolerance, ignore_case))
    if in_order and not deep and (found := unmatched_by_sorting(expected, actual, tolerance)):
        return _difference(answer, output, found)
    same_widths = all(starmap(eq, zip_longest(expected.widths(), actual.widths())))
    if same_widths and in_order is None:
        return None
    if same_widths and not deep and max(Counter(expected.widths()).values()) == 1:
        return in_order  # lines of different widths cannot change places
    widths = expected._replace(transform=_width_only), actual._replace(transform=_width_only)
    if not same_collection(*widths):
        return _difference(answer, output, missing_and_extra(*widths))
    from judge.checking.compare.external_sort import unmatched_on_disk

    return _difference(answer, output, unmatched_on_disk(_rows(expected), _rows(actual), tolerance))


def _width_only(line: bytes) -> bytes:
    return line and b"%d" % width(line)


def _rows(lines: Lines) -> Iterator[Row]:
    for position, line in enumerate(lines.read()):
        if is_digest(line) and width(line) > _FEW_TOKENS:
            raise JudgeError(
                f"cannot reorder lines of over {LONGEST_LINE >> 20} MiB under a float tolerance; "
                "give the problem a checker"
            )
        if lines.sort_words:
            line = b" ".join(sorted(line.split(b" "), key=number_order))
        if line:
            yield row_of(line, position)


def _difference(answer: WindowReader, output: WindowReader, found: Unmatched) -> Difference | None:
    missing, extra = found
    if missing is None and extra is None:
        return None
    in_answer, expected = _line(answer, missing)
    in_output, actual = _line(output, extra)
    parts = []
    if extra is not None:
        parts.append(f"line {extra + 1} is not expected: {messages.shorten(actual.strip())}")
    if missing is not None:
        parts.append(f"a line is missing: {messages.shorten(expected.strip())}")
    same = shared_prefix(expected, actual)
    return Difference("; ".join(parts), in_answer + same, in_output + same)


def _line(reader: WindowReader, position: int | None) -> tuple[int, bytes]:
    """Returns the offset and text of a line, or the end of the text if `position` is None."""
    offset = reader.size if position is None else reader.after_newlines(position)
    return offset, reader.read(offset, LONGEST_LINE).partition(b"\n")[0]
