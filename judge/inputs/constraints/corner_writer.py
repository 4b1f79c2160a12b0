"""The writer of random inputs with large values, however short they are."""

from random import Random

from judge.inputs.choices import clamp, simplest
from judge.inputs.constraints.arrays import Pattern, Shape
from judge.inputs.constraints.drawing_writer import DrawSettings
from judge.inputs.constraints.random_writer import RandomWriter
from judge.inputs.constraints.textures import log_uniform
from judge.inputs.sizes import FULL_SIZE

_CORNER_PATTERNS = (*Pattern, *[Pattern.EXTREMES] * 3)
_EVEN_INPUTS = 0.5


class CornerWriter(RandomWriter):
    """Chooses values at or near their bounds. Only the counts are kept small by the size.

    Some short inputs instead have all their values spread evenly between the bounds. Those are in
    proportion to each other as the problem means them, such as distances to speeds and times.
    """

    def __init__(self, setting: DrawSettings, rng: Random, size: int, attempt: int) -> None:
        RandomWriter.__init__(self, setting, rng, size, attempt)
        self._is_even = size < FULL_SIZE and rng.random() < _EVEN_INPUTS

    def _count(self, name: str, low: int, high: int) -> int:
        if self._size < FULL_SIZE:
            return super()._count(name, low, high)
        return high if self._rng.random() < 0.6 else corner_value(self._rng, low, high)

    def _value(self, name: str, low: int, high: int) -> int:
        if self._is_even:
            return self._near(low, high, FULL_SIZE)
        known = self._known(low, high, FULL_SIZE) if self._hints or self._previous else None
        return corner_value(self._rng, low, high) if known is None else known

    def _drawn(self, shape: Shape) -> list[int]:
        if self._is_even:
            return shape.draw(self._rng, Pattern.RANDOM)
        if shape.length > 2 and self._rng.random() < 0.3 and (codes := self._textured(shape)):
            return codes
        return shape.draw(self._rng, self._rng.choice(_CORNER_PATTERNS))


def corner_value(rng: Random, low: int, high: int) -> int:
    """Draws a value that is mostly at or next to a bound, and otherwise of any magnitude."""
    roll = rng.random()
    if roll < 0.65:
        return clamp(rng.choice((low, high, low, high, high, low + 1, high - 1, 0)), low, high)
    if roll < 0.8:
        return rng.randint(low, high)
    centre, distance = simplest(low, high), log_uniform(rng, high - low)
    return rng.randint(max(low, centre - distance), min(high, centre + distance))
