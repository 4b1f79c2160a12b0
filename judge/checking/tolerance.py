"""When two tokens are the same number, near enough."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from math import inf
from operator import ne
from typing import NamedTuple

from judge.model.problem import Comparison

LONGEST_NUMBER = 1 << 20  # bytes; a longer token is only text

# On these characters alone, `float` reads just the decimal numbers: no "nan", "inf" or "1_0".
_NUMBER_CHARACTERS = b"0123456789+-.eE"
_EXACT_INTEGERS = 2.0**53  # below this, a double holds every integer


def as_number(token: bytes) -> float | None:
    """The nearest double to a decimal number, which may be infinite; None for any other token."""
    if len(token) > LONGEST_NUMBER or token.strip(_NUMBER_CHARACTERS):
        return None
    try:
        return float(token)
    except ValueError:
        return None


class Tolerance(NamedTuple):
    """Either bound suffices. The relative one is a share of the answer."""

    absolute: float = 0.0
    relative: float = 0.0

    @staticmethod
    def of(comparison: Comparison) -> "Tolerance | None":
        absolute, relative = comparison.absolute_tolerance, comparison.relative_tolerance
        if absolute is None and relative is None:
            return None
        return Tolerance(absolute or 0.0, relative or 0.0)

    def accepts(self, expected: bytes, actual: bytes) -> bool:
        """Whether two tokens are equal, or are numbers within the tolerance.

        Doubles have the first word, since programs compute in them. Exact arithmetic decides what
        they cannot hold, and rescues an error of exactly the tolerance, which they may round up.
        """
        if expected == actual:
            return True
        wanted, got = as_number(expected), as_number(actual)
        if wanted is None or got is None:
            return False
        huge_integer = abs(wanted) >= _EXACT_INTEGERS and expected.lstrip(b"+-").isdigit()
        if not huge_integer and self.holds_for(wanted, got):
            return True
        return self._accepts_exactly(expected.decode(), actual.decode())

    def holds_for(self, wanted: float, got: float) -> bool:
        error = abs(wanted - got)
        return error < inf and (error <= self.absolute or error <= self.relative * abs(wanted))

    def first_rejected(self, expected: Sequence[bytes], actual: Sequence[bytes]) -> int | None:
        """The first pair that `accepts` refuses, found many times faster than by asking it."""
        unequal = list(map(ne, expected, actual))
        wanted, got = list(compress(expected, unequal)), list(compress(actual, unequal))
        for doubtful in self._doubtful(wanted, got):
            if not self.accepts(wanted[doubtful], got[doubtful]):
                return list(compress(count(), unequal))[doubtful]
        return None

    def reach(self, number: float) -> float:
        """A distance beyond which nothing matches this number, as either answer or output."""
        if self.relative >= 0.5 or abs(number) == inf:
            return inf
        rounding = abs(number) * 1e-15 + 1e-300
        return (
            max(self.absolute, self.relative * abs(number) / (1 - self.relative)) * 1.001 + rounding
        )

    def _doubtful(self, expected: list[bytes], actual: list[bytes]) -> Iterable[int]:
        """The pairs that plain doubles do not settle as matching."""
        everything = range(len(expected))
        if b"".join(expected + actual).translate(None, _NUMBER_CHARACTERS):
            return everything
        absolute, relative = self
        try:
            return [
                index
                for index, wanted, got in zip(
                    everything, map(float, expected), map(float, actual), strict=True
                )
                if not (
                    (size := abs(wanted)) < _EXACT_INTEGERS
                    and ((error := abs(wanted - got)) <= absolute or error <= relative * size)
                )
            ]
        except ValueError:
            return everything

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
