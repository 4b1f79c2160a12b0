"""The walker, with the whole maze in one flat array.

With no arguments it reads standard input, as a judged solution does. To run it by hand:

    python in_memory.py input.data --seed 7 --start 0 0 --trace
"""

from __future__ import annotations

import sys
from array import array
from bisect import bisect_left
from collections.abc import Callable

from _maze_file import DANGER, WALL, MazeReader, standard_input, write_grids, write_summary
from _splitmix import SplitMix64

FULL_LIVES = 10
FULL_BAG = 4
STAY = 4


class Walk:
    """A position is an index into `cells`: the grids end to end, each in reading order."""

    # The change of row and column for each value of a draw.
    MOVES = tuple((value // 3 - 1, value % 3 - 1) for value in range(9))
    ROOM_DIRECTIONS = MOVES

    def __init__(self, maze: MazeReader) -> None:
        self.maze = maze
        self.area = maze.width * maze.height
        self.cells = array("h")
        for row in maze.rows():
            self.cells.fromlist(row)
        self.settings = maze.settings()
        self.visited = bytearray(len(self.cells))
        self.open_cells = array("i", (at for at, cell in enumerate(self.cells) if cell != WALL))
        self.items_left = sum(cell for cell in self.cells if cell > 0)
        self.lives = FULL_LIVES
        self.turns = self.steps = self.items = self.dangers = self.bag = 0
        self.items_before_lap = 0
        self.items_in_trap: int | None = None  # None unless he is in a room that can trap him
        if not self.open_cells_through(0):
            raise ValueError("the first grid is walls only")
        self.position = self.open_cells[0]
        if self.settings.start:
            self.start_at(*self.settings.start)

    def start_at(self, column: int, row: int) -> None:
        width, height = self.maze.width, self.maze.height
        if column not in range(width) or row not in range(height):
            raise ValueError(f"the start is outside the grid; count from 0 in {width} by {height}")
        self.position = row * width + column
        if self.cells[self.position] == WALL:
            raise ValueError("the start is on a wall; choose an open cell")

    def play(self, draw: Callable[[int], int], watch: Callable[[Walk], None] | None = None) -> str:
        """Walks to the end and returns the result. `watch` is called after every act."""
        self.items_in_trap = self.count_items_in_trap()
        while True:
            self.act()
            if watch:
                watch(self)
            if result := self.ending():
                return result
            if not self.move(draw) and not self.enter_next_grid(draw):
                return "victory empty-lap"

    def act(self) -> None:
        self.visited[self.position] = 1
        cell = self.cells[self.position]
        if cell == DANGER:
            self.lives -= 1
            self.dangers += 1
        elif cell > 0:
            self.cells[self.position] -= 1
            self.items += 1
            self.items_left -= 1
            if self.items_in_trap:
                self.items_in_trap -= 1
            self.bag += 1
            if self.bag == FULL_BAG:
                self.bag = 0
                self.lives = min(self.lives + 1, FULL_LIVES)

    def ending(self) -> str | None:
        if self.lives == 0:
            return "defeat dead"
        if self.items_left == 0:
            return "victory cleared"
        if self.items_in_trap == 0:
            return "stopped trapped"
        if self.turns == self.settings.turns:
            return "stopped turn-limit"
        return None

    def move(self, draw: Callable[[int], int]) -> bool:
        """Plays a turn's move, and says whether he is still in the grid."""
        self.turns += 1
        width, height = self.maze.width, self.maze.height
        row, column = divmod(self.position % self.area, width)
        while (value := draw(9)) != STAY:
            down, right = self.MOVES[value]
            if not (0 <= row + down < height and 0 <= column + right < width):
                self.steps += 1
                return False
            target = self.position + down * width + right
            if self.cells[target] != WALL:
                self.steps += 1
                self.position = target
                break
        return True

    def enter_next_grid(self, draw: Callable[[int], int]) -> bool:
        """Lands in the next grid that has an open cell, unless an empty lap ends first."""
        first = self.open_cells_through(self.position)
        if first == len(self.open_cells):
            if self.items == self.items_before_lap:
                return False
            self.items_before_lap = self.items
            first = 0
        choices = self.open_cells_through(self.open_cells[first]) - first
        self.position = self.open_cells[first + draw(choices)]
        self.items_in_trap = self.count_items_in_trap()
        return True

    def open_cells_through(self, position: int) -> int:
        """How many open cells there are up to the end of this position's grid."""
        return bisect_left(self.open_cells, (position // self.area + 1) * self.area)

    def count_items_in_trap(self) -> int | None:
        """The items that he can reach, or None if he can reach the border or a danger.

        Walls and dangers never change, so one flood fill on arrival serves until he leaves.
        """
        width, height = self.maze.width, self.maze.height
        offsets = [down * width + right for down, right in self.ROOM_DIRECTIONS]
        items = 0
        room, pending = {self.position}, [self.position]
        while pending:
            at = pending.pop()
            row, column = divmod(at % self.area, width)
            if self.cells[at] == DANGER or row in (0, height - 1) or column in (0, width - 1):
                return None
            items += self.cells[at]
            for offset in offsets:
                if at + offset not in room and self.cells[at + offset] != WALL:
                    room.add(at + offset)
                    pending.append(at + offset)
        return items

    def report(self, result: str) -> None:
        write_summary(
            result,
            steps=self.steps,
            items=self.items,
            unexplored=self.visited.count(0),
            dangers=self.dangers,
            lives=self.lives,
        )
        grids = (slice(first, first + self.area) for first in range(0, len(self.cells), self.area))
        write_grids(self.maze, ((self.cells[grid], self.visited[grid]) for grid in grids))


def main() -> None:
    if sys.argv[1:] or sys.stdin.isatty():
        from _by_hand import walk_by_hand  # only here: a judged run must not pay for argparse

        walk_by_hand(Walk)
        return
    try:
        walk = Walk(MazeReader(standard_input()))
    except ValueError:
        sys.exit("the input is not a valid maze; give the file as an argument to see why")
    walk.report(walk.play(SplitMix64(walk.settings.seed).draw))


if __name__ == "__main__":
    main()
