"""Guesses a range from the values that were seen."""

from collections.abc import Sequence
from enum import Enum, auto
from math import ceil, floor


class Reach(Enum):
    """How far beyond the examples a guessed range goes."""

    OBSERVED = auto()  # no further, except that lengths may be shorter: for shrinking
    NEARBY = auto()  # up to the next power of ten
    LARGE = auto()  # likewise, with lengths that are large enough to time


def guess_range(values: Sequence[float], reach: Reach, *, is_size: bool) -> tuple[int, int]:
    """Returns the least and the most. `is_size` is for counts and lengths."""
    low, high = floor(min(values, default=1)), ceil(max(values, default=1))
    if reach is Reach.OBSERVED:
        # Random values seldom hit the end of a wide range, which is nearly always 0 or 1.
        is_near_one = (is_size and low > 3) or 1 < low <= high // 50
        return 1 if is_near_one else low, high
    if is_size:
        return min(low, 1), max(_round_up(high), 100_000 if reach is Reach.LARGE else 100)
    if (low, high) == (0, 1) and len(values) >= 4:
        return 0, 1
    most = _round_up(max(high, -low, 10))
    if low == -1 and high > 3 and len(values) >= 4:  # more likely a marker than a negative range
        return -1, most
    return -most if low < 0 else min(low, 1), most


def _round_up(value: int) -> int:
    power: int = 10 ** len(str(max(value - 1, 1)))
    return power
