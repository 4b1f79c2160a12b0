"""Fits measurements to a complexity class, such as n log n."""

import math
from collections.abc import Sequence
from statistics import fmean, linear_regression, pstdev
from typing import NamedTuple

from judge.model.scale import Fit, Growth

_TERMS = {  # the power of n, and of log n
    Growth.CONSTANT: (0, 0),
    Growth.LOGARITHMIC: (0, 1),
    Growth.LINEAR: (1, 0),
    Growth.LINEARITHMIC: (1, 1),
    Growth.QUADRATIC: (2, 0),
    Growth.CUBIC: (3, 0),
}
_FEWEST_POINTS = 3
_WINDOW = 40  # values this far below the last say more about lesser terms than about the class
# An error is the spread of log(measured / fitted).
_UNDECIDED_WITHIN, _LOOSE_ABOVE = 0.08, 0.25
_STEEPER_THAN_CUBIC = 3.6
_SHOWS_LINEAR_GROWTH = 10**6  # by this size, even a tight loop takes a time that can be seen


class Noise(NamedTuple):
    absolute: float
    share: float

    def threshold(self, base: float) -> float:
        """Returns the least excess over the base that counts as growth and not as noise."""
        return max(self.absolute, self.share * base)


TIME_NOISE, MEMORY_NOISE = Noise(0.001, 0.4), Noise(0.7, 0.05)  # seconds, and MiB


def fit(measured: Sequence[tuple[int, float]], noise: Noise = TIME_NOISE) -> Fit:
    """Fits a curve to measurements in order of size. The first few give the start-up cost."""
    base = min(value for _, value in measured[:3])
    size, last = measured[-1]
    floor = max(noise.threshold(base), (last - base) / _WINDOW)
    points: list[tuple[int, float]] = []
    for each, value in reversed(measured):
        enough = len(points) >= _FEWEST_POINTS
        if value - base >= (floor if enough else noise.threshold(base)):
            points.append((each, math.log(value - base)))
        elif enough or not points:
            break
    if len(points) < _FEWEST_POINTS:
        is_flat = not points and size >= _SHOWS_LINEAR_GROWTH
        return Fit(last, classes=(Growth.CONSTANT, Growth.LOGARITHMIC) if is_flat else ())

    sizes, logs = [each for each, _ in points], [log for _, log in points]
    exponent = linear_regression(list(map(math.log, sizes)), logs).slope

    def residuals(curve: Fit) -> list[float]:
        return [log - curve.log_factor(each) for each, log in points]

    curves = {growth: Fit(base, size, 0, *terms) for growth, terms in _TERMS.items()}
    # With a rate of its own it can imitate any class over a short range, so it has to be steep.
    if exponent > _STEEPER_THAN_CUBIC:
        curves[Growth.EXPONENTIAL] = Fit(base, size, rate=linear_regression(sizes, logs).slope)
    errors = {growth: pstdev(residuals(curve)) for growth, curve in curves.items()}
    least = min(errors.values())
    classes = sorted(
        (growth for growth in errors if errors[growth] <= least + _UNDECIDED_WITHIN),
        key=errors.__getitem__,
    )[:2]
    best, free = curves[classes[0]], Fit(base, size, power=max(exponent, 0))
    if least > max(_LOOSE_ABOVE, 2 * pstdev(residuals(free))) and not best.rate:
        best = free
    best = best._replace(is_loose=best is free or least > 2 * _LOOSE_ABOVE)
    excess = math.exp(fmean(residuals(best)[:2]))
    return best._replace(excess=excess, classes=tuple(classes), exponent=exponent)
