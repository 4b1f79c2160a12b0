"""Reads `input.data` and writes `output.data`, a row at a time. The rules of the walk are not here.

Like any contest solution, this expects valid input: saying what is wrong with a file is the
validator's job. It raises ValueError only where it would otherwise misread one.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence

# Any other cell is its number of items.
WALL, DANGER = -1, -2
CODES = {"#": WALL, "*": DANGER}
SYMBOLS = {WALL: "#", DANGER: "*"}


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
            yield [CODES.get(word) or int(word) for word in words]

    def settings(self) -> "Settings":
        settings = Settings()
        for words in self._lines:
            match words:
                case ["start", column, row]:
                    settings.start = int(column), int(row)
                case ["seed", seed]:
                    settings.seed = int(seed)
                case ["turns", turns]:
                    settings.turns = int(turns)
                case _:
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
    print(maze.width, maze.height, maze.count)
    for number, (cells, visited) in enumerate(grids):
        if number:
            print()
        for first in range(0, len(cells), maze.width):
            row = slice(first, first + maze.width)
            values = (*cells[row], *visited[row])
            print(" ".join([SYMBOLS.get(value) or str(value) for value in values]))
