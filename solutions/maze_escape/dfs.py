"""Depth-first search that marks each (moves left, row, column) as seen. O(nmk) at worst.

Moves are tried in alphabetical order, so the first path to arrive is the answer. A state that is
met again led nowhere the first time, and is not searched twice.
"""

import sys

MOVES = (("d", 1, 0), ("l", 0, -1), ("r", 0, 1), ("u", -1, 0))

sys.setrecursionlimit(10_000)  # the search goes k calls deep


def solution(n: int, m: int, x: int, y: int, r: int, c: int, k: int) -> str:
    # Without this test, an impossible input has the search visit some three million states.
    spare = k - abs(x - r) - abs(y - c)
    if spare < 0 or spare % 2:
        return "impossible"

    seen: set[tuple[int, int, int]] = set()
    path_backwards: list[str] = []

    def escapes(moves_left: int, row: int, column: int) -> bool:
        state = (moves_left, row, column)
        if state in seen or not (1 <= row <= n and 1 <= column <= m):
            return False
        seen.add(state)
        if moves_left == 0:
            return row == r and column == c
        for letter, down, right in MOVES:
            if escapes(moves_left - 1, row + down, column + right):
                path_backwards.append(letter)
                return True
        return False

    escapes(k, x, y)
    return "".join(reversed(path_backwards))
