"""Decides whether two tokens are the same number within a tolerance."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import dist, hypot, inf
from operator import eq, ne, sub
from typing import NamedTuple

from judge.model.problem import Comparison

LONGEST_NUMBER = 1 << 20  # bytes; a longer token is only text

# On these characters alone, `float` reads just the decimal numbers: no "nan", "inf" or "1_0".
_NUMBER_CHARACTERS = b"0123456789+-.eE"
_SAMPLE = 32  # tokens
_EXACT_INTEGERS = 2.0**53  # below this, a double holds every integer


def as_number(token: bytes) -> float | None:
    """Parses a decimal number to a double, which may be infinite. Returns None for other text."""
    if len(token) > LONGEST_NUMBER or token.strip(_NUMBER_CHARACTERS):
        return None
    try:
        return float(token)
    except ValueError:
        return None


class Tolerance(NamedTuple):
    """The error that is allowed: within either bound. The relative one is a share of the answer."""

    absolute: float = 0.0
    relative: float = 0.0

    @staticmethod
    def of(comparison: Comparison) -> "Tolerance | None":
        absolute, relative = comparison.absolute_tolerance, comparison.relative_tolerance
        if absolute is None and relative is None:
            return None
        return Tolerance(absolute or 0.0, relative or 0.0)

    def accepts(self, expected: bytes, actual: bytes) -> bool:
        """Tests whether two tokens are equal, or are numbers within the tolerance.

        Doubles are tried first, since programs compute in them. Exact arithmetic decides for
        numbers that doubles cannot hold, and for an error of exactly the tolerance, which they may
        round up.
        """
        if expected == actual:
            return True
        wanted, got = as_number(expected), as_number(actual)
        if wanted is None or got is None:
            return False
        huge_integer = abs(wanted) >= _EXACT_INTEGERS and expected.lstrip(b"+-").isdigit()
        if not huge_integer and self.holds_for(wanted, got):
            return True
        if abs(wanted - got) > self.max_distance(wanted, got):
            return False
        return self._accepts_exactly(expected.decode(), actual.decode())

    def holds_for(self, wanted: float, got: float) -> bool:
        error = abs(wanted - got)
        return error < inf and (error <= self.absolute or error <= self.relative * abs(wanted))

    def rejected(self, expected: list[bytes], actual: list[bytes]) -> Iterator[int]:
        """Yields the index of each pair that `accepts` would refuse, faster than calling it."""
        shorter = min(len(expected), len(actual))
        places: Sequence[int] = range(shorter)
        wanted, got = expected[:shorter], actual[:shorter]
        if any(map(eq, wanted[:_SAMPLE], got)):  # words or counters among the numbers, perhaps
            unequal = list(map(ne, wanted, got))
            places = list(compress(places, unequal))
            wanted, got = list(compress(wanted, unequal)), list(compress(got, unequal))
        uncertain = self._uncertain(wanted, got)
        return (places[i] for i in uncertain if not self.accepts(wanted[i], got[i]))

    def max_distance(self, one: float, other: float = 0.0) -> float:
        """Returns a distance beyond which no number can match either of these."""
        if self.relative >= 1:
            return inf
        size = max(abs(one), abs(other))
        rounding = size * 1e-15 + 1e-300
        return max(self.absolute, size * self.relative / (1 - self.relative)) * 1.001 + rounding

    def _uncertain(self, expected: list[bytes], actual: list[bytes]) -> Iterable[int]:
        """Returns the indexes of the pairs that a quick test in doubles does not accept."""
        everything = range(len(expected))
        if any(b"".join(side).translate(None, _NUMBER_CHARACTERS) for side in (expected, actual)):
            return everything
        try:
            wanted, got = list(map(float, expected)), list(map(float, actual))
        except ValueError:
            return everything
        if hypot(*wanted) >= _EXACT_INTEGERS:  # at least the largest of them, and quick to find
            return everything
        absolute, relative = self
        if dist(wanted, got) <= absolute / 2:
            return ()
        return [
            index
            for index, error in enumerate(map(abs, map(sub, wanted, got)))
            if error > absolute and (error > relative * abs(wanted[index]) or error == inf)
        ]

    def _accepts_exactly(self, expected: str, actual: str) -> bool:
        import decimal

        # The precision holds both numbers and both bounds exactly. The error may need more digits,
        # but rounding it up cannot carry it past a bound that fits.
        context = decimal.Context(
            prec=len(expected) + len(actual) + 20,
            rounding=decimal.ROUND_UP,
            Emin=decimal.MIN_EMIN,
            Emax=decimal.MAX_EMAX,
            traps=[decimal.Overflow, decimal.Underflow],
        )
        try:
            wanted, got, absolute, relative = map(
                context.create_decimal, (expected, actual, repr(self.absolute), repr(self.relative))
            )
            error = context.abs(context.subtract(wanted, got))
            return error <= absolute or error <= context.multiply(relative, context.abs(wanted))
        except decimal.DecimalException:  # an exponent of more than 18 digits
            return False
