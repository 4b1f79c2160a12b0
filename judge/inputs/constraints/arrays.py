"""Arrays of codes: how to check, draw, enumerate and repair them."""

from collections.abc import Callable, MutableSequence
from enum import StrEnum
from math import floor
from operator import le
from random import Random
from typing import Any, NamedTuple, Protocol

from judge.inputs.choices import clamp, nth_simplest

# Given how many options there are, answers with the index of one.
Pick = Callable[[int], int]
# The index of the first code that breaks a rule, and how it does.
Fault = tuple[int, str]


class Pattern(StrEnum):
    RANDOM = "random"
    LEAST = "all least"
    MOST = "all most"
    EQUAL = "all equal"
    ASCENDING = "sorted"
    DESCENDING = "reversed"
    ALTERNATING = "alternating"
    EXTREMES = "extremes"


def shuffle(items: MutableSequence[Any], rng: Random) -> None:
    """Shuffles in place, in under half the time of `Random.shuffle`."""
    random = rng.random
    for at in range(1, len(items)):
        other = floor(random() * (at + 1))
        items[at], items[other] = items[other], items[at]


class Shape(Protocol):
    """A sequence of codes between two bounds, with a rule such as "distinct" or "a tree"."""

    @property
    def length(self) -> int: ...
    @property
    def low(self) -> int: ...
    @property
    def high(self) -> int: ...

    def possible(self) -> bool: ...

    def within(self, low: int, high: int) -> "Shape":
        """Returns the same shape with narrower bounds, if it has bounds to narrow."""

    def fault(self, codes: list[int]) -> Fault | None:
        """Finds the first code that breaks the rule. The codes must be within the bounds."""

    def draw(self, rng: Random, pattern: Pattern) -> list[int]: ...

    def pick(self, pick: Pick) -> list[int]:
        """Builds one valid sequence for enumeration, calling `pick` for each decision.

        Different picks give different sequences, and picking 0 gives the simplest.
        """

    def repair(self, codes: list[int]) -> list[int]:
        """Changes codes a little to make them valid. Valid codes stay as they are."""


class Array(NamedTuple):
    length: int
    low: int
    high: int
    distinct: bool = False
    ascending: bool = False

    def possible(self) -> bool:
        needed = self.length if self.distinct else min(self.length, 1)
        return self.length == 0 or 0 < needed <= self.high - self.low + 1

    def within(self, low: int, high: int) -> "Array":
        length, least, most, distinct, ascending = self
        return Array(length, max(low, least), min(high, most), distinct, ascending)

    def fault(self, codes: list[int]) -> Fault | None:
        if self.ascending and not all(map(le, codes, codes[1:])):
            index = next(at for at in range(1, len(codes)) if codes[at] < codes[at - 1])
            return index, "is less than the one before it, but they must be sorted"
        if self.distinct and len(set(codes)) < len(codes):
            first: dict[int, int] = {}
            index = next(at for at, code in enumerate(codes) if first.setdefault(code, at) != at)
            return index, "is there twice, but they must be distinct"
        return None

    def draw(self, rng: Random, pattern: Pattern) -> list[int]:
        if not self.length:
            return []
        codes = self._distinct(rng, pattern) if self.distinct else self._any(rng, pattern)
        if self.ascending or pattern is Pattern.ASCENDING:
            codes.sort()
        elif pattern is Pattern.DESCENDING:
            codes.sort(reverse=True)
        return codes

    def _any(self, rng: Random, pattern: Pattern) -> list[int]:
        length, low, high = self[:3]
        match pattern:
            case Pattern.LEAST:
                return [low] * length
            case Pattern.MOST:
                return [high] * length
            case Pattern.EQUAL:
                return [rng.randint(low, high)] * length
            case Pattern.ALTERNATING:
                return ([low, high] * (length // 2 + 1))[:length]
            case Pattern.EXTREMES:
                near = [clamp(code, low, high) for code in (low + 1, high - 1, 0)]
                return rng.choices([low, high, low, high, *near], k=length)
        span, random = high - low + 1, rng.random
        if span > 1 << 48:  # a float has too few bits
            bits = span.bit_length() + 16
            return [low + rng.getrandbits(bits) % span for _ in range(length)]
        width = float(span)
        return [low + floor(random() * width) for _ in range(length)]

    def _distinct(self, rng: Random, pattern: Pattern) -> list[int]:
        length, low, high = self[:3]
        if pattern is Pattern.LEAST:
            return list(range(low, low + length))
        if pattern is Pattern.MOST:
            return list(range(high, high - length, -1))
        if high - low < 3 * length:
            every = list(range(low, high + 1))
            shuffle(every, rng)
            return every[:length]
        found = dict.fromkeys(self._any(rng, pattern))
        while missing := length - len(found):
            found.update(dict.fromkeys(Array(missing, low, high)._any(rng, Pattern.RANDOM)))
        return list(found)

    def pick(self, pick: Pick) -> list[int]:
        length, low, high = self[:3]
        codes: list[int] = []
        if self.ascending:
            for later in reversed(range(length)):
                top = high - later * self.distinct
                codes.append(nth_simplest(pick(top - low + 1), low, top))
                low = codes[-1] + self.distinct
            return codes
        taken: list[int] = []
        for _ in range(length):
            rank = pick(high - low + 1 - len(taken))
            if self.distinct:
                for used in sorted(taken):
                    rank += used <= rank
                taken.append(rank)
            codes.append(nth_simplest(rank, low, high))
        return codes

    def repair(self, codes: list[int]) -> list[int]:
        if not codes:
            return codes
        low, high = self.low, self.high
        outside = min(codes) < low or max(codes) > high
        if self.distinct and (outside or len(set(codes)) < len(codes)):
            codes = self._spread(codes)
        elif outside:
            codes = [low if code < low else high if code > high else code for code in codes]
        return sorted(codes) if self.ascending else codes

    def _spread(self, codes: list[int]) -> list[int]:
        """Makes the values distinct and within the bounds, keeping their order."""
        spread = codes.copy()
        least = self.low
        order = sorted(range(len(codes)), key=codes.__getitem__)
        for most, index in enumerate(order, self.high - len(codes) + 1):
            spread[index] = clamp(codes[index], least, most)
            least = spread[index] + 1
        return spread
