import subprocess
import sys
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.inputs.generators.python_generator import PythonGenerator, run_cases
from judge.inputs.generators.recording_random import RecordingRandom, ReplayingRandom
from judge.model.errors import InputError
from judge.model.problem import GeneratorKind
from judge.model.problem import GeneratorKind as Kind
from tests.inputs import declarations as d
from tests.inputs.declarations import constraints_of


def cases(namespace, kind, count=20, seed=1, function=False):
    made = run_cases(
        PythonGenerator(namespace, kind, function=function), name="g", seed=seed, count=count
    )
    return [data for _, data in made]


@pytest.mark.parametrize("function", [False, True])
@pytest.mark.parametrize("declare", d.ALL)
def test_whatever_is_generated_is_accepted(declare, function):
    constraints = constraints_of(declare, function)
    made = [e.data for e in islice(constraints.every_input(), 100) if e]
    for kind in (Kind.RANDOM, Kind.BOUNDARY):
        made += cases({"constraints": declare}, kind, 30, function=function)
    assert {constraints.error(data) for data in made} == {None}


@given(st.sampled_from(d.ALL), st.booleans(), st.integers(0, 10**6), st.integers(1, 40))
def test_choices_replay_exactly_and_any_edit_stays_valid(declare, function, seed, size):
    constraints, rng = constraints_of(declare, function), Random(seed)
    example = constraints.read(constraints.corner(rng, size))
    sites, values, *_ = example.choices
    assert constraints.replay(sites, values) == example
    edited = constraints.replay(sites, [v + rng.choice((0, 0, -1, 1, -7)) for v in values])
    assert edited is None or constraints.read(edited.data) == edited


def test_boundaries_reach_every_bound_despite_a_require():
    made = [
        list(map(int, data.split())) for data in cases({"constraints": d.pair_sum}, Kind.BOUNDARY)
    ]
    assert {2, 3000} <= {n for n, *_ in made}
    longest = [a for n, *a in made if n == 3000]
    assert any(a.count(10**9) == 2999 for a in longest)
    assert any(a.count(-(10**9)) == 2999 for a in longest)
    assert any(a == sorted(a) and len(set(a)) > 2000 for a in longest)


def test_several_tests_share_the_bound_on_their_sum():
    made = cases({"constraints": d.several_tests}, Kind.BOUNDARY)
    lengths = [list(map(int, data.splitlines()[1::2])) for data in made]
    assert [5000] in lengths
    assert [10] * 500 in lengths


def test_a_pinned_variable_keeps_its_value_and_reading_gives_the_bounds():
    constraints = constraints_of(d.pair_sum, n=(77, 77))
    choices = constraints.read(constraints.random(Random(1), 100)).choices
    assert [column[0] for column in choices] == ["n", 77, 2, 3000]
    assert constraints.survey.counts == {"n"}


def test_a_require_that_almost_never_holds_is_an_error():
    def picky(i):
        i.require(i.int("x", 1, 10**12) == 123_456_789_012)

    with pytest.raises(InputError, match=r"almost never holds: i.require\(i.int"):
        cases({"constraints": picky}, Kind.RANDOM)


@pytest.mark.parametrize(
    ("declare", "expected"),
    [
        (lambda i: i.ints("a", i.int("n", 0, 3), -1, 1), 1 + 3 + 9 + 27),
        (lambda i: i.ints("a", 3, -2, 2, sorted=True), 35),
        (lambda i: i.ints("a", 3, -2, 2, sorted=True, distinct=True), 10),
        (lambda i: i.permutation("p", 5), 120),
        (lambda i: i.tree("e", 4), 16 * 6 * 2**3),
        (lambda i: i.graph("e", 3, i.int("m", 0, 3), connected=True), 3 * 2 * 4 + 6 * 8),
        (lambda i: i.graph("e", 3, 2, directed=True), 6 * 5),
        (lambda i: i.rows("q", 2, l=(1, 3), r=("l", 3), distinct=True), 6 * 5),
        (lambda i: i.strings("s", 2, (1, 2), "ab", distinct=True, total=3), 2 + 2 * 2 * 4),
        (lambda i: i.word("w", "[A-G]#?[0-8]"), 7 * 2 * 9),
        (lambda i: i.grid("g", 3, 5, ".#", once="ST", border="#"), 3 * 2 * 2),
        (lambda i: i.binary_tree("root", 5, 1, 5, bst=True), 42),
        (lambda i: [i.int("n", 1, 3) for _ in i.tests("t", 1, 3, total={"n": 3})], 7),
        (lambda i: i.string("s", (1, 3), "ab"), 14),
    ],
)
def test_enumeration_gives_each_input_once(declare, expected):
    inputs = [example.data for example in constraints_of(declare).every_input() if example]
    assert len(inputs) == len(set(inputs)) == expected


