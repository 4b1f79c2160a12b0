"""Writers that choose at random: anywhere up to a size, or at the bounds."""

from collections.abc import Iterator, Mapping
from math import floor
from random import Random
from typing import NamedTuple

from judge.inputs.choices import clamp, simplest
from judge.inputs.constraints.arrays import Array, Pattern, Shape
from judge.inputs.constraints.backend import Allowance
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.variables import Survey
from judge.inputs.constraints.writer import Narrowing, Writer

FULL_SIZE = 100
_UNSHARED_VALUES = 1_000_000  # repeated counts that could add up to more always share their bound
_PATTERNS = tuple(Pattern)


class DrawSettings(NamedTuple):
    """What every draw from one constraints.py has in common."""

    function: bool
    narrowing: Narrowing
    survey: Survey


def reach(size: int, span: int) -> int:
    """Returns how far a variable may go from its simplest value: from `size` up to `span`."""
    if size >= FULL_SIZE or span <= size:
        return span
    bits = span.bit_length() * size // FULL_SIZE
    return max(size, 2**bits // 2)


class RandomWriter(Writer):
    """Chooses values at random. `attempt` counts the inputs that were rejected before."""

    always_plants = True

    def __init__(self, setting: DrawSettings, rng: Random, size: int, attempt: int) -> None:
        super().__init__(setting.function, setting.narrowing)
        self._survey = setting.survey
        self._rng = rng
        self._attempt = attempt
        # When a `require` keeps failing, other sizes may suit it better.
        self._size = size if attempt < 8 else rng.randint(1, max(size, min(attempt // 8, 30)))
        self._latest: dict[str, int] = {}
        self._shares: dict[str, tuple[int, int]] = {}
        self._allowances: dict[str, Allowance] = {}

    def allow(self, name: str, allowance: Allowance) -> None:
        self._allowances[name] = allowance

    def _afforded(self, name: str, low: int, high: int) -> int:
        """Lowers `high` to a variable's share of the bound on its sum, if it has one."""
        if name not in self._allowances:
            return high
        left, rounds, factors = self._allowances.pop(name)
        share = max(left // rounds, 0)
        return clamp(floor(share ** (1 / factors)) if factors > 1 else share, low, high)

    def choose_lengths(self, name: str, lengths: Array) -> list[int]:
        longest = lengths.low + reach(self._size, lengths.high - lengths.low)
        return super().choose_lengths(name, lengths.within(0, longest))

    def choose(self, name: str, low: int, high: int) -> int:
        if name in self._allowances:
            return self._count(name, low, self._afforded(name, low, high))
        if name not in self._survey.counts:
            return self._value(name, low, high)
        outer = self._survey.repeated_by.get(name)
        if outer is None:
            value = self._count(name, low, high)
        else:
            value = self._shared_count(name, low, high, self._latest.get(outer, 1))
        self._latest[name] = value
        return value

    def _shared_count(self, name: str, low: int, high: int, repeats: int) -> int:
        """Chooses the length of one of several tests, so that their sum keeps to its bound."""
        if self._attempt % 4 == 0 and repeats * high <= _UNSHARED_VALUES:
            return self._count(name, low, high)
        left, sharers = self._shares.get(name, (0, 0))
        if sharers <= 0:
            halvings = max(0, self._attempt // 4 - 1) % 8
            left, sharers = high >> halvings, max(repeats, 1)
        value = self._count(name, low, clamp(left // sharers, low, high))
        self._shares[name] = left - value, sharers - 1
        return value

    def _count(self, name: str, low: int, high: int) -> int:
        if name in self._survey.repeated_by.values():
            # Few long tests are as likely as many short ones.
            return self._near(low, high, self._rng.randint(1, self._size))
        if self._size >= FULL_SIZE:
            return self._rng.randint(high - (high - low) // 10, high)
        return self._near(low, high, self._size)

    def _value(self, name: str, low: int, high: int) -> int:
        return self._near(low, high, self._size)

    def _near(self, low: int, high: int, size: int) -> int:
        if high - low > size:
            distance = reach(size, high - low)
            centre = low if low >= 0 else simplest(low, high)
            if centre + distance < high:
                high = centre + distance
            if centre - distance > low:
                low = centre - distance
            if high - low > 1 << 48:  # a float has too few bits
                return self._rng.randint(low, high)
        return low + floor(self._rng.random() * (high - low + 1))

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        random = self._rng.random
        pattern = Pattern.RANDOM if random() < 0.8 else self._rng.choice(_PATTERNS)
        # Close values give ties and equal neighbours; large ones are the boundary's job too.
        if (roll := random()) < 0.92 and self._size < FULL_SIZE:
            if roll < 0.6:
                distance = reach(self._size, shape.high - shape.low)
            elif roll < 0.85:
                distance = 2 if roll < 0.7 else 1
            else:  # or else a short array would hold only tiny values or huge ones
                distance = reach(1 + floor(random() * FULL_SIZE), shape.high - shape.low)
            centre = simplest(shape.low, shape.high)
            if isinstance(shape, Array) and shape.distinct:
                distance += shape.length
            shape = shape.within(centre - distance, centre + distance)
        return shape.draw(self._rng, pattern)


class CornerWriter(RandomWriter):
    """Chooses values at or near their bounds. Only the counts are kept small by the size."""

    def _count(self, name: str, low: int, high: int) -> int:
        if self._size < FULL_SIZE:
            return super()._count(name, low, high)
        return high if self._rng.random() < 0.6 else self._value(name, low, high)

    def _value(self, name: str, low: int, high: int) -> int:
        rng = self._rng
        if rng.random() < 0.7:
            return clamp(rng.choice((low, high, low, high, high, low + 1, high - 1, 0)), low, high)
        return self._near(low, high, rng.choice((FULL_SIZE, rng.randint(1, FULL_SIZE))))

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        return shape.draw(self._rng, self._rng.choice((*_PATTERNS, *[Pattern.EXTREMES] * 3)))


class Boundary(NamedTuple):
    """One named input at the bounds."""

    name: str
    most: bool  # where scalars go, unless `exceptions` says otherwise
    pattern: Pattern
    exceptions: Mapping[str, bool] = {}


def boundaries(survey: Survey) -> Iterator[Boundary]:
    """Yields the named boundary inputs, those most likely to show a bug first."""
    yield Boundary("least", False, Pattern.LEAST)
    yield Boundary("most", True, Pattern.MOST)
    # With several tests in a file, arrays are longest when there is only one.
    one_test = dict.fromkeys(survey.repeated_by.values(), False)
    if survey.arrays:
        shortest = dict.fromkeys(survey.counts, False)
        yield Boundary("shortest, all most", True, Pattern.MOST, shortest)
        for pattern in Pattern:
            yield Boundary(f"longest, {pattern}", True, pattern, one_test)
    for name in survey.scalars:
        yield Boundary(f"most {name}", False, Pattern.RANDOM, {name: True})
    for name in survey.scalars:
        yield Boundary(f"least {name}", True, Pattern.RANDOM, {name: False})


class BoundaryWriter(RandomWriter):
    """Writes one boundary input, straying further each attempt until every `require` holds."""

    def __init__(
        self, setting: DrawSettings, rng: Random, boundary: Boundary, attempt: int
    ) -> None:
        super().__init__(setting, rng, FULL_SIZE, attempt)
        self._boundary = boundary

    def _count(self, name: str, low: int, high: int) -> int:
        return self._bound(name, low, high, stray=self._attempt >= 6)

    def _value(self, name: str, low: int, high: int) -> int:
        stray = self._attempt > (8 if name in self._boundary.exceptions else 0)
        return self._bound(name, low, high, stray)

    def _bound(self, name: str, low: int, high: int, stray: bool) -> int:
        most = self._boundary.exceptions.get(name, self._boundary.most)
        if not stray or self._rng.random() > (0.3 if self._attempt < 60 else 0.8):
            return high if most else low
        if self._attempt > 20:  # as for a bound on n * m, which only the other extreme meets
            return self._rng.choice((low if most else high, self._near(low, high, self._size)))
        step = self._rng.randint(1, 1 + self._attempt // 8)
        return clamp(high - step if most else low + step, low, high)

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        rng = self._rng
        if self._attempt > 3:
            return shape.draw(rng, self._boundary.pattern if rng.random() < 0.3 else Pattern.RANDOM)
        codes = shape.draw(rng, self._boundary.pattern)
        if self._attempt and codes and isinstance(shape, Array):
            codes[-1] += 1 if codes[-1] < shape.high else -1
            return shape.repair(codes)
        return codes
