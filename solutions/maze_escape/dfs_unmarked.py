# judge: expect TLE
"""Depth-first search with no visited marks: right, but O(4^k).

It reaches the same dead end by every possible route. With the exit a few dozen moves from the
bottom left corner, no machine will see it finish. Compare dfs.py.
"""

from __future__ import annotations

import sys

sys.setrecursionlimit(10_000)


def solution(n: int, m: int, x: int, y: int, r: int, c: int, k: int) -> str:
    def first_path(row: int, column: int, path: str) -> str | None:
        if not (1 <= row <= n and 1 <= column <= m):
            return None
        if len(path) == k:
            return path if (row, column) == (r, c) else None
        return (
            first_path(row + 1, column, path + "d")
            or first_path(row, column - 1, path + "l")
            or first_path(row, column + 1, path + "r")
            or first_path(row - 1, column, path + "u")
        )

    distance = abs(x - r) + abs(y - c)
    if k < distance or k % 2 != distance % 2:
        return "impossible"
    return first_path(x, y, "") or "impossible"
