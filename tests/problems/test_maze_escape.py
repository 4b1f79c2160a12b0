import sys
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

CASES = sorted((Path(__file__).parents[2] / "cases/maze_escape").glob("*/*.ans"))
METHODS = ("closed_form", "dfs", "bfs")
MOVES = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}


@pytest.fixture(scope="module")
def solve(load):
    def call(name, *arguments):
        solution = load(f"solutions/maze_escape/{name}.py")["solution"]
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(10_000)
        try:
            return solution(*arguments)
        finally:
            sys.setrecursionlimit(limit)

    return call


def destination(n, m, x, y, path):
    for letter in path:
        x, y = x + MOVES[letter][0], y + MOVES[letter][1]
        if not (1 <= x <= n and 1 <= y <= m):
            return None
    return x, y


def brute_force(n, m, x, y, r, c, k):
    paths = map("".join, product("dlru", repeat=k))
    return next((path for path in paths if destination(n, m, x, y, path) == (r, c)), "impossible")


@st.composite
def inputs(draw, side, moves):
    n, m = draw(st.integers(2, side)), draw(st.integers(2, side))
    cell = st.tuples(st.integers(1, n), st.integers(1, m))
    start, end = draw(st.lists(cell, min_size=2, max_size=2, unique=True))
    return n, m, *start, *end, draw(st.integers(1, moves))


def is_valid(n, m, x, y, r, c, k):
    in_grid = all(1 <= row <= n and 1 <= column <= m for row, column in ((x, y), (r, c)))
    return in_grid and 2 <= n <= 50 and 2 <= m <= 50 and (x, y) != (r, c) and 1 <= k <= 2500


@given(inputs(side=4, moves=7))
def test_every_right_method_matches_brute_force(solve, arguments):
    expected = brute_force(*arguments)
    for name in (*METHODS, "dfs_unmarked"):
        assert solve(name, *arguments) == expected, name


@given(inputs(side=50, moves=2500))
def test_the_methods_agree_on_a_real_path_at_any_size(solve, arguments):
    n, m, x, y, r, c, k = arguments
    (path,) = {solve(name, *arguments) for name in METHODS}
    assert path == "impossible" or (len(path), destination(n, m, x, y, path)) == (k, (r, c))


@pytest.mark.parametrize("answer", CASES, ids=lambda path: path.stem)
def test_the_methods_give_each_stored_answer(solve, answer):
    arguments = [int(word) for word in answer.with_suffix(".in").read_text().split()]
    assert is_valid(*arguments)
    assert {solve(name, *arguments) for name in METHODS} == {answer.read_text().strip()}


@pytest.mark.parametrize("name", METHODS)
def test_the_inputs_that_are_hardest_for_a_search(solve, name):
    assert solve(name, 50, 50, 50, 1, 1, 50, 2500) == "rl" * 1201 + "r" * 49 + "u" * 49
    assert solve(name, 50, 50, 50, 50, 1, 1, 98) == "l" * 49 + "u" * 49


def test_the_wrong_variant_passes_the_samples_and_fails_a_detour(solve):
    samples = [(3, 4, 2, 3, 3, 1, 5), (2, 2, 1, 1, 2, 2, 2), (3, 3, 1, 2, 3, 3, 4)]
    assert [solve("shortest_first", *sample) for sample in samples] == ["dllrl", "dr", "impossible"]
    assert solve("shortest_first", 2, 2, 1, 1, 1, 2, 3) == "rdu"
    assert solve("closed_form", 2, 2, 1, 1, 1, 2, 3) == "dru"


def test_the_largest_inputs_are_valid_and_of_both_kinds(load, solve):
    generate = load("generators/maze_escape/largest.py")["generate"]
    drawn = [generate(Random(seed)) for seed in range(200)]
    assert all(is_valid(*case) and min(case[:2]) >= 49 and case[6] >= 2499 for case in drawn)
    impossible = sum(solve("closed_form", *case) == "impossible" for case in drawn)
    assert 25 < impossible < 75


def test_near_impossible_inputs_are_valid_and_lie_on_both_sides_of_the_distance(load):
    generate = load("generators/maze_escape/tight.py")["generate"]
    drawn = [generate(Random(size), size) for size in (*range(1, 101), 10**6)]
    assert all(is_valid(*case) for case in drawn)
    assert {k - abs(x - r) - abs(y - c) for _, _, x, y, r, c, k in drawn} == {-2, -1, 0, 1, 2, 4}
