"""A `random.Random` that records its results, and one that replays such a record.

Plain generation never uses them. Only an input that has failed is made again, with the same seed.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, MutableSequence, Sequence
from random import Random
from typing import Any

from judge.inputs.choices import Queues, Recording, Rejected, Site, clamp
from judge.inputs.constraints.arrays import Array

_FLOATS = 1 << 53  # `random()` is a whole number below this, divided by it
_OWN_FILES = (__file__, random.__file__)
_SIMPLEST_GUESSES = 2


class RecordingRandom(Random):
    """A `Random` that gives the same results as `Random(seed)`, and records each one.

    The methods that it inherits call the ones overridden here, so they are recorded too.
    """

    def __init__(self, seed: int) -> None:
        self._real = Random(seed)
        self.gauss_next = None
        self.recording = Recording.empty()

    def sharing_record(self, seed: Any) -> "RecordingRandom":
        """Returns a second generator, whose choices go into the same record."""
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), _real=Random(seed))
        other.gauss_next = None
        return other

    def _one(self, site: Site, low: int, high: int, draw: Callable[[], int]) -> int:
        return draw()

    def _many(self, site: Site, shape: Array, draw: Callable[[], list[int]]) -> list[int]:
        return draw()

    def _choose(self, low: int, high: int, draw: Callable[[], int]) -> int:
        site = _calling_site()
        value = self._one(site, low, high, draw)
        self.recording.add(site, (value,), low, high)
        return value

    def _choose_distinct(
        self, count: int, among: range, draw: Callable[[], list[int]]
    ) -> list[int]:
        site, shape = _calling_site(), Array(count, among.start, among.stop - 1, distinct=True)
        values = self._many(site, shape, draw)
        self.recording.add(site, values, shape.low, shape.high)
        return values

    def seed(self, *arguments: Any, **options: Any) -> None:
        self._real.seed(*arguments, **options)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return (*self._real.getstate()[:2], self.gauss_next)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._real.setstate(state)
        self.gauss_next = state[2]

    def random(self) -> float:
        return self._choose(0, _FLOATS - 1, lambda: int(self._real.random() * _FLOATS)) / _FLOATS

    def getrandbits(self, k: int, /) -> int:
        return self._choose(0, (1 << k) - 1, lambda: self._real.getrandbits(k))

    def _randbelow(self, n: int) -> int:
        return self._choose(0, n - 1, lambda: self._real.randrange(n))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        # Noted as the value and not as an offset, so that it shrinks towards 0.
        if type(start) is type(stop) is int and step == 1 and start < stop:
            return self._choose(start, stop - 1, lambda: self._real.randrange(start, stop))
        return super().randrange(start, stop, step)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)  # newer Pythons would go around `randrange`

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        usual = counts is None and isinstance(population, Sequence) and 0 <= k <= len(population)
        if not usual:
            return super().sample(population, k, counts=counts)
        numbers = isinstance(population, range) and population.step == 1
        among = population if numbers else range(len(population))
        chosen = self._choose_distinct(k, among, lambda: self._real.sample(among, k))
        return chosen if numbers else [population[index] for index in chosen]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        # Noted as where each element goes: deleting one then leaves the others in their order.
        def destinations() -> list[int]:
            sources = list(places)
            self._real.shuffle(sources)
            return sorted(places, key=sources.__getitem__)

        places, elements = range(len(x)), list(x)
        for place, element in zip(
            self._choose_distinct(len(x), places, destinations), elements, strict=True
        ):
            x[place] = element


class ReplayingRandom(RecordingRandom):
    def __init__(self, sites: Sequence[Site], values: Sequence[int]) -> None:
        super().__init__(0)
        self._queues = Queues(sites, values)
        self._guesses: Counter[Site] = Counter()
        self._most = 4 * len(values) + 10_000

    def _one(self, site: Site, low: int, high: int, draw: Callable[[], int]) -> int:
        value = self._queues.one(site)
        if value is not None:
            return clamp(value, low, high)
        if len(self.recording.values) > self._most:
            raise Rejected
        # A loop that draws until it gets something new would never end on the simplest value.
        self._guesses[site] += 1
        return clamp(0, low, high) if self._guesses[site] <= _SIMPLEST_GUESSES else draw()

    def _many(self, site: Site, shape: Array, draw: Callable[[], list[int]]) -> list[int]:
        return shape.repair(self._queues.many(site, shape.length))


def _calling_site() -> Site:
    """Identifies the calling line and its caller, since a helper may serve several variables."""
    frame = sys._getframe(2)
    while frame.f_code.co_filename in _OWN_FILES and frame.f_back:
        frame = frame.f_back
    return frame.f_code.co_firstlineno, frame.f_lineno, frame.f_back and frame.f_back.f_lineno
