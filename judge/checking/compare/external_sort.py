"""Matches expected and actual rows within a tolerance, when they do not fit in memory.

The rows are sorted on disk, so that those which could match are near each other.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from judge.checking.compare.matching import Row, Unmatched, sort_value, unmatched
from judge.checking.compare.tolerance import Tolerance
from judge.model.errors import JudgeError

# Rows whose first numbers form a chain of near neighbours must be paired all at once.
LONGEST_CHAIN = 200_000  # rows, of both sides together
_BATCH = 2_000  # rows

_ONE_SIDE = "SELECT shape, first, position, numbers FROM row WHERE side = ? ORDER BY 1, 2, second"
_BOTH_SIDES = "SELECT shape, first, side, position, numbers FROM row ORDER BY 1, 2"


def unmatched_on_disk(
    expected: Iterable[Row], actual: Iterable[Row], tolerance: Tolerance
) -> Unmatched:
    """Does what `unmatched` does, on disk, for equally many rows with integer shapes."""
    try:
        # A database with no name works in memory, and spills to a temporary file when it must.
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE row (shape, first, second, side, position, numbers)")
            for side, rows in enumerate((expected, actual)):
                database.executemany("INSERT INTO row VALUES (?,?,?,?,?,?)", _records(rows, side))
            found = _unmatched_in_step(database, tolerance)
            if found is None:
                found = _unmatched_in_batches(database, tolerance)
            return found
    except sqlite3.OperationalError as error:
        raise JudgeError(f"cannot sort the lines of an output: {error}") from error


def _records(rows: Iterable[Row], side: int) -> Iterator[tuple[object, ...]]:
    for shape, numbers, position in rows:
        first, second, *_ = *map(sort_value, numbers[:2]), 0.0, 0.0
        yield shape, first, second, side, position, b" ".join(numbers)


def _unmatched_in_step(database: sqlite3.Connection, tolerance: Tolerance) -> Unmatched | None:
    """Pairs the two sides in sorted order. Returns None if that is not conclusive."""
    sides = database.execute(_ONE_SIDE, (0,)), database.execute(_ONE_SIDE, (1,))
    all_match = True
    for wanted, got in zip(*sides, strict=True):
        shape, first, position, numbers = wanted
        other_shape, other_first, other_position, other_numbers = got
        if shape == other_shape and all(
            map(tolerance.accepts, numbers.split(), other_numbers.split())
        ):
            continue
        if shape != other_shape or abs(first - other_first) > tolerance.max_distance(
            first, other_first
        ):
            # One side has more rows up to here than the other has within their reach.
            return (position, None) if wanted[:2] < got[:2] else (None, other_position)
        all_match = False
    return (None, None) if all_match else None


def _unmatched_in_batches(database: sqlite3.Connection, tolerance: Tolerance) -> Unmatched:
    sides: tuple[list[Row], list[Row]] = [], []
    last_shape, last_first = None, 0.0
    for shape, first, side, position, numbers in database.execute(_BOTH_SIDES):
        held = len(sides[0]) + len(sides[1])
        if held >= _BATCH and (
            shape != last_shape or first - last_first > tolerance.max_distance(first, last_first)
        ):
            if (found := unmatched(*sides, tolerance)) != (None, None):
                return found
            sides = [], []
        elif held > LONGEST_CHAIN:
            raise JudgeError(
                f"cannot reorder over {LONGEST_CHAIN // 2:,} lines whose first numbers are this "
                "close together under a float tolerance; give the problem a checker"
            )
        sides[side].append(Row(shape, tuple(numbers.split()), position))
        last_shape, last_first = shape, first
    return unmatched(*sides, tolerance)