def test_enumeration_goes_in_order_of_size():
    constraints = constraints_of(lambda i: i.ints("a", i.int("n", 1, 10**6), 0, 10**9))
    sums = [sum(example.choices.values) for example in islice(constraints.every_input(), 500)]
    assert sums == sorted(sums)


def every_method(rng):
    deck = list(range(9))
    rng.shuffle(deck)
    return [
        *(deck, rng.random(), rng.randint(-5, 5), rng.randrange(7), rng.randrange(0, 50, 5)),
        *(rng.choice("abc"), rng.choices("abc", k=3), rng.choices("ab", (1, 5), k=2)),
        *(
            rng.sample("abcdef", 3),
            rng.sample(range(5, 10**9), 4),
            rng.sample("ab", 3, counts=(2, 2)),
        ),
        *(rng.getrandbits(70), rng.randbytes(3), rng.uniform(1, 2), rng.triangular()),
        *(rng.gauss(0, 1), rng.gauss(0, 1), rng.normalvariate(0, 1), rng.expovariate(1)),
        *(rng.betavariate(2, 3), rng.paretovariate(1), rng.vonmisesvariate(0, 1)),
    ]


@given(st.integers(0, 2**31))
def test_recording_changes_nothing_that_a_generator_sees(seed):
    def call(rng):
        return every_method(rng)

    recorder = RecordingRandom(seed)
    assert call(recorder) == call(Random(seed))
    assert call(ReplayingRandom(*recorder.recording[:2])) == call(Random(seed))


def test_generators_follow_their_seed_and_size():
    import random

    sized = {"generate": lambda rng, size: f"{size} {rng.random()}"}
    assert (
        cases(sized, Kind.FUNCTION)
        == cases(sized, Kind.FUNCTION)
        != cases(sized, Kind.FUNCTION, seed=2)
    )
    assert [data.split()[0] for data in cases(sized, Kind.FUNCTION, 3)] == [b"1", b"50", b"100"]
    slip = {"random": random, "generate": lambda rng: str(random.random())}
    assert cases(slip, Kind.FUNCTION) == cases(slip, Kind.FUNCTION)
    strategy = {"strategy": st.tuples(st.lists(st.integers()), st.text())}
    first = cases(strategy, Kind.STRATEGY, function=True)
    assert first == cases(strategy, Kind.STRATEGY, function=True)
    assert len(set(first)) > 10


def test_a_generator_that_gives_no_input_is_refused():
    with pytest.raises(InputError, match="must give the input as text, but it gave None"):
        PythonGenerator({"generate": print}, Kind.FUNCTION, function=False).as_input(None)


def test_hypothesis_is_not_imported_until_it_is_used():
    code = (
        "import sys, judge.inputs.generators.python_generator; print('hypothesis' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b"False\n"


def test_short_arrays_hold_values_of_every_magnitude():
    constraints = d.constraints_of(d.pair_sum)
    arrays = (constraints.random(Random(seed), 3).split()[1:] for seed in range(2000))
    assert {max(len(word.lstrip(b"-")) for word in words) for words in arrays} >= set(range(1, 10))


@pytest.mark.parametrize("vertices", [1001, 1002, 4096, 9000])
def test_a_large_random_tree_is_a_tree(vertices):
    namespace = {"constraints": lambda i: i.tree("t", i.int("n", vertices, vertices))}
    generator = PythonGenerator(namespace, GeneratorKind.RANDOM, function=False)
    for seed in range(4):
        assert generator.constraints.error(generator.generate(seed, 100)) is None
