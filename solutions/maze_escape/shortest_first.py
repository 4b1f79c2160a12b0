# judge: expect WA
"""A tempting mistake: take the first shortest path, then waste the spare moves at the exit.

It passes all three official samples. But spare moves are best spent early: on `2 2 1 1 1 2 3` it
answers "rdu", and "dru" comes first.
"""


def solution(n: int, m: int, x: int, y: int, r: int, c: int, k: int) -> str:
    path = "d" * (r - x) + "l" * (y - c) + "r" * (c - y) + "u" * (x - r)
    spare = k - len(path)
    if spare < 0 or spare % 2:
        return "impossible"
    there_and_back = "du" if r < n else "lr" if c > 1 else "rl"
    return path + there_and_back * (spare // 2)
