"""The largest grids and the longest paths. Three in four have an answer."""

from random import Random

from _cells import Arguments, start_and_exit


def generate(rng: Random) -> Arguments:
    n, m = rng.choice((50, 50, 49)), rng.choice((50, 50, 49))
    x, y, r, c = start_and_exit(rng, n, m)
    parity = (abs(x - r) + abs(y - c)) % 2
    k = rng.choices((2500 - parity, 2499 + parity), weights=(3, 1))[0]
    return n, m, x, y, r, c, k
