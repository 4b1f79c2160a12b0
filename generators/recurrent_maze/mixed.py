"""Mazes with no plan: open, crowded, deadly and solid grids in any order, and any ending."""

from math import isqrt
from random import Random

from _mazes import maze_text, plant, random_grid, walled_in

TERRAINS = (
    "0123456789#*",  # like the assignment's
    "00001#",  # nearly empty
    "0001########",  # pockets, and doors at their corners
    "1234****#",  # lives go down and up
    "#",  # a grid to be skipped
)


def generate(rng: Random, size: int) -> str:
    longest_side = min(3 + isqrt(size), 1000)
    width, height = rng.randint(1, longest_side), rng.randint(1, longest_side)
    grids = []
    for _ in range(rng.randint(1, 5)):
        terrain = rng.choice(TERRAINS)
        if min(width, height) >= 3 and rng.random() < 0.2:
            grids.append(walled_in(random_grid(rng, width - 2, height - 2, terrain)))
        else:
            grids.append(random_grid(rng, width, height, terrain))
    plant(rng, grids[0], rng.choice("05*"))
    return maze_text(rng, grids, turns=rng.choice((rng.randint(0, 20), 10 * size, 20 * size)))
