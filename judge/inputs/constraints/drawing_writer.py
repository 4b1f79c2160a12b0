"""What the writers that use random numbers have in common."""

from math import floor
from random import Random
from typing import NamedTuple

from judge.inputs.choices import clamp, simplest
from judge.inputs.constraints.backend import Allowance
from judge.inputs.constraints.hinted import HintPool
from judge.inputs.constraints.variables import Survey
from judge.inputs.constraints.writer import Narrowing, Writer
from judge.inputs.sizes import FULL_SIZE

_WORD_BITS = 64
_UNSHARED_VALUES = 1_000_000  # repeated counts that could add up to more always share their bound


class DrawSettings(NamedTuple):
    """What every draw from one constraints.py has in common."""

    function: bool
    narrowing: Narrowing
    survey: Survey
    hints: HintPool | None = None


def reach(size: int, span: int) -> int:
    """Returns how far a variable may go from its simplest value: from `size` up to `span`."""
    if size >= FULL_SIZE or span <= size:
        return span
    width = span.bit_length()
    if width > _WORD_BITS:  # or else even size 1 would give many digits
        width = floor(_WORD_BITS * (width / _WORD_BITS) ** (size / FULL_SIZE))
    bits = width * size // FULL_SIZE
    return max(size, 2**bits // 2)


def reachable(low: int, high: int, size: int) -> tuple[int, int]:
    """Narrows a variable's bounds to what it can reach at this size."""
    distance = reach(size, high - low)
    centre = low if low >= 0 else simplest(low, high)
    return max(low, centre - distance), min(high, centre + distance)


class DrawingWriter(Writer):
    """The base of the writers that draw. `attempt` counts the inputs that were rejected before.

    It tells counts from other values, and keeps repeated counts to the bound on their sum.
    """

    always_plants = True

    def __init__(self, setting: DrawSettings, rng: Random, size: int, attempt: int) -> None:
        Writer.__init__(self, setting.function, setting.narrowing)
        self._survey = setting.survey
        self._rng = rng
        self._attempt = attempt
        # When a `require` keeps failing, other sizes may suit it better.
        self._size = size if attempt < 8 else rng.randint(1, max(size, min(attempt // 8, 30)))
        self._latest: dict[str, int] = {}
        self._shares: dict[str, tuple[int, int]] = {}
        self._allowances: dict[str, Allowance] = {}

    def _count(self, name: str, low: int, high: int) -> int:
        raise NotImplementedError

    def _value(self, name: str, low: int, high: int) -> int:
        raise NotImplementedError

    def choose(self, name: str, low: int, high: int) -> int:
        if name in self._allowances:
            value = self._count(name, low, self._afforded(name, low, high))
        elif name not in self._survey.counts:
            return self._value(name, low, high)
        elif outer := self._survey.repeated_by.get(name):
            value = self._shared_count(name, low, high, self._latest.get(outer, 1))
        else:
            value = self._count(name, low, high)
        self._latest[name] = value
        return value

    def allow(self, name: str, allowance: Allowance) -> None:
        self._allowances[name] = allowance

    def _afforded(self, name: str, low: int, high: int) -> int:
        """Lowers `high` to a variable's share of the declared bound on its sum."""
        left, rounds, factors = self._allowances.pop(name)
        return clamp(self._share(max(left, 0), rounds, factors, low), low, high)

    def _share(self, left: int, rounds: int, factors: int, low: int) -> int:
        share = left // rounds
        return floor(share ** (1 / factors) + 1e-9) if factors > 1 else share

    def _shared_count(self, name: str, low: int, high: int, repeats: int) -> int:
        """Chooses the length of one of several tests, from its share of the upper bound.

        A `require` may bound the sum of the lengths, which tests of full length would exceed.
        """
        if self._attempt % 4 == 0 and repeats * high <= _UNSHARED_VALUES:
            return self._count(name, low, high)
        left, sharers = self._shares.get(name, (0, 0))
        if sharers <= 0:
            halvings = max(0, self._attempt // 4 - 1) % 8
            left, sharers = high >> halvings, max(repeats, 1)
        value = self._count(name, low, clamp(left // sharers, low, high))
        self._shares[name] = left - value, sharers - 1
        return value

    def _near(self, low: int, high: int, size: int) -> int:
        """Draws uniformly from the values that a variable can reach at this size."""
        if high - low > size:
            low, high = reachable(low, high, size)
            if high - low > 1 << 48:  # a float has too few bits
                return self._rng.randint(low, high)
        return low + floor(self._rng.random() * (high - low + 1))
