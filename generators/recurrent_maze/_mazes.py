"""Builds grids and writes them as `input.data`."""

from collections.abc import Sequence
from random import Random

Grid = list[list[str]]


def random_grid(rng: Random, width: int, height: int, cells: Sequence[str]) -> Grid:
    """Each cell is one of `cells`; repeat one to make it likelier."""
    return [[rng.choice(cells) for _ in range(width)] for _ in range(height)]


def walled_in(room: Grid) -> Grid:
    width = len(room[0]) + 2
    return [["#"] * width, *(["#", *row, "#"] for row in room), ["#"] * width]


def plant(rng: Random, grid: Grid, cell: str) -> Grid:
    """Overwrites one cell."""
    row = rng.choice(grid)
    row[rng.randrange(len(row))] = cell
    return grid


def maze_text(rng: Random, grids: list[Grid], turns: int | None = None) -> str:
    """Usually adds a seed and sometimes a start. The first grid must have an open cell."""
    first = grids[0]
    settings = [] if turns is None else [f"turns {turns}"]
    if rng.random() < 0.9:
        settings.append(f"seed {rng.getrandbits(rng.choice((4, 64)))}")
    if rng.random() < 0.5:
        places = [(x, y) for y, row in enumerate(first) for x, at in enumerate(row) if at != "#"]
        column, row = rng.choice(places)
        settings.append(f"start {column} {row}")
    rng.shuffle(settings)
    body = "\n\n".join("\n".join(" ".join(row) for row in grid) for grid in grids)
    return "\n".join([f"{len(first[0])} {len(first)} {len(grids)}", body, *settings]) + "\n"
