"""The order in which inputs are tried. It never depends on timing or on the number of jobs.

Sizes first rise once from the least to the largest, so that a bug at any size shows early. After
that most inputs are small, since they are cheap, and every round ends with a few large ones.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from judge.commands.stress.sources import DescribedSources
from judge.engine.input_source import DrawMode, InputSource
from judge.model.problem import GeneratorKind

FULL_SIZE = 100
LARGEST_SMALL_SIZE = 12

_BULK = 1000
_FEWER_WITH_PROCESSES = 8  # a case costs about twenty times as much when it needs a process
_FEWEST_WITH_PROCESSES = 16
# How many random inputs, and how many at the bounds, each size gets in the first rise.
_FIRST_RANDOM = {1: 40, 2: 100, 3: 200, 4: 200, 6: 200, 9: 200, 12: 100, 20: 60, 30: 30, 40: 16}
_FIRST_RANDOM |= {50: 8, 60: 4, 70: 2, 80: 1, 90: 1, FULL_SIZE: 1}
_FIRST_CORNERS = {4: 40, 12: 40, 40: 8, 70: 2}
_SMALL_SIZES = (3, 5, 8, 4, 6, 12, 2, 4, 7, 10)


class InputRange(NamedTuple):
    """Consecutive inputs of one source."""

    source: InputSource
    start: int
    length: int

    def after(self, done: int) -> "InputRange":
        return InputRange(self.source, self.start + done, self.length - done)


def exhaustive_plan(source: InputSource, *, screened: bool) -> Iterator[InputRange]:
    length = _BULK if screened else _BULK // _FEWER_WITH_PROCESSES
    enumerated = source._replace(mode=DrawMode.ENUMERATED)
    return (InputRange(enumerated, start, length) for start in count(0, length))


def random_plan(sources: DescribedSources, *, screened: bool) -> Iterator[InputRange]:
    """Yields ranges without end. `screened` says that no case needs a process of its own."""
    used: Counter[str] = Counter()
    # With no size to go by, a generator's inputs may be huge, so the others get most of the time.
    any_sized = any(info.takes_size and not _at_bounds(source) for source, info in sources)

    def take(source: InputSource, size: int, length: int) -> InputRange:
        needs_processes = not screened or source.generator.kind is GeneratorKind.PROGRAM
        if needs_processes and length > _FEWEST_WITH_PROCESSES:
            length = max(length // _FEWER_WITH_PROCESSES, _FEWEST_WITH_PROCESSES)
        start = used[source.generator.name]
        used[source.generator.name] += length
        return InputRange(source._replace(size=size), start, length)

    def at_size(size: int, length: int, corners: int) -> Iterator[InputRange]:
        for source, info in sources:
            if _at_bounds(source):
                if corners:
                    yield take(source, size, corners)
            elif info.takes_size:
                yield take(source, size, length)
            elif not any_sized:
                yield take(source, 0, length)
            elif LARGEST_SMALL_SIZE <= size <= 50:
                yield take(source, 0, max(length // 8, 1))

    for size, length in _FIRST_RANDOM.items():
        yield from at_size(size, length, _FIRST_CORNERS.get(size, 0))
    for source, info in sources:
        if _at_bounds(source):
            named = source._replace(size=FULL_SIZE, mode=DrawMode.NAMED_BOUNDARIES)
            yield from (InputRange(named, index, 1) for index in range(info.boundaries))

    only_corners = all(_at_bounds(source) for source, _ in sources)
    for lap in count():
        for size in _SMALL_SIZES:
            yield from at_size(size, _BULK, _BULK if only_corners else 4)
        # The strides are coprime to the widths, so every size in each band gets its turn.
        yield from at_size(13 + lap * 7 % 18, 100, 4)
        yield from at_size(31 + lap * 7 % 30, 16, 2)
        yield from at_size(61 + lap * 17 % 39, 1, 1)
        if lap % 2:
            yield from at_size(FULL_SIZE, 1, 1)


def _at_bounds(source: InputSource) -> bool:
    return source.generator.kind is GeneratorKind.BOUNDARY
