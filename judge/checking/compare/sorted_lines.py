"""Settles the usual unordered comparison under a tolerance quickly: lines of one width, in memory.

Both sides are sorted by one column of numbers, and compared in step. That proves a match, and a
line with no partner on the other side proves a difference. The rest is left to `external_sort`.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import islice, repeat
from operator import indexOf
from typing import NamedTuple

from judge.checking.compare.lines import LONGEST_LINE, Lines
from judge.checking.compare.matching import Unmatched, row_of, unmatched
from judge.checking.compare.tolerance import Tolerance, as_number

_MOST_BYTES = 32 << 20
_MOST_LINES = 1_200_000
_MOST_OUT_OF_STEP = 50_000  # lines
_MOST_NEIGHBOURS = 10_000  # that are tried as the partner of one line
_SAMPLE = 100  # lines
_CHUNK = 2_000  # lines


class _Sorted(NamedTuple):
    """Sorted lines, joined in chunks so that both sides fit in memory."""

    chunks: list[bytes]
    length: int

    def line(self, index: int) -> bytes:
        return self.chunks[index // _CHUNK].split(b"\n")[index % _CHUNK]

    def lines_from(self, index: int) -> Iterator[bytes]:
        for chunk in self.chunks[index // _CHUNK :]:
            yield from chunk.split(b"\n")[index % _CHUNK :]
            index = 0


def unmatched_by_sorting(expected: Lines, actual: Lines, tolerance: Tolerance) -> Unmatched | None:
    """Does what `unmatched` does. Returns None if this method cannot tell."""
    if max(expected.reader.size, actual.reader.size) > _MOST_BYTES:
        return None
    sample = [line.split() for line in islice(filter(None, expected.read()), _SAMPLE)]
    column = _most_varied_column(sample)
    if column is None or len(sample) < _SAMPLE:  # the general method is quick on a few lines
        return None
    width = len(sample[0])

    def key(line: bytes) -> float:
        return float(line.split()[column])

    wanted = _sorted(expected, width, key)
    got = wanted and _sorted(actual, width, key)
    if not wanted or not got or wanted.length != got.length:
        return None
    pairs = list(islice(_out_of_step(wanted, got, width, tolerance), _MOST_OUT_OF_STEP))
    suspects: Unmatched = 0, 0
    if len(pairs) < _MOST_OUT_OF_STEP:
        rows = [[row_of(pair[side], at) for at, pair in enumerate(pairs)] for side in (0, 1)]
        suspects = unmatched(rows[0], rows[1], tolerance)
        if suspects == (None, None):
            return suspects

    positions: list[int | None] = [None, None]
    for side, (lines, other) in enumerate(((expected, got), (actual, wanted))):
        at = suspects[side]
        if at is not None and _has_no_partner(pairs[at][side], other, key, tolerance):
            positions[side] = indexOf(lines.read(), pairs[at][side])
    return None if positions == [None, None] else (positions[0], positions[1])


def _most_varied_column(rows: list[list[bytes]]) -> int | None:
    """Returns the column of numbers with the most different values, if the rows have one width."""
    if len(set(map(len, rows))) != 1:
        return None
    columns = [set(map(as_number, column)) for column in zip(*rows, strict=True)]
    numeric = [index for index, values in enumerate(columns) if None not in values]
    return max(numeric, key=lambda index: len(columns[index]), default=None)


def _sorted(lines: Lines, width: int, key: Callable[[bytes], float]) -> _Sorted | None:
    """Sorts the lines. Returns None unless all are short and of this width, and have a key."""
    listed = list(islice(filter(None, lines.read()), _MOST_LINES + 1))
    if len(listed) > _MOST_LINES or set(map(bytes.count, listed, repeat(b" "))) != {width - 1}:
        return None
    try:
        listed.sort(key=key)
    except ValueError:
        return None
    chunks = [b"\n".join(listed[at : at + _CHUNK]) for at in range(0, len(listed), _CHUNK)]
    # A NaN has no place in the order.
    if any(len(chunk) > LONGEST_LINE or b"nan" in chunk.lower() for chunk in chunks):
        return None
    return _Sorted(chunks, len(listed))


def _out_of_step(
    wanted: _Sorted, got: _Sorted, width: int, tolerance: Tolerance
) -> Iterator[tuple[bytes, bytes]]:
    """Yields the pairs of lines that stand at the same place, and do not match."""
    for one, other in zip(wanted.chunks, got.chunks, strict=True):
        places = {token // width for token in tolerance.rejected(one.split(), other.split())}
        if places:
            pairs = list(zip(one.split(b"\n"), other.split(b"\n"), strict=True))
            yield from (pairs[place] for place in sorted(places))


def _has_no_partner(
    line: bytes, others: _Sorted, key: Callable[[bytes], float], tolerance: Tolerance
) -> bool:
    """Tests whether it is certain that none of the others matches a line, as answer or output."""
    value, tokens = key(line), line.split()
    reach = tolerance.max_distance(value)
    if not abs(value) + reach < float("inf"):
        return False
    start = bisect_left(range(others.length), value - reach, key=lambda at: key(others.line(at)))
    for tried, other in enumerate(others.lines_from(start)):
        if key(other) > value + reach:
            break
        for pair in ((tokens, other.split()), (other.split(), tokens)):
            if tried > _MOST_NEIGHBOURS or all(map(tolerance.accepts, *pair)):
                return False
    return True
