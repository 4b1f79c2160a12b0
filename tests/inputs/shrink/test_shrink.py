import zlib
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.inputs.generators.python_generator import PythonGenerator
from judge.inputs.shrink.shrinker import shrink
from judge.model.problem import GeneratorKind as Kind
from tests.inputs import declarations as d
from tests.inputs.declarations import constraints_of


def numbers(data):
    return list(map(int, data.split()))


def asking(fails):
    return lambda inputs: next((at for at, data in enumerate(inputs) if fails(data)), None)


def shrunk(namespace, kind, fails, size=80):
    """With no enumeration, so that the edits alone are tested."""
    source = PythonGenerator(namespace, kind, function=False)
    seed = next(seed for seed in range(1000) if fails(source.generate(seed, size)))
    return shrink(*source.recorded(seed, size), asking(fails)).decode()


@settings(max_examples=25)
@given(st.sampled_from(d.ALL), st.booleans(), st.integers(0, 10**6))
def test_every_candidate_is_valid(declare, function, seed):
    constraints = constraints_of(declare, function)
    start = constraints.read(constraints.random(Random(seed), 10))

    def fails(data):
        assert constraints.error(data) is None
        return zlib.crc32(data) % 3 == zlib.crc32(start.data) % 3

    assert fails(shrink(start, constraints.replay, asking(fails)))


def test_ten_thousand_elements_shrink_to_the_two_that_matter_in_few_trials():
    def generate(rng):
        n = rng.randint(1, 12_000)
        return f"{n}\n" + " ".join(str(rng.randint(1, 10**9)) for _ in range(n))

    source = PythonGenerator({"generate": generate}, Kind.FUNCTION, function=False)
    seed = next(seed for seed in range(99) if numbers(source.generate(seed, 1))[0] >= 10_000)
    start, replay = source.recorded(seed, 1)
    needed = [start.data.split()[at] for at in (3210, 8765)]
    trials = []

    def fails(data):
        trials.append(len(data))
        return set(needed) <= set(data.split())

    assert shrink(start, replay, asking(fails)).split() == [b"2", *sorted(needed, key=int)]
    assert len(trials) < 1000


def test_parallel_and_shuffled_arrays_lose_the_same_element():
    def generate(rng):
        n = rng.randint(1, 200)
        a = rng.sample(range(1, 1000), n)
        rng.shuffle(a)
        return " ".join(map(str, [n, *a, *rng.choices(range(100), k=n)]))

    def fails(data):
        n, *rest = numbers(data)
        return any(a > 900 and b > 90 for a, b in zip(rest[:n], rest[n:], strict=True))

    assert shrunk({"generate": generate}, Kind.FUNCTION, fails) == "1 901 91\n"


def test_a_generator_that_draws_until_it_is_content_ends():
    def generate(rng):
        a = b = rng.randint(1, 100)
        while b == a:
            b = rng.randint(1, 100)
        return f"{a} {b}"

    assert shrunk({"generate": generate}, Kind.FUNCTION, lambda data: True) == "1 2\n"


def by_parents(rng):
    n = rng.randint(1, 200)
    return "\n".join([str(n), *(f"{rng.randint(1, v - 1)} {v}" for v in range(2, n + 1))])


@pytest.mark.parametrize(
    ("namespace", "kind"),
    [({"generate": by_parents}, Kind.FUNCTION), ({"constraints": d.tree}, Kind.RANDOM)],
)
def test_a_tree_loses_vertices(namespace, kind):
    def has_two_forks(data):
        return sum(degree >= 3 for degree in Counter(numbers(data)[1:]).values()) >= 2

    assert shrunk(namespace, kind, has_two_forks).startswith("6\n")


def test_a_grid_loses_rows_and_columns():
    def fails(data):
        rows = data.split()[2 : 2 + int(data.split()[0])]
        return any(b"#.#" in bytes(column) for column in zip(*rows, strict=True))

    assert shrunk({"constraints": d.grids}, Kind.RANDOM, fails) == "3 1\n#\n.\n#\n0\n0\n0\n"


def test_whole_tests_and_queries_are_deleted():
    def has_a_descent(data):
        return any(a != sorted(a) for a in map(numbers, data.splitlines()[2::2]))

    def asks_after_adding(data):
        return b"+ -" in data.rpartition(b"?")[0]

    assert shrunk({"constraints": d.several_tests}, Kind.RANDOM, has_a_descent) == "1\n2\n2 1\n"
    assert (
        shrunk({"constraints": d.queries}, Kind.RANDOM, asks_after_adding) == "1 2\n+ -1\n? 1 1\n"
    )


def test_enumeration_finds_what_no_edit_reaches():
    constraints = constraints_of(lambda i: i.ints("a", 3, 0, 1000))
    fails = asking({b"700 800 900\n", b"2 0 3\n"}.__contains__)
    start = constraints.read(b"700 800 900\n")
    assert shrink(start, constraints.replay, fails, constraints.every_input) == b"2 0 3\n"
