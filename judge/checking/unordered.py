"""Compares two texts whose lines may come in any order."""

from collections import Counter
from collections.abc import Iterator
from itertools import starmap, zip_longest
from operator import eq

from judge.checking import wording
from judge.checking.lines import LONGEST_LINE, Lines, is_stand_in, same_collection, strays, width
from judge.checking.matching import Row, Strays
from judge.checking.ordered import Rules, Spacing, compare_in_order
from judge.checking.reader import Reader, shared_prefix
from judge.checking.tolerance import Tolerance, as_number
from judge.model.errors import JudgeError
from judge.model.result import Difference

_FEW_TOKENS = 1_000  # a line of over LONGEST_LINE with no more than this is text, not numbers


def compare_in_any_order(
    answer: Reader, output: Reader, tolerance: Tolerance | None, ignore_case: bool
) -> Difference | None:
    expected, actual = Lines(answer, ignore_case), Lines(output, ignore_case)
    if same_collection(expected, actual):
        return None
    if tolerance is None:
        return _difference(answer, output, strays(expected, actual))
    if all(starmap(eq, zip_longest(expected.widths(), actual.widths()))):
        in_order = compare_in_order(answer, output, Rules(Spacing.FREE, tolerance, ignore_case))
        # Lines of different widths cannot change places.
        if in_order is None or max(Counter(expected.widths()).values()) == 1:
            return in_order
    widths = expected._replace(transform=_width_only), actual._replace(transform=_width_only)
    if not same_collection(*widths):
        return _difference(answer, output, strays(*widths))
    from judge.checking.sorting import unmatched_on_disk

    return _difference(answer, output, unmatched_on_disk(_rows(expected), _rows(actual), tolerance))


def _width_only(line: bytes) -> bytes:
    return line and b"%d" % width(line)


def _rows(lines: Lines) -> Iterator[Row]:
    for position, line in enumerate(lines.read()):
        if is_stand_in(line) and width(line) > _FEW_TOKENS:
            raise JudgeError(
                f"cannot reorder lines of over {LONGEST_LINE >> 20} MiB under a float tolerance; "
                "give the problem a checker"
            )
        tokens, numbers = line.split(b" "), []
        for index, token in enumerate(tokens):
            if as_number(token) is not None:
                numbers.append(token)
                tokens[index] = b"0"
        if line:
            yield Row(hash(b" ".join(tokens)), tuple(numbers), position)


def _difference(answer: Reader, output: Reader, found: Strays) -> Difference | None:
    missing, extra = found
    if missing is None and extra is None:
        return None
    in_answer, expected = _line(answer, missing)
    in_output, actual = _line(output, extra)
    complaints = []
    if extra is not None:
        complaints.append(f"line {extra + 1} is not expected: {wording.shorten(actual.strip())}")
    if missing is not None:
        complaints.append(f"a line is missing: {wording.shorten(expected.strip())}")
    same = shared_prefix(expected, actual)
    return Difference("; ".join(complaints), in_answer + same, in_output + same)


def _line(reader: Reader, position: int | None) -> tuple[int, bytes]:
    """The offset and the start of a line, or the end of the text if there is none."""
    offset = reader.size if position is None else reader.after_newlines(position)
    return offset, reader.read(offset, LONGEST_LINE).partition(b"\n")[0]
