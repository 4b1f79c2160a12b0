from random import Random

import pytest

from judge.inputs.constraints.generate import Constraints
from judge.inputs.constraints.sized_inputs import find_axis, shapes, sized
from judge.inputs.mutate import mutate


def array(i):
    n = i.int("n", 2, 1000)
    i.int("k", 1, n)
    i.ints("a", n, -5, 10**9, distinct=True)


def graph(i):
    n = i.int("n", 2, 500)
    i.graph("e", n, i.int("m", n - 1, min(1000, n * (n - 1) // 2)), connected=True)


def bounded_area(i):
    n, m = i.int("n", 1, 900), i.int("m", 1, 900)
    i.require(n * m <= 900)
    i.grid("g", n, m, ".#")


def repeated(most_in_all):
    def declare(i):
        lengths = []
        for _ in range(i.int("t", 1, 10)):
            lengths.append(i.int("n", 1, 300))
            i.ints("a", lengths[-1], 0, 9)
        i.require(sum(lengths) <= most_in_all)

    return declare


def only_numbers(i):
    n = i.int("n", 2, 50)
    i.require(i.int("x", 1, n) != i.int("y", 1, n))
    i.int("k", 1, 2500)


def even(i):
    n = i.int("n", 2, 1001)
    i.require(n % 2 == 0)
    i.string("s", n, "()")


def load(declare):
    return Constraints({"constraints": declare}, function=False)


@pytest.mark.parametrize(
    ("declare", "grown", "held_low"),
    [
        (array, {"n": 1000}, ()),
        (graph, {"n": 500, "m": 1000}, ()),
        (bounded_area, {"n": 31, "m": 31}, ()),
        (repeated(300), {"n": 300}, ("t",)),
        (repeated(3000), {"n": 300}, ()),
        (only_numbers, {"k": 2500, "n": 50}, ()),
        (even, {"n": 1001}, ()),
    ],
)
def test_chooses_what_to_grow_and_makes_valid_inputs(declare, grown, held_low):
    constraints = load(declare)
    axis = find_axis(constraints)
    assert (list(axis.grown.items()), axis.held_low) == (list(grown.items()), held_low)
    leader, largest = next(iter(grown.items()))
    for size in (largest // 3, largest):
        for shape in range(shapes(constraints, axis)):
            choices = constraints.read(sized(constraints, axis, size, shape, 0)).choices
            assert choices.values[choices.sites.index(leader)] in (size, size - 1)


def test_growing_one_variable_holds_the_other_counts_at_their_most():
    constraints = load(graph)
    assert sized(constraints, find_axis(constraints, ("m",)), 700, 0, 0).split()[:2] == [
        b"500",
        b"700",
    ]


def test_an_array_or_an_unknown_name_is_no_axis():
    assert find_axis(load(array), ("a",)) is find_axis(load(array), ("z",)) is None


@pytest.mark.parametrize("declare", [array, graph, bounded_area, repeated(300), only_numbers])
def test_varied_inputs_are_valid_and_new(declare):
    constraints, rng = load(declare), Random(0)
    example = constraints.read(constraints.random(rng, 30))
    seen = set()
    for _ in range(40):
        example = mutate(example, constraints.replay, rng) or example
        assert constraints.error(example.data) is None
        seen.add(example.data)
    assert len(seen) > 20
