"""The order in which inputs are tried. It never depends on timing or on the number of jobs.

It climbs once from the least inputs to the largest, so that a bug at any size shows early. After
that most inputs are small, since they are cheap, and every round ends with a few large ones.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from judge.engine.stress.supply import Supply, Traits, Way
from judge.model.problem import GeneratorKind

FULL_SIZE = 100
LARGEST_SMALL_SIZE = 12
_BULK = 1000
_FEWER_WITH_PROCESSES = 8  # a case costs about twenty times as much when it needs a process
_STEPS = (
    *((1, 40), (2, 100), (3, 200), (4, 200), (6, 200), (9, 200), (12, 100)),
    *((20, 60), (30, 30), (40, 16), (50, 8), (60, 4), (70, 2), (80, 1), (90, 1), (FULL_SIZE, 1)),
)
_CORNER_STEPS = {4: 40, 12: 40, 40: 8, 70: 2}
_SMALL_SIZES = (3, 5, 8, 4, 6, 12, 2, 4, 7, 10)


class Stretch(NamedTuple):
    """Consecutive inputs of one supply."""

    supply: Supply
    start: int
    length: int

    def after(self, done: int) -> "Stretch":
        return Stretch(self.supply, self.start + done, self.length - done)


def exhaustive_plan(supply: Supply, *, screened: bool) -> Iterator[Stretch]:
    length = _BULK if screened else _BULK // _FEWER_WITH_PROCESSES
    return (Stretch(supply._replace(way=Way.ENUMERATED), at, length) for at in count(0, length))


def random_plan(sources: Sequence[tuple[Supply, Traits]], *, screened: bool) -> Iterator[Stretch]:
    used: Counter[str] = Counter()
    # With no size to go by, a generator's inputs may be huge, so the others get most of the time.
    any_sized = any(traits.sized and not _at_bounds(supply) for supply, traits in sources)

    def take(supply: Supply, size: int, length: int) -> Stretch:
        if length > 16 and (not screened or supply.generator.kind is GeneratorKind.PROGRAM):
            length = max(length // _FEWER_WITH_PROCESSES, 16)
        used[supply.generator.name] += length
        return Stretch(supply._replace(size=size), used[supply.generator.name] - length, length)

    def step(size: int, length: int, corners: int) -> Iterator[Stretch]:
        for supply, traits in sources:
            if _at_bounds(supply):
                if corners:
                    yield take(supply, size, corners)
            elif traits.sized:
                yield take(supply, size, length)
            elif not any_sized:
                yield take(supply, 0, length)
            elif LARGEST_SMALL_SIZE <= size <= 50:
                yield take(supply, 0, max(length // 8, 1))

    for size, length in _STEPS:
        yield from step(size, length, _CORNER_STEPS.get(size, 0))
    for supply, traits in sources:
        for index in range(traits.boundaries if _at_bounds(supply) else 0):
            yield Stretch(supply._replace(size=FULL_SIZE, way=Way.NAMED_BOUNDARIES), index, 1)
    only_corners = all(_at_bounds(supply) for supply, _ in sources)
    for lap in count():
        for size in _SMALL_SIZES:
            yield from step(size, _BULK, _BULK if only_corners else 4)
        yield from step(13 + lap * 7 % 18, 100, 4)
        yield from step(31 + lap * 7 % 30, 16, 2)
        yield from step(61 + lap * 17 % 39, 1, 1)
        yield from step(FULL_SIZE, 1, 1) if lap % 2 else ()


def _at_bounds(supply: Supply) -> bool:
    return supply.generator.kind is GeneratorKind.BOUNDARY
