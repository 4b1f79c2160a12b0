import zlib
from collections import Counter
from random import Random

import pytest

from judge.inputs.constraints.bound_gaps import BoundMeter
from judge.inputs.constraints.generate import Constraints
from judge.inputs.constraints.sized_inputs import find_axis, sized
from judge.inputs.hints import Hints
from judge.inputs.mutate import mutate
from tests.inputs import declarations as d
from tests.inputs.declarations import constraints_of

HINTS = Hints((0, 37, 123_456, 10**9 + 7), ("abba", "C#4", "hello", "x y", "Émile"))


def hinted(declare, function=False):
    return Constraints({"constraints": declare}, function=function, hints=HINTS)


def drawn(constraints, size, count=600):
    return [constraints.random(Random(seed), size).decode() for seed in range(count)]


def array(i):
    i.ints("a", (1, 200_000), 0, 10**9)


@pytest.mark.parametrize("function", [False, True])
@pytest.mark.parametrize("declare", d.ALL)
def test_hinted_and_mutated_inputs_are_valid(declare, function):
    constraints, rng = hinted(declare, function), Random(zlib.crc32(declare.__name__.encode()))
    for size in (2, 6, 15, 40) * 6:
        for draw in (constraints.random, constraints.corner):
            example = constraints.read(draw(rng, size))
            mutated = mutate(example, constraints.replay, rng, nearby=size < 10) or example
            assert constraints.error(mutated.data) is None


def test_words_come_whole_edited_and_several_to_a_string():
    made = [text.strip() for text in drawn(hinted(lambda i: i.string("s", (1, 99))), 5, 2000)]
    assert "hello" in made
    assert any(len(s) == 5 and sum(map(str.__ne__, s, "hello")) == 1 for s in made)
    assert any("hello" in s and "abba" in s for s in made)


def test_integers_come_with_their_neighbours_and_as_sums_and_lengths():
    arrays = [list(map(int, text.split())) for text in drawn(hinted(array), 40)]
    assert {123_455, 123_456, 123_457} <= {value for a in arrays for value in a}
    assert any(sum(a) == 10**9 + 7 and len(a) > 2 for a in arrays)
    assert Counter(map(len, arrays))[37] > 10


def test_arrays_may_be_sparse_or_have_few_large_values():
    arrays = [list(map(int, text.split())) for text in drawn(constraints_of(array), 40, 2000)]
    large = [a for a in arrays if len(a) >= 20 and max(a) > 10**4]
    assert any(0.8 * len(a) < a.count(0) < len(a) for a in large)
    assert any(min(a) > 100 and len(set(a)) == 3 for a in large)


def test_each_variable_has_its_own_scale():
    constraints = constraints_of(lambda i: [i.int(name, 1, 10**9) for name in "xy"])
    pairs = [tuple(map(int, text.split())) for text in drawn(constraints, 90)]
    assert any(x < 100 and y > 10**7 for x, y in pairs)
    assert any(y < 100 and x > 10**7 for x, y in pairs)


def test_mutation_inserts_deletes_duplicates_and_replaces_characters():
    constraints, rng = constraints_of(lambda i: i.string("s", (1, 9), "a-e")), Random(0)
    example = constraints.read(b"abcd\n")
    made = {mutate(example, constraints.replay, rng).data.strip() for _ in range(3000)}
    assert {b"abecd", b"acd", b"abbcd", b"abcbcd", b"aecd", b"acbd"} <= made


def area(i):
    n, m = i.int("n", 1, 10**4), i.int("m", 1, 10**4)
    i.int("k", 1, 10**6)
    i.require(n * m <= 10**4)
    i.grid("g", n, m, ".#")


def area_at_the_end(i):
    n, m = i.int("n", 1, 500), i.int("m", 1, 500)
    i.matrix("g", n, m, 0, 9)
    i.require(n * m <= 2500)


def long_tests(i):
    for _ in i.tests("t", 1, 1000, total={"n": 900}):
        i.ints("a", i.int("n", 3, 900), 0, 9)


@pytest.mark.parametrize(
    ("declare", "start"),
    [(area, "100 100 1000000"), (area_at_the_end, "50 50"), (long_tests, "300")],
)
def test_the_largest_input_reaches_a_joint_bound(declare, start):
    constraints = constraints_of(declare)
    data = constraints.boundary(Random(0), constraints.boundaries[1])
    assert data.decode().splitlines()[0] == start


def test_the_main_extremes_come_first():
    names = [boundary.name for boundary in constraints_of(array).boundaries[:4]]
    assert names == ["least", "most", "longest, random", "longest, all least"]


def test_a_named_boundary_is_made_only_when_it_is_asked_for():
    lengths = []
    constraints = constraints_of(lambda i: lengths.append(len(i.ints("a", (1, 10**6), 0, 9))))
    assert next(constraints.named_boundaries(0, 20)) == ("least", b"0\n")
    assert max(lengths) < 100


@pytest.mark.parametrize("declare", d.ALL)
def test_every_form_can_be_sized_and_measured_against_its_bounds(declare):
    constraints = constraints_of(declare)
    axis = find_axis(constraints)
    for shape in (0, 1, 2):
        data = sized(constraints, axis, axis.largest, shape, 0)
        assert BoundMeter(constraints).gaps(data)


def test_a_bound_of_a_column_is_given_the_option_and_not_its_position():
    def declare(i):
        i.rows("q", 4, op=[2, 1], x=(lambda op: 10 * op, lambda op: 10 * op + 1))

    constraints = hinted(declare)
    rows = {line for text in drawn(constraints, 8, 50) for line in text.splitlines()}
    assert rows == {"1 10", "1 11", "2 20", "2 21"}
    assert "maximum, 11" in constraints.error(b"1 10\n1 20\n2 20\n2 21\n")


def test_a_column_may_hold_decimals():
    constraints = hinted(lambda i: i.rows("points", 1, x=(-1, 1.5, 2), k=(1, 3)))
    rows = [text.split() for text in drawn(constraints, 100, 200)]
    assert all(-1 <= float(x) <= 1.5 and len(x.partition(".")[2]) <= 2 for x, _ in rows)
    assert len({x for x, _ in rows}) > 20
    assert constraints.error(b"1.25 2\n") is None
    assert constraints.error(b"1.75 2\n")
