"""Where the generators put the start and the exit."""

from random import Random

Arguments = tuple[int, int, int, int, int, int, int]


def start_and_exit(rng: Random, n: int, m: int) -> tuple[int, int, int, int]:
    """Two different cells, often on an edge or in a corner, where off-by-one mistakes show."""

    def coordinate(last: int) -> int:
        return rng.choice((1, last, rng.randint(1, last), rng.randint(1, last)))

    while True:
        x, y, r, c = coordinate(n), coordinate(m), coordinate(n), coordinate(m)
        if (x, y) != (r, c):
            return x, y, r, c
