"""Arrays with a structure that uniform values almost never have, such as runs or few values."""

from collections.abc import Callable
from math import floor
from random import Random

from judge.inputs.choices import simplest
from judge.inputs.constraints.arrays import Array, Pattern


def log_uniform(rng: Random, most: int) -> int:
    """Draws from 1 to `most`, with every number of digits as likely as any other."""
    top = 2 << floor(rng.random() * most.bit_length())
    return rng.randint(top // 2, min(top - 1, most)) if most > 1 else 1


def edited(rng: Random, codes: list[int], low: int, high: int, *, resize: bool) -> list[int]:
    """Returns a copy with one to four elements replaced, swapped, inserted or deleted."""
    codes = codes.copy()
    for _ in range(rng.choice((1, 1, 1, 2, 2, 3, 4))):
        kind = rng.randrange(6 if resize else 3)
        if kind == 3 or (resize and not codes):
            codes.insert(rng.randint(0, len(codes)), rng.randint(low, high))
        elif codes:
            at = rng.randrange(len(codes))
            if kind == 0:
                codes[at] = rng.randint(low, high)
            elif kind == 1:
                codes[at] = min(max(codes[at] + rng.choice((-1, 1)), low), high)
            elif kind == 2:
                codes[at : at + 2] = codes[at : at + 2][::-1]
            elif kind == 4:
                codes.insert(at, codes[at])
            else:
                del codes[at]
    return codes


def resembling(rng: Random, other: list[int], array: Array) -> list[int]:
    """Makes an array from a part of another, often with a few edits. It may need repair."""
    start = rng.choice((0, rng.randint(0, max(len(other) - array.length, 0))))
    codes = _cycled(other[start:], array.length)
    return codes if rng.random() < 0.3 else edited(rng, codes, array.low, array.high, resize=False)


def _values(rng: Random, array: Array, count: int) -> list[int]:
    pattern = Pattern.RANDOM if rng.random() < 0.8 else Pattern.EXTREMES
    return Array(count, array.low, array.high).draw(rng, pattern)


def _cycled(codes: list[int], length: int) -> list[int]:
    return (codes * (length // len(codes) + 1))[:length]


def _sparse(rng: Random, array: Array) -> list[int]:
    usual = simplest(array.low, array.high) if rng.random() < 0.8 else array.high
    codes, random = [usual] * array.length, rng.random
    for code in _values(rng, array, log_uniform(rng, array.length // 3 + 1)):
        codes[floor(random() * array.length)] = code
    return codes


def _few_values(rng: Random, array: Array) -> list[int]:
    values = _values(rng, array, rng.randint(2, 5))
    return rng.choices(values, [rng.random() + 0.05 for _ in values], k=array.length)


def _runs(rng: Random, array: Array) -> list[int]:
    longest, random = 1 + log_uniform(rng, array.length), rng.random
    codes: list[int] = []
    for code in _values(rng, array, 2 * array.length // longest + 1):
        codes += [code] * (1 + floor(random() * longest))
    return _cycled(codes, array.length)


def _close_values(rng: Random, array: Array) -> list[int]:
    [centre] = _values(rng, array, 1)
    distance = log_uniform(rng, array.length)
    near = Array(array.length, array.low, array.high).within(centre - distance, centre + distance)
    return near.draw(rng, Pattern.RANDOM)


def _periodic(rng: Random, array: Array) -> list[int]:
    return resembling(rng, _values(rng, array, log_uniform(rng, array.length // 2)), array)


def _mirrored(rng: Random, array: Array) -> list[int]:
    half = _values(rng, array, (array.length + 1) // 2)
    if rng.random() < 0.3:
        half.sort()
    return resembling(rng, half + half[: array.length // 2][::-1], array)


def _nearly_sorted(rng: Random, array: Array) -> list[int]:
    codes = array.draw(rng, rng.choice((Pattern.ASCENDING, Pattern.DESCENDING)))
    one, other = rng.randrange(len(codes)), rng.randrange(len(codes))
    codes[one], codes[other] = codes[other], codes[one]
    return codes


def _any_magnitude(rng: Random, array: Array) -> list[int]:
    centre, bits, random = simplest(array.low, array.high), array.high - array.low, rng.random
    bits = bits.bit_length()
    values = _values(rng, array, array.length)
    return [centre + (value - centre >> floor(random() * bits)) for value in values]


# Each takes an array that is not empty, and keeps to its bounds but not to its other rules.
TEXTURES: tuple[Callable[[Random, Array], list[int]], ...] = (
    *(_sparse, _sparse, _few_values, _few_values, _runs, _close_values),
    *(_periodic, _mirrored, _nearly_sorted, _any_magnitude),
)
