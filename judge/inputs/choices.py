"""An input as the whole numbers that were chosen to make it.

Constraints and `generate(rng)` functions both leave such a record, and both can make an input from
an edited one. That is all that shrinking and mutation need to know about either.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple, Protocol

# Where a choice is made: a variable's name, or a place in a generator's code.
Site = Hashable


class Rejected(BaseException):
    """These choices make no valid input. Not an Exception, so users' handlers let it pass."""


class Recording(NamedTuple):
    """The choices that made an input, as four parallel lists in the order of choosing."""

    sites: list[Site]
    values: list[int]
    lows: list[int]
    highs: list[int]

    @staticmethod
    def empty() -> "Recording":
        return Recording([], [], [], [])

    def add(self, site: Site, values: Sequence[int], low: int, high: int) -> None:
        count = len(values)
        self.sites.extend([site] * count)
        self.values.extend(values)
        self.lows.extend([low] * count)
        self.highs.extend([high] * count)


class Example(NamedTuple):
    data: bytes
    choices: Recording


class Replay(Protocol):
    """Makes the valid input that is nearest to some choices, or returns None if it finds none.

    With `probing`, only the layout of the recording matters, and the input need not be valid.
    """

    def __call__(
        self, sites: Sequence[Site], values: Sequence[int], *, probing: bool = False
    ) -> Example | None: ...


class Queues:
    """Hands recorded values back by site, so that an edit at one site does not shift the rest."""

    def __init__(self, sites: Sequence[Site], values: Sequence[int]) -> None:
        by_site: dict[Site, list[int]] = {}
        start = 0
        for site, run in groupby(sites):
            end = start + len(list(run))
            by_site.setdefault(site, []).extend(values[start:end])
            start = end
        self._left = {site: iter(queue) for site, queue in by_site.items()}

    def one(self, site: Site) -> int | None:
        queue = self._left.get(site)
        return None if queue is None else next(queue, None)

    def many(self, site: Site, count: int) -> list[int]:
        """Takes the next `count` values of a site, padded with zeros if it has too few."""
        queue: Iterable[int] = self._left.get(site, ())
        taken = list(islice(queue, count))
        return taken + [0] * (count - len(taken))


def clamp(value: int, low: int, high: int) -> int:
    """Returns the nearest value within the bounds."""
    return low if value < low else high if value > high else value


def simplest(low: int, high: int) -> int:
    """Returns the value within the bounds that is nearest to 0."""
    return clamp(0, low, high)


def nth_simplest(rank: int, low: int, high: int) -> int:
    """Returns the value of this rank, counting outwards from the simplest: 0, 1, -1, 2, ..."""
    centre = simplest(low, high)
    both_sides = min(centre - low, high - centre)
    if rank <= 2 * both_sides:
        return centre + (rank + 1) // 2 if rank % 2 else centre - rank // 2
    distance = rank - both_sides
    return centre + distance if high - centre > both_sides else centre - distance
