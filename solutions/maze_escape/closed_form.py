"""Count the letters of the answer instead of searching for it. O(k), to write it out.

The earliest letter is always worth playing while the exit stays within reach. So the answer goes
down as far as it can afford, then left, then wastes what is spare on "rl", and ends with the
moves right and up that it still owes.
"""


def solution(n: int, m: int, x: int, y: int, r: int, c: int, k: int) -> str:
    down, up = max(r - x, 0), max(x - r, 0)
    right, left = max(c - y, 0), max(y - c, 0)

    # Each move off a shortest path needs another to undo it, so spare moves come in pairs.
    pairs, odd = divmod(k - (down + up + right + left), 2)
    if pairs < 0 or odd:
        return "impossible"

    extra_down = min(pairs, n - max(x, r))
    pairs -= extra_down
    extra_left = min(pairs, min(y, c) - 1)
    pairs -= extra_left

    # Pairs that remain are spent in the bottom left corner, where m >= 2 leaves room for "rl".
    return (
        "d" * (down + extra_down)
        + "l" * (left + extra_left)
        + "rl" * pairs
        + "r" * (right + extra_left)
        + "u" * (up + extra_down)
    )
