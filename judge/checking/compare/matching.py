"""Pairs off two collections whose members hold numbers that need only be close.

Closeness is not transitive, so neither sorting nor cancelling equal members is enough: with a
tolerance of 0.1, {1.0, 1.1} matches {1.1, 1.2}. This is a bipartite matching. Members are first
split into groups that cannot match across, which nearly always leaves groups of one.
"""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from sys import float_info
from typing import NamedTuple, TypeVar

from judge.checking.compare.tolerance import Tolerance, as_number

Key = TypeVar("Key", bound=Hashable)

# The positions of an expected member that is missing, and of an actual one that is extra.
Unmatched = tuple[int | None, int | None]


class Row(NamedTuple):
    """A line, or an element of a list."""

    shape: Hashable  # all that must match exactly, the places of the numbers included
    numbers: tuple[bytes, ...]
    position: int


def row_of(line: bytes, position: int) -> Row:
    """Splits a line, whose tokens have one space between them, into its numbers and the rest."""
    tokens, numbers = line.split(b" "), []
    for index, token in enumerate(tokens):
        if as_number(token) is not None:
            numbers.append(token)
            tokens[index] = b"0"
    return Row(hash(b" ".join(tokens)), tuple(numbers), position)


def first_surplus(members: Iterable[Key], own: Counter[Key], other: Counter[Key]) -> int | None:
    """Finds the first member of which the other side has too few exact copies."""
    copies_left = {key: other[key] for key in own - other}
    for position, key in enumerate(members if copies_left else ()):
        if key in copies_left:
            if not copies_left[key]:
                return position
            copies_left[key] -= 1
    return None


def unmatched(expected: Sequence[Row], actual: Sequence[Row], tolerance: Tolerance) -> Unmatched:
    """Finds an expected row and an actual row that have no partner within the tolerance."""
    missing: list[int] = []
    extra: list[int] = []
    for wanted, got in _groups(expected, actual, tolerance):
        if len(wanted) != len(got):
            surplus, rows = (missing, wanted) if len(wanted) > len(got) else (extra, got)
            surplus.append(rows[-1].position)
        elif left_over := _pair_off(wanted, got, tolerance):
            return left_over
    return min(missing, default=None), min(extra, default=None)


def _groups(
    expected: Sequence[Row], actual: Sequence[Row], tolerance: Tolerance
) -> Iterator[tuple[list[Row], list[Row]]]:
    by_shape: dict[Hashable, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
    for side, rows in enumerate((expected, actual)):
        for row in rows:
            by_shape[row.shape][side].append(row)
    while by_shape:
        wanted, got = by_shape.popitem()[1]
        if not wanted or not got or len(wanted) == len(got) == 1 or not wanted[0].numbers:
            yield wanted, got
            continue
        rows = wanted + got
        columns = zip(*(row.numbers for row in rows), strict=True)
        keys = zip(*(_clusters(column, tolerance) for column in columns), strict=True)
        groups: dict[Hashable, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
        for index, (key, row) in enumerate(zip(keys, rows, strict=True)):
            groups[key][index >= len(wanted)].append(row)
        yield from groups.values()


def _clusters(column: Sequence[bytes], tolerance: Tolerance) -> list[int]:
    """Labels the numbers so that any two with different labels are too far apart to match."""
    values = list(map(sort_value, column))
    ordered = sorted(set(values))
    labels = {ordered[0]: 0}
    for low, high in pairwise(ordered):
        labels[high] = labels[low] + (high - low > tolerance.max_distance(low, high))
    return [labels[value] for value in values]


def _pair_off(wanted: list[Row], got: list[Row], tolerance: Tolerance) -> tuple[int, int] | None:
    """Finds a maximum matching of two lists, and returns two positions that it leaves."""

    def match(one: Row, other: Row) -> bool:
        return all(map(tolerance.accepts, one.numbers, other.numbers))

    if all(map(match, wanted, got)):
        return None
    axis = max(range(len(got[0].numbers)), key=lambda i: len({row.numbers[i] for row in wanted}))

    def along_axis(row: Row) -> float:
        return sort_value(row.numbers[axis])

    wanted, got = sorted(wanted, key=along_axis), sorted(got, key=along_axis)
    values = list(map(along_axis, got))
    # owner[j] is the wanted row that got[j] is paired with. Sorted order is a good first guess.
    owner = {j: j for j in range(len(got)) if match(wanted[j], got[j])}

    def find_partner(start: int) -> bool:
        """Searches breadth first for an augmenting path from this row, and applies it."""
        reached_from: dict[int, int | None] = {}
        skip: dict[int, int] = {}  # jumps over rows that were reached already
        queue: deque[tuple[int, int | None]] = deque([(start, None)])
        while queue:
            seeker, given_up = queue.popleft()
            value = along_axis(wanted[seeker])
            reach = tolerance.max_distance(value)
            j = _next_unreached(skip, bisect_left(values, value - reach))
            while j < len(got) and values[j] <= value + reach:
                if match(wanted[seeker], got[j]):
                    reached_from[j], skip[j] = given_up, j + 1
                    if j not in owner:
                        while (previous := reached_from[j]) is not None:
                            owner[j], j = owner[previous], previous
                        owner[j] = start
                        return True
                    queue.append((owner[j], j))
                j = _next_unreached(skip, j + 1)
        return False

    for start in [i for i in range(len(wanted)) if i not in owner]:
        if not find_partner(start):
            free = next(row for j, row in enumerate(got) if j not in owner)
            return wanted[start].position, free.position
    return None


def _next_unreached(skip: dict[int, int], index: int) -> int:
    passed = []
    while index in skip:
        passed.append(index)
        index = skip[index]
    skip.update(dict.fromkeys(passed, index))
    return index


def sort_value(number: bytes) -> float:
    """Converts a number to the nearest finite double, for sorting."""
    value = float(number)
    return value if abs(value) < inf else max(-float_info.max, min(value, float_info.max))
