"""The walker as the assignment has it: one grid in memory, and the rest in a temporary file.

It shares the file format and the random numbers with the reference, but none of the rules, so each
checks the other. Where that one counts a room's items to see a trap, this one searches for a
witness that there is no trap, and searches again only when the witness is used up.
"""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable, Iterator
from io import BufferedRandom
from itertools import product
from typing import TYPE_CHECKING

from _maze_file import DANGER, WALL, MazeReader, standard_input, write_grids, write_summary
from _splitmix import SplitMix64

if TYPE_CHECKING:
    Cell = tuple[int, int]  # row and column


class Ring:
    """The grids, as records of one size in a file. `cells` and `visited` are the current one's."""

    def __init__(self, maze: MazeReader, file: BufferedRandom) -> None:
        self.width, self.height, self.count = maze.width, maze.height, maze.count
        self.file = file
        self.cells = array("h")
        self.visited = bytearray(self.width * self.height)
        self.items_at_first = 0
        for row in maze.rows():
            self.items_at_first += sum(cell for cell in row if cell > 0)
            self.cells.extend(row)
            if len(self.cells) == len(self.visited):
                file.write(self.cells.tobytes() + self.visited)
                del self.cells[:]
        self.record_size = file.tell() // self.count
        self.cells.extend([0] * len(self.visited))
        self._load(0)

    def _load(self, number: int) -> None:
        self.number = number
        self.file.seek(number * self.record_size)
        self.file.readinto(self.cells)
        self.file.readinto(self.visited)

    def turn_to(self, number: int) -> None:
        self.file.seek(self.number * self.record_size)
        self.file.write(self.cells.tobytes() + self.visited)
        self._load(number)

    def advance(self) -> bool:
        """Turns to the next grid that is not all walls, or returns False if none is left."""
        for number in range(self.number + 1, self.count):
            self.turn_to(number)
            if self.cells.count(WALL) < len(self.cells):
                return True
        return False

    def grids(self) -> Iterator[tuple[array[int], bytearray]]:
        for number in range(self.count):
            self.turn_to(number)
            yield self.cells, self.visited

    def at(self, row: int, column: int) -> int | None:
        """A cell of the current grid; None outside it."""
        inside = 0 <= row < self.height and 0 <= column < self.width
        return self.cells[row * self.width + column] if inside else None

    def open_cell(self, choose: Callable[[int], int]) -> Cell:
        places = [index for index, cell in enumerate(self.cells) if cell != WALL]
        return divmod(places[choose(len(places))], self.width)

    def find_witness(self, start: Cell) -> Cell | None:
        """The nearest place in reach that is not a 0: an item, a danger, or outside the grid."""
        queue, seen = [start], {start}
        for row, column in queue:
            if self.at(row, column) != 0:
                return row, column
            for near in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
                if near not in seen and self.at(*near) != WALL:
                    seen.add(near)
                    queue.append(near)
        return None


class Boy:
    lives = 10
    steps = items = dangers = explored = 0

    def act(self, ring: Ring, row: int, column: int) -> None:
        index = row * ring.width + column
        self.explored += not ring.visited[index]
        ring.visited[index] = True
        if ring.cells[index] == DANGER:
            self.dangers += 1
            self.lives -= 1
        elif ring.cells[index]:
            ring.cells[index] -= 1
            self.items += 1
            if self.items % 4 == 0 and self.lives < 10:  # every fourth item fills the bag
                self.lives += 1


def walk(ring: Ring, boy: Boy, here: Cell, turns_left: int, draw: Callable[[int], int]) -> str:
    witness: Cell | None = None
    items_when_lap_began = 0
    while True:
        boy.act(ring, *here)
        if not boy.lives:
            return "defeat dead"
        if boy.items == ring.items_at_first:
            return "victory cleared"
        if witness is None or ring.at(*witness) == 0:
            witness = ring.find_witness(here)
            if witness is None:
                return "stopped trapped"
        if not turns_left:
            return "stopped turn-limit"
        turns_left -= 1

        target: int | None = WALL
        while target == WALL:
            down, right = divmod(draw(9), 3)
            there = here[0] + down - 1, here[1] + right - 1
            target = ring.at(*there)
        boy.steps += there != here
        here = there
        if target is None:
            if not ring.advance():
                if boy.items == items_when_lap_began:
                    return "victory empty-lap"
                items_when_lap_began = boy.items
                ring.turn_to(0)
            here, witness = ring.open_cell(draw), None


def main() -> None:
    maze = MazeReader(standard_input())
    # Not the tempfile module: importing it takes longer than most of these walks.
    path = os.path.join(os.environ.get("TMPDIR", "."), f"grids-{os.urandom(8).hex()}")
    with open(path, "x+b") as file:
        os.unlink(path)  # it lasts as long as it is open
        ring, boy = Ring(maze, file), Boy()
        settings = maze.settings()
        start = settings.start[::-1] if settings.start else ring.open_cell(lambda count: 0)
        result = walk(ring, boy, start, settings.turns, SplitMix64(settings.seed).draw)
        write_summary(
            result,
            steps=boy.steps,
            items=boy.items,
            unexplored=maze.width * maze.height * maze.count - boy.explored,
            dangers=boy.dangers,
            lives=boy.lives,
        )
        write_grids(maze, ring.grids())


if __name__ == "__main__":
    main()
