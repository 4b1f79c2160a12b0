"""Mazes that are each built to end in one of the five ways, wherever the dice send him."""

from collections.abc import Sequence
from random import Random

from _mazes import Grid, maze_text, plant, random_grid, walled_in


def generate(rng: Random) -> str:
    return rng.choice((cleared, trapped, dead, empty_lap, turn_limit))(rng)


def cleared(rng: Random) -> str:
    """Every item is in a room that he cannot leave."""
    return maze_text(rng, _path_to(rng, _room(rng, "1"), on_the_way="0"))


def trapped(rng: Random) -> str:
    """He empties such a room, but there are items beyond it."""
    grids = _path_to(rng, _room(rng, "0"), on_the_way="0012")
    return maze_text(rng, [*grids, _like(rng, grids[0], "19")])


def dead(rng: Random) -> str:
    """The room has a danger in it, so he is never trapped, and its items run out."""
    grids = _path_to(rng, _room(rng, "*"), on_the_way="0123*")
    return maze_text(rng, [*grids, _like(rng, grids[0], "19")])


def empty_lap(rng: Random) -> str:
    """No danger and no wall, and a pile that he is all but sure to miss before he can empty it."""
    width, height = rng.randint(3, 5), rng.randint(3, 5)
    grids = [random_grid(rng, width, height, "0012") for _ in range(rng.randint(1, 4))]
    plant(rng, rng.choice(grids), "999")
    return maze_text(rng, grids)


def turn_limit(rng: Random) -> str:
    """Every open cell has more items than he has acts."""
    width, height = rng.randint(1, 6), rng.randint(1, 6)
    cells = ("#", "302", "650", "999")
    grids = [random_grid(rng, width, height, cells) for _ in range(rng.randint(1, 4))]
    plant(rng, grids[0], "999")
    return maze_text(rng, grids, turns=rng.randint(0, 300))


def _room(rng: Random, certain_cell: str) -> Grid:
    """A grid whose only open cells are one walled room: landing in it is final."""
    inside = random_grid(rng, rng.randint(1, 4), rng.randint(1, 4), "00125")
    return walled_in(plant(rng, inside, certain_cell))


def _path_to(rng: Random, room: Grid, on_the_way: str) -> list[Grid]:
    return [*(_like(rng, room, on_the_way) for _ in range(rng.randint(0, 2))), room]


def _like(rng: Random, grid: Grid, cells: Sequence[str]) -> Grid:
    return random_grid(rng, len(grid[0]), len(grid), cells)
