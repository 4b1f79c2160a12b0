"""Binary search over whole numbers."""

from collections.abc import Callable


def largest_passing(holds: Callable[[int], bool], limit: int) -> int:
    """Finds the largest number up to `limit` for which `holds` is true. It must hold for 0."""
    low, high = 0, limit + 1
    while high - low > 1:
        middle = (low + high) // 2
        if holds(middle):
            low = middle
        else:
            high = middle
    return low
