"""The order in which inputs are tried. It depends on the inputs' sizes, but never on timing.

The opening has the simplest input, a few small ones, and the main extremes at full size. Sizes
then rise from the least to the largest, quickly and then again slowly. After that, each band of
sizes gets a fixed share of the effort, so it has many inputs if they are short and few if they are
long.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import count, cycle
from typing import NamedTuple

from judge.commands.stress.sources import DescribedSources
from judge.engine.input_source import DrawMode, InputSource
from judge.inputs.sizes import FULL_SIZE, LARGEST_SMALL_SIZE
from judge.model.problem import GeneratorKind

_MAIN_EXTREMES = 8  # of the named boundary inputs
# The number of inputs of each size.
_OPENING = {1: 2, 2: 4, 3: 6, 4: 8, 8: 6}
_OPENING_CORNERS = 4
_RISE = {2: 30, 3: 100, 4: 150, 6: 140, 9: 120, 12: 100, 20: 120, 30: 100, 40: 40}
_RISE_SHARES = (0.125, 0.875)  # slow solutions get no further than the first, quick rise
_RISE_CORNERS = {4: 60, 12: 60, 40: 16}
_SMALL_SIZES = (3, 5, 8, 4, 6, 12, 2, 4, 7, 10)
_FIRST_LENGTH_DIVISOR = 5  # ranges start short, so that even slow solutions see every size


class CaseCost(Enum):
    """How many small cases make a range, and how many bytes of input cost as much as one case."""

    IN_ONE_PROCESS = 1000, 100
    SCREENED = 400, 1500
    PROCESSES = 80, 20_000

    def __init__(self, range_length: int, bytes_per_case: int) -> None:
        self.range_length = range_length
        self.bytes_per_case = bytes_per_case


class _Band(NamedTuple):
    sizes: tuple[int, ...]
    share: float  # of the effort that small random inputs get
    at_bounds: bool = False


_BANDS = (
    _Band((16, 32, 24, 42), 0.3),
    _Band((52, 74, 62, 86), 0.08),
    _Band((FULL_SIZE,), 0.04),
    _Band((4, 12, 8), 0.15, at_bounds=True),
    _Band((32, 62, FULL_SIZE), 0.05, at_bounds=True),
)
_VARIED_SHARE = 0.1
_UNSIZED_SHARE = 0.1
# Walks to the edges between answers, in each range. One costs as much as a hundred cases or more.
_THRESHOLDS = 8
_THRESHOLD_ROUNDS = {CaseCost.IN_ONE_PROCESS: 80, CaseCost.SCREENED: 6, CaseCost.PROCESSES: 1}


class InputRange(NamedTuple):
    """Consecutive inputs of one source."""

    source: InputSource
    start: int
    length: int
    # A failure in a lower stage is preferred. So the extremes, though they are started early,
    # do not hold up the report of a small failure that is found meanwhile.
    stage: int = 0

    @property
    def is_large(self) -> bool:
        """True if the inputs may be long, or hold large values."""
        source = self.source
        is_plain = source.mode in (DrawMode.RANDOM, DrawMode.ENUMERATED) and not _at_bounds(source)
        return source.size > LARGEST_SMALL_SIZE or not is_plain

    @property
    def is_full_size(self) -> bool:
        return self.source.size >= FULL_SIZE

    def after(self, done: int) -> "InputRange":
        return self._replace(start=self.start + done, length=self.length - done)


MeasureBytes = Callable[[InputSource], int]  # the usual length of a source's inputs


def exhaustive_plan(source: InputSource, cost: CaseCost) -> Iterator[InputRange]:
    enumerated = source._replace(mode=DrawMode.ENUMERATED)
    length = cost.range_length
    return (InputRange(enumerated, start, length) for start in count(0, length))


def random_plan(
    sources: DescribedSources, cost: CaseCost, measure: MeasureBytes
) -> Iterator[InputRange]:
    """Yields ranges without end."""
    planner = _Planner(sources, cost, measure)
    yield from planner.opening()
    for share in _RISE_SHARES:
        yield from planner.rise(share)
    yield from planner.rounds()


def _at_bounds(source: InputSource) -> bool:
    return source.generator.kind is GeneratorKind.BOUNDARY


class _Planner:
    def __init__(self, sources: DescribedSources, cost: CaseCost, measure: MeasureBytes) -> None:
        self._cost = cost
        self._measure = measure
        self._used: Counter[tuple[str, DrawMode]] = Counter()
        self._corners = [source for source, _ in sources if _at_bounds(source)]
        self._boundaries = max(info.boundaries for _, info in sources) if self._corners else 0
        sized = [source for source, info in sources if info.takes_size and not _at_bounds(source)]
        self._unsized = [source for source, info in sources if not info.takes_size]
        self._sized = sized or ([] if self._unsized else self._corners)

    def opening(self) -> Iterator[InputRange]:
        """Yields the plan's first ranges: small inputs, then the main extremes; 40 at most."""
        yield from self._named_boundaries(1, stage=0)
        sharers = len(self._sized) + len(self._unsized)
        for size, length in _OPENING.items():
            for source in self._sized:
                yield self._take(source, size, length // sharers)
        for source in self._unsized:
            yield self._take(source, 0, sum(_OPENING.values()) // sharers)
        for source in self._corners:
            yield self._take(source, 4, _OPENING_CORNERS)
        yield from self._named_boundaries(_MAIN_EXTREMES, stage=1)
        for source in self._sized:
            if not source.generator.is_constraints:
                yield self._take(source, FULL_SIZE, 1, stage=1)

    def rise(self, share: float) -> Iterator[InputRange]:
        unsized_share = share * _UNSIZED_SHARE if self._sized else share
        for size, length in _RISE.items():
            corners = _RISE_CORNERS.get(size, 0)
            for source in self._sized:
                yield self._take(source, size, self._scaled(source, round(length * share)))
            for source in self._unsized:
                yield self._take(source, 0, self._scaled(source, round(length * unsized_share)))
            for source in self._corners:
                yield self._take(source, size, self._scaled(source, round(corners * share)))
            if size == 4:
                yield from self._varied(round(60 * share), stage=0)
        yield from self._thresholds(round(_THRESHOLDS * share))

    def rounds(self) -> Iterator[InputRange]:
        """Yields rounds without end: small inputs, then a range from each band of larger sizes."""
        bands = [
            self._band(source, band)
            for band in _BANDS
            for source in (self._corners if band.at_bounds else self._sized)
        ]
        for step, size in enumerate(cycle(_SMALL_SIZES)):
            share = _effort(step)
            for source in self._sized:
                yield self._take(source, size, self._length(source, share), stage=1)
            for source in self._unsized:
                own = share * _UNSIZED_SHARE if self._sized else share
                yield self._take(source, 0, self._length(source, own), stage=1)
            yield from self._named_boundaries(2, stage=1)
            for band in bands:
                yield next(band)
            if step % 2:
                yield from self._varied(round(2000 * _VARIED_SHARE * share), stage=1)
            elif step % _THRESHOLD_ROUNDS[self._cost] == 0:
                yield from self._thresholds(round(_THRESHOLDS * share))

    def _band(self, source: InputSource, band: _Band) -> Iterator[InputRange]:
        """Yields a band's range for each round, as long as the band's accumulated budget allows.

        The range is empty while that budget is below the cost of one input.
        """
        sizes = cycle(band.sizes)
        size, saved, untried = next(sizes), 0.0, set(band.sizes)
        for step in count():
            saved += band.share * _effort(step) * self._cost_of(source).range_length
            length = 0
            if step % 2:  # fewer, longer ranges cost less to send
                bytes_each = self._measure(source._replace(size=size))
                cost = 1 + bytes_each / self._cost_of(source).bytes_per_case
                length = max(int(saved / cost), size in untried)
                saved = max(saved - length * cost, 0)
            yield self._take(source, size, length, stage=1)
            if length:
                untried.discard(size)
                size = next(sizes)

    def _named_boundaries(self, most: int, stage: int) -> Iterator[InputRange]:
        for source in self._corners:
            named = source._replace(mode=DrawMode.NAMED_BOUNDARIES)
            left = self._boundaries - self._used[named.generator.name, named.mode]
            yield self._take(named, FULL_SIZE, min(most, left), stage)

    def _varied(self, length: int, stage: int) -> Iterator[InputRange]:
        for source in self._sized:
            if source.generator.kind is GeneratorKind.RANDOM:
                varied = source._replace(mode=DrawMode.VARIED)
                yield self._take(varied, LARGEST_SMALL_SIZE, self._scaled(source, length), stage)

    def _thresholds(self, length: int) -> Iterator[InputRange]:
        for source in self._sized:
            if (
                source.generator.kind is GeneratorKind.RANDOM
                and self._cost is not CaseCost.PROCESSES
            ):
                bisected = source._replace(mode=DrawMode.THRESHOLDS)
                yield self._take(bisected, LARGEST_SMALL_SIZE, length, stage=1)

    def _cost_of(self, source: InputSource) -> CaseCost:
        is_program = source.generator.kind is GeneratorKind.PROGRAM
        if is_program and self._cost is CaseCost.IN_ONE_PROCESS:
            return CaseCost.SCREENED
        return self._cost

    def _length(self, source: InputSource, share: float) -> int:
        return max(round(share * self._cost_of(source).range_length), 1)

    def _scaled(self, source: InputSource, length: int) -> int:
        """Shortens a range if each of its cases needs a process."""
        if self._cost_of(source) is not CaseCost.PROCESSES:
            return length
        return max(length // 8, min(length, 6))

    def _take(self, source: InputSource, size: int, length: int, stage: int = 0) -> InputRange:
        key = source.generator.name, source.mode
        self._used[key] += length
        return InputRange(source._replace(size=size), self._used[key] - length, length, stage)


def _effort(step: int) -> float:
    """Returns the length of a step's ranges, as a share of their final length."""
    return min((1 + step / 3) / _FIRST_LENGTH_DIVISOR, 1)
