# judge: expect WA
"""A tempting mistake: the usual four-way flood fill, in a maze where he also moves diagonally.

It calls him trapped in a room whose only door is a corner. All else is in_memory.py.
"""

from _maze_file import MazeReader, standard_input
from _splitmix import SplitMix64
from in_memory import Walk


class FourDirectionWalk(Walk):
    ROOM_DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))


if __name__ == "__main__":
    walk = FourDirectionWalk(MazeReader(standard_input()))
    walk.report(walk.play(SplitMix64(walk.settings.seed).draw))
