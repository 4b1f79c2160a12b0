"""Reads `input.data` and writes `output.data`, a row at a time. The rules of the walk are not here.

Like any contest solution, this expects valid input: saying what is wrong with a file is the
validator's job. It merely raises ValueError rather than read lines of the wrong shape.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

WALL, DANGER = -1, -2  # any other cell is its number of items


@lru_cache(maxsize=None)  # millions of cells, but few different ones
def from_text(word: str) -> int:
    return WALL if word == "#" else DANGER if word == "*" else int(word)


@lru_cache(maxsize=None)
def to_text(cell: int) -> str:
    return "#" if cell == WALL else "*" if cell == DANGER else str(cell)


class MazeReader:
    """The header is read at once; then take all of `rows()`, and then `settings()`."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = filter(None, map(str.split, lines))
        self.width, self.height, self.count = map(int, next(self._lines, ()))

    def rows(self) -> Iterator[list[int]]:
        for _ in range(self.height * self.count):
            words = next(self._lines, ())
            if len(words) != self.width:
                raise ValueError("the rows do not fit the header")
            yield list(map(from_text, words))

    def settings(self) -> Settings:
        settings = Settings()
        for name, *values in self._lines:
            if name == "start" and len(values) == 2:
                settings.start = int(values[0]), int(values[1])
            elif name == "seed" and len(values) == 1:
                settings.seed = int(values[0])
            elif name == "turns" and len(values) == 1:
                settings.turns = int(values[0])
            else:
                raise ValueError("a line after the grids is not start, seed or turns")
        return settings


class Settings:
    start: tuple[int, int] | None = None  # column and row; None for the first open cell
    seed: int = 0
    turns: int = 1_000_000


def standard_input() -> Iterable[str]:
    """Its lines, even with a byte-order mark or another system's line ends."""
    return open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False)


def write_summary(
    result: str, *, steps: int, items: int, unexplored: int, dangers: int, lives: int
) -> None:
    print(f"result {result}\nsteps {steps}\nitems {items}")
    print(f"unexplored {unexplored}\ndangers {dangers}\nlives {lives}")


def write_grids(maze: MazeReader, grids: Iterable[tuple[Sequence[int], Sequence[int]]]) -> None:
    """Each grid is its cells and its visited flags, both in reading order."""
    sys.stdout.write(f"{maze.width} {maze.height} {maze.count}")
    for cells, visited in grids:
        sys.stdout.write("\n")  # ends the header, and then parts the grids
        for first in range(0, len(cells), maze.width):
            end = first + maze.width
            row = (*cells[first:end], *visited[first:end])
            sys.stdout.write(" ".join(map(to_text, row)) + "\n")
