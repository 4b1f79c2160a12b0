"""Near-impossible inputs: k is too small, exact, of the wrong parity, or just enough."""

from random import Random

from _cells import Arguments, start_and_exit


def generate(rng: Random, size: int) -> Arguments:
    longest_side = min(2 + size // 2, 50)
    n, m = rng.randint(2, longest_side), rng.randint(2, longest_side)
    x, y, r, c = start_and_exit(rng, n, m)
    spare = rng.choice((0, -2, -1, 1, 2, 4))
    return n, m, x, y, r, c, max(1, abs(x - r) + abs(y - c) + spare)
